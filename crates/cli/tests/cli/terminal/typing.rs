use super::session::{ENTER, Session};
use crate::sandbox::Sandbox;

#[test]
fn a_command_says_that_it_waits_before_a_field_is_typed() {
    const CTRL_D: &str = "\x04";
    let sandbox = Sandbox::new();
    let mut session = Session::start(&sandbox, "puyo chain --steps");
    session.sees("end it with Ctrl-D").press("RRRR..").press(ENTER).press(CTRL_D);
    assert!(session.sees("chain of 1: 40 points").ends().success());
}
