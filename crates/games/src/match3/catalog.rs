//! A level's legend, and how its pieces, grids, counters and verbs are numbered.
//!
//! Replays hold these numbers. So whatever later rules add goes after all that the first rules
//! have, and only in the legend of a level that uses it.

mod kinds;

use std::sync::Arc;

use popcade_core::{
    CounterId, CounterInfo, EffectKind, Fixture, GridId, GridInfo, Layout, Legend, LegendError,
    Piece, Slot, SlotSet, Verb, VerbInfo,
};

use super::booster::Booster;
use super::level::{GoalKind, Ground, Level};
use super::piece::{Content, Layer};
use super::special::Special;
use super::style::Mode;
use kinds::Kinds;

#[derive(Debug)]
pub(super) struct Catalog {
    pub(super) legend: Arc<Legend>,
    /// By layer; `None` for a layer that the level leaves bare.
    pub(super) layers: [Option<LayerVerbs>; 4],
    pub(super) verbs: Verbs,
    pub(super) later: LaterVerbs,
    /// By goal. A goal of score has the score's own counter.
    pub(super) goals: Vec<Counter>,
    /// By booster; `None` for one that is not allowed.
    pub(super) boosters: [Option<Counter>; 4],
    /// The specials that the legend lists.
    pub(super) specials: Vec<Special>,
    kinds: Kinds,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LayerVerbs {
    pub(super) grid: GridId,
    pub(super) deal: Verb,
    pub(super) pop: Verb,
    pub(super) hit: Verb,
    pub(super) tick: Verb,
    /// A change on the board, where it replaces a piece, and an entry on the other layers.
    pub(super) spread: Verb,
}

/// A counter and the verb that adds to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counter {
    pub(super) id: CounterId,
    pub(super) verb: Verb,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Verbs {
    pub(super) moves: Counter,
    pub(super) score: Counter,
    pub(super) waves: Counter,
    pub(super) shuffles: Counter,
    pub(super) stuck: Counter,
    /// Takes from the moves, in the bonus.
    pub(super) bonus: Verb,
    pub(super) swap: Verb,
    pub(super) fall: Verb,
    pub(super) spawn: Verb,
    pub(super) slide: Verb,
    pub(super) warp: Verb,
    pub(super) shuffle: Verb,
    pub(super) strike: Verb,
    pub(super) blast: Verb,
    pub(super) convert: Verb,
    pub(super) arm: Verb,
    pub(super) make: Verb,
}

/// The verbs of the second rules. Each is `None` in a level that has no use for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct LaterVerbs {
    pub(super) tap: Option<Verb>,
    pub(super) fly: Option<Verb>,
    pub(super) land: Option<Verb>,
    pub(super) close: Option<Verb>,
    pub(super) start: Option<Verb>,
    /// Those of covers that ride.
    pub(super) ride_fall: Option<Verb>,
    pub(super) ride_slide: Option<Verb>,
    pub(super) ride_warp: Option<Verb>,
    /// By layer.
    pub(super) put: [Option<Verb>; 4],
    pub(super) replace: [Option<Verb>; 4],
    pub(super) heal: [Option<Verb>; 4],
    pub(super) paint: Option<Verb>,
    pub(super) step: Option<Verb>,
}

impl Catalog {
    pub(super) fn new(level: &Level) -> Result<Catalog, LegendError> {
        let mut list = Declarations::default();
        let layers = Layer::ALL.map(|layer| list.layer(level, layer));
        let board = layers[Layer::Board as usize].expect("every level has a board").grid;
        let verbs = list.verbs(level, board);
        let goals = level.goals.iter().map(|goal| match goal.kind {
            GoalKind::Score => verbs.score,
            kind => list.counter("collect", level.goal_name(kind), Some(goal.amount), false),
        });
        let goals = goals.collect();
        let boosters = Booster::ALL.map(|booster| {
            (level.boosters[booster as usize] > 0)
                .then(|| list.counter("booster", booster.name(), None, false))
        });
        let later = list.later_verbs(level, layers.map(|verbs| verbs.map(|verbs| verbs.grid)));
        let specials: Vec<_> = level.legend_specials().collect();
        let (kinds, pieces) = Kinds::of(level, &specials);
        let legend = Arc::new(Legend::new(list.grids, pieces, list.counters, list.verbs)?);
        Ok(Catalog { legend, layers, verbs, later, goals, boosters, specials, kinds })
    }

    /// The piece that shows `content` at `slot`.
    #[inline(always)]
    pub(super) fn piece(&self, level: &Level, slot: Slot, content: Content) -> Piece {
        let kinds = &self.kinds;
        let Content { color, special, element, count, stage } = content;
        let (kind, number) = match element {
            None => (kinds.tiles[special.map_or(0, |special| special as usize)] + color, 0),
            Some(index) => {
                let element = level.element(index);
                let part = kinds.parts[element.layer as usize][level.index(slot)];
                let is_part = part > 0 && kinds.meanings[part - 1].element == Some(index);
                let kind =
                    if is_part { part as u8 } else { kinds.elements[usize::from(index)] + color };
                let kind = if stage == 0 { kind } else { kinds.at_stage(kind, stage) };
                // One hit point goes without saying.
                (kind, count + u8::from(count > 0 && element.countdown == 0))
            }
        };
        Piece::new(kind).expect("kinds count from 1").with_number(number)
    }

    /// What `piece` stands for; `None` if it is not in the legend.
    #[inline]
    pub(super) fn content(&self, level: &Level, piece: Piece) -> Option<Content> {
        let content = *self.kinds.meanings.get(usize::from(piece.kind()) - 1)?;
        let counts_down = content.element.is_some_and(|index| level.element(index).countdown > 0);
        Some(Content { count: piece.number().saturating_sub(u8::from(!counts_down)), ..content })
    }

    /// The verbs of the board, or of another layer that the level puts pieces on.
    #[inline]
    pub(super) fn layer(&self, layer: Layer) -> &LayerVerbs {
        self.layers[layer as usize].as_ref().expect("a layer that holds pieces has a grid")
    }
}

#[derive(Default)]
struct Declarations {
    grids: Vec<GridInfo>,
    counters: Vec<CounterInfo>,
    verbs: Vec<VerbInfo>,
}

impl Declarations {
    fn verb(&mut self, verb: VerbInfo) -> Verb {
        self.verbs.push(verb);
        Verb(self.verbs.len() as u8 - 1)
    }

    fn counter(&mut self, verb: &str, name: &str, target: Option<i64>, quiet: bool) -> Counter {
        let id = CounterId(self.counters.len() as u8);
        let mut info = CounterInfo::new(name);
        info.target = target;
        info.quiet = quiet;
        self.counters.push(info);
        Counter { id, verb: self.verb(VerbInfo::counting(verb, id)) }
    }

    fn layer(&mut self, level: &Level, layer: Layer) -> Option<LayerVerbs> {
        let is_board = layer == Layer::Board;
        if !is_board && level.elements.iter().all(|element| element.layer != layer) {
            return None;
        }
        let grid = GridId(self.grids.len() as u8);
        let mut info =
            GridInfo::new(layer.name(), Layout::Columns, level.size.columns, level.size.rows);
        info.holes =
            SlotSet::of(level.size.rows, level.slots().filter(|&slot| !level.is_open(slot)));
        info.fixtures = if is_board { fixtures(level) } else { Vec::new() };
        self.grids.push(info);
        let mut verb = |name, effect| self.verb(VerbInfo::on_grid(name, effect, grid));
        Some(LayerVerbs {
            grid,
            deal: verb("deal", EffectKind::Enter),
            pop: verb("pop", EffectKind::Leave),
            hit: verb("hit", EffectKind::Change),
            tick: verb("tick", EffectKind::Change),
            spread: verb("spread", if is_board { EffectKind::Change } else { EffectKind::Enter }),
        })
    }

    fn verbs(&mut self, level: &Level, board: GridId) -> Verbs {
        let on_board = |name, effect| VerbInfo::on_grid(name, effect, board);
        let score_goal = level.goals.iter().find(|goal| goal.kind == GoalKind::Score);
        let moves = self.counter("moves", "moves", None, !level.has_move_limit());
        let verbs = Verbs {
            moves,
            score: self.counter("score", "score", score_goal.map(|goal| goal.amount), false),
            waves: self.counter("wave", "waves", None, true),
            shuffles: self.counter("shuffles", "shuffles", None, true),
            stuck: self.counter("stuck", "stuck", None, true),
            bonus: self.verb(VerbInfo::counting("bonus", moves.id)),
            swap: self.verb(on_board("swap", EffectKind::Carry)),
            fall: self.verb(on_board("fall", EffectKind::Shift).keeping_order()),
            spawn: self.verb(on_board("spawn", EffectKind::Enter)),
            slide: self.verb(on_board("slide", EffectKind::Shift)),
            warp: self.verb(on_board("warp", EffectKind::Carry)),
            shuffle: self.verb(on_board("shuffle", EffectKind::Carry)),
            strike: self.verb(on_board("strike", EffectKind::Mark)),
            blast: self.verb(on_board("blast", EffectKind::Mark)),
            convert: self.verb(on_board("convert", EffectKind::Change)),
            arm: self.verb(on_board("arm", EffectKind::Change)),
            make: self.verb(on_board("make", EffectKind::Enter)),
        };
        self.verbs[usize::from(verbs.waves.verb.0)].opens_wave = true;
        verbs
    }

    fn later_verbs(&mut self, level: &Level, grids: [Option<GridId>; 4]) -> LaterVerbs {
        use EffectKind::{Carry, Change, Enter, Mark, Shift};
        let has_flyers = level.has_flyers();
        let has_riders = level.elements.iter().any(|element| element.rides);
        let has_reactions = level.reactions().next().is_some();
        let mut verb = |is_used: bool, layer: Layer, name, effect| {
            let info = VerbInfo::on_grid(name, effect, grids[layer as usize].filter(|_| is_used)?);
            Some(self.verb(if name == "fall" { info.keeping_order() } else { info }))
        };
        LaterVerbs {
            tap: verb(level.style.colorless, Layer::Board, "tap", Mark),
            fly: verb(has_flyers, Layer::Board, "fly", Mark),
            land: verb(has_flyers, Layer::Board, "land", Mark),
            close: verb(level.style.mode == Mode::SameGame, Layer::Board, "close", Shift),
            start: verb(!level.start.is_empty(), Layer::Board, "start", Change),
            ride_fall: verb(has_riders, Layer::Cover, "fall", Shift),
            ride_slide: verb(has_riders, Layer::Cover, "slide", Shift),
            ride_warp: verb(has_riders, Layer::Cover, "warp", Carry),
            put: Layer::ALL.map(|layer| verb(has_reactions, layer, "put", Enter)),
            replace: Layer::ALL.map(|layer| verb(has_reactions, layer, "replace", Change)),
            heal: Layer::ALL.map(|layer| verb(has_reactions, layer, "heal", Change)),
            paint: verb(has_reactions, Layer::Board, "paint", Change),
            step: verb(has_reactions, Layer::Board, "step", Carry),
        }
    }
}

fn fixtures(level: &Level) -> Vec<Fixture> {
    let spawners =
        level.spawners.iter().flat_map(|spawner| &spawner.slots).map(|&slot| ("spawner", slot));
    let exits = level.exits.iter().map(|&slot| ("exit", slot));
    let pipes = level.slots().filter(|&slot| level.ground[level.index(slot)] == Ground::Pipe);
    let portals = level.portals.iter().flat_map(|p| [("portal_in", p.from), ("portal_out", p.to)]);
    let all = spawners.chain(exits).chain(pipes.map(|slot| ("pipe", slot))).chain(portals);
    all.map(|(name, slot)| Fixture::new(name, slot)).collect()
}
