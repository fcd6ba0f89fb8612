//! Steps, notes and preparations, as a save has them.

use crate::base::{Result, text};
use crate::record::note::Note;
use crate::record::preparation::{Line, Preparation};
use crate::record::tree::Step;
use crate::state::Roll;
use crate::variant::Node;
use crate::variant::toml_file::{list, quoted};

pub fn spell_step(number: usize, step: &Step) -> String {
    let mut fields = vec![format!("play = {}", quoted(&step.text))];
    if step.parent + 1 != number {
        fields.push(format!("after = {}", step.parent));
    }
    if !step.rolls.is_empty() {
        fields.push(format!("rolls = {}", spell_rolls(&step.rolls)));
    }
    if let Some(edition) = step.edition {
        fields.push(format!("rules = {}", edition + 1));
    }
    if let Some(digest) = step.digest {
        fields.push(format!("digest = {}", spell_digest(digest)));
    }
    format!("{{ {} }}", fields.join(", "))
}

pub fn spell_digest(digest: u32) -> String {
    quoted(&format!("{digest:08x}"))
}

pub fn read_digest(node: Option<&Node>) -> Result<Option<u32>> {
    let read =
        |node: &Node| u32::from_str_radix(node.text()?, 16).map_err(|_| node.mismatch("eight hexadecimal digits"));
    node.map(read).transpose()
}

pub fn spell_rolls(rolls: &[Roll]) -> String {
    quoted(&text::join(rolls.iter().map(|roll| format!("{}/{}", roll.face + 1, roll.sides)), " "))
}

pub fn read_rolls(node: Option<&Node>) -> Result<Vec<Roll>> {
    let Some(node) = node else { return Ok(Vec::new()) };
    let roll = |word: &str| {
        let (face, sides) = word.split_once('/')?;
        Some(Roll { sides: sides.parse().ok()?, face: face.parse::<u64>().ok()?.checked_sub(1)? })
            .filter(|roll| roll.face < roll.sides)
    };
    node.text()?
        .split_whitespace()
        .map(|word| roll(word).ok_or_else(|| node.mismatch("rolls such as \"4/6\"")))
        .collect()
}

pub fn read_step(node: &Node, index: usize, editions: usize) -> Result<Step> {
    let mut fields = node.fields()?;
    let text = fields.require("play")?.text()?.trim().into();
    let parent = fields.number("after", 0..=index as i64 - 1)?.map_or(index - 1, |parent| parent as usize);
    let rolls = read_rolls(fields.get("rolls"))?;
    let edition = fields.number("rules", 1..=editions as i64)?.map(|edition| edition as usize - 1);
    let mut step = Step::new(parent, text, rolls, edition);
    step.digest = read_digest(fields.get("digest"))?;
    fields.finish()?;
    Ok(step)
}

pub fn spell_notes(notes: &[Note]) -> String {
    let spell = |Note { after, text, only_for }: &Note| {
        let reader = only_for.as_ref().map(|seat| format!(", only_for = {}", quoted(seat)));
        format!("{{ after = {after}, note = {}{} }}", quoted(text), reader.unwrap_or_default())
    };
    format!("[{}]", text::join(notes.iter().map(spell), ", "))
}

pub fn read_note(node: &Node) -> Result<Note> {
    let mut fields = node.fields()?;
    Ok(Note {
        after: fields.require("after")?.number(0..=i64::MAX)? as usize,
        text: fields.require("note")?.text()?.into(),
        only_for: fields.text("only_for")?,
    })
}

/// Its first `kept` lines are left out, since the save has them already.
pub fn spell_preparation(preparation: &Preparation, kept: usize) -> String {
    let mut fields =
        vec![format!("seat = {}", quoted(&preparation.seat)), format!("phase = {}", quoted(&preparation.phase))];
    if kept > 0 {
        fields.push(format!("kept = {kept}"));
    }
    fields
        .push(format!("play = [{}]", text::join(preparation.lines[kept..].iter().map(|line| list(line.iter())), ", ")));
    fields.push(format!("last = {}", list(&preparation.last)));
    format!("{{ {} }}", fields.join(", "))
}

/// `earlier` are the preparations that the save has had so far.
pub fn read_preparation(node: &Node, earlier: &[Preparation]) -> Result<Preparation> {
    let mut fields = node.fields()?;
    let moves = |line: &Node| line.each().iter().map(Node::as_text).collect::<Result<Line>>();
    let mut preparation = Preparation {
        seat: fields.require("seat")?.as_text()?,
        phase: fields.require("phase")?.as_text()?,
        last: moves(fields.require("last")?)?.last().cloned(),
        ..Preparation::default()
    };
    let old_lines = earlier.iter().find(|old| old.has_place_of(&preparation)).map_or(&[][..], |old| &old.lines);
    let kept = fields.number("kept", 0..=old_lines.len() as i64)?.unwrap_or(0);
    preparation.lines = old_lines[..kept as usize].to_vec();
    for line in fields.each("play") {
        preparation.lines.extend(Some(moves(line)?).filter(|line| !line.is_empty()));
    }
    fields.finish()?;
    Ok(preparation)
}
