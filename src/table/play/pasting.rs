//! Playing a record that is typed or pasted, which may run over many lines.

use std::slice;

use super::playing::{self, note_standing_in, note_trespass, stopped};
use crate::base::{Result, text};
use crate::engine::{Transcript, TranscriptStep};
use crate::record::Game;
use crate::table::client::RecordSoFar;
use crate::table::{Client, CommandName, Presence, Reply, Request, Table, permits};

/// What the earlier lines of this record have come to. A lone move, or any other step, ends a record.
fn earlier_lines(game: &Game, client: &Client, line: &str) -> Option<RecordSoFar> {
    client.record.filter(|record| record.stamp == game.stamp() && line.contains(char::is_whitespace))
}

/// Reads a line, which must not begin another game.
pub fn read(game: &Game, client: &Client, line: &str, most: usize) -> Transcript {
    let transcript = game.engine().reader().read_transcript(line, most);
    let has_ended = earlier_lines(game, client, line).is_some_and(|record| record.has_result);
    if has_ended && transcript.has_heading {
        return Transcript { failure: Some(Transcript::second_game()), ..Transcript::default() };
    }
    transcript
}

pub fn make_step(game: &mut Game, step: &TranscriptStep) -> Result<()> {
    match step {
        TranscriptStep::Move(action) => game.play(slice::from_ref(action)),
        TranscriptStep::Position(position) => game.command("position", position).map(drop),
        TranscriptStep::Resignation => game.command("resign", "").map(drop),
    }
}

/// Plays step by step, for every seat that the client may move for. What comes before a failure stays played.
pub fn play(table: &mut Table, client: &mut Client, line: &str) -> Result<Reply> {
    let before = table.game()?.len();
    permits::check_turn(table, client)?;
    let reply = play_in_turn(table, client, line);
    table.game_mut()?.join_steps_after(before);
    reply
}

fn play_in_turn(table: &mut Table, client: &mut Client, line: &str) -> Result<Reply> {
    let listener = table.listener(client);
    let before = table.game()?.len();
    let transcript = read(table.game()?, client, line, usize::MAX);
    let earlier = earlier_lines(table.game()?, client, line);
    // For a program each line stands alone.
    let mut made = earlier.filter(|_| client.presence != Presence::Program).map_or(0, |record| record.moves);

    for step in &transcript.steps {
        play_step(table, client, step, made)?;
        made += usize::from(matches!(step, TranscriptStep::Move(_)));
    }
    if let Some(failure) = transcript.failure {
        let failure = permits::check_turn(table, client).err().unwrap_or(failure);
        note_trespass(table, client);
        return Err(stopped(table, client, "record", made, failure));
    }
    let has_result = transcript.has_result || (transcript.steps.is_empty() && earlier.is_some_and(|it| it.has_result));
    let is_record = has_result || line.contains(char::is_whitespace);
    let stamp = table.game()?.stamp();
    client.record = is_record.then_some(RecordSoFar { stamp, moves: made, has_result });
    if transcript.steps.is_empty() {
        return Ok(Reply::Done);
    }

    let log = table.game()?.log(listener, Some(before));
    let spelt = text::join(log.iter().filter_map(|line| line.text.as_deref()), ", ");
    let moves: Vec<_> = transcript.moves().cloned().collect();
    Ok(playing::played(table.game()?, &moves, Some(spelt).filter(|spelt| !spelt.is_empty()), listener, before))
}

fn play_step(table: &mut Table, client: &mut Client, step: &TranscriptStep, made: usize) -> Result<()> {
    let player = table.player_of(client);
    let mover = table.engine()?.to_move();
    let is_edit = matches!(step, TranscriptStep::Position(_));
    if is_edit {
        permits::check_role(table, client, &Request::Command(CommandName::Position, ""))?;
    }
    permits::check_turn(table, client).map_err(|error| stopped(table, client, "record", made, error))?;
    note_trespass(table, client);
    make_step(table.game_mut()?, step).map_err(|error| stopped(table, client, "record", made, error))?;
    if is_edit {
        table.note(client, "a record has set a position up");
    } else {
        note_standing_in(table, client, mover);
        client.has_played_as(player);
    }
    Ok(())
}
