//! Some of a move, and what may come next, for somebody who builds it by clicking.

use serde::Serialize;

use crate::base::Result;
use crate::board::Cell;
use crate::engine::{Engine, Next};
use crate::picture::Face;
use crate::rules::ArgSort;
use crate::state::Arg;

#[derive(Serialize)]
pub struct Progress {
    r#move: String,
    whole: bool,
    /// The next argument's name.
    argument: String,
    /// Whether the move may end with that.
    last: bool,
    cells: Vec<String>,
    /// Those of them that lead to a legal move only by a claim.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    claims: Vec<String>,
    /// The longer ways to finish a path.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    routes: Vec<Vec<String>>,
    /// Whether there are too many cells to list, so that any may be tried.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    any_cell: bool,
    columns: bool,
    words: Vec<Choice>,
    /// The word that stands if none is given. To give another is a claim.
    #[serde(skip_serializing_if = "Option::is_none")]
    usual: Option<String>,
    /// The only word, if it may be filled in unasked: it neither spends an item nor makes a claim.
    #[serde(skip_serializing_if = "Option::is_none")]
    implied: Option<String>,
    range: Option<(i32, i32)>,
}

#[derive(Serialize)]
struct Choice {
    word: String,
    /// As a pile has it, if it is an item.
    item: Option<String>,
    label: String,
    /// Those of the kind of piece that it names.
    symbol: Option<String>,
    face: Option<Face>,
    /// In eighths of a turn, clockwise from north.
    direction: Option<usize>,
}

impl Choice {
    fn of(engine: &Engine, value: Arg, word: String, is_direction: bool) -> Self {
        let schema = engine.schema();
        let item = value.word().map(|item| schema.words.text(item).to_string());
        let kind = value.word().and_then(|item| schema.kind_of_word(item)).map(|kind| schema.kind(kind));
        let label = match value {
            Arg::Absent => "none".into(),
            Arg::Seat(seat) => schema.seat(seat).title.clone(),
            _ => kind.map(|kind| kind.title.clone()).or(item.clone()).unwrap_or_else(|| word.clone()),
        };
        let direction = value.word().and_then(|item| item.direction()).filter(|_| is_direction);
        Self {
            symbol: kind.map(|kind| kind.look_for(engine.to_move()).symbol.clone()),
            face: kind.and_then(|kind| Face::of_kind(kind, engine.to_move())),
            direction: direction.map(|way| way.index()),
            word,
            item,
            label,
        }
    }
}

impl Progress {
    pub fn of(engine: &Engine, next: Next) -> Result<Self> {
        let chooser = engine.chooser();
        let start = &next.start;
        let args = &engine.rules().rule(start).args;
        let index = start.args().len();
        let sort = args.get(index).map(|arg| &arg.spec.sort);
        let names = |cells: &[Cell]| cells.iter().map(|&cell| engine.schema().grid.name(cell)).collect();
        let mut claims = Vec::new();
        if args.get(index + 1).is_some_and(|arg| arg.default.is_some()) {
            for &cell in &next.values.cells {
                if chooser.needs_claim(&start.with(Arg::Cell(cell)))? {
                    claims.push(cell);
                }
            }
        }
        let usual = if next.values.words.is_empty() { None } else { chooser.usual_value(start)? };
        let implied = match &next.values.words[..] {
            [(value, word)] if next.values.cells.is_empty() && !next.values.is_any_cell && !next.is_whole => {
                let is_claim = usual.is_some_and(|usual| usual != *value);
                (!is_claim && !matches!(sort, Some(ArgSort::Item(_)))).then(|| word.clone())
            }
            _ => None,
        };
        let choice = |(value, word)| Choice::of(engine, value, word, matches!(sort, Some(ArgSort::Direction)));
        Ok(Self {
            routes: chooser.routes(start)?.iter().map(|route| names(route)).collect(),
            usual: next.values.words.iter().find(|(value, _)| Some(*value) == usual).map(|(_, word)| word.clone()),
            r#move: next.spelt,
            whole: next.is_whole,
            argument: next.name,
            last: next.may_be_last,
            cells: names(&next.values.cells),
            claims: names(&claims),
            any_cell: next.values.is_any_cell,
            columns: next.values.are_columns,
            words: next.values.words.into_iter().map(choice).collect(),
            implied,
            range: next.values.range,
        })
    }

    pub fn takes_item(&self, item: &str) -> bool {
        self.words.iter().any(|choice| choice.item.as_deref() == Some(item))
    }
}
