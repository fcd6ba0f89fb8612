//! `goals`.

use super::helpers::for_each_seat;
use super::reader::Reader;
use crate::base::Result;
use crate::rules::{Goal, Setting};
use crate::state::Schema;
use crate::variant::Node;

fn connection(schema: &Schema, regions: &Node) -> Result<Goal> {
    let [one, other] = regions.each() else {
        return Err(regions.mismatch("the names of two regions, such as { \"near\", \"far\" }"));
    };
    let one = for_each_seat(schema, one, Schema::region_of)?;
    let other = for_each_seat(schema, other, Schema::region_of)?;
    Ok(Goal::Connection(one.into_iter().zip(other).map(Into::into).collect()))
}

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
        if let Some(regions) = fields.get("connect") {
            goals.push(connection(schema, regions)?);
        }
        if fields.flag("survival")? == Some(true) {
            goals.push(Goal::Survival);
        }
        if fields.flag("draw_when_full")? == Some(true) {
            goals.push(Goal::FullBoard);
        }
        fields.finish()?;
    }
    Ok(goals)
}
