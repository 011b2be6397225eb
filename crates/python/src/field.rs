//! A Puyo field, and its chains.

use popcade::RefusalKind;
use popcade::puyo::{self, HiddenGarbage, Move, Pair, Puyo};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::errors::{bad_level, illegal_move, in_brief, refusal};

/// A step's field, what it clears and softens, its groups, and its points.
type Step = (Field, Field, Field, Vec<(char, u32)>, u32);

#[pyclass(module = "popcade._native", frozen, eq, hash, from_py_object)]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Field(pub(crate) puyo::Field);

#[pymethods]
impl Field {
    #[new]
    fn new(text: &str) -> PyResult<Field> {
        if text.trim().is_empty() {
            return Ok(Field(puyo::Field::new()));
        }
        text.parse().map(Field).map_err(bad_level)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.rows().join("/"),)
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn rows(&self) -> Vec<String> {
        self.0.lines()
    }

    /// In reading order: 0 for an empty cell, and then a number for each of `RGBYPOH`.
    fn cells(&self) -> Vec<u8> {
        let field = &self.0;
        let row = |row| (0..field.columns()).map(move |column| field.get(column, row));
        let cells = (0..field.rows()).rev().flat_map(row);
        cells.map(|cell| cell.map_or(0, |puyo| puyo as u8 + 1)).collect()
    }

    fn heights(&self) -> Vec<usize> {
        (0..self.0.columns()).map(|column| self.0.height(column)).collect()
    }

    fn is_dead(&self) -> bool {
        self.0.is_dead()
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn is_settled(&self) -> bool {
        self.0.is_settled()
    }

    fn placements(&self) -> Vec<String> {
        self.0.placements().iter().map(Move::to_string).collect()
    }

    fn settled(&self) -> Field {
        let mut field = self.0;
        field.settle();
        Field(field)
    }

    /// `row` counts from the top, as in [`rows`](Field::rows).
    fn with_cell(&self, row: isize, column: isize, letter: char) -> PyResult<Field> {
        let mut field = self.0;
        let within = |index: isize, count| usize::try_from(index).ok().filter(|&at| at < count);
        let outside = || PyIndexError::new_err(format!("({row}, {column}) is outside the field"));
        let (row, column) =
            within(row, field.rows()).zip(within(column, field.columns())).ok_or_else(outside)?;
        let puyo = Puyo::from_letter(letter);
        if puyo.is_none() && letter != '.' {
            return Err(refusal(format_args!("{letter:?} is none of .RGBYPOH")));
        }
        field.set(column, field.rows() - 1 - row, puyo);
        Ok(Field(field))
    }

    fn place(&self, pair: &str, placement: &str) -> PyResult<Field> {
        let pair: Pair = pair.parse().map_err(|error| refusal(in_brief(&error)))?;
        let mut field = self.0;
        let placed = field.place(pair, parse_placement(placement)?);
        placed.map_err(|why| illegal_move(RefusalKind::CannotMove, why))?;
        Ok(Field(field))
    }

    /// The steps, points and garbage of its chain, and the field that is left.
    fn resolve(&self, rule: &str) -> PyResult<(u32, u32, u32, Field)> {
        let mut field = self.0;
        let chain = field.resolve(parse_rule(rule)?);
        Ok((chain.length, chain.score, chain.garbage(), Field(field)))
    }

    fn steps(&self, rule: &str) -> PyResult<Vec<Step>> {
        let mut field = self.0;
        let steps = field.resolve_in_steps(parse_rule(rule)?).into_iter().map(|step| {
            let groups = step.groups.iter().map(|&(color, size)| (color.letter(), size)).collect();
            (Field(step.before), Field(step.cleared), Field(step.softened), groups, step.score)
        });
        Ok(steps.collect())
    }
}

pub(crate) fn parse_placement(text: &str) -> PyResult<Move> {
    text.parse().map_err(|error| illegal_move(RefusalKind::NoSuchMove, in_brief(&error)))
}

pub(crate) fn parse_rule(name: &str) -> PyResult<HiddenGarbage> {
    match name {
        "survives" => Ok(HiddenGarbage::Survives),
        "cleared" => Ok(HiddenGarbage::Cleared),
        _ => Err(refusal("hidden_garbage must be 'survives' or 'cleared'")),
    }
}
