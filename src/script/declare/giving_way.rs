//! Declarations that are left out of some games: those that say `yields`, and those that say `only_with`.

use super::reader::Declared;
use crate::base::{Result, text};
use crate::variant::{Node, Variant};

pub fn drop_unwanted(declared: Vec<Declared>, variant: &Variant) -> Result<Vec<Declared>> {
    let mut kept = Vec::new();
    for own in &declared {
        let others = declared.iter().filter(|other| !std::ptr::eq(*other, own)).map(|other| &other.node);
        if !is_name_taken(&own.node, others)? && !has_wrong_company(own, variant)? {
            kept.push(own.clone());
        }
    }
    Ok(kept)
}

/// Whatever is not text here is reported when the declaration is read.
fn typed_names(node: &Node) -> Vec<String> {
    let is_typed = matches!(&*node.key, "move" | "special" | "shortcut");
    let names = ["name", "title", "aliases"].into_iter().filter_map(|key| node.get(key)).flat_map(Node::each);
    names.filter(|_| is_typed).filter_map(|name| name.text().ok()).map(text::fold).collect()
}

fn option_names(node: &Node) -> Vec<String> {
    let options = node.get("options").and_then(|options| options.entries().ok()).unwrap_or_default();
    options.iter().map(|(name, _)| text::fold(name)).collect()
}

fn is_name_taken<'a>(node: &Node, others: impl Iterator<Item = &'a Node>) -> Result<bool> {
    if !node.get("yields").map_or(Ok(false), Node::flag)? {
        return Ok(false);
    }
    let names_of = if &*node.key == "move" { typed_names } else { option_names };
    let own = names_of(node);
    for other in others {
        let is_about_it = &*node.key == "move" && other.key == node.key && other.says("amends");
        if !is_about_it && !other.says("yields") && names_of(other).iter().any(|name| own.contains(name)) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn has_wrong_company(declared: &Declared, variant: &Variant) -> Result<bool> {
    let Some(allowed) = declared.node.get("only_with") else { return Ok(false) };
    let allowed: Vec<String> = allowed.names()?.iter().map(|name| text::fold(name)).collect();
    let own_file = declared.node.place.as_ref().map(|place| &place.file);
    let mut others = variant.addons.iter().filter(|addon| Some(&addon.place.file) != own_file);
    Ok(others.any(|addon| !allowed.contains(&text::fold(&addon.name()))))
}
