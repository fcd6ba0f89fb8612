//! The end of a save that is kept up to date as its game goes on. Each change is one more line, so it costs the same
//! however long the game is, and a crash leaves it either whole or plainly torn.

use super::saved_steps::{spell_notes, spell_preparation, spell_step};
use crate::base::text;
use crate::record::preparation::{self, Preparation};
use crate::record::{Game, Savepoint};
use crate::variant::toml_file::quoted;

pub const HEADING: &str = "\n# What has happened since the rest was written, a line for each change.\n[later]\n";

/// The line that brings a save of the game at that savepoint up to date. There is none if the game has gone back, or
/// has other rules or players. `number` is its key.
pub fn line(game: &Game, then: &Savepoint, number: usize) -> Option<String> {
    let has_only_gone_on = game.line.get(then.moment.len)?.stamp == then.stamp && game.bots == then.bots;
    let new_steps = then.moment.known..game.tree.len();
    let is_straight = game.line[then.moment.len + 1..].iter().map(|played| played.step).eq(new_steps.clone());
    let has_same_rules = new_steps.clone().all(|step| game.tree[step].edition.is_none());
    if !(has_only_gone_on && is_straight && has_same_rules) {
        return None;
    }
    let mut fields = Vec::new();
    if !new_steps.is_empty() {
        let steps = new_steps.map(|step| spell_step(step, &game.tree[step]));
        fields.push(format!("steps = [{}]", text::join(steps, ", ")));
    }
    let new_notes = game.notes.get(then.notes.len()..)?;
    if !new_notes.is_empty() {
        fields.push(format!("notes = {}", spell_notes(new_notes)));
    }
    let preparations = changed_preparations(&then.preparations, &game.preparations);
    if !preparations.is_empty() {
        fields.push(format!("drafts = [{}]", preparations.join(", ")));
    }
    fields.push(format!("standing = {}", quoted(&game.standing())));
    fields.push(format!("unfinished = {}", game.is_unfinished()));
    Some(format!("{number} = {{ {} }}\n", fields.join(", ")))
}

/// One that has gone is spelt with no moves.
fn changed_preparations(then: &[Preparation], now: &[Preparation]) -> Vec<String> {
    let mut spellings = Vec::new();
    for preparation in now.iter().filter(|preparation| !then.contains(preparation)) {
        let old = then.iter().find(|old| old.has_place_of(preparation));
        spellings.push(spell_preparation(
            preparation,
            old.map_or(0, |old| preparation::shared_lines(&old.lines, &preparation.lines)),
        ));
    }
    for old in then.iter().filter(|old| !now.iter().any(|preparation| preparation.has_place_of(old))) {
        spellings.push(spell_preparation(&Preparation { lines: Vec::new(), last: None, ..old.clone() }, 0));
    }
    spellings
}

/// Drops a last line that a crash has cut short, perhaps within a letter. Nobody was told of its change.
pub fn drop_torn_line(save: &mut Vec<u8>) {
    let start = save.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |end| end + 1);
    let is_whole = str::from_utf8(&save[start..]).is_ok_and(|line| line.parse::<toml::Table>().is_ok());
    if !is_whole && String::from_utf8_lossy(save).contains("[later]") {
        save.truncate(start);
    }
}
