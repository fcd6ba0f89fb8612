//! People who share a keyboard: whose the screen is, when that must change, and what each has missed.

use crate::front::{Holder, Repl};
use crate::record::Listener;
use crate::state::{MOST_SEATS, Seat};
use crate::table::Eyes;

const MOST_MISSED: usize = 12;

#[derive(Default)]
pub struct HotSeat {
    /// `None` in a game that has been opened in the middle, until somebody takes the screen.
    holder: Option<Holder>,
    /// How many steps had been played when each seat last looked, if it has; and the same for the room.
    seen: [Option<usize>; MOST_SEATS],
    seen_by_room: Option<usize>,
}

impl HotSeat {
    /// For a game that has just been started or, if `is_opened`, loaded.
    pub fn new(repl: &Repl, is_opened: bool) -> Self {
        let holder = Holder::rightful(&repl.table, &repl.client);
        let is_unclaimed = is_opened && repl.table.people() > 1;
        let steps = repl.table.game().ok().map(|game| game.len());
        // What was told in private before the game was saved has been read, and `holdings` has it still.
        let seen = steps.filter(|_| is_opened && holder == Some(Holder::Room));
        Self { holder: holder.filter(|_| !is_unclaimed), seen: [seen; MOST_SEATS], seen_by_room: None }
    }

    /// Who will read what the bots do now.
    pub fn listener(&self, repl: &Repl) -> Listener {
        match self.holder.filter(|_| repl.client.eyes == Eyes::Mover) {
            Some(Holder::Seat(seat)) => Some(seat).into(),
            Some(Holder::Room) => Listener::Room,
            None => repl.table.listener(&repl.client),
        }
    }

    /// Who must have the screen next, if it has to change hands.
    pub fn next(&self, repl: &Repl) -> Option<Holder> {
        let is_alone = self.holder.is_none() && repl.table.people() <= 1;
        Holder::rightful(&repl.table, &repl.client).filter(|&holder| Some(holder) != self.holder && !is_alone)
    }

    pub fn has_looked(&mut self, repl: &Repl) {
        let steps = repl.table.game().ok().map(|game| game.len());
        match self.holder {
            Some(Holder::Seat(seat)) => self.seen[seat.index()] = steps,
            Some(Holder::Room) => self.seen_by_room = steps,
            None => {}
        }
    }

    /// Gives somebody the screen, and tells what has happened since they had it.
    pub fn hand_to(&mut self, holder: Holder, repl: &Repl) -> Vec<String> {
        self.holder = Some(holder);
        let mut missed = repl.table.game().map_or(Vec::new(), |game| match holder {
            Holder::Seat(seat) => game.told(Some(seat), self.seen[seat.index()]),
            Holder::Room => game.told(Listener::Room, self.seen_by_room),
        });
        missed.split_off(missed.len().saturating_sub(MOST_MISSED))
    }

    /// While the room has the screen: each person who has been told something in private, and what.
    pub fn take_private_news(&mut self, repl: &Repl) -> Vec<(Seat, Vec<String>)> {
        let is_public = self.holder == Some(Holder::Room) && repl.table.is_in_public(&repl.client);
        let Some(game) = repl.table.game().ok().filter(|_| is_public) else { return Vec::new() };
        let people = game.engine().schema().all_seats().iter().filter(|&seat| repl.table.is_person(seat));
        let news = |seat: Seat| (seat, game.told_in_private(seat, self.seen[seat.index()].replace(game.len())));
        people.map(news).filter(|(_, lines)| !lines.is_empty()).collect()
    }
}
