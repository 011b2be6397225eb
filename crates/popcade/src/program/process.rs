//! A child process, with a thread on each of its pipes so that nothing it does can block us.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use popcade_lab::Progress;
use process_wrap::std::{ChildWrapper, CommandWrap};

/// The longest answer.
pub(super) const MAX_BYTES: usize = 1 << 20;
const KEPT_STDERR_BYTES: usize = 2000;
/// How often a wait looks for a cancellation or an exit.
const TICK: Duration = Duration::from_millis(20);
/// How long a pipe may stay open once its process has gone.
const PIPE_GRACE: Duration = Duration::from_millis(500);

/// A running program. Dropping it kills it, and whatever it started.
#[derive(Debug)]
pub(super) struct Process {
    child: Box<dyn ChildWrapper>,
    is_killed: bool,
    /// `None` once its input is closed.
    input: Option<Sender<String>>,
    /// Our own copy of its end of the input, which shows what it has left unread.
    unread: PipeReader,
    last_sent_bytes: usize,
    output: Receiver<Output>,
    stderr: Arc<Tail>,
    /// Disconnects when its standard error ends.
    stderr_open: Receiver<()>,
}

/// What came of waiting for a line.
#[derive(Debug)]
pub(super) enum Output {
    Line(String),
    /// A line of more than [`MAX_BYTES`].
    Flood,
    End,
    TimedOut,
    Cancelled,
}

impl Process {
    pub(super) fn start(words: &[OsString]) -> io::Result<Process> {
        let (name, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let (unread, mut stdin) = io::pipe()?;
        let mut command = Command::new(name);
        command.args(arguments).stdin(unread.try_clone()?);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let (input, texts) = mpsc::channel::<String>();
        let (lines, output) = mpsc::sync_channel(1);
        let (is_open, stderr_open) = mpsc::channel();
        let mut process = Process {
            child: command.spawn()?,
            is_killed: false,
            input: Some(input),
            unread,
            last_sent_bytes: 0,
            output,
            stderr: Arc::default(),
            stderr_open,
        };
        let stdout = process.child.stdout().take().expect("it is piped");
        let stderr = process.child.stderr().take().expect("it is piped");
        let tail = Arc::clone(&process.stderr);
        detach(move || _ = texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        detach(move || forward_lines(stdout, &lines))?;
        detach(move || {
            tail.follow(stderr);
            drop(is_open);
        })?;
        Ok(process)
    }

    pub(super) fn send(&mut self, text: String) {
        self.last_sent_bytes = text.len();
        if let Some(input) = &self.input {
            // If nobody takes it, the wait for an answer says why.
            _ = input.send(text);
        }
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for the next line that is not blank.
    pub(super) fn next_line(&mut self, wait: &Wait<'_>) -> Output {
        loop {
            if wait.progress.is_cancelled() {
                return Output::Cancelled;
            }
            if wait.is_over() {
                return Output::TimedOut;
            }
            match self.output.recv_timeout(TICK) {
                Ok(Output::Line(line)) if line.is_empty() => {}
                Ok(output) => return output,
                Err(RecvTimeoutError::Disconnected) => return Output::End,
                // What it started could hold the pipe open for ever.
                Err(RecvTimeoutError::Timeout) if self.status().is_some() => self.kill(),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// Waits for it to exit; `None` if it does not.
    pub(super) fn exit(&mut self, wait: &Wait<'_>) -> Option<ExitStatus> {
        while self.status().is_none() && !wait.is_over() && !wait.progress.is_cancelled() {
            thread::sleep(Duration::from_millis(1));
        }
        self.status()
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// Kills it, and says whether it had read any of what was sent last.
    pub(super) fn has_read(&mut self) -> bool {
        self.kill();
        self.close_input();
        let mut unread = Vec::new();
        // The program may have made the pipe non-blocking, so that its end is an error.
        _ = self.unread.read_to_end(&mut unread);
        unread.len() < self.last_sent_bytes
    }

    pub(super) fn forget_stderr(&self) {
        self.stderr.bytes().clear();
    }

    /// Kills it, and gives the end of its standard error.
    pub(super) fn into_stderr(mut self) -> String {
        self.kill();
        _ = self.stderr_open.recv_timeout(PIPE_GRACE);
        String::from_utf8_lossy(self.stderr.bytes().make_contiguous()).trim_end().into()
    }

    fn kill(&mut self) {
        // Only once, since the number of a group that has gone may be given to another.
        if !self.is_killed {
            self.is_killed = true;
            _ = self.child.kill();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A wait that ends after a time, or when the run is cancelled.
pub(super) struct Wait<'a> {
    start: Instant,
    limit: Duration,
    progress: &'a Progress,
}

impl<'a> Wait<'a> {
    pub(super) fn new(limit: Duration, progress: &'a Progress) -> Wait<'a> {
        Wait { start: Instant::now(), limit, progress }
    }

    fn is_over(&self) -> bool {
        self.start.elapsed() >= self.limit
    }
}

/// The last bytes of a stream.
#[derive(Debug, Default)]
struct Tail(Mutex<VecDeque<u8>>);

impl Tail {
    fn follow(&self, mut stream: impl Read) {
        let mut buffer = [0; 8192];
        while let Ok(count @ 1..) = stream.read(&mut buffer) {
            let mut bytes = self.bytes();
            bytes.extend(&buffer[..count]);
            let excess = bytes.len().saturating_sub(KEPT_STDERR_BYTES);
            bytes.drain(..excess);
        }
    }

    fn bytes(&self) -> MutexGuard<'_, VecDeque<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Starts a thread that ends with its pipe. Nothing waits for it, in case the pipe never ends.
fn detach(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(work).map(drop)
}

fn forward_lines(stream: impl Read, lines: &SyncSender<Output>) {
    let mut stream = BufReader::new(stream);
    let mut bytes = Vec::new();
    while let Ok(1..) = stream.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut bytes) {
        let output = if bytes.len() > MAX_BYTES {
            Output::Flood
        } else {
            // .NET starts its output with a byte-order mark.
            let line = String::from_utf8_lossy(&bytes);
            Output::Line(line.trim_start_matches('\u{feff}').trim().into())
        };
        if lines.send(output).is_err() {
            return;
        }
        bytes.clear();
    }
}
