//! Writes a line of play as a scenario.

use std::path::Path;

use rustc_hash::FxHashMap;

use crate::base::{FileKind, Result, Syntax, paths, text};
use crate::board::Cell;
use crate::record::Game;
use crate::state::{Perspective, State, Value, Word};
use crate::table::queries::facts::{occupant, pile_facts, result_facts, stack_facts, value_facts};
use crate::variant::{Recipe, is_path};

/// The most cells that are checked after one move, and the largest pile.
const MOST_CELLS: usize = 12;
const LARGEST_PILE: usize = 100;
const HEADING: &str = "# A recorded game. Run it with `houserules test`.";

pub const RECORDING: FileKind = FileKind { noun: "a recording", syntax: Syntax::Lines };

/// What runs a scenario, in words. The workbench has no command line.
pub fn runner_of(scenario: &Path) -> String {
    if cfg!(target_family = "wasm") {
        "the Scenarios button".into()
    } else {
        format!("`houserules test {}`", scenario.display())
    }
}

/// A path that was relative to `base`, as seen from the folder of a scenario or other file. A name stays as it is.
pub fn relocated(name: &str, base: &Path, scenario: &Path) -> String {
    let absolute = |path: &Path| path.join(".").canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let folder = absolute(Path::new(".").join(scenario).parent().unwrap_or(Path::new(".")));
    let path =
        absolute(&Path::new(".").join(base)).zip(folder).and_then(|(base, folder)| pathdiff::diff_paths(base, folder));
    match path.filter(|path| is_path(name) && !paths::is_from_home(name) && !path.as_os_str().is_empty()) {
        Some(path) => path.join(name.trim_start_matches("./")).to_string_lossy().replace('\\', "/"),
        None => name.into(),
    }
}

/// The line that starts the game from wherever the scenario is run.
pub fn play_line(recipe: &Recipe, needs_working_folder: bool, seed: u64, base: &Path, scenario: &Path) -> String {
    let folder = |name: &str, base| relocated(&format!("{}/", name.trim_end_matches('/')), base, scenario);
    let mut path: Vec<String> = recipe.path.iter().map(|name| folder(name, base)).collect();
    if needs_working_folder {
        path.push(folder(".", Path::new("")));
    }
    let with = recipe.with.iter().map(|name| relocated(name, base, scenario)).collect();
    let recipe = Recipe { variant: relocated(&recipe.variant, base, scenario), with, path, ..recipe.clone() };
    format!("play {recipe} --seed {seed}")
}

/// A step as it is typed. A command keeps its colon only if a move could be meant.
fn step_line(game: &Game, step: &str, base: &Path, scenario: &Path) -> String {
    let Some(command) = step.strip_prefix(':') else { return step.into() };
    let word = command.split(' ').next().unwrap_or(command);
    let is_shadowed = game.engine().reader().names(true).iter().any(|(name, _)| name.starts_with(word));
    let command = command
        .strip_prefix("with ")
        .map_or(command.into(), |name| format!("with {}", relocated(name, base, scenario)));
    format!("{}{command}", if is_shadowed { ":" } else { "" })
}

/// What has been said to be on the board and in the piles, so that only what is new is said.
#[derive(Default)]
struct Expected {
    /// The cells that have a piece.
    cells: FxHashMap<Cell, String>,
    /// `None` for one that is too large to be checked.
    piles: Vec<Option<Vec<Word>>>,
}

/// A value that has a space in it could not be read back.
fn plain_facts(seen: Perspective, cell: Cell) -> String {
    let is_no_table = |value: &Value| !matches!(value, Value::Table(_));
    let is_plain = |value: &String| !value.contains(|letter: char| letter.is_whitespace() || ",#".contains(letter));
    let values = seen.piece_at(cell).map_or(Vec::new(), |id| value_facts(seen, id, is_no_table));
    text::join([occupant(seen, cell)].into_iter().chain(values.into_iter().filter(is_plain)), " ")
}

/// What follows `expect`, for a cell that has a piece.
fn cell_line(seen: Perspective, cell: Cell) -> String {
    let name = seen.grid().name(cell);
    if seen.stack(cell).count() > 1 {
        format!("stack {name} {}", stack_facts(seen, cell))
    } else {
        format!("{name} {}", plain_facts(seen, cell))
    }
}

impl Expected {
    /// The facts that hold now and did not before, where only these cells may have changed.
    fn news(&mut self, state: &State, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
        let seen = state.seen_by(None);
        let schema = &state.schema;
        let mut facts = Vec::new();
        for cell in cells {
            let now = seen.piece_at(cell).map(|_| cell_line(seen, cell));
            if self.cells.remove(&cell) != now && facts.len() < MOST_CELLS {
                facts.push(now.clone().unwrap_or_else(|| format!("{} empty", schema.grid.name(cell))));
            }
            self.cells.extend(now.map(|now| (cell, now)));
        }
        self.piles.resize(schema.piles.len(), None);
        for (pile, spec) in schema.piles.iter().enumerate() {
            let now = Some(state.piles.items(pile)).filter(|items| items.len() <= LARGEST_PILE).map(<[_]>::to_vec);
            if now.is_some() && now != self.piles[pile] && state.turn().phase >= schema.play {
                facts.push(format!("pile {} {}", spec.name, pile_facts(seen, pile).join(" ")));
            }
            self.piles[pile] = now;
        }
        facts
    }
}

fn closing_facts(state: &State) -> Vec<String> {
    let schema = &state.schema;
    let turn = state.turn();
    let mut facts = Vec::new();
    if !turn.over {
        facts.push(format!("phase {}", schema.phase(turn.phase).name));
        facts.push(format!("turn {}", schema.seat(turn.mover).name));
    }
    facts.push(format!("result {}", result_facts(state).join(" ")));
    facts
}

/// The present line, for a file at this path. The game's own paths are relative to `base`.
pub fn text(game: &Game, base: &Path, path: &Path) -> Result<String> {
    let opening = play_line(game.recipe(), game.depends_on_working_folder(), game.seed, base, path);
    let mut lines = vec![HEADING.into(), opening];
    let mut expected = Expected::default();
    let expect = |fact: String| format!("expect {}", fact.trim_end());
    game.each_position(|past| {
        let state = past.engine().state();
        let step = past.transcript().next_back();
        let news = match past.len().checked_sub(1).and_then(|before| past.board_changes_after(before)) {
            Some(changes) => expected.news(&state, changes.cells),
            None => expected.news(&state, state.grid().cells().iter()),
        };
        lines.extend(step.map(|step| step_line(past, step, base, path)));
        if step.is_some_and(|step| !step.starts_with(':')) {
            lines.extend(news.into_iter().map(expect));
        }
        Ok(())
    })?;
    lines.extend(closing_facts(&game.engine().state()).into_iter().map(expect));
    Ok(lines.join("\n") + "\n")
}
