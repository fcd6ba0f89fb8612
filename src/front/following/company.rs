//! Who is at the table. Everybody may know all of this.

use serde::Serialize;

use super::asides::Readings;
use crate::picture::markup::hex;
use crate::state::Seat;
use crate::table::{Table, consent};

#[derive(Clone, Default, Serialize)]
pub struct Company {
    pub seats: Vec<Occupant>,
    pub watchers: usize,
    hints: bool,
    /// How many moves the seats in `undo_asked_by` want taken back.
    undo_moves: usize,
    #[serde(skip_serializing_if = "Readings::is_empty")]
    pub clocks: Readings,
    /// Whether several people take turns at one screen.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shared: bool,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Occupant {
    name: String,
    pub title: String,
    color: String,
    /// The name of the seat in which its player began.
    #[serde(skip)]
    pub player: String,
    /// What its player wants to be called.
    pub person: Option<String>,
    pub bot: Option<String>,
    pub connected: bool,
    /// Whether the game is waiting for it. In an independent phase it waits for several.
    pub awaited: bool,
    out: bool,
}

impl Company {
    /// As far as the table knows: everybody is there, and nobody has a name or a clock.
    pub fn of(table: &Table) -> Self {
        let Ok(game) = table.game() else { return Self::default() };
        let schema = game.engine().schema();
        let awaited = game.awaited();
        let occupant = |seat: Seat| {
            let spec = schema.seat(seat);
            let player = &schema.seat(table.seating().player_in(seat)).name;
            Occupant {
                player: player.clone(),
                name: spec.name.clone(),
                title: spec.title.clone(),
                color: hex(spec.color),
                person: None,
                bot: table.bot_of(seat).map(|bot| bot.to_string()),
                connected: true,
                awaited: awaited.contains(seat),
                out: game.engine().state().turn().out.contains(seat),
            }
        };
        Self {
            seats: schema.all_seats().iter().map(occupant).collect(),
            hints: table.allows_hints,
            undo_moves: consent::moves_asked(table),
            ..Self::default()
        }
    }

    /// Whether only the time has moved on.
    pub fn has_same_people_as(&self, other: &Self) -> bool {
        let facts = |company: &Self| (company.watchers, company.hints, company.undo_moves);
        self.seats == other.seats && facts(self) == facts(other)
    }
}
