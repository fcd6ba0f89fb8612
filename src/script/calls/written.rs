//! A move as scripts write it: `{ "name", argument, … }`, with a path as one nested list.

use super::convert;
use crate::base::{Error, Result, text};
use crate::board::Cell;
use crate::rules::ArgSort;
use crate::script::Runtime;
use crate::state::{Arg, Data, LONGEST_PATH, Move, Schema, Value};

/// A move's arguments, with nil for one that is left out.
pub fn arguments(schema: &Schema, action: &Move) -> impl Iterator<Item = Data> {
    action.args().iter().map(|&arg| Data::Plain(schema.value_of(arg))).chain(path(action))
}

pub fn path(action: &Move) -> Option<Data> {
    let cells = action.path().iter().map(|&cell| Data::Plain(Value::Cell(cell)));
    (!action.path().is_empty()).then(|| Data::list(cells))
}

pub fn of(runtime: &Runtime, action: &Move) -> Data {
    let name = Data::text(&runtime.rules().rule(action).name);
    Data::list([name].into_iter().chain(arguments(runtime.schema(), action)))
}

/// A move that a script has written, before it is known which of the declared ones is meant.
pub struct Written<'a> {
    pub name: &'a str,
    entries: &'a [(Value, Data)],
}

impl<'a> Written<'a> {
    pub fn new(data: &'a Data) -> Result<Self> {
        if let Data::Table(entries) = data
            && let Some((Value::Int(1), Data::Plain(Value::Text(name)))) = entries.first()
        {
            return Ok(Self { name, entries });
        }
        Err(Error::script("a move is written as a list, such as { \"move\", from, to }"))
    }

    /// What a hint for bots may add.
    pub fn score(&self) -> Option<&'a Data> {
        self.entries.iter().find(|(key, _)| key.text() == Some("score")).map(|(_, score)| score)
    }

    /// The argument with that index, from 0.
    fn argument(&self, index: usize) -> &'a Data {
        let wanted = Value::Int(index as i64 + 2);
        self.entries.iter().find(|(key, _)| *key == wanted).map_or(&Data::NIL, |(_, argument)| argument)
    }

    /// Reads the arguments as those of one declared move. They need not be legal.
    pub fn as_move(&self, runtime: &Runtime, index: usize) -> Result<Move> {
        let rule = &runtime.rules().moves[index];
        let mut action = Move::new(index);
        let wanted = rule.args.len() + usize::from(rule.path.is_some());
        if self.entries.len() > 1 + wanted + usize::from(self.score().is_some()) {
            return Err(Error::script(format!("`{}` takes {}", self.name, text::count(wanted, "argument"))));
        }
        for (index, arg) in rule.args.iter().enumerate() {
            let given = self.argument(index);
            action.push(by_name(runtime.schema(), &arg.spec.sort, given).map_or_else(|| runtime.arg(given), Ok)?);
        }
        if rule.path.is_some() {
            action.set_path(self.path(runtime, self.argument(rule.args.len()))?);
        }
        Ok(action)
    }

    fn path(&self, runtime: &Runtime, given: &Data) -> Result<Vec<Cell>> {
        let malformed = || Error::script(format!("the path of `{}` is written as one list of cells", self.name));
        let cell = |(_, item): &(Value, Data)| match item {
            Data::Plain(value) => convert::cell(runtime, value)?.ok_or_else(malformed),
            Data::Table(_) => Err(malformed()),
        };
        match given {
            Data::Plain(Value::Nil) => Ok(Vec::new()),
            Data::Plain(table @ Value::Table(_)) => self.path(runtime, &runtime.state().vars.export(table)),
            Data::Table(cells) if cells.len() > LONGEST_PATH => Err(too_long(self.name)),
            Data::Table(cells) if Data::is_list(cells) => cells.iter().map(cell).collect(),
            _ => Err(malformed()),
        }
    }
}

/// A cell, column or seat that is given by its name.
fn by_name(schema: &Schema, sort: &ArgSort, given: &Data) -> Option<Arg> {
    let Data::Plain(Value::Text(name)) = given else { return None };
    match sort {
        ArgSort::Cell(_) => schema.grid.parse(name).ok().map(Arg::Cell),
        ArgSort::Column => schema.grid.column(schema.grid.parse_column(name)?).next().map(Arg::Cell),
        ArgSort::Seat { .. } => schema.find_seat(name).ok().map(Arg::Seat),
        _ => None,
    }
}

pub fn too_long(move_name: &str) -> Error {
    Error::limit(format!("the path of `{move_name}` is longer than the limit of {LONGEST_PATH} cells; is it endless?"))
}
