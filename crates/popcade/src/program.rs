//! Asking another program questions, and saying what is wrong when it does not answer.

mod error;
mod process;

use std::ffi::OsString;
use std::process::ExitStatus;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use popcade_core::printable;
use popcade_lab::Progress;
use serde_json::Value;

pub(crate) use self::error::quote;
pub use self::error::{ProgramError, ProgramErrorKind};
use self::process::{MAX_BYTES, Output, Process, Wait};

/// How long a program has to finish once its input is closed.
const CLOSING_TIME: Duration = Duration::from_secs(1);

/// A program to test, in any language.
///
/// It is started when it is first needed. It and whatever it started are killed when it fails to
/// answer, when the run is cancelled, and when this value is dropped.
#[derive(Debug)]
pub struct Program {
    command: Vec<OsString>,
    pub(crate) timeout: Duration,
    pub(crate) progress: Progress,
    /// Never locked: the mutex only lets threads share a program, to [`run`](Program::run) it.
    running: Mutex<Option<Process>>,
}

/// Why there is no answer.
struct NoAnswer {
    kind: ProgramErrorKind,
    message: String,
}

impl Program {
    /// The program that `command` starts: its name, and then its arguments. No shell reads them.
    pub fn new(command: impl IntoIterator<Item: Into<OsString>>) -> Program {
        Program {
            command: command.into_iter().map(Into::into).collect(),
            timeout: Duration::from_secs(5),
            progress: Progress::new(),
            running: Mutex::new(None),
        }
    }

    /// How long an answer may take, with the program's start. The default is five seconds.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Program {
        self.timeout = timeout;
        self
    }

    /// A handle with which to watch and cancel the run.
    #[must_use]
    pub fn progress(mut self, progress: &Progress) -> Program {
        self.progress = progress.clone();
        self
    }

    /// Sends a line of JSON and waits for one. The program stays running for the next question.
    pub fn ask(&mut self, question: &Value) -> Result<Value, ProgramError> {
        let mut process = self.running().take().map_or_else(|| self.start(), Ok)?;
        process.send(format!("{question}\n"));
        match self.read_json(&mut process) {
            Ok(answer) => {
                process.forget_stderr();
                *self.running() = Some(process);
                Ok(answer)
            }
            Err(no_answer) => Err(no_answer.with_stderr_of(process)),
        }
    }

    /// Closes the program's input and ends it, so that the next question starts it afresh.
    /// Fails if it has printed more lines than it was asked for.
    pub fn finish(&mut self) -> Result<(), ProgramError> {
        let Some(mut process) = self.running().take() else { return Ok(()) };
        process.close_input();
        let no_answer = match process.next_line(&Wait::new(CLOSING_TIME, &self.progress)) {
            Output::Line(_) if !process.has_read() => NoAnswer::not_reading(),
            Output::Line(line) => NoAnswer::noise("more lines than it was asked for", &line),
            Output::Flood => NoAnswer::flood(),
            Output::End | Output::TimedOut | Output::Cancelled => return Ok(()),
        };
        Err(no_answer.with_stderr_of(process))
    }

    /// Starts the program with `input` as all its input, and gives the lines that it prints.
    pub fn run(&self, input: &str) -> Result<String, ProgramError> {
        let mut process = self.start()?;
        process.send(input.into());
        process.close_input();
        self.read_all(&mut process).map_err(|no_answer| no_answer.with_stderr_of(process))
    }

    /// Starts the program ahead of its first question.
    pub(crate) fn start_early(&mut self) -> Result<(), ProgramError> {
        *self.running() = Some(self.start()?);
        Ok(())
    }

    fn running(&mut self) -> &mut Option<Process> {
        self.running.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(&self) -> Result<Process, ProgramError> {
        Process::start(&self.command).map_err(|error| {
            let name = self.command.first().map(|name| name.to_string_lossy()).unwrap_or_default();
            let message = format!("cannot start `{}`: {error}", printable(&name));
            ProgramError::new(ProgramErrorKind::CannotStart, message, String::new())
        })
    }

    fn read_json(&self, process: &mut Process) -> Result<Value, NoAnswer> {
        let wait = Wait::new(self.timeout, &self.progress);
        match process.next_line(&wait) {
            Output::Line(line) => serde_json::from_str(&line)
                .map_err(|_| NoAnswer::noise("a line that is not JSON", &line)),
            Output::Flood => Err(NoAnswer::flood()),
            Output::Cancelled => Err(NoAnswer::cancelled()),
            Output::End => Err(NoAnswer::ended(self.exit(process, &wait)?)),
            Output::TimedOut => Err(self.explain_silence(process)),
        }
    }

    fn read_all(&self, process: &mut Process) -> Result<String, NoAnswer> {
        let wait = Wait::new(self.timeout, &self.progress);
        let mut lines = String::new();
        loop {
            match process.next_line(&wait) {
                Output::Line(line) if lines.len() < MAX_BYTES => lines.extend([&line, "\n"]),
                Output::Line(_) | Output::Flood => return Err(NoAnswer::flood()),
                Output::Cancelled => return Err(NoAnswer::cancelled()),
                Output::TimedOut => return Err(self.hung(process)),
                Output::End => break,
            }
        }
        let status = self.exit(process, &wait)?;
        if !status.success() {
            return Err(NoAnswer::ended(status));
        }
        if process.has_read() { Ok(lines) } else { Err(NoAnswer::not_reading()) }
    }

    fn exit(&self, process: &mut Process, wait: &Wait<'_>) -> Result<ExitStatus, NoAnswer> {
        process.exit(wait).ok_or_else(|| self.hung(process))
    }

    /// A program that holds its answer back gives it up when its input ends.
    fn explain_silence(&self, process: &mut Process) -> NoAnswer {
        process.close_input();
        let Output::Line(_) = process.next_line(&Wait::new(CLOSING_TIME, &self.progress)) else {
            return self.hung(process);
        };
        let message = format!(
            "the program gave no answer in {:?}, and then one when its input was closed: it must \
             read one line at a time, end each answer with a line break, and flush its output",
            self.timeout
        );
        NoAnswer { kind: ProgramErrorKind::NotFlushing, message }
    }

    fn hung(&self, process: &mut Process) -> NoAnswer {
        if self.progress.is_cancelled() {
            return NoAnswer::cancelled();
        }
        let timeout = self.timeout;
        if process.has_read() {
            let message = format!("the program hangs: it timed out after {timeout:?}");
            return NoAnswer { kind: ProgramErrorKind::Hung, message };
        }
        let message = format!(
            "the program timed out after {timeout:?} and never read its input: it hangs, or is \
             slow to start"
        );
        NoAnswer { kind: ProgramErrorKind::NotReading, message }
    }
}

impl NoAnswer {
    fn ended(status: ExitStatus) -> NoAnswer {
        let message = if status.success() {
            "the program exited without an answer".into()
        } else {
            format!("the program crashed ({status})")
        };
        NoAnswer { kind: ProgramErrorKind::Crashed, message }
    }

    fn noise(what: &str, line: &str) -> NoAnswer {
        let message =
            format!("the program printed {what}: {}; noise belongs on standard error", quote(line));
        NoAnswer { kind: ProgramErrorKind::Noise, message }
    }

    fn flood() -> NoAnswer {
        let message = "the program floods its output: one answer is longer than 1 MiB".into();
        NoAnswer { kind: ProgramErrorKind::Flood, message }
    }

    fn not_reading() -> NoAnswer {
        let message = "the program printed an answer, but never read its input".into();
        NoAnswer { kind: ProgramErrorKind::NotReading, message }
    }

    fn cancelled() -> NoAnswer {
        NoAnswer { kind: ProgramErrorKind::Cancelled, message: "the run was cancelled".into() }
    }

    fn with_stderr_of(self, process: Process) -> ProgramError {
        ProgramError::new(self.kind, self.message, process.into_stderr())
    }
}
