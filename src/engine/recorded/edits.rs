//! Commands that change the position outside the rules.

use crate::base::{Error, Result, text};
use crate::board::Cell;
use crate::engine::play::{fog, turns};
use crate::rules::notation;
use crate::script::{Records, Runtime};
use crate::state::{Data, KindId, PhaseSort, Rigged, Schema, Slot, Value, Word, lookup, placing};

pub const PUT: &str = "put CELL OWNER KIND [KEY=VALUE]…";
pub const CLEAR: &str = "clear CELL|all";
pub const PILE: &str = "pile NAME [ITEM]…";
pub const GIVE: &str = "give SEAT SPECIAL";
pub const TURN: &str = "turn SEAT [PHASE]";
pub const POSITION: &str = "position TEXT";
pub const RIG: &str = "rig VALUE…";

pub fn usage(form: &str) -> Error {
    Error::syntax(format!("it is written `{form}`"))
}

/// The words of a command's arguments, with `hp = 3` as one.
pub fn split(arguments: &str) -> Vec<String> {
    let joined = text::join(arguments.split('=').map(str::trim), "=");
    notation::typed(&joined)
}

pub fn cell(schema: &Schema, name: &str) -> Result<Cell> {
    schema.grid.parse(&name.to_lowercase()).map_err(Error::syntax)
}

/// Runs one sandbox command other than `lua`.
pub(super) fn run(runtime: &Runtime, command: &str, arguments: &str) -> Result<()> {
    let schema = runtime.schema();
    let words = split(arguments);
    match (command, &words[..]) {
        ("put", [at, owner, rest @ ..]) if !rest.is_empty() => put(runtime, cell(schema, at)?, owner, rest)?,
        ("clear", [all]) if text::fold(all) == "all" => {
            for cell in schema.grid.cells().iter() {
                runtime.state_mut().pieces.clear_stack(cell);
            }
        }
        ("clear", [_, ..]) => {
            for name in &words {
                let cell = cell(schema, name)?;
                runtime.state_mut().pieces.clear_stack(cell);
            }
        }
        ("pile", [name, items @ ..]) => {
            let pile = lookup(&schema.piles, name)?;
            let items = items.iter().map(|typed| item(runtime, pile, typed)).collect::<Result<_>>()?;
            runtime.state_mut().piles.set_items(pile, items);
        }
        ("give", [seat, special @ ..]) if !special.is_empty() => {
            let seat = schema.find_seat(seat)?;
            let rule = runtime.rules().find_special(&special.join("-"))?;
            runtime.state_mut().piles.add(
                runtime.rules().special_piles[seat.index()].held,
                schema.words.intern(&runtime.rules().moves[rule].name)?,
            );
        }
        ("turn", [seat, phase @ ..]) if phase.len() < 2 => return turn(runtime, seat, phase.first()),
        ("position", [_, ..]) => return set_up_position(runtime, arguments),
        ("rig", [_, ..]) => {
            let rigged = words.iter().map(|word| rigged(word)).collect::<Result<Vec<_>>>()?;
            runtime.state_mut().dice.rig(rigged);
        }
        _ => {
            let form = [PUT, CLEAR, PILE, GIVE, TURN, POSITION, RIG]
                .into_iter()
                .find(|form| form.split(' ').next() == Some(command));
            return Err(form.map_or_else(|| Error::syntax(format!("there is no command `{command}`")), usage));
        }
    }
    finish(runtime)
}

/// Follows any change that was made outside the rules.
pub(super) fn finish(runtime: &Runtime) -> Result<()> {
    runtime.state_mut().order.turn.unjudged = true;
    runtime.run_all(&runtime.rules().hooks.edit, &[])?;
    fog::refresh_sight(runtime)
}

/// Has the game read a position. In `play` the seat that it hands the turn to then begins one, and may be mated at once.
pub(in crate::engine) fn set_up_position(runtime: &Runtime, position: &str) -> Result<()> {
    Records(runtime).read_position(position)?;
    if runtime.state().order.is_play() {
        let turn = *runtime.state().turn();
        runtime.state_mut().order.force_turn(turn.next.unwrap_or(turn.seat), turn.home);
        runtime.state_mut().pieces.traces = Default::default();
        fog::refresh_sight(runtime)?;
        turns::advance(runtime)?;
    }
    finish(runtime)
}

fn put(runtime: &Runtime, at: Cell, owner: &str, rest: &[String]) -> Result<()> {
    let schema = runtime.schema();
    let owner = if text::fold(owner) == "none" { None } else { Some(schema.find_seat(owner)?) };
    let (name, values) = rest.split_at(rest.iter().position(|word| word.contains('=')).unwrap_or(rest.len()));
    let kind = schema.find_kind(&name.join("-"))?;
    let id = placing::put(&mut runtime.state_mut(), at, owner, kind)?;
    for setting in values {
        let (key, typed) = setting.split_once('=').ok_or_else(|| usage(PUT))?;
        let index = lookup(&schema.piece_vars, key)?;
        runtime.state_mut().vars.set(Slot::Piece(id, index), piece_value(runtime, kind, index, typed)?);
    }
    Ok(())
}

/// A value of the type that the piece starts with.
fn piece_value(runtime: &Runtime, kind: KindId, index: usize, typed: &str) -> Result<Value> {
    let reaches = &runtime.rules().reaches;
    let name = &runtime.schema().piece_vars[index].name;
    if [&reaches.moves, &reaches.attacks, &reaches.protects]
        .iter()
        .any(|reach| reach.of_kind(kind).facing() == Some(index))
    {
        let names = runtime.schema().grid.tiling().directions().iter().map(|way| way.name());
        return match names.clone().find(|name| name.eq_ignore_ascii_case(typed)) {
            Some(name) => Ok(Value::Text(name.into())),
            None => Err(Error::syntax(text::unknown("direction", typed, names))),
        };
    }
    match (&runtime.schema().kind(kind).values[index], Value::parse(typed)) {
        (Data::Plain(Value::Int(_) | Value::Real(_)), Value::Text(_) | Value::Bool(_)) => {
            Err(Error::syntax(format!("`{name}` must be a number, not `{typed}`")))
        }
        (_, value) => Ok(value),
    }
}

fn item(runtime: &Runtime, pile: usize, typed: &str) -> Result<Word> {
    let schema = runtime.schema();
    let holds = &schema.piles[pile].holds;
    let holds_kinds = holds.iter().any(|&word| schema.kind_of_word(word).is_some())
        && runtime.rules().special_piles.iter().all(|piles| piles.held != pile);
    let fits = |word: &Word| holds.contains(word) || (holds_kinds && schema.kind_of_word(*word).is_some());
    let mut names: Vec<_> = holds.iter().map(|&word| (schema.words.text(word).to_string(), word)).collect();
    let known = names.len();
    names.extend(runtime.rules().aliases.iter().filter(|(_, word)| fits(word)).cloned());
    match text::position(names.iter().map(|(name, _)| name.as_str()), typed) {
        Some(index) => Ok(names[index].1),
        None if holds.is_empty() => schema.words.intern(typed),
        None => Err(Error::syntax(text::unknown(
            &format!("item of {} called", schema.piles[pile].name),
            typed,
            names[..known].iter().map(|(name, _)| name),
        ))),
    }
}

fn turn(runtime: &Runtime, seat: &str, phase: Option<&String>) -> Result<()> {
    let schema = runtime.schema();
    let home = runtime.state().turn().home;
    let seat = schema.find_seat(seat)?;
    let phase = phase.map_or(Ok(home), |name| lookup(&schema.phases, name).map(|phase| phase as u8))?;
    if schema.phase(phase).sort == PhaseSort::Question {
        return Err(Error::refused(format!(
            "no turn starts in phase {}: it is a question that a move asks",
            schema.phase(phase).name
        )));
    }
    turns::force_turn(runtime, seat, phase)?;
    runtime.run_all(&runtime.rules().hooks.edit, &[])
}

fn rigged(word: &str) -> Result<Rigged> {
    match (&*word.to_lowercase(), word.parse()) {
        ("heads", _) => Ok(Rigged::Heads),
        ("tails", _) => Ok(Rigged::Tails),
        (_, Ok(number @ 1..)) => Ok(Rigged::Number(number)),
        _ => Err(Error::syntax(format!("`{word}` is not heads, tails or a die's number"))),
    }
}
