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
/// With this much waiting, reading pauses until there is room.
const MOST_BYTES: usize = 2 << 20;

/// A command, or the reason why a line was none.
pub struct Letter {
    pub command: Result<Command, BadCommand>,
    /// When it was read or, if it had to wait for a search, when that ended.
    pub since: Instant,
    /// Whether `YXSTOP` has come for it already.
    stopped: bool,
}

impl Letter {
    fn is_request(&self) -> bool {
        self.command.as_ref().is_ok_and(Command::is_request)
    }

    /// Roughly the memory that it takes.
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
enum Task {
    #[default]
    Nothing,
    Pondering,
    Request {
        since: Instant,
        ends_with_input: bool,
    },
}

#[derive(Default)]
struct Queue {
    letters: VecDeque<Letter>,
    bytes: usize,
    task: Task,
    last_answer: Option<Instant>,
}

impl Queue {
    /// Notes the arrival of `letter`, and says whether it ends the task in hand.
    fn is_interrupted_by(&mut self, letter: &Letter, input_ended: bool) -> bool {
        let (is_late, ends_with_input) = match self.task {
            Task::Request { since, ends_with_input } => {
                (letter.since > since + GRACE, ends_with_input)
            }
            Task::Nothing | Task::Pondering => (false, false),
        };
        let mut waiting = self.letters.iter_mut().filter(|letter| letter.is_request());
        let interrupts = match letter.command {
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
        interrupts || matches!(self.task, Task::Pondering)
    }
}

/// The way from the thread that reads to the one that answers. No command is dropped on it.
#[derive(Default)]
pub struct Inbox {
    queue: Mutex<Queue>,
    arrived: Condvar,
    taken: Condvar,
    stop: AtomicBool,
}

impl Inbox {
    /// Starts a thread that reads `input` as far as `END`. The last letter is always `END`.
    pub fn open(input: impl Read + Send + 'static) -> io::Result<Arc<Self>> {
        let inbox = Arc::new(Self::default());
        let filled = Arc::clone(&inbox);
        thread::Builder::new().name("input".to_owned()).spawn(move || filled.fill(input))?;
        Ok(inbox)
    }

    fn fill(&self, input: impl Read) {
        let mut commands = Commands::new(BufReader::new(Timed { input, read: Instant::now() }));
        loop {
            let next = commands.next().transpose().unwrap_or_else(|error| {
                log::error!("cannot read the input: {error}");
                None
            });
            let input_ended = next.is_none();
            let command = next.unwrap_or(Ok(Command::End));
            let is_last = command == Ok(Command::End);
            let since = commands.get_ref().get_ref().read;
            self.put(Letter { command, since, stopped: false }, input_ended);
            if is_last {
                return;
            }
        }
    }

    fn put(&self, letter: Letter, input_ended: bool) {
        match &letter.command {
            Ok(command) => log::debug!("> {command}"),
            Err(cause) => log::warn!("> ({cause})"),
        }
        let mut queue = self.lock();
        if queue.is_interrupted_by(&letter, input_ended) {
            self.stop.store(true, Ordering::Relaxed);
        }
        queue.bytes += letter.bytes();
        queue.letters.push_back(letter);
        let is_full = queue.bytes > MOST_BYTES;
        drop(queue);
        self.arrived.notify_one();
        if is_full {
            drop(self.taken.wait_while(self.lock(), |queue| queue.bytes > MOST_BYTES));
        }
    }

    /// Waits for the next letter. The one before it has been answered.
    pub fn take(&self) -> Letter {
        let mut queue = self.lock();
        if let Task::Request { .. } = std::mem::take(&mut queue.task) {
            queue.last_answer = Some(Instant::now());
        }
        let mut letter = loop {
            match queue.letters.pop_front() {
                Some(letter) => break letter,
                None => queue = self.arrived.wait(queue).expect("the reader does not panic"),
            }
        };
        if queue.bytes > MOST_BYTES {
            self.taken.notify_one();
        }
        queue.bytes -= letter.bytes();
        if letter.is_request() {
            letter.since = letter.since.max(queue.last_answer.unwrap_or(letter.since));
            queue.task = Task::Request { since: letter.since, ends_with_input: false };
            self.stop.store(letter.stopped, Ordering::Relaxed);
        }
        letter
    }

    /// Lets the end of input stop the request in hand, as `END` would.
    pub fn end_search_with_input(&self) {
        if let Task::Request { ends_with_input, .. } = &mut self.lock().task {
            *ends_with_input = true;
        }
    }

    /// Says whether nothing waits. If so, any letter that comes will set [`Inbox::stop`].
    pub fn start_pondering(&self) -> bool {
        let mut queue = self.lock();
        if queue.letters.is_empty() {
            queue.task = Task::Pondering;
            self.stop.store(false, Ordering::Relaxed);
        }
        queue.letters.is_empty()
    }

    /// Set when the search in hand should end.
    pub fn stop(&self) -> &AtomicBool {
        &self.stop
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect("nothing panics while it holds the queue")
    }
}

/// Notes when bytes last came, so that lines which came together have the same time however long
/// the reading thread waits for a core between them.
struct Timed<R> {
    input: R,
    read: Instant,
}

impl<R: Read> Read for Timed<R> {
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
        let mut queue =
            Queue { task: Task::Request { since, ends_with_input }, ..Queue::default() };
        let mut first_is_cut = false;
        for command in later {
            let since = since + Duration::from_millis(delay);
            let letter = Letter { command: Ok(command.clone()), since, stopped: false };
            first_is_cut |= queue.is_interrupted_by(&letter, input_ended);
            queue.letters.push_back(letter);
        }
        let waiting = queue.letters.iter().filter(|letter| letter.is_request());
        [first_is_cut].into_iter().chain(waiting.map(|letter| letter.stopped)).collect()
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
