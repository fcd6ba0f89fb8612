//! Writing saves: TOML with the starting line, every branch, the chance outcomes and the text of every file in use.

use std::path::{Path, PathBuf};

use super::saved_game::{self, FORMAT, HEADING, SavedGame};
use super::saved_steps::{spell_digest, spell_notes, spell_preparation, spell_rolls, spell_step};
use crate::base::{Place, Result, files, hash, insist_on_replacing};
use crate::engine::Edition;
use crate::record::Game;
use crate::variant::Source;
use crate::variant::toml_file::{self, list, quoted};

/// The layout and the comments are for people who open the file. The strings in it are quoted by the TOML library.
pub fn to_text(game: &Game) -> String {
    let mut lines = vec![
        HEADING.to_owned(),
        format!("format = {FORMAT}"),
        format!("standing = {}", quoted(&game.standing())),
        format!("unfinished = {}", game.is_unfinished()),
        format!("seed = {}", quoted(&game.seed.to_string())),
        format!("random_seed = {}", game.is_seed_random),
        format!("bots = {}", list(game.bots.iter().map(|(seat, bot)| format!("{seat}={bot}")))),
        format!("notes = {}", spell_notes(&game.notes)),
        format!("rolls = {}", spell_rolls(&game.tree[0].rolls)),
    ];
    lines.extend(game.tree[0].digest.map(|digest| format!("digest = {}", spell_digest(digest))));
    lines.extend([
        "\n# Steps count from 1. Each follows the one above, unless it says which it comes after.".into(),
        "# A `digest` stands for the position that is reached, and a replay must reach the same.".into(),
        format!("at = {}", game.here()),
        format!("redo_to = {}", game.tree.redo_end(game.here())),
        "steps = [".into(),
    ]);
    lines.extend(game.tree.iter().map(|(number, step)| format!("  {},", spell_step(number, step))));
    lines.push("]".into());
    let preparations = game.preparations.iter().filter(|preparation| preparation.has_moves());
    let preparations: Vec<_> = preparations.map(|preparation| spell_preparation(preparation, 0)).collect();
    if !preparations.is_empty() {
        lines.push("\n# Moves that become steps when their seat's turn comes.".into());
        lines.push(format!("drafts = [\n  {},\n]", preparations.join(",\n  ")));
    }
    for (index, edition) in game.editions.iter().enumerate() {
        lines.extend(spell_edition(edition, game.editions[..index].last()));
    }
    lines.push("\n# A save that lacks this has been cut short.\n[end]".into());
    lines.push(format!("steps = {}", game.tree.len() - 1));
    lines.push(format!("checksum = {}\n", quoted(&saved_game::checksum(game.seed, &game.tree, &game.editions))));
    lines.join("\n")
}

/// A picture that the rules before have too is listed, but not written again.
fn spell_edition(Edition { recipe, sources, interface }: &Edition, before: Option<&Edition>) -> Vec<String> {
    let is_repeated = |source: &&Source| {
        let is_same = |earlier: &Source| earlier.key == source.key && earlier.place.text == source.place.text;
        source.is_picture() && before.is_some_and(|before| before.sources.iter().any(is_same))
    };
    let mut lines = vec![
        "\n[[rules]]".into(),
        format!("variant = {}", quoted(&recipe.variant)),
        format!("with = {}", list(&recipe.with)),
        format!("set = {}", list(&recipe.set)),
    ];
    if !recipe.without.is_empty() {
        lines.push(format!("without = {}", list(&recipe.without)));
    }
    if !recipe.path.is_empty() {
        lines.push(format!("path = {}", list(&recipe.path)));
    }
    lines.push(format!("interface = {}  # The version of the Lua interface that these rules get.", interface.version));
    lines.push("\n# Which file gets a name that two have.\n[rules.precedence]".into());
    lines
        .extend(sources.iter().map(|source| format!("{} = {}", quoted(&source.key), quoted(source.precedence.word()))));
    lines.push("\n[rules.files]".into());
    let written = sources.iter().filter(|source| !is_repeated(source));
    lines.extend(written.map(|source| toml_file::file_entry(&source.key, &source.place.text)));
    lines
}

/// A path at which a game may be saved.
pub struct SaveFile(PathBuf);

impl SaveFile {
    /// Unless it is forced, it fails if a file is there that holds anything but this game as it once was.
    pub fn claim(path: &Path, game: &Game, is_forced: bool) -> Result<Self> {
        insist_on_replacing(path, is_forced, |text| objection_to_replacing(text, game).map(String::from))?;
        Ok(Self(path.into()))
    }

    pub fn write(self, game: &mut Game) -> Result<()> {
        let text = to_text(game);
        files::replace(&self.0, &text)?;
        game.known_saves.push(hash::of_text(&text));
        Ok(())
    }
}

fn objection_to_replacing(text: &str, game: &Game) -> Option<&'static str> {
    if game.known_saves.contains(&hash::of_text(text)) {
        return None;
    }
    let Ok(saved) = SavedGame::read(&Place::file("", text)) else {
        return Some(if text.starts_with(HEADING) {
            "it is a save that cannot be read"
        } else {
            "it is not a saved game"
        });
    };
    if saved.seed != game.seed || saved.editions[0].recipe.to_string() != game.recipe().to_string() {
        return Some("it holds another game");
    }
    let has_every_move =
        game.tree.covers(&saved.tree) && saved.preparations.iter().all(|preparation| game.has_moves_of(preparation));
    (!has_every_move).then_some("it holds another game, or moves that this one lacks")
}
