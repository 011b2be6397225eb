//! Faults and warnings.

use popcade::level::{Finding, GridKey, LevelDocument};
use popcade::match3::Cell;
use popcade::{Setup, TextErrorKind};

use crate::shipped;

/// Each finding's line, key and cell.
fn places(findings: &[Finding]) -> Vec<String> {
    let place = |finding: &Finding| {
        let cell = finding.cell.map_or(String::new(), |cell| format!(" {cell}"));
        let key = finding.key.as_deref().unwrap_or("-");
        format!("{} {key}{cell}", finding.error.line().unwrap())
    };
    findings.iter().map(place).collect()
}

fn faults(text: &str) -> Vec<String> {
    places(&LevelDocument::new(text).check().faults)
}

/// The warnings of a level, which must load.
#[track_caller]
fn warnings(game: &str, keys: &str) -> Vec<Finding> {
    let level = LevelDocument::new(&format!("game = '{game}'\n{keys}"));
    level.setup().unwrap();
    level.check().warnings
}

#[test]
fn every_fault_is_found_once_with_its_place() {
    let level = "game = 'match3'
        movs = 3
        colors = 9
        board = '''
            Z7#
            ?AQ'''
        cover = 'L../...'
        floor = '..1/...'
        exits = '.X.'
        portals = [{ from = [1, 0], to = [0, 1] }, { from = [5, 0], to = [0, 0] }]
        [symbols]
        A = 'crat 2'
        [goals]
        jelly = 'all'
        gren = 5
        red = 0
        [points]
        tile = -1";
    let expected = [
        "2 movs",
        "3 colors",
        "5 board 0,0",
        "6 board 1,2",
        "8 floor 0,2",
        "9 exits 1,1",
        "10 portals.1.from.0",
        "12 symbols.a",
        "15 goals.gren",
        "16 goals.red",
        "18 points.tile",
    ];
    assert_eq!(faults(level), expected);
}

#[test]
fn the_other_games_list_their_faults_too() {
    let puyo = "game = 'puyo'\ncolors = 9\nboard = 'RGZ...'\nmovs = 1\n[goals]\nchian = 2";
    assert_eq!(faults(puyo), ["2 colors", "3 board", "4 movs", "6 goals.chian"]);
    assert_eq!(faults("game = 'maid'\nplayer = 3\ndraw_from = 'up'"), ["2 player", "3 draw_from"]);
    assert_eq!(faults("moves = 3"), ["1 -"]);
    assert_eq!(faults("game = 'maid'\nplayers = = 3"), ["2 -"]);
}

#[test]
fn a_level_loads_exactly_if_it_has_no_fault() {
    for text in shipped() {
        let sound = LevelDocument::new(&text).check();
        assert!(sound.faults.is_empty() && sound.warnings.is_empty(), "{sound:?}");
        let lines: Vec<&str> = text.lines().collect();
        for lost in 0..lines.len() {
            let level =
                LevelDocument::new(&[&lines[..lost], &lines[lost + 1..]].concat().join("\n"));
            let faults = level.check().faults;
            match level.setup() {
                Ok(_) => assert_eq!(faults, []),
                Err(first) => assert!(faults.iter().any(|fault| fault.error == first), "{first}"),
            }
        }
    }
}

#[test]
fn two_characters_a_cell_are_warned_of() {
    let found = warnings("match3", "board = '''\n?? ?? ??\nC2 C2 C2\n'''");
    assert_eq!((found.len(), found[0].grid), (1, Some(GridKey::Board)));
    assert_eq!(
        found[0].error.message(),
        "`??` is read as two cells, so the `board` grid has 6 columns"
    );
    for board in ["? ? ?/1 2 3", "??/??", "??? ???/123 123"] {
        assert_eq!(warnings("match3", &format!("board = '{board}'")), []);
    }
    let too_wide = format!("game = 'match3'\nboard = '{}'", "?? ".repeat(9));
    let error = too_wide.parse::<Setup>().unwrap_err();
    assert!(error.help().unwrap().contains("a cell is one character"));
}

#[test]
fn a_goal_that_needs_jelly_beyond_any_match_is_warned_of() {
    // The top right cell has one cell under it and none beside it.
    let level = |goal| {
        format!("board = '???#?/???#?/???##'\nfloor = '1...1/...../.....'\ngoals.jelly = {goal}")
    };
    for goal in ["'all'", "2"] {
        let found = warnings("match3", &level(goal));
        assert_eq!((found[0].grid, found[0].cell), (Some(GridKey::Floor), Some(Cell::new(0, 4))));
        assert!(found[0].error.help().unwrap().contains("only a blast"));
    }
    assert_eq!(warnings("match3", &level("1")), []);
    let found = warnings("match3", &format!("specials = false\n{}", level("2")));
    assert!(found[0].error.help().unwrap().contains("cannot be met"));
    let walled =
        "board = '??A?'\nfloor = '1...'\ngoals.jelly = 1\nsymbols.A = 'wall'\n[elements.wall]";
    assert_eq!(places(&warnings("match3", walled)), ["3 floor 0,0"]);
}

#[test]
fn a_puyo_goal_beyond_counting_is_warned_of() {
    for (keys, goal, most) in [
        ("", "total_colors = { exactly = #}", 4),
        ("board = 'PP....'\ncolors = 3\n", "colors = #", 4),
        ("", "chain = #", 19),
        ("", "places = #", 18),
        ("pairs = 'RR RG'\nboard = 'R.....'\n", "total_count = { at_least = #, color = 'red' }", 4),
    ] {
        let level =
            |amount: u32| format!("{keys}[goals]\n{}", goal.replace('#', &amount.to_string()));
        assert_eq!(warnings("puyo", &level(most)), [], "{goal}");
        for amount in [most + 1, 35] {
            let found = warnings("puyo", &level(amount));
            assert!(found[0].error.message().contains(&format!("at most {most} here")), "{goal}");
        }
    }
}

#[test]
fn a_slip_of_typing_is_named() {
    for (keys, line, column, words) in [
        ("[goals]\nred = 5\nmoves = 30", 4, 1, "above [goals]"),
        ("[points]\nboard = '???'", 3, 1, "above [goals]"),
        ("[symbols]\nmoves = 30", 3, 1, "above [goals]"),
        ("[goals]\ncrate = all", 3, 9, "write \"all\""),
        ("bonus = none # a", 2, 9, "write \"none\""),
        ("symbols = { A = crate 3 }", 2, 17, "write \"crate 3\""),
        ("slides = False", 2, 10, "true or false"),
        ("moves\u{a0}= 30", 2, 6, "no-break space"),
        ("moves =\u{a0}30", 2, 8, "no-break space"),
        ("name = '３\u{a0}'\u{3000}", 2, 12, "full-width space"),
        ("moves = ３０", 2, 9, "full-width digit"),
        ("moves = 3０", 2, 10, "full-width digit"),
        ("moves ＝ 30", 2, 7, "type `=`"),
        ("```", 2, 1, "Markdown"),
        ("[goals]\nred = 'al'", 3, 7, "write \"all\""),
        ("name = “a”", 2, 8, "straight quotes"),
    ] {
        let error = format!("game = 'match3'\n{keys}").parse::<Setup>().unwrap_err();
        assert!(error.to_string().contains(words), "{keys}: {error}");
        assert_eq!((error.line(), error.column()), (Some(line), Some(column)), "{keys}: {error}");
    }
    let error = "game = 'puyo'\n[goals]\nchain = 2\nmoves = 3".parse::<Setup>().unwrap_err();
    assert!(error.to_string().contains("above [goals]"), "{error}");
    let error = r"{\rtf1\ansi game = 'match3'}".parse::<Setup>().unwrap_err();
    assert!(error.message().contains("RTF"));
    for path in ["level.toml", "levels/01 first.toml", r"C:\levels\a.toml"] {
        let error = path.parse::<Setup>().unwrap_err();
        assert!(error.message().contains("the name of a file"), "{path}: {error}");
    }
}

#[test]
fn words_in_full_width_letters_are_read() {
    let typed = "game = 'ｍａｔｃｈ３'\nbonus = 'ＮＯＮＥ'".parse::<Setup>();
    assert_eq!(typed.unwrap(), "game = 'match3'\nbonus = 'none'".parse().unwrap());
}

#[test]
fn a_level_of_too_many_parts_is_refused_before_it_is_built() {
    let nested = format!("{}1{},", "{a=".repeat(60), "}".repeat(60));
    let dotted = format!("{{{}a=1}},", "a.".repeat(60));
    for item in [&nested, &dotted, "{},", "[[]],", "1,", "'',"] {
        let text = format!("game = 'match3'\nx = [{}]", item.repeat(1_000_000 / item.len()));
        assert_eq!(text.parse::<Setup>().unwrap_err().kind(), TextErrorKind::TooLarge, "{item}");
        let refusal = LevelDocument::new("").set("x", &text[20..]).unwrap_err();
        assert_eq!(refusal.kind(), TextErrorKind::TooLarge);
    }
}

#[test]
fn the_largest_sound_levels_still_load() {
    let drop = "    { after = 100, columns = [1, 0, 0, 0, 0, 1] },\n";
    let table = "[[garbage]]\nafter = 100\ncolumns = [1, 0, 0, 0, 0, 1]\n\n";
    let pairs = format!("pairs = '{}'", "RG ".repeat(100_000));
    for (keys, drops) in [
        (format!("{pairs}\ngarbage = [\n{}]", drop.repeat(10_000)), 10_000),
        (format!("{pairs}\n{}", table.repeat(10_000)), 10_000),
        (format!("pairs = [\n{}]", "  'RG',\n".repeat(100_000)), 0),
    ] {
        let level: popcade::puyo::Setup = format!("game = 'puyo'\n{keys}").parse().unwrap();
        assert_eq!((level.moves(), level.drops().len()), (100_000, drops));
    }
}
