//! Declared laws, with their names looked up in a game's legend.

use super::{DeclaredLaw, LawError, Likeness, MatchShape, Rule, Settings, Side};
use crate::{
    EffectKind, GridId, GridInfo, Legend, Piece, Place, Slot, Table, Target, Verb, Violation,
};

/// The referee of a game whose rules are known only by the laws that it declares.
#[derive(Clone, Debug)]
pub struct LawSet {
    pub(super) laws: Vec<BoundLaw>,
    pub(super) unexplained: Option<Verb>,
}

/// One rule, with the settings of the law that asked for it.
#[derive(Clone, Debug)]
pub struct BoundLaw {
    pub(super) rule: Rule,
    /// The grid that it binds.
    pub grid: GridId,
    /// How like pieces must lie to be a match.
    pub shape: MatchShape,
    /// The side toward which columns close up.
    pub toward: Side,
    /// The verbs that it watches. For a rule about matches, the one that takes them away.
    pub verbs: Vec<String>,
    pub(super) size: usize,
    pub(super) likeness: Likeness,
    /// The kinds that it does not bind.
    except: Vec<u8>,
}

impl LawSet {
    /// The verb that marks the cells of a board to which no events could be found.
    pub const UNEXPLAINED: &str = "unexplained";

    /// The laws of `texts`, less those that cannot be checked, of which `complain` is told.
    pub fn new(texts: &[String], legend: &Legend, mut complain: impl FnMut(LawError)) -> LawSet {
        let mut declared: Vec<DeclaredLaw> = Vec::new();
        for text in texts {
            match text.parse() {
                Ok(law) => declared.push(law),
                Err(error) => complain(error),
            }
        }
        let mut laws = Vec::new();
        // Plain `order` is a property of the legend's verbs, which the table itself keeps.
        for law in declared.iter().filter(|law| law.text != "order") {
            let settings = settings_among(law, &declared);
            let bound = law.rules.iter().map(|&rule| BoundLaw::new(rule, &settings, legend));
            match bound.collect::<Result<Vec<_>, _>>() {
                Ok(bound) => laws.extend(bound),
                Err(reason) => complain(LawError { law: law.text.clone(), reason }),
            }
        }
        let mut verbs = legend.verbs().iter();
        let mark = verbs.position(|v| v.name == Self::UNEXPLAINED && v.effect == EffectKind::Mark);
        LawSet { laws, unexplained: mark.map(|index| Verb(index as u8)) }
    }

    /// Whether it checks nothing that a table does not.
    pub fn is_empty(&self) -> bool {
        self.laws.is_empty() && self.unexplained.is_none()
    }

    /// The first law that asks for `rule`.
    pub fn get(&self, rule: Rule) -> Option<&BoundLaw> {
        self.laws.iter().find(|law| law.rule == rule)
    }

    /// The first law that says what a match is.
    pub fn matching(&self) -> Option<&BoundLaw> {
        self.laws.iter().find(|law| law.rule.is_about_matches())
    }

    /// Checks that a move may end on `table`.
    pub fn check_rest(&self, table: &Table) -> Result<(), Violation> {
        self.laws.iter().try_for_each(|law| law.check_rest(table))
    }
}

/// A law of matches that names no shape takes what it leaves out from the first that does, or
/// else from the first of all, so that a game says once what its matches are.
fn settings_among(law: &DeclaredLaw, all: &[DeclaredLaw]) -> Settings {
    let own = law.settings.clone();
    if !law.is_about_matches() || own.shape.is_some() {
        return own;
    }
    let shares_grid = |other: &DeclaredLaw| own.grid.is_none() || other.settings.grid == own.grid;
    let others = all.iter().filter(|other| other.is_about_matches() && shares_grid(other));
    let model = others.min_by_key(|other| other.settings.shape.is_none()).unwrap_or(law);
    let model = model.settings.clone();
    Settings {
        grid: own.grid.or(model.grid),
        except: if own.except.is_empty() { model.except } else { own.except },
        verb: own.verb.or(model.verb),
        shape: model.shape,
        size: own.size.or(model.size),
        likeness: own.likeness.or(model.likeness),
        toward: None,
    }
}

impl BoundLaw {
    fn new(rule: Rule, settings: &Settings, legend: &Legend) -> Result<BoundLaw, String> {
        let grid = match &settings.grid {
            Some(name) => legend.find_grid(name).ok_or(format!("there is no grid `{name}`"))?,
            None => GridId(0),
        };
        legend.grid(grid).ok_or("the game has no grid")?;
        let kind = |name: &String| {
            legend.find_piece(name).map(Piece::kind).ok_or(format!("there is no piece `{name}`"))
        };
        let except = settings.except.iter().map(kind).collect::<Result<_, _>>()?;
        let shape = settings.shape.unwrap_or(MatchShape::Lines);
        let usual_size = match shape {
            MatchShape::Lines => 3,
            MatchShape::Groups => 4,
            MatchShape::Pairs => 2,
        };
        let usual_verbs: &[&str] = match rule {
            Rule::Order | Rule::SurvivorOrder => &["fall", "compact"],
            Rule::AdjacentSwaps => &["swap"],
            Rule::ClosedColumns => &["close"],
            _ if shape == MatchShape::Pairs => &["discard"],
            _ => &["pop"],
        };
        let verbs: Vec<String> = match &settings.verb {
            Some(verb) => vec![verb.clone()],
            None => usual_verbs.iter().map(|&verb| verb.into()).collect(),
        };
        let is_declared = |name: &str| legend.find_verb(name, Target::Grid(grid)).is_some();
        let missing = match rule {
            Rule::Compaction | Rule::Full | Rule::NoMatchLeft | Rule::ClosedColumns => None,
            Rule::MatchingSwaps => Some("swap").filter(|verb| !is_declared(verb)),
            _ => Some(&*verbs[0]).filter(|_| !verbs.iter().any(|verb| is_declared(verb))),
        };
        if let Some(verb) = missing {
            return Err(format!("its grid has no verb `{verb}`"));
        }
        Ok(BoundLaw {
            rule,
            grid,
            shape,
            toward: settings.toward.unwrap_or(Side::Left),
            verbs,
            size: settings.size.unwrap_or(usual_size),
            likeness: settings.likeness.unwrap_or(Likeness::Kind),
            except,
        })
    }

    /// Whether `piece` is one of the law's exceptions.
    pub fn spares(&self, piece: Piece) -> bool {
        self.except.contains(&piece.kind())
    }

    pub(super) fn info<'a>(&self, table: &'a Table) -> &'a GridInfo {
        &table.legend().grids()[usize::from(self.grid.0)]
    }

    pub(super) fn place(&self, slot: Slot) -> Place {
        Place { grid: self.grid, slot }
    }

    /// `the red at board(3,4)`.
    pub(super) fn piece_name(&self, table: &Table, slot: Slot) -> String {
        let legend = table.legend();
        let place = self.place(slot);
        let piece = table.get(place).map_or("nothing".into(), |piece| legend.name_of(piece));
        format!("the {piece} at {}", legend.place_name(place))
    }
}
