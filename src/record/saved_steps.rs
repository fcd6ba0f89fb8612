//! Steps and drafts, as a save has them.

use super::draft::Draft;
use super::tree::Step;
use crate::base::{Result, text};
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
    format!("{{ {} }}", fields.join(", "))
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
    fields.finish()?;
    Ok(Step::new(parent, text, rolls, edition))
}

pub fn spell_draft(draft: &Draft) -> String {
    let Draft { seat, phase, lines, last, .. } = draft;
    let (lines, last) = (text::join(lines.iter().map(list), ", "), list(last));
    format!("{{ seat = {}, phase = {}, play = [{lines}], last = {last} }}", quoted(seat), quoted(phase))
}

pub fn read_draft(node: &Node) -> Result<Draft> {
    let mut fields = node.fields()?;
    let moves = |line: &Node| line.each().iter().map(Node::as_text).collect::<Result<Vec<_>>>();
    let mut lines = fields.each("play").iter().map(moves).collect::<Result<Vec<_>>>()?;
    lines.retain(|line| !line.is_empty());
    let last = moves(fields.require("last")?)?.pop();
    let (seat, phase) = (fields.require("seat")?.as_text()?, fields.require("phase")?.as_text()?);
    fields.finish().map(|()| Draft { seat, phase, lines, last, complaint: None })
}
