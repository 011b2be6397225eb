use popcade::replay::{Options, Reader, Recorder, Source, Verdict, Verifier};
use popcade::{Engine, Game, Outcome, Playthrough, RefusalKind, ResumeError, Setup, Standing};

use crate::{play_on, setups, start};

const JELLY: &str = "game = 'match3'\nmoves = 20\ncolors = 4\nrows = 6\ncolumns = 6\n\
    stars = [1]\ngoals.red = 25";

#[test]
fn each_refusal_has_its_kind_and_changes_nothing() {
    let mut game =
        start("game = 'match3'\nmoves = 1\nboard = '12113/31434'\ncover = '....L/.....'");
    let before = game.pieces();
    for (text, kind) in [
        ("1,3 right", RefusalKind::NoMatch),
        ("0,0 1,1", RefusalKind::NotNeighbors),
        ("0,4 left", RefusalKind::CannotMove),
        ("hammer 0,0", RefusalKind::NoBooster),
        ("5,5 right", RefusalKind::NoSuchMove),
        ("dance", RefusalKind::NoSuchMove),
    ] {
        assert_eq!(game.play_text(text).unwrap_err().kind(), kind, "{text}");
    }
    assert_eq!(game.play_code(u32::MAX).unwrap_err().kind(), RefusalKind::NoSuchMove);
    assert_eq!((game.pieces(), game.moves()), (before, Vec::new()));

    game.play_code(game.code_of(game.legal_moves()[0])).unwrap();
    assert_eq!(game.play_text("1,1 up").unwrap_err().kind(), RefusalKind::Over);
    assert_eq!(game.hint(), None);
}

#[test]
fn undo_brings_back_the_same_pieces_and_redo_the_same_frames() {
    for setup in setups() {
        let mut game = Playthrough::new(&setup, 5);
        play_on(&mut game, 2);
        let pieces = game.pieces();
        let frames = play_on(&mut game, 3);
        for frame in frames.iter().rev() {
            assert_eq!(game.undo(), frame.played);
        }
        assert_eq!(game.pieces(), pieces);
        assert_eq!(std::iter::from_fn(|| game.redo()).collect::<Vec<_>>(), frames);
        game.undo_all();
        assert_eq!((game.moves(), game.undo()), (Vec::new(), None));
    }
}

#[test]
fn another_move_forgets_those_that_were_undone() {
    let mut game = start("puyo");
    for text in ["1N", "2N"] {
        game.play_text(text).unwrap();
    }
    game.undo_all();
    game.play_text("6N").unwrap();
    assert_eq!((game.undone(), game.redo()), (None, None));
}

#[test]
fn undoing_a_turn_takes_the_other_seats_replies_with_it() {
    let mut game = start("game = 'maid'\nplayers = 3\nfirst = 0");
    play_on(&mut game, 5);
    assert!(game.undo_turn(0).is_some());
    assert_eq!(game.moves().len(), 3);
    assert_eq!(
        [0, 1].map(|seat| game.status(seat).standing),
        [Standing::ToMove, Standing::Waiting]
    );
    game.undo_turn(1);
    assert_eq!((game.undo_turn(2), game.moves().len()), (None, 1));
}

#[test]
fn a_game_won_with_undo_and_a_save_passes_the_servers_check() {
    let mut game = start(JELLY);
    let level = game.setup().clone();
    play_on(&mut game, 2);
    game.undo();
    game.play(*game.legal_moves().last().unwrap()).unwrap();
    let pieces = game.pieces();
    let mut game = Playthrough::resume(&level, &game.save().unwrap()).unwrap();
    assert_eq!(game.pieces(), pieces);
    play_on(&mut game, 20);

    let status = game.status(0);
    assert_eq!((status.standing, status.outcome), (Standing::Won, Some(Outcome::Won)));
    assert_eq!((status.stars, status.goals[0].target, status.goals[0].left), (1, 25, 0));
    let claim = Verifier::new().setup(level).seed(7).score(status.score);
    let report = claim.verify(Source::bytes(game.replay(Options::new()).unwrap())).unwrap();
    assert_eq!((report.verdict(), report.games), (Verdict::Sound, 1));
}

#[test]
fn a_save_that_is_changed_or_cut_never_gives_another_game() {
    let mut game = start(JELLY);
    play_on(&mut game, 3);
    let save = game.save().unwrap();
    for index in 0..save.len() {
        let mut flipped = save.clone();
        flipped[index] ^= 1 << (index % 8);
        assert!(Playthrough::resume(game.setup(), &flipped).is_err(), "byte {index}");
        assert!(Playthrough::resume(game.setup(), &save[..index]).is_err(), "{index} bytes");
    }
    let cut = Playthrough::resume(game.setup(), &save[..save.len() - 1]);
    assert!(matches!(cut, Err(ResumeError::Damaged(_))));
}

#[test]
fn a_save_is_refused_by_another_level_and_other_bytes_are_no_save() {
    let game = start(JELLY);
    let easier: Setup = JELLY.replace("red = 25", "red = 2").parse().unwrap();
    let refusal = Playthrough::resume(&easier, &game.save().unwrap()).unwrap_err();
    assert_eq!(refusal, ResumeError::OtherLevel(game.setup().clone()));

    let mut batch = Recorder::<Game, _>::start(Vec::new(), Options::new(), &easier, 1).unwrap();
    batch.start_next(2).unwrap();
    for bytes in [game.game().save(), batch.finish().unwrap()] {
        assert!(matches!(Playthrough::resume(&easier, &bytes), Err(ResumeError::NotASave(_))));
    }
}

#[test]
fn a_reseeded_game_is_saved_and_replayed_whole() {
    let mut game = start("match3");
    play_on(&mut game, 2);
    game.reseed(99);
    play_on(&mut game, 2);
    game.reseed(100);
    let mut resumed = Playthrough::resume(game.setup(), &game.save().unwrap()).unwrap();
    assert_eq!((resumed.moves().len(), resumed.undo()), (4, None));

    let replay = resumed.replay(Options::new()).unwrap();
    assert_eq!(Reader::from_bytes(replay.clone()).unwrap().last_game().unwrap(), Some(1));
    assert!(Verifier::new().verify(Source::bytes(replay)).unwrap().failure.is_none());
    assert_eq!(play_on(&mut resumed, 3), play_on(&mut game, 3));
}

#[test]
fn quiet_moves_leave_the_same_frames_to_come() {
    let mut watched = start("match3");
    let mut quiet = watched.clone();
    for frame in play_on(&mut watched, 4) {
        quiet.play_quietly(frame.played.unwrap()).unwrap();
    }
    assert_eq!(play_on(&mut quiet, 2), play_on(&mut watched, 2));
}

#[test]
fn a_hint_comes_with_a_warning_once_a_puzzle_is_lost() {
    // Both reds must go beside the two that are there, though only one pair is ever in sight.
    let level =
        "game = 'puyo'\nboard = 'RR....'\npairs = 'RG BY RB'\nvisible_pairs = 1\ngoals.chain = 1";
    let mut game = start(level);
    assert_eq!(game.hint_warning(), None);
    for (mv, undo) in [("6N", "undo 1 move"), ("6N", "undo 2 moves")] {
        game.play_text(mv).unwrap();
        assert_eq!(
            game.hint_warning(),
            Some(format!("the puzzle can no longer be solved: {undo}"))
        );
    }
    let impossible = start(&level.replace("chain = 1", "chain = 2"));
    assert_eq!(impossible.hint_warning().unwrap(), "the puzzle has no solution");
    assert_eq!(start("puyo").hint_warning(), None);
}
