//! `expect` and `refuse`: the assertions of a scenario. They judge by the current view.

use crate::base::{Error, ErrorKind, Result, text};
use crate::board::Cell;
use crate::engine::edits;
use crate::record::LogLine;
use crate::rules::Rules;
use crate::state::{Data, Schema, View, lookup};
use crate::table::bots::hints;
use crate::table::queries::facts::{cell_facts, pile_facts, result_facts, stack_facts};
use crate::table::queries::looking;
use crate::table::{Client, CommandName, Presence, Reply, Request, Table};

const FORMS: &str = "expect CELL empty|OWNER KIND [KEY=VALUE]…`, or \
     `expect turn|phase|round|moves|stack|pile|result|var|mark|terrain|said|hint …";

/// Whether something is as expected, and what was found.
type Finding = (bool, String);

pub fn expect(table: &Table, client: &Client, arguments: &str) -> Result<Reply> {
    let engine = table.engine()?;
    let words = edits::split(arguments);
    let view = engine.shown_view(table.viewer(client));
    let state = &view.state;
    let schema = engine.schema();
    let (subject, rest) = words.split_first().ok_or_else(|| edits::usage(FORMS))?;
    let seats = |names: &[String]| names.iter().map(|name| seat_name(schema, name)).collect::<Result<Vec<_>>>();
    let (holds, found) = match (&*text::fold(subject), rest) {
        ("turn", [_]) => {
            same(vec![state.to_move().map_or("none".into(), |seat| schema.seat(seat).name.clone())], &seats(rest)?)
        }
        ("phase", [_]) => same(vec![schema.phase(state.turn().phase).name.clone()], rest),
        ("round", [_]) => same(vec![state.turn().round.to_string()], rest),
        ("moves", [_]) => same(vec![looking::visible_moves(table, client)?.len().to_string()], rest),
        ("result", [_, ..]) => same(result_facts(state), &seats(rest)?),
        ("stack", [cell, pieces @ ..]) => judge_stack(&view, edits::cell(schema, cell)?, pieces)?,
        ("pile", [name, items @ ..]) => judge_pile(&view, engine.rules(), name, items)?,
        ("var", [name, value @ ..]) => judge_var(&view, name, value)?,
        ("mark", [cell, marks @ ..]) => {
            let found = view.seen().marks_at(edits::cell(schema, cell)?);
            same(found.map(|key| schema.marks[key.mark as usize].name.clone()).collect(), marks)
        }
        ("terrain", [cell, _]) => {
            same(vec![schema.terrain(state.terrain(edits::cell(schema, cell)?)).name.clone()], &rest[1..])
        }
        ("hint", [_, ..]) => judge_hint(table, client, rest)?,
        ("said", [_, ..]) => judge_said(schema, table.game()?.log(view.viewer, None).pop(), rest),
        (name, _) if schema.grid.parse_spot(name).is_some() => judge_cell(&view, edits::cell(schema, name)?, rest)?,
        _ => return Err(edits::usage(FORMS)),
    };
    if holds { Ok(Reply::Done) } else { Err(Error::refused(format!("expected {}, found {found}", words.join(" ")))) }
}

/// A move counts in the game's own notation, and in its canonical spelling.
fn judge_said(schema: &Schema, step: Option<LogLine>, wanted: &[String]) -> Finding {
    let told = |step: Option<LogLine>| step.map_or(String::new(), |step| step.told(schema).join("; "));
    let has_them = |text: &str| edits::split(text).join(" ").to_lowercase().contains(&wanted.join(" ").to_lowercase());
    let canonical = told(step.clone().map(LogLine::without_notation));
    let shown = told(step);
    (has_them(&shown) || has_them(&canonical), format!("\"{shown}\""))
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

/// Compares two lists in any order.
fn same(found: Vec<String>, wanted: &[String]) -> Finding {
    (sorted(&found) == sorted(wanted), if found.is_empty() { "nothing".into() } else { found.join(" ") })
}

/// Reads `[N] [not] MOVE [or MOVE]…`. A move may stop short, and `*` stands for any one word.
fn judge_hint(table: &Table, client: &Client, words: &[String]) -> Result<Finding> {
    let (level, words) = match words {
        [level, rest @ ..] if level.parse::<u64>().is_ok() => (level.as_str(), rest),
        _ => ("", words),
    };
    let (is_wanted, words) = match words {
        [not, rest @ ..] if text::fold(not) == "not" => (false, rest),
        _ => (true, words),
    };
    let patterns: Vec<&[String]> = words.split(|word| text::fold(word) == "or").collect();
    let moves = &table.engine()?.rules().moves;
    for pattern in &patterns {
        let name = pattern.first().ok_or_else(|| edits::usage("expect hint [N] [not] MOVE [or MOVE]…"))?;
        if text::position(moves.iter().map(|rule| &*rule.name), name).is_none() {
            return Err(Error::syntax(text::unknown("move", name, moves.iter().map(|rule| &rule.name))));
        }
    }
    let found = hints::best_move(table, client, level)?;
    let hinted = edits::split(&found);
    let fits = |(wanted, word): (&String, &String)| wanted == "*" || text::fold(wanted) == text::fold(word);
    let matches = |pattern: &&[String]| pattern.len() <= hinted.len() && pattern.iter().zip(&hinted).all(fits);
    Ok((patterns.iter().any(matches) == is_wanted, found))
}

fn judge_cell(view: &View, cell: Cell, words: &[String]) -> Result<Finding> {
    let schema = &view.state.schema;
    let (piece, values) = cell_facts(view.seen(), cell);
    let (names, wanted_values) =
        words.split_at(words.iter().position(|word| word.contains('=')).unwrap_or(words.len()));
    let wanted = match names {
        [only] if text::fold(only) == "empty" => only.clone(),
        [owner, kind] if text::fold(kind) == "hidden" => format!("{} hidden", seat_name(schema, owner)?),
        [owner, kind @ ..] if !kind.is_empty() => {
            format!("{} {}", seat_name(schema, owner)?, schema.kind(schema.find_kind(&kind.join("-"))?).name)
        }
        _ => return Err(edits::usage(FORMS)),
    };
    let holds = text::fold(&wanted) == text::fold(&piece)
        && sorted(wanted_values).iter().all(|value| sorted(&values).contains(value));
    Ok((holds, [vec![piece], values].concat().join(" ")))
}

/// Each piece is an owner and a kind, from the bottom.
fn judge_stack(view: &View, cell: Cell, words: &[String]) -> Result<Finding> {
    let schema = &view.state.schema;
    let spelt = |piece: &[String]| match piece {
        [owner, kind] if text::fold(kind) == "hidden" => Ok(format!("{} hidden", seat_name(schema, owner)?)),
        [owner, kind] => Ok(format!("{} {}", seat_name(schema, owner)?, schema.kind(schema.find_kind(kind)?).name)),
        _ => Err(edits::usage("expect stack CELL [OWNER KIND]…")),
    };
    let wanted = words.chunks(2).map(spelt).collect::<Result<Vec<_>>>()?.join(", ");
    let found = stack_facts(view.seen(), cell);
    Ok((text::fold(&found) == text::fold(&wanted), if found.is_empty() { "nothing".into() } else { found }))
}

fn judge_pile(view: &View, rules: &Rules, name: &str, items: &[String]) -> Result<Finding> {
    let schema = &view.state.schema;
    let found = pile_facts(view.seen(), lookup(&schema.piles, name)?);
    let own_name = |item: &String| match text::position(rules.aliases.iter().map(|(name, _)| &**name), item) {
        Some(alias) => schema.words.text(rules.aliases[alias].1).to_string(),
        None => item.clone(),
    };
    Ok(same(found, &items.iter().map(own_name).collect::<Vec<_>>()))
}

fn judge_var(view: &View, name: &str, wanted: &[String]) -> Result<Finding> {
    let unknown = || Error::syntax(text::unknown("variable", name, view.all_vars().map(|(name, _)| name)));
    let (_, value) = view.all_vars().find(|(known, _)| text::fold(known) == text::fold(name)).ok_or_else(unknown)?;
    let found = value.map_or("secret".into(), |value| view.seen().spell(&Data::Plain(value.clone())));
    Ok((edits::split(&found) == wanted, found))
}

/// A move is judged and, if words are wanted, made and taken back. A command has to be tried, with `run`.
pub fn refuse(
    table: &mut Table,
    client: &mut Client,
    arguments: &str,
    run: impl FnOnce(&mut Table, &mut Client, Request) -> Result<Reply>,
) -> Result<Reply> {
    let (line, wanted) = split_at_colon(arguments);
    let misused = CommandName::Refuse.misused();
    let tidy = |words: &str| text::single_spaced(&words.to_lowercase());
    let says_so = |error: &Error| tidy(error.message()).contains(&tidy(wanted));
    let outcome = match Request::read(line, table.engine().ok()) {
        _ if line.is_empty() => return Err(misused),
        Ok(Request::Command(CommandName::Refuse, _)) => return Err(misused),
        Ok(command @ Request::Command(..)) => run(table, client, command).map(drop),
        _ => {
            table.game()?;
            match table.objection_to_asking(client) {
                Some(objection) if !wanted.is_empty() && says_so(&objection) => return Ok(Reply::Done),
                Some(objection) if client.presence != Presence::Scenario => return Err(objection),
                _ => {}
            }
            // How a move fails may tell a secret.
            let may_try = !wanted.is_empty() && (!table.has_secrets() || client.presence == Presence::Scenario);
            let engine = table.engine()?;
            let verdict = table.judge(client, line);
            match verdict.and_then(|moves| if may_try { engine.steps().rehearse(&moves) } else { Ok(()) }) {
                Err(error) if may_try && says_so(&error) => Err(error),
                Err(error) if matches!(error.kind(), ErrorKind::Script | ErrorKind::Limit) => return Err(error),
                verdict => verdict,
            }
        }
    };
    match outcome {
        Ok(()) => Err(Error::refused(format!("expected `{line}` to be refused, found it legal"))),
        Err(error) if says_so(&error) => Ok(Reply::Done),
        Err(error) => {
            Err(Error::refused(format!("expected a refusal that says \"{wanted}\", found \"{}\"", error.message())))
        }
    }
}

/// Splits `MOVE : WORDS`. The colon in `search:5`, `C:/games` or `game:count()` is part of the move.
fn split_at_colon(arguments: &str) -> (&str, &str) {
    let divides = |&at: &usize| {
        let rest = &arguments[at + 1..];
        let is_method = rest.trim_start_matches(|next: char| next.is_alphanumeric() || next == '_').starts_with('(');
        let is_joined = is_method || rest.starts_with(|next: char| next.is_ascii_digit() || "/\\".contains(next));
        at > 0 && (arguments[..at].ends_with(char::is_whitespace) || !is_joined)
    };
    match arguments.match_indices(':').map(|(at, _)| at).find(divides) {
        Some(at) => (arguments[..at].trim(), arguments[at + 1..].trim()),
        None => (arguments, ""),
    }
}
