//! A person at the keys, and bots in any other seats.

use std::time::Duration;

use anyhow::{Context, Result};
use popcade::bots::AnyBot;
use popcade::frame::Animation;
use popcade::puyo::Queue;
use popcade::table::Table;
use popcade::{Engine, Game, LiveReplay, Move, Playthrough, RefusalKind, Rules, Standing};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::text::Line;

use crate::shell::deals_pairs;
use crate::terminal::controls::Controls;
use crate::terminal::picture::{KeyHelp, Message, Picture, Scene, Scoreboard};
use crate::terminal::screen::App;
use crate::terminal::theme::Theme;
use crate::terminal::{title, verdict};

const KEYS: &[KeyHelp] = &[
    ("h", "hint"),
    ("u", "undo"),
    ("y", "redo"),
    ("r", "retry"),
    ("n", "new game"),
    ("q", "quit"),
];
/// How long a bot seems to think, so that its move can be followed.
const BOT_PAUSE: Duration = Duration::from_millis(450);

pub(super) struct Bots {
    pub(super) hints: AnyBot,
    /// It plays every other seat.
    pub(super) opponent: AnyBot,
}

pub(super) struct Player {
    playthrough: Playthrough,
    replay: LiveReplay,
    controls: Box<dyn Controls>,
    bots: Bots,
    seat: u8,
    theme: Theme,
    is_motion_reduced: bool,
    animation: Animation,
    /// The seat whose move is being shown.
    mover: Option<u8>,
    /// The time since the table came to rest.
    rested: Duration,
    /// A hint is worked out after the next frame, which says so.
    wants_hint: bool,
    /// The answer to the last key.
    reply: Option<Message>,
}

impl Player {
    pub(super) fn new(
        playthrough: Playthrough,
        replay: LiveReplay,
        controls: Box<dyn Controls>,
        bots: Bots,
        seat: u8,
        is_motion_reduced: bool,
    ) -> Player {
        let mut player = Player {
            animation: Animation::still(playthrough.game().table()),
            playthrough,
            replay,
            controls,
            bots,
            seat,
            theme: Theme::of_environment(),
            is_motion_reduced,
            mover: None,
            rested: Duration::ZERO,
            wants_hint: false,
            reply: None,
        };
        player.show_position();
        player
    }

    pub(super) fn into_parts(self) -> (Playthrough, LiveReplay) {
        (self.playthrough, self.replay)
    }

    fn game(&self) -> &Game {
        self.playthrough.game()
    }

    /// In a match the seats play at the same time, so the person never watches a turn go round.
    fn is_match(&self) -> bool {
        self.game().as_versus().is_some()
    }

    fn awaits_bot(&self) -> bool {
        self.playthrough.status(self.seat).standing == Standing::Waiting
    }

    fn show(&mut self, animation: Animation, mover: Option<u8>) {
        self.animation = animation;
        self.animation.hurry();
        self.begin_showing(mover);
    }

    fn begin_showing(&mut self, mover: Option<u8>) {
        self.mover = mover;
        self.rested = Duration::ZERO;
        if self.is_motion_reduced {
            self.animation.skip();
        }
        self.controls.begin_turn(self.playthrough.game());
    }

    /// Shows the game as it stands, or its opening if no move has been made.
    fn show_position(&mut self) {
        let opening = self.playthrough.opening();
        let animation = if self.game().moves_played() == 0 && !opening.events.is_empty() {
            Animation::new(Table::new(self.playthrough.setup().legend().clone()), &opening)
        } else {
            Animation::still(self.game().table())
        };
        self.show(animation, None);
    }

    fn play(&mut self, mv: Move) -> Result<()> {
        let before = self.game().table();
        match self.playthrough.play(mv) {
            Ok(frame) => {
                self.replay.update(&self.playthrough).context("cannot record the move")?;
                if self.is_match() {
                    self.animation.go_on(&frame);
                    self.begin_showing(frame.seat);
                } else {
                    self.show(Animation::new(before, &frame), frame.seat);
                }
            }
            Err(refusal) if refusal.kind() == RefusalKind::Over => {}
            Err(refusal) => self.reply = Some(Message::Bad(refusal.to_string())),
        }
        Ok(())
    }

    /// A forfeit is an error, and so closes the screen.
    fn play_bot(&mut self) -> Result<()> {
        let mv = match self.playthrough.undone() {
            Some(mv) => mv,
            None => self.playthrough.ask(&self.bots.opponent)?.context("the game is over")?,
        };
        self.play(mv)
    }

    fn give_hint(&mut self) {
        match self.playthrough.ask(&self.bots.hints) {
            Ok(Some(hint)) => {
                self.controls.aim(hint);
                self.reply = Some(match self.playthrough.hint_warning() {
                    Some(warning) => Message::Bad(format!("Hint: {hint}, but {warning}")),
                    None => Message::Plain(format!("Hint: {hint}. Enter plays it")),
                });
            }
            Ok(None) => {}
            Err(forfeit) => {
                let cause = forfeit.to_string();
                let first_line = cause.lines().next().unwrap_or_default();
                self.reply = Some(Message::Bad(format!("No hint: {first_line}")));
            }
        }
    }

    /// Jumps to where the person has to move.
    fn hurry(&mut self) -> Result<()> {
        while self.awaits_bot() {
            self.play_bot()?;
        }
        self.animation.skip();
        Ok(())
    }

    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.reply = Some(Message::Plain(text.into()));
    }

    fn title(&self) -> String {
        let setup = self.playthrough.setup();
        let seed = self.playthrough.seed();
        let title = title(setup.game(), setup.name(), Some(seed));
        match Queue::of_seed(seed).filter(|_| deals_pairs(setup)) {
            Some(queue) => format!("{title} · queue {queue}"),
            None => title,
        }
    }

    fn message(&self) -> Message {
        let is_at_rest = self.animation.is_finished();
        match (&self.reply, self.game().outcome().filter(|_| is_at_rest)) {
            _ if self.wants_hint => Message::Plain("Thinking…".into()),
            (Some(reply), _) => reply.clone(),
            (_, Some(outcome)) => verdict(Some(self.playthrough.setup()), outcome, Some(self.seat)),
            _ => Message::Plain(match self.shown_mover().filter(|&seat| seat != self.seat) {
                Some(_) if self.is_match() => String::new(),
                Some(seat) => format!("Seat {seat} is playing; any key skips ahead"),
                None if is_at_rest => self.controls.prompt(self.game()),
                None => String::new(),
            }),
        }
    }

    fn scoreboard(&self) -> Option<Scoreboard> {
        let opponent = || self.bots.opponent.to_string();
        let names = [0, 1].map(|seat| if seat == self.seat { "You".into() } else { opponent() });
        let outcome = self.game().outcome().filter(|_| self.animation.is_finished());
        Scoreboard::of(self.playthrough.setup(), self.animation.table(), names, outcome)
    }

    fn shown_mover(&self) -> Option<u8> {
        if self.animation.is_finished() {
            self.game().outcome().is_none().then(|| self.game().seat())
        } else {
            self.mover
        }
    }
}

impl App for Player {
    fn draw(&self, frame: &mut Frame<'_>) -> bool {
        let game = self.game();
        let is_choosing = self.animation.is_finished() && self.shown_mover() == Some(self.seat);
        let scene = Scene {
            animation: &self.animation,
            viewer: Some(self.seat),
            mover: self.shown_mover(),
            pointers: if is_choosing { self.controls.pointers(game) } else { Vec::new() },
            scoreboard: self.scoreboard(),
        };
        let played = moves_of(game, self.seat);
        let picture = Picture {
            theme: self.theme,
            title: &self.title(),
            status: Line::styled(format!("{played} played"), self.theme.faint()),
            scene,
            message: self.message(),
            keys: &[self.controls.keys(), KEYS],
        };
        picture.draw(frame)
    }

    fn is_busy(&self) -> bool {
        self.wants_hint || !self.animation.is_finished() || self.awaits_bot()
    }

    fn tick(&mut self, elapsed: Duration) -> Result<()> {
        if std::mem::take(&mut self.wants_hint) {
            self.give_hint();
        } else if self.is_match() {
            self.animation.advance(elapsed);
            while self.animation.awaits_frame() && self.awaits_bot() {
                self.play_bot()?;
            }
        } else if !self.animation.is_finished() {
            self.animation.advance(elapsed);
        } else if self.awaits_bot() {
            self.rested += elapsed;
            if self.rested >= BOT_PAUSE {
                self.play_bot()?;
            }
        }
        Ok(())
    }

    fn press(&mut self, key: KeyCode) -> Result<()> {
        // A key that hurries other seats along must not also choose among cards not yet seen.
        let is_watching = self.awaits_bot() || self.shown_mover().is_some_and(|s| s != self.seat);
        let only_hurries = is_watching && !self.is_match();
        self.reply = None;
        match key {
            KeyCode::Char('u') | KeyCode::Backspace => {
                if self.playthrough.undo_turn(self.seat).is_some() {
                    self.show(Animation::still(self.game().table()), None)
                } else {
                    self.tell("Nothing to undo")
                }
            }
            KeyCode::Char('r') => {
                self.playthrough.undo_all();
                self.show_position();
            }
            KeyCode::Char('n') => {
                let seed = self.playthrough.seed().wrapping_add(1);
                self.playthrough = Playthrough::new(self.playthrough.setup(), seed);
                self.replay.update(&self.playthrough).context("cannot record the new game")?;
                self.show_position();
            }
            _ => {
                self.hurry()?;
                match key {
                    KeyCode::Char('h' | '?') => self.wants_hint = self.game().outcome().is_none(),
                    KeyCode::Char('y') => match self.playthrough.undone() {
                        Some(mv) => self.play(mv)?,
                        None => self.tell("Nothing to redo"),
                    },
                    _ if only_hurries => {}
                    _ => {
                        if let Some(mv) = self.controls.press(key) {
                            self.play(mv)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

/// The moves that the person at `seat` counts: in a match, only their own.
pub(super) fn moves_of(game: &Game, seat: u8) -> u32 {
    game.as_versus().map_or(game.moves_played(), |game| game.side(seat).placed)
}
