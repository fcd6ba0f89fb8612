//! How two positions differ for one viewer, in words. They go by names, so the two may be under different rules.

use indexmap::IndexMap;

use crate::base::text;
use crate::board::Cell;
use crate::engine::Engine;
use crate::state::{Data, EdgeSort, Perspective, View, Viewer};
use crate::table::queries::facts::{cell_facts, pile_facts, stack_facts};

const MOST_NAMED: usize = 8;

/// Each thing that the viewer sees, with how it is. Whatever is not there is `nothing`.
type Facts = IndexMap<String, String>;

/// A clause for each difference, the weightiest first.
pub fn between(old: &Engine, new: &Engine, viewer: Viewer) -> Vec<String> {
    // If only one of the games is over, a full view of it would tell the secrets of the other.
    let [before, after] = [old, new].map(|engine| facts(&engine.view(viewer)));
    let how = |facts: &Facts, thing: &str| facts.get(thing).map_or("nothing".into(), |how| text::one_line(how, 80));
    let gone = before.keys().filter(|thing| !after.contains_key(*thing));
    let changed = after.keys().chain(gone).filter(|thing| before.get(*thing) != after.get(*thing));
    changed.map(|thing| format!("{thing}: {} (before, {})", how(&after, thing), how(&before, thing))).collect()
}

/// The first few of those as one sentence.
pub fn in_short(differences: &[String]) -> String {
    let named = differences.iter().take(MOST_NAMED).cloned();
    let more = differences.len().saturating_sub(MOST_NAMED);
    text::join(named.chain((more > 0).then(|| format!("and {more} more"))), "; ")
}

fn facts(view: &View) -> Facts {
    let seen = view.seen();
    let schema = seen.schema();
    let mut facts = Facts::new();
    facts.insert("the result".into(), view.state.outcome().unwrap_or_else(|| "none".into()));
    if let Some(mover) = view.state.to_move() {
        let phase = &schema.phase(view.state.turn().phase).name;
        facts.insert("the turn".into(), format!("{} to move in the phase {phase}", schema.seat(mover).title));
    }
    for seat in view.state.turn().out.iter() {
        facts.insert(schema.seat(seat).title.clone(), "out of the game".into());
    }
    for cell in schema.grid.cells().iter() {
        facts.extend(content(seen, cell).map(|content| (schema.grid.name(cell), content)));
    }
    for (sort, noun) in [(EdgeSort::Wall, "a wall"), (EdgeSort::Link, "a link")] {
        let ends = |(a, b)| format!("between {} and {}", schema.grid.name(a), schema.grid.name(b));
        facts.extend(seen.edges(sort).map(|edge| (ends(edge), noun.into())));
    }
    for (pile, spec) in schema.piles.iter().enumerate() {
        let items = pile_facts(seen, pile).join(" ");
        if seen.sees_pile(pile) && !items.is_empty() {
            facts.insert(format!("the pile {}", spec.name), items);
        }
    }
    for (name, value) in view.all_vars() {
        let spelt = value.map(|value| seen.spell(&Data::Plain(value.clone()))).filter(|spelt| spelt != "nil");
        facts.extend(spelt.map(|spelt| (format!("the variable {name}"), spelt)));
    }
    facts
}

/// `None` for plain ground with nothing on it.
fn content(seen: Perspective, cell: Cell) -> Option<String> {
    let schema = seen.schema();
    let mut parts = Vec::new();
    if seen.piece_at(cell).is_some() {
        let (piece, values) = cell_facts(seen, cell);
        parts.push(if schema.has_stacks { stack_facts(seen, cell) } else { piece });
        parts.extend(values);
    }
    parts.extend(seen.marks_at(cell).map(|key| schema.marks[usize::from(key.mark)].name.clone()));
    let terrain = seen.state.terrain(cell);
    if terrain != 0 {
        parts.push(schema.terrain(terrain).name.clone());
    }
    (!parts.is_empty()).then(|| parts.join(" "))
}
