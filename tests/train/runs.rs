//! Runs that are shared out, broken off and repeated.

use std::fs;
use std::path::Path;

use wuzi::engine::Weights;
use wuzi::game::Rule;

use crate::{refusal, run};

const SELFPLAY: &str = "selfplay --size 9,11 --nodes 100 --label-nodes 20";

/// The whole records of games in some files, sorted. Recipes are left out.
fn games_in(folder: &Path, names: &[&str]) -> Vec<Vec<u8>> {
    let mut games = Vec::new();
    for name in names {
        let bytes = fs::read(folder.join(name)).unwrap();
        let mut rest = &bytes[10..];
        while let [low, high, ..] = *rest
            && let Some(record) =
                rest.split_off(..8 + 2 * usize::from(u16::from_le_bytes([low, high])))
        {
            games.extend((record[8..14] != [0xFF; 6]).then(|| record.to_vec()));
        }
    }
    games.sort();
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
            &format!(r#"trap '' XFSZ; ulimit -f 16; exec "$0" {arguments}"#),
            crate::WUZI,
        ]);
        let output = command.current_dir(folder).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(cramped(&format!("{SELFPLAY} --games 30 --out cut")).contains("cut: File too large"));
    assert!(!games_in(folder, &["cut"]).is_empty());
    for name in ["cut", "whole"] {
        run(folder, &format!("{SELFPLAY} --games 30 --out {name}"));
    }
    assert_eq!(games_in(folder, &["cut"]), games_in(folder, &["whole"]));

    let earlier = Weights::embedded(Rule::Freestyle).to_bytes();
    fs::write(folder.join("weights"), &earlier).unwrap();
    assert!(cramped("train cut --out weights").contains("weights.checkpoint: File too large"));
    assert!(fs::read(folder.join("weights")).unwrap() == earlier);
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
    run(folder.path(), &format!("{SELFPLAY} --games 1 --out a.games"));
    fs::copy(folder.path().join("a.games"), folder.path().join("b.games")).unwrap();
    for command in ["train a.games --out", "tune --out"] {
        for out in ["b.games", "notes", "no/such/file"] {
            assert!(refusal(folder.path(), &format!("{command} {out}")).contains(out));
        }
    }
    fs::write(folder.path().join("caro"), Weights::embedded(Rule::Caro).to_bytes()).unwrap();
    assert!(refusal(folder.path(), "train a.games --out caro").contains("weights for caro"));
    fs::write(folder.path().join("match.json"), "{}").unwrap();
    assert!(refusal(folder.path(), "learn --out .").contains("holds a match"));
    assert_eq!(games_in(folder.path(), &["b.games"]), games_in(folder.path(), &["a.games"]));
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
fn selfplay_refuses_to_go_on_with_other_settings() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, &format!("{SELFPLAY} --games 3 --out games"));
    run(folder, "train games --epochs 1 --out weights");
    let changed = |rest: &str| refusal(folder, &format!("selfplay --games 3 --out games {rest}"));
    assert!(changed("--nodes 200 --label-nodes 20").contains("--nodes was 100 and is now 200"));
    assert!(changed("--nodes 100 --label-nodes 9").contains("--label-nodes was 20"));
    let weights = changed("--nodes 100 --label-nodes 20 --weights weights");
    assert!(weights.contains("the --weights for freestyle"), "{weights}");
    run(folder, &format!("{SELFPLAY} --games 4 --out games"));
    run(folder, &format!("{SELFPLAY} --games 1 --out games --rule renju"));
    assert_eq!(games_in(folder, &["games"]).len(), 5);
}

#[test]
fn a_second_fit_to_the_same_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), &format!("{SELFPLAY} --games 2 --out games"));
    let first = fs::File::create(folder.path().join("weights.lock")).unwrap();
    first.lock().unwrap();
    assert!(refusal(folder.path(), "train games --out ./weights").contains("another run"));
    #[cfg(unix)]
    {
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("weights", &link).unwrap();
        assert!(refusal(folder.path(), "train games --out link").contains("another run"));
        fs::remove_file(link).unwrap();
    }
    drop(first);
    run(folder.path(), "train games --epochs 1 --out weights");
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

const LEARN: &str = "learn --size 9 --nodes 50 --label-nodes 20 --games 4 --match-games 2";

#[test]
fn the_loop_plays_each_round_once_and_promotes_only_on_evidence() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert!(run(folder, &format!("{LEARN} --out run --rounds 1")).contains("round 1: Elo"));
    let second = run(folder, &format!("{LEARN} --out run --rounds 2"));
    assert!(second.contains("round 2: Elo") && !second.contains("round 1"), "{second}");
    assert!(second.contains("undecided, so not promoted"), "{second}");
    let best = |path: &str| fs::read(folder.join(path).join("best.wuzi")).unwrap();
    assert!(best("run") == best("run/round-000"));
    run(folder, "bench --depth 1 --weights run/best.wuzi");
}

#[test]
fn a_folder_of_rounds_goes_on_under_any_name_but_with_no_other_settings() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, &format!("{LEARN} --out run --rounds 1"));
    // As if it had been killed during the match.
    fs::remove_file(folder.join("run/round-001/best.wuzi")).unwrap();
    fs::rename(folder.join("run"), folder.join("moved")).unwrap();
    let again = format!("{LEARN} --out ./moved --rounds 1");
    assert!(run(folder, &again).contains("round 1: Elo"));

    for (change, named) in [
        ("--rule renju", "--rule was freestyle"),
        ("--epochs 7", "--epochs was"),
        ("--weights moved/round-001/candidate.wuzi", "the --weights for freestyle"),
        ("--also moved/round-001/self.games", "--also"),
    ] {
        let refusal = refusal(folder, &format!("{again} {change}"));
        assert!(refusal.contains(named), "{refusal}");
    }
}

#[test]
fn a_folder_of_the_first_release_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, &format!("{LEARN} --out run --rounds 1"));
    for made_since in ["recipe.json", "round-001/best.wuzi", "round-001/candidate.wuzi"] {
        fs::remove_file(folder.join("run").join(made_since)).unwrap();
    }
    fs::rename(folder.join("run/round-001/sprt"), folder.join("run/round-001/match")).unwrap();
    let old_games = include_bytes!("../../src/train/games/version1.games");
    fs::write(folder.join("run/round-001/self.games"), old_games).unwrap();
    fs::write(folder.join("run/round-001/candidate.wuzi.checkpoint"), "of another layout").unwrap();
    assert!(run(folder, &format!("{LEARN} --out run --rounds 1")).contains("round 1: Elo"));
    assert_eq!(games_in(folder, &["run/round-001/self.games"]).len(), 2 + 4);
}

#[cfg(target_os = "linux")]
#[test]
fn another_build_does_not_add_to_the_games() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), &format!("{SELFPLAY} --games 1 --out games"));
    let script =
        format!(r#"cp "$0" rebuilt && echo >>rebuilt && ./rebuilt {SELFPLAY} --out games"#);
    let mut command = std::process::Command::new("sh");
    let output = command.args(["-c", &script, crate::WUZI]).current_dir(folder.path()).output();
    let refusal = String::from_utf8(output.unwrap().stderr).unwrap();
    assert!(refusal.contains("the executable was"), "{refusal}");
}

#[test]
fn weights_that_no_game_can_use_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("caro"), Weights::embedded(Rule::Caro).to_bytes()).unwrap();
    for command in ["selfplay", "learn", "tune"] {
        let refusal = refusal(folder.path(), &format!("{command} --weights caro --out result"));
        assert!(refusal.contains("caro is for caro"), "{refusal}");
    }
}

#[test]
fn tuning_goes_on_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let tune = |rest| run(folder.path(), &format!("tune --size 11 --nodes 50 {rest}"));
    let first = tune("--pairs 4 --out state");
    assert!(first.contains("aspiration = "));
    let values = |text: &str| text.lines().filter(|line| line.contains('=')).collect::<String>();
    assert_eq!(values(&tune("--pairs 2 --out state")), values(&first));
    let refusal = refusal(folder.path(), "tune --size 11 --out state");
    assert!(refusal.contains("was --nodes 50 and is now --turn 10ms"), "{refusal}");
}
