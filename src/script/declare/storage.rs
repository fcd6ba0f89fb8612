//! Variables, piles and phases.

use super::helpers::at_most;
use super::reader::Reader;
use super::script::{self, Entries, Script};
use crate::base::{Error, Result};
use crate::rules::PhaseHooks;
use crate::state::{Data, PhaseSort, PhaseSpec, PileSpec, Schema, Seat, SeatSet, VarSpec, Visibility, Word};
use crate::variant::Node;

pub fn visibility(node: &Node) -> Result<Visibility> {
    node.choice(&[("all", Visibility::All), ("owner", Visibility::Owner), ("none", Visibility::Nobody)])
}

/// A starting value, perhaps wrapped in `public`, `private` or `secret`.
pub fn var(name: &str, node: &Node, usual: Visibility) -> Result<VarSpec> {
    let (start, visible) = match node.get("@") {
        Some(tag) => {
            let start = node.get("start").map(|start| Node { key: name.into(), ..start.clone() });
            (start.as_ref().map_or(Ok(Data::NIL), Node::data)?, visibility(tag)?)
        }
        None => (node.data()?, usual),
    };
    Ok(VarSpec { name: name.into(), start, visible })
}

/// A list of items; `"army"` stands for the owner's army, and `"kinds"` for the kinds of piece that are in use.
fn items(schema: &Schema, node: Option<&Node>, owner: Option<Seat>) -> Result<Vec<Word>> {
    let Some(node) = node else { return Ok(Vec::new()) };
    let has_armies = schema.kinds.iter().any(|kind| kind.is_in_army());
    match (node.text(), owner) {
        (Ok("army"), Some(seat)) => {
            Ok(schema.kinds.iter().flat_map(|kind| vec![kind.word; kind.counts[seat.index()] as usize]).collect())
        }
        (Ok("kinds"), _) => {
            Ok(schema.kinds.iter().filter(|kind| !has_armies || kind.is_in_army()).map(|kind| kind.word).collect())
        }
        (Ok(_), _) => Err(node.mismatch("a list of items, \"kinds\" or, in a seat's pile, \"army\"")),
        _ => node
            .each()
            .iter()
            .map(|item| schema.words.intern(&item.as_text()?).map_err(|error| item.blame(error)))
            .collect(),
    }
}

pub fn vars<'a>(reader: &Reader<'a>, entries: impl Fn(&Script<'a>) -> Entries<'a>) -> Result<Vec<VarSpec>> {
    script::gather(&reader.scripts, "variable", entries)?
        .into_iter()
        .map(|(name, node)| var(name, node, Visibility::All))
        .collect()
}

pub fn piles(reader: &Reader, schema: &mut Schema) -> Result<()> {
    for declared in reader.named("pile")? {
        let mut fields = declared.node.fields()?;
        let short_name = fields.require("name")?.name()?;
        let each_seat = fields.flag("each_seat")?.unwrap_or(false);
        let owner = fields
            .get("owner")
            .map(|seat| schema.find_seat(seat.text()?).map_err(|error| seat.blame(error)))
            .transpose()?;
        if let Some(owner) = fields.get("owner").filter(|_| each_seat) {
            reader.refuse_idle_key(owner, "is for a single pile, and each seat has one of these")?;
        }
        let visible = fields.get("visible").map_or(Ok(Visibility::All), visibility)?;
        let counted = fields.flag("counted")?.unwrap_or(true);
        let is_sorted = fields.flag("sorted")?.unwrap_or(false);
        let start = fields.get("start").map(|start| reader.computed(start)).transpose()?;
        let holds = fields.get("holds");
        let help = |(item, help): &(String, Node)| Ok((item.clone(), help.text()?.to_owned()));
        let item_help = fields.entries("help")?.iter().map(help).collect::<Result<Vec<_>>>()?;
        fields.finish()?;
        let owners: Vec<_> = if each_seat { schema.all_seats().iter().map(Some).collect() } else { vec![owner] };
        for owner in owners {
            let name = owner
                .filter(|_| each_seat)
                .map_or(short_name.into(), |seat| format!("{}.{short_name}", schema.seat(seat).name));
            let is_army = start.as_ref().is_some_and(|start| start.text().ok() == Some("army"));
            let start = items(schema, start.as_ref(), owner)?;
            let mut holds = items(schema, holds, owner)?;
            let mut seen: rustc_hash::FxHashSet<Word> = holds.iter().copied().collect();
            holds.extend(start.iter().filter(|&&item| seen.insert(item)));
            schema.piles.push(PileSpec {
                name,
                short_name: short_name.into(),
                owner,
                visible,
                counted,
                is_sorted,
                start,
                holds,
                is_army,
                item_help: item_help.clone(),
            });
        }
        at_most(&schema.piles, 1000, "piles").map_err(|error| declared.node.blame(error))?;
    }
    Ok(())
}

pub fn phases(reader: &Reader, schema: &mut Schema) -> Result<Vec<PhaseHooks>> {
    const FIRST: u8 = 0;
    const OPENING: u8 = 1;
    const PLAY: u8 = 2;
    const QUESTION: u8 = 3;
    let name = "play".into();
    let help = String::new();
    let play = PhaseSpec { name, help, sort: PhaseSort::Turns, is_independent: false };
    let mut phases = vec![(PLAY, play, PhaseHooks::default())];
    for declared in reader.named("phase")? {
        let mut fields = declared.node.fields()?;
        let name = fields.require("name")?.name()?.to_owned();
        let help = fields.text("help")?.unwrap_or_default();
        let seats = match fields.get("opening") {
            Some(list) if list.is_table() => list
                .each()
                .iter()
                .map(|seat| schema.find_seat(seat.text()?).map_err(|error| seat.blame(error)))
                .collect::<Result<SeatSet>>()?,
            Some(flag) if flag.flag()? => schema.all_seats(),
            _ => SeatSet::NONE,
        };
        let (order, sort) = match (seats.is_empty(), fields.flag("first")?) {
            (true, _) => (QUESTION, PhaseSort::Question),
            (false, first) => (if first == Some(true) { FIRST } else { OPENING }, PhaseSort::Opening(seats)),
        };
        if fields.get("opening").is_none() {
            let mut given = ["first", "independent", "finish"].into_iter().filter_map(|key| fields.get(key));
            if let Some(key) = given.find(|key| key.flag().unwrap_or(true)) {
                reader.refuse_idle_key(key, "is for an opening, and this phase is a question")?;
            }
        }
        let is_independent = fields.flag("independent")? == Some(true) && !seats.is_empty();
        let mut hook = |key| {
            fields.get(key).map(|node| reader.callback(node, &declared.script, &format!("{name} {key}"))).transpose()
        };
        let hooks = PhaseHooks { finish: hook("finish")?, bot: hook("bot")? };
        fields.finish()?;
        if name == "play" {
            return Err(declared.node.blame(Error::script("every game has the phase `play` already")));
        }
        phases.push((order, PhaseSpec { name, help, sort, is_independent }, hooks));
        at_most(&phases, 100, "phases").map_err(|error| declared.node.blame(error))?;
    }
    phases.sort_by_key(|(order, ..)| *order);
    schema.play = phases.iter().filter(|(order, ..)| *order < PLAY).count() as u8;
    let (specs, hooks) = phases.into_iter().map(|(_, phase, hooks)| (phase, hooks)).unzip();
    schema.phases = specs;
    Ok(hooks)
}
