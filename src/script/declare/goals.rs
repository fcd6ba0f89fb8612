//! `goals`.

use super::arguments::for_each_seat;
use super::reader::Reader;
use crate::base::Result;
use crate::rules::{Goal, Setting};
use crate::state::Schema;

pub fn read(reader: &Reader, schema: &Schema, options: &[Setting]) -> Result<Vec<Goal>> {
    let mut goals = Vec::new();
    for node in reader.scripts.iter().filter_map(|script| script.goals) {
        let mut fields = node.fields()?;
        let kind = fields
            .get("line_of")
            .map(|kind| schema.find_kind(kind.text()?).map_err(|error| kind.blame(error)))
            .transpose()?;
        if let Some(length) = fields.get("line") {
            // With only one kind there is nothing to tell apart, and lines are found sooner.
            let kind = kind.filter(|_| schema.kinds.len() > 1);
            goals.push(Goal::Line { length: reader.number_or_option(length, options, 1)?, kind });
        }
        if let Some(region) = fields.get("region") {
            goals.push(Goal::Region(for_each_seat(schema, region, Schema::region_of)?));
        }
        goals.extend((fields.flag("survival")? == Some(true)).then_some(Goal::Survival));
        goals.extend((fields.flag("draw_when_full")? == Some(true)).then_some(Goal::FullBoard));
        fields.finish()?;
    }
    Ok(goals)
}
