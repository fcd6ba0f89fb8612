//! The table's thread. It takes one event at a time, and a change is on the disk before anybody hears of it.

use std::io;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};

use indexmap::IndexMap;
use serde_json::json;

use super::audience::Audience;
use super::event::{Event, HOST, VisitorId};
use super::feed::{self, Feed, News};
use super::keeper::Keeper;
use super::thinkers::{Bots, Worker};
use super::visitor::{self, Format, Visitor};
use super::{Invitation, extras, server};
use crate::base::{Error, Result};
use crate::front::input::Mode;
use crate::front::linked::Link;
use crate::front::protocol::{self, Extra, LONGEST_QUEUE, Outgoing};
use crate::record::Mark;
use crate::table::{Answer, Reply, Role, Table, consent};

pub struct Hall {
    table: Table,
    invitation: Invitation,
    keeper: Keeper,
    audience: Audience,
    bots: Bots,
    adviser: Worker,
    events: (Sender<Event>, Receiver<Event>),
}

fn no_thread(cause: io::Error) -> Error {
    Error::limit(format!("a thread cannot be started: {cause}"))
}

impl Hall {
    /// For a table with a game, which `first` has started or opened. `kept_at` is its file, if it has been hosted before.
    /// It gives the host's own link to the table too.
    pub fn open(
        mut table: Table,
        first: &Reply,
        mut invitation: Invitation,
        kept_at: Option<PathBuf>,
        mode: Mode,
    ) -> Result<(Self, Link)> {
        table.allows_hints = invitation.allows_hints;
        invitation.cover(&table)?;
        let mut keeper = Keeper::new(kept_at);
        keeper.keep(table.game()?, &invitation)?;

        let (events, (outbox, inbox)) = (mpsc::channel(), tokio::sync::mpsc::channel(LONGEST_QUEUE));
        let mut host = Visitor::new(Role::Owner, invitation.own_seat.clone(), mode, outbox);
        _ = host.take_seat(&table);
        let mut audience = Audience::new(host);
        audience.gather_news(&mut table);

        let start_worker = || Worker::start(events.0.clone()).map_err(no_thread);
        let (mut bots, adviser, lines) = (Bots::new(start_worker()?), start_worker()?, events.0.clone());
        bots.notice(first);
        let send = move |line| _ = lines.send(Event::Line { id: HOST, line, turn: None });
        let link = Link::to_own_table(send, inbox, [table.cancel.clone(), adviser.cancel_token()]);
        Ok((Self { table, invitation, keeper, audience, bots, adviser, events }, link))
    }

    pub fn links(&self) -> IndexMap<String, String> {
        self.invitation.links(&self.table)
    }

    pub fn links_as_text(&self) -> String {
        self.invitation.links_as_text(&self.table)
    }

    /// The link that the host would follow: to their own seat, or to the only person's, or else the one for watching.
    pub fn own_link(&self) -> String {
        let only_seat = self.links().into_keys().next().filter(|_| self.table.people() == 1);
        self.invitation.link(self.invitation.own_seat.clone().or(only_seat).as_deref())
    }

    /// Runs until the host leaves.
    pub fn serve(mut self, listener: TcpListener) -> io::Result<()> {
        server::start(listener, self.events.0.clone())?;
        while !self.audience.host().client.has_left {
            self.audience.see_out(&self.table);
            self.audience.announce_company(&self.table);
            self.bots.stir(&mut self.table);
            self.pass_on_script_output();
            let Ok(event) = self.events.1.recv() else { break };
            // Ctrl-C is only for what the table was doing when it was pressed.
            self.table.cancel.reset();
            self.handle(event);
        }
        Ok(())
    }

    fn pass_on_script_output(&mut self) {
        let failures = self.table.game_mut().map(|game| std::mem::take(&mut game.draft_failures)).unwrap_or_default();
        for line in self.table.take_printed().into_iter().chain(failures.iter().map(|error| format!("error: {error}")))
        {
            self.audience.host().tell(&line);
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Arrived { key, outbox, verdict } => {
                let seat = self.invitation.seat_for(&key);
                let admission = seat.and_then(|seat| self.audience.admit(&mut self.table, seat, outbox));
                if let Err(Ok(unheard)) = verdict.send(admission) {
                    self.audience.visitors.remove(&unheard.id);
                }
            }
            Event::Line { id, line, turn: _turn } => match Extra::read(&line) {
                Some(extra) => self.answer_extra(id, extra),
                None => self.answer_line(id, &line),
            },
            Event::Left(id) => _ = self.audience.visitors.remove(&id),
            Event::Decided { task, decision } => self.play_for_bot(task, decision),
            Event::Advised { id, hint } => self.answer(id, hint.map(Reply::Hint), &[]),
        }
    }

    fn answer_extra(&mut self, id: VisitorId, extra: Extra) {
        let company = self.audience.company(&self.table);
        let Some(visitor) = self.audience.visitors.get_mut(&id) else { return };
        match extras::answer(&mut self.table, visitor, extra, company) {
            Ok(json) => visitor.send(Outgoing::Answer(json.into())),
            Err(error) => self.answer(id, Err(error), &[]),
        }
    }

    fn answer_line(&mut self, id: VisitorId, line: &str) {
        let Some((visitor, game)) = self.audience.visitors.get_mut(&id).zip(self.table.game().ok()) else { return };
        let (before, askers, people) = (Mark::of(game), consent::askers(&self.table), self.table.people());
        let mut reply = visitor.input.run(&mut self.table, &mut visitor.client, line);
        // Each line of a paste arrives alone, so nothing can tell where a record that has stopped would have ended.
        visitor.input.has_record_stopped = false;
        let has_changed = reply.as_ref().is_ok_and(Reply::has_changed_game)
            || self.table.game().is_ok_and(|game| Mark::of(game) != before)
            || consent::askers(&self.table) != askers;
        if !has_changed {
            return self.answer(id, reply, &[]);
        }
        if let Err(error) = self.take_in(&reply) {
            let is_move = id != HOST || matches!(reply, Ok(Reply::Played(_) | Reply::Conceded { .. }));
            if is_move {
                self.take_back(before);
                reply = Err(error);
            } else {
                self.audience.host().tell(&format!("error: {error}"));
            }
        }
        let has_other_links = reply.as_ref().is_ok_and(Reply::is_another_game) || self.table.people() != people;
        if has_other_links && self.audience.host().format != Format::Plain {
            let links = self.links_as_text();
            self.audience.host().tell(&links);
        }
        let news = self.gather_news();
        self.answer(id, reply, &news);
        self.audience.spread(&self.table, &news, Some(id));
    }

    /// Does what follows from a change, and writes it to the disk.
    fn take_in(&mut self, reply: &Result<Reply>) -> Result<()> {
        match reply {
            Ok(reply) => self.bots.notice(reply),
            // The moves of a transcript stay played, up to the one that fails.
            Err(_) => self.bots.wake(),
        }
        if reply.as_ref().is_ok_and(Reply::is_another_game) {
            self.audience.seat_again(&self.table);
        }
        if matches!(reply, Ok(Reply::Started { .. } | Reply::Loaded { .. })) {
            self.keeper.leave_game();
        }
        self.keep()
    }

    fn keep(&mut self) -> Result<()> {
        self.invitation.cover(&self.table)?;
        self.keeper.keep(self.table.game()?, &self.invitation)
    }

    fn take_back(&mut self, before: Mark) {
        _ = self.table.game_mut().map(|game| before.restore(game));
    }

    fn gather_news(&mut self) -> Vec<News> {
        self.audience.see_out(&self.table);
        self.audience.gather_news(&mut self.table)
    }

    fn play_for_bot(&mut self, task: u64, decision: Result<Option<String>>) {
        let Ok(before) = self.table.game().map(Mark::of) else { return };
        let played = self.bots.play(&mut self.table, task, decision);
        let kept = self.keep().inspect_err(|_| {
            self.take_back(before);
            self.bots.stop();
        });
        let news = self.gather_news();
        self.audience.spread(&self.table, &news, None);
        if let Err(error) = played.and(kept) {
            self.audience.host().tell(&format!("error: {error}"));
        }
    }

    fn answer(&mut self, id: VisitorId, reply: Result<Reply>, news: &[News]) {
        let reply = match reply {
            Ok(Reply::HintTask(task)) => {
                return self.adviser.add(move |thinker| Event::Advised { id, hint: thinker.advise(*task) });
            }
            Ok(Reply::Links) if self.audience.host().format == Format::Plain => {
                let links = protocol::success(json!({ "links": self.links() }));
                return self.audience.host().send(Outgoing::Answer(links.into()));
            }
            Ok(Reply::Links) => Ok(Reply::Said(self.links_as_text())),
            Ok(Reply::Log { schema, mut items, is_hosted }) => {
                items.iter_mut().for_each(feed::without_host_details);
                Ok(Reply::Log { schema, items, is_hosted })
            }
            other => other,
        };
        if let Some(error) = reply.as_ref().err().filter(|error| id != HOST && visitor::is_for_host(error)) {
            self.audience.host().tell(&format!("error for a guest: {error}"));
        }
        let Some(visitor) = self.audience.visitors.get_mut(&id) else { return };
        let (viewer, has_screen) = (self.table.viewer(&visitor.client), matches!(visitor.format, Format::Painted(_)));
        let own_news = news.iter().find(|news| has_screen && news.picture.view.viewer == viewer);
        // After `as`, a screen needs the board even if nothing in that view is new.
        let needs_board = has_screen && own_news.is_none() && matches!(reply, Ok(Reply::Viewer(_)));
        let board = needs_board.then(|| Feed::new(viewer).refresh(&mut self.table, 0).ok().flatten()).flatten();
        match reply {
            Ok(reply) => {
                let printed = if visitor.is_host() { self.table.take_printed() } else { Vec::new() };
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
