//! `game:say`, `game:announce` and `game:tell`: one text for each reader, built only if somebody will read it.

use crate::base::{Error, Result, text};
use crate::script::calls::convert;
use crate::script::calls::show::{show, show_to};
use crate::script::observers::slips::Saying;
use crate::script::raw::{Call, Given, Lent, Member, Out};
use crate::state::{Arg, Event, Fight, Seat, SeatSet, Value, Viewer};

const LONGEST_EVENT: usize = 1000;
const MOST_EVENTS: usize = 10_000;

pub const METHODS: &[Member] =
    &[("say", |call| say(call, None, 0)), ("announce", announce), ("tell", |call| say(call, Some(call.seat(0)?), 1))];

fn announce(call: &Call) -> Result<Given> {
    let said = say(call, None, 0)?;
    if call.runtime.slips.is_watching() {
        call.runtime.slips.note_announcement();
    }
    call.runtime.deeds.describe(|deed| deed.is_announcement = true);
    Ok(said)
}

fn say(call: &Call, listener: Option<Seat>, first: usize) -> Result<Given> {
    call.may_act()?;
    let format = call.args.get(first);
    if matches!(format, Lent::Nil | Lent::Table(_) | Lent::Function(_)) {
        return Err(call.wrong(first, "a string"));
    }
    let Some(said) = call.runtime.output.said() else { return Given::NOTHING };
    if said >= MOST_EVENTS {
        return Err(Error::limit(format!("a move may say at most {MOST_EVENTS} things")));
    }
    if listener.is_none() && call.runtime.slips.is_watching() && !call.runtime.is_sandboxed.get() {
        look_for_slips(call);
    }
    let mut failure = None;
    let mut event = Event::for_each_viewer(call.runtime.schema(), |reader| {
        let hears = match listener {
            _ if reader.is_none() => true,
            Some(_) => reader == listener,
            None => !is_out_of_sight(call, reader),
        };
        if !hears {
            return None;
        }
        phrase(call, reader, first).map_err(|error| failure = Some(error)).ok()
    });
    event.is_private = listener.is_some();
    event.fight = fight(call, first).map(Box::new);
    call.runtime.output.say(|| event);
    failure.map_or(Given::NOTHING, Err)
}

/// A saying that names just two pieces, of different seats, tells of a fight.
fn fight(call: &Call, first: usize) -> Option<Fight> {
    let piece = |index| match convert::value(call.runtime, call.args.get(index)) {
        Ok(Value::Piece(id)) => Some(id),
        _ => None,
    };
    let pieces: Vec<_> = (first..call.args.len()).filter_map(piece).collect();
    Fight::between(&call.state(), pieces.try_into().ok()?)
}

fn look_for_slips(call: &Call) {
    let runtime = call.runtime;
    let schema = runtime.schema();
    let Some(line) = runtime.files.places_of(runtime.vm.running_lines(1)).pop() else { return };
    let mut hearers = schema.all_seats();
    let mut named = Vec::new();
    if let Some((action, mover)) = &*runtime.current.borrow() {
        let kinds = schema.kinds.iter().filter(|kind| action.args().contains(&Arg::Word(kind.word)));
        named.extend(kinds.flat_map(|kind| [kind.name.clone(), kind.title.clone()]));
        if runtime.rules().rule(action).secret {
            hearers = SeatSet::of(Some(*mover));
        }
    }
    let values: Vec<Lent> = (0..call.args.len()).map(|index| call.args.get(index)).collect();
    runtime.slips.note_saying(&Saying { values: &values, call: line, place: runtime.running_place(), hearers, named });
}

fn is_unseen(call: &Call, reader: Viewer, value: Lent) -> Option<bool> {
    let state = call.state();
    let seen = state.seen_by(reader);
    let is_named_by_reader = |cell| {
        let current = call.runtime.current.borrow();
        current
            .as_ref()
            .is_some_and(|(action, mover)| Some(*mover) == reader && action.cells().any(|named| named == cell))
    };
    match convert::value(call.runtime, value).ok().filter(|_| seen.is_foggy())? {
        Value::Cell(cell) if is_named_by_reader(cell) => Some(false),
        Value::Cell(cell) => Some(!seen.sees_cell(cell) && seen.marks_at(cell).next().is_none()),
        Value::Piece(id) => Some(!seen.sees_piece(&state.pieces[id])),
        _ => None,
    }
}

/// In fog a seat does not hear of cells and pieces of which it sees none.
fn is_out_of_sight(call: &Call, reader: Viewer) -> bool {
    (0..call.args.len()).filter_map(|index| is_unseen(call, reader, call.args.get(index))).reduce(|a, b| a && b)
        == Some(true)
}

fn phrase(call: &Call, reader: Viewer, first: usize) -> Result<String> {
    let runtime = call.runtime;
    let name = |value: Lent| match value {
        Lent::Object(_) => Some(match convert::value(runtime, value) {
            Ok(Value::Cell(_)) if is_unseen(call, reader, value) == Some(true) => "?".into(),
            Ok(Value::Seat(seat)) => runtime.schema().seat(seat).title.clone(),
            _ => show_to(runtime, reader, value),
        }),
        _ => None,
    };
    let values: Vec<(Lent, Option<String>)> =
        (first..call.args.len()).map(|index| call.args.get(index)).map(|value| (value, name(value))).collect();
    if let [(only, name)] = &values[..] {
        return Ok(text::clip(&name.clone().unwrap_or_else(|| show(runtime, *only)), LONGEST_EVENT).replace("%%", "%"));
    }
    let args: Vec<Out> =
        values.iter().map(|(value, name)| name.as_deref().map_or((*value).into(), Out::from)).collect();
    runtime.call_prelude("format", &args, |results| Ok(text::clip(&show(runtime, results.get(0)), LONGEST_EVENT)))
}
