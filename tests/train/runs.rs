//! Runs that are shared out, broken off and repeated.

use std::fs;
use std::path::Path;

use wuzi::game::Rule;
use wuzi::train::fit::{Fit, Schedule};
use wuzi::train::games::{self, LabelledGame};

use crate::{refusal, run};

const SELFPLAY: &str = "selfplay --size 9,11 --nodes 100";

fn games_in(folder: &Path, names: &[&str]) -> Vec<LabelledGame> {
    let mut games: Vec<_> =
        names.iter().flat_map(|name| games::read(&folder.join(name)).unwrap()).collect();
    games.sort_by_key(|game| game.number);
    games
}

#[test]
fn shards_and_a_resumed_run_give_the_games_of_a_whole_one() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for rest in ["--out whole", "--out a --shard 1/2", "--out b --shard 2/2"] {
        run(folder, &format!("{SELFPLAY} --games 6 {rest}"));
    }
    let whole = games_in(folder, &["whole"]);
    assert_eq!(whole.len(), 6);
    assert_eq!(games_in(folder, &["a", "b"]), whole);

    let bytes = fs::read(folder.join("whole")).unwrap();
    fs::write(folder.join("torn"), &bytes[..bytes.len() / 2 + 1]).unwrap();
    run(folder, &format!("{SELFPLAY} --games 6 --out torn"));
    assert_eq!(games_in(folder, &["torn"]), whole);
}

/// A limit on the size of files fails a write in the way that a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_stops_a_run_and_spoils_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let cramped = |arguments: &str| {
        let mut command = std::process::Command::new("sh");
        command.args([
            "-c",
            &format!(r#"trap '' XFSZ; ulimit -f 2; exec "$0" {arguments}"#),
            crate::WUZI,
        ]);
        let output = command.current_dir(folder).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(cramped(&format!("{SELFPLAY} --games 30 --out cut")).contains("cut: File too large"));
    assert_ne!(games_in(folder, &["cut"]), []);
    for name in ["cut", "whole"] {
        run(folder, &format!("{SELFPLAY} --games 30 --out {name}"));
    }
    assert_eq!(games_in(folder, &["cut"]), games_in(folder, &["whole"]));

    fs::write(folder.join("weights"), "earlier").unwrap();
    assert!(cramped("train cut --out weights").contains("weights.checkpoint: File too large"));
    assert_eq!(fs::read(folder.join("weights")).unwrap(), b"earlier");
    assert_eq!(folder.read_dir().unwrap().count(), 3, "no draft is left");
}

#[test]
fn another_kind_of_file_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes"), "my notes").unwrap();
    assert!(
        refusal(folder.path(), "selfplay --out notes")
            .contains("notes: not a file of self-play games")
    );
    assert!(refusal(folder.path(), "train notes --out notes").contains("is the input"));
    assert!(
        refusal(folder.path(), "bench --weights notes").contains("notes: not a file of weights")
    );
    assert_eq!(fs::read(folder.path().join("notes")).unwrap(), b"my notes");
}

#[test]
fn the_same_games_and_seed_give_the_same_weights_on_any_threads() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, &format!("{SELFPLAY} --games 80 --rule renju --out games"));
    let weights = |rest: &str| {
        assert!(
            run(folder, &format!("train games --epochs 3 --out weights {rest}"))
                .contains("held-out loss")
        );
        fs::read(folder.join("weights")).unwrap()
    };
    assert!(weights("--threads 1") == weights("--threads 3"));
    assert!(weights("--seed 1") != weights("--seed 2"));
    run(folder, "bench --depth 1 --weights weights");
}

#[test]
fn a_fit_learns_and_resumes_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), &format!("{SELFPLAY} --games 12 --out games"));
    let fit = |seed| {
        let schedule = Schedule { epochs: 30, rate: 0.02, seed };
        Fit::new(Rule::Freestyle, games_in(folder.path(), &["games"]), None, schedule).unwrap()
    };
    let (mut unbroken, mut resumed) = (fit(1), fit(1));
    let first = unbroken.advance().unwrap();
    assert_eq!(fit(2).resume(&unbroken.checkpoint()), None);
    resumed.resume(&unbroken.checkpoint()).unwrap();

    let last = std::iter::from_fn(|| unbroken.advance()).last().unwrap();
    assert!(
        last.value() < first.value() && last.moves() < first.moves() - 0.3,
        "{first:?} {last:?}"
    );
    while resumed.advance().is_some() {}
    assert!(resumed.weights().to_bytes() == unbroken.weights().to_bytes());
}

#[test]
fn the_loop_plays_each_round_once() {
    let folder = tempfile::tempdir().unwrap();
    let learn = |rounds| {
        run(
            folder.path(),
            &format!(
                "learn --size 9 --nodes 50 --games 4 --match-games 2 --out run --rounds {rounds}"
            ),
        )
    };
    assert!(learn(1).contains("round 1: Elo"));
    let second = learn(2);
    assert!(second.contains("round 2: Elo") && !second.contains("round 1"), "{second}");
    run(folder.path(), "bench --depth 1 --weights run/best.wuzi");
    assert!(
        refusal(folder.path(), "learn --rule renju --out run").contains("other games or settings")
    );
}

#[test]
fn tuning_goes_on_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let tune = |rest| run(folder.path(), &format!("tune --size 11 --nodes 50 {rest}"));
    let first = tune("--pairs 4 --out state");
    assert!(first.contains("aspiration = "));
    let values = |text: &str| text.lines().filter(|line| line.contains('=')).collect::<String>();
    assert_eq!(values(&tune("--pairs 2 --out state")), values(&first));
    assert!(refusal(folder.path(), "tune --out state").contains("other games or settings"));
}
