use popcade_games::Engine;
use popcade_games::puyo::{Amount, Goal, Link, LinkStep, Measure, Site};

use crate::{field, play};

const PUZZLE: &str = "https://ishikawapuyo.net/simu/pn.html?Mo00k080J_i1aA4I__u03";

fn link(text: &str) -> Link {
    text.parse().unwrap()
}

fn pair(pair: &str, mv: Option<&str>) -> LinkStep {
    LinkStep::Pair(pair.parse().unwrap(), mv.map(|mv| mv.parse().unwrap()))
}

#[test]
fn puyop_holds_a_field_and_placed_pairs() {
    let text = "https://www.puyop.com/s/81iykz_2mic8ohQ";
    let game = link(text);
    assert_eq!(game.field, field("R..RGG/YGGYYB"));
    let steps = [("RB", "21"), ("YY", "1S"), ("GY", "3N"), ("YB", "6S")];
    assert_eq!(game.steps, steps.map(|(colors, mv)| pair(colors, Some(mv))));
    assert_eq!(game.url(Site::Puyop).text, text);
}

#[test]
fn ishikawapuyo_and_pon2_hold_the_same_puzzle() {
    let pon2 = "https://24ik.github.io/pon2/stable/studio/?mode=0&field=0_o.b.....gy..r...pp\
                &steps=ygo1_0_0_1_0_0obr54&goal=0_0_3_0_";
    let puzzle = link(PUZZLE);
    assert_eq!(puzzle.field, field("O.B.../..GY../R...PP"));
    let drop = LinkStep::Garbage([1, 0, 0, 1, 0, 0].into());
    assert_eq!(puzzle.steps, [pair("YG", None), drop, pair("BR", Some("54"))]);
    assert_eq!(puzzle.goal, Some(Goal::reach(Measure::Chain, Amount::Exactly(3))));
    assert_eq!(link(pon2), puzzle);
    assert_eq!([Site::Ishikawa, Site::Pon2].map(|site| puzzle.url(site).text), [PUZZLE, pon2]);
}

#[test]
fn puyo_nexus_is_read_in_its_new_and_old_forms() {
    let cells = "47650054765054765554765";
    for form in ["?w=6&h=12&hr=1&chain=", "??", "??(6,12)", "chainimage.php?w=99&chain="] {
        let read = link(&format!("https://puyonexus.com/chainsim/{form}{cells}"));
        assert_eq!(read, Link::new(field(".RGYB./.BRGYB/.BRGYB/BBRGYB")), "{form}");
    }
}

#[test]
fn a_link_is_read_as_people_paste_it() {
    for pasted in [
        format!("\u{feff} <{PUZZLE}>\r\n"),
        format!("{PUZZLE}#top"),
        PUZZLE.replace("https://", ""),
        PUZZLE.replace("https://ishikawapuyo.net", "HTTP://ips.karou.jp"),
        PUZZLE.replace('_', "%5F"),
    ] {
        assert_eq!(link(&pasted), link(PUZZLE), "{pasted}");
    }
}

#[test]
fn what_these_rules_lack_is_refused_by_name() {
    for (text, cause) in [
        ("puyop.com/s/=8", "iron garbage"),
        ("ishikawapuyo.net/simu/pe.html?~8", "iron garbage"),
        ("ishikawapuyo.net/simu/pv.html?_10", "a second route"),
        ("puyonexus.com/chainsim/?w=8&chain=4", "w=8"),
        ("puyonexus.com/chainsim/?chain=C", "a sun puyo"),
        ("puyonexus.com/chainsim/chain/abc12", "database"),
        ("24ik.github.io/pon2/stable/studio/?field=3_r", "the Water rule"),
        ("puyop.com/s/_2mi", "cut short"),
        ("https://example.com/s/1", "not a Puyo share link"),
    ] {
        let error = text.parse::<Link>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn what_a_site_cannot_hold_is_named() {
    let goal = "the goal (a chain of exactly 3)";
    let dropped = |site| link(PUZZLE).url(site).dropped;
    assert_eq!(dropped(Site::Puyop), ["step 2 (a garbage drop) and all after it", goal]);
    assert_eq!(dropped(Site::Nexus), ["the steps (3)", goal]);
    assert_eq!(link(PUZZLE).best_url().site, Site::Ishikawa);
}

#[test]
fn a_dealt_game_becomes_a_link_that_plays_the_same() {
    let moves = "1N 23 4S 65 1N 34";
    let game = play("colors = 5", moves);
    let moves: Vec<_> = moves.split(' ').map(|mv| mv.parse().unwrap()).collect();
    for site in [Site::Puyop, Site::Ishikawa, Site::Pon2] {
        let url = Link::of_game(game.setup(), 0, &moves).unwrap().url(site);
        let again = link(&url.text).play().unwrap();
        assert_eq!(again.field(), game.field());
        assert!(again.pairs().eq(game.pairs()));
    }
}
