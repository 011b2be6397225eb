//! Running chains on fields, whole or step by step.

use super::kernel::{BATCH_SIZE, Batch, Board, Job, Pack, Plane, dispatch};
use super::{Chain, Field, HiddenGarbage, Puyo};

/// One step of a chain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChainStep {
    /// The field on which it pops.
    pub before: Field,
    /// What goes, garbage included, and nothing else.
    pub cleared: Field,
    /// The hard garbage that turns into plain garbage, and nothing else.
    pub softened: Field,
    /// The colour and size of each group.
    pub groups: Vec<(Puyo, u32)>,
    /// Its points.
    pub score: u32,
}

impl Field {
    /// Pops every group of four or more, lets the rest fall, and repeats. Popping comes first:
    /// if nothing pops, even a floating puyo stays where it is.
    #[inline]
    pub fn resolve(&mut self, rule: HiddenGarbage) -> Chain {
        struct Resolve<'a>(&'a mut Field, HiddenGarbage);
        impl Job for Resolve<'_> {
            type Output = Chain;

            #[inline(always)]
            fn run<P: Plane>(self) -> Chain {
                let mut board = Board::<P>::load(self.0);
                let chain = board.resolve(self.1);
                *self.0 = board.field();
                chain
            }
        }
        dispatch(Resolve(self, rule))
    }

    /// As [`Field::resolve`] on each of `fields`, but faster where there are vector instructions.
    pub fn resolve_all(fields: &mut [Field], rule: HiddenGarbage) -> Vec<Chain> {
        struct ResolveAll<'a>(&'a mut [Field], HiddenGarbage);
        impl Job for ResolveAll<'_> {
            type Output = Vec<Chain>;

            #[inline(always)]
            fn run<P: Plane>(self) -> Vec<Chain> {
                // With no wide registers to fill, a batch only adds to the work.
                if P::Pack::FIELDS == 1 {
                    return self.0.iter_mut().map(|field| field.resolve(self.1)).collect();
                }
                let mut batch = Batch::<P>::empty();
                let mut all = Vec::with_capacity(self.0.len());
                for fields in self.0.chunks_mut(BATCH_SIZE) {
                    for field in &*fields {
                        batch.push(Board::load(field));
                    }
                    let chains = batch.resolve(self.1);
                    for (index, field) in fields.iter_mut().enumerate() {
                        *field = batch.board(index).field();
                    }
                    all.extend_from_slice(&chains[..fields.len()]);
                }
                all
            }
        }
        dispatch(ResolveAll(fields, rule))
    }

    /// As [`Field::resolve`], telling each step.
    pub fn resolve_in_steps(&mut self, rule: HiddenGarbage) -> Vec<ChainStep> {
        let mut board = self.board();
        let mut steps = Vec::new();
        board.run_chain(rule, |step| {
            let mut groups = Vec::new();
            for (&color, cells) in Puyo::COLORS.iter().zip(step.before.colors()) {
                step.group_sizes(cells, |size| groups.push((color, size)));
            }
            let cleared = step.before.without(!step.cleared).field();
            let softened = step.before.without(!step.softened).field();
            let before = step.before.field();
            let score = step.score();
            steps.push(ChainStep { before, cleared, softened, groups, score });
        });
        *self = board.field();
        steps
    }
}
