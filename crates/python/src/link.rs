//! A Puyo share link.

use popcade::batch::Line;
use popcade::puyo::{self, ChainQuery, HiddenGarbage, LinkStep, Pair, Position, Site};
use popcade::text::Notation;
use popcade::{Engine, Playthrough, Setup};
use pyo3::prelude::*;

use crate::errors::{bad_level, in_brief, refusal};
use crate::field::{Field, parse_placement, parse_rule};
use crate::game::{Episode, texts};
use crate::json;
use crate::level::Level;

#[pyclass(module = "popcade._native", frozen)]
pub(crate) struct Link(pub(crate) Position);

#[pymethods]
impl Link {
    /// From the JSON of its field, steps and goal, which no address holds all of.
    #[new]
    fn new(parts: &str, rule: &str) -> PyResult<Link> {
        let position = parts.parse::<Line>().and_then(|line| line.position(&Notation::new()));
        let mut link = position.map_err(bad_level)?.link().clone();
        link.hidden_garbage = parse_rule(rule)?;
        Ok(Link(link.into()))
    }

    fn __getnewargs__(&self) -> PyResult<(String, &'static str)> {
        let mut parts = serde_json::to_value(self.0.link_report(None)).map_err(refusal)?;
        if let Some(parts) = parts.as_object_mut() {
            parts.retain(|key, part| {
                ["field", "steps", "goal"].contains(&&**key) && !part.is_null()
            });
        }
        Ok((parts.to_string(), self.rule()))
    }

    #[staticmethod]
    fn read(text: &str) -> PyResult<Link> {
        text.parse().map(Link).map_err(bad_level)
    }

    #[staticmethod]
    fn of_field(field: &Field) -> Link {
        Link(field.0.into())
    }

    #[staticmethod]
    fn of_game(episode: &Episode) -> PyResult<Link> {
        let play = &episode.play;
        let Setup::Puyo(setup) = play.setup() else {
            return Err(refusal("only a game of solo Puyo has a link"));
        };
        let moves = play.moves().into_iter().map(|mv| parse_placement(&mv.to_string()));
        let moves = moves.collect::<PyResult<Vec<_>>>()?;
        let mut again = puyo::Game::new(setup, play.seed());
        let is_accepted = moves.iter().all(|&mv| again.play(mv).is_ok());
        if !is_accepted || again.table() != play.game().table() {
            return Err(refusal("no seed leads to this game, so it has no link; use its field"));
        }
        let link = puyo::Link::of_game(setup, play.seed(), &moves).map_err(refusal)?;
        Ok(Link(link.into()))
    }

    /// With more `pairs` at its end, and `moves` for its first pairs that have none.
    fn extended(&self, pairs: &str, moves: Vec<String>) -> PyResult<Link> {
        let mut link = self.0.link().clone();
        link.steps.extend(parse_pairs(pairs)?.into_iter().map(|pair| LinkStep::Pair(pair, None)));
        let mut unplaced = link.steps.iter_mut().filter_map(|step| match step {
            LinkStep::Pair(_, placement @ None) => Some(placement),
            _ => None,
        });
        for text in &moves {
            let none_left = || refusal("there are more moves than pairs to place");
            *unplaced.next().ok_or_else(none_left)? = Some(parse_placement(text)?);
        }
        Ok(Link(link.into()))
    }

    fn field(&self) -> Field {
        Field(self.0.link().field)
    }

    fn pairs(&self) -> Vec<String> {
        texts(self.0.link().pairs().map(|(pair, _)| pair))
    }

    fn moves(&self) -> Vec<String> {
        texts(self.0.link().moves())
    }

    fn goal(&self) -> Option<String> {
        self.0.link().goal.map(|goal| goal.to_string())
    }

    fn rule(&self) -> &'static str {
        let is_cleared = self.0.link().hidden_garbage == HiddenGarbage::Cleared;
        if is_cleared { "cleared" } else { "survives" }
    }

    fn site(&self) -> Option<&'static str> {
        self.0.site().map(Site::name)
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    /// A line of `puyo url --json`.
    fn report(&self, py: Python<'_>, site: Option<&str>) -> PyResult<Py<PyAny>> {
        let site = site.map(str::parse).transpose().map_err(refusal)?;
        json::to_python(py, &self.0.link_report(site))
    }

    fn level(&self) -> PyResult<Level> {
        Ok(Level(self.0.setup().map_err(bad_level)?.into()))
    }

    fn game(&self) -> PyResult<Episode> {
        let link = self.0.link();
        link.play().map_err(refusal)?;
        let mut play = Playthrough::new(&self.level()?.0, 0);
        link.moves().into_iter().try_for_each(|mv| play.play_quietly(mv)).map_err(refusal)?;
        Ok(play.into())
    }

    /// The field on which its chain starts: that of a game has the last placed pair just landed.
    fn chain_start(&self) -> PyResult<Field> {
        let report = ChainQuery::new(&self.0).run().map_err(refusal)?;
        Ok(Field(*report.setup().map_err(refusal)?.field()))
    }
}

pub(crate) fn parse_pairs(text: &str) -> PyResult<Vec<Pair>> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    Pair::parse_list(text).map_err(|error| refusal(in_brief(&error)))
}

#[pyfunction]
pub(crate) fn is_link(text: &str) -> bool {
    puyo::Link::is_link(text)
}
