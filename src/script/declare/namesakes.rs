//! Moves and scripts of one name: which stand side by side, and what `replaces` and `amends` make of the others.

use super::helpers::{at_most, clash, phase};
use super::reader::{Declared, Reader};
use super::shop::undeclared;
use crate::base::Result;
use crate::state::{PhaseId, Schema};
use crate::variant::Node;

pub struct PhasedMove {
    pub declared: Declared,
    pub phases: Vec<PhaseId>,
}

pub fn phases(schema: &Schema, names: &[Node]) -> Result<Vec<PhaseId>> {
    if names.is_empty() { Ok(vec![schema.play]) } else { names.iter().map(|name| phase(schema, name)).collect() }
}

fn take_flag(node: &mut Node, key: &str) -> Result<bool> {
    node.remove(key).map_or(Ok(false), |flag| flag.flag())
}

/// An `ending` takes the place of an earlier one of its name, if it says so.
fn make_way_for_ending(found: &mut Vec<Declared>, ending: &Node) -> Result<()> {
    let name = ending.fields()?.require("name")?.name()?;
    match found.iter().position(|other| other.node.key == ending.key && other.node.is_called(name)) {
        Some(index) if ending.says("replaces") => _ = found.remove(index),
        Some(index) => return Err(clash("ending", name, ending, &found[index].node)),
        None => {}
    }
    Ok(())
}

/// Lays each `special`, `rule` or `ending` that says `amends` over the one of its name, in that one's place.
pub fn amend_scripts(declarations: impl IntoIterator<Item = Declared>) -> Result<Vec<Declared>> {
    let mut found: Vec<Declared> = Vec::new();
    for Declared { mut node, script } in declarations {
        let is_amendment = matches!(&*node.key, "special" | "rule" | "ending") && take_flag(&mut node, "amends")?;
        if !is_amendment {
            if &*node.key == "ending" {
                make_way_for_ending(&mut found, &node)?;
            }
            found.push(Declared { node, script });
            continue;
        }
        let name = node.fields()?.require("name")?.name()?;
        let is_original = |other: &&mut Declared| other.node.key == node.key && other.node.is_called(name);
        let absent = || node.error(format!("there is no {} `{name}` to amend; add it first, with `--with`", node.key));
        found.iter_mut().rfind(is_original).ok_or_else(absent)?.node.overlay(&node);
    }
    Ok(found)
}

/// Moves of one name may stand side by side if they share no phase.
pub fn moves(reader: &Reader, schema: &Schema) -> Result<Vec<PhasedMove>> {
    let mut found: Vec<PhasedMove> = Vec::new();
    for declared in reader.declared.iter().filter(|declared| matches!(&*declared.node.key, "move" | "special")) {
        let Declared { mut node, script } = declared.clone();
        let replaces = take_flag(&mut node, "replaces")?;
        let amends = take_flag(&mut node, "amends")?;
        let name = node.fields()?.require("name")?.name()?.to_owned();
        let own = match node.get("answers").filter(|_| &*node.key == "special") {
            Some(answers) => {
                vec![schema.answer_phase.ok_or_else(|| answers.blame(undeclared("answer_phase", "lib.answers")))?]
            }
            None => phases(schema, node.get("phase").map_or(&[], Node::each))?,
        };
        let namesakes: Vec<usize> =
            (0..found.len()).filter(|&index| found[index].declared.node.is_called(&name)).collect();
        let is_twin = |&index: &usize| {
            let are_specials = &*found[index].declared.node.key == "special" && &*node.key == "special";
            are_specials || found[index].phases.iter().any(|phase| own.contains(phase))
        };
        let twins: Vec<usize> = namesakes.iter().copied().filter(is_twin).collect();
        match (&twins[..], &namesakes[..]) {
            ([], [_]) if amends => amend(&mut found, &namesakes, &node, own)?,
            ([], _) if amends => return Err(node.error(format!("there is no move `{name}` to amend in that phase"))),
            _ if amends => amend(&mut found, &twins, &node, own)?,
            ([first, ..], _) if replaces => {
                found[*first] = PhasedMove { declared: Declared { node, script }, phases: own }
            }
            ([first, ..], _) => return Err(clash("move", &name, &node, &found[*first].declared.node)),
            ([], _) => {
                at_most(&found, 499, "moves besides this one").map_err(|error| node.blame(error))?;
                found.push(PhasedMove { declared: Declared { node, script }, phases: own });
            }
        }
    }
    Ok(found)
}

/// `phase` says which moves are meant. It changes a move's phases too if it names a new one, or is all that is given.
fn amend(moves: &mut [PhasedMove], meant: &[usize], amendment: &Node, given: Vec<PhaseId>) -> Result<()> {
    for &index in meant {
        moves[index].declared.node.overlay(amendment);
    }
    if amendment.get("phase").is_none() {
        return Ok(());
    }
    let first = meant[0];
    let others = &meant[1..];
    let is_free = |phase: &PhaseId| others.iter().all(|&other| !moves[other].phases.contains(phase));
    let wanted: Vec<PhaseId> = given.into_iter().filter(is_free).collect();
    let has_only_name_and_phase = amendment.entries()?.len() == 2;
    if has_only_name_and_phase || wanted.iter().any(|phase| !moves[first].phases.contains(phase)) {
        moves[first].phases = wanted;
    }
    Ok(())
}
