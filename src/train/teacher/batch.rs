//! What the games of one lane share: a seat each in the network's batch, and their output.

use std::cell::RefCell;
use std::task::Poll;

use super::chances::WinChances;
use super::features::{InputFrame, describe};
use super::node::MctsNode;
use super::start::RuleMix;
use crate::game::Point;
use crate::lines::Board;
use crate::search::VcfSearch;
use crate::train::games::LabelledGame;

/// A frame of move logits is followed by the mover's chances of a win, a loss and a draw.
pub const CHANCES: usize = 3;

/// What the games have finished since the last request.
#[derive(Default)]
pub struct Finished {
    pub game_count: u32,
    pub position_count: u32,
    /// For the teacher: features, then targets laid out like an answer.
    pub samples: Vec<u32>,
    /// For the student.
    pub games: Vec<LabelledGame>,
}

pub struct Batch {
    pub frame: InputFrame,
    pub questions: RefCell<Vec<u32>>,
    pub answers: RefCell<Vec<f32>>,
    pub harvest: RefCell<Finished>,
    pub fours: RefCell<VcfSearch>,
    pub mix: RefCell<RuleMix>,
}

impl Batch {
    pub fn new(frame: InputFrame, seats: usize) -> Self {
        Self {
            frame,
            questions: vec![0; seats * frame.area()].into(),
            answers: vec![0.0; seats * (frame.area() + CHANCES)].into(),
            harvest: RefCell::default(),
            fours: RefCell::default(),
            mix: RuleMix::new(frame).into(),
        }
    }

    /// Asks the network about `board`, and sleeps until the lane has the whole batch's answers.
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
