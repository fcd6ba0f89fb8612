//! `goals`. Each is an ending that is named after its key, and a later script may change it or turn it off.

use super::helpers::{for_each_seat, insist_on_grid};
use super::reader::Reader;
use crate::base::{Result, text};
use crate::rules::{Ending, Goal, Setting, Standing};
use crate::state::{KindId, Schema};
use crate::variant::{Fields, Node};

pub struct Goals {
    pub in_force: Vec<Goal>,
    /// One for each key that has been given.
    pub endings: Vec<Ending>,
    pub does_mover_win_ties: bool,
    pub do_lines_follow_links: bool,
}

pub(super) fn is_off(node: &Node) -> bool {
    node.flag().is_ok_and(|is_on| !is_on)
}

fn connection(schema: &Schema, regions: &Node) -> Result<Goal> {
    let [one, other] = regions.each() else {
        return Err(regions.mismatch("the names of two regions, such as { \"near\", \"far\" }"));
    };
    let one = for_each_seat(schema, one, Schema::region_of)?;
    let other = for_each_seat(schema, other, Schema::region_of)?;
    Ok(Goal::Connection(one.into_iter().zip(other).map(Into::into).collect()))
}

impl Goals {
    fn add(&mut self, goal: Goal) {
        self.endings.retain(|ending| ending.name != goal.name());
        self.endings.push(Ending { name: goal.name().into(), help: goal.help().into(), standing: Standing::InForce });
        self.in_force.push(goal);
    }

    fn turn_off(&mut self, name: &str) {
        let is_meant = |own: &str| text::fold(own) == text::fold(name);
        self.in_force.retain(|goal| !is_meant(goal.name()));
        for ending in self.endings.iter_mut().filter(|ending| is_meant(&ending.name)) {
            ending.standing = Standing::Waived;
        }
    }

    /// Changes the latest line, unless a length and a kind are both given, and that kind has no line yet.
    fn change_line(&mut self, new_length: Option<usize>, new_kind: Option<Option<KindId>>) -> bool {
        let is_meant = |kind: &Option<KindId>| new_length.is_none() || new_kind.is_none_or(|new| new == *kind);
        for goal in self.in_force.iter_mut().rev() {
            if let Goal::Line { length, kind } = goal
                && is_meant(kind)
            {
                *length = new_length.unwrap_or(*length);
                *kind = new_kind.unwrap_or(*kind);
                return true;
            }
        }
        false
    }

    fn read_line(&mut self, reader: &Reader, schema: &Schema, options: &[Setting], fields: &mut Fields) -> Result<()> {
        let line = fields.get("line").filter(|line| !is_off(line));
        let line_of = fields.get("line_of");
        if let Some(line) = line {
            insist_on_grid(schema, line, "line")?;
        }
        self.do_lines_follow_links = fields.flag("follow_links")?.unwrap_or(self.do_lines_follow_links);
        let length = line.map(|length| reader.number_or_option(length, options, 1)).transpose()?;
        let kind = line_of.map(|kind| schema.find_kind(kind.text()?).map_err(|error| kind.blame(error))).transpose()?;
        // With only one kind there is nothing to tell apart, and lines are found sooner.
        let kind = kind.map(|kind| Some(kind).filter(|_| schema.kinds.len() > 1));

        let heeds_all = !schema.quirks.ignores_some_keys;
        match (length, line_of) {
            (None, None) => {}
            _ if heeds_all && self.change_line(length, kind) => {}
            (Some(length), _) => self.add(Goal::Line { length, kind: kind.flatten() }),
            (None, Some(node)) if heeds_all => return Err(node.error("`line_of` needs `line`, and the game has none")),
            (None, Some(_)) => {}
        }
        Ok(())
    }

    fn read_others(&mut self, schema: &Schema, fields: &mut Fields) -> Result<()> {
        if let Some(region) = fields.get("region").filter(|region| !is_off(region)) {
            self.add(Goal::Region(for_each_seat(schema, region, Schema::region_of)?));
        }
        if let Some(regions) = fields.get("connect").filter(|regions| !is_off(regions)) {
            self.add(connection(schema, regions)?);
        }
        if fields.flag("survival")? == Some(true) {
            self.add(Goal::Survival);
        }
        if fields.flag("draw_when_full")? == Some(true) {
            self.add(Goal::FullBoard);
        }
        self.does_mover_win_ties = fields.flag("mover_wins_ties")?.unwrap_or(self.does_mover_win_ties);
        Ok(())
    }
}

pub fn read(reader: &Reader, schema: &Schema, options: &[Setting]) -> Result<Goals> {
    let mut goals =
        Goals { in_force: Vec::new(), endings: Vec::new(), does_mover_win_ties: false, do_lines_follow_links: false };
    for script in &reader.scripts {
        for name in script.waive {
            goals.turn_off(name.text()?);
        }
        let Some(node) = script.goals else { continue };
        for (key, _) in node.entries()?.iter().filter(|(_, value)| is_off(value) && !schema.quirks.ignores_some_keys) {
            goals.turn_off(key);
        }
        let mut fields = node.fields()?;
        goals.read_line(reader, schema, options, &mut fields)?;
        goals.read_others(schema, &mut fields)?;
        fields.finish()?;
    }
    Ok(goals)
}
