//! The keys of `move` and `special`, as they are written.

use crate::base::Result;
use crate::rules::DEAREST;
use crate::variant::{Fields, Node};

const MOST_USES: i64 = 1_000_000;
const LONGEST_COOLDOWN: i64 = 1_000_000;

/// The keys that `move` and `special` share, and those that only one has.
#[derive(Default)]
pub struct MoveKeys<'a> {
    pub aliases: &'a [Node],
    pub args: &'a [Node],
    pub precheck: Option<&'a Node>,
    pub checks: &'a [Node],
    pub ensures: &'a [Node],
    pub apply: Option<&'a Node>,
    pub area: Option<&'a Node>,
    pub free: bool,
    pub secret: bool,
    pub phases: &'a [Node],
    pub unlisted: bool,
    pub yields: bool,
    pub idle: bool,
    pub main: bool,
    pub repeats: bool,
    pub price: i64,
    pub limit: Option<i64>,
    pub uses: u32,
    pub cooldown: u32,
    pub answers: &'a [Node],
}

impl<'a> MoveKeys<'a> {
    pub fn read(fields: &mut Fields<'a>, is_special: bool) -> Result<Self> {
        let mut keys = Self {
            aliases: fields.each("aliases"),
            args: fields.each("args"),
            precheck: fields.get("precheck"),
            checks: fields.each("check"),
            ensures: fields.each("ensure"),
            apply: fields.get("apply"),
            area: fields.get("area"),
            free: fields.flag("free")? == Some(true),
            secret: fields.flag("secret")? == Some(true),
            ..Self::default()
        };
        if is_special {
            keys.price = fields.number("price", 0..=DEAREST)?.unwrap_or(1);
            keys.limit = fields.number("limit", 0..=DEAREST)?;
            keys.uses = fields.number("uses", 1..=MOST_USES)?.unwrap_or(1) as u32;
            keys.cooldown = fields.number("cooldown", 0..=LONGEST_COOLDOWN)?.unwrap_or(0) as u32;
            keys.answers = fields.each("answers");
        } else {
            keys.phases = fields.each("phase");
            keys.unlisted = fields.flag("listed")? == Some(false);
            keys.yields = fields.flag("yields")? == Some(true);
            keys.idle = fields.flag("idle")? == Some(true);
            keys.main = fields.flag("main")? == Some(true);
            keys.repeats = fields.flag("repeats")? == Some(true);
        }
        Ok(keys)
    }
}
