//! What would go if a game went back: whose decisions, and whether any of them has shown what cannot be unseen.

use super::game::PlayedStep;
use super::{Game, Stamp};
use crate::base::{Error, Result};
use crate::engine::Entry;
use crate::state::{Seat, SeatSet};

/// The commands that only talk of a draw.
const OF_A_DRAW: [&str; 3] = ["offer-draw", "decline", "withdraw"];

pub fn nothing_to_undo(count: usize) -> Error {
    Error::refused(if count == 1 {
        "there is nothing to undo".into()
    } else {
        format!("there are not {count} moves to undo")
    })
}

/// The steps that change the game in everybody's sight, the newest first, each with how many steps came before it.
/// Secret moves are left out, so that neither a request nor its outcome tells of one.
fn open_steps(game: &Game) -> impl Iterator<Item = (usize, &PlayedStep)> {
    let is_talk = |before: usize, played: &PlayedStep| {
        let has_ended_game = before + 1 == game.len() && game.engine().is_over();
        game.tree[played.step].command().is_some_and(|word| OF_A_DRAW.contains(&word)) && !has_ended_game
    };
    let steps = game.line[1..].iter().enumerate().rev();
    steps.filter(move |(before, played)| !played.entry.is_secret && !is_talk(*before, played))
}

/// How many steps come before a player's last so many decisions. All the moves of a typed line are one decision.
pub fn steps_before_own(game: &Game, player: Seat, count: usize) -> Result<usize> {
    let mut found = 0;
    let mut line_start = game.len();
    for (before, played) in open_steps(game) {
        let mover =
            played.entry.player.ok_or_else(|| Error::refused("only the host can undo what the host has changed"))?;
        if mover != player || before >= line_start {
            continue;
        }
        // The host may have typed several seats' moves on one line.
        let is_own = |&earlier: &usize| game.line[earlier + 1].entry.player == Some(player);
        line_start = (start_of_line(game, before)..before).rev().take_while(is_own).last().unwrap_or(before);
        found += 1;
        if found == count {
            return Ok(line_start);
        }
    }
    Err(nothing_to_undo(count))
}

/// How many steps come before the typed line that has the step after so many.
pub fn start_of_line(game: &Game, mut before: usize) -> usize {
    while before > 0 && game.tree[game.line[before + 1].step].continues_line {
        before -= 1;
    }
    before
}

/// Those of the open steps that follow the first so many, the newest first.
pub fn open_steps_after(game: &Game, len: usize) -> impl Iterator<Item = &Entry> {
    open_steps(game).take_while(move |(before, _)| *before >= len).map(|(_, played)| &played.entry)
}

/// That of the latest open step whose player is not passed over, or else that of the start.
pub fn latest_stamp(game: &Game, is_passed_over: impl Fn(Seat) -> bool) -> Stamp {
    let latest = open_steps(game).find(|(_, played)| !played.entry.player.is_some_and(&is_passed_over));
    latest.map_or(game.line[0].stamp, |(_, played)| played.stamp)
}

/// Whether a move after the first so many steps has rolled a die, drawn a card or shown a secret.
pub fn has_told_after(game: &Game, len: usize) -> bool {
    let seats = game.engine().schema().all_seats();
    game.entries().skip(len).any(|entry| entry.has_told_any_of(seats))
}

/// The seats that are still in the game or, if it is over, that were until its last step.
pub fn seats_in_game(game: &Game) -> SeatSet {
    let now = *game.engine().state().turn();
    let turn = if now.over { *game.line[game.len()].before.turn() } else { now };
    game.engine().schema().all_seats().minus(turn.out)
}
