//! Bringing an edit into the game, which happens at each pause in the typing.

use crate::base::Result;
use crate::record::Savepoint;
use crate::table::{Client, CommandName, Reply, Request, Table};

#[derive(Default)]
pub struct Edits {
    /// The game before and after the last edit that became a step of its own.
    last_step: Option<(Savepoint, Savepoint)>,
}

impl Edits {
    /// Replays the game by the new rules or, if they refuse one of its moves, goes on from its position.
    pub fn bring_in(&mut self, table: &mut Table, client: &mut Client) -> Result<Reply> {
        match reload(table, client, "all") {
            Err(error) if error.is_refusal() => self.go_on(table, client),
            replayed => replayed,
        }
    }

    /// Each such step adds all the rules to the save, so one takes the place of another just before it.
    fn go_on(&mut self, table: &mut Table, client: &mut Client) -> Result<Reply> {
        let game = table.game()?;
        let mut before = Savepoint::of(game);
        let last_step = self.last_step.clone().filter(|(_, after)| after.has_same_play_as(game));
        // If the new rules cannot take the position over, the last ones must stay.
        let mut reply = reload(table, client, "here")?;
        if let Some((earlier, _)) = last_step {
            earlier.restore(table.game_mut()?);
            before = Savepoint::of(table.game()?);
            reply = reload(table, client, "here")?;
        }
        self.last_step = Some((before, Savepoint::of(table.game()?)));
        Ok(reply)
    }
}

fn reload(table: &mut Table, client: &mut Client, how: &str) -> Result<Reply> {
    table.handle(client, Request::Command(CommandName::Reload, how))
}
