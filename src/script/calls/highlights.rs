//! The cells that scripts want people to notice: those of a `highlight` hook, and a move's `area`.

use super::convert;
use crate::base::{Error, Result, text};
use crate::board::Cell;
use crate::rules::Callback;
use crate::script::Runtime;
use crate::script::raw::{Frame, Lent, Out};
use crate::state::{Data, Move, Rgb, Value, Viewer};
use crate::variant::{Node, read_color};

const MOST_HIGHLIGHTS: usize = 100;
const LONGEST_LABEL: usize = 40;
const EXAMPLE: &str = "{ cells = { cell }, color = \"red\", label = \"in check\" }";

#[derive(Clone, PartialEq)]
pub struct Highlight {
    pub cells: Vec<Cell>,
    pub color: Rgb,
    /// What the legend calls it.
    pub label: String,
}

/// What a `highlight` hook gives for a viewer: one highlight, a list of them, or nothing.
pub fn of_hook(runtime: &Runtime, hook: &Callback, viewer: Viewer) -> Result<Vec<Highlight>> {
    let read = |results: Frame| match convert::exported(runtime, results.get(0))? {
        Data::Plain(Value::Nil | Value::Bool(false)) => Ok(Vec::new()),
        Data::Table(entries) if Data::is_list(&entries) => {
            entries.iter().take(MOST_HIGHLIGHTS).map(|(_, item)| read_highlight(runtime, item)).collect()
        }
        single => Ok(vec![read_highlight(runtime, &single)?]),
    };
    runtime.for_viewer(hook, viewer, || runtime.ask(hook, &[] as &[Out], 1, read))
}

/// What a move's `area` gives for a viewer.
pub fn of_area(runtime: &Runtime, area: &Callback, action: &Move, viewer: Viewer) -> Result<Vec<Cell>> {
    let read = |results: Frame| match results.get(0) {
        Lent::Bool(false) => Ok(Vec::new()),
        cells => convert::cells(runtime, cells, "the result of `area`"),
    };
    runtime.for_viewer(area, viewer, || runtime.ask_about(area, Some(action), 1, read))
}

fn read_highlight(runtime: &Runtime, data: &Data) -> Result<Highlight> {
    let malformed = || Error::script(format!("a highlight is a table such as {EXAMPLE}"));
    let Data::Table(entries) = data else { return Err(malformed()) };
    let mut cells = None;
    let mut color = None;
    let mut label = String::new();
    for (key, value) in entries {
        match (key.text().ok_or_else(malformed)?, value) {
            ("cells", Data::Table(listed)) => cells = Some(read_cells(runtime, listed)?),
            ("color", Data::Plain(Value::Seat(seat))) => color = Some(runtime.schema().seat(*seat).color),
            ("color", Data::Plain(name)) => color = Some(named_color(name)?),
            ("label", Data::Plain(words)) => label = text::one_line(&words.spell_plain(), LONGEST_LABEL),
            _ => return Err(malformed()),
        }
    }
    Ok(Highlight { cells: cells.ok_or_else(malformed)?, color: color.ok_or_else(malformed)?, label })
}

fn named_color(name: &Value) -> Result<Rgb> {
    read_color(&Node::text_of("color", &name.spell_plain())).map_err(|error| Error::script(error.message()))
}

fn read_cells(runtime: &Runtime, listed: &[(Value, Data)]) -> Result<Vec<Cell>> {
    let cell = |(_, item): &(Value, Data)| {
        let found = if let Data::Plain(value) = item { convert::cell(runtime, value)? } else { None };
        found.ok_or_else(|| Error::script("a highlight's `cells` must be a list of cells"))
    };
    listed.iter().map(cell).collect()
}
