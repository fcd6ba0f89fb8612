//! What the hall does besides one game's moves: talk, names, clocks and the next game.

use super::chat;
use super::hall::Hall;
use super::incoming::{HOST, VisitorId};
use super::visitor::Visitor;
use crate::base::{Error, Result};
use crate::front::following::asides::Remark;
use crate::table::{Reply, rematch, timeout};

impl Hall {
    /// Counts one more remark or name of theirs. The host's are not limited.
    fn speaker(&mut self, id: VisitorId) -> Result<&mut Visitor> {
        let visitor = self.audience.visitors.get_mut(&id).ok_or_else(|| Error::refused("you have left the table"))?;
        if id != HOST {
            self.chat.take_turn(visitor.seat.as_deref())?;
        }
        Ok(visitor)
    }

    pub(super) fn hear_remark(&mut self, id: VisitorId, words: &str) -> Result<Reply> {
        let text = chat::read_remark(words)?;
        let speaker = self.speaker(id)?;
        let (link, own_name) = (speaker.seat.clone(), speaker.name.clone());
        let engine = self.table.engine()?;
        let schema = engine.schema();
        let player = link.as_ref().and_then(|link| schema.find_seat(link).ok());
        let seat = player.map(|player| schema.seat(self.table.seating().seat_of(player)));
        let name = link.map_or(own_name, |link| self.invitation.names.get(&link).cloned());
        let place = seat.map_or(if id == HOST { "the host" } else { "watching" }, |seat| &seat.title);
        let remark = Remark {
            seat: seat.map(|seat| seat.name.clone()),
            from: match &name {
                Some(name) => format!("{name} ({place})"),
                None if seat.is_none() && id != HOST => "a watcher".into(),
                None => place.into(),
            },
            is_for_watchers: seat.is_none() && id != HOST && !engine.is_over(),
            name,
            text,
        };
        self.spread_news();
        let clocks = self.invitation.clock_readings(&self.table);
        self.audience.spread_remark(&mut self.table, &remark, &clocks);
        self.chat.add(remark);
        Ok(Reply::Done)
    }

    pub(super) fn give_name(&mut self, id: VisitorId, words: &str) -> Result<Reply> {
        let name = chat::read_name(words)?;
        let speaker = self.speaker(id)?;
        match (speaker.seat.clone(), name) {
            (None, name) => speaker.name = name,
            (Some(link), Some(name)) => _ = self.invitation.names.insert(link, name),
            (Some(link), None) => _ = self.invitation.names.shift_remove(&link),
        }
        self.keep_invitation();
        Ok(Reply::Done)
    }

    pub(super) fn follow_clocks(&mut self) {
        let Some(clocks) = &mut self.invitation.clocks else { return };
        let has_changed = clocks.follow(&self.table, self.audience.attendance(&self.table));
        self.have_clocks_changed |= has_changed;
        if clocks.take_need_to_keep(has_changed) {
            self.keep_invitation();
        }
    }

    /// Has each seat whose time has run out resign.
    pub(super) fn enforce_clocks(&mut self) {
        self.follow_clocks();
        while let Some(seat) = self.invitation.clocks.as_mut().and_then(|clocks| clocks.take_fallen()) {
            if let Err(error) = timeout::resign(&mut self.table, &self.audience.host().client, seat) {
                self.audience.host().tell(&format!("error: {error}"));
            }
            self.have_clocks_changed = true;
            self.spread_news();
            // The others may have run out at the same moment, and the game may be over by now.
            self.follow_clocks();
        }
    }

    /// Once everybody has agreed to one. Each keeps their link, which now leads to the next seat.
    pub(super) fn begin_next_game(&mut self) -> Result<()> {
        if !rematch::begin_if_agreed(&mut self.table, &mut self.audience.host().client)? {
            return Ok(());
        }
        let schema = self.table.engine()?.schema().clone();
        let next_seat = |seat: &str| rematch::next_seat(&schema, seat);
        self.invitation.move_round(next_seat);
        self.audience.move_round(next_seat);
        self.seat_again();
        for visitor in self.audience.visitors.values_mut() {
            visitor.announce_new_seat(&self.table);
        }
        self.keep_invitation();
        Ok(())
    }
}
