//! Where a pair of puyos would come to rest.

use crate::table::{GridId, Motion, Tracker};
use crate::{Engine, Events, Game, IllegalMove, Rules, puyo, versus};

/// What `placement` would do with the pair in hand, for a game that shows this before the pair is
/// dropped. Each puyo that stays on the field has a motion from the queue, the axis first.
///
/// ```
/// use popcade::{Engine, Game, frame};
///
/// let game = Game::new(&"puyo".parse()?, 7);
/// let motions = frame::landing(&game, "3N".parse()?)?;
/// let slots = motions.iter().filter_map(|motion| Some(motion.to?.slot));
/// assert!(slots.map(|slot| (slot.lane, slot.position)).eq([(2, 0), (2, 1)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn landing(game: &Game, placement: puyo::Move) -> Result<Vec<Motion>, IllegalMove> {
    if let Some(versus) = game.as_versus().filter(|_| game.outcome().is_none()) {
        return landing_in_match(versus, placement);
    }
    let mut events = Events::new();
    game.clone().play_with(placement.into(), &mut events)?;
    let legend = game.setup().legend();
    let mut motions = Tracker::new(game.table()).follow(&events).unwrap_or_default();
    motions.retain(|motion| legend.verb(motion.verb).is_some_and(|verb| verb.name == "place"));
    Ok(motions)
}

/// In a match, the pair may land during a later move. Nothing else reaches its field before then,
/// so a game for one on the same field tells where.
fn landing_in_match(
    game: &versus::Game,
    placement: puyo::Move,
) -> Result<Vec<Motion>, IllegalMove> {
    let seat = game.seat();
    let side = game.side(seat);
    let alone = puyo::Setup::builder().colors(5).field(side.field).pairs([side.pairs[0]]).build();
    let alone = alone.expect("a seat that is to move has a field that can be played on");
    let mut motions = landing(&Game::new(&alone.into(), 0), placement)?;
    for motion in &mut motions {
        for place in [&mut motion.from, &mut motion.to].into_iter().flatten() {
            place.grid = GridId(place.grid.0 + 2 * seat);
        }
    }
    Ok(motions)
}
