//! A variant's `[start]`, and where it comes among the scripts that set a game up.

use super::reader::Reader;
use crate::base::Result;
use crate::variant::Node;

pub struct Start {
    pub position: Node,
    /// The scripts that were added after the variant, whose setups work on its position.
    pub later_scripts: Vec<String>,
    /// That of the game which was exported, so that the positions which it has noted in fog are known again.
    pub veil: Option<u64>,
}

pub fn read(reader: &Reader) -> Result<Option<Start>> {
    let Some(position) = reader.variant.layers("start").last() else { return Ok(None) };
    let is_later = |node: &Node| reader.ages.of(node) > reader.ages.of(position);
    let phases = reader.named("phase")?;
    let new_opening = phases.iter().find(|phase| is_later(&phase.node) && phase.node.says("opening"));
    if let Some((phase, opening)) = position.get("phase").zip(new_opening) {
        let script = &opening.script;
        return Err(
            phase.error(format!("`{script}` brings an opening, which a game that starts in this phase would miss"))
        );
    }
    let later = reader.scripts.iter().filter(|script| is_later(script.node));
    let later_scripts = later.map(|script| script.name.clone()).collect();
    let veil = position.get("progress").and_then(|progress| progress.get("veil"));
    let veil = veil.map(|veil| veil.number(i64::MIN..=i64::MAX)).transpose()?.map(i64::cast_unsigned);
    Ok(Some(Start { position: position.clone(), later_scripts, veil }))
}
