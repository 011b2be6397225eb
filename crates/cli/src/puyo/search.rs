//! The flags of a search that may be long, and whose answers can be links: `solve` and `generate`.

use std::time::Duration;

use clap::Args;
use popcade::puyo::Site;

use crate::shell::parse_seconds;

#[derive(Args)]
pub(super) struct Search {
    /// Stop after so long, with what has been found
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub(super) time_limit: Option<Duration>,
    /// Print each answer as a link: ishikawa, pon2, or puyop, which holds no goal
    #[arg(long, value_name = "SITE")]
    pub(super) to: Option<Site>,
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    pub(super) json: bool,
}
