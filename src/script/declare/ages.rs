//! Which of two settings was given later, where one is in a script and the other in a variant. The later one holds.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::variant::{Node, Variant};

pub struct Ages {
    /// How many files were laid before each.
    of_files: FxHashMap<Arc<str>, usize>,
    /// The declarations that say `amends` or `replaces`.
    overrides: Vec<Node>,
}

pub fn is_override(node: &Node) -> bool {
    node.says("amends") || node.says("replaces")
}

impl Ages {
    /// `declarations` has those of the game, and then those of each script that is added.
    pub fn new(variant: &Variant, declarations: &[Vec<Node>], are_variants_last: bool) -> Self {
        let mut of_files: FxHashMap<_, _> = variant.files.iter().cloned().zip(0..).collect();
        for (source, nodes) in variant.scripts().zip(declarations) {
            let age = if are_variants_last { 0 } else { of_files[&source.place.file] };
            of_files.insert(source.place.file.clone(), age);
            for place in nodes.iter().filter_map(|node| node.place.as_ref()) {
                of_files.entry(place.file.clone()).or_insert(age);
            }
        }
        Self { of_files, overrides: declarations.iter().flatten().filter(|node| is_override(node)).cloned().collect() }
    }

    /// What is in no file comes from `--set`, and is the latest of all.
    pub fn of(&self, node: &Node) -> usize {
        node.place.as_ref().map_or(usize::MAX, |place| self.of_files.get(&place.file).copied().unwrap_or(0))
    }

    pub fn oldest_first<'a>(&self, nodes: impl IntoIterator<Item = &'a Node>) -> Vec<&'a Node> {
        let mut nodes: Vec<&Node> = nodes.into_iter().collect();
        nodes.sort_by_key(|node| self.of(node));
        nodes
    }

    /// The amendments and replacements that came after a variant's setting.
    pub fn overrides_after(&self, setting: &Node) -> impl Iterator<Item = &Node> {
        let age = self.of(setting);
        self.overrides.iter().filter(move |node| self.of(node) > age)
    }
}
