//! What can be asked.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::notation::pos_or_list;
use super::packed::PackedGame;
use super::refusal::Refusal;
use crate::engine::{Clock, Level, Limits};
use crate::game::{Colour, Move, PointNaming, Rows, Rule, Size};
use crate::record::{Format, ListLayout, ReadOptions};
use crate::solve::WinKind;

/// The time of a search that is given no limit.
const USUAL_TIME: Duration = Duration::from_secs(1);

/// One question about one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ApiRequest {
    /// What to do.
    #[serde(flatten)]
    pub action: ApiAction,
    /// The game that the action is about.
    #[serde(flatten)]
    pub game: GameSpec,
    /// The edge where row 1 lies, in the request and its reply. Without it, the top.
    pub rows: Option<Rows>,
    /// The position meant is the one after this many moves. Without it, the last.
    pub at: Option<usize>,
    /// The time for a search, in milliseconds. With no limit at all, it is one second.
    pub millis: Option<u64>,
    /// What is left on the match clock, in milliseconds. A search takes its share, up to `millis`.
    pub time_left: Option<u64>,
    /// What each move adds to the match clock, in milliseconds.
    pub increment: Option<u64>,
    /// The most nodes for a search.
    pub nodes: Option<u64>,
    /// The greatest depth for a search. The solver has no depths.
    pub depth: Option<u32>,
}

/// What a request asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum ApiAction {
    /// The referee's account of the position. The reply is a `GameView`.
    View {
        /// A turn to take first. Later moves of the game stay only if the turn follows them.
        #[cfg_attr(test, ts(optional))]
        step: Option<TurnStep>,
    },
    /// The engine's turn: a move, or a step of Swap2. The reply is a `TurnStep`, and the progress
    /// an analysis.
    Play {
        /// How well the engine plays. Without it, at the level of the engine's settings.
        #[cfg_attr(test, ts(optional))]
        level: Option<Level>,
    },
    /// The best moves, with their lines and reasons. The progress and the reply are an analysis.
    Analyze {
        /// How many moves, from 1 to 10. Without it, one.
        #[cfg_attr(test, ts(optional))]
        lines: Option<usize>,
    },
    /// The best move and its score, without the cost of explaining them. The reply is a
    /// `PositionLabel`.
    Label,
    /// A proof that the side to move wins. The progress and the reply are a `Solution`.
    Solve {
        /// The kind of win. Without it, by threats.
        #[serde(default)]
        method: WinKind,
        /// Whether to go on from the first win to the shortest.
        #[serde(default)]
        shortest: bool,
    },
    /// The moves that stop a win which the opponent threatens. The progress and the reply are a
    /// `Solution`.
    Defend {
        /// The kind of win. Without it, by threats.
        #[serde(default)]
        method: WinKind,
    },
    /// A judgement on each move of the whole game, with the request's limits for each position.
    /// The progress and the reply are a review.
    Review {
        /// How many of the first moves the players were given. They are not judged.
        #[cfg_attr(test, ts(optional))]
        given: Option<usize>,
    },
    /// The first game of a file. The request's rule and size serve where the file names none. The
    /// reply is an `OpenedGame`.
    Open {
        /// The contents of the file. JSON gives them as a string, or as a list of bytes.
        #[serde(with = "serde_bytes")]
        #[cfg_attr(test, ts(type = "Uint8Array<ArrayBuffer> | string"))]
        file: Vec<u8>,
    },
    /// The whole game as the text of a file. The reply is a `SavedGame`.
    Save {
        /// The kind of file.
        format: Format,
        /// A result that the board does not show.
        result: Option<RecordedResult>,
        /// The `source` of an opened game, whose other lines, names and comments are then kept.
        #[serde(default)]
        source: String,
    },
    /// Every game of a file, with its whole tree. The request's rule and size serve where the file
    /// names none. The reply is an `ImportedFile`.
    Import {
        /// The bytes of the file, in base64.
        file: String,
        /// What a text of moves holds, where that is ambiguous.
        #[cfg_attr(test, ts(optional))]
        layout: Option<ListLayout>,
    },
    /// Imported or edited games as a file. The reply is an `ExportedFile`.
    Export {
        /// The games.
        games: Vec<PackedGame>,
        /// The kind of file.
        format: Format,
    },
}

/// A game, in the words of the board's address. Lists of points are in pos notation, as `h8i9`.
/// What a request leaves out is as in an empty game of freestyle on 15 by 15.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct GameSpec {
    /// What wins, and what is forbidden.
    pub rule: Rule,
    /// The board's columns and rows.
    pub size: Size,
    /// The black stones that stand before the first move.
    #[serde(deserialize_with = "pos_or_list")]
    pub black: String,
    /// The white stones that stand before the first move.
    #[serde(deserialize_with = "pos_or_list")]
    pub white: String,
    /// The points where nobody may play.
    #[serde(deserialize_with = "pos_or_list")]
    pub walls: String,
    /// Who makes the first move.
    pub first: Colour,
    /// The moves, each a point or `pass`.
    #[serde(deserialize_with = "pos_or_list")]
    pub moves: String,
    /// The choices so far, in a game that opens with Swap2.
    pub swap2: Option<Vec<Swap2Pick>>,
}

/// What a player does in one turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct TurnStep {
    /// A choice of Swap2, which comes before the moves.
    pub choice: Option<Swap2Pick>,
    /// The moves, in order.
    pub moves: Vec<Move>,
}

/// A choice in Swap2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Swap2Pick {
    /// The chooser takes Black.
    Black,
    /// The chooser takes White.
    White,
    /// The chooser adds two stones, and leaves the choice of colour to the opener.
    More,
}

/// A result that is on record, whether or not the board shows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RecordedResult {
    /// Nobody, in a draw.
    pub winner: Option<Colour>,
    /// Whether the loser resigned.
    pub resigned: bool,
}

impl ApiRequest {
    /// A request about the end of `game`, with no limits of its own.
    pub fn new(game: GameSpec, action: ApiAction) -> Self {
        let (millis, time_left, increment) = (None, None, None);
        Self {
            action,
            game,
            rows: None,
            at: None,
            millis,
            time_left,
            increment,
            nodes: None,
            depth: None,
        }
    }

    /// Reads a request, and refuses a field that its action does not have.
    pub fn from_json(json: Value) -> Result<Self, Refusal> {
        let json = super::spelling::normalise(json)?;
        let request = Self::deserialize(&json).map_err(|error| blame_field(&json, &error))?;
        // Serde cannot deny unknown fields beside flattened ones, so they are found by their
        // absence from the request as it was understood.
        let understood: BTreeMap<String, IgnoredAny> = serde_json::to_string(&request)
            .and_then(|text| serde_json::from_str(&text))
            .map_err(Refusal::because)?;
        let mut names = json.as_object().into_iter().flat_map(|fields| fields.keys());
        match names.find(|name| !understood.contains_key(*name)) {
            Some(name) => Err(Refusal::because(format!("unknown field {name:?}"))),
            None => Ok(request),
        }
    }

    /// The limits of each of its searches.
    pub fn limits(&self) -> Limits {
        Limits { clock: self.clock(), nodes: self.nodes, depth: self.depth }
    }

    /// Has the request's rule and size serve where a file names none.
    pub(super) fn read_options(&self) -> ReadOptions {
        let GameSpec { rule: usual_rule, size: usual_size, .. } = self.game;
        ReadOptions { usual_rule, usual_size, rows: self.rows, ..ReadOptions::default() }
    }

    pub(super) fn naming(&self) -> PointNaming {
        self.rows.unwrap_or_default().on(self.game.size)
    }

    fn clock(&self) -> Clock {
        let [turn, left, increment] = [self.millis, self.time_left, self.increment]
            .map(|time| time.map(Duration::from_millis));
        let unlimited = left.is_none() && self.nodes.is_none() && self.depth.is_none();
        let turn = turn.or(unlimited.then_some(USUAL_TIME));
        Clock { turn, left, increment: increment.unwrap_or_default() }
    }
}

/// Serde does not say which flattened field is at fault: it is the one that fails alike alone.
fn blame_field(request: &Value, error: &serde_json::Error) -> Refusal {
    let cause = error.to_string();
    let fails_alike =
        |part: Value| ApiRequest::deserialize(part).is_err_and(|it| it.to_string() == cause);
    let action = &request["action"];
    let mut fields = request.as_object().into_iter().flatten();
    match fields.find(|&(name, value)| fails_alike(json!({ "action": action, name: value }))) {
        Some((name, _)) if !fails_alike(json!({ "action": action })) => {
            Refusal::in_field(name, format!("{name}: {cause}"))
        }
        _ => Refusal::because(cause),
    }
}

impl ApiAction {
    /// Whether the action takes as long as its limits allow. Any other action is answered at once.
    pub fn is_search(&self) -> bool {
        !matches!(
            self,
            Self::View { .. }
                | Self::Open { .. }
                | Self::Save { .. }
                | Self::Import { .. }
                | Self::Export { .. }
        )
    }
}

impl Default for GameSpec {
    fn default() -> Self {
        Self {
            rule: Rule::Freestyle,
            size: Size::default(),
            black: String::new(),
            white: String::new(),
            walls: String::new(),
            first: Colour::Black,
            moves: String::new(),
            swap2: None,
        }
    }
}
