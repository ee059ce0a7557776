//! What the games of one lane share: a seat each in the network's batch, and their output.

use std::cell::RefCell;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use super::chances::WinChances;
use super::features::{InputFrame, describe};
use super::node::MctsNode;
use crate::game::Point;
use crate::lines::Board;
use crate::search::VcfSearch;
use crate::train::games::LabelledGame;

/// A frame of move logits is followed by the mover's chances of a win, a loss and a draw.
pub const CHANCES: usize = 3;

/// What a lane's games have produced since its last request.
#[derive(Default)]
pub struct LaneOutput {
    /// How many games have ended.
    pub games: u32,
    /// How many positions `samples` and `records` hold.
    pub positions: u32,
    /// The teacher's training samples: features, then targets laid out like an answer.
    pub samples: Vec<u32>,
    /// Labelled positions for the engine's networks.
    pub records: Vec<LabelledGame>,
}

/// The positions that the network evaluates together, one from each game.
pub struct InferenceBatch {
    pub frame: InputFrame,
    pub seats: usize,
    pub questions: RefCell<Vec<u32>>,
    pub answers: RefCell<Vec<f32>>,
    pub output: RefCell<LaneOutput>,
    /// The VCF search of the teacher's leaves.
    pub fours: RefCell<VcfSearch>,
    /// The VCF search that sifts in-tree positions. It gives up sooner than `fours`, which must
    /// not trust its cached failures.
    pub quick_fours: RefCell<VcfSearch>,
}

impl InferenceBatch {
    pub fn new(frame: InputFrame, seats: usize) -> Self {
        Self {
            frame,
            seats,
            questions: vec![0; seats * frame.area()].into(),
            answers: vec![0.0; seats * (frame.area() + CHANCES)].into(),
            output: RefCell::default(),
            fours: RefCell::default(),
            quick_fours: RefCell::default(),
        }
    }

    /// Asks the network about `board`, and sleeps until the whole batch has its answers.
    pub async fn evaluate(&self, seat: usize, board: &mut Board, moves: &[Point]) -> MctsNode {
        let (frame, area) = (self.frame, self.frame.area());
        let candidates = moves.iter().copied();
        describe(board, candidates, frame, &mut self.questions.borrow_mut()[seat * area..][..area]);

        let mut turns = [Poll::Pending].into_iter();
        std::future::poll_fn(|_| turns.next().unwrap_or(Poll::Ready(()))).await;

        let answer = &self.answers.borrow()[seat * (area + CHANCES)..];
        let guess = WinChances::guessed(board.to_move(), answer[area], answer[area + 1]);
        let logits = moves.iter().map(|&point| (point, answer[frame.place(point)]));
        MctsNode::open(board, guess, logits)
    }
}

/// Runs a search until it ends, or has put its next position in its seat.
pub fn resume<T>(search: Pin<&mut impl Future<Output = T>>) -> Poll<T> {
    search.poll(&mut Context::from_waker(Waker::noop()))
}
