//! `game`: its fields, and what it does to the board.

use super::common::{READ_ONLY, no_member, rank_value};
use super::placing::mistake;
use super::{piece, playing, position, queries, turns, words};
use crate::base::Result;
use crate::board::{Points, Site};
use crate::mechanics::frontier;
use crate::script::calls::{convert, written};
use crate::script::raw::{Call, Class, Given, Kept, Lent, Member, Out, Tag};
use crate::state::{Data, Kind, KindId, Move, Seat, Slot, Value, Word, lookup, placing};

pub const GAME: Class = Class {
    tag: Tag::Game,
    name: "game",
    fields: &[
        ("mover", |call| call.give(call.runtime.mover())),
        ("seats", |call| call.give_list(call.runtime.schema().all_seats().iter())),
        ("round", |call| call.give(call.state().turn().round as usize)),
        ("turn", |call| {
            let postponed = call.runtime.postponed.get();
            call.give(postponed.map_or(call.state().turn().number, |turn| turn.turns + 1) as usize)
        }),
        ("turns", |call| {
            let back_then = call.runtime.postponed.get().map(|turn| turn.turns + u32::from(turn.is_over));
            call.give(back_then.unwrap_or_else(|| call.state().turn().finished.iter().sum()) as usize)
        }),
        ("phase", |call| {
            call.give(call.runtime.world().constants.phase_names[call.runtime.phase(&call.state()) as usize])
        }),
        ("options", |call| call.give(Out::Kept(call.runtime.world().constants.options))),
        ("vars", |call| call.give(Out::object(Tag::GameVars, 0))),
        ("move", |call| give_move(call, call.runtime.current.borrow().clone())),
        ("pending", pending),
        ("winners", winners),
        ("position", position::position),
        ("occupancy", position::occupancy),
        ("changed", position::changed),
        ("is_provisional", is_provisional),
        ("questions", |call| call.give(call.state().order.agenda().questions.len())),
        ("has_fog", |call| call.give(!call.runtime.rules().hooks.sight.is_empty())),
        ("lookahead", position::lookahead),
        ("frontier", |call| match frontier::cells(call.seen(&call.state())) {
            Some(cells) => call.give_list(cells.iter().copied()),
            None => call.give(Out::Nil),
        }),
        ("columns", |call| call.give(call.runtime.schema().grid.extent().columns)),
        ("rows", |call| call.give(call.runtime.schema().grid.extent().rows)),
        ("directions", |call| {
            call.give_list(call.runtime.schema().grid.tiling().directions().iter().map(|&way| Word::from(way)))
        }),
    ],
    methods: &[METHODS, turns::METHODS, words::METHODS, playing::METHODS, queries::METHODS],
    get: ("field", |call| Err(no_member(call, &GAME, call.runtime.rules().verbs.iter().map(|(name, _)| &**name)))),
    own_metamethods: READ_ONLY,
};

const METHODS: &[Member] = &[
    ("cell", cell),
    ("cells", cells),
    ("seat", |call| call.give(call.seat(0)?)),
    ("pile", |call| call.give(Out::object(Tag::Pile, lookup(&call.runtime.schema().piles, call.text(0)?)? as u32))),
    ("kind", |call| call.give(Out::Record(&kind_record(call, call.kind(0)?), call.runtime.prelude().records.kind))),
    ("kinds", kinds),
    ("specials", specials),
    ("put", put),
    ("destroy", |call| call.cell(0).and_then(|cell| call.change(|state| state.pieces.clear(cell)))),
];

pub const MOVE_FIELDS: &[&str] = &["name", "seat", "args", "path", "written", "special", "free", "secret"];
pub const KIND_FIELDS: &[&str] = &["name", "title", "symbol", "letter", "rank", "worth", "mobile", "traits", "counts"];
pub const SPECIAL_FIELDS: &[&str] = &["name", "title", "price", "worth", "limit", "uses", "cooldown", "free"];

fn is_provisional(call: &Call) -> Result<Given> {
    let is_being_performed = call.runtime.access.get().lent.is_some();
    let may_be_deferred = !call.runtime.rules().hooks.defer.is_empty() && !is_being_performed;
    call.give(may_be_deferred || call.seen(&call.state()).is_foggy())
}

fn pending(call: &Call) -> Result<Given> {
    let held = call.state().order.agenda().held.last().cloned();
    call.stop_trial_unless(|seen| held.as_ref().is_none_or(|held| seen.announced(held) == held.action))?;
    let told = held.map(|held| (call.seen(&call.state()).announced(&held), held.seat));
    give_move(call, told)
}

fn give_move(call: &Call, action: Option<(Move, Seat)>) -> Result<Given> {
    let Some((action, seat)) = action else { return call.give(Out::Nil) };
    let rule = call.runtime.rules().rule(&action);
    let flag = |is_so| Data::Plain(Value::Bool(is_so));
    let record = Data::record([
        ("name", Data::text(&rule.name)),
        ("seat", Data::Plain(Value::Seat(seat))),
        ("args", Data::list(written::arguments(call.runtime.schema(), &action))),
        ("path", written::path(&action).unwrap_or(Data::NIL)),
        ("written", written::of(call.runtime, &action)),
        ("special", flag(rule.special.is_some())),
        ("free", flag(rule.free)),
        ("secret", flag(rule.secret)),
    ]);
    call.give(Out::Record(&record, call.runtime.prelude().records.action))
}

/// By name, or by column and row; nil if the board has no such cell.
fn cell(call: &Call) -> Result<Given> {
    let grid = &call.runtime.schema().grid;
    let coordinate = |index| call.whole(index, i64::MIN..=i64::MAX).map(|whole| whole.clamp(-1 << 20, 1 << 20) as i32);
    if let Some(points) = grid.points() {
        return point(call, points);
    }
    match call.args.get(0) {
        Lent::Int(_) | Lent::Real(_) => call.give(grid.numbered(coordinate(0)?, coordinate(1)?)),
        name => match name.text().and_then(|name| grid.parse_spot(name)) {
            Some(spot) => call.give(grid.at(spot)),
            None => call.give(call.cell(0)?),
        },
    }
}

/// By name, or by X and Y. A point that is named by a number may be given as that number.
fn point(call: &Call, points: &Points) -> Result<Given> {
    let coordinate = |index| match call.args.get(index) {
        Lent::Int(whole) => Ok(whole as f64),
        Lent::Real(real) => Ok(real),
        _ => Err(call.wrong(index, "a number")),
    };
    match call.args.get(0) {
        Lent::Int(name) if call.args.is_nil(1) => call.give(points.find(&name.to_string())),
        Lent::Int(_) | Lent::Real(_) => call.give(points.at(Site { x: coordinate(0)?, y: coordinate(1)? })),
        Lent::Text(_) => call.give(points.find(call.text(0)?)),
        _ => call.give(call.cell(0)?),
    }
}

fn cells(call: &Call) -> Result<Given> {
    let schema = call.runtime.schema();
    let region = call.optional(0, |call, index| lookup(&schema.regions, call.text(index)?))?;
    call.give_list(region.map_or(schema.grid.cells(), |region| &schema.regions[region].cells).iter())
}

fn winners(call: &Call) -> Result<Given> {
    match call.state().winners() {
        Some(seats) => call.give_list(seats.iter()),
        None => call.give(Out::Nil),
    }
}

fn kind_record(call: &Call, id: KindId) -> Data {
    let schema = call.runtime.schema();
    let plain = Data::Plain;
    let Kind { name, title, look, rank, worth, counts, traits, .. } = schema.kind(id);
    let counts =
        schema.all_seats().iter().map(|seat| (Value::Seat(seat), plain(Value::Int(counts[seat.index()].into()))));
    Data::record([
        ("name", Data::text(name)),
        ("title", Data::text(title)),
        ("symbol", Data::text(&look.symbol)),
        ("letter", Data::text(&look.letter)),
        ("rank", plain(rank_value(*rank))),
        ("worth", plain(rank_value(*worth))),
        ("mobile", plain(Value::Bool(call.runtime.rules().reaches.moves.kinds >> id & 1 != 0))),
        ("traits", traits.clone()),
        ("counts", Data::Table(counts.collect())),
    ])
}

fn give_records(call: &Call, records: impl Iterator<Item = Data>, metatable: Kept) -> Result<Given> {
    call.give_list(records.collect::<Vec<_>>().iter().map(|record| Out::Record(record, metatable)))
}

fn kinds(call: &Call) -> Result<Given> {
    let wanted = call.optional(0, Call::kinds)?.unwrap_or(!0);
    let ids = (0..call.runtime.schema().kinds.len()).filter(|id| wanted >> id & 1 != 0);
    give_records(call, ids.map(|id| kind_record(call, id as KindId)), call.runtime.prelude().records.kind)
}

fn specials(call: &Call) -> Result<Given> {
    let records = call.runtime.rules().specials().map(|(rule, special)| {
        let number = |number: Option<i64>| Data::Plain(number.map_or(Value::Nil, Value::Int));
        Data::record([
            ("name", Data::text(&rule.name)),
            ("title", Data::text(&rule.title)),
            ("price", number(Some(special.price))),
            ("worth", Data::Plain(rank_value(special.worth))),
            ("limit", number(special.limit)),
            ("uses", number(Some(special.uses.into()))),
            ("cooldown", number(Some(special.cooldown.into()))),
            ("free", Data::Plain(Value::Bool(rule.free))),
        ])
    });
    give_records(call, records, call.runtime.prelude().records.special)
}

fn put(call: &Call) -> Result<Given> {
    let cell = call.cell(0)?;
    let owner = call.optional(1, Call::seat)?;
    let kind = call.kind(2)?;
    let id = placing::put(&mut *call.acting()?, cell, owner, kind).map_err(mistake)?;
    if call.args.len() > 3 {
        let values = match convert::exported(call.runtime, call.args.get(3))? {
            Data::Table(values) => values,
            Data::Plain(Value::Nil) => Vec::new(),
            Data::Plain(_) => return Err(call.wrong(3, "a table of values")),
        };
        for (name, data) in &values {
            let index = piece::value_index(call.runtime.schema(), name.text().unwrap_or("?"))?;
            call.acting()?.vars.assign(Slot::Piece(id, index), data);
        }
    }
    call.give(id)
}
