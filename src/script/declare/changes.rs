//! Notes what each added script does to the endings, checks and verbs.

use super::goals::is_off;
use crate::base::text;
use crate::rules::{Change, ChangeSort};
use crate::variant::{Node, Variant};

/// `scripts` has the name and the declarations of each of the variant's scripts.
pub fn read(variant: &Variant, scripts: &[(String, &[Node])]) -> Vec<Change> {
    let mut changes = Vec::new();
    for (source, (name, nodes)) in variant.scripts().zip(scripts).skip(1) {
        for (subject, sort) in nodes.iter().flat_map(of_declaration) {
            changes.push(Change { subject: text::fold(subject), sort, by: name.clone(), key: source.key.clone() });
        }
    }
    changes
}

/// Whatever is ill-formed here is reported where the declaration is read.
fn of_declaration(node: &Node) -> Vec<(&str, ChangeSort)> {
    let entries = |key| node.get(key).and_then(|table| table.entries().ok()).unwrap_or_default();
    let waived = node.get("waive").map_or(&[][..], Node::each).iter().filter_map(|name| name.text().ok());
    let mut changes: Vec<_> = waived.map(|name| (name, ChangeSort::Waived)).collect();
    changes.extend(entries("wrap").iter().map(|(verb, _)| (&**verb, ChangeSort::Wrapped)));
    for (goal, value) in entries("goals") {
        changes.push(match &**goal {
            _ if is_off(value) => (goal, ChangeSort::Waived),
            "line" | "line_of" => ("line", ChangeSort::Redeclared),
            _ => (goal, ChangeSort::Added),
        });
    }
    let name = node.get("name").and_then(|name| name.text().ok());
    let sort = match &*node.key {
        "ending" | "check" | "verb" if node.says("amends") || node.says("replaces") => Some(ChangeSort::Redeclared),
        "ending" => Some(ChangeSort::Added),
        _ => None,
    };
    changes.extend(name.zip(sort));
    changes
}
