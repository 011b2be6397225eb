//! One game as a page plays it.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use popcade_core::{BeatKind, Timing};
use serde::{Serialize, Serializer};
use zlib_rs::{DeflateConfig, ReturnCode, compress_bound, compress_slice};

use crate::scene::{Cell, Scene};
use crate::{Caption, Fault, Remark, Versus};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Animation {
    /// The game's name, which only chooses a skin.
    pub game: String,
    pub scene: Scene,
    /// The cells whose pieces are drawn from behind.
    pub face_down: Vec<Cell>,
    /// The pieces and the counters before the first turn.
    pub start: Vec<Motion>,
    pub counters: Vec<String>,
    /// The number of the first turn. The opening is move 0.
    pub first_move: u32,
    pub turns: Vec<Turn>,
    pub faults: Vec<MarkedFault>,
    pub remarks: Vec<Remark<Cell>>,
    /// What a match shows beside its fields.
    pub versus: Option<Versus>,
    /// How the game ended, or why the animation stops short.
    pub ending: String,
}

/// A move, or the opening.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Turn {
    pub label: String,
    pub lead: String,
    pub captions: Vec<Caption<Cell>>,
    pub waves: u32,
    /// What it adds to the counter called `score`.
    pub points: String,
    pub steps: Vec<Step>,
}

/// An event, or a correction of the table.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Step {
    /// A correction has none that the legend declares.
    pub verb: u8,
    pub text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub motions: Vec<Motion>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Cell>,
    /// Counters and their new totals.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<(u8, String)>,
    /// Whether the table refused it, and so stayed as it was.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub refused: bool,
    /// These four are its [`Timing`].
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub opens_beat: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub manner: Option<&'static str>,
    pub tick: u32,
    pub millis: u32,
    /// In a game with a clock, the milliseconds from the start of the last beat to this one's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pause: Option<u32>,
}

impl Step {
    pub(crate) fn set_timing(&mut self, timing: Timing) {
        self.opens_beat = timing.opens_beat;
        self.manner = timing.kind.map(BeatKind::name);
        self.tick = timing.tick;
        self.millis = timing.millis;
    }
}

/// What becomes of one piece.
#[derive(Debug, PartialEq)]
pub(crate) struct Motion {
    pub id: u64,
    /// Where it ends up, unless it leaves.
    pub to: Option<Cell>,
    /// From 0.
    pub kind: u8,
    pub number: u8,
}

/// As a list, since an animation is mostly motions.
impl Serialize for Motion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.id, self.to, self.kind, self.number).serialize(serializer)
    }
}

/// A fault, with the cells to outline.
#[derive(Debug, Serialize)]
pub(crate) struct MarkedFault {
    #[serde(flatten)]
    pub fault: Fault,
    pub cells: Vec<Cell>,
}

/// A game's animation, deflated and in Base64. A page opens only the one that is being watched.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct PackedAnimation {
    text: String,
    #[serde(skip)]
    faulty: bool,
}

impl From<PackedAnimation> for String {
    fn from(animation: PackedAnimation) -> String {
        animation.text
    }
}

impl PackedAnimation {
    pub(crate) fn pack(animation: &Animation) -> PackedAnimation {
        let json = serde_json::to_vec(animation).expect("animation is plain data");
        let mut room = vec![0; compress_bound(json.len())];
        let (deflated, code) = compress_slice(&mut room, &json, DeflateConfig::default());
        assert_eq!(code, ReturnCode::Ok, "the bound leaves room for any input");
        PackedAnimation { text: STANDARD.encode(deflated), faulty: !animation.faults.is_empty() }
    }

    /// The bytes that it adds to a page.
    pub fn size(&self) -> usize {
        self.text.len()
    }

    /// Whether a fault is marked in it.
    pub fn is_faulty(&self) -> bool {
        self.faulty
    }
}
