//! `list`: the variants, special moves and house rules, each with one line and where it comes from.

use std::path::Path;

use serde::Serialize;

use super::playing::no_arguments;
use super::{Reply, Session};
use crate::base::{Result, text};
use crate::lua::Host;
use crate::render::table;
use crate::variant::{Library, Recipe, Shelf, Source, Variant};

const OWN: &str = "Your own";

#[derive(Serialize)]
pub struct Listing {
    pub name: String,
    about: String,
    /// `bundled`, or a path.
    source: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    family: String,
    #[serde(skip)]
    order: i64,
}

/// The help in a script's own declaration.
fn help(script: &Source, library: &Library) -> Result<String> {
    let declared = Host::declarations(script, &mut library.clone())?;
    let own = declared.iter().rfind(|node| matches!(&*node.key, "define" | "special" | "rule"));
    Ok(own.and_then(|node| node.get("help")?.text().ok()).unwrap_or("").into())
}

fn listing(shelf: Shelf, name: String, library: &Library) -> Listing {
    let shelves = if shelf == Shelf::Variants { vec![shelf, Shelf::Games] } else { vec![shelf] };
    let file = library.find(&shelves, &name, None);
    let path = file.as_ref().ok().and_then(Source::path).map(|path| path.display().to_string());
    let described = file.and_then(|file| match shelf {
        Shelf::Variants => {
            let variant = Variant::resolve(&Recipe::named(&name), library)?;
            Ok((
                if variant.about.is_empty() { help(&variant.game, library)? } else { variant.about },
                variant.family,
                variant.order,
            ))
        }
        _ => Ok((help(&file, library)?, String::new(), 0)),
    });
    let (about, family, order) =
        described.unwrap_or_else(|error| (format!("(broken: {})", error.message()), String::new(), i64::MAX));
    let is_stray = shelf == Shelf::Variants
        && (family.is_empty() || (path.is_some() && !Library::bundled_names(shelf).contains(&name)));
    let (family, order) = if is_stray { (OWN.into(), i64::MAX) } else { (family, order) };
    Listing {
        name,
        about: text::one_line(&about, 200),
        source: path.unwrap_or_else(|| "bundled".into()),
        family,
        order,
    }
}

pub fn shelf(shelf: Shelf) -> Vec<Listing> {
    let library = Library::new(Path::new(""));
    let mut names = library.names(shelf);
    names.extend(library.names(Shelf::Games).into_iter().filter(|_| shelf == Shelf::Variants));
    names.sort();
    names.dedup();
    let mut listings: Vec<_> = names.into_iter().map(|name| listing(shelf, name, &library)).collect();
    listings.sort_by_key(|listing| (listing.order, listing.family.clone()));
    listings
}

fn section(title: &str, listings: &[Listing], width: usize) -> String {
    let about = |listing: &Listing| {
        if listing.source == "bundled" {
            listing.about.clone()
        } else {
            format!("{} ({})", listing.about, listing.source)
        }
    };
    format!(
        "{title}\n{}\n",
        table(&listings.iter().map(|listing| vec![listing.name.clone(), about(listing)]).collect::<Vec<_>>(), width)
    )
}

pub fn list(width: usize) -> Reply {
    let [variants, specials, rules] = [Shelf::Variants, Shelf::Specials, Shelf::Rules].map(shelf);
    let families =
        variants.chunk_by(|a, b| a.family == b.family).map(|family| section(&family[0].family, family, width));
    let addons = [
        section("Special moves (add one with --with)", &specials, width),
        section("House rules (add one with --with)", &rules, width),
    ];
    let reply =
        families.chain(addons).fold(Reply::default(), Reply::and).and("All are bundled, except where a path is given.");
    [("variants", variants), ("specials", specials), ("rules", rules)]
        .into_iter()
        .fold(reply, |reply, (name, listings)| reply.field(name, serde_json::json!(listings)))
}

/// The variants' names by family, to fit on one screen.
pub fn welcome(width: usize) -> Reply {
    let variants = shelf(Shelf::Variants);
    let row = |family: &[Listing]| {
        vec![family[0].family.clone(), text::join(family.iter().map(|listing| &listing.name), ", ")]
    };
    let rows: Vec<_> = variants.chunk_by(|a, b| a.family == b.family).map(row).collect();
    Reply::text(table(&rows, width)).and("\nStart with `play VARIANT`. `list` says more, and `help` what else to type.")
}

impl Session {
    pub(super) fn list(&mut self, arguments: &str) -> Result<Reply> {
        no_arguments("list", arguments).map(|()| list(self.screen.text_width()))
    }
}
