//! Fields for `puyo-chain`.

use popcade_games::AnySetup;
use popcade_games::generate::FuzzInput;
use popcade_games::generate::puyo::{self as generate, FieldStyle};
use serde_json::{Value, json};

use super::answer::{Form, Key};
use super::case::{Case, to_json};
use crate::puyo::{ChainQuery, ChainReport, Field, HiddenGarbage, Position, Puyo, Setup};

#[derive(Clone)]
pub(super) struct FieldCase {
    field: Field,
    style: FieldStyle,
}

impl FieldCase {
    /// Two cases in three are chains, of each length in turn, and the third is a heap.
    pub(super) fn generate(input: &mut FuzzInput<'_>, style: FieldStyle, number: u64) -> FieldCase {
        let field = if number % 3 == 2 {
            let colors = input.between(2..=style.colors);
            generate::heap(input, FieldStyle { colors, ..style })
        } else {
            let chains_before = number - number / 3;
            let length = (chains_before + 1) % (style.longest_chain() as u64 + 1);
            generate::chain(input, style, length as usize)
        };
        FieldCase { field, style }
    }

    fn rows(&self) -> Vec<String> {
        self.field.lines().split_off(self.field.rows() - self.style.rows)
    }

    fn report(&self) -> ChainReport {
        let position = Position::from(self.field);
        ChainQuery::new(&position).run().expect("a field has no move to refuse")
    }

    fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let columns = self.field.columns();
        (0..self.style.rows)
            .rev()
            .flat_map(move |row| (0..columns).map(move |column| (column, row)))
    }

    fn without(&self, is_gone: impl Fn(usize, usize) -> bool) -> Field {
        let mut field = self.field;
        for (column, row) in self.cells().filter(|&(column, row)| is_gone(column, row)) {
            field.set(column, row, None);
        }
        if self.field.is_settled() {
            field.settle();
        }
        field
    }
}

impl Case for FieldCase {
    const KEYS: &[Key] = &[
        Key::new("chains", Form::Number),
        Key::new("score", Form::Number),
        Key::new("final", Form::Rows),
        Key::new("garbage", Form::Number),
        Key::new("all_clear", Form::Flag),
    ];
    const PLAIN_ANSWER: &str = "the length of the chain";

    fn question(&self) -> Value {
        json!({ "field": self.rows() })
    }

    fn text(&self) -> String {
        self.rows().join("\n") + "\n"
    }

    fn read_plain(text: &str) -> Option<Value> {
        Some(json!({ "chains": text.trim().parse::<i64>().ok()? }))
    }

    fn expected(&self) -> Value {
        to_json(&self.report())
    }

    fn simpler(&self) -> Vec<FieldCase> {
        let steps = { self.field }.resolve_in_steps(HiddenGarbage::Survives);
        let mut fields: Vec<Field> = steps.iter().rev().map(|step| step.before).collect();
        let rows = 0..self.style.rows;
        fields.extend(rows.clone().map(|lowest| self.without(|_, row| row >= lowest)));
        for &kind in Puyo::COLORS.iter().chain(&[Puyo::Garbage, Puyo::HardGarbage]) {
            fields.push(self.without(|column, row| self.field.get(column, row) == Some(kind)));
        }
        let columns = 0..self.field.columns();
        fields.extend(columns.map(|gone| self.without(|column, _| column == gone)));
        fields.extend(rows.map(|gone| self.without(|_, row| row == gone)));
        fields.extend(self.cells().map(|gone| self.without(|column, row| (column, row) == gone)));
        fields.retain(|&field| field != self.field);
        fields.into_iter().map(|field| FieldCase { field, style: self.style }).collect()
    }

    fn steps(&self) -> String {
        self.report().to_string()
    }

    fn setup(&self) -> AnySetup {
        let setup = Setup::builder().field(self.field).opening_chain(true).moves(0);
        setup.build().expect("any field is sound").into()
    }
}
