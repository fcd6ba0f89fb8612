//! The one door to a table: checks who is asking, and sends each request to the function that answers it.

use super::{Client, CommandName, Reply, Request, Role, Table};
use super::{
    catalogue, expect, files, help, holdings, inspect, looking, players, playing, rules_report, sandbox, travel,
};
use crate::base::{Error, Result};

impl Table {
    /// Does what a client asks, if that client may. Bots do not move until [`Self::let_bots_play`].
    pub fn handle(&mut self, client: &mut Client, request: Request) -> Result<Reply> {
        self.permit(client, &request)?;
        let reply = match request {
            Request::Move(playable, arguments) => playing::play(self, client, playable, arguments),
            Request::Transcript(line) => playing::play_transcript(self, client, line),
            Request::Command(name, arguments) => self.run_command(client, name, arguments),
            Request::Start { variant, flags } => playing::start(self, client, variant, flags),
            Request::Open { path, is_partial } => files::open(self, client, &path, is_partial),
        };
        // The reply tells the client what the request did, so an update need not.
        client.steps_read = self.game().map_or(0, |game| game.len());
        reply
    }

    fn permit(&self, client: &Client, request: &Request) -> Result<()> {
        let needed = match request {
            Request::Move(..) | Request::Transcript(_) => Role::Player,
            Request::Command(name, _) => name.command().role,
            Request::Start { .. } => CommandName::Play.command().role,
            Request::Open { .. } => CommandName::Load.command().role,
        };
        match (client.role, needed) {
            (Role::Owner, _) | (_, Role::Watcher) => Ok(()),
            (_, Role::Owner) => Err(Error::refused("only the table's owner may do that")),
            (Role::Watcher, Role::Player) => Err(Error::refused("only a player may do that")),
            (Role::Player, Role::Player) => match self.engine()?.to_move() {
                Some(mover) if Some(mover) != self.viewer(client) => Err(Error::refused("it is another seat's move")),
                _ => Ok(()),
            },
        }
    }

    fn run_command(&mut self, client: &mut Client, name: CommandName, arguments: &str) -> Result<Reply> {
        let word = name.command().word();
        let takes_none = name.command().usage == word && name != CommandName::Quit;
        if takes_none && !arguments.is_empty() {
            return Err(Error::syntax(format!("`{word}` takes no arguments")));
        }
        match name {
            CommandName::Play => playing::start_as_typed(self, client, arguments),
            CommandName::List => Ok(Reply::Catalogue(catalogue::Catalogue::read(&self.cancel))),
            CommandName::Hint => playing::hint(self, client, arguments).map(Reply::Hint),
            CommandName::Go => playing::go(self),
            CommandName::Bot => players::seat_bot(self, client, arguments),
            CommandName::Resign | CommandName::OfferDraw => playing::concede(self, client, word),
            CommandName::Quit => {
                client.has_left = true;
                Ok(Reply::Done)
            }
            CommandName::Show => looking::show(self, client, arguments),
            CommandName::Pan => looking::pan(self, client, arguments),
            CommandName::Overview => Ok(Reply::Overview(Box::new(self.picture(client)?))),
            CommandName::Moves => looking::moves(self, client, arguments),
            CommandName::Why => looking::why(self, client, arguments),
            CommandName::Preview => looking::preview(self, client, arguments),
            CommandName::Holdings => holdings::holdings(self, client),
            CommandName::Inspect => inspect::inspect(self, client, arguments),
            CommandName::Log => looking::log(self, client),
            CommandName::Rules => rules_report::rules(self.engine()?, arguments),
            CommandName::Help => help::help(self.engine().ok(), self.viewer(client), arguments),
            CommandName::As => looking::look_as(self, client, arguments),
            CommandName::Undo => travel::undo(self, arguments),
            CommandName::Redo => travel::redo(self, client, arguments),
            CommandName::Branches => travel::branches(self, client),
            CommandName::Goto => travel::goto(self, client, arguments),
            CommandName::Save => files::save(self, arguments),
            CommandName::Load => files::load(self, client, arguments),
            CommandName::Record => files::record(self, arguments),
            CommandName::Export => files::export(self, client, arguments),
            CommandName::Reload => sandbox::reload(self, client, arguments),
            CommandName::With => sandbox::add_rule(self, client, arguments),
            CommandName::Without => sandbox::drop_rule(self, client, arguments),
            CommandName::Set => sandbox::set_option(self, client, arguments),
            CommandName::Give
            | CommandName::Put
            | CommandName::Clear
            | CommandName::Pile
            | CommandName::Turn
            | CommandName::Rig => sandbox::edit(self, client, name, arguments),
            CommandName::Lua => sandbox::lua(self, client, arguments),
            CommandName::Expect => expect::expect(self, client, arguments),
            CommandName::Refuse => expect::refuse(self, client, arguments, Self::handle),
        }
    }
}
