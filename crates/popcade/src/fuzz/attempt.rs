//! Asking about one case, and judging what comes back.

use serde_json::Value;

use super::answer::Comparison;
use super::case::Case;
use super::{Program, ProgramError, ProgramErrorKind};
use crate::program::quote;

/// A case, and what the program made of it.
#[derive(Clone)]
pub(super) struct Attempt<C> {
    pub(super) case: C,
    /// Null if the program gave no answer.
    pub(super) got: Value,
    /// One for each key that it gave.
    pub(super) comparisons: Vec<Comparison>,
    pub(super) error: Option<ProgramError>,
}

/// How an attempt turned out. Shrinking keeps to one kind of failure.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Right,
    Wrong,
    NoAnswer(ProgramErrorKind),
}

impl<C: Case> Attempt<C> {
    pub(super) fn by_json(program: &mut Program, case: C) -> Attempt<C> {
        let answer = program.ask(&case.question());
        Attempt::judge(case, answer)
    }

    pub(super) fn by_text(program: &Program, case: C) -> Attempt<C> {
        let answer = program.run(&case.text()).map(|text| {
            let object = serde_json::from_str(&text).ok().filter(Value::is_object);
            object.or_else(|| C::read_plain(&text)).unwrap_or_else(|| text.trim_end().into())
        });
        Attempt::judge(case, answer)
    }

    fn judge(case: C, answer: Result<Value, ProgramError>) -> Attempt<C> {
        let got = match answer {
            Ok(got) => got,
            Err(error) => return Attempt::failed(case, error),
        };
        let expected = case.expected();
        let comparisons: Vec<_> =
            C::KEYS.iter().filter_map(|key| key.compare(&expected, &got)).collect();
        let error = comparisons.is_empty().then(|| says_nothing::<C>(&got));
        Attempt { case, got, comparisons, error }
    }

    pub(super) fn failed(case: C, error: ProgramError) -> Attempt<C> {
        Attempt { case, got: Value::Null, comparisons: Vec::new(), error: Some(error) }
    }

    pub(super) fn verdict(&self) -> Verdict {
        match &self.error {
            Some(error) => Verdict::NoAnswer(error.kind()),
            None if self.comparisons.iter().all(Comparison::agrees) => Verdict::Right,
            None => Verdict::Wrong,
        }
    }
}

fn says_nothing<C: Case>(got: &Value) -> ProgramError {
    let message = match got.as_str() {
        Some("") => "the program printed no answer".into(),
        Some(text) => format!(
            "the program printed {}, which is not {}; noise belongs on standard error",
            quote(text),
            C::PLAIN_ANSWER
        ),
        None => {
            let keys: Vec<_> = C::KEYS.iter().map(|key| format!("`{}`", key.name)).collect();
            format!(
                "the program printed {}, which has no answer key: give a JSON object with any of {}",
                quote(&got.to_string()),
                keys.join(", ")
            )
        }
    };
    ProgramError::new(ProgramErrorKind::Noise, message, String::new())
}
