//! `ending`: the named ways for a game to end, and which of them are in force.

use super::harms::Harms;
use super::reader::Reader;
use super::script::{EndingKeys, Script};
use crate::base::{Result, text};
use crate::rules::{Ending, Hopeless, MoveRule, Standing};

/// A script may waive an ending and declare its own in that one's place.
fn is_waived(scripts: &[Script], ending: &Script, name: &str) -> bool {
    scripts.iter().any(|script| script.node.file() != ending.node.file() && script.waives(name))
}

/// Lists the endings, and takes the hooks away from each that is not in force.
pub fn settle(scripts: &mut [Script], harms: &Harms) -> Vec<Ending> {
    let mut endings = Vec::new();
    for index in 0..scripts.len() {
        let script = &scripts[index];
        let Some(keys) = &script.ending else { continue };
        let spoiler = keys.hopeless.and_then(|_| harms.spoiler_of(&keys.name, &script.name));
        let standing = match spoiler {
            _ if is_waived(scripts, script, &keys.name) => Standing::Waived,
            Some(spoiler) => Standing::StoodDown(spoiler),
            None => Standing::InForce,
        };
        let ending = Ending { name: keys.name.clone(), help: text::single_spaced(&keys.help), standing };
        if !ending.is_in_force() {
            scripts[index].disarm();
        }
        endings.push(ending);
    }
    endings
}

pub fn hopeless_tests(reader: &Reader, harms: &Harms, moves: &[MoveRule]) -> Result<Vec<Hopeless>> {
    let mut tests = Vec::new();
    for script in &reader.scripts {
        if let Some(EndingKeys { name, hopeless: Some(test), .. }) = &script.ending {
            let names = harms.threats_to(name);
            let threats = (0..moves.len()).filter(|&index| names.contains(&text::fold(&moves[index].name))).collect();
            tests.push(Hopeless { test: reader.callback(test, &script.name, name)?, threats });
        }
    }
    Ok(tests)
}
