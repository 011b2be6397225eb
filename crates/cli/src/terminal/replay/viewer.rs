//! The keys and the clock of a replay being watched.

use std::time::Duration;

use anyhow::{Result, ensure};
use popcade::Playback;
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::cursor::ReplayCursor;
use crate::terminal::picture::{KeyHelp, Message, Picture, Scene};
use crate::terminal::screen::App;
use crate::terminal::theme::{ACCENT, Theme};

const KEYS: &[&[KeyHelp]] = &[
    &[
        ("space", "play/pause"),
        ("←→", "event"),
        ("shift ←→", "wave"),
        ("↑↓", "move"),
        ("home end", "ends"),
    ],
    &[("g", "go to move"), ("+ -", "speed"), ("[ ]", "game"), ("c", "choose game"), ("q", "quit")],
];
const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;

pub(super) struct Viewer {
    cursor: ReplayCursor,
    theme: Theme,
    is_motion_reduced: bool,
    is_playing: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// The time since the last move ended.
    rested: Duration,
    /// A number that is being typed.
    question: Option<(Question, String)>,
    complaint: Option<String>,
}

#[derive(Clone, Copy)]
enum Question {
    Move,
    Game,
}

impl Viewer {
    pub(super) fn new(
        playback: Playback,
        game: u64,
        at_move: Option<u32>,
        is_motion_reduced: bool,
    ) -> Result<Viewer> {
        let mut cursor = ReplayCursor::new(playback);
        cursor.select(game)?;
        if let Some(number) = at_move {
            let first = cursor.first();
            let last = cursor.last();
            let exists = (first..=last).contains(&number);
            ensure!(exists, "game {game} has no move {number}: it has moves {first} to {last}");
            cursor.jump(number);
        }
        Ok(Viewer {
            cursor,
            theme: Theme::of_environment(),
            is_motion_reduced,
            is_playing: at_move.is_none(),
            speed: NORMAL_SPEED,
            rested: Duration::ZERO,
            question: None,
            complaint: None,
        })
    }

    /// Opens the first of `games` that can be read, so that damage can be stepped over.
    fn open_game(&mut self, games: impl Iterator<Item = u64>) {
        const MOST_TRIES: usize = 64;
        for game in games.take(MOST_TRIES) {
            match self.cursor.select(game) {
                Ok(()) => {
                    self.is_playing = true;
                    return;
                }
                Err(error) => self.complaint = Some(error.to_string()),
            }
        }
    }

    fn answer(&mut self, question: Question, mut digits: String, key: KeyCode) {
        const MOST_DIGITS: usize = 15;
        match (key, question, digits.parse::<u64>()) {
            (KeyCode::Enter, Question::Move, Ok(number)) => {
                return self.cursor.jump(number.try_into().unwrap_or(u32::MAX));
            }
            (KeyCode::Enter, Question::Game, Ok(game)) => return self.open_game(game..=game),
            (KeyCode::Enter | KeyCode::Esc, ..) => return,
            (KeyCode::Backspace, ..) => drop(digits.pop()),
            (KeyCode::Char(digit @ '0'..='9'), ..) if digits.len() < MOST_DIGITS => {
                digits.push(digit)
            }
            _ => {}
        }
        self.question = Some((question, digits));
    }

    /// Obeys a key that stops the replay.
    fn step(&mut self, key: KeyCode) {
        const PAGE: u32 = 10;
        let number = self.cursor.number();
        match key {
            KeyCode::Right => self.cursor.next_event(),
            KeyCode::Left => self.cursor.previous_event(),
            KeyCode::Down => self.cursor.next_move(),
            KeyCode::Up => self.cursor.previous_move(),
            KeyCode::PageDown => self.cursor.jump(number.saturating_add(PAGE)),
            KeyCode::PageUp => self.cursor.jump(number.saturating_sub(PAGE)),
            KeyCode::Home => self.cursor.jump(0),
            KeyCode::End => self.cursor.jump(u32::MAX),
            KeyCode::Char('g') => self.question = Some((Question::Move, String::new())),
            KeyCode::Char('c') => self.question = Some((Question::Game, String::new())),
            _ => return,
        }
        self.pause();
    }

    fn pause(&mut self) {
        self.is_playing = false;
        if self.is_motion_reduced {
            self.cursor.animation.skip_to(0);
        }
    }

    fn status(&self) -> Line<'static> {
        const TRACK: usize = 12;
        let number = self.cursor.number();
        let first = self.cursor.first();
        let last = self.cursor.last();
        let done = (number - first) as usize * TRACK / (last - first).max(1) as usize;
        let game = format!("game {}/{}  ", self.cursor.game(), self.cursor.last_game());
        let state = if self.is_playing { "▶" } else { "‖" };
        let faint = |text| Span::styled(text, self.theme.faint());
        Line::from(vec![
            faint(if self.cursor.last_game() > 0 { game } else { String::new() }),
            format!("{state} {}× ", SPEEDS[self.speed]).bold(),
            Span::styled("━".repeat(done), self.theme.ink(ACCENT)),
            faint("─".repeat(TRACK - done)),
            format!(" {number:>0$}/{last}", last.to_string().len()).into(),
        ])
    }

    fn message(&self) -> Message {
        let first = self.cursor.first();
        let last = self.cursor.last();
        let last_game = self.cursor.last_game();
        match (&self.question, &self.complaint) {
            (Some((Question::Move, digits)), _) => {
                Message::Plain(format!("Go to move ({first} to {last}): {digits}▏"))
            }
            (Some((Question::Game, digits)), _) => {
                Message::Plain(format!("Go to game (0 to {last_game}): {digits}▏"))
            }
            (_, Some(complaint)) => Message::Bad(complaint.clone()),
            _ => self.cursor.caption(),
        }
    }
}

impl App for Viewer {
    fn draw(&self, frame: &mut Frame<'_>) -> bool {
        let animation = &self.cursor.animation;
        let mover = self.cursor.mover();
        let scoreboard = self.cursor.scoreboard();
        let picture = Picture {
            theme: self.theme,
            title: &self.cursor.title(),
            status: self.status(),
            scene: Scene { animation, viewer: None, mover, pointers: Vec::new(), scoreboard },
            message: self.message(),
            keys: KEYS,
        };
        picture.draw(frame)
    }

    fn is_busy(&self) -> bool {
        self.is_playing || self.cursor.animation.tween().is_some()
    }

    fn tick(&mut self, elapsed: Duration) -> Result<()> {
        let time = elapsed.mul_f32(SPEEDS[self.speed]);
        let rest = Duration::from_millis(if self.is_motion_reduced { 900 } else { 300 });
        if !self.is_playing {
            self.cursor.animation.finish_tween(time);
            return Ok(());
        }
        if !self.is_motion_reduced {
            self.cursor.keep_time();
        }
        if self.cursor.animation.is_finished() {
            self.rested += time;
            if self.rested >= rest {
                self.rested = Duration::ZERO;
                self.cursor.begin_next_move();
            }
        }
        let was_lawful = self.cursor.breach().is_none();
        self.cursor.animation.advance(if self.is_motion_reduced { Duration::MAX } else { time });
        let breaks_a_law = was_lawful && self.cursor.breach().is_some();
        self.is_playing = !self.cursor.is_at_end() && !breaks_a_law;
        Ok(())
    }

    fn press(&mut self, key: KeyCode) -> Result<()> {
        self.complaint = None;
        let game = self.cursor.game();
        match (self.question.take(), key) {
            (Some((question, digits)), _) => self.answer(question, digits, key),
            (_, KeyCode::Char(' ') | KeyCode::Enter) => {
                if self.cursor.is_at_end() {
                    self.cursor.rewind();
                }
                self.is_playing = !self.is_playing;
            }
            (_, KeyCode::Char('+' | '=')) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (_, KeyCode::Char('-' | '_')) => self.speed = self.speed.saturating_sub(1),
            (_, KeyCode::Char(']')) => self.open_game((game..=self.cursor.last_game()).skip(1)),
            (_, KeyCode::Char('[')) => self.open_game((0..game).rev()),
            _ => self.step(key),
        }
        Ok(())
    }

    fn press_with_shift(&mut self, key: KeyCode) -> Result<()> {
        match key {
            KeyCode::Right if self.question.is_none() => self.cursor.next_step(),
            KeyCode::Left if self.question.is_none() => self.cursor.previous_step(),
            _ => return self.press(key),
        }
        self.complaint = None;
        self.pause();
        Ok(())
    }
}
