//! The methods that need no folder.

use popcade::Setup;
use popcade::bots::StandardBot;
use popcade::playtest::Playtest;
use popcade_workbench::Workbench;
use serde_json::{Value, json};

const POND: &str = "game = 'match3'\nmoves = 8\n[goals]\nred = 9\n";

fn ask(workbench: &Workbench, method: &str, params: Value) -> Value {
    let request = json!({ "method": method, "params": params }).to_string();
    serde_json::from_str(&workbench.answer(request.as_bytes())).unwrap()
}

/// The result of a call to a workbench that remembers nothing.
fn call(method: &str, params: Value) -> Value {
    let mut answer = ask(&Workbench::default(), method, params);
    assert_eq!(answer["error"], Value::Null, "{method}");
    answer["result"].take()
}

fn refusal(method: &str, params: Value) -> Value {
    ask(&Workbench::default(), method, params)["error"].take()
}

/// The result of each slice of a job.
fn run(work: Value, steps: u64) -> Vec<Value> {
    let workbench = Workbench::default();
    assert_eq!(
        ask(&workbench, "job.start", json!({ "job": 1, "work": work }))["result"],
        json!({})
    );
    let mut results = Vec::new();
    loop {
        let mut answer = ask(&workbench, "job.advance", json!({ "job": 1, "steps": steps }));
        results.push(answer["result"]["result"].take());
        if answer["result"]["over"].as_bool().unwrap() {
            return results;
        }
    }
}

#[test]
fn a_bad_request_gets_an_error() {
    let workbench = Workbench::default();
    for request in ["", "[]", "{\"method\": 3}", "{\"method\": \"no\"}", &"[".repeat(10_000)] {
        assert!(workbench.answer(request.as_bytes()).starts_with(r#"{"error":{"kind":"request""#));
    }
    assert_eq!(refusal("level.edit", json!({}))["message"], "level.edit: missing field `text`");
    assert_eq!(refusal("folder.list", json!({}))["kind"], "request");
    assert_eq!(refusal("game.show", json!({ "save": "AAAA" }))["kind"], "replay");
    assert_eq!(refusal("level.edit", json!({ "text": "#".repeat(2 << 20) }))["kind"], "too_large");
}

#[test]
fn every_example_game_and_bot_on_offer_works() {
    let about = call("about", json!({}));
    let examples = about["examples"].as_array().unwrap();
    assert!(examples.len() > 10);
    let texts = examples.iter().map(|example| &example["text"]);
    for text in texts.chain(about["games"].as_array().unwrap()) {
        let game = call("game.start", json!({ "text": text, "seed": 1 }));
        let legal = game["legal"].as_array().unwrap();
        assert!(legal.iter().all(|mv| mv["cells"][0][0].is_string()), "{legal:?}");
        call("game.play", json!({ "save": game["save"], "move": legal[0]["text"] }));
    }
    for bot in about["bots"].as_array().unwrap() {
        call("level.sample", json!({ "text": POND, "bot": bot, "seed": 1 }));
    }
}

#[test]
fn a_stroke_changes_only_its_letters_and_a_fault_names_its_cell() {
    let text = "game = 'match3' # mine\nboard = '# ? ? / ? ? ?'\n";
    let edits = json!([
        { "paint": { "grid": "board", "cells": [[1, 0], [1, 2]], "letter": "C" } },
        { "place": { "piece": "jelly", "cells": [[0, 0]] } },
    ]);
    let level = call("level.edit", json!({ "text": text, "edits": edits }));
    let start = "game = 'match3' # mine\nboard = '# ? ? / C ? C'\n";
    assert!(level["text"].as_str().unwrap().starts_with(start));
    assert_eq!(level["grids"]["board"], json!(["#??", "C?C"]));
    assert_eq!(level["faults"][0]["grid"], "floor");
    assert_eq!(level["faults"][0]["cell"], json!([0, 0]));

    let outside = json!([{ "paint": { "grid": "board", "cells": [[2, 0]], "letter": "C" } }]);
    let error = refusal("level.edit", json!({ "text": text, "edits": outside }));
    assert_eq!(error["message"], "the board has no cell 2,0");
}

#[test]
fn every_piece_has_a_look_even_in_a_faulty_level() {
    let text = "game = 'match3'\nmoves = -1\n[elements.vase]\nlike = 'crate'\nhp = 3\ntint = '#102030'\n\
        [elements.urn]\nhp = 0";
    let level = call("level.edit", json!({ "text": text }));
    assert_eq!(level["faults"][0]["key"], "moves");
    let pieces = level["pieces"].as_array().unwrap();
    let piece = |meaning: &str| pieces.iter().find(|piece| piece["meaning"] == meaning).unwrap();
    assert_eq!(piece("vase 3")["kind"]["color"], "#102030");
    assert_eq!(piece("vase 3")["number"], 3);
    assert_eq!(piece("slab 4 2x2")["rows"], 2);
    assert_eq!(piece("wrapped")["anyColor"], true);

    let about = call("about", json!({}));
    let examples = about["examples"].as_array().unwrap().iter();
    for example in examples {
        let level = call("level.edit", json!({ "text": example["text"] }));
        // SameGame allows plain tiles alone.
        if level["values"]["mode"] == "samegame" {
            assert!(level["pieces"].as_array().unwrap().iter().any(|it| it["meaning"] == "tile"));
            continue;
        }
        let lists = [&level["palette"], &level["pieces"]];
        for piece in lists.into_iter().filter_map(Value::as_array).flatten() {
            let meaning = piece["meaning"].as_str().unwrap();
            let is_piece = !["empty", "hole", "pipe", "spawner", "exit"].contains(&meaning);
            assert_eq!(piece["kind"].is_object(), is_piece, "{meaning} in {}", example["name"]);
        }
    }
}

#[test]
fn a_playtest_in_slices_ends_as_one_done_at_once() {
    let slices = run(json!({ "playtest": { "text": POND, "bot": "target", "games": 50 } }), 20);
    let games = Vec::from_iter(slices.iter().map(|slice| &slice["report"]["games"]));
    assert_eq!(games, [20, 40, 50]);
    let whole = Playtest::new().games(50).run(&POND.parse::<Setup>().unwrap(), StandardBot::TARGET);
    let whole: Value = serde_json::from_str(&json!(whole.report()).to_string()).unwrap();
    assert_eq!(slices[2]["report"], whole);
}

#[test]
fn a_job_can_be_stopped_with_its_result_or_dropped() {
    let workbench = Workbench::default();
    let work = json!({ "playtest": { "text": POND, "bot": "target", "games": 1_000_000_000 } });
    let advance = |job: u32, stop: bool| {
        ask(&workbench, "job.advance", json!({ "job": job, "steps": 5, "stop": stop }))
    };
    for job in [1, 2] {
        ask(&workbench, "job.start", json!({ "job": job, "work": work }));
        assert_eq!(advance(job, false)["result"]["over"], false);
    }
    let stopped = advance(1, true)["result"].take();
    assert_eq!(stopped["over"], true);
    assert_eq!(stopped["result"]["report"]["games"], 5);
    ask(&workbench, "job.drop", json!({ "job": 2 }));
    assert_eq!(advance(2, false)["error"]["kind"], "missing");
}

#[test]
fn forgotten_jobs_make_room_and_one_in_use_stays() {
    let workbench = Workbench::default();
    let work = json!({ "playtest": { "text": POND, "bot": "first", "games": 1000 } });
    let advance = |job: u32| ask(&workbench, "job.advance", json!({ "job": job, "steps": 1 }));
    for job in 0..100 {
        ask(&workbench, "job.start", json!({ "job": job, "work": work }));
        assert_eq!(advance(0)["error"], Value::Null);
    }
    assert_eq!(advance(1)["error"]["kind"], "missing");
}

#[test]
fn a_match_offers_landings_on_the_persons_own_field() {
    let start = json!({ "text": "puyo-versus", "seed": 0, "seat": 1, "bot": "first" });
    let game = call("game.start", start);
    let legal = game["legal"].as_array().unwrap();
    let upright = legal.iter().find(|mv| mv["text"] == "3N").unwrap();
    assert_eq!(upright["cells"], json!([["field_1", 12, 2], ["field_1", 11, 2]]));
    assert_eq!(game["bot"], "first");
}

#[test]
fn no_message_can_name_a_program_as_a_bot() {
    let bot = "exec:true";
    let save = call("game.start", json!({ "text": "maid", "seed": 0 }))["save"].take();
    let job = |kind: &str| {
        let order = json!({ "text": POND, "bot": bot, "games": 1, "rate": 0.5 });
        json!({ "job": 1, "work": { kind: order } })
    };
    for (method, params) in [
        ("game.start", json!({ "text": "puyo-versus", "seed": 0, "bot": bot })),
        ("game.play", json!({ "save": save, "move": "0", "bot": bot })),
        ("level.sample", json!({ "text": POND, "seed": 0, "bot": bot })),
        ("job.start", job("playtest")),
        ("job.start", job("tune")),
        ("job.start", job("evolve")),
    ] {
        let error = refusal(method, params);
        assert!(
            error["message"].as_str().is_some_and(|it| it.contains("bot")),
            "{method}: {error}"
        );
    }
}

#[test]
fn bots_reply_and_undo_takes_their_moves_back_too() {
    let start = call("game.start", json!({ "text": "maid", "seed": 3, "seat": 0 }));
    assert_eq!(start["canUndo"], false);
    let mv = &start["legal"][0]["text"];
    let played = call("game.play", json!({ "save": start["save"], "seat": 0, "move": mv }));
    assert_eq!(played["status"]["standing"], "toMove");
    assert!(played["moves"].as_array().unwrap().len() > 1);
    let undone = call("game.undo", json!({ "save": played["save"], "seat": 0 }));
    assert_eq!(undone["save"], start["save"]);
}

#[test]
fn a_refused_move_has_its_kind_and_a_booster_is_counted() {
    let text = "game = 'match3'\n[boosters]\nhammer = 2";
    let game = call("game.start", json!({ "text": text, "seed": 1 }));
    let play = |mv: &str| json!({ "save": game["save"], "move": mv });
    assert_eq!(refusal("game.play", play("0,0 5,5"))["kind"], "not_neighbors");
    assert_eq!(call("game.play", play("hammer 1,1"))["boosters"], json!({ "hammer": 1 }));
}

#[test]
fn a_game_taken_over_verifies_and_parts_from_its_replay_at_the_new_move() {
    let sample = call("level.sample", json!({ "text": "puyo", "bot": "first", "seed": 5 }));
    let game = call("game.start", json!({ "replay": sample["replay"], "game": 0, "move": 2 }));
    assert_eq!(game["status"]["movesPlayed"], 2);
    let game = call("game.play", json!({ "save": game["save"], "move": "6N" }));
    let replay = call("game.replay", json!({ "save": game["save"] }))["replay"].take();
    assert_eq!(run(json!({ "verify": { "replay": replay } }), 1)[0]["report"]["verdict"], "sound");
    let both = json!({ "replays": [sample["replay"], replay], "names": ["a", "b"] });
    assert_eq!(call("replay.diff", both)["page"]["difference"]["move"], 3);
}

#[test]
fn a_puzzle_is_solved_and_comes_back_from_its_link() {
    let text = "game = 'puyo'\nboard = '.Y..../.Y..../.RYG../.RYG..'\npairs = 'GG RR'\n\
        [goals]\nchain = { exactly = 3 }\nclear = 'all'";
    let mut position = call("puyo.read", json!({ "text": text }));
    let solved = run(json!({ "solve": { "position": position } }), 1).pop().unwrap();
    assert_eq!(solved["count"], 2);
    assert_eq!(solved["solutions"][1]["moves"], json!(["3N", "1N"]));

    position["steps"][0]["place"] = "3N".into();
    position["steps"][1]["place"] = "1N".into();
    let look = call("puyo.look", json!({ "position": position }));
    assert_eq!(look["outcome"], "won");
    assert_eq!(look["chain"]["score"], 40 + 320 + 640);
    let link = look["links"].as_array().unwrap().iter().find(|link| link["site"] == "ishikawa");
    assert_eq!(call("puyo.read", json!({ "text": link.unwrap()["url"] })), position);
}

#[test]
fn no_request_can_name_a_program_as_a_bot() {
    const BOT: &str = "exec:true";
    let work = json!({ "playtest": { "text": POND, "bot": BOT, "games": 1 } });
    for (method, params) in [
        ("game.start", json!({ "text": "puyo-versus", "seed": 1, "bot": BOT })),
        ("level.sample", json!({ "text": POND, "seed": 1, "bot": BOT })),
        ("job.start", json!({ "job": 1, "work": work })),
    ] {
        let refusal = refusal(method, params).to_string();
        assert!(refusal.contains("a program cannot be the bot here"), "{method}: {refusal}");
    }
}
