//! The words for moves that are worked out from the rules.

use popcade_pages::Story;

use super::words::{Noun, grouped};
use super::{Captioner, ending};
use crate::{Engine, Playthrough, Setup};

fn story(level: &str, mv: &str, seat: Option<u8>) -> Story {
    let setup: Setup = level.parse().unwrap();
    let mut game = Playthrough::new(&setup, 1);
    let before = game.game().table();
    Captioner { setup: Some(&setup), seat }.story(&before, &game.play_text(mv).unwrap())
}

fn texts(story: &Story) -> Vec<&str> {
    story.captions.iter().map(|caption| &*caption.text).collect()
}

#[test]
fn a_chain_is_told_link_by_link() {
    let level = "game = 'puyo'\nboard = '.G..../.R..../GR..../GRG...'\npairs = 'RY'";
    let story = story(level, "3N", None);
    let summary = "Placed red and yellow in column 3: 2-chain, 360 points. Sent 5 garbage";
    assert_eq!(texts(&story), ["four reds, 40 points", "four greens, 320 points", summary]);
    assert_eq!((&*story.captions[1].title, story.captions[1].cells.len()), ("Chain 2", 4));
}

#[test]
fn a_seat_is_not_told_of_a_card_that_it_cannot_see() {
    let level = "game = 'maid'\nhands = ['2S JK', '3S 4S', '2H 3H 4H']";
    let told = |seat| story(level, "1", seat).lead;
    for seat in [None, Some(0), Some(1)] {
        assert_eq!(told(seat), "Seat 1 drew the joker from seat 0");
    }
    assert_eq!(told(Some(2)), "Seat 1 drew a card from seat 0");
}

#[test]
fn a_loss_has_its_reason() {
    let end_of = |level: &str| {
        let mut game = Playthrough::new(&level.parse().unwrap(), 1);
        while let Some(&mv) = game.legal_moves().first() {
            game.play_quietly(mv).unwrap();
        }
        ending(game.game().outcome().unwrap(), Some(game.game()))
    };
    let short = end_of("game = 'match3'\nmoves = 1\n[goals]\nred = 900");
    assert!(short.starts_with("lost: the moves ran out, with ") && short.ends_with(" reds to go"));
    let full = "game = 'puyo'\npairs = 'RG BY RG BY RG BY RG BY'\n[goals]\nchain = 9";
    assert_eq!(end_of(full), "lost: the pairs ran out before the goal was met");
}

#[test]
fn any_name_can_be_counted() {
    let two = |name| Noun::of_piece(name).counted(2);
    assert_eq!(two("mailbox"), "two mailboxes");
    assert_eq!(two("berry"), "two berries");
    assert_eq!(two("jelly"), "two cells of jelly");
    assert_eq!(two("red row"), "two red striped tiles");
    assert_eq!(two("wheel 2x2 (1,0) needs 24"), "two wheels");
    assert_eq!(two("B7"), "2 × B7");
    assert_eq!([999, 1000, -1_234_567].map(grouped), ["999", "1,000", "−1,234,567"]);
}

/// Seat 0's chain pops at frames 44, 122 and 198, while seat 1 rests at 44, 104, 164 and 226.
#[test]
fn a_match_is_told_for_both_seats_and_keeps_the_opponents_move_back() {
    let level = "game = 'puyo-versus'\npairs = 'RY GB BY GR'\n\
        seat_0.board = '.B..../RYB.../RYB.../RYB...'";
    let setup: Setup = level.parse().unwrap();
    let mut game = Playthrough::new(&setup, 0);
    let mut tell = |mv, seat| {
        let before = game.game().table();
        Captioner { setup: Some(&setup), seat }.story(&before, &game.play_text(mv).unwrap())
    };
    assert_eq!(tell("1N", None).label, "0:00 · seat 0: 1N");
    assert_eq!(tell("3N", Some(0)).lead, "The opponent is placing a pair");
    assert_eq!(texts(&tell("4N", None)), ["Seat 1 placed green and blue in column 4"]);
    let second = tell("2N", None);
    assert_eq!(second.captions[0].title, "Seat 0, chain 2");
    assert_eq!(second.captions[0].text, "four yellows; 320 points; made 5 garbage");
}

#[test]
fn softened_garbage_is_told() {
    let story = story("game = 'puyo'\nboard = 'RRRH..'\npairs = 'RB'", "1N", None);
    assert_eq!(texts(&story)[0], "four reds; softened one hard garbage puyo; 50 points");
}
