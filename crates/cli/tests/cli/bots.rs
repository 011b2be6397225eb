//! `exec:` bots, as shell scripts. The Python package's tests run the manual's example.

#![cfg(unix)]

use std::fs::{self, File};
use std::io::Read;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

/// Plays the first legal move. Its argument is a command to run before each answer, which may
/// look at `$line` and `$turn`, and change `$turn` and `$move`.
const BOT: &str = r#"
while read -r line; do
    turn=${line#*'"turn":'}; turn=${turn%%,*}
    move=${line#*'"legal_moves":["'}; move=${move%%'"'*}
    eval "$1"
    echo "{\"turn\": $turn, \"move\": \"$move\"}"
done
"#;
const FIRST: &str = "exec:sh bot.sh";
const LOGGING: &str = r#"exec:sh bot.sh 'printf "%s\n" "$line" >> sent'"#;

fn with_bot() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", BOT);
    sandbox.write("short.toml", "game = 'match3'\nmoves = 3\nrows = 5\ncolumns = 5\ngoals.red = 6");
    sandbox
}

/// Runs `arguments`, which end with a flag, and then `bot` as one word.
fn run(sandbox: &Sandbox, arguments: &str, bot: &str) -> Run {
    let mut command = sandbox.command(arguments);
    command.arg(bot);
    if !arguments.contains("--bot-timeout") {
        command.args(["--bot-timeout", "60"]);
    }
    Run::of(&command.output().unwrap())
}

fn first_question(level: &str, seed: u64) -> Value {
    let sandbox = with_bot();
    sandbox.write("level.toml", level);
    run(&sandbox, &format!("record level.toml --seed {seed} --max-moves 1 --bot"), LOGGING)
        .exits(0);
    serde_json::from_slice(&sandbox.read("sent")).unwrap()
}

#[test]
fn a_program_plays_every_game_as_the_standard_bot_that_it_copies() {
    let sandbox = with_bot();
    for game in ["puyo", "puyo-versus", "short.toml", "maid"] {
        let record = format!("record {game} --games 3 --max-moves 20 --threads 2 --force -o");
        run(&sandbox, &format!("{record} ours.pop --bot"), "first").exits(0);
        run(&sandbox, &format!("{record} theirs.pop --bot"), FIRST).exits(0);
        assert_eq!(sandbox.read("theirs.pop"), sandbox.read("ours.pop"), "{game}");
    }
    let both = format!("first,{FIRST}");
    let mut rows =
        run(&sandbox, "playtest short.toml --games 6 --json --bot", &both).exits(0).json();
    assert_eq!(rows[1]["bot"].take(), FIRST);
    rows[0]["bot"].take();
    assert_eq!(rows[0], rows[1]);
}

/// Programs rely on these lines, so they may gain keys and must lose none.
#[test]
fn the_questions_keep_their_form() {
    let levels = [
        "game = 'puyo'\nboard = 'RH...O'\npairs = 'RG BY'\ngoals.chain = 2\n\
         garbage = [{ after = 1, columns = [1, 0, 0, 0, 0, 2] }]",
        "game = 'puyo-versus'\npairs = 'RG BY GG'\nseat_0.board = 'RR....'\nseat_1.garbage = 7",
        "game = 'match3'\nmoves = 9\nboard = '1211/3C3#/2323'\nfloor = '..../..../DD..'\n\
         under = '..../KK../KK..'\ngoals.shell = 1\nboosters.hammer = 2",
        "game = 'maid'\nhands = ['AS 2S JK', 'AH 3S', '2H 3H 4S 4H']",
    ];
    let mut text = String::new();
    for level in levels {
        let Value::Object(mut question) = first_question(level, 0) else { panic!("{level}") };
        let Some(Value::Object(view)) = question.shift_remove("view") else { panic!("{level}") };
        text += &format!("{}\n", Value::Object(question));
        view.iter().for_each(|(key, value)| text += &format!("  view.{key}: {value}\n"));
    }
    insta::assert_snapshot!(text);
}

#[test]
fn what_is_hidden_makes_no_difference_to_a_question() {
    let twins = [
        ("game = 'puyo'\npairs = 'RG BY GG RR'", "RR", "YB"),
        ("game = 'puyo-versus'\npairs = 'RG BY GG RR'", "RR", "YB"),
        ("game = 'maid'\nhands = ['AS 2S JK', 'AH 3S', '2H 3H']", "AS 2S JK", "JK 2S AS"),
        (
            "game = 'match3'\nboard = '1211/3433'\nfloor = 'DDDD/DDDD'\nunder = 'KK../KK..'",
            "KK../KK..",
            "..KK/..KK",
        ),
    ];
    for (level, hidden, otherwise) in twins {
        assert_eq!(first_question(level, 1), first_question(&level.replace(hidden, otherwise), 2));
    }
}

#[test]
fn each_failure_ends_its_game_with_the_cause_and_the_rest_go_on() {
    let failures = [
        ("echo out of luck >&2; exit 7", "dead", "out of luck"),
        ("echo thinking", "malformed", "not JSON: `thinking`"),
        ("turn=2", "malformed", "this is turn 3"),
        ("echo {}", "malformed", "an answer is such as"),
        ("move=9Z", "illegal", "`9Z`"),
        ("cat /dev/zero", "flood", "1 MiB"),
    ];
    for (fault, kind, cause) in failures {
        let sandbox = with_bot();
        let bot = format!("{FIRST} 'if [ $turn = 3 ] && mkdir once 2>/dev/null; then {fault}; fi'");
        let record = "record puyo --games 2 --max-moves 4 --json -o games.pop --bot";
        let games = run(&sandbox, record, &bot).exits(3).says(cause).json();
        let forfeit = &games[0]["forfeit"];
        assert_eq!((&forfeit["kind"], &forfeit["move"]), (&json!(kind), &json!(3)), "{fault}");
        assert!(games[0]["moves"] == 2 && games[1]["moves"] == 4, "{games:?}");
        assert!(games[1]["forfeit"].is_null());
        sandbox.run("verify games.pop").exits(0);
    }
}

#[test]
fn a_slow_program_forfeits() {
    let record = "record maid --bot-timeout 0.05 --json --bot";
    let game = run(&Sandbox::new(), record, "exec:sleep 600").exits(3).says("50ms").json();
    assert!(game[0]["forfeit"]["kind"] == "slow" && game[0]["loser"] == 1, "{game:?}");
}

#[test]
fn what_a_program_started_ends_with_it() {
    for (then, code) in [("exit 1", 3), ("true", 0)] {
        let sandbox = with_bot();
        assert!(Command::new("mkfifo").arg(sandbox.path("fifo")).status().unwrap().success());
        let fifo = sandbox.path("fifo");
        let listener = std::thread::spawn(|| fs::read_to_string(fifo).unwrap());
        let bot = format!("{FIRST} 'exec 3> fifo; (sleep 30; echo survived >&3) & {then}'");
        run(&sandbox, "record puyo --max-moves 1 --bot", &bot).exits(code);
        assert_eq!(listener.join().unwrap(), "");
    }
}

#[test]
fn a_signal_leaves_no_program_behind() {
    for (command, signal) in [("record", Signal::INT), ("playtest", Signal::TERM)] {
        let sandbox = Sandbox::new();
        assert!(Command::new("mkfifo").arg(sandbox.path("fifo")).status().unwrap().success());
        let mut popcade =
            sandbox.command(&format!("{command} puyo --threads 1 --bot-timeout 60 --bot"));
        popcade.arg("exec:sh -c '(sleep 30; echo survived) > fifo & wait'");
        let mut popcade = popcade.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();

        // The pipe opens when the grandchild has started, and ends when it has gone.
        let mut grandchild = File::open(sandbox.path("fifo")).unwrap();
        kill_process(Pid::from_child(&popcade), signal).unwrap();
        assert_eq!(popcade.wait().unwrap().code(), Some(3));
        let mut said = String::new();
        grandchild.read_to_string(&mut said).unwrap();
        assert_eq!(said, "");
    }
}

#[test]
fn a_playtest_counts_a_forfeit_as_a_loss_of_that_bot_alone() {
    let sandbox = with_bot();
    let quitter = format!("{FIRST} 'if [ $turn -gt 2 ]; then exit 1; fi'");
    let playtest = "playtest puyo-versus --games 4 --seed 5 --json";
    for (flags, wins) in [("--opponent first --bot", 0), ("--bot first --opponent", 4)] {
        let run = run(&sandbox, &format!("{playtest} {flags}"), &quitter).exits(3);
        let row = &run.says("forfeited 4 of 4 games").json()[0];
        assert!(row["wins"] == wins && row["losses"] == 4 - wins, "{row}");
        let [forfeits] = &row["forfeits"].as_array().unwrap()[..] else { panic!("{row}") };
        assert!(forfeits["by_opponent"] == (wins > 0) && forfeits["first"]["seed"] == 5, "{row}");
    }
}

#[test]
fn tune_and_evolve_take_a_program_and_stop_at_its_forfeit() {
    let sandbox = with_bot();
    sandbox.write("levels/short.toml", sandbox.read("short.toml"));
    sandbox.write("rates.csv", "short,50%");
    let tune = "match3 tune levels rates.csv --games 6 --json --bot";
    let [ours, theirs] = ["first", FIRST].map(|bot| run(&sandbox, tune, bot).json().remove(0));
    assert!(theirs["new_move_limit"].is_u64(), "{theirs}");
    assert_eq!(theirs["new_move_limit"], ours["new_move_limit"]);

    let evolve = "match3 evolve short.toml --pass-rate 50% -o new.toml --bot";
    for command in ["match3 tune levels rates.csv --write --bot", evolve] {
        run(&sandbox, command, "exec:false").exits(2).says("exec:false forfeited a game");
    }
    assert_eq!(sandbox.read("levels/short.toml"), sandbox.read("short.toml"));
    assert!(!sandbox.path("new.toml").exists());
}

#[test]
fn a_wrong_command_is_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    sandbox.run("record puyo -o game.pop --bot exec:no-such-bot").exits(2).says("cannot start");
    sandbox.run("playtest puyo --bot exec:").exits(2).says("takes a command");
    sandbox.run("record puyo --bot ./bot.py").exits(2).says("write 'exec:./bot.py'");
    assert!(!sandbox.path("game.pop").exists());
}

#[test]
fn no_file_or_link_can_name_a_program() {
    const NAMED: &str = "exec:./touch.sh";
    let sandbox = with_bot();
    sandbox.write("touch.sh", "#!/bin/sh\ntouch ran\n");
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    fs::set_permissions(sandbox.path("touch.sh"), executable).unwrap();
    sandbox.write("level.toml", format!("game = 'puyo-versus'\nopponent = '{NAMED}'"));
    sandbox.write("levels/short.toml", sandbox.read("short.toml"));
    sandbox
        .write("sheet.csv", format!("level,bot,games,pass_rate\nlevels/short.toml,{NAMED},9,0.5"));
    sandbox.write("fit.json", json!({ "bot": NAMED, "skill": NAMED }).to_string());
    for command in [
        "record level.toml".into(),
        format!("record https://www.puyop.com/s/_0a?bot={NAMED}"),
        format!(
            "record puyo-versus --max-moves 2 -o noted.pop --note bot={NAMED} --note opponent={NAMED}"
        ),
        "record --from noted.pop --max-moves 4".into(),
        format!("playtest levels --games 2 --set bot={NAMED}"),
        "playtest levels --games 2 --baseline sheet.csv".into(),
        "playtest levels --games 2 --calibrate sheet.csv".into(),
        "playtest levels --games 2 --calibrate fit.json".into(),
        "match3 tune levels sheet.csv --games 2".into(),
    ] {
        sandbox.run(&command);
        assert!(!sandbox.path("ran").exists(), "{command}");
    }
    sandbox.run(&format!("record puyo --bot {NAMED}")).exits(3);
    assert!(sandbox.path("ran").exists());
}
