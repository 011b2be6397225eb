use popcade::replay::{History, Reader};
use popcade::{Engine, Game, Outcome};
use rustix::process::Signal;

use super::session::{DOWN, ENTER, LEFT, RIGHT, Session, UP};
use crate::sandbox::Sandbox;

/// Each game of a replay, played again from its seed and moves.
fn games(sandbox: &Sandbox, file: &str) -> Vec<History<Game>> {
    let mut reader = Reader::open(sandbox.path(file)).unwrap();
    let last = reader.last_game().unwrap().unwrap();
    (0..=last).map(|game| History::read(&mut reader, game, None).unwrap()).collect()
}

/// The moves of each game, as text.
fn moves(sandbox: &Sandbox, file: &str) -> Vec<String> {
    let words =
        |game: &History<Game>| game.moves().iter().map(|mv| mv.to_string()).collect::<Vec<_>>();
    games(sandbox, file).iter().map(|game| words(game).join(" ")).collect()
}

#[test]
fn puyo_is_steered_and_played_to_its_end() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(&sandbox, "play puyo --seed 1");
    session.sees("Your turn").sees("moves left").sees("q quit");
    session.press(&[LEFT, LEFT, LEFT, "z", DOWN, RIGHT, UP, ENTER, "xx6 "].concat());
    session.sees(" 3 played").press(&ENTER.repeat(128)).sees("Game over").quit();
    session.sees("lost after").sees("recorded in puyo-1.pop");
    assert!(moves(&sandbox, "puyo-1.pop")[0].starts_with("21 45 6S 3N 3N"));
    sandbox.run("verify puyo-1.pop").exits(0);
}

#[test]
fn a_puzzle_says_when_it_is_solved() {
    let sandbox = Sandbox::new();
    sandbox.write("one.toml", "game = 'puyo'\nboard = 'RR....'\npairs = 'RR'\ngoals.chain = 1");
    let mut session = Session::start(&sandbox, "play one.toml -o one.pop");
    session.sees("Your turn").press("6 ").sees("Game over");
    session.press("rh").sees("Hint:").press(ENTER).sees("Solved!").quit();
    let outcomes: Vec<_> = games(&sandbox, "one.pop").iter().map(|g| g.game().outcome()).collect();
    assert_eq!(outcomes, [Some(Outcome::Lost), Some(Outcome::Won)]);
}

#[test]
fn hard_garbage_is_seen_to_soften() {
    let sandbox = Sandbox::new();
    sandbox.write("hard.toml", "game = 'puyo'\nboard = 'RRRH..'\npairs = 'RB GY'");
    let mut session = Session::start(&sandbox, "play hard.toml -o hard.pop --reduced-motion");
    session.sees("▣").press("1 ").sees("○").wait("no hard garbage", |it| !it.contains('▣')).quit();
}

#[test]
fn match3_is_played_to_its_end_by_hints() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(&sandbox, "play match3 --seed 1 --bot first");
    session.sees("Your turn").press("h").sees("Hint:").press(ENTER).sees(" 1 played");
    session.press(&format!("h{ENTER}").repeat(100)).press(".");
    let endings = ["Solved!", "Game over", "Finished"];
    session.wait("the end", |screen| endings.iter().any(|ending| screen.contains(ending))).quit();
    assert!(games(&sandbox, "match3-1.pop")[0].game().outcome().is_some());
    sandbox.run("verify match3-1.pop").exits(0);
}

#[test]
fn match3_takes_swaps_with_their_direction_and_boosters() {
    let level = "game = 'match3'\nmoves = 1\nboard = '34534/45345/12145/51453/34534'\n\
        goals.red = 500\nboosters = { hammer = 1, free_swap = 1, shuffle = 1, extra_moves = 1 }";
    let sandbox = Sandbox::new();
    sandbox.write("level.toml", level);
    let mut session = Session::start(&sandbox, "play level.toml --seed 1 -o game.pop");
    session.sees("red at 2,2").sees("m hammer").sees("0/500").press(LEFT).sees("green at 2,1");
    session.press("a").wait("a refusal", |screen| !screen.contains("Your turn")).sees(" 0 played");
    session.press(&[DOWN, " ", UP].concat()).sees("Game over");
    session.press(&["e", "m", "f", RIGHT, "x"].concat()).sees(" 5 played").quit();
    assert_eq!(moves(&sandbox, "game.pop"), ["3,1 2,1 extra hammer 3,1 free 3,1 3,2 shuffle"]);
}

#[test]
fn old_maid_hides_other_hands_and_is_played_to_its_end() {
    let sandbox = Sandbox::new();
    sandbox.write("three.toml", "game = 'maid'\nfirst = 0\nhands = ['KS QS', 'KH JK 7D', '7C QH']");
    let mut session = Session::start(&sandbox, "play three.toml --seed 3 -o three.pop");
    let screen = session.sees("draw a card from seat 2").sees("q quit").text();
    let table: Vec<_> = screen.lines().skip_while(|line| !line.contains("you")).take(9).collect();
    assert!(table[0].contains("K   Q") && table[1].contains("♠   ♠"), "{screen}");
    assert!(!table[2..].concat().contains(['K', 'Q', '7', '♥', '♦', '♣']), "{screen}");
    session.press(RIGHT).press(&ENTER.repeat(200)).sees("last card").quit();
    let game = &games(&sandbox, "three.pop")[0];
    assert_eq!(game.moves()[0].to_string(), "1");
    assert!(matches!(game.game().outcome(), Some(Outcome::Loser(_))));
    sandbox.run("verify three.pop").exits(0);
}

#[test]
fn the_card_set_aside_is_face_down_in_play_and_face_up_in_the_replay() {
    let sandbox = Sandbox::new();
    sandbox.write("jiji.toml", "game = 'maid'\nvariant = 'jijinuki'\nplayers = 8");
    let shows_suit = |screen: String| {
        screen.lines().find(|line| line.contains("aside")).unwrap().contains(['♠', '♥', '♦', '♣'])
    };
    let mut session = Session::start(&sandbox, "play jiji.toml -o game.pop --reduced-motion");
    assert!(!shows_suit(session.sees("seat 7").sees("q quit").text()));
    session.quit();
    let mut session = Session::start(&sandbox, "replay game.pop --move 0");
    assert!(shows_suit(session.sees("seat 7").sees("q quit").text()));
}

#[test]
fn bots_move_without_a_key_and_undo_passes_back_over_them() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(&sandbox, "play maid --seed 1 --seat 2 --reduced-motion");
    session.sees("Your turn: draw a card from seat 1").sees(" 1 played");
    session.press(ENTER).press(".").sees(" 5 played").press("u").sees(" 1 played").quit();
    session.sees("popcade play --from maid-1.pop --seat 2");
}

#[test]
fn undo_redo_and_retry_lose_nothing_that_was_played() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(&sandbox, "play puyo --seed 1");
    session.sees("Your turn").press("u").sees("Nothing to undo");
    session.press("1 2 4 ").sees(" 3 played").press("uu").sees(" 1 played");
    session.press("y").sees(" 2 played").press("5 y").sees("Nothing to redo");
    session.press("r").sees(" 0 played").press("6 n").sees("seed 2").quit();
    assert_eq!(moves(&sandbox, "puyo-1.pop"), ["1N 2N 4N", "1N 2N 5N", "6N", ""]);
    sandbox.run("verify puyo-1.pop").exits(0);
}

#[test]
fn a_game_that_was_quit_or_killed_goes_on_from_its_replay() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(&sandbox, "play puyo --seed 1");
    session.sees("Your turn").press("1 2 ").sees(" 2 played").quit();
    session.sees("continue: popcade play --from puyo-1.pop");

    let mut session = Session::start(&sandbox, "play --from puyo-1.pop");
    session.sees(" 2 played").press("4 ").sees(" 3 played").signal(Signal::KILL).ends();
    sandbox.run("verify puyo-1-2.pop").exits(3);

    let mut session = Session::start(&sandbox, "play --from puyo-1-2.pop -o end.pop");
    session.sees(" 3 played").press("5 ").sees(" 4 played").quit();
    assert_eq!(moves(&sandbox, "puyo-1.pop"), ["1N 2N"]);
    assert_eq!(moves(&sandbox, "end.pop"), ["1N 2N 4N 5N"]);
}

#[test]
fn the_terminal_is_restored_and_the_replay_closed_however_play_is_stopped() {
    for signal in
        [None, Some(Signal::INT), Some(Signal::TERM), Some(Signal::QUIT), Some(Signal::HUP)]
    {
        let sandbox = Sandbox::new();
        let mut session = Session::start(&sandbox, "play puyo -o game.pop");
        assert!(!session.sees("Your turn").is_restored());
        match signal {
            Some(signal) => session.signal(signal),
            None => session.press("\x03"),
        };
        assert!(session.ends().success() && session.is_restored(), "{signal:?}");
        sandbox.run("verify game.pop").exits(0);
    }
}

#[test]
fn a_small_window_gets_a_message_and_no_move_is_made_in_it() {
    let sandbox = Sandbox::new();
    let mut session = Session::start(&sandbox, "play puyo -o game.pop");
    session.sees("Your turn").resize(40, 12).sees("Window too small").sees("40×12");
    session.resize(2, 2).wait("a tiny window", |screen| !screen.contains("40×12"));
    session.resize(100, 40).sees("Your turn").sees("▝▀▀▀▘");
    session.resize(70, 10).sees("70×10").press(ENTER).quit();
    assert_eq!(moves(&sandbox, "game.pop"), [""]);
}

#[test]
fn no_color_leaves_the_shapes() {
    let sandbox = Sandbox::new();
    let is_colored = |session: &mut Session| {
        let screen = session.sees("Your turn").sees("◆").sees("q quit").screen();
        let mut cells = (0..24).flat_map(|row| (0..80).filter_map(move |at| screen.cell(row, at)));
        cells.any(|cell| [cell.fgcolor(), cell.bgcolor()] != [vt100::Color::Default; 2])
    };
    let start = |env| Session::start_with(&sandbox, "play puyo --seed 1 --reduced-motion", env);
    assert!(is_colored(&mut start(&[])));
    assert!(!is_colored(&mut start(&[("NO_COLOR", "1")])));
}

#[test]
fn a_level_name_cannot_steer_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.toml", "game = 'puyo'\nname = \"a\\u001b[2Jb\"");
    Session::start(&sandbox, "play odd.toml").sees(r"a\u{1b}[2Jb").quit();
}

#[test]
fn play_refuses_before_it_touches_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("kept.pop", "precious");
    sandbox.run("play puyo -o kept.pop").exits(2).says("--force");
    sandbox.run("play puyo -o kept.pop --force").exits(2).says("needs a terminal");
    sandbox.run("play maid --seat 4").exits(2).says("there is no seat 4");
    sandbox.run("play maid -o -").exits(2).says("record to a file");
    assert_eq!(sandbox.read("kept.pop"), b"precious");
}

#[test]
fn the_placements_of_a_link_are_announced_and_can_be_played() {
    let sandbox = Sandbox::new();
    let setup = "game = 'puyo'\npairs = 'RG BY RR'".parse().unwrap();
    let placements = ["1N", "6S"].map(|text| text.parse().unwrap());
    let link = popcade::puyo::Link::of_game(&setup, 0, &placements).unwrap().best_url().text;
    let mut session = Session::start(&sandbox, &format!("play {link} -o game.pop"));
    session.sees("y plays each of the 2").press("yy").sees(" 2 played").quit();
    assert_eq!(moves(&sandbox, "game.pop"), ["1N 6S"]);
}

#[test]
fn a_terminal_that_closes_with_no_signal_ends_the_game_and_its_replay() {
    use std::io::Read;
    let sandbox = Sandbox::new();
    let (mut pty, pts) = pty_process::blocking::open().unwrap();
    pty.resize(pty_process::Size::new(24, 80)).unwrap();
    // Only the shell is sent the signal. The limit ends a program that spins.
    let script = "trap '' HUP; ulimit -t 20; \"$0\" play puyo -o game.pop; true";
    let shell = pty_process::blocking::Command::new("sh").current_dir(sandbox.path(""));
    let shell = shell.env("TERM", "xterm").args(["-c", script, env!("CARGO_BIN_EXE_popcade")]);
    let mut child = shell.spawn(pts).unwrap();
    let mut shown = Vec::new();
    while !shown.ends_with(b"turn") {
        let mut byte = [0];
        pty.read_exact(&mut byte).unwrap();
        shown.extend(byte);
    }
    drop(pty);
    child.wait().unwrap();
    sandbox.run("verify game.pop").exits(0);
}

#[test]
fn a_hint_says_when_a_puzzle_can_no_longer_be_solved() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "two.toml",
        "game = 'puyo'\nboard = 'R...Y./R...Y.'\npairs = 'RY YR'\ngoals.clear = 'all'",
    );
    let mut session = Session::start(&sandbox, "play two.toml");
    session.sees("Your turn").press("6 h").sees("can no longer be solved: undo 1 move").quit();
}

#[test]
fn a_program_is_an_opponent_until_it_forfeits() {
    let sandbox = Sandbox::new();
    sandbox.write("bot", "#!/bin/sh\nread line; echo '{\"turn\": 2, \"move\": \"6N\"}'; read line");
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(sandbox.path("bot"), executable).unwrap();
    let play = "play puyo-versus -o match.pop --opponent exec:./bot --bot-timeout 60";
    let mut session = Session::start(&sandbox, play);
    session.sees("Your turn").press("   ").sees("exited without an answer");
    assert_eq!(session.ends().code(), Some(3));
    assert!(moves(&sandbox, "match.pop")[0].starts_with("3N 6N"));
}
