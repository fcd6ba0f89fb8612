//! The one door to a table: checks who is asking, and sends each request to the function that answers it.

use super::authoring::{expect, reloading, sandbox, troubles};
use super::bots::thinking::Thought;
use super::bots::{hints, waking};
use super::history::changes::{self, Baseline};
use super::history::{files, travel};
use super::manual::{catalogue, help, rules_report};
use super::play::{answers, pasting, players, playing, rematch};
use super::queries::{holdings, inspect, listing, looking};
use super::reply::Finding;
use super::{Client, CommandName, Reply, Request, Role, Table, permits};
use crate::base::{Error, Result};

impl Table {
    /// Reads a line as this client means it.
    pub fn read<'a>(&mut self, client: &mut Client, line: &'a str) -> Result<Request<'a>> {
        self.in_own_preparation(client, |table, client| {
            let request = Request::read(line, table.engine().ok());
            // A notation is read through the mover's eyes, so its verdict is not for the other guests.
            let has_notation = table.engine().is_ok_and(|engine| !engine.rules().hooks.notation.is_empty());
            let is_telling = client.role != Role::Owner && has_notation && table.has_secrets();
            let is_kept_back = is_telling && request.is_err() && !table.shows_moves_to(client);
            if is_kept_back { Ok(Request::Transcript(line)) } else { request }
        })
    }

    /// Does what a client asks, if that client may. Bots do not move until the `driver` is asked for their task.
    pub fn handle(&mut self, client: &mut Client, request: Request) -> Result<Reply> {
        permits::check_role(self, client, &request)?;
        let before = Baseline::of(self);
        let is_of_this_game = !request.opens_a_game();
        let mut reply = self.run(client, request);
        let recorded = self.game().map_or(0, |game| game.len());
        changes::record_preparations(self, client);
        match &mut reply {
            Ok(Reply::Played(played)) => played.events.extend(playing::events_of_recording(self, client, recorded)),
            Err(error) if client.role == Role::Owner && is_of_this_game && !before.lacks_a_note(self) => {
                troubles::note_showing(self, client, error);
            }
            _ => {}
        }
        let has_gone_on = before.is_behind(self);
        changes::conclude(self, client, before)?;
        match &reply {
            Ok(reply) => waking::notice(self, client, reply),
            // The moves of a line stay played up to the one that fails, and others are waiting for the bots' reply.
            Err(_) if has_gone_on && client.answers_to_others() => waking::notice(self, client, &Reply::BotsMayGo),
            Err(_) => {}
        }
        // The reply tells the client what the request did, so an update need not.
        client.steps_read = self.game().map_or(0, |game| game.len());
        match reply? {
            Reply::Later(task) if client.may_hold_the_table() => {
                let thought = self.thinker.think(task.within(&self.cancel));
                self.finish(client, thought)
            }
            reply => Ok(reply),
        }
    }

    /// The reply that has come of a [`Reply::Later`], whoever was to have it.
    pub fn finish(&mut self, owner: &Client, thought: Thought<Finding>) -> Result<Reply> {
        troubles::add_faults(self, owner, thought.faults);
        thought.outcome.map(Reply::from)
    }

    fn run(&mut self, client: &mut Client, request: Request) -> Result<Reply> {
        match request {
            Request::Move(playable, arguments) => {
                self.in_own_preparation(client, |table, client| playing::play(table, client, playable, arguments))
            }
            Request::Transcript(line) => {
                self.in_own_preparation(client, |table, client| pasting::play(table, client, line))
            }
            Request::Command(name, arguments) if name.only_looks() => {
                self.in_own_preparation(client, |table, client| table.run_command(client, name, arguments))
            }
            Request::Command(name, arguments) => self.run_command(client, name, arguments),
            Request::Start { variant, flags } => playing::start(self, client, variant, flags),
            Request::Open { path, is_partial } => files::open(self, client, &path, is_partial),
        }
    }

    /// Runs `work` on the game as a client should see it. In company and in an independent phase, it is then their turn
    /// until they have finished, and their moves so far are made.
    pub fn in_own_preparation<T>(&mut self, client: &mut Client, work: impl FnOnce(&mut Self, &mut Client) -> T) -> T {
        let seat = self.seat_of(client).filter(|_| client.prepares_moves());
        let is_open = seat.is_some_and(|seat| self.game_mut().is_ok_and(|game| game.open_preparation(seat)));
        let result = work(self, client);
        if let Some(game) = self.game_mut().ok().filter(|_| is_open) {
            game.close_preparation();
        }
        result
    }

    fn run_command(&mut self, client: &mut Client, name: CommandName, arguments: &str) -> Result<Reply> {
        let word = name.command().word();
        let takes_none = name.command().usage == word && name != CommandName::Quit;
        if takes_none && !arguments.is_empty() {
            return Err(Error::syntax(format!("`{word}` takes no arguments")));
        }
        if (name.is_for_hosting() && !client.has_guests()) || (name.needs_company() && !client.has_company()) {
            return Err(Error::refused(format!("`{word}` is for a game that `houserules host` has started")));
        }
        match name {
            CommandName::Play => playing::start_as_typed(self, client, arguments),
            CommandName::List => Ok(Reply::Catalogue(catalogue::Catalogue::read(&self.cancel))),
            CommandName::Hint => hints::hint(self, client, arguments),
            CommandName::Go => playing::go(self),
            CommandName::Bot => players::seat_bot(self, client, arguments),
            CommandName::Resign | CommandName::OfferDraw => playing::concede(self, client, word, arguments),
            CommandName::Agree | CommandName::Decline | CommandName::Withdraw => {
                answers::answer(self, client, name, arguments)
            }
            CommandName::Quit => {
                client.has_left = true;
                Ok(Reply::Done)
            }
            CommandName::Show => looking::show(self, client, arguments),
            CommandName::Pan => looking::pan(self, client, arguments),
            CommandName::Overview => Ok(Reply::Overview(Box::new(self.picture(client)?))),
            CommandName::Moves => listing::moves(self, client, arguments),
            CommandName::Why => looking::why(self, client, arguments),
            CommandName::Preview => looking::preview(self, client, arguments),
            CommandName::Holdings => self.showing(client, || holdings::holdings(self, client)),
            CommandName::Inspect => self.showing(client, || inspect::inspect(self, client, arguments)),
            CommandName::Log => looking::log(self, client, arguments),
            CommandName::Rules => rules_report::rules(self.engine()?, arguments),
            CommandName::Help => self.showing(client, || help::help(self, client, arguments)),
            CommandName::As => looking::look_as(self, client, arguments),
            CommandName::Undo => travel::undo(self, client, arguments),
            CommandName::Redo => travel::redo(self, client, arguments),
            CommandName::Branches => travel::branches(self, client),
            CommandName::Goto => travel::goto(self, client, arguments),
            CommandName::Save => files::save(self, client, arguments),
            CommandName::Load => files::load(self, client, arguments),
            CommandName::Record => files::record(self, client, arguments),
            CommandName::Export => files::export(self, client, arguments),
            CommandName::Reload => reloading::reload(self, client, arguments),
            CommandName::With => sandbox::add_rule(self, client, arguments),
            CommandName::Without => sandbox::drop_rule(self, client, arguments),
            CommandName::Set => sandbox::set_option(self, client, arguments),
            CommandName::Give
            | CommandName::Put
            | CommandName::Clear
            | CommandName::Pile
            | CommandName::Turn
            | CommandName::Position
            | CommandName::Rig => sandbox::edit(self, client, name, arguments),
            CommandName::Lua => sandbox::lua(self, client, arguments),
            CommandName::Expect => expect::expect(self, client, arguments),
            CommandName::Refuse => expect::refuse(self, client, arguments, Self::handle),
            CommandName::Links => Ok(Reply::Links),
            CommandName::Hints => players::allow_hints(self, client, arguments),
            CommandName::Again => rematch::ask(self, client),
            CommandName::Chat if arguments.is_empty() => Err(name.misused()),
            CommandName::Chat => Ok(Reply::Chat(arguments.into())),
            CommandName::Name => Ok(Reply::Name(arguments.into())),
        }
    }
}
