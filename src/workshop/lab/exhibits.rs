//! Games to look at: as saves in a folder, and as parts of a page.

use std::path::{Path, PathBuf};

use maud::{Markup, html};
use serde::Serialize;

use super::album::{Album, KeptGame};
use super::page::{Section, row};
use super::sides::Sides;
use crate::base::{Cancel, Error, FileKind, Outfile, Result, Syntax, files, text};
use crate::engine::{Edition, Engine};
use crate::picture::markup::prose;
use crate::picture::replay;
use crate::record::{Game, save};
use crate::variant::Recipe;

const KEPT_GAME: FileKind = FileKind { noun: "a game between bots", syntax: Syntax::Lines };
pub const USUAL_NAMES: [&str; 4] = ["typical", "shortest", "longest", "comeback"];

pub struct Exhibit<'a> {
    /// Of its file, and of its place on a page.
    pub name: String,
    pub title: String,
    /// How it went.
    pub caption: String,
    pub game: &'a KeptGame,
}

#[derive(Serialize)]
pub struct ExhibitJson {
    name: String,
    text: String,
    seed: u64,
    moves: usize,
}

impl<'a> Exhibit<'a> {
    pub fn new(name: &str, title: &str, game: &'a KeptGame, sides: &Sides) -> Self {
        let moves = text::count(game.merits.length, "move");
        let winners = text::join(game.result.winners.iter().map(|&side| sides.name(side)), " and ");
        let caption = if game.result.was_cut_off {
            format!("cut off after {moves}")
        } else if winners.is_empty() {
            format!("nobody won, in {moves}")
        } else {
            format!("{winners} won in {moves}")
        };
        Self { name: name.into(), title: title.into(), caption, game }
    }

    /// A typical game, the shortest, the longest and the greatest comeback, of those that an album has.
    pub fn usual(album: &'a Album, median_length: usize, sides: &Sides) -> Vec<Self> {
        let games = [album.typical(median_length), album.shortest.as_ref(), album.longest.as_ref()];
        let titles = ["A typical game", "The shortest game", "The longest game"];
        let mut exhibits = Vec::new();
        for ((name, title), game) in USUAL_NAMES.into_iter().zip(titles).zip(games) {
            exhibits.extend(game.map(|game| Self::new(name, title, game, sides)));
        }
        if let Some(game) = &album.comeback {
            let worst = game.merits.winners_worst.unwrap_or_default();
            let was_behind = f64::from(worst) < 100.0 * sides.fair_share();
            let title = if was_behind { "The greatest comeback" } else { "The nearest thing to a comeback" };
            let mut comeback = Self::new(USUAL_NAMES[3], title, game, sides);
            comeback.caption += &format!(", after rating its position {worst} out of 100");
            exhibits.push(comeback);
        }
        exhibits
    }

    fn description(&self) -> String {
        format!("{}: {}", self.title, self.caption)
    }

    pub fn json(&self) -> ExhibitJson {
        let moves = self.game.merits.length;
        ExhibitJson { name: self.name.clone(), text: self.description(), seed: self.game.seed, moves }
    }

    /// Plays it again, for the record.
    fn replay(&self, edition: &Edition) -> Result<Game> {
        let engine = Engine::of_edition(edition, &Cancel::default())?;
        engine.stop_printing();
        let mut game = Game::of_engine(engine, self.game.seed)?;
        game.note(self.description(), None);
        for step in &self.game.steps {
            let played = game.engine().reader().read_move(step).and_then(|action| game.play(&[action]));
            played.map_err(|error| error.context(format!("the game `{}` does not replay at `{step}`", self.name)))?;
        }
        Ok(game)
    }
}

pub fn section(exhibits: &[Exhibit]) -> Section {
    let rows = exhibits.iter().map(|exhibit| row([&exhibit.name, &exhibit.description()]));
    Section::new("Games to look at", &["game", "what it is"], rows)
}

/// Each game folded under its title, but for the first. The referee's eyes show every secret.
pub fn markup(exhibits: &[Exhibit], edition: &Edition) -> Result<Markup> {
    let part = |exhibit: &Exhibit| replay::part(&exhibit.replay(edition)?, None);
    let parts = exhibits.iter().map(part).collect::<Result<Vec<_>>>()?;
    Ok(html! {
        @for (index, (exhibit, part)) in exhibits.iter().zip(parts).enumerate() {
            details id=(exhibit.name) name="games" open[index == 0] {
                summary { b { (prose(&exhibit.title)) } ": " (prose(&exhibit.caption)) }
                (part)
            }
        }
        (replay::script())
    })
}

/// The rules by which some shards were played. A shard has only their name and their digest.
pub fn rules_of_shards(recipe: &Recipe, wanted_digest: &str) -> Result<Edition> {
    let needed = "to show their games, `merge` needs the rules that the shards were played by";
    let engine = Engine::load(recipe, Path::new(""), &Cancel::default()).map_err(|error| error.context(needed))?;
    if engine.edition.digest() != wanted_digest {
        return Err(Error::file(format!("{needed}, and `{recipe}` has changed since")));
    }
    Ok(engine.edition)
}

/// A folder for saves. It is claimed before the games are played.
pub struct GamesFolder {
    path: PathBuf,
    is_forced: bool,
}

impl GamesFolder {
    /// It fails if a save of one of these names could not be written.
    pub fn claim(path: &Path, names: &[String], is_forced: bool) -> Result<Self> {
        let folder = Self { path: path.into(), is_forced };
        for name in names {
            folder.file_for(name)?;
        }
        Ok(folder)
    }

    fn file_for(&self, name: &str) -> Result<Outfile> {
        let path = self.path.join(format!("{name}.save"));
        files::make_folder_for(&path)?;
        Outfile::claim(&path, &KEPT_GAME, self.is_forced)
    }

    pub fn write(&self, exhibits: &[Exhibit], edition: &Edition) -> Result<()> {
        for exhibit in exhibits {
            self.file_for(&exhibit.name)?.write(&save::to_text(&exhibit.replay(edition)?))?;
        }
        Ok(())
    }
}
