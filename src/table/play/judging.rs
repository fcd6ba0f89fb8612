//! Reading and judging a line without playing it, for `why`, `preview` and `refuse`.

use super::playing::{judged_together, read_moves};
use super::{only_move, pasting};
use crate::base::{Error, Result};
use crate::state::Move;
use crate::table::{Client, Presence, Request, Table};

impl Table {
    /// Reads and judges a move without playing it.
    pub fn judge(&self, client: &Client, line: &str) -> Result<Vec<Move>> {
        self.read_legal_moves(client, line).map_err(|error| only_move::advise(self, client, error))
    }

    fn read_legal_moves(&self, client: &Client, line: &str) -> Result<Vec<Move>> {
        let engine = self.engine();
        let moves = match Request::read(line, engine.clone().ok())? {
            Request::Move(playable, arguments) => read_moves(self, client, playable, arguments)?,
            Request::Transcript(line) => {
                // Whether a later move is legal may depend on what the present mover does not know.
                let most = if self.has_secrets() && client.presence != Presence::Scenario { 1 } else { usize::MAX };
                let transcript = pasting::read(self.game()?, client, line, most);
                // Moves that follow a new position mean nothing in the present one.
                let has_only_moves = transcript.moves().count() == transcript.steps.len();
                let moves = transcript.moves().filter(|_| has_only_moves).cloned().collect();
                return transcript.failure.map_or(Ok(moves), Err);
            }
            _ => return Err(Error::syntax(format!("`{line}` is a command, not a move"))),
        };
        let engine = engine?;
        engine.steps().insist_on_all(&moves[..judged_together(engine, client, &moves)])?;
        Ok(moves)
    }
}
