//! `game:say` and `game:tell`: one text for each reader, built only if somebody will read it.

use crate::base::{Error, Result, text};
use crate::lua::Event;
use crate::lua::raw::{Call, Given, Lent, Member, Out};
use crate::state::{Seat, Value, Viewer};

const LONGEST_EVENT: usize = 1000;
const MOST_EVENTS: usize = 10_000;

pub const METHODS: &[Member] =
    &[("say", |call| say(call, None, 0)), ("tell", |call| say(call, Some(call.seat(0)?), 1))];

fn say(call: &Call, listener: Option<Seat>, first: usize) -> Result<Given> {
    call.may_act()?;
    let format = call.args.get(first);
    if matches!(format, Lent::Nil | Lent::Table(_) | Lent::Function(_)) {
        return Err(call.wrong(first, "a string"));
    }
    let Some(said) = call.host.events.borrow().as_ref().map(Vec::len) else { return Given::NOTHING };
    if said >= MOST_EVENTS {
        return Err(Error::limit(format!("a move may say at most {MOST_EVENTS} things")));
    }
    let mut failure = None;
    let mut event = Event::for_each_viewer(call.host.schema(), |reader| {
        let hears =
            reader.is_none() || if listener.is_some() { reader == listener } else { !is_out_of_sight(call, reader) };
        hears.then(|| phrase(call, reader, first).map_err(|error| failure = Some(error)).ok()).flatten()
    });
    event.is_private = listener.is_some();
    call.host.events.borrow_mut().iter_mut().for_each(|events| events.push(event.clone()));
    failure.map_or(Given::NOTHING, Err)
}

fn is_unseen(call: &Call, reader: Viewer, value: Lent) -> Option<bool> {
    let state = call.state();
    match call.host.value(value).ok().filter(|_| state.is_foggy(reader))? {
        Value::Cell(cell)
            if call
                .host
                .current
                .get()
                .is_some_and(|(action, mover)| Some(mover) == reader && action.cells().any(|named| named == cell)) =>
        {
            Some(false)
        }
        Value::Cell(cell) => Some(!state.sees_cell(reader, cell) && state.marks_at(reader, cell).next().is_none()),
        Value::Piece(id) => Some(!state.sees_piece(reader, state.piece(id))),
        _ => None,
    }
}

/// In fog a seat does not hear of cells and pieces of which it sees none.
fn is_out_of_sight(call: &Call, reader: Viewer) -> bool {
    (0..call.args.len()).filter_map(|index| is_unseen(call, reader, call.args.get(index))).reduce(|a, b| a && b)
        == Some(true)
}

fn phrase(call: &Call, reader: Viewer, first: usize) -> Result<String> {
    let host = call.host;
    let name = |value: Lent| match value {
        Lent::Object(_) => Some(match host.value(value) {
            Ok(Value::Cell(_)) if is_unseen(call, reader, value) == Some(true) => "?".into(),
            Ok(Value::Seat(seat)) => host.schema().seat(seat).title.clone(),
            _ => host.show_to(reader, value),
        }),
        _ => None,
    };
    let values: Vec<(Lent, Option<String>)> =
        (first..call.args.len()).map(|index| call.args.get(index)).map(|value| (value, name(value))).collect();
    if let [(only, name)] = &values[..] {
        return Ok(text::clip(&name.clone().unwrap_or_else(|| host.show(*only)), LONGEST_EVENT).replace("%%", "%"));
    }
    let args: Vec<Out> =
        values.iter().map(|(value, name)| name.as_deref().map_or((*value).into(), Out::from)).collect();
    host.run_time("format", &args, |results| Ok(text::clip(&host.show(results.get(0)), LONGEST_EVENT)))
}
