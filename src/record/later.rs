//! The end of a save that is kept up to date as its game goes on. Each change is one more line, so it costs the same
//! however long the game is, and a crash leaves it either whole or plainly torn.

use super::draft::{self, Draft};
use super::saved_steps::{spell_draft, spell_notes, spell_step};
use super::{Game, Mark};
use crate::base::text;
use crate::variant::toml_file::quoted;

pub const HEADING: &str = "\n# What has happened since the rest was written, a line for each change.\n[later]\n";

/// The line that brings a save of the game at that mark up to date. There is none if the game has gone back, or has
/// other rules or players. `number` is its key.
pub fn line(game: &Game, then: &Mark, number: usize) -> Option<String> {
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
    let drafts = changed_drafts(&then.drafts, &game.drafts);
    if !drafts.is_empty() {
        fields.push(format!("drafts = [{}]", drafts.join(", ")));
    }
    fields.push(format!("standing = {}", quoted(&game.standing())));
    fields.push(format!("unfinished = {}", game.is_unfinished()));
    Some(format!("{number} = {{ {} }}\n", fields.join(", ")))
}

/// One that has gone is spelt with no moves.
fn changed_drafts(then: &[Draft], now: &[Draft]) -> Vec<String> {
    let mut spellings = Vec::new();
    for draft in now.iter().filter(|draft| !then.contains(draft)) {
        let old = then.iter().find(|old| old.has_place_of(draft));
        spellings.push(spell_draft(draft, old.map_or(0, |old| draft::shared_lines(&old.lines, &draft.lines))));
    }
    for old in then.iter().filter(|old| !now.iter().any(|draft| draft.has_place_of(old))) {
        spellings.push(spell_draft(&Draft { lines: Vec::new(), last: None, ..old.clone() }, 0));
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
