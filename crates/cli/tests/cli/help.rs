//! The commands and flags are promised to stay, so a line may be added to this snapshot or
//! reworded, but no name may leave it.

use crate::sandbox::Sandbox;

#[test]
fn every_command_keeps_its_flags() {
    insta::assert_snapshot!("help", help_from(&Sandbox::new(), "popcade"));
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Sandbox::new().run(&format!("completions {shell}")).exits(0).says("playtest");
    }
}

#[test]
fn a_command_in_the_wrong_place_is_pointed_to_the_right_one() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("evolve a.toml").exits(2).says("try 'popcade match3 evolve'");
    assert!(!run.err.contains("recover"), "{}", run.err);
    sandbox.run("chain RRRR..").exits(2).says("try 'popcade puyo chain'");
    sandbox.run("match3 playtest").exits(2).says("try 'popcade playtest'");
    sandbox.run("verfy").exits(2).says("'verify'");
}

/// The help of `command`, and then of each command under it.
fn help_from(sandbox: &Sandbox, command: &str) -> String {
    let arguments = command.strip_prefix("popcade").unwrap();
    let help = sandbox.run(&format!("{arguments} --help")).exits(0).out;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.strip_prefix("  ")?.split(' ').next());
    let below = names.filter(|name| !["", "help"].contains(name));
    let below: String =
        below.map(|name| help_from(sandbox, &format!("{command} {name}"))).collect();
    format!("$ {command} --help\n{help}\n{below}")
}
