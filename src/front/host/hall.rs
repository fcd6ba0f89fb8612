//! The table's thread. It takes one message at a time, and then brings everybody up to date.

use std::io;
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use serde_json::json;

use super::audience::Audience;
use super::chat::Chat;
use super::incoming::{HOST, Incoming, VisitorId};
use super::visitor::{self, Format, Visitor};
use super::worker::Worker;
use super::{Clocks, Invitation, extras, server};
use crate::base::{Error, Result};
use crate::front::following::feed::{Feed, News};
use crate::front::input::Mode;
use crate::front::linked::Link;
use crate::front::outgoing::{LONGEST_QUEUE, Outgoing};
use crate::front::protocol::{self, Extra};
use crate::record::Store;

use crate::table::{Answer, Halt, Reply, Role, Table, changes, driver, troubles};

const TIME_FOR_FAREWELLS: Duration = Duration::from_secs(1);

pub struct Hall {
    pub table: Table,
    pub invitation: Invitation,
    pub(super) audience: Audience,
    pub(super) chat: Chat,
    /// Whether a clock has been started, stopped or added to since pages were last told.
    pub(super) have_clocks_changed: bool,
    for_bots: Worker,
    for_visitors: Worker,
    to_table: Sender<Incoming>,
    inbox: Receiver<Incoming>,
}

fn no_thread(cause: io::Error) -> Error {
    Error::limit(format!("a thread cannot be started: {cause}"))
}

impl Hall {
    /// For a table that has a game. It gives the host's own link to the table too.
    pub fn open(mut table: Table, invitation: Invitation, store: Store, mode: Mode) -> Result<(Self, Link)> {
        table.allows_hints = invitation.allows_hints;
        table.keeping.store = Some(store);
        let (outbox, answers) = tokio::sync::mpsc::channel(LONGEST_QUEUE);
        let mut host = Visitor::new(Role::Owner, invitation.own_seat.clone(), mode, outbox);
        _ = host.take_seat(&table);

        let (to_table, inbox) = mpsc::channel();
        let for_bots = Worker::start(to_table.clone()).map_err(no_thread)?;
        let for_visitors = Worker::start(to_table.clone()).map_err(no_thread)?;
        let audience = Audience::new(host);
        let chat = Chat::default();
        let mut hall = Self {
            table,
            invitation,
            audience,
            chat,
            have_clocks_changed: false,
            for_bots,
            for_visitors,
            to_table,
            inbox,
        };
        hall.renew_keys()?;
        hall.table.insist_on_keeping()?;
        hall.audience.gather_news(&mut hall.table, true);

        let lines = hall.to_table.clone();
        let send = move |line| _ = lines.send(Incoming::Line { id: HOST, line, turn: None });
        let interruptions = hall.to_table.clone();
        let cancel = hall.table.cancel.clone();
        let interrupt = move || {
            cancel.cancel();
            _ = interruptions.send(Incoming::Interrupted);
        };
        Ok((hall, Link::to_own_table(send, answers, interrupt)))
    }

    /// Runs until the host leaves.
    pub fn serve(mut self, listener: TcpListener) -> io::Result<()> {
        server::start(listener, self.invitation.url.clone(), self.to_table.clone())?;
        while !self.audience.host().client.has_left {
            self.catch_up();
            let patience = self.invitation.clocks.as_ref().and_then(Clocks::patience);
            let incoming = self.inbox.recv_timeout(patience.unwrap_or(Duration::MAX));
            // Ctrl-C is only for what the table was doing when it was pressed.
            self.table.cancel.reset();
            // A move that comes too late must find the game over.
            self.enforce_clocks();
            match incoming {
                Ok(incoming) => self.handle(incoming),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.keep_invitation();
        self.say_farewell();
        Ok(())
    }

    /// The process must not end before the sockets have passed it on.
    fn say_farewell(&mut self) {
        for visitor in self.audience.visitors.values_mut() {
            visitor.send(Outgoing::Farewell);
        }
        let deadline = Instant::now() + TIME_FOR_FAREWELLS;
        while self.audience.visitors.len() > 1
            && let Ok(incoming) = self.inbox.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            if let Incoming::Left(id) = incoming {
                self.audience.visitors.remove(&id);
            }
        }
    }

    /// Does whatever follows from the last message.
    fn catch_up(&mut self) {
        self.audience.see_out();
        let departed = self.audience.departed(&self.table);
        let mut errors =
            Vec::from_iter(changes::set_departed(&mut self.table, &self.audience.host().client, departed).err());
        errors.extend(self.begin_next_game().err());
        if let Some(task) = driver::next_task(&mut self.table, &self.audience.host().client) {
            self.for_bots.add(task, Incoming::Decided);
        }
        self.spread_news();

        let host = &self.audience.host().client;
        let printed = troubles::take_printed(&mut self.table, host);
        errors.extend(troubles::take_new(&mut self.table, host));
        errors.extend(driver::take_halt(&mut self.table).map(Halt::into_error));
        // The log may have to say that the host is shown these.
        self.spread_news();
        for line in &printed {
            self.audience.host().tell(line);
        }
        for error in &errors {
            self.audience.host().tell(&format!("error: {error}"));
        }
        self.audience.announce_company(&self.table, &self.invitation, std::mem::take(&mut self.have_clocks_changed));
    }

    fn gather_news(&mut self, has_new_view: bool) -> Vec<News> {
        self.follow_clocks();
        let mut all = self.audience.gather_news(&mut self.table, has_new_view);
        for news in &mut all {
            news.clocks = self.invitation.clock_readings(&self.table);
        }
        all
    }

    pub(super) fn spread_news(&mut self) {
        let news = self.gather_news(false);
        self.audience.spread(&self.table, &news, None);
    }

    fn handle(&mut self, incoming: Incoming) {
        match incoming {
            Incoming::Arrived { key, outbox, verdict } => {
                let seat = self.invitation.seat_for(&key);
                let admission = seat.and_then(|seat| self.audience.admit(&mut self.table, seat, outbox));
                if let Err(Ok(unheard)) = verdict.send(admission) {
                    self.audience.visitors.remove(&unheard.id);
                }
            }
            Incoming::Line { id, line, turn: _turn } => match Extra::read(&line) {
                Some(extra) => self.answer_extra(id, extra),
                None => self.answer_line(id, &line),
            },
            Incoming::Left(id) => _ = self.audience.visitors.remove(&id),
            Incoming::Decided(thought) => driver::take(&mut self.table, &self.audience.host().client, thought),
            Incoming::Found(id, thought) => {
                let reply = self.table.finish(&self.audience.host().client, thought);
                self.answer(id, reply, &[]);
            }
            Incoming::Interrupted => self.audience.host().errand = None,
        }
    }

    fn answer_extra(&mut self, id: VisitorId, extra: Extra) {
        let company = self.audience.company(&self.table, &self.invitation);
        let Some(visitor) = self.audience.visitors.get_mut(&id) else { return };
        match extras::answer(&mut self.table, visitor, extra, company, &self.chat) {
            Ok(json) => visitor.send(Outgoing::Answer(json.into())),
            Err(error) => self.answer(id, Err(error), &[]),
        }
    }

    fn answer_line(&mut self, id: VisitorId, line: &str) {
        let Some(visitor) = self.audience.visitors.get_mut(&id) else { return };
        let people = self.table.people();
        let reply = visitor.input.run(&mut self.table, &mut visitor.client, line);
        // Each line of a paste arrives alone, so nothing can tell where a record that has stopped would have ended.
        visitor.input.has_record_stopped = false;
        if id == HOST {
            self.follow_host(reply.as_ref().is_ok_and(Reply::is_another_game), people);
        }
        let reply = match reply {
            Ok(Reply::Chat(words)) => self.hear_remark(id, &words),
            Ok(Reply::Name(name)) => self.give_name(id, &name),
            other => other,
        };
        let news = self.gather_news(matches!(reply, Ok(Reply::Viewer(_))));
        self.answer(id, reply, &news);
        self.audience.spread(&self.table, &news, Some(id));
    }

    /// A line of the host's may have changed the seats, and so the links. `people` is how many there were before it.
    fn follow_host(&mut self, is_another_game: bool, people: usize) {
        if is_another_game {
            self.seat_again();
        }
        self.audience.dismiss_unseated(&self.table);
        self.keep_invitation();
        if (is_another_game || self.table.people() != people) && self.audience.host().format != Format::Plain {
            let links = self.invitation.links_as_text(&self.table);
            self.audience.host().tell(&links);
        }
    }

    pub(super) fn seat_again(&mut self) {
        self.audience.seat_again(&self.table);
        if let Some(clocks) = &mut self.invitation.clocks {
            clocks.reset();
        }
        self.have_clocks_changed = true;
    }

    pub(super) fn keep_invitation(&mut self) {
        match self.renew_keys() {
            Ok(()) => self.table.keep(),
            Err(error) => self.audience.host().tell(&format!("error: {error}")),
        }
    }

    fn renew_keys(&mut self) -> Result<()> {
        self.invitation.cover(&self.table)?;
        if let Some(store) = &mut self.table.keeping.store {
            store.set_keys(self.invitation.to_text());
        }
        Ok(())
    }

    fn answer(&mut self, id: VisitorId, reply: Result<Reply>, news: &[News]) {
        let reply = match reply {
            Ok(Reply::Links) if self.audience.host().format == Format::Plain => {
                let links = protocol::success(json!({ "links": self.invitation.links(&self.table) }));
                return self.audience.host().send(Outgoing::Answer(links.into()));
            }
            Ok(Reply::Links) => Ok(Reply::Said(self.invitation.links_as_text(&self.table))),
            Ok(Reply::Log { schema, mut items }) => {
                for item in &mut items {
                    item.redact();
                }
                Ok(Reply::Log { schema, items })
            }
            other => other,
        };
        if let Some(error) = reply.as_ref().err().filter(|error| id != HOST && visitor::is_for_host(error)) {
            troubles::report(&mut self.table, &self.audience.host().client, error.clone());
        }
        let Some(visitor) = self.audience.visitors.get_mut(&id) else { return };
        let viewer = self.table.viewer(&visitor.client);
        let has_screen = matches!(visitor.format, Format::Painted(_));
        let own_news = news.iter().find(|news| has_screen && news.picture.view.viewer == viewer);
        // After `as`, a screen needs the board even if nothing in that view is new.
        let needs_board = has_screen && own_news.is_none() && matches!(reply, Ok(Reply::Viewer(_)));
        let board = needs_board.then(|| Feed::new(viewer).refresh(&mut self.table, 0).ok().flatten()).flatten();
        match reply {
            Ok(Reply::Later(task)) => {
                visitor.wait_for(&task);
                self.for_visitors.add(task, move |thought| Incoming::Found(id, thought));
            }
            Ok(reply) => {
                let printed =
                    if id == HOST { troubles::take_printed(&mut self.table, &visitor.client) } else { Vec::new() };
                visitor.answer(&self.table, &Answer { reply, bots: None, printed }, own_news.or(board.as_ref()));
            }
            Err(error) => {
                if let Some(news) = own_news {
                    visitor.show_news(news);
                }
                visitor.refuse(&self.table, &error);
            }
        }
    }
}
