//! Writes a line of play as a scenario.

use std::path::Path;
use std::rc::Rc;

use super::facts::{cell_facts, pile_facts, result_facts};
use crate::base::{Error, Result, files, text};
use crate::record::Game;
use crate::state::View;
use crate::variant::{Recipe, is_path};

/// The most cells that are checked after one move.
const MOST_CELLS: usize = 12;
const HEADING: &str = "# A recorded game. Run it with `houserules test`.";

/// A path that was relative to `base`, as seen from the scenario's folder.
fn relocated(name: &str, base: &Path, scenario: &Path) -> String {
    let absolute = |path: &Path| path.join(".").canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let folder = absolute(Path::new(".").join(scenario).parent().unwrap_or(Path::new(".")));
    let path =
        absolute(&Path::new(".").join(base)).zip(folder).and_then(|(base, folder)| pathdiff::diff_paths(base, folder));
    match path.filter(|path| is_path(name) && !path.as_os_str().is_empty()) {
        Some(path) => path.join(name.trim_start_matches("./")).to_string_lossy().replace('\\', "/"),
        None => name.into(),
    }
}

pub fn play_line(recipe: &Recipe, seed: u64, base: &Path, scenario: &Path) -> String {
    let with = recipe.with.iter().map(|name| relocated(name, base, scenario)).collect();
    format!(
        "play {} --seed {seed}",
        Recipe { variant: relocated(&recipe.variant, base, scenario), with, set: recipe.set.clone() }
    )
}

/// A step as it is typed. A command keeps its colon only if a move has the same name.
fn step_line(game: &Game, step: &str, base: &Path, scenario: &Path) -> String {
    let Some(command) = step.strip_prefix(':') else { return step.into() };
    let is_shadowed =
        game.engine().reader().names(true).iter().any(|(name, _)| command.split(' ').next() == Some(name));
    let command = command
        .strip_prefix("with ")
        .map_or(command.into(), |name| format!("with {}", relocated(name, base, scenario)));
    format!("{}{command}", if is_shadowed { ":" } else { "" })
}

/// The expectations that hold in one view and did not in the one before.
fn news(before: &View, after: &View, is_last: bool) -> Vec<String> {
    let (schema, turn) = (&after.state.schema, after.state.turn());
    let is_plain = |value: &String| !value.contains(|letter: char| letter.is_whitespace() || ",#".contains(letter));
    let changed = schema
        .grid
        .cells()
        .iter()
        .filter(|&cell| before.state.pieces.at(cell).or(after.state.pieces.at(cell)).is_some())
        .filter_map(|cell| {
            let (piece, values) = Some(cell_facts(after, cell)).filter(|facts| *facts != cell_facts(before, cell))?;
            Some(text::join(
                [schema.grid.name(cell), piece].into_iter().chain(values.into_iter().filter(is_plain)),
                " ",
            ))
        });
    let mut facts: Vec<String> = changed.take(MOST_CELLS).collect();
    if Rc::ptr_eq(schema, &before.state.schema) && turn.phase >= schema.play {
        for (pile, spec) in schema.piles.iter().enumerate() {
            if pile_facts(before, pile) != pile_facts(after, pile) {
                facts.push(format!("pile {} {}", spec.name, pile_facts(after, pile).join(" ")));
            }
        }
    }
    if is_last && !turn.over {
        facts.push(format!("phase {}", schema.phase(turn.phase).name));
        facts.push(format!("turn {}", schema.seat(turn.mover).name));
    }
    if is_last {
        facts.push(format!("result {}", result_facts(after).join(" ")));
    }
    facts.iter().map(|fact| format!("expect {}", fact.trim_end())).collect()
}

/// Writes the present line. The game's own paths are relative to `base`.
pub(super) fn write(game: &Game, base: &Path, path: &Path) -> Result<()> {
    if files::read(path, files::LARGEST_RECORD).is_ok_and(|there| !there.is_empty() && !there.starts_with(HEADING)) {
        let name = path.display();
        return Err(Error::file(format!("{name} is not a recording, and is left as it is; choose another name")));
    }
    let mut lines = vec![HEADING.into(), play_line(game.recipe(), game.seed, base, path)];
    let mut before: Option<View> = None;
    game.each_position(|past| {
        let (view, step) = (past.engine().view(None), past.transcript().next_back());
        lines.extend(step.map(|step| step_line(past, step, base, path)));
        let is_sandbox = step.is_some_and(|step| step.starts_with(':'));
        lines.extend(news(before.as_ref().filter(|_| !is_sandbox).unwrap_or(&view), &view, past.len() == game.len()));
        before = Some(view);
        Ok(())
    })?;
    files::make_folder_for(path)?;
    files::replace(path, &(lines.join("\n") + "\n"))
}
