//! What may make a game winnable that a `hopeless` test would give up. It goes by the sorts of thing that each file
//! declares, since nothing can tell what a function will do.

use super::ages::is_override;
use super::helpers::is_army;
use crate::base::text;
use crate::variant::{Node, Variant, stem};

/// The keys by which a script can change the moves or the result. The events under `on` are apart.
const ACTING_KEYS: [&str; 12] =
    ["forbid", "ensure", "after", "wrap", "waive", "goals", "seats", "ending", "defer", "standstill", "stuck", "sight"];
const IDLE_EVENTS: [&str; 3] = ["start", "finish", "edit"];
/// Those of a piece, a move or a board that change nothing in how a position can be won.
const IDLE_KEYS: [&str; 25] = [
    "name",
    "amends",
    "title",
    "help",
    "rules",
    "aliases",
    "symbol",
    "letter",
    "color",
    "shows",
    "count",
    "price",
    "limit",
    "size",
    "area",
    "picture",
    "cell-picture",
    "light-color",
    "line-color",
    "crossings",
    "dots",
    "spread",
    "chequered",
    "first-row",
    "skip-i",
];

/// A script with its modules, or a variant's file.
struct Addition {
    name: String,
    harmless_to: Vec<String>,
    changes_the_game: bool,
    specials: Vec<String>,
}

pub struct Harms(Vec<Addition>);

fn has_key_besides(node: &Node, idle: &[&str]) -> bool {
    node.entries().map_or(true, |entries| entries.iter().any(|(key, _)| !idle.contains(&&*text::fold(key))))
}

fn has_hooks(node: &Node) -> bool {
    let is_own_check = |key: &str| key == "ensure" && &*node.key == "special";
    ACTING_KEYS.iter().any(|key| node.get(key).is_some() && !is_own_check(key))
        || node.get("on").is_some_and(|events| has_key_besides(events, &IDLE_EVENTS))
        || node.get("board").is_some_and(|board| has_key_besides(board, &IDLE_KEYS))
}

/// A kind that comes with a special move gets on the board only when that is played.
fn changes_the_game(node: &Node, comes_with_special: bool) -> bool {
    match &*node.key {
        "rule" | "part" => has_hooks(node),
        "mark" | "pile" | "phase" | "shortcut" => false,
        _ if node.says("amends") => has_key_besides(node, &IDLE_KEYS),
        "special" => has_hooks(node),
        "piece" => is_override(node) || !comes_with_special,
        "verb" | "terrain" => is_override(node),
        _ => true,
    }
}

fn names<'a>(nodes: impl Iterator<Item = &'a Node>) -> Vec<String> {
    nodes.flat_map(Node::each).filter_map(|name| name.text().ok()).map(text::fold).collect()
}

impl Addition {
    fn of_script(name: &str, nodes: &[Node], is_game: bool) -> Self {
        // The shop and the phase for answers come with special moves, and do nothing without them.
        let serves_specials = |node: &&Node| node.get("shop").or(node.get("answer_phase")).is_some();
        let servants: Vec<_> = nodes.iter().filter(serves_specials).map(Node::file).collect();
        let mut own = nodes.iter().filter(|node| !servants.contains(&node.file()));
        let specials = nodes.iter().filter(|node| &*node.key == "special" && !node.says("amends"));
        let specials = names(specials.filter_map(|node| node.get("name")));
        Self {
            name: name.into(),
            harmless_to: names(nodes.iter().filter_map(|node| node.get("harmless_to"))),
            changes_the_game: !is_game && own.any(|node| changes_the_game(node, !specials.is_empty())),
            specials,
        }
    }

    fn of_variant(variant: &Variant, file: &str) -> Self {
        let own = |key| variant.layers(key).iter().filter(|layer| layer.file() == Some(file));
        let pieces = own("pieces").filter(|layer| !is_army(layer));
        let mut kinds = pieces.flat_map(|layer| layer.entries().unwrap_or_default());
        Self {
            name: stem(file),
            harmless_to: names(own("harmless_to")),
            changes_the_game: kinds.any(|(_, kind)| has_key_besides(kind, &IDLE_KEYS))
                || own("board").any(|board| has_key_besides(board, &IDLE_KEYS)),
            specials: Vec::new(),
        }
    }
}

impl Harms {
    /// Each script comes with its name, the game first.
    pub fn new(variant: &Variant, scripts: &[(String, &[Node])]) -> Self {
        let scripts =
            scripts.iter().enumerate().map(|(index, (name, nodes))| Addition::of_script(name, nodes, index == 0));
        let variants = variant.files.iter().map(|file| Addition::of_variant(variant, file));
        Self(scripts.chain(variants).collect())
    }

    fn possibly_harming(&self, ending: &str) -> impl Iterator<Item = &Addition> {
        let ending = text::fold(ending);
        self.0.iter().filter(move |addition| !addition.harmless_to.contains(&ending))
    }

    /// The first file, other than the ending's own script, that changes the game and does not say it is harmless.
    pub fn spoiler_of(&self, ending: &str, own_script: &str) -> Option<String> {
        let is_spoiler = |addition: &&Addition| addition.changes_the_game && addition.name != own_script;
        self.possibly_harming(ending).find(is_spoiler).map(|addition| addition.name.clone())
    }

    /// The special moves that do not say they are harmless, by their folded names.
    pub fn threats_to(&self, ending: &str) -> Vec<String> {
        self.possibly_harming(ending).flat_map(|addition| addition.specials.clone()).collect()
    }
}
