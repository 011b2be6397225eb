//! The binary on a pseudo-terminal, and what its screen shows.

use std::io::{Read, Write};
use std::process::{Child, ExitStatus};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{Command, Pty};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};

use crate::sandbox::Sandbox;

pub(super) const ENTER: &str = "\r";
pub(super) const UP: &str = "\x1b[A";
pub(super) const DOWN: &str = "\x1b[B";
pub(super) const RIGHT: &str = "\x1b[C";
pub(super) const LEFT: &str = "\x1b[D";
pub(super) const SHIFT_RIGHT: &str = "\x1b[1;2C";
pub(super) const SHIFT_LEFT: &str = "\x1b[1;2D";
pub(super) const HOME: &str = "\x1b[H";
pub(super) const END: &str = "\x1b[F";

/// Tests wait for the screen and never for the clock. This only ends one that has failed.
const PATIENCE: Duration = Duration::from_secs(120);

pub(super) struct Session {
    child: Child,
    pty: Arc<Pty>,
    output: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
}

impl Session {
    /// Runs the binary with `arguments` in a window of 80 by 24.
    pub(super) fn start(sandbox: &Sandbox, arguments: &str) -> Session {
        Session::start_with(sandbox, arguments, &[])
    }

    pub(super) fn start_with(sandbox: &Sandbox, arguments: &str, env: &[(&str, &str)]) -> Session {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let command =
            Command::new(env!("CARGO_BIN_EXE_popcade")).args(arguments.split_whitespace());
        let command = command.current_dir(sandbox.path("")).env("TERM", "xterm-256color");
        let command = command.env_remove("NO_COLOR").env_remove("POPCADE_REDUCED_MOTION");
        let child = command.envs(env.iter().copied()).spawn(pts).unwrap();
        let pty = Arc::new(pty);
        let (sender, output) = channel();
        let reader = Arc::clone(&pty);
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(count @ 1..) = (&*reader).read(&mut bytes) {
                sender.send(bytes[..count].to_vec()).ok();
            }
        });
        Session { child, pty, output, terminal: vt100::Parser::new(24, 80, 0) }
    }

    pub(super) fn screen(&self) -> &vt100::Screen {
        self.terminal.screen()
    }

    pub(super) fn text(&self) -> String {
        self.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn press(&mut self, keys: &str) -> &mut Session {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits until the screen's text satisfies `wanted`.
    #[track_caller]
    pub(super) fn wait(&mut self, what: &str, wanted: impl Fn(&str) -> bool) -> &mut Session {
        let deadline = Instant::now() + PATIENCE;
        while !wanted(&self.text()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.terminal.process(&bytes),
                Err(error) => panic!("{what:?} never came ({error}):\n{}", self.text()),
            }
        }
        self
    }

    #[track_caller]
    pub(super) fn sees(&mut self, text: &str) -> &mut Session {
        self.wait(text, |screen| screen.contains(text))
    }

    pub(super) fn resize(&mut self, columns: u16, rows: u16) -> &mut Session {
        self.terminal.screen_mut().set_size(rows, columns);
        self.pty.resize(Size::new(rows, columns)).unwrap();
        self
    }

    pub(super) fn signal(&mut self, signal: Signal) -> &mut Session {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    /// Reads the rest of the output, and waits for the program to end.
    pub(super) fn ends(&mut self) -> ExitStatus {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.terminal.process(&bytes);
        }
        self.child.wait().unwrap()
    }

    /// Whether the terminal is as a shell needs it.
    pub(super) fn is_restored(&self) -> bool {
        let modes = tcgetattr(&*self.pty).unwrap().local_modes;
        let is_cooked = modes.contains(LocalModes::ECHO | LocalModes::ICANON);
        is_cooked && !self.screen().alternate_screen() && !self.screen().hide_cursor()
    }

    /// Quits, and checks that all is well.
    #[track_caller]
    pub(super) fn quit(&mut self) -> &mut Session {
        let status = self.press("q").ends();
        assert!(status.success() && self.is_restored(), "{status}:\n{}", self.text());
        self
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
