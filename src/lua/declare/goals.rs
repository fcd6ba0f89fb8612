//! `goals`.

use super::Reader;
use crate::base::Result;
use crate::lua::{Goal, Setting};
use crate::state::Schema;
use crate::variant::Node;

impl Reader<'_> {
    /// A number as it is given, or that of the option that is named.
    pub(super) fn number_or_option(&self, node: &Node, options: &[Setting], least: i64) -> Result<usize> {
        let named = node.text().ok().and_then(|name| options.iter().find(|option| option.name == name));
        let value =
            named.map_or_else(|| self.computed(node), |option| Ok(Node { item: option.item(), ..node.clone() }))?;
        value.number(least..=i64::MAX).map(|number| number as usize)
    }

    pub(super) fn goals(&self, schema: &Schema, options: &[Setting]) -> Result<Vec<Goal>> {
        let mut goals = Vec::new();
        for node in self.scripts.iter().filter_map(|script| script.goals) {
            let mut fields = node.fields()?;
            let kind = fields
                .get("line_of")
                .map(|kind| schema.find_kind(kind.text()?).map_err(|error| kind.blame(error)))
                .transpose()?;
            if let Some(length) = fields.get("line") {
                // With only one kind there is nothing to tell apart, and lines are found sooner.
                let kind = kind.filter(|_| schema.kinds.len() > 1);
                goals.push(Goal::Line { length: self.number_or_option(length, options, 1)?, kind });
            }
            if let Some(region) = fields.get("region") {
                goals.push(Goal::Region(super::arguments::for_each_seat(schema, region, Schema::region_of)?));
            }
            goals.extend((fields.flag("survival")? == Some(true)).then_some(Goal::Survival));
            goals.extend((fields.flag("draw_when_full")? == Some(true)).then_some(Goal::FullBoard));
            fields.finish()?;
        }
        Ok(goals)
    }
}
