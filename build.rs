//! Has the crate rebuilt when a file joins a folder that `include_dir!` embeds, which the compiler
//! alone would not notice.

fn main() {
    println!("cargo::rerun-if-changed=src/viewer");
    println!("cargo::rerun-if-changed=src/web/page");
}
