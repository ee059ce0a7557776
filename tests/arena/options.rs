//! What the options of `match` make it send and play.

use itertools::Itertools;
use wuzi::arena::{self, Entrant, Plan, SprtVerdict};
use wuzi::game::{Size, format_pos};

use crate::{Scratch, assert_refused, json, output, stand_in};

/// What an engine was sent in the first game, with a bar between the lines.
fn sent(scratch: &Scratch, name: &str) -> String {
    let log = scratch.read("log/game-1.log");
    log.lines().filter_map(|line| Some(line.split_once(&format!(" {name} > "))?.1)).join("|")
}

#[test]
fn each_engine_is_told_its_own_limits() {
    let scratch = Scratch::new();
    let options = "--games 2 --openings book.txt --draw-after 6 --log log --rule caro --size 9x7 \
        --turn 2:7s --turn 20s --time 2:3min --increment 2:1.5s --nodes 1:500 --depth 1:4 \
        --memory 2:1GB --threads 2:2 --info style=calm --info 1:book=C:/a=b --send-board 2";
    output(scratch.versus(&["moves=c1d1", "moves=c5d5"], options));
    assert_eq!(
        sent(&scratch, "A"),
        "RECTSTART 9,7|INFO rule 9|INFO timeout_turn 20000|INFO timeout_match 0|\
         INFO max_memory 367001600|INFO game_type 2|INFO max_node 500|INFO max_depth 4|INFO style calm|\
         INFO book C:/a=b|INFO time_left 2147483647|BOARD|0,0,1|1,2,2|DONE|\
         TURN 2,4"
    );
    let second = sent(&scratch, "B");
    let start = "RECTSTART 9,7|INFO rule 9|INFO timeout_turn 7000|INFO timeout_match 180000|\
         INFO max_memory 1073741824|INFO game_type 2|INFO time_increment 1500|INFO thread_num 2|INFO style calm|\
         INFO time_left 180000|BOARD|0,0,2|1,2,1|2,0,2|DONE|";
    assert!(second.starts_with(start) && second.ends_with("2,4,1|3,0,2|DONE"), "{second}");
}

#[test]
fn a_pause_is_kept_after_each_move() {
    let scratch = Scratch::new();
    let options = "--games 2 --openings book.txt --draw-after 5 --turn 20s --pause 1:200ms";
    output(scratch.versus(&["", ""], &format!("{options} --log log")));
    let log = scratch.read("log/game-1.log");
    let (seconds, _) = log.lines().find_map(|line| line.split_once(" A > TURN")).unwrap();
    assert!(seconds.parse::<f64>().unwrap() >= 0.2, "{log}");
}

#[test]
fn every_pairing_plays_each_opening_with_both_colours() {
    let scratch = Scratch::new();
    scratch.write("book.txt", "a1b3\n0,0, 1,0");
    let options = "--size 7 --openings book.txt --games 5 --turn 20s";
    output(scratch.versus(&["", "", ""], &format!("{options} --out all")));
    let games = scratch.games("all");
    let starts = games.iter().into_group_map_by(|game| (&game.black, &game.white));
    assert_eq!(starts.len(), 6);
    for games in starts.values() {
        let openings = games.iter().map(|game| format_pos(&game.moves[..game.opening]));
        assert_eq!(openings.collect_vec(), ["a1b3", "d4e4", "g1f3"]);
    }
    let gauntlet = json(scratch.versus(&["", "", ""], &format!("{options} --gauntlet")));
    assert_eq!(gauntlet["games"], 12);
    assert_eq!(gauntlet["pairings"][1]["engines"], serde_json::json!([0, 2]));
}

#[test]
fn a_test_stops_when_it_is_decided_and_stays_decided() {
    let scratch = Scratch::new();
    let options = "--sprt -5,200 --openings book.txt --turn 20s --out out";
    let play = || json(scratch.versus(&["", "flaw=outside"], options));
    let first = play();
    assert_eq!(first["sprt"]["verdict"], "H1");
    assert_eq!(first["engines"][0]["pairs"], serde_json::json!([0, 0, 0, 0, 7]));
    assert_eq!(play()["games"], first["games"]);
}

#[test]
fn games_that_repeat_are_pointed_out() {
    let scratch = Scratch::new();
    let options = "--swap2 --size 7 --games 6 --turn 20s";
    assert_eq!(json(scratch.versus(&["three=SWAP"; 2], options))["identical_games"], 4);
}

#[test]
fn the_library_plays_a_match_between_two_command_lines() {
    let entrant = |script| Entrant { nodes: Some(1), ..Entrant::new(stand_in::command(script)) };
    let engines = vec![entrant("name=Twin"), entrant("name=Twin flaw=crash")];
    let mut plan = Plan { games: 2, ..Plan::new(engines) };
    plan.conditions.size = Size::square(7).unwrap();
    let standings = arena::play(&plan).unwrap();
    assert_eq!(standings.engines.iter().map(|e| &e.name).collect_vec(), ["Twin #1", "Twin #2"]);
    assert_eq!(standings.engines[0].tally.wins, 2);
}

#[test]
fn the_library_takes_a_command_as_words_and_gives_the_verdict() {
    let scratch = Scratch::new();
    let program = scratch.path(&format!("O'Brien's bot{}", std::env::consts::EXE_SUFFIX));
    #[cfg(unix)]
    std::os::unix::fs::symlink(crate::WUZI, &program).unwrap();
    #[cfg(not(unix))]
    std::fs::copy(crate::WUZI, &program).unwrap();
    let as_words =
        Entrant::from_words([program.as_os_str(), "--level".as_ref(), "classic".as_ref()]);
    let as_path = Entrant::new(program.to_str().unwrap());
    for engine in [as_words, as_path] {
        let engines = [engine, Entrant::new(stand_in::command("name=B flaw=outside"))];
        let mut plan = Plan::new(engines.map(|it| Entrant { nodes: Some(1), ..it }).into());
        let opening = |x| vec![wuzi::game::Point::new(x, 0)];
        plan.conditions.openings = arena::Openings::Book((0..8).map(opening).collect());
        plan.sprt = Some("-5,200".parse().unwrap());
        let standings = arena::play(&plan).unwrap();
        assert_eq!(standings.verdict(), Some(SprtVerdict::H1));
        assert!(standings.engines[0].elo.low > 0.0);
    }
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    let scratch = Scratch::new();
    scratch.write("bad.txt", "a1b2\nc3c3");
    for (options, cause) in [
        ("--engine one", "two engines or more"),
        ("--engine \"'a\" --engine b", "quote"),
        ("--engine '' --engine b", "the command is empty"),
        ("--turn 100", "unit"),
        ("--turn 3:1s", "no engine 3"),
        ("--turn 1000years", "24 days"),
        ("--increment 1s", "an increment needs"),
        ("--memory 350", "unit"),
        ("--name new", "--name 1:new"),
        ("--name 1:x --name 2:x", "two engines are named"),
        ("--games 0", "from 1 to 1000000"),
        ("--games 18446744073709551615", "from 1 to 1000000"),
        ("--sprt 0,5 --shard 1/2", "one shard cannot decide"),
        ("--openings bad.txt", "bad.txt: line 2"),
    ] {
        assert_refused(scratch.wuzi(&format!("match {options}")), cause);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn games_get_a_core_each_only_if_they_fill_the_cores_with_one_thread() {
    let cores = rustix::thread::sched_getaffinity(None).unwrap().count();
    let cores_of_last_engine = |options: &str| {
        let scratch = Scratch::new();
        let mut command = scratch.wuzi(&format!("match --openings book.txt --fresh {options}"));
        let engine =
            format!(r#"sh -c 'nproc >> seen; exec "$0" --level classic' '{}'"#, crate::WUZI);
        command.args([
            "--games",
            &(cores + 1).to_string(),
            "--engine",
            &engine,
            "--engine",
            &engine,
        ]);
        output(command);
        scratch.read("seen").lines().last().unwrap().parse::<u32>().unwrap()
    };
    assert_eq!(cores_of_last_engine(&format!("--concurrency {cores}")), 1);
    assert_eq!(cores_of_last_engine(&format!("--concurrency {cores} --threads 2")), cores);
    assert_eq!(cores_of_last_engine("--concurrency 1"), cores);
}
