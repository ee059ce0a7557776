//! Commands that wait their turn, and the few that cut a search short.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use wuzi_protocol::{BadCommand, Command, Commands, Info};

/// What is read this soon after a request was sent along with it, by a script. What is read later
/// comes from someone who is tired of waiting.
const GRACE: Duration = Duration::from_millis(100);
/// With this many bytes of commands waiting, reading pauses until there is room.
const MAX_QUEUED_BYTES: usize = 2 << 20;

/// A command that waits its turn, or the reason why a line is not one.
pub struct QueuedCommand {
    pub command: Result<Command, BadCommand>,
    /// When its clock starts: when it was read or, if it had to wait for a search, when that ended.
    pub since: Instant,
    /// Whether `YXSTOP` came for this request while it waited.
    stopped: bool,
}

impl QueuedCommand {
    fn is_request(&self) -> bool {
        self.command.as_ref().is_ok_and(Command::is_request)
    }

    /// Roughly the memory that the command takes in the queue.
    fn bytes(&self) -> usize {
        2 * size_of::<Self>()
            + match &self.command {
                Ok(Command::Board(stones) | Command::YxBoard(stones)) => size_of_val(&**stones),
                Ok(
                    Command::Swap2Board(all) | Command::YxBlock(all) | Command::YxBlockUndo(all),
                ) => size_of_val(&**all),
                Ok(Command::Info(Info::Other { key, value })) => key.len() + value.len(),
                _ => 0,
            }
    }
}

/// What the session is busy with.
#[derive(Clone, Copy, Default)]
enum EngineActivity {
    #[default]
    Nothing,
    Pondering,
    Request {
        since: Instant,
        ends_with_input: bool,
    },
}

#[derive(Default)]
struct QueueState {
    commands: VecDeque<QueuedCommand>,
    bytes: usize,
    activity: EngineActivity,
    last_answer: Option<Instant>,
}

impl QueueState {
    /// Notes the arrival of `queued`, and says whether it ends the activity in hand.
    fn is_interrupted_by(&mut self, queued: &QueuedCommand, input_ended: bool) -> bool {
        let (is_late, ends_with_input) = match self.activity {
            EngineActivity::Request { since, ends_with_input } => {
                (queued.since > since + GRACE, ends_with_input)
            }
            EngineActivity::Nothing | EngineActivity::Pondering => (false, false),
        };
        let mut waiting = self.commands.iter_mut().filter(|queued| queued.is_request());
        let interrupts = match queued.command {
            Ok(Command::YxStop) if is_late => {
                waiting.for_each(|request| request.stopped = true);
                true
            }
            // In a script it belongs to the request before it, and to no earlier one.
            Ok(Command::YxStop) => waiting.next_back().map(|last| last.stopped = true).is_none(),
            Ok(Command::End) if input_ended && !ends_with_input => false,
            Ok(Command::End | Command::Info(Info::TimeoutTurn(0))) => {
                is_late && waiting.next().is_none()
            }
            _ => false,
        };
        interrupts || matches!(self.activity, EngineActivity::Pondering)
    }
}

/// Carries commands from the thread that reads to the one that answers, and drops none.
#[derive(Default)]
pub struct CommandQueue {
    state: Mutex<QueueState>,
    arrived: Condvar,
    taken: Condvar,
    stop: AtomicBool,
}

impl CommandQueue {
    /// Starts a thread that reads `input` as far as `END`. The last command is always `END`.
    pub fn open(input: impl Read + Send + 'static) -> io::Result<Arc<Self>> {
        let queue = Arc::new(Self::default());
        let filled = Arc::clone(&queue);
        thread::Builder::new().name("input".to_owned()).spawn(move || filled.fill(input))?;
        Ok(queue)
    }

    fn fill(&self, input: impl Read) {
        let mut commands =
            Commands::new(BufReader::new(TimestampedReader { input, read: Instant::now() }));
        loop {
            let next = commands.next().transpose().unwrap_or_else(|error| {
                log::error!("cannot read the input: {error}");
                None
            });
            let input_ended = next.is_none();
            let command = next.unwrap_or(Ok(Command::End));
            let is_last = command == Ok(Command::End);
            let since = commands.get_ref().get_ref().read;
            self.put(QueuedCommand { command, since, stopped: false }, input_ended);
            if is_last {
                return;
            }
        }
    }

    fn put(&self, queued: QueuedCommand, input_ended: bool) {
        match &queued.command {
            Ok(command) => log::debug!("> {command}"),
            Err(cause) => log::warn!("> ({cause})"),
        }
        let mut state = self.lock();
        if state.is_interrupted_by(&queued, input_ended) {
            self.stop.store(true, Ordering::Relaxed);
        }
        state.bytes += queued.bytes();
        state.commands.push_back(queued);
        let is_full = state.bytes > MAX_QUEUED_BYTES;
        drop(state);
        self.arrived.notify_one();
        if is_full {
            drop(self.taken.wait_while(self.lock(), |state| state.bytes > MAX_QUEUED_BYTES));
        }
    }

    /// Waits for the next command, which also says that the last one has been answered.
    pub fn take(&self) -> QueuedCommand {
        let mut state = self.lock();
        if let EngineActivity::Request { .. } = std::mem::take(&mut state.activity) {
            state.last_answer = Some(Instant::now());
        }
        let mut queued = loop {
            match state.commands.pop_front() {
                Some(queued) => break queued,
                None => state = self.arrived.wait(state).expect("the reader does not panic"),
            }
        };
        if state.bytes > MAX_QUEUED_BYTES {
            self.taken.notify_one();
        }
        state.bytes -= queued.bytes();
        if queued.is_request() {
            queued.since = queued.since.max(state.last_answer.unwrap_or(queued.since));
            state.activity =
                EngineActivity::Request { since: queued.since, ends_with_input: false };
            self.stop.store(queued.stopped, Ordering::Relaxed);
        }
        queued
    }

    /// Lets the end of input stop the request in hand, as `END` would.
    pub fn end_search_with_input(&self) {
        if let EngineActivity::Request { ends_with_input, .. } = &mut self.lock().activity {
            *ends_with_input = true;
        }
    }

    /// Says whether nothing waits. If so, any command that comes will set [`CommandQueue::stop`].
    pub fn start_pondering(&self) -> bool {
        let mut state = self.lock();
        if state.commands.is_empty() {
            state.activity = EngineActivity::Pondering;
            self.stop.store(false, Ordering::Relaxed);
        }
        state.commands.is_empty()
    }

    /// Set when the search in hand should end.
    pub fn stop(&self) -> &AtomicBool {
        &self.stop
    }

    fn lock(&self) -> MutexGuard<'_, QueueState> {
        self.state.lock().expect("nothing panics while it holds the queue")
    }
}

/// Notes when bytes last came, so that lines which came together have the same time however long
/// the reading thread waits for a core between them.
struct TimestampedReader<R> {
    input: R,
    read: Instant,
}

impl<R: Read> Read for TimestampedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.read = Instant::now();
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether each of the requests is cut short, when `later` is read `delay` ms into the first.
    fn cuts(later: &[Command], delay: u64, input_ended: bool, ends_with_input: bool) -> Vec<bool> {
        let since = Instant::now();
        let mut state = QueueState {
            activity: EngineActivity::Request { since, ends_with_input },
            ..QueueState::default()
        };
        let mut first_is_cut = false;
        for command in later {
            let since = since + Duration::from_millis(delay);
            let queued = QueuedCommand { command: Ok(command.clone()), since, stopped: false };
            first_is_cut |= state.is_interrupted_by(&queued, input_ended);
            state.commands.push_back(queued);
        }
        let waiting = state.commands.iter().filter(|queued| queued.is_request());
        [first_is_cut].into_iter().chain(waiting.map(|queued| queued.stopped)).collect()
    }

    #[test]
    fn end_and_a_turn_of_zero_cut_only_when_late_and_alone() {
        for last in [Command::End, Command::Info(Info::TimeoutTurn(0))] {
            assert_eq!(cuts(&[Command::About, last.clone()], 100, false, false), [false]);
            assert_eq!(cuts(&[Command::About, last.clone()], 101, false, false), [true]);
            assert_eq!(cuts(&[Command::Begin, last], 101, false, false), [false, false]);
        }
    }

    #[test]
    fn the_end_of_input_spares_a_counted_search() {
        assert_eq!(cuts(&[Command::End], 100, true, true), [false]);
        assert_eq!(cuts(&[Command::End], 101, true, true), [true]);
        assert_eq!(cuts(&[Command::End], 101, true, false), [false]);
    }

    #[test]
    fn a_stop_cuts_its_own_request_in_a_script_and_all_of_them_when_late() {
        let later = [Command::Begin, Command::Begin, Command::YxStop, Command::Begin];
        assert_eq!(cuts(&[Command::YxStop], 0, false, false), [true]);
        assert_eq!(cuts(&later, 0, false, false), [false, false, true, false]);
        assert_eq!(cuts(&later, 101, false, false), [true, true, true, false]);
    }

    #[test]
    fn nothing_else_cuts() {
        let later = [Command::Info(Info::TimeoutTurn(1)), Command::Restart, Command::Start(15)];
        assert_eq!(cuts(&later, 5000, false, true), [false]);
    }
}
