//! Everybody who is at a hosted table, and keeping each of them up to date.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use tokio::sync::mpsc;

use super::Invitation;
use super::clocks::Attendance;
use super::incoming::{Admission, HOST, Turnstile, VisitorId};
use super::limits::{MOST_FOR_A_SEAT, MOST_WATCHERS};
use super::visitor::{Format, Visitor, persons_seat};
use crate::base::{Error, Result};
use crate::front::following::asides::{Readings, Remark};
use crate::front::following::company::Company;
use crate::front::following::feed::{Feed, News};
use crate::front::input::Mode;
use crate::front::outgoing::Outgoing;
use crate::front::protocol;
use crate::record::chronicle;
use crate::state::{SeatSet, Viewer};
use crate::table::changes::Baseline;
use crate::table::{Role, Table};

pub struct Audience {
    pub visitors: BTreeMap<VisitorId, Visitor>,
    last_id: VisitorId,
    /// One for each view that somebody has.
    feeds: Vec<Feed>,
    /// The table as they last were brought up to date with it.
    shown: Option<Baseline>,
    /// The seats whose last visitor has said `quit`.
    quitters: BTreeSet<String>,
    turnstiles: BTreeMap<Option<String>, Turnstile>,
    /// As pages were last told it.
    company: Company,
}

impl Audience {
    pub fn new(host: Visitor) -> Self {
        Self {
            visitors: BTreeMap::from([(HOST, host)]),
            last_id: HOST,
            feeds: Vec::new(),
            shown: None,
            quitters: BTreeSet::new(),
            turnstiles: BTreeMap::new(),
            company: Company::default(),
        }
    }

    pub fn host(&mut self) -> &mut Visitor {
        self.visitors.get_mut(&HOST).expect("the host stays until the end")
    }

    fn guests_of(&self, seat: Option<&str>) -> usize {
        self.visitors.values().filter(|visitor| !visitor.is_host() && visitor.seat.as_deref() == seat).count()
    }

    pub fn admit(
        &mut self,
        table: &mut Table,
        seat: Option<&str>,
        outbox: mpsc::Sender<Outgoing>,
    ) -> Result<Admission> {
        let (role, most) =
            if seat.is_some() { (Role::Player, MOST_FOR_A_SEAT) } else { (Role::Watcher, MOST_WATCHERS) };
        if self.guests_of(seat) >= most {
            return Err(Error::limit(format!("this link has {most} connections already, which is the most")));
        }
        let seat = seat.map(String::from);
        let mut visitor = Visitor::new(role, seat.clone(), Mode::Json, outbox);
        visitor.take_seat(table)?;
        self.open_feed(table, table.viewer(&visitor.client));
        self.quitters.retain(|quitter| Some(quitter) != seat.as_ref());
        self.last_id += 1;
        let turnstile = self.turnstiles.entry(seat).or_default().clone();
        let schema = table.engine()?.schema();
        let seat = table.seat_of(&visitor.client).map(|seat| schema.seat(seat).name.clone());
        self.visitors.insert(self.last_id, visitor);
        Ok(Admission { id: self.last_id, turnstile, seat })
    }

    /// Notes how a view stands now, so that only a change to it will be news.
    fn open_feed(&mut self, table: &mut Table, viewer: Viewer) {
        if self.feeds.iter().all(|feed| feed.viewer != viewer) {
            let mut feed = Feed::new(viewer);
            // If this fails, the next news is the whole game.
            _ = feed.refresh(table, 0);
            self.feeds.push(feed);
        }
    }

    /// For another game. A host whose seat it lacks watches.
    pub fn seat_again(&mut self, table: &Table) {
        for visitor in self.visitors.values_mut() {
            _ = visitor.take_seat(table);
        }
        self.feeds.clear();
    }

    /// Closes the connections of those whose seat is gone, or is a bot's.
    pub fn dismiss_unseated(&mut self, table: &Table) {
        let has_seat = |visitor: &Visitor| visitor.seat.as_ref().is_none_or(|name| persons_seat(table, name).is_ok());
        self.visitors.retain(|_, visitor| visitor.is_host() || has_seat(visitor));
    }

    /// Closes the connections of those who have said `quit`, and of those who have fallen too far behind.
    pub fn see_out(&mut self) {
        let is_gone =
            |_: &VisitorId, visitor: &mut Visitor| !visitor.is_host() && (visitor.client.has_left || visitor.is_lost);
        let gone: Vec<(VisitorId, Visitor)> = self.visitors.extract_if(.., is_gone).collect();
        for seat in
            gone.iter().filter(|(_, visitor)| visitor.client.has_left).filter_map(|(_, visitor)| visitor.seat.clone())
        {
            if !self.is_connected(&seat) {
                self.quitters.insert(seat);
            }
        }
    }

    fn is_connected(&self, seat: &str) -> bool {
        self.visitors.values().any(|visitor| visitor.seat.as_deref() == Some(seat))
    }

    /// The seats that have said `quit`. One whose connection has only dropped may be back in a moment.
    pub fn departed(&self, table: &Table) -> SeatSet {
        self.quitters.iter().filter_map(|name| persons_seat(table, name).ok()).collect()
    }

    /// Whoever has changed seats gets the whole game again, as their new seat knows it.
    fn follow_players(&mut self, table: &Table) {
        for visitor in self.visitors.values_mut() {
            if visitor.follow_player(table) {
                self.feeds.retain(|feed| feed.viewer != table.viewer(&visitor.client));
            }
        }
    }

    /// What is new in each view, if the table has changed or somebody has another view.
    pub fn gather_news(&mut self, table: &mut Table, has_new_view: bool) -> Vec<News> {
        if !has_new_view && self.shown == Some(Baseline::of(table)) {
            return Vec::new();
        }
        self.follow_players(table);
        let viewers: Vec<Viewer> = self.visitors.values().map(|visitor| table.viewer(&visitor.client)).collect();
        self.feeds.retain(|feed| viewers.contains(&feed.viewer));
        let unchanged = table.game_mut().map_or(0, chronicle::take_unchanged);
        let mut all = Vec::new();
        for viewer in viewers {
            if self.feeds.iter().all(|feed| feed.viewer != viewer) {
                self.feeds.push(Feed::new(viewer));
            }
        }
        let mut failure = None;
        for feed in &mut self.feeds {
            match feed.refresh(table, unchanged) {
                Ok(news) => all.extend(news),
                Err(error) => failure = Some(error),
            }
        }
        // After Ctrl-C the next message tries again.
        self.shown = (!failure.as_ref().is_some_and(Error::is_interruption)).then(|| Baseline::of(table));
        failure.inspect(|error| self.host().tell(&format!("error: {error}")));
        all
    }

    /// `answered` has just been sent an answer, which for a screen has the news in it.
    pub fn spread(&mut self, table: &Table, all: &[News], answered: Option<VisitorId>) {
        for news in all {
            let plain = LazyCell::new(|| Outgoing::update(news.as_update(false)));
            let page = LazyCell::new(|| Outgoing::update(news.as_update(true)));
            for (id, visitor) in &mut self.visitors {
                match visitor.format {
                    _ if table.viewer(&visitor.client) != news.picture.view.viewer => {}
                    Format::Plain if visitor.is_host() => {}
                    Format::Plain => visitor.send(plain.clone()),
                    Format::Page => visitor.send(page.clone()),
                    Format::Painted(_) if answered == Some(*id) => {}
                    Format::Painted(_) => visitor.show_news(news),
                }
            }
        }
    }

    pub fn company(&self, table: &Table, invitation: &Invitation) -> Company {
        let mut company = Company::of(table);
        company.watchers = self.guests_of(None);
        company.clocks = invitation.clock_readings(table);
        for occupant in &mut company.seats {
            occupant.person = invitation.names.get(&occupant.player).filter(|_| occupant.bot.is_none()).cloned();
            occupant.connected = self.is_connected(&occupant.player);
        }
        company
    }

    pub fn attendance(&self, table: &Table) -> Attendance {
        let Ok(schema) = table.engine().map(|engine| engine.schema()) else { return Attendance::default() };
        let mut people = schema.all_seats().iter().filter(|&seat| table.began_as_person(seat));
        Attendance {
            has_anybody: self.visitors.values().any(|visitor| !visitor.is_host() || visitor.seat.is_some()),
            has_every_player: people.all(|seat| self.is_connected(&schema.seat(seat).name)),
        }
    }

    /// Has everybody's link be for another seat. They take those when they are seated again.
    pub fn move_round(&mut self, next_seat: impl Fn(&str) -> String) {
        for seat in self.visitors.values_mut().filter_map(|visitor| visitor.seat.as_mut()) {
            *seat = next_seat(seat);
        }
        self.quitters = self.quitters.iter().map(|seat| next_seat(seat)).collect();
        let turnstiles = std::mem::take(&mut self.turnstiles).into_iter();
        self.turnstiles = turnstiles.map(|(seat, turnstile)| (seat.as_deref().map(&next_seat), turnstile)).collect();
        self.company.seats.clear();
    }

    /// Sends a remark to all who may hear it. They must be up to date.
    pub fn spread_remark(&mut self, table: &mut Table, remark: &Remark, clocks: &Readings) {
        let hears = |visitor: &Visitor| visitor.seat.is_none() || !remark.is_for_watchers;
        for feed in &mut self.feeds {
            let Ok(mut news) = feed.repeat(table) else { continue };
            news.remark = Some(remark.clone());
            news.clocks = clocks.clone();
            let plain = LazyCell::new(|| Outgoing::update(news.as_update(false)));
            let page = LazyCell::new(|| Outgoing::update(news.as_update(true)));
            for visitor in self.visitors.values_mut().filter(|visitor| hears(visitor)) {
                match visitor.format {
                    _ if table.viewer(&visitor.client) != feed.viewer => {}
                    Format::Plain if !visitor.is_host() => visitor.send(plain.clone()),
                    Format::Page => visitor.send(page.clone()),
                    _ => visitor.tell(&format!("<{}> {}", remark.from, remark.text)),
                }
            }
        }
    }

    /// Tells pages who is at the table now, if that has changed, and tells the host's screen who has come or gone.
    pub fn announce_company(&mut self, table: &Table, invitation: &Invitation, have_clocks_changed: bool) {
        let now = self.company(table, invitation);
        if now.has_same_people_as(&self.company) && !have_clocks_changed {
            return;
        }
        let before = std::mem::replace(&mut self.company, now.clone());
        let update = Outgoing::update(protocol::update(json!({ "table": now })));
        let pages = self.visitors.values_mut().filter(|visitor| visitor.format == Format::Page);
        for page in pages {
            page.send(update.clone());
        }
        for (then, now) in before.seats.iter().zip(&now.seats) {
            if then.player == now.player && then.connected != now.connected && self.host().format != Format::Plain {
                let deed = match now.connected {
                    true => "has joined",
                    false if self.quitters.contains(&now.player) => "has left",
                    false => "is no longer connected",
                };
                self.host().tell(&format!("{} {deed}", now.title));
            }
            if let Some(name) = now.person.as_ref().filter(|_| then.player == now.player && then.person != now.person) {
                let screens = self.visitors.values_mut().filter(|visitor| matches!(visitor.format, Format::Painted(_)));
                screens.for_each(|visitor| visitor.tell(&format!("* {} is played by {name}", now.title)));
            }
        }
    }
}
