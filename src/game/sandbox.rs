//! Commands that change the position outside the rules.

use super::Engine;
use crate::base::{Error, Result, text};
use crate::state::{Cell, Data, Direction, KindId, PhaseSort, Rigged, Schema, Slot, Value, Word, lookup};

pub const PUT: &str = "put CELL OWNER KIND [KEY=VALUE]…";
pub const CLEAR: &str = "clear CELL|all";
pub const PILE: &str = "pile NAME [ITEM]…";
pub const GIVE: &str = "give SEAT SPECIAL";
pub const TURN: &str = "turn SEAT [PHASE]";
pub const RIG: &str = "rig VALUE…";

pub fn usage(form: &str) -> Error {
    Error::syntax(format!("it is written `{form}`"))
}

/// The words of a command's arguments, with `hp = 3` as one.
pub fn split(arguments: &str) -> Vec<String> {
    let joined = text::join(arguments.split('=').map(str::trim), "=");
    joined
        .split(|letter: char| letter.is_whitespace() || letter == ',')
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

pub fn cell(schema: &Schema, name: &str) -> Result<Cell> {
    schema.grid.parse(&name.to_lowercase()).map_err(Error::syntax)
}

impl Engine {
    /// Runs one sandbox command other than `lua`.
    pub(super) fn edit(&self, command: &str, arguments: &str) -> Result<()> {
        let (schema, words) = (self.schema(), split(arguments));
        match (command, &words[..]) {
            ("put", [at, owner, rest @ ..]) if !rest.is_empty() => self.put(cell(schema, at)?, owner, rest)?,
            ("clear", [all]) if text::fold(all) == "all" => {
                schema.grid.cells().iter().for_each(|cell| self.state_mut().clear(cell))
            }
            ("clear", [_, ..]) => {
                words.iter().try_for_each(|name| cell(schema, name).map(|cell| self.state_mut().clear(cell)))?
            }
            ("pile", [name, items @ ..]) => {
                let pile = lookup(&schema.piles, name)?;
                let items = items.iter().map(|item| self.item(pile, item)).collect::<Result<_>>()?;
                self.state_mut().set_items(pile, items);
            }
            ("give", [seat, special @ ..]) if !special.is_empty() => {
                let (seat, rule) = (schema.find_seat(seat)?, self.rules().find_special(&special.join("-"))?);
                self.state_mut().add_item(
                    self.rules().special_piles[seat.index()].0,
                    schema.words.intern(&self.rules().moves[rule].name)?,
                );
            }
            ("turn", [seat, phase @ ..]) if phase.len() < 2 => return self.turn(seat, phase.first()),
            ("rig", [_, ..]) => {
                let rigged = words.iter().map(|word| rigged(word)).collect::<Result<Vec<_>>>()?;
                self.state_mut().agenda_mut().rigged.extend(rigged);
            }
            _ => {
                let form = [PUT, CLEAR, PILE, GIVE, TURN, RIG]
                    .into_iter()
                    .find(|form| form.split(' ').next() == Some(command));
                return Err(form.map_or_else(|| Error::syntax(format!("there is no command `{command}`")), usage));
            }
        }
        self.finish_edit()
    }

    pub(super) fn finish_edit(&self) -> Result<()> {
        self.state_mut().now.turn.unjudged = true;
        self.refresh_sight()
    }

    fn put(&self, at: Cell, owner: &str, rest: &[String]) -> Result<()> {
        let schema = self.schema();
        let owner = if text::fold(owner) == "none" { None } else { Some(schema.find_seat(owner)?) };
        let (name, values) = rest.split_at(rest.iter().position(|word| word.contains('=')).unwrap_or(rest.len()));
        let kind = schema.find_kind(&name.join("-"))?;
        let id = self.state_mut().put(at, owner, kind);
        for setting in values {
            let (key, typed) = setting.split_once('=').ok_or_else(|| usage(PUT))?;
            let index = lookup(&schema.piece_vars, key)?;
            self.state_mut().set_var(Slot::Piece(id, index), self.piece_value(kind, index, typed)?);
        }
        Ok(())
    }

    /// A value of the type that the piece starts with.
    fn piece_value(&self, kind: KindId, index: usize, typed: &str) -> Result<Value> {
        let (reaches, name) = (&self.rules().reaches, &self.schema().piece_vars[index].name);
        if [&reaches.moves, &reaches.attacks, &reaches.protects]
            .iter()
            .any(|reach| reach.of_kind(kind).facing() == Some(index))
        {
            let lower = typed.to_lowercase();
            return Direction::parse(&lower)
                .map(|_| Value::Text(lower.into()))
                .ok_or_else(|| Error::syntax(text::unknown("direction", typed, Direction::NAMES)));
        }
        match (&self.schema().kind(kind).values[index], Value::parse(typed)) {
            (Data::Plain(Value::Int(_) | Value::Real(_)), Value::Text(_) | Value::Bool(_)) => {
                Err(Error::syntax(format!("`{name}` must be a number, not `{typed}`")))
            }
            (_, value) => Ok(value),
        }
    }

    fn item(&self, pile: usize, typed: &str) -> Result<Word> {
        let (schema, holds) = (self.schema(), &self.schema().piles[pile].holds);
        let holds_kinds = holds.iter().any(|&word| schema.kind_of_word(word).is_some())
            && self.rules().special_piles.iter().all(|piles| piles.0 != pile);
        let fits = |word: &Word| holds.contains(word) || (holds_kinds && schema.kind_of_word(*word).is_some());
        let mut names: Vec<_> = holds.iter().map(|&word| (schema.words.text(word).to_string(), word)).collect();
        let known = names.len();
        names.extend(self.rules().aliases.iter().filter(|(_, word)| fits(word)).cloned());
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

    fn turn(&self, seat: &str, phase: Option<&String>) -> Result<()> {
        let (schema, home) = (self.schema(), self.state().turn().home);
        let (seat, phase) = (
            schema.find_seat(seat)?,
            phase.map_or(Ok(home), |name| lookup(&schema.phases, name).map(|phase| phase as u8))?,
        );
        if schema.phase(phase).sort == PhaseSort::Question {
            return Err(Error::refused(format!(
                "no turn starts in phase {}: it is a question that a move asks",
                schema.phase(phase).name
            )));
        }
        self.force_turn(seat, phase)
    }
}

fn rigged(word: &str) -> Result<Rigged> {
    match (&*word.to_lowercase(), word.parse()) {
        ("heads", _) => Ok(Rigged::Heads),
        ("tails", _) => Ok(Rigged::Tails),
        (_, Ok(number @ 1..)) => Ok(Rigged::Number(number)),
        _ => Err(Error::syntax(format!("`{word}` is not heads, tails or a die's number"))),
    }
}
