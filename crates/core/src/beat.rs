//! Which events are animated together, and for how long. Every viewer follows this.

use std::collections::BTreeSet;

use crate::{EffectKind, Motion, PieceId, VerbInfo};

/// The kinds of animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BeatKind {
    /// Pieces are dealt: the opening board, cards, the next pair.
    Deal,
    /// Pieces are taken from one place to another: a swap, a shuffle, a placed pair, a drawn card.
    Carry,
    /// Pieces pop, crack, change or appear where they stand.
    Clear,
    /// Pieces fall or close up, and new ones drop in.
    Fall,
}

impl BeatKind {
    /// One word for it, such as `fall`.
    pub fn name(self) -> &'static str {
        match self {
            BeatKind::Deal => "deal",
            BeatKind::Carry => "carry",
            BeatKind::Clear => "clear",
            BeatKind::Fall => "fall",
        }
    }

    /// `None` for a verb with nothing to animate.
    fn of(verb: &VerbInfo) -> Option<BeatKind> {
        match (verb.effect, verb.name.as_str()) {
            (EffectKind::Count, _) => None,
            (EffectKind::Enter, "deal") => Some(BeatKind::Deal),
            (EffectKind::Enter, "spawn" | "drop") => Some(BeatKind::Fall),
            (EffectKind::Shift, _) | (EffectKind::Carry, "warp") => Some(BeatKind::Fall),
            (EffectKind::Carry, _) if verb.keeps_order => Some(BeatKind::Fall),
            (EffectKind::Carry, _) => Some(BeatKind::Carry),
            (EffectKind::Enter | EffectKind::Leave | EffectKind::Change | EffectKind::Mark, _) => {
                Some(BeatKind::Clear)
            }
        }
    }
}

/// Where an event stands in its beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// Whether it is the beat's first.
    pub opens_beat: bool,
    /// The beat's kind; `None` while it has only counted.
    pub kind: Option<BeatKind>,
    /// The event's tick, from 0. No piece moves twice in a tick, and only a fall has several.
    pub tick: u32,
    /// How long the beat takes, up to and with this event.
    pub millis: u32,
}

/// Groups the events of one move into beats. Falls and spawns come a row at a time, and a whole run
/// of them is one beat, so that pieces drop in one sweep.
#[derive(Clone, Debug, Default)]
pub struct Beats {
    events: usize,
    kind: Option<BeatKind>,
    tick: u32,
    motions: u32,
    moved_in_tick: BTreeSet<PieceId>,
}

impl Beats {
    /// Takes the next event, by its verb and what it did.
    pub fn add(&mut self, verb: Option<&VerbInfo>, motions: &[Motion]) -> Timing {
        let kind = verb.and_then(BeatKind::of);
        let opens_wave = verb.is_some_and(|verb| verb.opens_wave);
        let moves_clock = verb.is_some_and(VerbInfo::moves_clock);
        let changes_kind = self.kind.is_some() && kind.is_some() && kind != self.kind;
        let moves_again = motions.iter().any(|motion| self.moved_in_tick.contains(&motion.id));
        let repeats = moves_again && self.kind != Some(BeatKind::Fall);
        if opens_wave || moves_clock || changes_kind || repeats {
            *self = Beats::default();
        } else if moves_again {
            self.tick += 1;
            self.moved_in_tick.clear();
        }
        self.events += 1;
        self.kind = self.kind.or(kind);
        self.motions = self.motions.saturating_add(motions.len() as u32);
        self.moved_in_tick.extend(motions.iter().map(|motion| motion.id));
        let opens_beat = self.events == 1;
        Timing { opens_beat, kind: self.kind, tick: self.tick, millis: self.millis() }
    }

    fn millis(&self) -> u32 {
        match self.kind {
            None => 0,
            Some(BeatKind::Deal) => 120 + 20 * self.motions.min(44),
            Some(BeatKind::Carry) => 340,
            Some(BeatKind::Clear) => 380,
            // As under gravity, four times as far takes twice as long.
            Some(BeatKind::Fall) => 120 + (130 * 130 * u64::from(self.tick + 1)).isqrt() as u32,
        }
    }
}
