//! A game in play. The page holds it as a save, and sends that with each move.

use popcade::bots::{Player, StandardBot, View};
use popcade::frame::landing;
use popcade::pages::{self, parts};
use popcade::replay::{History, Options, Reader};
use popcade::table::Place;
use popcade::{Engine, Game, Move, Outcome, Playthrough, Rules, Standing, Status, match3, puyo};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::message::{Answer, Bytes, Error, data_of};

const BOOSTERS: [&str; 4] = ["hammer", "free_swap", "shuffle", "extra_moves"];
/// A sample game is given up after this many moves.
const SAMPLE_MOVES: u32 = 2000;

#[derive(Deserialize)]
pub(crate) struct Start {
    #[serde(flatten)]
    origin: Origin,
    #[serde(flatten)]
    seating: Seating,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "give `text` and `seed`, or `replay`, `game` and `move`")]
enum Origin {
    Level { text: String, seed: u64 },
    Replay { replay: Bytes, game: u64, r#move: u32 },
}

#[derive(Deserialize)]
struct Seating {
    seat: Option<u8>,
    bot: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct Saved {
    save: Bytes,
    #[serde(flatten)]
    seating: Seating,
}

#[derive(Deserialize)]
pub(crate) struct Play {
    #[serde(flatten)]
    saved: Saved,
    r#move: String,
}

/// A game, with a person in one seat and a bot in any others.
struct SeatedGame {
    game: Playthrough,
    seat: u8,
    bot: StandardBot,
}

pub(crate) fn start(Start { origin, seating }: Start) -> Answer {
    match origin {
        Origin::Level { text, seed } => {
            let mut seated = SeatedGame::new(Playthrough::new(&text.parse()?, seed), seating)?;
            let replies = seated.let_bots_play()?;
            seated.describe(replies + 1)
        }
        Origin::Replay { replay, game, r#move } => {
            let mut seated = SeatedGame::new(read_game(replay, game, Some(r#move))?, seating)?;
            let replies = seated.let_bots_play()?;
            seated.describe(replies)
        }
    }
}

pub(crate) fn show(saved: Saved) -> Answer {
    SeatedGame::resume(saved)?.describe(0)
}

pub(crate) fn play(Play { saved, r#move }: Play) -> Answer {
    let mut seated = SeatedGame::resume(saved)?;
    seated.game.play_text(&r#move)?;
    let replies = seated.let_bots_play()?;
    seated.describe(1 + replies)
}

pub(crate) fn undo(saved: Saved) -> Answer {
    let mut seated = SeatedGame::resume(saved)?;
    seated.game.undo_turn(seated.seat);
    seated.describe(0)
}

pub(crate) fn hint(saved: Saved) -> Answer {
    let game = SeatedGame::resume(saved)?.game;
    let Some(mv) = game.hint() else { return Ok(Value::Null) };
    let mut hint = legal_move(game.game(), mv);
    hint["warning"] = game.hint_warning().into();
    Ok(hint)
}

pub(crate) fn replay(saved: Saved) -> Answer {
    let game = SeatedGame::resume(saved)?.game;
    Ok(json!({ "replay": Bytes(game.replay(Options::new())?) }))
}

#[derive(Deserialize)]
pub(crate) struct Sample {
    text: String,
    bot: String,
    seed: u64,
}

/// The game of a playtest that has this seed.
pub(crate) fn sample(Sample { text, bot, seed }: Sample) -> Answer {
    let bot: StandardBot = bot.parse()?;
    let mut game = Playthrough::new(&text.parse()?, seed);
    let mut player = Player::new(&bot, seed);
    while game.game().moves_played() < SAMPLE_MOVES
        && let Some(mv) = player.choose(game.game())
    {
        game.play_quietly(mv)?;
    }
    let replay = game.replay(Options::new().note("bot", bot.to_string()))?;
    let page = pages::replay(&mut Reader::from_bytes(replay.clone())?, &pages::Options::new())?;
    let entry = &data_of(&page)["games"][0];
    Ok(json!({ "animation": entry["animation"], "facts": entry["facts"], "replay": Bytes(replay) }))
}

fn read_game(replay: Bytes, game: u64, last_move: Option<u32>) -> Result<Playthrough, Error> {
    let history = History::read(&mut Reader::from_bytes(replay.0)?, game, last_move)?;
    Ok(Playthrough::from_history(history))
}

impl SeatedGame {
    fn new(game: Playthrough, Seating { seat, bot }: Seating) -> Result<SeatedGame, Error> {
        let seat = seat.unwrap_or(game.game().seat());
        let is_match = game.game().as_versus().is_some();
        let usual = if is_match { StandardBot::SEARCH } else { StandardBot::TARGET };
        // Only a standard bot can be named, so no message can start a program.
        let bot = bot.map_or(Ok(usual), |name| name.parse())?;
        Ok(SeatedGame { game, seat, bot })
    }

    fn resume(Saved { save, seating }: Saved) -> Result<SeatedGame, Error> {
        SeatedGame::new(read_game(save, 0, None)?, seating)
    }

    /// Plays on until the person is to move, and says how many moves that took.
    fn let_bots_play(&mut self) -> Result<usize, Error> {
        let mut moves = 0;
        while self.game.game().seat() != self.seat
            && let Some(mv) = self.game.hint_by(self.bot)
        {
            self.game.play_quietly(mv)?;
            moves += 1;
        }
        Ok(moves)
    }

    /// The game as it stands, with an animation of its last `shown` moves.
    fn describe(self, shown: usize) -> Answer {
        let SeatedGame { game, seat, bot } = self;
        let setup = game.setup();
        let legal = game.legal_moves().into_iter().map(|mv| legal_move(game.game(), mv));
        Ok(json!({
            "save": Bytes(game.save()?),
            "game": setup.game(),
            "name": setup.name(),
            "text": setup.to_string(),
            "seed": game.seed().to_string(),
            "seat": seat,
            "bot": bot.to_string(),
            "animation": parts::last_moves(&game, shown, Some(seat)),
            "moves": Value::from_iter(game.moves().iter().map(Move::to_string)),
            "canUndo": game.clone().undo_turn(seat).is_some(),
            "status": status(game.status(seat)),
            "boosters": boosters(game.game()),
            "legal": Value::from_iter(legal),
        }))
    }
}

fn status(status: Status) -> Value {
    let standing = match status.standing {
        Standing::ToMove => "toMove",
        Standing::Waiting => "waiting",
        Standing::Won => "won",
        Standing::Lost => "lost",
        _ => "ended",
    };
    let goals = status.goals.iter();
    let goals = goals.map(|it| json!({ "name": it.name, "target": it.target, "left": it.left }));
    json!({
        "standing": standing,
        "outcome": status.outcome.map(Outcome::name),
        "score": status.score,
        "movesPlayed": status.moves_played,
        "movesLeft": status.moves_left,
        "goals": Value::from_iter(goals),
        "stars": status.stars,
    })
}

fn boosters(game: &Game) -> Map<String, Value> {
    let table = game.table();
    let left = |name: &str| {
        let counter = table.legend().find_counter(name)?;
        Some((name.to_owned(), table.counter(counter).into()))
    };
    BOOSTERS.into_iter().filter_map(left).collect()
}

/// A move, with the cells by which a person would choose it.
fn legal_move(game: &Game, mv: Move) -> Value {
    let on_board = |cell: match3::Cell| json!(["board", cell.row, cell.column]);
    let cells = match mv {
        Move::Match3(match3::Move::Swap { from, to }) => vec![on_board(from), on_board(to)],
        Move::Match3(match3::Move::Tap(cell)) => vec![on_board(cell)],
        Move::Maid(draw) => {
            let giver = View::of(game).as_maid().and_then(|view| view.giver());
            vec![json!(["hand", giver, draw.slot()])]
        }
        Move::Puyo(placement) => landing_cells(game, placement),
        _ => Vec::new(),
    };
    json!({ "text": mv.to_string(), "cells": cells })
}

fn landing_cells(game: &Game, placement: puyo::Move) -> Vec<Value> {
    let motions = landing(game, placement).expect("the move is legal");
    let legend = game.setup().legend();
    let describe = |place: Place| {
        let (row, column) = legend.row_and_column(place);
        json!([legend.grid(place.grid).map(|grid| &grid.name), row, column])
    };
    motions.iter().filter_map(|motion| motion.to).map(describe).collect()
}
