//! The keys that `define`, `special`, `rule`, `ending` and `part` share.

use super::helpers::{at_most, clash};
use super::hook_keys::{EVENTS, Hook, KEYS};
use super::move_keys::MoveKeys;
use crate::base::{Result, text};
use crate::rules::{ScriptInfo, ScriptSort};
use crate::variant::{Fields, Node};

pub type Entries<'a> = &'a [(String, Node)];

/// The keys that an `ending` has, and a `part` has not.
pub struct EndingKeys<'a> {
    pub name: String,
    pub help: String,
    pub hopeless: Option<&'a Node>,
}

pub struct Script<'a> {
    pub node: &'a Node,
    /// `None` for a `part` or an `ending`, which belongs to another script.
    pub info: Option<ScriptInfo>,
    pub ending: Option<EndingKeys<'a>>,
    /// Its own name or, for a `part`, that of the file's game or rule.
    pub name: String,
    pub options: Entries<'a>,
    pub vars: Entries<'a>,
    pub seat_vars: Entries<'a>,
    pub piece_vars: Entries<'a>,
    pub forbid: Entries<'a>,
    pub after: Entries<'a>,
    pub wrap: Entries<'a>,

    pub waive: &'a [Node],
    /// Those that bind every move of `play`. A special move's bind only itself.
    pub ensures: &'a [Node],
    pub hooks: Vec<(&'static Hook, &'a Node)>,
    /// A table of cards' names, each with its picture.
    pub pictures: Option<Node>,
    pub goals: Option<&'a Node>,
    pub seats: Option<&'a Node>,
    pub board: Option<&'a Node>,
    pub needs: Option<&'a Node>,
    pub shop: Option<&'a Node>,
    pub answer_phase: Option<&'a Node>,
    pub record: Option<&'a Node>,
    pub simulations: Option<&'a Node>,
    pub replaces: bool,
    /// Whether moves, verbs and checks that the game lacks are passed over.
    pub if_present: bool,
}

impl<'a> Script<'a> {
    pub fn read(node: &'a Node, file_script: &str) -> Result<Self> {
        let mut fields = node.fields()?;
        let sort = match &*node.key {
            "define" => Some(ScriptSort::Game),
            "special" => Some(ScriptSort::Special),
            "rule" => Some(ScriptSort::Rule),
            _ => None,
        };
        let mut info = None;
        if let Some(sort) = sort {
            let name = fields.require("name")?.name()?.to_owned();
            let help = fields.text("help")?.unwrap_or_default();
            let text = fields.text("rules")?.unwrap_or_default();
            info =
                Some(ScriptInfo { sort, name, help, text, file: node.place.as_ref().map(|place| place.file.clone()) });
        }
        let mut pictures = fields.get("pictures").cloned();
        if let Some(special) = info.as_ref().filter(|info| info.sort == ScriptSort::Special) {
            if let Some(own) = fields.get("picture").map(|picture| picture.under(&special.name)) {
                pictures.get_or_insert_with(|| own.clone()).overlay(&own);
            }
            fields.get("title");
            MoveKeys::read(&mut fields, true)?;
        }
        let mut ending = None;
        if &*node.key == "ending" {
            let name = fields.require("name")?.name()?.to_owned();
            let help = fields.text("help")?.unwrap_or_default();
            ending = Some(EndingKeys { name, help, hopeless: fields.get("hopeless") });
        }
        // `harms` and `giving_way` have acted on these.
        fields.get("harmless_to").map(Node::names).transpose()?;
        fields.get("yields");
        fields.get("only_with");
        let script = Self {
            node,
            name: info.as_ref().map_or(file_script, |info| &info.name).to_owned(),
            info,
            ending,
            options: fields.entries("options")?,
            vars: fields.entries("vars")?,
            seat_vars: fields.entries("seat_vars")?,
            piece_vars: fields.entries("piece_vars")?,
            forbid: fields.entries("forbid")?,
            after: fields.entries("after")?,
            wrap: fields.entries("wrap")?,

            waive: fields.each("waive"),
            ensures: if sort == Some(ScriptSort::Special) { &[] } else { fields.each("ensure") },
            hooks: hooks(&mut fields)?,
            pictures,
            goals: fields.get("goals"),
            seats: fields.get("seats"),
            board: fields.get("board"),
            needs: fields.get("needs"),
            shop: fields.get("shop"),
            answer_phase: fields.get("answer_phase"),
            record: fields.get("record"),
            simulations: fields.get("simulations"),
            replaces: fields.flag("replaces")?.unwrap_or(false),
            if_present: fields.flag("if_present")?.unwrap_or(false),
        };
        fields.finish()?;
        Ok(script)
    }

    pub fn waives(&self, name: &str) -> bool {
        self.waive.iter().any(|node| node.text().is_ok_and(|waived| text::fold(waived) == text::fold(name)))
    }

    /// Takes away all that acts on the game. Its options and variables stay, since other scripts may use them.
    pub fn disarm(&mut self) {
        self.forbid = &[];
        self.after = &[];
        self.wrap = &[];
        self.ensures = &[];
        self.hooks.clear();
        self.goals = None;
        if let Some(ending) = &mut self.ending {
            ending.hopeless = None;
        }
    }
}

fn hooks<'a>(fields: &mut Fields<'a>) -> Result<Vec<(&'static Hook, &'a Node)>> {
    let mut found = Vec::new();
    for hook in &KEYS {
        found.extend(fields.get(hook.name).map(|node| (hook, node)));
    }
    for (name, node) in fields.entries("on")? {
        let unknown = || node.error(text::unknown("event", name, EVENTS.iter().map(|event| event.name)));
        let event = EVENTS.iter().find(|event| event.name == name).ok_or_else(unknown)?;
        found.push((event, node));
    }
    Ok(found)
}

/// The entries that scripts declare under one key, each name once.
pub fn gather<'a>(
    scripts: &[Script<'a>],
    what: &str,
    entries: impl Fn(&Script<'a>) -> Entries<'a>,
) -> Result<Vec<&'a (String, Node)>> {
    let mut found: Vec<&(String, Node)> = Vec::new();
    for script in scripts {
        for entry in entries(script) {
            match found.iter().position(|(name, _)| *name == entry.0) {
                Some(index) if script.replaces => found[index] = entry,
                Some(index) => return Err(clash(what, &entry.0, &entry.1, &found[index].1)),
                None => found.push(entry),
            }
            at_most(&found, 1000, &format!("{what}s")).map_err(|error| entry.1.blame(error))?;
        }
    }
    Ok(found)
}
