//! What the workbench round the board is told of the desk, whenever that changes.

use std::path::Path;

use serde::Serialize;
use serde_json::json;

use super::desk::Desk;
use super::errands::LatestSteps;
use super::post;
use crate::base::image;
use crate::front::Holder;
use crate::record::{Game, Savepoint, save};
use crate::state::Seat;
use crate::variant::{Origin, Recipe, Source};

#[derive(Clone, PartialEq, Serialize)]
struct Standing {
    /// Another number is another game, or a view that needs a new page.
    game: u64,
    view: u64,
    variant: String,
    recipe: Recipe,
    /// How far the game has come, for a list of games.
    summary: String,
    /// A step may be a command, such as `put`.
    has_steps: bool,
    has_moves: bool,
    seats: Vec<SeatStanding>,
    /// The seat whose view is shown.
    seat: Option<String>,
    hand_over: Option<HandOver>,
    /// The names of the special moves and house rules that are added to the game, and of all its special moves.
    addons: Vec<String>,
    specials: Vec<String>,
    /// The paths of the person's own files that the game uses, and whether any is different by now.
    paths: Vec<String>,
    is_stale: bool,
    errand: Option<u64>,
    prompt: String,
}

#[derive(Clone, PartialEq, Serialize)]
struct SeatStanding {
    name: String,
    title: String,
    bot: Option<String>,
    has_news: bool,
}

/// In a game with secrets that several people play. A seat of `None` is the room.
#[derive(Clone, PartialEq, Serialize)]
struct HandOver {
    holder: Option<String>,
    is_due: bool,
    next: Option<String>,
}

/// Remembers what it has told.
#[derive(Default)]
pub struct Reporter {
    standing: Option<Standing>,
    kept: Option<Savepoint>,
}

impl Reporter {
    /// The standing comes first, since that says which game a save is of.
    pub fn report(&mut self, desk: &Desk) {
        let Ok(game) = desk.table.game() else { return };
        let standing = Some(Standing::of(desk, game));
        let kept = Some(Savepoint::of(game));
        if self.standing == standing && self.kept == kept {
            return;
        }
        let save = (self.kept != kept).then(|| save::to_text(game));
        post::notify("desk", json!({ "standing": standing, "save": save, "latest": LatestSteps::of(game) }));
        self.standing = standing;
        self.kept = kept;
    }
}

impl Standing {
    fn of(desk: &Desk, game: &Game) -> Self {
        let Desk { table, client, screen, .. } = desk;
        let engine = game.engine();
        let schema = engine.schema();
        let name = |seat: Seat| schema.seat(seat).name.clone();
        let is_in_public = table.is_in_public(client);
        let seat_standing = |seat: Seat| SeatStanding {
            name: name(seat),
            title: schema.seat(seat).title.clone(),
            bot: table.bot_of(seat).map(|bot| bot.to_string()),
            has_news: is_in_public && table.is_person(seat) && screen.has_news_for(seat, table),
        };
        let next = screen.next(table);
        let hand_over = HandOver {
            holder: screen.person(table).map(name),
            is_due: next.is_some(),
            next: if let Some(Holder::Seat(seat)) = next { Some(name(seat)) } else { None },
        };
        let own = || engine.edition.sources.iter().filter(|source| !source.is_bundled());
        let viewers_name =
            table.seat_of(client).map_or(schema.viewer_name(table.viewer(client)), |seat| &schema.seat(seat).title);
        Self {
            game: desk.games,
            view: desk.views,
            variant: engine.variant.name.clone(),
            recipe: engine.edition.recipe.clone(),
            summary: game.standing(),
            has_steps: game.has_steps(),
            has_moves: game.movers().any(|mover| mover.is_some()),
            seats: schema.all_seats().iter().map(seat_standing).collect(),
            seat: table.seat_of(client).map(name),
            hand_over: screen.is_guarded(table).then_some(hand_over),
            addons: engine.variant.addons.iter().map(Source::name).collect(),
            specials: engine.rules().specials().map(|(rule, _)| rule.name.clone()).collect(),
            paths: own().map(|source| path_of(source).into()).collect(),
            is_stale: own().any(is_stale),
            errand: desk.errand(),
            prompt: desk.typing.prompt().unwrap_or(viewers_name).into(),
        }
    }
}

fn path_of(source: &Source) -> &str {
    source.key.trim_start_matches("./")
}

/// A file that has come out of a save is compared with the one that has its path now.
fn is_stale(source: &Source) -> bool {
    match source.origin {
        Origin::Carried => image::read_as_text(Path::new(path_of(source))).is_ok_and(|text| text != *source.place.text),
        _ => source.has_changed(),
    }
}
