//! A position as a share link, a level file or JSON.

use serde::Serialize;

use super::json::{self, GoalJson, StepJson};
use super::position::Origin;
use super::{Link, Move, Position, Site, Url};
use crate::{Engine, TextError};

/// A position and its link. It serialises with `field`, `steps` and `goal`, which
/// [`Line::position`](crate::batch::Line::position) reads back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LinkReport {
    field: Vec<String>,
    steps: Vec<StepJson>,
    goal: Option<GoalJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<ScoresJson>,
    /// The link's address.
    pub url: String,
    /// What its site cannot express.
    pub dropped: Vec<String>,
    /// The position's [`warnings`](Position::warnings).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct ScoresJson {
    total_score: u64,
    best_chain: u32,
    best_score: u32,
}

impl Position {
    /// Its link to `site`; or else to the site that it came from, or the first that holds the most.
    ///
    /// Puyo Nexus holds only a field. A recorded game, or one from an empty field, gives it the
    /// field that the placements lead to.
    pub fn url(&self, site: Option<Site>) -> Url {
        let Some(site) = site.or(self.site()) else { return self.link.best_url() };
        let is_game = matches!(self.origin, Origin::Replay) || self.link.field.is_empty();
        if site == Site::Nexus
            && is_game
            && !self.link.moves().is_empty()
            && let Ok(game) = self.link.play()
        {
            let mut played: Link = self.link.clone();
            played.field = *game.field();
            return played.url(site);
        }
        self.link.url(site)
    }

    /// What it holds, with its [`url`](Position::url).
    pub fn link_report(&self, site: Option<Site>) -> LinkReport {
        let played = self.link.play().ok().filter(|game| game.moves_played() > 0);
        let Url { text, dropped, .. } = self.url(site);
        LinkReport {
            field: self.link.field.lines(),
            steps: self.link.steps.iter().flat_map(json::write_step).collect(),
            goal: self.link.goal.map(json::write_goal),
            format: self.site().map(Site::name),
            replay: played.map(|game| ScoresJson {
                total_score: game.score(),
                best_chain: game.best_chain(),
                best_score: game.best_chain_score(),
            }),
            url: text,
            dropped,
            warnings: self.warnings.clone(),
        }
    }

    /// Its level file. That has no place for placements, so they follow as a comment.
    pub fn level(&self) -> Result<String, TextError> {
        let setup = self.setup()?;
        let placement = |(_, mv): (_, Option<Move>)| mv.map_or("?".into(), |mv| mv.to_string());
        let placements = self.link.pairs().map(placement).collect::<Vec<_>>().join(" ");
        Ok(match placements.trim_end_matches(['?', ' ']) {
            "" => setup.to_string(),
            placements => format!("{setup}\n# The link places its pairs at {placements}\n"),
        })
    }
}
