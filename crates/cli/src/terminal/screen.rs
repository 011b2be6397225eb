//! Taking over the terminal, and always giving it back.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::{DefaultTerminal, Frame};
use signal_hook::consts::TERM_SIGNALS;

/// Something that fills the terminal until it is quit.
pub(super) trait App {
    /// Draws it, and says whether the window has room for that.
    fn draw(&self, frame: &mut Frame<'_>) -> bool;

    /// Whether it changes with time, and so needs frames drawn while no key is pressed.
    fn is_busy(&self) -> bool;

    fn tick(&mut self, elapsed: Duration) -> Result<()>;

    fn press(&mut self, key: KeyCode) -> Result<()>;

    /// Takes a key that types nothing, such as an arrow, while Shift is held.
    fn press_with_shift(&mut self, key: KeyCode) -> Result<()> {
        self.press(key)
    }
}

/// Whether there is a terminal that can be drawn on and typed at.
pub(super) fn is_available() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Runs `app` until `q`, Ctrl-C, a signal to stop, the terminal's closing or an error.
pub(super) fn run(app: &mut impl App) -> Result<()> {
    const FRAME: Duration = Duration::from_millis(16);
    /// How long a signal may wait to be noticed.
    const REST: Duration = Duration::from_millis(100);
    /// With no time at all, crossterm would not look.
    const GLANCE: Duration = Duration::from_millis(1);
    let stopped = stop_on_signals().context("cannot listen for signals")?;
    let mut screen = Screen::open().context("cannot take over the terminal")?;
    let mut fits = true;
    let mut is_stale = true;
    let mut follows_key = false;
    while !stopped.load(Ordering::Relaxed) && io::stdout().is_terminal() {
        let start = Instant::now();
        // Keys that come faster than frames can be drawn must not queue up behind them.
        if is_stale && !(follows_key && event::poll(GLANCE)?) {
            screen.0.draw(|frame| fits = app.draw(frame))?;
        }
        let is_busy = fits && app.is_busy();
        let event =
            event::poll(if is_busy { FRAME } else { REST })?.then(event::read).transpose()?;
        is_stale = is_busy || event.is_some();
        follows_key = matches!(event, Some(Event::Key(_)));
        if is_busy {
            app.tick(start.elapsed())?;
        }
        let Some(Event::Key(KeyEvent { code, modifiers, kind, .. })) = event else { continue };
        // AltGr, which types `[` and `]` on many keyboards, comes as Ctrl with Alt.
        let is_control =
            modifiers.contains(KeyModifiers::CONTROL) && !modifiers.contains(KeyModifiers::ALT);
        match (code, is_control) {
            _ if kind == KeyEventKind::Release => {}
            (KeyCode::Char('q' | 'Q'), _) | (KeyCode::Char('c' | 'd'), true) => break,
            (KeyCode::Char('l'), true) => screen.0.clear()?,
            // A line feed, which some terminals send for Enter.
            (KeyCode::Char('j'), true) if fits => app.press(KeyCode::Enter)?,
            (KeyCode::Char(letter), false) if fits => {
                app.press(KeyCode::Char(letter.to_ascii_lowercase()))?;
            }
            (_, false) if fits && modifiers.contains(KeyModifiers::SHIFT) => {
                app.press_with_shift(code)?;
            }
            // Nothing is played blind.
            (_, false) if fits => app.press(code)?,
            _ => {}
        }
    }
    Ok(())
}

fn stop_on_signals() -> io::Result<Arc<AtomicBool>> {
    let stopped = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&stopped))?;
    }
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&stopped))?;
    Ok(stopped)
}

/// The alternate screen in raw mode. Ratatui's panic hook restores it too.
///
/// Ratatui's terminal is never dropped, since that panics if the real one has closed.
struct Screen(ManuallyDrop<DefaultTerminal>);

impl Screen {
    fn open() -> io::Result<Screen> {
        let terminal = ratatui::try_init().inspect_err(|_| drop(ratatui::try_restore()))?;
        Ok(Screen(ManuallyDrop::new(terminal)))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // These fail only if the terminal has gone.
        self.0.show_cursor().ok();
        ratatui::try_restore().ok();
    }
}
