//! The declarations as the scripts made them, for the other files here to read.

use std::collections::BTreeMap;

use super::ages::Ages;
use super::gallery::Gallery;
use super::helpers::{amend, clash};
use super::script::Script;
use crate::base::{Result, text};
use crate::board::{Extent, Spot};
use crate::rules::{Callback, FunctionId, ScriptSort, Setting};
use crate::script::Runtime;
use crate::script::calls::nodes;
use crate::script::raw::{Frame, Kept, Lent, Out};
use crate::state::{Data, Value};
use crate::variant::{Item, Node, Variant, stem};

/// A declaration, with the game, special move or house rule that it belongs to.
#[derive(Clone)]
pub struct Declared {
    pub node: Node,
    pub script: String,
}

/// All that is read before the schema exists.
pub struct Reader<'a> {
    pub runtime: &'a Runtime,
    pub variant: &'a Variant,
    pub scripts: Vec<Script<'a>>,
    pub declared: &'a [Declared],
    pub ages: Ages,
    pub options: Kept,
    pub gallery: Gallery<'a>,
}

impl Reader<'_> {
    pub fn callback(&self, node: &Node, script: &str, what: &str) -> Result<Callback> {
        let Item::Function(number) = node.item else { return Err(node.mismatch("a function")) };
        let origin = self.runtime.vm.with(Kept(number), |function| {
            if let Lent::Function(function) = function { function.origin().map(Some) } else { Ok(None) }
        })?;
        let place = origin.and_then(|origin| self.runtime.files.place_of(origin)).or_else(|| node.place.clone());
        let library = place.as_ref().filter(|place| place.file.contains("scripts/lib/")).map(|place| stem(&place.file));
        let label = format!("{}: {what}", library.as_deref().unwrap_or(script));
        Ok(Callback { function: FunctionId(number), place, label, script: script.into() })
    }

    /// A setting as it stands or, if it is a function, what that makes of the options.
    pub fn computed(&self, node: &Node) -> Result<Node> {
        let Item::Function(number) = node.item else { return Ok(node.clone()) };
        self.runtime.begin_work();
        let read = |results: Frame| nodes::read(self.runtime, results.get(0), &node.key, node.place.clone());
        self.runtime
            .protected(Out::Kept(Kept(number)), &[Out::Kept(self.options)], 1, read)
            .map_err(|error| node.blame(error))
    }

    /// Whether a region's function takes in a cell.
    pub fn is_in_region(&self, test: &Node, spot: Spot, extent: Extent) -> Result<bool> {
        let Item::Function(number) = test.item else { return Err(test.mismatch("a function")) };
        let args = [spot.column + 1, spot.row + 1, extent.columns, extent.rows].map(Out::from);
        // A large board takes many calls, which together may fairly outlast one deadline.
        if spot.column == 0 {
            self.runtime.begin_work();
        }
        self.runtime
            .protected(Out::Kept(Kept(number)), &args, 1, |results| Ok(results.get(0).is_true()))
            .map_err(|error| test.blame(error))
    }

    /// A number as it is given, or that of the option that is named.
    pub fn number_or_option(&self, node: &Node, options: &[Setting], least: i64) -> Result<usize> {
        let named = node.text().ok().and_then(|name| options.iter().find(|option| option.name == name));
        let value = match named.map(|option| &option.value) {
            Some(Data::Plain(value)) => Node { item: Item::Plain(value.clone()), ..node.clone() },
            Some(Data::Table(_)) => Node { item: Item::Plain(Value::Nil), ..node.clone() },
            None => self.computed(node)?,
        };
        value.number(least..=i64::MAX).map(|number| number as usize)
    }

    /// The declarations made with one word, each name once, after `replaces` and `amends`.
    pub fn named(&self, word: &str) -> Result<Vec<Declared>> {
        let mut found = Vec::<Declared>::new();
        let mut indexes = BTreeMap::<String, usize>::new();
        for declared in self.declared.iter().filter(|declared| &*declared.node.key == word) {
            let Declared { mut node, script } = declared.clone();
            let mut flag = |key| node.remove(key).map_or(Ok(false), |flag| flag.flag());
            let replaces = flag("replaces")?;
            let amends = flag("amends")?;
            let name = node.fields()?.require("name")?.name()?.to_owned();
            match indexes.get(&text::fold(&name)).copied() {
                Some(_) if amends && node.get("like").is_some() && !self.runtime.quirks.ignores_some_keys => {
                    return Err(
                        node.error("`like` makes a new kind, so it goes with `replaces`, and not with `amends`")
                    );
                }
                Some(index) if amends => amend(&mut found[index].node, &node),
                Some(index) if replaces => found[index] = Declared { node, script },
                Some(index) => return Err(clash(word, &name, &node, &found[index].node)),
                None if amends => {
                    return Err(node.error(text::unknown(&format!("{word} to amend called"), &name, indexes.keys())));
                }
                None => {
                    indexes.insert(text::fold(&name), found.len());
                    found.push(Declared { node, script });
                }
            }
        }
        Ok(found)
    }

    /// Objects to a key that can have no effect.
    pub fn refuse_idle_key(&self, key: &Node, why: &str) -> Result<()> {
        if self.runtime.quirks.ignores_some_keys { Ok(()) } else { Err(key.error(format!("`{}` {why}", key.key))) }
    }

    /// The name that a seat or a kind is shown by.
    pub fn title(&self, title: Option<&Node>, name: &str) -> Result<String> {
        let Some(node) = title else { return Ok(name.into()) };
        if node.text()?.trim().is_empty() && !self.runtime.quirks.ignores_some_keys {
            return Err(node.error(format!("the name that is shown for `{name}` cannot be empty")));
        }
        Ok(text::one_line(node.text()?, 40))
    }

    pub fn game(&self) -> &Script<'_> {
        let is_game = |script: &&Script| script.info.as_ref().is_some_and(|info| info.sort == ScriptSort::Game);
        self.scripts.iter().find(is_game).expect("`script_name` has found a `define`")
    }
}
