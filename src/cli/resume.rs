//! `resume`.

use std::time::Duration;

use serde::Serialize;

use super::host::{self, NewAddress};
use super::load::Load;
use super::output::{Done, Output};
use crate::base::{Error, text};
use crate::record::kept_games::{self, KeptGame, keys_file};
use crate::record::opening;
use crate::render::columns;

const NO_GAMES: &str = "no game has been played at a terminal yet, so there is none to resume";

#[derive(clap::Args)]
pub struct Resume {
    /// Which game, as --list numbers them
    #[arg(value_name = "N", default_value_t = 1, conflicts_with = "list")]
    number: usize,
    /// List the games that are kept, the latest first
    #[arg(long)]
    list: bool,
    /// If a move does not replay, open the game up to that move
    #[arg(long, conflicts_with = "list")]
    partial: bool,
    #[command(flatten)]
    address: NewAddress,
}

#[derive(Serialize)]
struct Listing {
    games: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    number: usize,
    variant: String,
    standing: String,
    seconds_ago: u64,
    file: String,
    hosted: bool,
}

impl Resume {
    pub fn run(self, out: &Output) -> Done {
        let games = kept_games::all()?;
        if self.list {
            return list(&games, out);
        }
        let missing = || match games.len() {
            0 => Error::file(NO_GAMES),
            count => {
                Error::file(format!("there is no game {}; `resume --list` numbers them from 1 to {count}", self.number))
            }
        };
        let game = games.get(self.number.wrapping_sub(1)).ok_or_else(missing)?;
        if keys_file(&game.path).exists() {
            return host::resume(&game.path, self.partial, self.address, out);
        }
        Load { file: game.path.clone(), partial: self.partial }.run(out)
    }
}

fn list(games: &[KeptGame], out: &Output) -> Done {
    let listed = |(number, game): (usize, &KeptGame)| {
        let (variant, standing) = opening::summary(&game.path).unwrap_or_else(|_| ("?".into(), "damaged".into()));
        let seconds_ago = game.played.elapsed().unwrap_or(Duration::ZERO).as_secs();
        let hosted = keys_file(&game.path).exists();
        Listed { number, variant, standing, seconds_ago, file: game.path.display().to_string(), hosted }
    };
    let games: Vec<Listed> = (1..).zip(games).map(listed).collect();
    let row = |game: &Listed| {
        let [variant, standing] = [&game.variant, &game.standing].map(|words| text::one_line(words, 200));
        let hosted = if game.hosted { " (hosted)" } else { "" };
        vec![game.number.to_string(), ago(game.seconds_ago), variant, standing + hosted]
    };
    let rows: Vec<_> = games.iter().map(row).collect();
    let text = if rows.is_empty() { NO_GAMES.into() } else { columns(&rows, out.screen.text_width()) };
    out.print(&text, &Listing { games })
}

fn ago(seconds: u64) -> String {
    let units = [("day", 86_400), ("hour", 3600), ("minute", 60)];
    let largest = units.into_iter().find(|(_, length)| seconds >= *length);
    largest
        .map_or("just now".into(), |(unit, length)| format!("{} ago", text::count((seconds / length) as usize, unit)))
}
