//! The queue of Puyo Puyo eSports and Champions, whose seeds players know.

use std::fmt;
use std::str::FromStr;

use super::Pair;
use crate::TextError;

/// One of the queues that players know by number. They count from 1, so No. N is seed N - 1.
///
/// ```
/// # use popcade_games::puyo::Queue;
/// assert_eq!("9690".parse().map(Queue::seed), Ok(9689));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Queue(u16);

impl Queue {
    /// How many there are.
    pub const COUNT: u32 = 1 << 16;

    /// The queue with this number, from 1 to [`Queue::COUNT`].
    pub fn new(number: u32) -> Option<Queue> {
        Queue::of_seed(number.checked_sub(1)?.into())
    }

    /// The queue that `seed` deals, if it has a number.
    pub fn of_seed(seed: u64) -> Option<Queue> {
        seed.try_into().ok().map(Queue)
    }

    /// Its number, from 1.
    pub fn number(self) -> u32 {
        u32::from(self.0) + 1
    }

    /// The seed that deals it.
    pub fn seed(self) -> u64 {
        self.0.into()
    }
}

impl fmt::Display for Queue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "No. {}", self.number())
    }
}

impl FromStr for Queue {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Queue, TextError> {
        let lower = text.trim().to_lowercase();
        let number = lower.strip_prefix("no").unwrap_or(&lower).trim_start_matches(['.', '#', ' ']);
        let refuse = || TextError::new(format!("queues are numbered from 1 to {}", Queue::COUNT));
        number.parse().ok().and_then(Queue::new).ok_or_else(refuse)
    }
}

/// The queue repeats after this many pairs.
pub(super) const QUEUE_PAIRS: usize = 128;

/// The game's own source of chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct QueueRng(pub(super) u32);

impl QueueRng {
    pub(super) fn new(seed: u64) -> QueueRng {
        // The game's state has 32 bits. Folding in the rest leaves its own seeds as they are.
        QueueRng((seed as u32) ^ ((seed >> 32) as u32).wrapping_mul(0x9e37_79b9))
    }

    #[inline]
    pub(super) fn draw(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(0x5d58_8b65).wrapping_add(0x0026_9ec3);
        self.0
    }
}

/// The pairs of `seed` in a game of 3 to 5 `colors`.
pub(super) fn deal(seed: u64, colors: u8) -> [Pair; QUEUE_PAIRS] {
    let mut generator = QueueRng::new(seed);
    let mut draw = || generator.draw();
    // The game spends five draws on choosing which colours to show.
    for _ in 0..5 {
        draw();
    }
    let three_colors = shuffled_pool(3, &mut draw);
    let mut pool = three_colors;
    for colors in 4..=colors {
        pool = shuffled_pool(colors, &mut draw);
    }
    pool[..4].copy_from_slice(&three_colors[..4]);
    std::array::from_fn(|pair| {
        Pair::of_colors(pool[2 * pair], pool[2 * pair + 1]).expect("there are at most 5 colours")
    })
}

fn shuffled_pool(colors: u8, draw: &mut impl FnMut() -> u32) -> [u8; 2 * QUEUE_PAIRS] {
    let mut pool = std::array::from_fn(|index| index as u8 % colors);
    for bits in 4..=6 {
        let block = 1 << bits;
        for start in (0..pool.len() - block).step_by(block) {
            for _ in 0..block / 2 {
                let here = start + (draw() >> (32 - bits)) as usize;
                pool.swap(here, start + block + (draw() >> (32 - bits)) as usize);
            }
        }
    }
    pool
}

#[cfg(test)]
mod tests {
    use super::*;

    fn digits(seed: u64) -> String {
        let digits = |pair: &Pair| format!("{}{}", pair.axis() as u8, pair.child() as u8);
        deal(seed, 4).iter().map(digits).collect()
    }

    #[test]
    fn seeds_deal_what_they_deal_in_ama() {
        for (seed, start, end) in [
            (0, "00202323011121120003113221330223", "00120201"),
            (1, "01211123310322221121033310331223", "00220023"),
            (12345, "01203321233323103133111110020113", "01200200"),
            (65535, "02220113001330100123112323200003", "33110223"),
        ] {
            assert_eq!((&digits(seed)[..32], &digits(seed)[248..]), (start, end), "seed {seed}");
        }
    }

    #[test]
    fn a_published_opening_is_dealt_up_to_recoloring() {
        let shape = |text: &str| text.chars().map(|c| text.find(c)).collect::<Vec<_>>();
        assert_eq!(shape(&digits(34066)[..20]), shape("bpbpbpypgybgbpbbpyby"));
    }
}
