//! A playtest's figures with one value to a cell, for spreadsheets and data frames.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Row;
use super::table::list;
use crate::sheet::guarded;

const CSV_HEADINGS: [&str; 34] = [
    "level",
    "variant",
    "name",
    "game",
    "bot",
    "seed",
    "games",
    "wins",
    "pass_rate",
    "pass_rate_low",
    "pass_rate_high",
    "attempts_per_win",
    "move_limit",
    "moves_needed_p5",
    "moves_needed_median",
    "moves_needed_p95",
    "moves_left_share",
    "blocker",
    "blocker_share",
    "shuffles_per_game",
    "stuck",
    "mean_score",
    "score_p5",
    "score_median",
    "score_p95",
    "winning_score_p5",
    "winning_score_median",
    "winning_score_p95",
    "best_chain_median",
    "loss",
    "moves",
    "tiles_cleared",
    "wanted_move_limit",
    "baseline_pass_rate",
];

/// They follow the others if any row has a prediction.
const PREDICTION_HEADINGS: [&str; 4] = [
    "predicted_pass_rate",
    "predicted_pass_rate_low",
    "predicted_pass_rate_high",
    "observed_pass_rate",
];

/// They come next, if any row is of matches.
const MATCH_HEADINGS: [&str; 10] = [
    "opponent",
    "losses",
    "loss_rate",
    "loss_rate_low",
    "loss_rate_high",
    "draws",
    "draw_rate",
    "draw_rate_low",
    "draw_rate_high",
    "mean_seconds",
];

impl Row {
    /// The figures that fit in a cell, as a map from heading to value. Percentiles are spread over
    /// cells such as `score_p5`, and the interval over `pass_rate_low` and `pass_rate_high`. The
    /// commonest blocker is `blocker` and `blocker_share`. Other lists are left out.
    pub fn cells(&self) -> impl Serialize + use<> {
        self.cell_map()
    }

    fn cell_map(&self) -> Map<String, Value> {
        let Value::Object(figures) = json!(self) else { unreachable!("a row is a struct") };
        let mut cells = Map::new();
        for (key, value) in figures {
            let mut spread = |parts: &[&str]| {
                cells
                    .extend(parts.iter().map(|part| (format!("{key}_{part}"), value[part].clone())))
            };
            match &*key {
                "moves_needed" => spread(&["p5", "median", "p95"]),
                "score" | "winning_score" | "best_chain" => {
                    spread(&["p5", "p25", "median", "p75", "p95"]);
                }
                _ if key.ends_with("_rate_interval") => {
                    cells.insert(key.replace("interval", "low"), value[0].clone());
                    cells.insert(key.replace("interval", "high"), value[1].clone());
                }
                "blockers" => {
                    cells.insert("blocker".into(), value[0]["name"].clone());
                    cells.insert("blocker_share".into(), value[0]["share"].clone());
                }
                "forfeits" => {
                    cells.insert(key, self.report.forfeited_games().into());
                }
                _ if value.is_array() => {}
                _ => {
                    cells.insert(key, value);
                }
            }
        }
        cells
    }
}

/// The CSV that `popcade playtest --csv` prints. Text that a spreadsheet would take for a formula
/// gets a `'` in front.
pub fn csv(rows: &[Row]) -> String {
    const IN_MEMORY: &str = "rows of one length can be written to memory";
    let mut sheet = csv::Writer::from_writer(Vec::new());
    let mut headings = CSV_HEADINGS.to_vec();
    if rows.iter().any(|row| row.prediction.is_some()) {
        headings.extend(PREDICTION_HEADINGS);
    }
    if rows.iter().any(|row| row.report.matches.is_some()) {
        headings.extend(MATCH_HEADINGS);
    }
    if rows.iter().any(|row| !row.report.forfeits.is_empty()) {
        headings.push("forfeits");
    }
    sheet.write_record(&headings).expect(IN_MEMORY);
    for row in rows {
        let mut cells = row.cell_map();
        let losses = list(&row.report.loss, " ", |&share| json!(share).to_string());
        cells.insert("loss".into(), losses.into());
        let text = |&heading: &&str| match cells.get(heading) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => guarded(text),
            Some(number) => number.to_string(),
        };
        sheet.write_record(headings.iter().map(text)).expect(IN_MEMORY);
    }
    String::from_utf8(sheet.into_inner().expect(IN_MEMORY)).expect("every cell is text")
}
