//! `pbrain-wuzi api`, driven as a program in another language would drive it.

mod client;
#[cfg(unix)]
#[path = "../support/examples.rs"]
mod examples;
mod requests;
mod streams;

#[cfg(unix)]
#[test]
fn the_examples_of_the_manual_run() {
    for page in ["README.md", "docs/api.md"] {
        for (printed, shown) in examples::run_examples(page, "pbrain-wuzi api") {
            match shown {
                Some(shown) => assert_eq!(printed, shown),
                None => assert!(printed.starts_with("{\"id\":") && !printed.contains("\"error\"")),
            }
        }
    }
}
