//! Taking in a game's definition: its setup against the claim, and its referee.

use std::sync::Arc;

use popcade_core::{Events, LawSet, Referee, Table, printable};
use popcade_games::{AnyGame, AnySetup, Rules};
use popcade_replay::{Definition, Header};

use super::{Checked, VerifyRun};
use crate::replay::Fault;
use crate::replay::rerun::{self, SetupError};
use crate::replay::verify::prices::{self, Prices};

/// What goes with a definition, and so with most games of a file.
#[derive(Clone)]
pub(super) struct DefinitionState {
    definition: Arc<Definition>,
    pub(super) setup: Result<AnySetup, SetupError>,
    pub(super) referee: Option<Arc<dyn Referee>>,
    /// Why each of its games fails before its first move.
    refusal: Option<Refusal>,
}

#[derive(Clone)]
struct Refusal {
    fault: Fault,
    detail: String,
}

impl VerifyRun<'_> {
    /// Goes on to the definition of `header`, unless it is the one in hand.
    pub(super) fn adopt_definition(&mut self, header: &Header) -> Checked {
        let definition = &header.definition;
        let is_new = |state: &DefinitionState| !Arc::ptr_eq(&state.definition, definition);
        if self.definition.as_ref().is_none_or(is_new) {
            self.spend(prices::of_comparing(definition))?;
            match self.definition.as_mut().filter(|state| state.definition == *definition) {
                Some(state) => state.definition = Arc::clone(definition),
                None => self.open_definition(header)?,
            }
        }
        match self.definition.as_ref().and_then(|state| state.refusal.clone()) {
            Some(Refusal { fault, detail }) => Err(self.fail(fault, detail)),
            None => Ok(()),
        }
    }

    fn open_definition(&mut self, header: &Header) -> Checked {
        // Several times what any game has, and little enough to draw in a failure.
        const UPLOAD_SLOTS: u64 = 8192;
        let definition = &header.definition;
        // Parsing a long setup needs all the memory that an upload is allowed.
        self.definition = None;
        self.expected = Events::new();
        let (setup, refusal) = match self.compare_unparsed(header) {
            Ok(()) if self.is_too_large_to_parse(header) => {
                return Err(self.fail(Fault::Budget, "its setup is too large for the budget"));
            }
            Ok(()) => {
                self.spend(prices::of_definition(definition))?;
                let setup = rerun::setup_of::<AnyGame>(header);
                let refusal = self.check_setup(&setup).err();
                (setup, refusal)
            }
            Err(detail) => {
                let error = SetupError::Invalid(detail.clone());
                (Err(error), Some(Refusal { fault: Fault::Claim, detail }))
            }
        };
        let is_vast = prices::slots(header.legend()) > UPLOAD_SLOTS;
        if is_vast && refusal.is_none() && self.verifier.bounds_memory() {
            return Err(self.fail(Fault::Budget, "its table is too large for the budget"));
        }
        let referee = match &setup {
            Ok(setup) => Some(setup.referee()),
            Err(SetupError::OtherEngine) if refusal.is_none() => self.declared_laws(definition),
            Err(_) => None,
        };
        if self.budget.is_some() {
            self.prices = Prices::new(definition, setup.as_ref().ok());
        }
        self.table = Table::new(Arc::clone(header.legend()));
        let definition = Arc::clone(definition);
        let referee = referee.map(Arc::from);
        self.definition = Some(DefinitionState { definition, setup, referee, refusal });
        Ok(())
    }

    /// The largest levels take most of an upload's memory to parse, so they must be claimed.
    fn is_too_large_to_parse(&self, header: &Header) -> bool {
        const UPLOAD_VALUES: usize = 50_000;
        const ROOM: usize = 100;
        if !self.verifier.bounds_memory() {
            return false;
        }
        let claimed = self.verifier.setup.as_ref().map_or(0, |setup| prices::values(&setup.text));
        header.setup().map_or(0, prices::values) > UPLOAD_VALUES.max(claimed + ROOM)
    }

    /// Compares a setup with the claim as far as can be done without parsing it.
    fn compare_unparsed(&self, header: &Header) -> Result<(), String> {
        let (Some(claimed), Some(text)) = (&self.verifier.setup, header.setup()) else {
            return Ok(());
        };
        match rerun::check_version(header) {
            Ok(()) if claimed.could_be(text) => Ok(()),
            Ok(()) => claimed.compare_rules(text).and(Err("its setup is far too long".into())),
            Err(_) if header.game() != claimed.setup.game() => {
                Err(format!("it is a game of `{}`", printable(header.game())))
            }
            // A setup has the lowest version that can express it, so the claimed one has no other.
            Err(error) if claimed.compare_rules(text).is_ok() => {
                Err(format!("it cannot be re-run: {error}"))
            }
            Err(_) => Ok(()),
        }
    }

    fn check_setup(&self, setup: &Result<AnySetup, SetupError>) -> Result<(), Refusal> {
        match (setup, &self.verifier.setup) {
            (Ok(setup), Some(claimed)) => claimed
                .compare(setup, self.verifier.allows_boosters)
                .map_err(|detail| Refusal { fault: Fault::Claim, detail }),
            (Err(SetupError::Invalid(detail)), _) => {
                Err(Refusal { fault: Fault::Setup, detail: detail.clone() })
            }
            (Err(error @ SetupError::OtherEngine), _) if self.verifier.has_claim() => {
                Err(Refusal {
                    fault: Fault::Claim,
                    detail: format!("it cannot be re-run: {error}"),
                })
            }
            _ => Ok(()),
        }
    }

    /// The referee of another engine's game, if it declares any law that needs one.
    fn declared_laws(&mut self, definition: &Definition) -> Option<Box<dyn Referee>> {
        let laws = LawSet::new(&definition.laws, &definition.legend, |error| {
            let problem = format!("the law `{}` was not checked: {}", error.law(), error.reason());
            self.leave_unchecked(&printable(&problem));
        });
        (!laws.is_empty()).then(|| Box::new(laws) as Box<dyn Referee>)
    }
}
