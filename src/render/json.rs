//! An answer or an error as JSON. Other programs read these fields, so none may be renamed or dropped.

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::json_state::{PieceJson, StateJson, seat_name};
use super::{Camera, Page, Screen, text};
use crate::base::text::clip;
use crate::base::{Error, ErrorKind};
use crate::record::Branch;
use crate::record::chronicle::LogItem;
use crate::state::{Fighter, Schema};
use crate::table::catalogue::Catalogue;
use crate::table::reply::{CellReport, Listing, Played, Preview, RatedMove};
use crate::table::{Answer, Reply};

/// One line of JSON.
pub fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key of ours is a string")
}

pub fn error(error: &Error) -> String {
    #[derive(Serialize)]
    struct Failure<'a> {
        ok: bool,
        error: ErrorJson<'a>,
    }
    line(&Failure { ok: false, error: ErrorJson::of(error) })
}

/// The screen says how wide to make any text that is meant for people.
pub fn answer(answer: &Answer, screen: &Screen) -> String {
    success(answer, screen, None)
}

/// An answer that also has `told`, which is what a person would be told.
pub fn answer_with_text(answer: &Answer, told: &str) -> String {
    success(answer, &Screen::UNBOUNDED, Some(told))
}

fn success(answer: &Answer, screen: &Screen, told: Option<&str>) -> String {
    #[derive(Serialize)]
    struct Success<'a> {
        ok: bool,
        #[serde(flatten)]
        fields: Fields<'a>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        printed: &'a [String],
        #[serde(skip_serializing_if = "Option::is_none")]
        told: Option<&'a str>,
    }
    line(&Success { ok: true, fields: fields(answer, screen), printed: &answer.printed, told })
}

#[derive(Serialize)]
pub struct ErrorJson<'a> {
    kind: ErrorKind,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(flatten)]
    line: Option<LineJson>,
}

#[derive(Serialize)]
struct LineJson {
    line: usize,
    source: Option<String>,
}

impl<'a> ErrorJson<'a> {
    pub fn of(error: &'a Error) -> Self {
        let line = error.place().filter(|place| place.line > 0);
        Self {
            kind: error.kind(),
            message: error.message(),
            file: error.place().map(|place| &*place.file),
            line: line
                .map(|place| LineJson { line: place.line, source: place.source_line().map(|line| clip(line, 200)) }),
        }
    }
}

/// What a reply has besides `ok`.
#[derive(Serialize)]
#[serde(untagged)]
enum Fields<'a> {
    Nothing {},
    Text {
        text: String,
    },
    Game {
        variant: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        events: Option<Vec<&'a str>>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        partial: bool,
    },
    Played {
        r#move: Option<&'a str>,
        events: Vec<&'a str>,
    },
    Conceded {
        events: Vec<&'a str>,
        r#move: &'a str,
    },
    Events {
        events: Vec<&'a str>,
    },
    Evaluated {
        events: &'a [String],
        values: &'a [String],
    },
    File {
        file: String,
    },
    Viewer {
        viewer: &'a str,
    },
    State {
        state: Box<StateJson<'a>>,
    },
    Preview {
        r#move: &'a str,
        whole: bool,
        state: Box<StateJson<'a>>,
    },
    Seated {
        text: &'a str,
        events: Vec<&'a str>,
    },
    Cell {
        cell: String,
        terrain: &'a str,
        piece: Option<PieceJson<'a>>,
        /// From the bottom, on a board with stacks.
        #[serde(skip_serializing_if = "Option::is_none")]
        stack: Option<Vec<PieceJson<'a>>>,
        could_be: Option<&'a [String]>,
        notes: &'a [String],
    },
    Moves {
        moves: Vec<&'a String>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        failed: &'a [String],
    },
    Hint {
        #[serde(flatten)]
        best: RatedJson<'a>,
        next_best: Option<RatedJson<'a>>,
    },
    Why {
        legal: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<&'a String>,
    },
    Log {
        log: Vec<StepJson<'a>>,
        /// What was said before the first step.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        start: Vec<&'a String>,
    },
    Branches {
        branches: Vec<BranchJson<'a>>,
    },
    Rules {
        text: String,
        prices: IndexMap<&'a str, i64>,
    },
    Catalogue(&'a Catalogue),
}

#[derive(Default, Serialize)]
pub struct StepJson<'a> {
    seat: Option<&'a str>,
    r#move: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notation: Option<&'a str>,
    events: Vec<&'a String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    note: bool,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    fights: &'a [[Fighter; 2]],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    public: bool,
}

impl<'a> StepJson<'a> {
    pub fn of(schema: &'a Schema, item: &'a LogItem) -> Self {
        match item {
            LogItem::Note(note) => Self { r#move: Some(note), note: true, ..Self::default() },
            LogItem::Step(line) => {
                let seat = seat_name(schema, line.seat);
                let events = line.events.iter().collect();
                Self { seat, r#move: line.text.as_deref(), events, ..Self::default() }
            }
        }
    }

    /// With what only a page shows.
    pub fn for_page(schema: &'a Schema, item: &'a LogItem) -> Self {
        let plain = Self::of(schema, item);
        let LogItem::Step(line) = item else { return plain };
        Self { notation: line.notation.as_deref(), fights: &line.fights, public: line.is_public, ..plain }
    }
}

#[derive(Serialize)]
struct BranchJson<'a> {
    id: usize,
    current: bool,
    moves: Option<StepsJson<'a>>,
}

/// A branch's steps are gathered only while they are written, since there may be thousands of long branches.
struct StepsJson<'a>(&'a Branch);

impl Serialize for StepsJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.steps())
    }
}

fn fields<'a>(Answer { reply, bots, printed }: &'a Answer, screen: &Screen) -> Fields<'a> {
    let with_bots = |own: &'a [String]| {
        own.iter().chain(bots.iter().flat_map(|update| &update.lines)).map(String::as_str).collect::<Vec<_>>()
    };
    let as_text = |spelt_for: &Screen| {
        let mut page = Page::new(spelt_for);
        text::write_reply(&mut page, reply, screen, &mut Camera::default());
        page.finish()
    };
    match reply {
        Reply::Done | Reply::Links | Reply::Chat(_) | Reply::Name(_) | Reply::Later(_) => Fields::Nothing {},
        Reply::Said(text) => Fields::Text { text: text.clone() },
        Reply::Travelled { .. } => match as_text(&Screen::UNBOUNDED) {
            text if text.is_empty() => Fields::Nothing {},
            text => Fields::Text { text },
        },
        Reply::Reloaded(_) | Reply::Overview(_) | Reply::Holdings(_) | Reply::Help { .. } | Reply::Topics(_) => {
            // Text stands in only for a reply that has no other field, and `printed` is one.
            if printed.is_empty() { Fields::Text { text: as_text(&Screen::UNBOUNDED) } } else { Fields::Nothing {} }
        }
        Reply::Started { variant, events } => Fields::Game { variant, events: Some(with_bots(events)), partial: false },
        Reply::Loaded { variant, is_partial, remark, .. } => {
            let events = (bots.is_some() || remark.is_some()).then(|| with_bots(remark.as_slice()));
            Fields::Game { variant, events, partial: *is_partial }
        }
        Reply::Played(Played { spelt, events, .. }) => {
            Fields::Played { r#move: spelt.as_deref(), events: with_bots(events) }
        }
        Reply::Conceded { command, events } => Fields::Conceded { events: with_bots(events), r#move: command },
        Reply::Edited { events, .. } | Reply::RulesChanged { events, .. } => {
            Fields::Events { events: with_bots(events) }
        }
        Reply::BotsMayGo => Fields::Events { events: with_bots(&[]) },
        Reply::Evaluated { values, events, .. } => Fields::Evaluated { events, values },
        Reply::Saved(path) | Reply::Recorded(path) | Reply::Exported(path) => {
            Fields::File { file: path.display().to_string() }
        }
        Reply::Viewer(viewer) => Fields::Viewer { viewer },
        Reply::Board { picture, seed, .. } => Fields::State { state: Box::new(StateJson::of(picture, *seed)) },
        Reply::Preview(Preview { picture, spelt, is_whole }) => {
            Fields::Preview { r#move: spelt, whole: *is_whole, state: Box::new(StateJson::of(picture, None)) }
        }
        Reply::Seated { summary, .. } => Fields::Seated { text: summary, events: with_bots(&[]) },
        Reply::Cell(report) => cell(report),
        Reply::Moves(Listing { by_sort, failed, .. }) => {
            Fields::Moves { moves: by_sort.iter().flat_map(|sort| &sort.moves).collect(), failed }
        }
        Reply::Hint(hint) => Fields::Hint { best: rated(&hint.best), next_best: hint.next_best.as_ref().map(rated) },
        Reply::Why(verdict) => Fields::Why { legal: verdict.is_ok(), reason: verdict.as_ref().err() },
        Reply::Log { schema, items } => log(schema, items),
        Reply::Branches { branches, shows_moves } => {
            let branch = |(id, branch): (usize, &'a Branch)| BranchJson {
                id,
                current: branch.is_current,
                moves: shows_moves.then_some(StepsJson(branch)),
            };
            Fields::Branches { branches: (1..).zip(branches).map(branch).collect() }
        }
        Reply::Rules(report) => Fields::Rules {
            text: as_text(screen),
            prices: report.prices.iter().map(|(name, price)| (&**name, *price)).collect(),
        },
        Reply::Catalogue(catalogue) => Fields::Catalogue(catalogue),
    }
}

fn cell(CellReport { picture, cell, could_be, notes }: &CellReport) -> Fields<'_> {
    Fields::Cell {
        cell: picture.grid().name(*cell),
        terrain: &picture.schema().terrain(picture.state().terrain(*cell)).name,
        piece: picture.seen().piece_at(*cell).map(|id| PieceJson::of(&picture.view, id)),
        stack: picture
            .schema()
            .has_stacks
            .then(|| picture.seen().stack(*cell).map(|id| PieceJson::of(&picture.view, id)).collect()),
        could_be: could_be.as_deref(),
        notes,
    }
}

/// What was said in a step that the viewer does not know of goes with the step before it.
fn log<'a>(schema: &'a Schema, items: &'a [LogItem]) -> Fields<'a> {
    let mut log = Vec::<StepJson>::new();
    let mut start = Vec::new();
    for step in items.iter().map(|item| StepJson::of(schema, item)) {
        if step.r#move.is_some() {
            log.push(step);
        } else {
            log.last_mut().map_or(&mut start, |last| &mut last.events).extend(step.events);
        }
    }
    Fields::Log { log, start }
}

#[derive(Serialize)]
struct RatedJson<'a> {
    r#move: &'a str,
    rating: Option<u8>,
    sure: bool,
}

fn rated(rated: &RatedMove) -> RatedJson<'_> {
    RatedJson { r#move: &rated.spelt, rating: rated.rating, sure: rated.is_sure }
}
