//! The `lua` command: code that runs against the live game.

use std::collections::BTreeMap;

use super::calls::convert;
use super::calls::show::show;
use super::raw::{Frame, Lent, Object, Out, Tag};
use super::{Runtime, bind};
use crate::base::Result;
use crate::state::{Data, Seat, Slot, Value, VarSpec};

const DEEPEST_SHOWN: usize = 6;
const MOST_SHOWN: usize = 2000;
const MOST_NILS: i64 = 100;
const LONGEST_LINE: usize = 72;

pub struct Evaluation {
    /// Each result, as text.
    pub values: Vec<String>,
    /// Whether it set one of the console's own variables, on which later lines may depend.
    pub has_assigned: bool,
}

pub fn evaluate(runtime: &Runtime, code: &str) -> Result<Evaluation> {
    let read = |results: Frame| {
        Ok(Evaluation { values: spell_results(runtime, results.get(0))?, has_assigned: results.get(1).is_true() })
    };
    runtime.begin_work();
    runtime.is_sandboxed.set(true);
    let evaluation = runtime.call_prelude("evaluate", &[Out::Game, code.into()], read);
    runtime.is_sandboxed.set(false);
    evaluation
}

/// The results come as `table.pack` leaves them: by number, with gaps for nil, and their count under a name.
fn spell_results(runtime: &Runtime, packed: Lent) -> Result<Vec<String>> {
    let Lent::Table(packed) = packed else { return Ok(Vec::new()) };
    let mut values = BTreeMap::new();
    let mut count = 0;
    packed.each_entry(|key, value| {
        match key.whole() {
            Some(index) => {
                let mut room = MOST_SHOWN;
                values.insert(index, pretty(runtime, value, DEEPEST_SHOWN, &mut room)?);
            }
            None => count = value.whole().unwrap_or(0),
        }
        Ok(())
    })?;
    for index in 1..=count.min(MOST_NILS) {
        values.entry(index).or_insert_with(|| "nil".into());
    }
    Ok(values.into_values().collect())
}

/// Whether code stops in mid-statement, so that another line should be read.
pub fn is_unfinished(runtime: &Runtime, code: &str) -> bool {
    runtime.begin_work();
    runtime
        .call_prelude("compile", &[code.into()], |results| {
            Ok(!results.get(0).is_true() && results.get(1).text().is_some_and(|problem| problem.ends_with("<eof>")))
        })
        .unwrap_or(false)
}

/// The names that may follow `owner.` or `owner:`, or begin an expression if there is no owner.
pub fn names_after(runtime: &Runtime, owner: Option<&str>) -> Vec<String> {
    let schema = runtime.schema();
    let rules = runtime.rules();
    let members = |class: &str| {
        bind::CLASSES
            .iter()
            .filter(|known| known.name == class)
            .flat_map(|class| class.member_names())
            .map(String::from)
            .collect::<Vec<_>>()
    };
    let named = |vars: &[VarSpec]| vars.iter().map(|var| var.name.clone()).collect::<Vec<_>>();
    let last =
        owner.map(|owner| owner.trim_end_matches(|letter| letter != '(' && owner.ends_with(')')).trim_end_matches('('));
    match (owner, last.and_then(|owner| owner.rsplit(['.', ':']).next())) {
        (Some("game.vars"), _) => named(&schema.vars),
        (_, Some("vars")) => named(&schema.seat_vars),
        (_, Some("options")) => rules.options.iter().map(|option| option.name.clone()).collect(),
        (_, Some("game")) => [members("game"), rules.verbs.iter().map(|(name, _)| name.clone()).collect()].concat(),
        (_, Some("mover" | "owner" | "seat" | "next")) => members("seat"),
        (_, Some("cell" | "step")) => members("cell"),
        (_, Some("piece" | "put" | "first_piece")) => [members("piece"), named(&schema.piece_vars)].concat(),
        (_, Some("pile")) => members("pile"),
        _ => {
            let read = |results: Frame| {
                Ok(convert::list(runtime, results.get(0), "names")?
                    .iter()
                    .map(|name| runtime.state().seen_by(None).spell(name))
                    .collect())
            };
            runtime.begin_work();
            runtime.call_prelude("names", &[owner.into()], read).unwrap_or_default()
        }
    }
}

fn pretty(runtime: &Runtime, value: Lent, depth: usize, room: &mut usize) -> Result<String> {
    let state = runtime.state();
    let vars = |specs: &[VarSpec], slot: &dyn Fn(usize) -> Slot| {
        let entries =
            specs.iter().enumerate().map(|(index, var)| (&*var.name, state.vars.export(state.vars.get(slot(index)))));
        state.seen_by(None).spell(&Data::record(entries))
    };
    let table = match value {
        Lent::Table(_) if depth == 0 || *room == 0 => return Ok("{…}".into()),
        Lent::Table(table) => table,
        Lent::Text(_) if depth < DEEPEST_SHOWN => return Ok(format!("{:?}", show(runtime, value))),
        Lent::Object(Object { tag: Tag::GameVars, .. }) => return Ok(vars(&state.schema.vars, &Slot::Game)),
        Lent::Object(Object { tag: Tag::SeatVars, id }) => {
            return Ok(vars(&state.schema.seat_vars, &|index| Slot::Seat(Seat(id as u8), index)));
        }
        Lent::Object(Object { tag: Tag::Table, .. }) => {
            return Ok(state.seen_by(None).spell(&state.vars.export(&convert::value(runtime, value)?)));
        }
        _ => return Ok(show(runtime, value)),
    };
    let mut entries = Vec::new();
    let mut is_cut = false;
    table.each_entry(|key, value| {
        is_cut |= *room == 0;
        if !is_cut {
            *room -= 1;
            entries.push((
                convert::value(runtime, key).unwrap_or(Value::Nil),
                show(runtime, key),
                pretty(runtime, value, depth - 1, room)?,
            ));
        }
        Ok(())
    })?;
    entries.sort();
    let entry = |((key, name, text), index): (&(Value, String, String), i64)| match key {
        Value::Int(number) if *number == index => text.clone(),
        Value::Text(_) => format!("{name} = {text}"),
        _ => format!("[{name}] = {text}"),
    };
    let parts: Vec<String> = entries.iter().zip(1..).map(entry).chain(is_cut.then(|| "…".into())).collect();
    let is_flat = entries.iter().all(|(key, _, text)| matches!(key, Value::Int(_)) && text.len() < 12);
    Ok(match parts.join(", ") {
        line if line.is_empty() => "{}".into(),
        line if is_flat || (line.len() <= LONGEST_LINE && !line.contains('\n')) => format!("{{ {line} }}"),
        _ => format!("{{\n  {},\n}}", parts.join(",\n").replace('\n', "\n  ")),
    })
}
