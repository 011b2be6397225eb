//! The playtest report.

use std::collections::HashMap;

use popcade_games::{AnyGame, AnySetup, Engine};
use popcade_lab::{AnyBot, Bot};
use popcade_pages::{Bar, Level, Rate, ReportPage, Run, Sample, Wanted};

use super::animated::animate;
use super::captions::capitalized;
use super::game_copy::GameCopy;
use super::{Page, figures, parts, plain};
use crate::playtest::{self, Report};
use crate::replay::{Options, Reader, Recorder};

/// No sample game is added to a page that already has this many bytes of them.
const FULL: usize = 8 << 20;
const SAMPLES_PER_RUN: usize = 3;
/// A sample game is given up after this many moves.
const SAMPLE_MOVES: u32 = 2000;

/// Gathers playtests into one report.
///
/// ```
/// use popcade::bots::StandardBot;
/// use popcade::playtest::Playtest;
/// use popcade::{match3, pages};
///
/// let mut report = pages::Playtests::new("World 1");
/// let bot = StandardBot::TARGET;
/// for moves in [10, 15] {
///     let level = match3::Setup::builder().moves(moves).goal("red", 20).build()?;
///     let results = Playtest::new().games(50).run(&level, bot).report();
///     report.add(&format!("{moves} moves"), &results, Some(&bot));
/// }
/// assert!(report.page().html().contains("15 moves"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playtests {
    page: ReportPage,
    /// By name, the page's levels: each one's index and setup.
    levels: HashMap<String, Vec<(usize, AnySetup)>>,
    sample_bytes: usize,
    /// The first level whose sample games there was no room for.
    first_without: Option<String>,
    wanted_rate: Option<f64>,
    opponent: Option<AnyBot>,
}

impl Playtests {
    /// A report with this heading and no levels.
    pub fn new(title: &str) -> Playtests {
        let glossary = figures::glossary();
        let page = ReportPage { title: plain(title), glossary, ..ReportPage::default() };
        Playtests {
            page,
            levels: HashMap::new(),
            sample_bytes: 0,
            first_without: None,
            wanted_rate: None,
            opponent: None,
        }
    }

    /// Shows the move limit that gives a pass rate of `rate`, in the levels added from now on.
    pub fn want_pass_rate(&mut self, rate: f64) {
        self.wanted_rate = Some(rate);
    }

    /// Names the other bot of the matches added from now on. Without it, they have sample games
    /// only if the bot played itself.
    pub fn set_opponent(&mut self, opponent: impl Into<AnyBot>) {
        self.opponent = Some(opponent.into());
    }

    /// Adds how a bot did on the level called `name`. Levels stand in the order of their first
    /// report. Given the `bot` that played, the page gets sample games to watch.
    pub fn add(&mut self, name: &str, report: &Report, bot: Option<&dyn Bot<AnyGame>>) {
        let name = plain(name);
        let mut run = run_of(report, self.bot_index(plain(&report.bot)), self.wanted_rate);
        if self.sample_bytes >= FULL {
            self.first_without.get_or_insert_with(|| name.clone());
        } else if let Some(bot) = bot
            && let Some(opponent) = self.opponent_of(report, bot)
        {
            let picks = report.samples.iter().take(SAMPLES_PER_RUN);
            run.samples = picks.filter_map(|&pick| sample(report, pick, bot, opponent)).collect();
            self.sample_bytes += run.samples.iter().map(|s| s.animation.size()).sum::<usize>();
        }
        let levels = &mut self.page.levels;
        let namesakes = self.levels.entry(name.clone()).or_default();
        let awaits_run = |(index, setup): &&(usize, AnySetup)| {
            setup == report.level() && levels[*index].runs.iter().all(|other| other.bot != run.bot)
        };
        if let Some(&(index, _)) = namesakes.iter().find(awaits_run) {
            levels[index].runs.push(run);
        } else {
            let picture = parts::picture(report.level(), report.opening());
            namesakes.push((levels.len(), report.level().clone()));
            levels.push(Level { name, move_limit: report.move_limit, picture, runs: vec![run] });
        }
    }

    /// Puts a warning at the top of the page, such as of a level that could not be played.
    pub fn warn(&mut self, heading: &str, detail: &str) {
        self.page.warnings.push((plain(heading), plain(detail)));
    }

    /// The report.
    pub fn page(mut self) -> Page {
        let given = self.page.warnings.len();
        if let Some(name) = self.first_without {
            let detail = format!("the page has no room for more, from {name} on");
            self.page.warnings.push(("Some sample games are left out".into(), detail));
        }
        Page::new(self.page.document(), &self.page.warnings[given..])
    }

    /// Who had the other seats in the games of `report`, if that is known.
    fn opponent_of<'a>(
        &'a self,
        report: &Report,
        bot: &'a dyn Bot<AnyGame>,
    ) -> Option<&'a dyn Bot<AnyGame>> {
        let Some(matches) = &report.matches else { return Some(bot) };
        match &self.opponent {
            Some(opponent) if opponent.to_string() == matches.opponent => Some(opponent),
            _ => (matches.opponent == report.bot).then_some(bot),
        }
    }

    fn bot_index(&mut self, name: String) -> usize {
        let bots = &mut self.page.bots;
        bots.iter().position(|known| *known == name).unwrap_or_else(|| {
            bots.push(name);
            bots.len() - 1
        })
    }
}

fn run_of(report: &Report, bot: usize, wanted_rate: Option<f64>) -> Run {
    let rate = Rate { rate: report.pass_rate, interval: report.pass_rate_interval };
    Run {
        bot,
        opponent: report.matches.as_ref().map(|matches| plain(&matches.opponent)),
        games: report.games,
        pass_rate: report.has_goals.then_some(rate),
        figures: figures::of(report, wanted_rate),
        caveat: figures::caveat(report),
        wanted: wanted_rate
            .and_then(|rate| Some(Wanted { rate, limit: report.move_limit_for(rate)? })),
        by_move_limit: report.pass_rate_by_moves.clone(),
        blockers: bars(report),
        uncleared: report.uncleared.clone(),
        samples: Vec::new(),
    }
}

fn bars(report: &Report) -> Vec<Bar> {
    if let Some(matches) = &report.matches {
        let ends = [
            ("won", report.pass_rate, report.pass_rate_interval),
            ("lost", matches.loss_rate, matches.loss_rate_interval),
            ("drawn", matches.draw_rate, matches.draw_rate_interval),
        ];
        let bars = ends.map(|(name, share, [low, high])| {
            let aside = format!("{} to {}", figures::percent(low), figures::percent(high));
            Bar { name: name.into(), share, aside }
        });
        return bars.into();
    }
    let blockers = report.blockers.iter().filter(|_| report.has_goals).map(|blocker| Bar {
        name: plain(&blocker.name),
        share: blocker.share,
        aside: blocker.mean_left.map_or(String::new(), |left| format!("short by {left:.1}")),
    });
    let seats = report.loss.iter().enumerate();
    let losers = seats.map(|(seat, &share)| Bar {
        name: format!("seat {seat}"),
        share,
        aside: String::new(),
    });
    blockers.chain(losers).collect()
}

/// Plays a picked game again; `None` if the bot is not the one that played it, and errs.
fn sample(
    report: &Report,
    pick: playtest::Sample,
    bot: &dyn Bot<AnyGame>,
    opponent: &dyn Bot<AnyGame>,
) -> Option<Sample> {
    let mut options = Options::new().compress(false).note("bot", &report.bot);
    if let Some(matches) = &report.matches {
        options = options.note("bot's seat", pick.bot_seat().to_string());
        options = options.note("opponent", &matches.opponent);
    }
    let recorder = Recorder::<AnyGame, _>::start(Vec::new(), options, report.level(), pick.seed);
    let mut recorder = recorder.ok()?;
    let mut player = pick.player(bot, Some(opponent));
    while recorder.game().moves_played() < SAMPLE_MOVES
        && let Some(mv) = player.choose(recorder.game())
    {
        recorder.play(mv).ok()?;
    }
    let mut reader = Reader::from_bytes(recorder.finish().ok()?).ok()?;
    let animated = animate(&GameCopy::take(reader.records(), 0).ok()??, 0, &[]).ok()?;
    Some(Sample {
        label: capitalized(pick.kind.label()),
        facts: animated.facts,
        animation: animated.animation,
    })
}
