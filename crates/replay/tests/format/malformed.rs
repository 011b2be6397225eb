//! Files whose checksums are right, and whose contents are not.

use crate::by_hand::{CARRY, Chunk, ENTER, MARK, definition, file, file_header, refuses, story};

#[test]
fn other_files_are_not_replays() {
    assert_eq!(story(b""), "not a replay: it is empty");
    assert_eq!(story(b"\x89PNG\r\n\x1a\n"), "damaged at byte 0: the file's header is wrong");
    assert_eq!(story(b"\x89JNG\r\n\x1a\n"), "not a replay: it does not start as one does");
    assert_eq!(story(b"game = 'puyo' # a level"), "not a replay: it does not start as one does");
    assert!(story(b"{\"record\":\"game\"}").contains("`popcade pack`"));
    assert_eq!(story(&file_header(0, 0)), "damaged at byte 0: the file's version is 0");
}

#[test]
fn a_transfer_in_text_mode_is_named() {
    for start in [&b"\x89POP\n\x1a\n"[..], b"\x89POP\r\r\n\x1a\r\n"] {
        assert!(story(start).ends_with("its line ends were converted, as if it were text"));
    }
}

#[test]
fn resealing_mends_every_checksum_and_nothing_else() {
    let sound = file(&[Chunk::opened(), Chunk::defined()]);
    let second = file(&[Chunk::opened()]).len();
    let mut torn = sound.clone();
    [12, 16 + 38, second + 38, second + 42].into_iter().for_each(|at| torn[at] ^= 1);
    popcade_replay::reseal(&mut torn);
    assert_eq!(torn, sound);
}

#[test]
fn a_body_must_be_as_its_head_says() {
    let misses = "a chunk does not hold what its header says";
    refuses(&[Chunk { end: (0, 2), ..Chunk::opened() }], misses);
    refuses(&[Chunk { end: (1, 1), ..Chunk::opened() }], misses);
    refuses(&[Chunk::defined()], misses);
    refuses(&[Chunk { raw_bytes: Some(9), ..Chunk::opened() }], "a chunk's lengths disagree");
    refuses(&[Chunk { codec: 1, ..Chunk::opened() }], "a chunk does not unpack");
    let unfilled = Chunk { body: Some(vec![0, 0, 0, 0, 1]), ..Chunk::default() };
    refuses(&[unfilled], "a chunk's streams do not fill it");
    refuses(&[Chunk::opened().mv(&[], &[], &[1])], "a chunk ends in the middle of something");
    refuses(&[Chunk::defined().game(4)], "a chunk ends in the middle of something");
}

#[test]
fn records_must_come_in_order() {
    let stray = "a record belongs to no game";
    let bare = "a game is taken up without a keyframe";
    refuses(&[Chunk::defined().mv(&[], &[], &[])], stray);
    refuses(&[Chunk::opened().ended().record(6, &[0, 0])], stray);
    refuses(&[Chunk::opened().ended().ended()], stray);
    refuses(&[Chunk::opened(), Chunk::defined().mv(&[], &[], &[])], stray);
    refuses(&[Chunk::defined().game(4).mv(&[], &[], &[])], bare);
    refuses(&[Chunk::defined().game(4).game(0)], bare);
    refuses(&[Chunk::default().game(0)], "a game has no definition");
    refuses(&[Chunk::opened(), Chunk::default().resume(1)], "a game has no definition");
    refuses(&[Chunk::defined().game(0).keyframe()], "a keyframe comes before the opening");
    refuses(&[Chunk::opened().resume(1)], "a game is out of place");
    refuses(&[Chunk::defined().resume(0)], "a game is resumed before its opening");
    let mut eager = Chunk::defined().game(0);
    eager.streams[0].extend([0, 0, 255]);
    refuses(&[eager], "an opening has an input");
}

#[test]
fn a_chunk_must_follow_from_the_last() {
    let resumed = |first_move| Chunk::defined().resume(first_move).keyframe().mv(&[], &[], &[]);
    let next = |game| Chunk { first_game: game, end: (game, 1), ..Chunk::opened() };
    let whole = "game 0, move 0, keyframe, move 1, game 1, move 0";
    assert_eq!(story(&file(&[Chunk::opened(), resumed(1), next(1)])), whole);
    let breaks = "a chunk does not follow from the last";
    refuses(&[Chunk::opened(), resumed(2)], breaks);
    refuses(&[Chunk::opened(), Chunk::defined().record(4, &[0, 1, 7, 1, 0, 0])], breaks);
    refuses(&[Chunk::opened(), next(2)], breaks);
    refuses(&[Chunk::opened().ended(), Chunk { first_game: 1, end: (1, 2), ..resumed(1) }], breaks);
    refuses(&[resumed(1)], breaks);
}

#[test]
fn a_record_is_exactly_its_fields() {
    refuses(&[Chunk::opened().record(6, &[0, 0, 0])], "a record has bytes after its end");
    refuses(&[Chunk::opened().record(6, &[0])], "cut short, malformed or over a limit");
    refuses(&[Chunk::opened().record(6, &[1, 0xff, 0])], "cut short, malformed or over a limit");
    refuses(&[Chunk::opened().record(5, &[1, 0, 0])], "a keyframe does not fit its legend");
    let numbered = [&[20, 0, 1][..], &[0; 19]].concat();
    refuses(&[Chunk::opened().record(5, &numbered)], "a keyframe has a number in an empty slot");
    let flat = Chunk::default().record(2, &definition(2, 0));
    refuses(&[flat], "a legend contradicts itself or is over a limit");
}

#[test]
fn an_event_must_be_within_its_legend() {
    let (mv, outside) = (|s, at| [Chunk::opened().mv(s, at, &[])], "an event is outside its grid");
    refuses(&mv(&[MARK, 2], &[5]), "move 1");
    refuses(&mv(&[MARK, 2], &[6]), outside);
    refuses(&mv(&[MARK, 4, 0b10000], &[0]), "move 1");
    refuses(&mv(&[MARK, 4, 0b100000], &[0]), outside);
    refuses(&mv(&[CARRY, 2, 10], &[0]), "move 1");
    refuses(&mv(&[CARRY, 2, 12], &[0]), outside);
    refuses(&mv(&[CARRY, 2, 1], &[0]), outside);
    refuses(&mv(&[CARRY, 3, 0, 0, 2], &[0]), "move 1");
    refuses(&mv(&[CARRY, 3, 0, 1, 2], &[0]), outside);
    refuses(&mv(&[7], &[]), "an event's verb is not in the legend");
    refuses(&[Chunk::opened().mv(&[ENTER, 2], &[0], &[0, 0, 1])], "a piece has no kind");
}
