//! `Arbitrary` for setups, boards and moves.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::generate::{self, FuzzInput};
use crate::{AnyMove, AnySetup, maid, match3, puyo, versus};

macro_rules! generated {
    ($($type:ty => $make:expr,)+) => {$(
        impl<'a> Arbitrary<'a> for $type {
            fn arbitrary(source: &mut Unstructured<'a>) -> Result<Self> {
                FuzzInput::take(source, $make)
            }
        }
    )+};
}

generated! {
    puyo::Setup => generate::puyo::setup,
    puyo::Field => generate::puyo::field,
    versus::Setup => generate::versus::setup,
    match3::Setup => generate::levels::any,
    match3::Board => |input| generate::boards::any(input).board(),
    maid::Setup => generate::maid::setup,
    maid::Hand => generate::maid::any_hand,
}

impl<'a> Arbitrary<'a> for AnySetup {
    fn arbitrary(source: &mut Unstructured<'a>) -> Result<Self> {
        Ok(match source.choose_index(4)? {
            0 => AnySetup::Match3(source.arbitrary()?),
            1 => AnySetup::Puyo(source.arbitrary()?),
            2 => AnySetup::Maid(source.arbitrary()?),
            _ => AnySetup::Versus(source.arbitrary()?),
        })
    }
}

impl<'a> Arbitrary<'a> for AnyMove {
    fn arbitrary(source: &mut Unstructured<'a>) -> Result<Self> {
        Ok(match source.choose_index(3)? {
            0 => AnyMove::Match3(source.arbitrary()?),
            1 => AnyMove::Puyo(source.arbitrary()?),
            _ => AnyMove::Maid(source.arbitrary()?),
        })
    }
}

impl<'a> Arbitrary<'a> for puyo::Move {
    fn arbitrary(source: &mut Unstructured<'a>) -> Result<Self> {
        source.choose(puyo::Move::ALL).copied()
    }
}

impl<'a> Arbitrary<'a> for puyo::Pair {
    fn arbitrary(source: &mut Unstructured<'a>) -> Result<Self> {
        let axis = *source.choose(puyo::Puyo::COLORS)?;
        let child = *source.choose(puyo::Puyo::COLORS)?;
        Ok(puyo::Pair::new(axis, child).expect("neither is garbage"))
    }
}

impl<'a> Arbitrary<'a> for match3::Cell {
    fn arbitrary(source: &mut Unstructured<'a>) -> Result<Self> {
        // Most boards are small.
        let last = *source.choose(&[4, 4, 8, 16])?;
        Ok(match3::Cell::new(source.int_in_range(0..=last)?, source.int_in_range(0..=last)?))
    }
}

/// Most are swaps of neighbours, or taps.
impl<'a> Arbitrary<'a> for match3::Move {
    fn arbitrary(source: &mut Unstructured<'a>) -> Result<Self> {
        let from: match3::Cell = source.arbitrary()?;
        let &(rows, columns) = source.choose(&[(0, 1), (1, 0), (0, -1), (-1, 0)])?;
        let row = from.row.saturating_add_signed(rows);
        let to = match3::Cell::new(row, from.column.saturating_add_signed(columns));
        Ok(match source.choose_index(25)? {
            0..15 => match3::Move::Swap { from, to },
            15 => match3::Move::Swap { from, to: source.arbitrary()? },
            16 => match3::Move::FreeSwap { from, to },
            17 => match3::Move::Hammer(from),
            18 => match3::Move::Shuffle,
            19 => match3::Move::ExtraMoves,
            _ => match3::Move::Tap(from),
        })
    }
}

impl<'a> Arbitrary<'a> for maid::Move {
    fn arbitrary(source: &mut Unstructured<'a>) -> Result<Self> {
        // Hands are soon short.
        let last = *source.choose(&[1, 3, 15])?;
        Ok(maid::Move::draw(source.int_in_range(0..=last)?))
    }
}

impl<'a> Arbitrary<'a> for maid::Card {
    fn arbitrary(source: &mut Unstructured<'a>) -> Result<Self> {
        source.choose_iter(maid::Card::all())
    }
}
