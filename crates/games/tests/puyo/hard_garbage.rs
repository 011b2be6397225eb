use popcade_core::Outcome;
use popcade_games::puyo::{
    Field, Game, Garbage, Goal, HiddenGarbage, Link, Pair, Puyo, PuyoSet, Setup, Site,
};
use popcade_games::{Engine, Rules};

use crate::{field, play};

/// A field, the steps and points of its chain, and what that leaves.
const CHAINS: [(&str, u32, u32, &str); 7] = [
    ("RRRRH.", 1, 40 + 10, "....O."),
    ("RR..../RH..../RR....", 1, (50 + 80) * 2, "......"),
    ("R.G.../R.G.../R.G.../RHG...", 1, (80 + 80) * 3, "......"),
    ("HR..../RR..../RO....", 1, 40 + 80, "......"),
    ("HHHH..", 0, 0, "HHHH.."),
    ("HH...R/HH.RRR", 1, 40, "HH..../HH...."),
    ("G...../G...../RG..../RG..../RG..../RH....", 2, 50 + 50 * (8 + 2), "......"),
];

#[test]
fn one_side_softens_it_and_two_remove_it() {
    for (rows, length, score, left) in CHAINS {
        let mut resolved = field(rows);
        let chain = resolved.resolve(HiddenGarbage::Survives);
        assert_eq!((chain.length, chain.score, resolved), (length, score, field(left)), "{rows}");
    }
}

#[test]
fn a_batch_may_mix_fields_with_and_without_it() {
    let mut fields = vec![field("RRRRO."); 600];
    let mut expected = vec![(1, 40, Field::new()); 600];
    for ((rows, length, score, left), index) in CHAINS.into_iter().zip(250..) {
        fields[index] = field(rows);
        expected[index] = (length, score, field(left));
    }
    let chains = Field::resolve_all(&mut fields, HiddenGarbage::Survives);
    let found = chains.iter().zip(fields).map(|(chain, left)| (chain.length, chain.score, left));
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn in_the_hidden_row_it_follows_the_rule_for_garbage() {
    let top_after = |rule| {
        let mut tower =
            field(&format!("H...../{}{}", "R...../".repeat(4), "B...../G...../".repeat(4)));
        tower.resolve(rule);
        tower.get(0, 8)
    };
    assert_eq!(top_after(HiddenGarbage::Survives), Some(Puyo::HardGarbage));
    assert_eq!(top_after(HiddenGarbage::Cleared), Some(Puyo::Garbage));
}

#[test]
fn a_goal_counts_it_as_garbage_once_it_is_removed() {
    let outcome = |goal: &str, mv| {
        play(&format!("board = 'R...../RH....'\npairs = 'RR'\ngoals.{goal}"), mv).outcome()
    };
    for goal in ["clear = 'garbage'", "count = { exactly = 1, color = 'garbage' }", "count = 5"] {
        assert_eq!(outcome(goal, "2N"), Some(Outcome::Won), "{goal}");
        assert_eq!(outcome(goal, "1N"), Some(Outcome::Lost), "{goal}");
    }
    let untouched = play("board = 'RR...H'\npairs = 'RR'\ngoals.clear = 'garbage'", "1N");
    assert_eq!(untouched.outcome(), Some(Outcome::Lost));
    assert!(Setup::builder().goal(Goal::clear(PuyoSet::Only(Puyo::HardGarbage))).build().is_err());
}

#[test]
fn it_is_no_half_of_a_pair() {
    assert!("RH".parse::<Pair>().is_err());
}

#[test]
fn only_a_level_that_has_it_needs_the_second_rules() {
    let plain = play("board = 'O.....'", "");
    assert_eq!((plain.setup().rules_version(), plain.setup().legend().pieces().len()), (1, 6));
    for keys in
        ["board = 'H.....'", "garbage = [{ after = 0, columns = [1, 0, 0, 0, 0, 0], hard = true }]"]
    {
        let game = play(keys, "");
        let setup = game.setup();
        assert_eq!(*game.field(), field("H....."));
        assert_eq!((setup.rules_version(), setup.to_string().parse()), (2, Ok(setup.clone())));
        assert!(setup.legend().verbs().starts_with(plain.setup().legend().verbs()));
        assert_eq!(Game::restore(setup, &game.save()).as_ref(), Ok(&game));
        assert!(Game::restore(plain.setup(), &game.save()).is_err());
    }
}

#[test]
fn drops_of_both_kinds_keep_their_order_when_joined() {
    let plain = Garbage::from([1, 0, 2, 0, 0, 0]);
    let hard = Garbage::from([1, 1, 0, 0, 0, 0]).hard();
    let joined = plain.and(hard).and(plain);
    let expected = field("..O.../O.O.../H.O.../OHO...");
    let setup = Setup::builder().garbage(0, joined).build().unwrap();
    assert_eq!(*Game::new(&setup, 0).field(), expected);
    let empty = popcade_games::puyo::kernel::Board::<u128>::load(&Field::new());
    assert_eq!(empty.with_garbage(joined).field(), expected);
}

#[test]
fn every_site_writes_it_in_a_field() {
    let link = Link::new(field(".H..../RHO..."));
    for (site, text) in [
        (Site::Puyop, "https://www.puyop.com/s/=70000176000"),
        (Site::Ishikawa, "https://ishikawapuyo.net/simu/pe.html?~090000196000"),
        (Site::Nexus, "https://puyonexus.com/chainsim/?w=6&h=12&chain=A00004A1000"),
        (
            Site::Pon2,
            "https://24ik.github.io/pon2/stable/studio/?mode=0&field=0_h....rho...&steps&goal=_",
        ),
    ] {
        assert_eq!(link.url(site).text, text);
        assert_eq!(text.parse(), Ok(link.clone()));
    }
    assert_eq!(link.best_url().site, Site::Ishikawa);
}

#[test]
fn only_pon2_writes_a_drop_of_it() {
    let text =
        "https://24ik.github.io/pon2/stable/studio/?mode=0&field=0_&steps=h0_2_0_0_0_1hrg&goal=_";
    let link: Link = text.parse().unwrap();
    assert_eq!(*link.play().unwrap().field(), field(".H..../.H...H"));
    assert_eq!(link.best_url().text, text);
    assert_eq!(
        link.url(Site::Ishikawa).dropped,
        ["step 1 (a drop of hard garbage) and all after it"]
    );
}
