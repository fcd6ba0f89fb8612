//! Whose view the page shows. In a game with secrets it changes hands only when somebody asks for that.

use crate::front::Holder;
use crate::state::{MOST_SEATS, Seat};
use crate::table::{Client, Eyes, Presence, Table};

pub struct Screen {
    /// What `as` has chosen.
    pub chosen: Eyes,
    /// A person is known by the seat in which they began. It is `None` until somebody has taken the screen.
    holder: Option<Holder>,
    /// How many steps had been played when each player last looked.
    seen: [Option<usize>; MOST_SEATS],
}

impl Screen {
    /// For a game that has just been started or, if `is_opened`, loaded.
    pub fn new(table: &Table, is_opened: bool) -> Self {
        let steps = table.game().ok().map(|game| game.len()).filter(|_| is_opened);
        let mut screen = Self { chosen: Eyes::Mover, holder: None, seen: [steps; MOST_SEATS] };
        screen.holder = screen.rightful(table).filter(|&holder| !is_opened || holder == Holder::Room);
        screen
    }

    /// `None` if it does not matter.
    fn rightful(&self, table: &Table) -> Option<Holder> {
        let mut client = Client::alone(Presence::Keyboard);
        client.eyes = self.chosen;
        match Holder::rightful(table, &client).filter(|_| table.people() > 1 && !self.is_over(table))? {
            Holder::Room => Some(Holder::Room),
            // Whoever has it may watch the bots.
            Holder::Seat(_) if table.bot_to_move().is_some() && self.person(table).is_some() => self.holder,
            Holder::Seat(seat) => Some(Holder::Seat(table.seating().player_in(seat))),
        }
    }

    fn is_over(&self, table: &Table) -> bool {
        table.engine().is_ok_and(|engine| engine.is_over())
    }

    /// The seat of the one person who has it, if one has and that matters.
    pub fn person(&self, table: &Table) -> Option<Seat> {
        let Some(Holder::Seat(player)) = self.holder else { return None };
        Some(table.seating().seat_of(player)).filter(|&seat| table.is_person(seat))
    }

    pub fn is_guarded(&self, table: &Table) -> bool {
        self.rightful(table).is_some()
    }

    pub fn eyes(&self, table: &Table) -> Eyes {
        match (self.rightful(table), self.person(table)) {
            (None, _) => self.chosen,
            (_, Some(seat)) => Eyes::Fixed(Some(seat)),
            (Some(Holder::Room), None) => Eyes::Mover,
            (Some(Holder::Seat(_)), None) => Eyes::Fixed(Some(Seat::WATCHER)),
        }
    }

    /// Who should have it next, if it is to change hands. A person is given by their present seat.
    pub fn next(&self, table: &Table) -> Option<Holder> {
        let present = self.person(table).map_or(Holder::Room, Holder::Seat);
        let wanted = match self.rightful(table)? {
            Holder::Seat(player) => Holder::Seat(table.seating().seat_of(player)),
            Holder::Room => Holder::Room,
        };
        (wanted != present).then_some(wanted)
    }

    /// Gives it to the person in a seat, or to the room.
    pub fn hand_to(&mut self, seat: Option<Seat>, table: &Table) {
        self.holder = Some(seat.map_or(Holder::Room, |seat| Holder::Seat(table.seating().player_in(seat))));
    }

    pub fn has_looked(&mut self, table: &Table) {
        if let Some(Holder::Seat(player)) = self.holder {
            self.seen[player.index()] = table.game().ok().map(|game| game.len());
        }
    }

    /// Whether a seat has been told something in private since its person last looked.
    pub fn has_news_for(&self, seat: Seat, table: &Table) -> bool {
        let seen = self.seen[table.seating().player_in(seat).index()];
        table.game().is_ok_and(|game| !game.told_in_private(seat, seen).is_empty())
    }
}
