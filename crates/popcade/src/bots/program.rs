//! Another program as a bot.

use std::ffi::OsString;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use super::protocol;
use super::{Bot, Forfeit, ForfeitKind, View};
use crate::program::{Program, ProgramError, ProgramErrorKind};
use crate::{Game, Move, Progress, Rng};

thread_local! {
    /// Dropped when its thread ends, so a `Weak` to it tells whether that thread still runs.
    static THREAD: Arc<()> = Arc::new(());
}

/// A program in any language that chooses moves. Needs the feature `programs`.
///
/// It is sent a line of JSON with the player's view, and answers with a move:
/// `docs/bot-protocol.md` has the protocol. One copy runs for each thread and seat, from game to
/// game. A copy that forfeits is killed with whatever it started, and so are all of them when this
/// value is dropped. No text parses to this type, so no file can have a program run.
///
/// ```no_run
/// use popcade::bots::ProgramBot;
/// use popcade::playtest::Playtest;
///
/// let bot = ProgramBot::new(["python3", "bot.py"]);
/// let tally = Playtest::new().run_with(&"puyo".parse::<popcade::Setup>()?, "mine", &bot)?;
/// println!("{:?}", tally.report().forfeits);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct ProgramBot {
    command: Vec<OsString>,
    timeout: Duration,
    progress: Progress,
    idle: Mutex<Vec<RunningCopy>>,
}

/// A copy of the program, and who asked it last.
#[derive(Debug)]
struct RunningCopy {
    program: Program,
    thread: Weak<()>,
    seat: u8,
}

impl ProgramBot {
    /// The bot that `command` starts: its name, and then its arguments. No shell reads them.
    pub fn new(command: impl IntoIterator<Item: Into<OsString>>) -> ProgramBot {
        ProgramBot {
            command: command.into_iter().map(Into::into).collect(),
            timeout: Duration::from_secs(5),
            progress: Progress::new(),
            idle: Mutex::default(),
        }
    }

    /// How long a move may take, with the program's start. The default is five seconds.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> ProgramBot {
        self.timeout = timeout;
        self
    }

    /// Stops waiting for a move once `progress` is cancelled.
    #[must_use]
    pub fn progress(mut self, progress: &Progress) -> ProgramBot {
        self.progress = progress.clone();
        self
    }

    /// Starts a first copy now, so that a wrong command is found before any game is played.
    pub fn start(&self) -> Result<(), Forfeit> {
        let mut program = self.program();
        program.start_early().map_err(|error| self.forfeit(&error))?;
        self.idle().push(RunningCopy { program, thread: Weak::new(), seat: 0 });
        Ok(())
    }

    fn program(&self) -> Program {
        Program::new(&self.command).timeout(self.timeout).progress(&self.progress)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<RunningCopy>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The copy that this thread asked last for `seat`; or else one whose thread has ended, or a
    /// new one.
    fn take(&self, seat: u8) -> RunningCopy {
        let thread = THREAD.with(Arc::downgrade);
        let mut idle = self.idle();
        let own = idle.iter().position(|copy| copy.seat == seat && copy.thread.ptr_eq(&thread));
        let free = own.or_else(|| idle.iter().position(|copy| copy.thread.strong_count() == 0));
        let program = free.map_or_else(|| self.program(), |index| idle.swap_remove(index).program);
        RunningCopy { program, thread, seat }
    }

    fn forfeit(&self, error: &ProgramError) -> Forfeit {
        use ProgramErrorKind::*;
        let kind = match error.kind() {
            Hung | NotReading => ForfeitKind::Slow,
            Flood => ForfeitKind::Flood,
            Noise => ForfeitKind::Malformed,
            CannotStart | Cancelled | Crashed => ForfeitKind::Dead,
            // A late answer looks just like one that was held back.
            NotFlushing => {
                let cause = format!(
                    "the program gave no answer in {:?}: it is slow, or does not flush its output",
                    self.timeout
                );
                return Forfeit::new(ForfeitKind::Slow, cause);
            }
        };
        Forfeit::new(kind, error.to_string())
    }
}

impl Bot<Game> for ProgramBot {
    /// The first legal move stands in for a forfeit, which this method cannot give.
    fn choose(&self, view: View<'_, Game>, rng: &mut Rng) -> Move {
        self.try_choose(view, rng).unwrap_or_else(|_| view.legal_moves()[0])
    }

    /// The program gets nothing of the generator, from which the seed could be worked out.
    fn try_choose(&self, view: View<'_, Game>, _: &mut Rng) -> Result<Move, Forfeit> {
        let mut copy = self.take(view.seat());
        let question = protocol::question(view);
        let answer = copy.program.ask(&question).map_err(|error| self.forfeit(&error))?;
        let mv = protocol::read_answer(view, &answer)?;
        self.idle().push(copy);
        Ok(mv)
    }
}

/// Each copy sees its input end, and has a second in which to exit.
impl Drop for ProgramBot {
    fn drop(&mut self) {
        for copy in self.idle().iter_mut() {
            // Its games are over, so nothing that it says now can count against it.
            _ = copy.program.finish();
        }
    }
}
