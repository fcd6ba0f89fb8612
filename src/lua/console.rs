//! The `lua` command: code that runs against the live game.

use super::raw::{Frame, Lent, Object, Out, Tag};
use super::{Host, bind};
use crate::base::Result;
use crate::state::{Data, Seat, Slot, Value};

const DEEPEST_SHOWN: usize = 6;
const MOST_SHOWN: usize = 2000;
const LONGEST_LINE: usize = 72;

pub struct Evaluation {
    /// Each result, as text.
    pub values: Vec<String>,
    /// Whether it set one of the console's own variables, on which later lines may depend.
    pub has_assigned: bool,
}

impl Host {
    pub fn run_console(&self, code: &str) -> Result<Evaluation> {
        let read = |results: Frame| {
            let mut values = Vec::new();
            if let Lent::Table(table) = results.get(0) {
                table.each_entry(|key, value| {
                    match key.whole() {
                        Some(index) => values.push((index, self.pretty(value, DEEPEST_SHOWN, &mut { MOST_SHOWN })?)),
                        None => (1..=value.whole().unwrap_or(0).min(100))
                            .for_each(|index| values.push((index, "nil".into()))),
                    }
                    Ok(())
                })?;
            }
            values.sort_by_key(|(index, text)| (*index, text == "nil"));
            values.dedup_by_key(|(index, _)| *index);
            Ok(Evaluation {
                values: values.into_iter().map(|(_, text)| text).collect(),
                has_assigned: results.get(1).is_true(),
            })
        };
        self.begin_work();
        self.run_time("evaluate", &[Out::Game, code.into()], read)
    }

    /// Whether code stops in mid-statement, so that another line should be read.
    pub fn is_unfinished(&self, code: &str) -> bool {
        self.begin_work();
        self.run_time("compile", &[code.into()], |results| {
            Ok(!results.get(0).is_true() && results.get(1).text().is_some_and(|problem| problem.ends_with("<eof>")))
        })
        .unwrap_or(false)
    }

    /// The names that may follow `owner.` or `owner:`, or begin an expression if there is no owner.
    pub fn names_after(&self, owner: Option<&str>) -> Vec<String> {
        let (schema, rules) = (self.schema(), self.rules());
        let members = |class: &str| {
            bind::CLASSES
                .iter()
                .filter(|known| known.name == class)
                .flat_map(|class| class.member_names())
                .map(String::from)
                .collect::<Vec<_>>()
        };
        let named = |vars: &[crate::state::VarSpec]| vars.iter().map(|var| var.name.clone()).collect::<Vec<_>>();
        let last = owner
            .map(|owner| owner.trim_end_matches(|letter| letter != '(' && owner.ends_with(')')).trim_end_matches('('));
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
                    Ok(self.list(results.get(0), "names")?.iter().map(|name| self.state().spell(None, name)).collect())
                };
                self.begin_work();
                self.run_time("names", &[owner.into()], read).unwrap_or_default()
            }
        }
    }

    fn pretty(&self, value: Lent, depth: usize, room: &mut usize) -> Result<String> {
        let state = self.state();
        let vars = |specs: &[crate::state::VarSpec], slot: &dyn Fn(usize) -> Slot| {
            let entries =
                specs.iter().enumerate().map(|(index, var)| (&*var.name, state.export(state.var(slot(index)))));
            state.spell(None, &Data::record(entries))
        };
        let table = match value {
            Lent::Table(_) if depth == 0 || *room == 0 => return Ok("{…}".into()),
            Lent::Table(table) => table,
            Lent::Text(_) if depth < DEEPEST_SHOWN => return Ok(format!("{:?}", self.show(value))),
            Lent::Object(Object { tag: Tag::GameVars, .. }) => return Ok(vars(&state.schema.vars, &Slot::Game)),
            Lent::Object(Object { tag: Tag::SeatVars, id }) => {
                return Ok(vars(&state.schema.seat_vars, &|index| Slot::Seat(Seat(id as u8), index)));
            }
            Lent::Object(Object { tag: Tag::Table, .. }) => {
                return Ok(state.spell(None, &state.export(&self.value(value)?)));
            }
            _ => return Ok(self.show(value)),
        };
        let (mut entries, mut is_cut) = (Vec::new(), false);
        table.each_entry(|key, value| {
            is_cut |= *room == 0;
            if !is_cut {
                *room -= 1;
                entries.push((
                    self.value(key).unwrap_or(Value::Nil),
                    self.show(key),
                    self.pretty(value, depth - 1, room)?,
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
}
