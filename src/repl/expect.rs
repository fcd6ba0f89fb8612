//! `expect` and `refuse`: the assertions of a scenario. They judge by the current view.

use super::session::Intent;
use super::{Reply, Session};
use crate::base::{Error, ErrorKind, Result, text};
use crate::game::sandbox;
use crate::state::{Cell, Data, Schema, View, Word, lookup};

const FORMS: &str =
    "expect CELL empty|OWNER KIND [KEY=VALUE]…`, or `expect turn|phase|round|moves|pile|result|var|mark|terrain|said …";

/// What stands on a cell, as `expect` spells it, and the piece's values.
pub fn cell_facts(view: &View, cell: Cell) -> (String, Vec<String>) {
    let (state, schema) = (&view.state, &view.state.schema);
    let Some(id) = state.seen_at(view.viewer, cell) else { return ("empty".into(), Vec::new()) };
    let owner = state.piece(id).owner.map_or("none", |seat| &schema.seat(seat).name);
    let kind = state.known_kind(view.viewer, id).map_or("hidden", |kind| &schema.kind(kind).name);
    let values = view
        .values(id)
        .map(|(name, value)| format!("{name}={}", state.spell(view.viewer, &Data::Plain(value.clone()))));
    (format!("{owner} {kind}"), values.collect())
}

pub fn pile_facts(view: &View, pile: usize) -> Vec<String> {
    let name = |&word: &Word| view.state.schema.words.text(word).replace(' ', "-");
    view.state
        .seen_items(view.viewer, pile)
        .map_or_else(|| vec!["secret".into()], |items| items.iter().map(name).collect())
}

pub fn result_facts(view: &View) -> Vec<String> {
    match view.state.verdict().filter(|_| view.state.turn().over) {
        None => vec!["none".into()],
        Some(verdict) if verdict.winners.is_empty() => vec!["draw".into()],
        Some(verdict) => verdict.winners.iter().map(|seat| view.state.schema.seat(seat).name.clone()).collect(),
    }
}

fn seat_name(schema: &Schema, typed: &str) -> Result<String> {
    if ["none", "draw"].contains(&&*text::fold(typed)) {
        Ok(typed.into())
    } else {
        schema.find_seat(typed).map(|seat| schema.seat(seat).name.clone())
    }
}

fn sorted(items: &[String]) -> Vec<String> {
    let mut items: Vec<_> = items.iter().map(|item| text::fold(item)).collect();
    items.sort();
    items
}

/// Whether it is as expected, and what was found.
fn judge_cell(view: &View, cell: Cell, words: &[String]) -> Result<(bool, String)> {
    let (schema, (piece, values)) = (&view.state.schema, cell_facts(view, cell));
    let (names, wanted_values) =
        words.split_at(words.iter().position(|word| word.contains('=')).unwrap_or(words.len()));
    let wanted = match names {
        [only] if text::fold(only) == "empty" => only.clone(),
        [owner, kind] if text::fold(kind) == "hidden" => format!("{} hidden", seat_name(schema, owner)?),
        [owner, kind @ ..] if !kind.is_empty() => {
            format!("{} {}", seat_name(schema, owner)?, schema.kind(schema.find_kind(&kind.join("-"))?).name)
        }
        _ => return Err(sandbox::usage(FORMS)),
    };
    let holds = text::fold(&wanted) == text::fold(&piece)
        && sorted(wanted_values).iter().all(|value| sorted(&values).contains(value));
    Ok((holds, [vec![piece], values].concat().join(" ")))
}

impl Session {
    pub(super) fn expect(&mut self, arguments: &str) -> Result<Reply> {
        let (engine, words) = (self.engine()?, sandbox::split(arguments));
        let (view, schema) = (engine.state().view(self.viewer()), engine.schema());
        let (state, Some((subject, rest))) = (&view.state, words.split_first()) else {
            return Err(sandbox::usage(FORMS));
        };
        let same = |found: Vec<String>, wanted: &[String]| {
            (sorted(&found) == sorted(wanted), if found.is_empty() { "nothing".into() } else { found.join(" ") })
        };
        let seats = |names: &[String]| names.iter().map(|name| seat_name(schema, name)).collect::<Result<Vec<_>>>();
        let (holds, found) = match (&*text::fold(subject), rest) {
            ("turn", [_]) => {
                same(vec![engine.to_move().map_or("none".into(), |seat| schema.seat(seat).name.clone())], &seats(rest)?)
            }
            ("phase", [_]) => same(vec![schema.phase(state.turn().phase).name.clone()], rest),
            ("round", [_]) => same(vec![state.turn().round.to_string()], rest),
            ("moves", [_]) => same(vec![self.visible_moves()?.len().to_string()], rest),
            ("result", [_, ..]) => same(result_facts(&view), &seats(rest)?),
            ("pile", [name, items @ ..]) => {
                let aliases = &engine.rules().aliases;
                let found = pile_facts(&view, lookup(&schema.piles, name)?);
                let own_name = |item: &String| {
                    text::position(aliases.iter().map(|(name, _)| &**name), item)
                        .map_or(item.clone(), |index| schema.words.text(aliases[index].1).to_string())
                };
                same(found, &items.iter().map(own_name).collect::<Vec<_>>())
            }
            ("var", [name, value @ ..]) => {
                let unknown = || Error::syntax(text::unknown("variable", name, view.all_vars().map(|(name, _)| name)));
                let (_, found) =
                    view.all_vars().find(|(known, _)| text::fold(known) == text::fold(name)).ok_or_else(unknown)?;
                let found =
                    found.map_or("secret".into(), |found| state.spell(view.viewer, &Data::Plain(found.clone())));
                (sandbox::split(&found) == value, found)
            }
            ("mark", [cell, marks @ ..]) => same(
                state
                    .marks_at(view.viewer, sandbox::cell(schema, cell)?)
                    .map(|key| schema.marks[key.mark as usize].name.clone())
                    .collect(),
                marks,
            ),
            ("terrain", [cell, _]) => same(
                vec![schema.terrains[state.terrain(sandbox::cell(schema, cell)?) as usize].name.clone()],
                &rest[1..],
            ),
            ("said", [_, ..]) => {
                let last = self
                    .game()?
                    .log(self.viewer(), None)
                    .pop()
                    .map_or(Vec::new(), |line| super::playing::told(schema, &line))
                    .join("; ");
                (
                    sandbox::split(&last).join(" ").to_lowercase().contains(&rest.join(" ").to_lowercase()),
                    format!("\"{last}\""),
                )
            }
            (name, _) if schema.grid.parse_xy(name).is_some() => judge_cell(&view, sandbox::cell(schema, name)?, rest)?,
            _ => return Err(sandbox::usage(FORMS)),
        };
        if holds {
            Ok(Reply::default())
        } else {
            Err(Error::refused(format!("expected {}, found {found}", words.join(" "))))
        }
    }

    pub(super) fn refuse(&mut self, arguments: &str) -> Result<Reply> {
        let colon = arguments.match_indices(':').map(|(at, _)| at).find(|&at| {
            at > 0
                && (arguments[..at].ends_with(char::is_whitespace)
                    || !arguments[at + 1..].starts_with(|next: char| next.is_ascii_digit() || "/\\".contains(next)))
        });
        let (line, wanted) = colon.map_or((arguments, ""), |at| (arguments[..at].trim(), arguments[at + 1..].trim()));
        let outcome = match self.intent(line) {
            _ if line.is_empty() => return Err(sandbox::usage("refuse MOVE [: WORDS]")),
            Ok((Intent::Command(command), _)) if command.name() == "refuse" => {
                return Err(sandbox::usage("refuse MOVE [: WORDS]"));
            }
            Ok((Intent::Command(command), rest)) => (command.run)(self, rest).map(drop),
            _ => match self.game().and(Ok(self.judge(line)))? {
                Err(error) if matches!(error.kind(), ErrorKind::Script | ErrorKind::Limit) => return Err(error),
                verdict => verdict.map(drop),
            },
        };
        let tidy = |words: &str| text::join(words.to_lowercase().split_whitespace(), " ");
        match outcome {
            Ok(()) => Err(Error::refused(format!("expected `{line}` to be refused, found it legal"))),
            Err(error) if tidy(error.message()).contains(&tidy(wanted)) => Ok(Reply::default()),
            Err(error) => {
                Err(Error::refused(format!("expected a refusal that says \"{wanted}\", found \"{}\"", error.message())))
            }
        }
    }
}
