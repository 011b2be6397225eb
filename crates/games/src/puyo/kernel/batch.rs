//! Many chains at once.

use super::{Board, Job, Plane, Step};
use crate::puyo::{Chain, Field, HiddenGarbage};

/// Each step of one chain waits for the last, and the processor cannot guess when it ends.
/// Taking a step of every field in turn gives it independent work.
pub(in crate::puyo) struct Batch<'a> {
    pub(in crate::puyo) fields: &'a mut [Field],
    pub(in crate::puyo) chains: &'a mut [Chain],
    pub(in crate::puyo) rule: HiddenGarbage,
}

impl Batch<'_> {
    pub(in crate::puyo) const SIZE: usize = 128;
}

impl Job for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<P: Plane>(self) {
        let mut live: [u8; Batch::SIZE] = std::array::from_fn(|index| index as u8);
        let (mut count, mut number) = (self.fields.len(), 1);
        while count > 0 {
            let mut kept = 0;
            for at in 0..count {
                let index = usize::from(live[at]);
                if let Some(step) =
                    Step::find(Board::<P>::load(&self.fields[index]), self.rule, number)
                {
                    self.fields[index] = step.after().field();
                    self.chains[index].length = number;
                    self.chains[index].score += step.score();
                    live[kept] = index as u8;
                    kept += 1;
                }
            }
            (count, number) = (kept, number + 1);
        }
    }
}
