//! What `INFO` has set. It all outlasts `START`.

use std::time::Duration;

use wuzi_protocol::Info;

use super::ProtocolOptions;
use super::timekeeper::{Timekeeper, millis};
use crate::engine::{Level, Limits, Settings};
use crate::game::{Rule, Size};

/// The most threads that a manager can ask for.
pub const MAX_THREADS: usize = 256;
/// The largest hash table that a manager can ask for, as the base-2 logarithm of KiB: 16 GiB.
pub const MAX_HASH_SIZE: u32 = 24;

/// The time for a move that has no limit of any kind.
const DEFAULT_TURN: Duration = Duration::from_secs(1);
/// A move this long fills the default hash table. Shorter ones are faster without a larger one.
const LONG_MOVE: Duration = Duration::from_secs(5);
/// How far `max_memory` alone grows the hash table.
const MAX_AUTOMATIC_HASH: usize = 1 << 30;
/// What the process takes besides the hash table and its threads, with a full queue and the tables
/// and networks of all rules.
const BASE_BYTES: usize = 23 << 20;
/// The memory that each search thread takes.
const THREAD_BYTES: usize = 1 << 20;
/// The depth that Yixin-Board asks for until the user chooses one.
const YIXIN_DEPTH: u32 = 100;
/// A speed that no search thread reaches.
const NODES_A_MICROSECOND: u128 = 20;

/// Whether there is a limit on nodes or depth, under which a search is repeatable.
pub fn is_repeatable(limits: &Limits) -> bool {
    limits.nodes.is_some() || limits.depth.is_some()
}

/// The settings of a conversation: the command line's, as `INFO` has changed them.
pub struct ProtocolConfig {
    pub time: Timekeeper,
    /// Whether the manager is Yixin-Board, which has its own code for renju and puts rows first.
    pub is_yixin: bool,
    /// How much of a running search to show, from 0 to 3.
    pub detail: u8,
    /// Whether the manager has said that the opponent is an engine.
    pub is_engine_match: bool,
    may_ponder: bool,
    settings: Settings,
    rule_code: i64,
    nodes: Option<u64>,
    depth: Option<u64>,
    max_memory: Option<usize>,
    hash_bytes: Option<usize>,
}

impl ProtocolConfig {
    pub fn new(options: ProtocolOptions) -> Self {
        Self {
            time: Timekeeper::new(options.limits.clock),
            is_yixin: false,
            detail: 0,
            is_engine_match: false,
            may_ponder: false,
            settings: options.settings,
            rule_code: options.rule.code().into(),
            nodes: options.limits.nodes,
            depth: options.limits.depth.map(u64::from),
            max_memory: None,
            hash_bytes: None,
        }
    }

    /// Takes in one `INFO`. What cannot be used is only logged, since an answer can lose a game.
    pub fn set(&mut self, info: &Info) {
        let positive = |value: i64| u64::try_from(value).ok().filter(|&value| value > 0);
        let amount = |value| positive(value).map(|value| value.try_into().unwrap_or(usize::MAX));
        match *info {
            Info::TimeoutTurn(time @ 0..) => self.time.turn = Some(millis(time)),
            Info::TimeoutMatch(time @ 0..) => self.time.set_game(millis(time)),
            Info::TimeLeft(time) => self.time.set_left(millis(time)),
            Info::TimeIncrement(time @ 0..) => self.time.increment = millis(time),
            Info::Rule(code) if Rule::from_code(code).is_some() => self.rule_code = code,
            Info::MaxNode(nodes) => self.nodes = positive(nodes),
            Info::MaxDepth(depth) => self.depth = positive(depth),
            Info::MaxMemory(bytes @ 0..) => self.max_memory = amount(bytes),
            Info::HashSize(kib @ 0..) => {
                self.hash_bytes = amount(kib.min(1 << MAX_HASH_SIZE) << 10)
            }
            Info::ThreadNum(count @ 1..) => {
                self.settings.threads = count.min(MAX_THREADS as i64) as usize;
            }
            Info::Pondering(flag @ 0..=1) => self.may_ponder = flag == 1,
            Info::ShowDetail(detail @ 0..=3) => self.detail = detail as u8,
            Info::Other { ref key, ref value } if key == "level" => match value.parse() {
                Ok(level) => self.settings.level = level,
                Err(cause) => log::warn!("ignored INFO {info}: {cause}"),
            },
            // 0 is a person, 1 an engine, and 2 and 3 are tournaments.
            Info::Other { ref key, ref value } if key == "game_type" => {
                self.is_engine_match = matches!(value.as_str(), "1" | "2" | "3");
            }
            _ => log::info!("ignored INFO {info}"),
        }
    }

    /// Whether the manager is the original Yixin-Board, which asks for less detail than its fork.
    pub fn is_original_yixin(&self) -> bool {
        self.is_yixin && self.detail == 1
    }

    pub fn rule(&self) -> Rule {
        match self.rule_code {
            2 if self.is_yixin => Rule::Renju,
            code => Rule::from_code(code).unwrap_or_default(),
        }
    }

    /// The limits of the coming move.
    pub fn limits(&self, size: Size) -> Limits {
        let clock = self.time.clock();
        let depth = self.depth.filter(|&depth| depth < size.area() as u64);
        let limits = Limits { clock, nodes: self.nodes, depth: depth.map(|depth| depth as u32) };
        match clock.budget() {
            None if !is_repeatable(&limits) => Limits::time(DEFAULT_TURN),
            // Yixin-Board always sends both limits. Taken at its word, it would have the engine
            // forget the last search before each move, for the sake of being repeatable.
            Some(time) if self.is_yixin => {
                let reach =
                    time.most.as_micros() * NODES_A_MICROSECOND * self.settings.threads as u128;
                Limits {
                    clock,
                    nodes: limits.nodes.filter(|&nodes| u128::from(nodes) <= reach),
                    depth: limits.depth.filter(|&depth| depth < YIXIN_DEPTH),
                }
            }
            _ => limits,
        }
    }

    /// Whether to search in the opponent's time: only if asked, and if the next move can use it.
    pub fn ponders(&self, size: Size) -> bool {
        self.may_ponder && self.settings.level == Level::Max && !is_repeatable(&self.limits(size))
    }

    /// The engine's settings, with a hash table that suits the time and fits the memory.
    pub fn settings(&self) -> Settings {
        let overhead = BASE_BYTES + self.settings.threads * THREAD_BYTES;
        let room = self.max_memory.map(|bytes| bytes.saturating_sub(overhead));
        // Judged by the first move, so that the table keeps its size all through a game.
        let is_slow = self.time.first_clock().budget().is_some_and(|time| time.usual >= LONG_MOVE);
        let automatic = match room {
            Some(_) if is_slow => MAX_AUTOMATIC_HASH,
            _ => self.settings.hash_bytes,
        };
        let hash_bytes = self.hash_bytes.unwrap_or(automatic).min(room.unwrap_or(usize::MAX));
        Settings { hash_bytes, ..self.settings.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Budget;

    fn told(infos: &str) -> ProtocolConfig {
        let mut config = ProtocolConfig::new(ProtocolOptions::default());
        tell(&mut config, infos);
        config
    }

    fn tell(config: &mut ProtocolConfig, infos: &str) {
        infos.split('|').for_each(|info| config.set(&Info::parse(info)));
    }

    fn budget(config: &ProtocolConfig) -> Budget {
        config.limits(Size::default()).clock.budget().unwrap()
    }

    fn left(config: &ProtocolConfig) -> Option<u128> {
        config.time.clock().left.map(|left| left.as_millis())
    }

    #[test]
    fn a_clock_that_is_nearly_out_outranks_the_turn() {
        let with =
            |left| told(&format!("timeout_turn 30000|timeout_match 180000|time_left {left}"));
        assert!((millis(1)..=millis(300)).contains(&budget(&with(900)).most));
        assert_eq!(budget(&with(-200)).most, Duration::ZERO);
    }

    #[test]
    fn a_match_without_a_limit_leaves_the_whole_turn() {
        for clock in [
            "timeout_match 0|time_left 2147483647",
            "timeout_match 0|time_left 0",
            "timeout_match 2147483647",
        ] {
            let Budget { usual, most } = budget(&told(&format!("timeout_turn 10000|{clock}")));
            assert!(millis(9_500) < usual && usual <= most && most < millis(10_000), "{clock}");
        }
    }

    #[test]
    fn a_short_turn_is_used_but_not_overrun() {
        let Budget { usual, most } = budget(&told("timeout_turn 100"));
        assert!(millis(85) <= usual && most < millis(100));
        assert_eq!(budget(&told("timeout_turn 0")).most, Duration::ZERO);
    }

    #[test]
    fn only_a_move_without_any_limit_takes_a_second() {
        let limits = |infos| told(infos).limits(Size::default());
        assert_eq!(limits("max_node -1|max_depth 0|timeout_turn -5"), Limits::time(millis(1000)));
        assert_eq!(limits("max_depth 225"), Limits::time(millis(1000)));
        assert_eq!(limits("max_node 500|max_node many"), Limits::nodes(500));
        assert_eq!(limits("max_depth 7"), Limits::depth(7));
    }

    #[test]
    fn two_seconds_last_a_hundred_moves_on_our_own_reckoning() {
        let mut config = told("timeout_match 2000");
        let mut spent = Duration::ZERO;
        for _ in 0..100 {
            let time = budget(&config).most + Duration::from_micros(500);
            config.time.spend(time);
            spent += time;
        }
        assert!((millis(1500)..millis(2000)).contains(&spent), "{spent:?}");
    }

    #[test]
    fn a_new_game_winds_up_the_clock_unless_it_was_just_told() {
        let mut config = told("timeout_match 5000|time_increment 100|time_left 900");
        config.time.new_game();
        assert_eq!(left(&config), Some(900));
        config.time.spend(millis(300));
        tell(&mut config, "timeout_match 5000");
        assert_eq!(left(&config), Some(700));
        config.time.new_game();
        assert_eq!(left(&config), Some(5000));
    }

    #[test]
    fn the_hash_table_fits_the_memory_and_grows_only_for_long_moves() {
        let mib = |infos| told(infos).settings().hash_bytes >> 20;
        assert_eq!(mib("max_memory 33554432"), 8);
        assert_eq!(mib("max_memory 367001600|timeout_turn 100"), mib("max_memory 0"));
        assert_eq!(mib("max_memory 367001600|timeout_turn 30000|time_left 10"), 326);
        assert_eq!(mib("hash_size 262144"), 256);
        assert_eq!(mib("hash_size 262144|max_memory 33554432"), 8);
        assert_eq!(mib("hash_size 9223372036854775807"), 16 << 10);
    }

    #[test]
    fn rule_two_is_renju_only_to_yixin() {
        let mut config = told("rule 2|rule 77");
        assert_eq!(config.rule(), Rule::Freestyle);
        config.is_yixin = true;
        assert_eq!(config.rule(), Rule::Renju);
    }

    #[test]
    fn yixins_stock_limits_do_not_count() {
        let mut config = told("timeout_turn 5000|max_node 1000000000|max_depth 100|pondering 1");
        assert!(!config.ponders(Size::default()));
        config.is_yixin = true;
        assert_eq!(config.limits(Size::default()), Limits::time(millis(5000)));
        assert!(config.ponders(Size::default()));
        tell(&mut config, "max_node 100000|max_depth 9");
        let Limits { nodes, depth, .. } = config.limits(Size::default());
        assert_eq!((nodes, depth), (Some(100_000), Some(9)));
    }

    #[test]
    fn a_bad_value_keeps_the_setting() {
        let settings = told("level 3|level 12|thread_num 2|thread_num 0").settings();
        assert_eq!((settings.level, settings.threads), (Level::Graded(3), 2));
    }
}
