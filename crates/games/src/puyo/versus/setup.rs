//! The settings of a match, and their checks.

use std::sync::Arc;

use super::SEATS;
use super::timing::FRAMES_PER_SECOND;
use crate::TextError;
use crate::puyo::chain::TARGET_POINTS;
use crate::puyo::queue::QUEUE_PAIRS;
use crate::puyo::{Field, HiddenGarbage, Pair, Puyo};

/// An hour.
pub(super) const MAX_SECONDS: u32 = 3600;
pub(super) const MAX_GARBAGE: u32 = 100_000;

/// A match for two. The default deals four colours on empty fields.
///
/// `FromStr` reads a level file.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup(Arc<SetupBuilder>);

/// The settings of a [`Setup`], not yet checked.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct SetupBuilder {
    name: Option<String>,
    colors: u8,
    margin_time: u32,
    time_limit: u32,
    drop_bonus: bool,
    hidden_garbage: HiddenGarbage,
    pairs: Option<Vec<Pair>>,
    fields: [Field; 2],
    garbage: [u32; 2],
    has_unknown_seat: bool,
}

/// A setting that is refused.
pub(super) struct Fault {
    /// The seat in whose table the key stands, if it is not the level's own.
    pub(super) seat: Option<usize>,
    pub(super) key: &'static str,
    pub(super) message: String,
}

impl Setup {
    /// The default settings, to change.
    pub fn builder() -> SetupBuilder {
        SetupBuilder {
            name: None,
            colors: 4,
            margin_time: 96,
            time_limit: 600,
            drop_bonus: false,
            hidden_garbage: HiddenGarbage::default(),
            pairs: None,
            fields: [Field::new(); 2],
            garbage: [0; 2],
            has_unknown_seat: false,
        }
    }

    /// These settings, to change.
    pub fn to_builder(&self) -> SetupBuilder {
        SetupBuilder::clone(&self.0)
    }

    pub(super) fn level_name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// The number of colours dealt.
    pub fn colors(&self) -> u8 {
        self.0.colors
    }

    /// The seconds after which garbage starts to cost fewer points.
    pub fn margin_time(&self) -> u32 {
        self.0.margin_time
    }

    /// The seconds after which the match is a draw.
    pub fn time_limit(&self) -> u32 {
        self.0.time_limit
    }

    /// Whether steering a pair down earns points.
    pub fn drop_bonus(&self) -> bool {
        self.0.drop_bonus
    }

    /// The rule for garbage in the hidden row.
    pub fn hidden_garbage(&self) -> HiddenGarbage {
        self.0.hidden_garbage
    }

    /// The scripted queue, which repeats; `None` if the seed deals it.
    pub fn pairs(&self) -> Option<&[Pair]> {
        self.0.pairs.as_deref()
    }

    /// The starting field of `seat`. It is empty unless that is 0 or 1.
    pub fn field(&self, seat: u8) -> Field {
        self.0.fields.get(usize::from(seat)).copied().unwrap_or_default()
    }

    /// The garbage that is committed to `seat` at the start.
    pub fn garbage(&self, seat: u8) -> u32 {
        self.0.garbage.get(usize::from(seat)).copied().unwrap_or(0)
    }

    /// The frame on which the match is a draw. Nothing else happens on it.
    #[inline]
    pub fn last_frame(&self) -> u32 {
        self.0.time_limit * FRAMES_PER_SECOND
    }

    /// The points that make one garbage puyo on `frame`.
    #[inline]
    pub fn target_at(&self, frame: u32) -> u32 {
        const TARGETS: [u32; 11] = [52, 35, 26, 17, 13, 8, 6, 4, 3, 2, 1];
        const FRAMES_EACH: u32 = 16 * FRAMES_PER_SECOND;
        match frame.checked_sub(self.0.margin_time * FRAMES_PER_SECOND) {
            Some(late) => TARGETS[((late / FRAMES_EACH) as usize).min(TARGETS.len() - 1)],
            None => TARGET_POINTS,
        }
    }
}

impl Default for Setup {
    fn default() -> Setup {
        Setup::builder().build().expect("the defaults are valid")
    }
}

impl SetupBuilder {
    /// Names the level.
    pub fn name(self, name: impl Into<String>) -> SetupBuilder {
        SetupBuilder { name: Some(name.into()), ..self }
    }

    /// Deals 3 to 5 colours. The default is 4.
    pub fn colors(self, colors: u8) -> SetupBuilder {
        SetupBuilder { colors, ..self }
    }

    /// Lowers the target from 0 to 3,600 seconds on. The default is 96.
    pub fn margin_time(self, seconds: u32) -> SetupBuilder {
        SetupBuilder { margin_time: seconds, ..self }
    }

    /// Calls a draw after 1 to 3,600 seconds. The default is 600.
    pub fn time_limit(self, seconds: u32) -> SetupBuilder {
        SetupBuilder { time_limit: seconds, ..self }
    }

    /// Gives a point for each two frames in which a pair is steered down. It is off by default.
    pub fn drop_bonus(self, drop_bonus: bool) -> SetupBuilder {
        SetupBuilder { drop_bonus, ..self }
    }

    /// Sets the rule for garbage in the hidden row.
    pub fn hidden_garbage(self, hidden_garbage: HiddenGarbage) -> SetupBuilder {
        SetupBuilder { hidden_garbage, ..self }
    }

    /// Gives both seats these 1 to 128 pairs over and over, whatever the seed.
    pub fn pairs(self, pairs: impl IntoIterator<Item = Pair>) -> SetupBuilder {
        SetupBuilder { pairs: Some(pairs.into_iter().collect()), ..self }
    }

    /// Starts seat 0 or 1 from `field`, which must be settled and alive, with nothing to pop.
    pub fn field(mut self, seat: u8, field: Field) -> SetupBuilder {
        match self.fields.get_mut(usize::from(seat)) {
            Some(start) => *start = field,
            None => self.has_unknown_seat = true,
        }
        self
    }

    /// Commits up to 100,000 garbage puyos to seat 0 or 1 at the start. They count as made by the
    /// other seat, which can have none waiting itself.
    pub fn garbage(mut self, seat: u8, count: u32) -> SetupBuilder {
        match self.garbage.get_mut(usize::from(seat)) {
            Some(start) => *start = count,
            None => self.has_unknown_seat = true,
        }
        self
    }

    /// Checks the settings.
    pub fn build(self) -> Result<Setup, TextError> {
        self.check().map_err(|fault| TextError::new(fault.message))
    }

    /// As [`SetupBuilder::build`], with the key that is at fault.
    pub(super) fn check(self) -> Result<Setup, Fault> {
        let require = |holds: bool, key, rule: &str| {
            let message = || format!("`{key}` must {rule}");
            if holds { Ok(()) } else { Err(Fault { seat: None, key, message: message() }) }
        };
        let name_bytes = self.name.as_ref().map_or(0, String::len);
        let pairs = self.pairs.as_ref().map_or(QUEUE_PAIRS, Vec::len);
        require(!self.has_unknown_seat, "seat", "be 0 or 1")?;
        require(name_bytes <= 200, "name", "have at most 200 bytes")?;
        require((3..=5).contains(&self.colors), "colors", "be from 3 to 5")?;
        require(self.margin_time <= MAX_SECONDS, "margin_time", "be at most 3600 seconds")?;
        let has_time = (1..=MAX_SECONDS).contains(&self.time_limit);
        require(has_time, "time_limit", "be from 1 to 3600 seconds")?;
        require((1..=QUEUE_PAIRS).contains(&pairs), "pairs", "number from 1 to 128")?;
        SEATS.into_iter().try_for_each(|seat| self.check_seat(seat))?;
        Ok(Setup(Arc::new(self)))
    }

    fn check_seat(&self, seat: usize) -> Result<(), Fault> {
        let require = |holds: bool, key, rule: &str| {
            let message = || format!("the `{key}` of seat {seat} must {rule}");
            if holds { Ok(()) } else { Err(Fault { seat: Some(seat), key, message: message() }) }
        };
        let mut field = self.fields[seat];
        let has_hard = field.cells().any(|cell| cell == Some(Puyo::HardGarbage));
        require(!has_hard, "board", "hold no hard garbage")?;
        require(field.is_settled(), "board", "have no puyo over a gap")?;
        require(!field.is_dead(), "board", "leave row 12 of column 3 empty")?;
        require(field.resolve(self.hidden_garbage).length == 0, "board", "have no group of four")?;
        require(self.garbage[seat] <= MAX_GARBAGE, "garbage", "be at most 100000")?;
        let is_alone = seat == 0 || self.garbage.contains(&0);
        require(is_alone, "garbage", "be 0, since garbage never waits for both seats at once")
    }
}
