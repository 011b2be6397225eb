//! The points of a step.

use super::pop::TWO_GROUPS;
use super::{Links, Plane, Step};

const COLOR_BONUS: [u32; 6] = [0, 0, 3, 6, 12, 24];
const GROUP_BONUS: [u32; 12] = [0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 10];
/// Hard garbage that is removed scores as this many puyos, and as one if it is softened.
const BROKEN_WORTH: u32 = 8;
const POWER: [u32; 20] =
    [0, 0, 8, 16, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448, 480, 512];

impl<P: Plane> Step<P> {
    /// Its points.
    #[cfg_attr(not(for_size), inline(always))]
    pub fn score(self) -> u32 {
        let count = self.popped.count();
        let bonus = if count < TWO_GROUPS {
            GROUP_BONUS[count as usize]
        } else {
            let colors = self.colors().count_ones() as usize;
            COLOR_BONUS[colors] + group_bonus(Links::of_plain(self.before), self.popped)
        };
        let hard = self.softened.count() + BROKEN_WORTH * self.broken.count();
        points(self.number, count + hard, bonus)
    }
}

/// What step `number` of a chain adds to its multiplier.
#[inline(always)]
pub fn power(number: u32) -> u32 {
    POWER[(number as usize).min(19)]
}

#[inline(always)]
fn points(number: u32, puyos: u32, bonus: u32) -> u32 {
    10 * puyos * (power(number) + bonus).clamp(1, 999)
}

/// The points of step `number` for each count of puyos that must be one group, and then a 0.
#[inline(always)]
pub(super) fn points_of_one_group(number: u32) -> [u32; TWO_GROUPS as usize + 1] {
    let mut table = [0; TWO_GROUPS as usize + 1];
    for puyos in 4..TWO_GROUPS {
        table[puyos as usize] = points(number, puyos, GROUP_BONUS[puyos as usize]);
    }
    table
}

/// The sum of the bonuses of the groups in `popped`.
///
/// A group of 5 to 10 earns its size less three, and one of 4 earns one less than that. So it is
/// enough to count puyos, groups and groups of four, none of which takes a flood fill. Groups are
/// measured one by one only while there may be one of 11.
#[inline(always)]
fn group_bonus<P: Plane>(links: Links<P>, popped: P) -> u32 {
    let squares = links.up & links.right & links.up.left();
    let mut rest = popped.without(groups_of_four(links, squares));
    let mut bonus = 0;
    loop {
        // Euler's formula. It misses a group for each ring, but then fails the test below.
        let joins = (links.up.without(squares) & rest).count() + (links.right & rest).count();
        let puyos = rest.count() as i32;
        let groups = puyos - joins as i32;
        if puyos - 5 * groups <= 5 {
            return bonus + (puyos - 3 * groups) as u32;
        }
        let bits = rest.bits();
        let group = links.spread(P::of(bits & bits.wrapping_neg()));
        bonus += GROUP_BONUS[group.count().min(11) as usize];
        rest = rest ^ group;
    }
}

/// The cells of the groups of exactly four. `squares` has the lower left of each 2 by 2 block.
#[inline(always)]
fn groups_of_four<P: Plane>(links: Links<P>, squares: P) -> P {
    let [_, two, three] = links.degrees();
    let four = links.up & links.up.up() & links.right & links.right.right();
    let [beside_two, between_twos, _] = links.within(two).degrees();
    let tees = three.without(four | beside_two);
    let snakes = links.within(two.without(three | between_twos));
    let branched = three | three.down();
    let blocks = squares.without(branched | branched.left());
    links.grow(tees | snakes.degrees()[0] | blocks | blocks.up())
}
