//! A bot that is chosen at run time.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use popcade_core::Rng;
use popcade_games::{AnyGame, AnyMove, View};

use super::{Bot, Forfeit, ForfeitKind, StandardBot};

/// A standard bot, or one of your own. `Display` gives the name by which reports call it.
///
/// Clones share the bot, and are equal.
#[derive(Clone)]
pub struct AnyBot(Kind);

#[derive(Clone)]
enum Kind {
    Standard(StandardBot),
    Named(Arc<Named>),
}

struct Named {
    name: String,
    /// Keeps the types that hold an `AnyBot` as safe to unwind as those with a standard one.
    bot: AssertUnwindSafe<Box<dyn Bot<AnyGame> + Send>>,
}

impl AnyBot {
    /// A bot of your own, which reports call `name`. An illegal move is a forfeit.
    pub fn new(name: impl Into<String>, bot: impl Bot<AnyGame> + Send + 'static) -> AnyBot {
        let named = Named { name: name.into(), bot: AssertUnwindSafe(Box::new(bot)) };
        AnyBot(Kind::Named(Arc::new(named)))
    }

    /// The standard bot that it is, if it is one.
    pub fn standard(&self) -> Option<StandardBot> {
        match self.0 {
            Kind::Standard(bot) => Some(bot),
            Kind::Named(_) => None,
        }
    }

    #[inline]
    fn bot(&self) -> &dyn Bot<AnyGame> {
        match &self.0 {
            Kind::Standard(bot) => bot,
            Kind::Named(named) => &*named.bot.0,
        }
    }
}

impl From<StandardBot> for AnyBot {
    fn from(bot: StandardBot) -> AnyBot {
        AnyBot(Kind::Standard(bot))
    }
}

impl Bot<AnyGame> for AnyBot {
    #[inline]
    fn choose(&self, view: View<'_, AnyGame>, rng: &mut Rng) -> AnyMove {
        self.bot().choose(view, rng)
    }

    #[inline]
    fn try_choose(&self, view: View<'_, AnyGame>, rng: &mut Rng) -> Result<AnyMove, Forfeit> {
        let mv = self.bot().try_choose(view, rng)?;
        if self.standard().is_none()
            && let Err(refusal) = view.check(mv)
        {
            let cause = format!("the bot chose `{mv}`, which is illegal: {refusal}");
            return Err(Forfeit::new(ForfeitKind::Illegal, cause));
        }
        Ok(mv)
    }

    fn plan(&self, view: View<'_, AnyGame>, rng: &mut Rng) -> Vec<AnyMove> {
        self.bot().plan(view, rng)
    }
}

impl PartialEq for AnyBot {
    fn eq(&self, other: &AnyBot) -> bool {
        match (&self.0, &other.0) {
            (Kind::Standard(ours), Kind::Standard(theirs)) => ours == theirs,
            (Kind::Named(ours), Kind::Named(theirs)) => Arc::ptr_eq(ours, theirs),
            _ => false,
        }
    }
}

impl fmt::Display for AnyBot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Standard(bot) => bot.fmt(f),
            Kind::Named(named) => f.pad(&named.name),
        }
    }
}

impl fmt::Debug for AnyBot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyBot({self})")
    }
}
