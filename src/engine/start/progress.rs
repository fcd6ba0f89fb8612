//! `[start.progress]`: how far a game had come when it was exported, and who knew what.

use super::notions;
use super::values::{piece_on, place_of, read_cell, read_kind, read_seat, read_seats, write_seats};
use crate::base::{Result, text};
use crate::state::{Conduct, Crossing, KindId, Piece, PieceId, Schema, SeatSet, State, Trail, Wear, lookup};
use crate::variant::toml_file::{self, key, quoted};
use crate::variant::{Fields, Node};

const LARGEST_COUNT: i64 = 100_000_000;

fn count(fields: &mut Fields, key: &'static str) -> Result<u32> {
    Ok(fields.number(key, 0..=LARGEST_COUNT)?.unwrap_or(0) as u32)
}

fn seats(schema: &Schema, fields: &mut Fields, key: &'static str) -> Result<SeatSet> {
    fields.get(key).map_or(Ok(SeatSet::NONE), |seats| read_seats(schema, seats))
}

pub fn read(state: &mut State, node: &Node) -> Result<()> {
    let schema = state.schema.clone();
    let mut fields = node.fields()?;
    let turn = &mut state.order.turn;
    turn.round = count(&mut fields, "round")?.max(1);
    turn.number = count(&mut fields, "turn")?;
    turn.passed = fields.number("turns_in_round", 0..=schema.seats.len() as i64)?.unwrap_or(0) as u8;
    turn.have_played = seats(&schema, &mut fields, "have_played")?;
    turn.again = count(&mut fields, "again")?;
    turn.reversed = fields.flag("reversed")? == Some(true);
    turn.acted = fields.flag("acted")? == Some(true);
    turn.out = seats(&schema, &mut fields, "out")?;
    if turn.out.covers(schema.all_seats()) {
        return Err(node.error("every seat is out"));
    }
    turn.next = fields.get("next").map(|seat| read_seat(&schema, seat)).transpose()?;

    fields.get("veil"); // it is read with the rules

    for (name, own) in fields.entries("seats")? {
        read_of_seat(state, name, own)?;
    }
    for (cell, own) in fields.entries("pieces")? {
        let cell = own.text_here("pieces", cell);
        read_of_piece(state, piece_on(state, &cell)?, own)?;
    }
    for (name, own) in fields.entries("piles")? {
        read_of_pile(state, name, own)?;
    }
    fields.finish()
}

fn read_of_seat(state: &mut State, name: &str, node: &Node) -> Result<()> {
    let schema = state.schema.clone();
    let seat = schema.find_seat(name).map_err(|error| node.blame(error))?;
    let mut fields = node.fields()?;
    state.order.turn.finished[seat.index()] = count(&mut fields, "turns")?;
    state.order.agenda_mut().skips[seat.index()] = count(&mut fields, "skips")?;
    for ally in fields.each("allies") {
        state.ally(seat, read_seat(&schema, ally)?);
    }
    if let Some(player) = fields.get("player") {
        let seating = &mut state.order.agenda_mut().seating;
        seating.exchange(seat, seating.seat_of(read_seat(&schema, player)?));
    }
    if let Some(trail) = fields.get("trail") {
        let trail = read_trail(state, trail)?;
        state.trails.set(seat.index(), Some(trail));
    }
    fields.finish()
}

fn read_of_piece(state: &mut State, id: PieceId, node: &Node) -> Result<()> {
    let schema = state.schema.clone();
    let mut fields = node.fields()?;
    let known = seats(&schema, &mut fields, "known_to")?;
    let spotted = seats(&schema, &mut fields, "spotted_by")?;
    let mut could_be = !0;
    for kind in fields.each("is_not") {
        could_be &= !(1 << read_kind(&schema, kind)?);
    }
    let streak = fields.number("streak", 0..=u8::MAX.into())?.unwrap_or(0) as u8;
    let mut kind = |key| fields.get(key).map(|kind| read_kind(&schema, kind)).transpose();
    let guise = kind("passes_for")?;
    let conduct = Conduct { approached: kind("approached")?, left: kind("left")?, streak };
    state.pieces.change(id, |piece| {
        *piece = Piece { known: piece.known.union(known), spotted, could_be, guise, conduct, ..*piece }
    });
    fields.finish()
}

fn read_of_pile(state: &mut State, name: &str, node: &Node) -> Result<()> {
    let schema = state.schema.clone();
    let pile = lookup(&schema.piles, name).map_err(|error| node.blame(error))?;
    let mut fields = node.fields()?;
    state.piles.reveal(pile, seats(&schema, &mut fields, "known_to")?);
    notions::read(state, pile, fields.entries("remembered")?)?;
    for (item, wear) in fields.entries("worn")? {
        let mut wear = wear.fields()?;
        let uses = count(&mut wear, "uses")?;
        let ready_after = count(&mut wear, "ready_after")?;
        wear.finish()?;
        state.piles.set_wear(pile, schema.words.intern(item)?, Wear { uses, ready_after });
    }
    fields.finish()
}

/// Each `KEY = VALUE` whose value is not what leaving it out would mean.
fn settings(values: impl IntoIterator<Item = (&'static str, String)>) -> Vec<String> {
    let given = values.into_iter().filter(|(_, value)| !["0", "false", "[]", ""].contains(&value.as_str()));
    given.map(|(key, value)| format!("{key} = {value}")).collect()
}

fn inline(path: String, values: impl IntoIterator<Item = (&'static str, String)>) -> Option<String> {
    let settings = settings(values);
    (!settings.is_empty()).then(|| format!("{path} = {{ {} }}", settings.join(", ")))
}

pub fn write(state: &State, veil: u64) -> Vec<String> {
    let schema = &state.schema;
    let turn = state.turn();
    let mut lines = settings([
        ("round", turn.round.to_string()),
        ("turn", turn.number.to_string()),
        ("turns_in_round", turn.passed.to_string()),
        ("have_played", write_seats(schema, turn.have_played)),
        ("again", turn.again.to_string()),
        ("reversed", turn.reversed.to_string()),
        ("acted", turn.acted.to_string()),
        ("out", write_seats(schema, turn.out)),
        ("next", turn.next.map_or(String::new(), |seat| quoted(&schema.seat(seat).name))),
    ]);
    lines.extend(state.sight.get().is_some().then(|| format!("veil = {}", veil.cast_signed())));
    for seat in schema.all_seats().iter() {
        let player = Some(state.order.seating().player_in(seat)).filter(|&player| player != seat);
        let own = [
            ("player", player.map_or(String::new(), |player| quoted(&schema.seat(player).name))),
            ("turns", turn.finished[seat.index()].to_string()),
            ("skips", state.order.agenda().skips[seat.index()].to_string()),
            ("allies", write_seats(schema, state.teams().of(seat).minus(schema.seat(seat).team))),
            (
                "trail",
                state.trails[seat.index()].as_ref().and_then(|trail| write_trail(state, trail)).unwrap_or_default(),
            ),
        ];
        lines.extend(inline(format!("seats.{}", key(&schema.seat(seat).name)), own));
    }
    lines.extend(state.seen_by(None).pieces(None).filter_map(|id| write_of_piece(state, id)));
    lines.extend((0..schema.piles.len()).filter_map(|pile| write_of_pile(state, pile)));
    lines
}

fn write_of_piece(state: &State, id: PieceId) -> Option<String> {
    let schema = &state.schema;
    let piece = &state.pieces[id];
    let is_hidden = schema.kind(piece.kind).hidden;
    let is_shown = is_hidden && piece.known != SeatSet::of(piece.owner);
    let is_narrowed = is_hidden && piece.known != SeatSet::ALL;
    let ruled_out = schema.kinds_in(if is_narrowed { !piece.could_be } else { 0 }).map(|kind| &kind.name);
    let name = |kind: Option<KindId>| kind.map_or(String::new(), |kind| quoted(&schema.kind(kind).name));
    let own = [
        ("known_to", write_seats(schema, if is_shown { piece.known } else { SeatSet::NONE })),
        ("spotted_by", write_seats(schema, piece.spotted)),
        ("is_not", toml_file::list(ruled_out)),
        ("passes_for", name(piece.guise)),
        ("approached", name(piece.conduct.approached)),
        ("left", name(piece.conduct.left)),
        ("streak", piece.conduct.streak.to_string()),
    ];
    inline(format!("pieces.{}", key(&place_of(state, id)?)), own)
}

fn write_of_pile(state: &State, pile: usize) -> Option<String> {
    let schema = &state.schema;
    let spec = &schema.piles[pile];
    let audience = state.piles.audience(pile);
    let wear = |(item, wear): &(_, Wear)| {
        format!("{} = {{ uses = {}, ready_after = {} }}", key(&schema.words.text(*item)), wear.uses, wear.ready_after)
    };
    let worn = text::join(state.piles.worn(pile).iter().map(wear), ", ");
    let own = [
        ("known_to", write_seats(schema, if audience == spec.audience() { SeatSet::NONE } else { audience })),
        ("worn", if worn.is_empty() { worn } else { format!("{{ {worn} }}") }),
        ("remembered", notions::write(state, pile)),
    ];
    inline(format!("piles.{}", key(&spec.name)), own)
}

fn read_trail(state: &State, node: &Node) -> Result<Trail> {
    let schema = &state.schema;
    let read_crossing = |crossing: &Node| match crossing.each() {
        [low, high, is_leap] => {
            Ok(Crossing { low: read_cell(schema, low)?, high: read_cell(schema, high)?, is_leap: is_leap.flag()? })
        }
        _ => Err(crossing.mismatch("two cells, and whether the piece leapt")),
    };
    let mut fields = node.fields()?;
    let piece = piece_on(state, fields.require("piece")?)?;
    let turns = count(&mut fields, "turns")?;
    let crossings = fields.each("crossings").iter().map(read_crossing).collect::<Result<_>>()?;
    fields.finish()?;
    Ok(Trail { piece, turns, crossings })
}

fn write_trail(state: &State, trail: &Trail) -> Option<String> {
    let name = |cell| quoted(&state.grid().name(cell));
    let crossing =
        |crossing: &Crossing| format!("[{}, {}, {}]", name(crossing.low), name(crossing.high), crossing.is_leap);
    let crossings = text::join(trail.crossings.iter().map(crossing), ", ");
    let piece = quoted(&place_of(state, trail.piece)?);
    Some(format!("{{ piece = {piece}, turns = {}, crossings = [{crossings}] }}", trail.turns))
}
