//! Writes a line of play as a scenario.

use std::path::Path;

use super::expect::{cell_facts, pile_facts, result_facts};
use super::{Reply, Session};
use crate::base::{Error, Result, files, text};
use crate::game::Game;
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
pub fn step_line(game: &Game, step: &str, base: &Path, scenario: &Path) -> String {
    let Some(command) = step.strip_prefix(':') else { return step.into() };
    let is_shadowed = game.engine().verbs(true).iter().any(|(name, _)| command.split(' ').next() == Some(name));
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
        .filter(|&cell| before.state.piece_at(cell).or(after.state.piece_at(cell)).is_some())
        .filter_map(|cell| {
            let (piece, values) = Some(cell_facts(after, cell)).filter(|facts| *facts != cell_facts(before, cell))?;
            Some(text::join(
                [schema.grid.name(cell), piece].into_iter().chain(values.into_iter().filter(is_plain)),
                " ",
            ))
        });
    let mut facts: Vec<String> = changed.take(MOST_CELLS).collect();
    let has_same_piles = std::rc::Rc::ptr_eq(schema, &before.state.schema);
    for (pile, spec) in schema.piles.iter().enumerate().filter(|&(pile, _)| {
        has_same_piles && turn.phase >= schema.play && pile_facts(before, pile) != pile_facts(after, pile)
    }) {
        facts.push(format!("pile {} {}", spec.name, pile_facts(after, pile).join(" ")));
    }
    if is_last {
        facts.extend(
            (!turn.over)
                .then(|| {
                    [
                        format!("phase {}", schema.phase(turn.phase).name),
                        format!("turn {}", schema.seat(turn.mover).name),
                    ]
                })
                .into_iter()
                .flatten(),
        );
        facts.push(format!("result {}", result_facts(after).join(" ")));
    }
    facts.iter().map(|fact| format!("expect {}", fact.trim_end())).collect()
}

impl Session {
    pub(super) fn record(&mut self, argument: &str) -> Result<Reply> {
        let (path, game) = (self.output_path(argument, "record FILE")?, self.game()?);
        if files::read(&path, files::LARGEST_RECORD).is_ok_and(|there| !there.is_empty() && !there.starts_with(HEADING))
        {
            return Err(Error::file(format!(
                "{} is not a recording, and is left as it is; choose another name",
                path.display()
            )));
        }
        let mut lines = vec![HEADING.into(), play_line(game.recipe(), game.seed, &self.base, &path)];
        let mut before: Option<View> = None;
        game.each_position(|past| {
            let (view, step) = (past.engine().state().view(None), past.transcript().next_back());
            lines.extend(step.map(|step| step_line(past, step, &self.base, &path)));
            let is_sandbox = step.is_some_and(|step| step.starts_with(':'));
            lines.extend(news(
                before.as_ref().filter(|_| !is_sandbox).unwrap_or(&view),
                &view,
                past.len() == game.len(),
            ));
            before = Some(view);
            Ok(())
        })?;
        files::make_folder_for(&path)?;
        files::replace(&path, &(lines.join("\n") + "\n"))?;
        self.note("the game was recorded, secrets and all");
        Ok(Reply::text(format!("wrote {0}; run it with `houserules test {0}`", path.display()))
            .field("file", path.display().to_string()))
    }
}
