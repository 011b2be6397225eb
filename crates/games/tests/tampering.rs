//! The referees of Puyo and Old Maid notice any one event of a real game that is dropped or altered.

use std::collections::BTreeSet;

use popcade_core::{Effect, Event, Events, Input, Piece, Place, Rng, SlotSet, Table, Trip, judge};
use popcade_games::{AnyGame, AnySetup, Engine, Rules};

const PUYO: [&str; 9] = [
    "colors = 3\nmoves = 40\ngarbage = [{ after = 0, columns = [1, 0, 0, 0, 0, 2] }, \
     { after = 5, columns = [0, 1, 1, 0, 0, 0] }, { after = 5, columns = [0, 0, 0, 1, 0, 0] }]",
    "board = 'B/G/./RRRRG/OGGBB'\nopening_chain = true\npairs = 'GB BB RG YY'\nvisible_pairs = 2",
    "board = 'RRRR'\nopening_chain = true\npairs = 'GG GG GG GG GG'",
    "garbage = [{ after = 0, columns = [12, 12, 11, 12, 12, 12] }]",
    "colors = 3\ngoals.chain = 1\ngarbage = [{ after = 9, columns = [1, 1, 1, 1, 1, 1] }]",
    "colors = 3\ngoals.connection = { exactly = 4, color = 'red' }",
    "colors = 3\ngoals.total_count = 4",
    "board = 'RR.RR'\npairs = 'RG GG'\ngoals.clear = 'red'",
    "board = 'RHRHRH/RHRHRH/RHRHRH'\npairs = 'RR RR RR RR'\ngoals.clear = 'garbage'\n\
     garbage = [{ after = 2, columns = [0, 1, 0, 0, 2, 0], hard = true }]",
];
const VERSUS: [&str; 3] = [
    "pairs = 'RR'\nmargin_time = 1\ntime_limit = 6\ndrop_bonus = true",
    "pairs = 'RG GB'\ntime_limit = 8\nseat_0.board = 'RGBRGB/GBRGBR/GBRGBR/GBRGBR'\nseat_1.garbage = 4",
    "pairs = 'RG BY'\nseat_0.garbage = 1\nseat_1.board = 'OO.OOO/OO.OOO/OOOOOO/OOOOOO/OOOOOO/\
     OOOOOO/OOOOOO/OOOOOO/OOOOOO/OOOOOO/OOOOOO/OOOOOO'",
];
const MAID: [&str; 4] = [
    "players = 3",
    "players = 8\nvariant = 'jijinuki'",
    "variant = 'schwarzer_peter'\ndraw_from = 'next'",
    "hands = ['AS . 2S JK 5S 5H', '3S 2H', '3H AH']",
];

/// The effects that differ a little from `effect`, each passed to `with`.
fn alter(effect: Effect<'_>, mut with: impl FnMut(Effect<'_>)) {
    match effect {
        Effect::Count { by } => [by + 1, -by].into_iter().for_each(|by| with(Effect::Count { by })),
        Effect::Carry { trips } => {
            let Trip { from, to } = trips[0];
            let next = |at: Place| at.grid.at(at.slot.lane, at.slot.position + 1);
            for first in [Trip { from: next(from), to }, Trip { from, to: next(to) }] {
                with(Effect::Carry { trips: &[&[first], &trips[1..]].concat() });
            }
            with(Effect::Carry { trips: &trips[1..] });
        }
        Effect::Enter { slots, pieces } => {
            let fewer = SlotSet::of(slots.depth(), slots.iter().skip(1));
            with(Effect::Enter { slots: fewer.as_slots(), pieces: &pieces[1..] });
            // No level here deals a purple puyo, and no deal has two of a card.
            let other = Piece::new(if pieces[0].kind() == 5 { 53 } else { 5 }).unwrap();
            with(Effect::Enter { slots, pieces: &[&[other], &pieces[1..]].concat() });
        }
        Effect::Leave { slots } => {
            with(Effect::Leave {
                slots: SlotSet::of(slots.depth(), slots.iter().skip(1)).as_slots(),
            });
        }
        Effect::Shift { slots, mut by } => {
            let fewer = SlotSet::of(slots.depth(), slots.iter().take(slots.len() - 1));
            with(Effect::Shift { slots: fewer.as_slots(), by });
            by.lanes += 1;
            with(Effect::Shift { slots, by });
        }
        Effect::Change { slots, pieces } => {
            let fewer = SlotSet::of(slots.depth(), slots.iter().skip(1));
            with(Effect::Change { slots: fewer.as_slots(), pieces: &pieces[1..] });
            let purple = Piece::new(5).unwrap();
            with(Effect::Change { slots, pieces: &[&[purple], &pieces[1..]].concat() });
        }
        Effect::Mark { .. } => unreachable!("neither game has these"),
    }
}

/// Checks that a move is sound, and that it is not with any one of its events tampered with.
fn check_move(setup: &AnySetup, table: &mut Table, input: Option<Input>, events: &Events) {
    let referee = setup.referee();
    for (index, event) in events.iter().enumerate() {
        let assert_noticed = |replacement: Option<Effect<'_>>| {
            let mut tampered = Events::new();
            let replaced = replacement.map(|effect| Event::new(event.verb, effect));
            let all =
                events.iter().take(index).chain(replaced).chain(events.iter().skip(index + 1));
            all.for_each(|event| tampered.push(event));
            let verdict = judge(&mut table.clone(), input, &tampered, Some(&*referee));
            assert!(
                verdict.is_err(),
                "{event:?} as {replacement:?} passes, on\n{table}\nin\n{setup}"
            );
        };
        assert_noticed(None);
        alter(event.effect, |effect| assert_noticed(Some(effect)));
    }
    judge(table, input, events, Some(&*referee))
        .unwrap_or_else(|breach| panic!("{breach}\n{setup}"));
}

/// Tampers with random games of each level, which between them must use every verb.
fn check_levels(game: &str, levels: &[&str]) {
    let mut verbs = BTreeSet::new();
    let mut used = BTreeSet::new();
    for (keys, seed) in levels.iter().flat_map(|keys| (0..12).map(move |seed| (keys, seed))) {
        let setup: AnySetup = format!("game = '{game}'\n{keys}").parse().unwrap();
        let legend = setup.legend();
        verbs.extend(legend.verbs().iter().map(|verb| verb.name.clone()));
        let mut table = Table::new(legend.clone());
        let mut events = Events::new();
        let mut game = AnyGame::start(&setup, seed, &mut events);
        let mut input = None;
        let mut rng = Rng::new(seed);
        loop {
            check_move(&setup, &mut table, input, &events);
            used.extend(events.iter().map(|event| legend.verb(event.verb).unwrap().name.clone()));
            let Some(&mv) = rng.pick(&game.legal_moves()) else { break };
            input = Some(Input::new(game.seat(), AnyGame::move_code(&setup, mv)));
            events.clear();
            game.play_with(mv, &mut events).unwrap();
        }
    }
    assert_eq!(used, verbs);
}

#[test]
fn the_referee_of_puyo_misses_nothing() {
    check_levels("puyo", &PUYO);
}

#[test]
fn the_referee_of_two_player_puyo_misses_nothing() {
    check_levels("puyo-versus", &VERSUS);
}

#[test]
fn the_referee_of_old_maid_misses_nothing() {
    check_levels("maid", &MAID);
}
