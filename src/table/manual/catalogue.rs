//! `list`: the variants, special moves and house rules, each with one line and where it comes from.

use std::path::Path;

use serde::Serialize;

use crate::base::{Cancel, Result, text};
use crate::script;
use crate::variant::{Library, Recipe, Shelf, Source, Variant};

const OWN: &str = "Your own";

#[derive(Serialize)]
pub struct Catalogue {
    pub variants: Vec<Listing>,
    pub specials: Vec<Listing>,
    pub rules: Vec<Listing>,
}

impl Catalogue {
    pub fn read(cancel: &Cancel) -> Self {
        let [variants, specials, rules] =
            [Shelf::Variants, Shelf::Specials, Shelf::Rules].map(|own| shelf(own, cancel));
        Self { variants, specials, rules }
    }
}

#[derive(Serialize)]
pub struct Listing {
    pub name: String,
    pub about: String,
    /// `bundled`, or a path.
    pub source: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub family: String,
    #[serde(skip)]
    order: i64,
}

/// The help in a script's last declaration of its own, or else in the last of the modules that it requires.
fn help(file: &Source, library: &Library, cancel: &Cancel) -> Result<String> {
    let declared = script::declarations(file, &mut library.clone(), cancel)?;
    let described = || declared.iter().filter(|node| matches!(&*node.key, "define" | "special" | "rule"));
    let own = described().rfind(|node| node.place.as_ref().is_some_and(|place| place.file == file.place.file));
    let chosen = own.or_else(|| described().next_back());
    Ok(chosen.and_then(|node| node.get("help")?.text().ok()).unwrap_or("").into())
}

fn listing(shelf: Shelf, name: String, library: &Library, cancel: &Cancel) -> Listing {
    let shelves = if shelf == Shelf::Variants { vec![shelf, Shelf::Games] } else { vec![shelf] };
    let file = library.find(&shelves, &name, None);
    let path = file.as_ref().ok().and_then(Source::path).map(|path| path.display().to_string());
    let described = file.and_then(|file| match shelf {
        Shelf::Variants => {
            let variant = Variant::resolve(&Recipe::named(&name), library)?;
            Ok((
                if variant.about.is_empty() { help(&variant.game, library, cancel)? } else { variant.about },
                variant.family,
                variant.order,
            ))
        }
        _ => Ok((help(&file, library, cancel)?, String::new(), 0)),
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

/// In the order in which they are shown.
pub fn shelf(shelf: Shelf, cancel: &Cancel) -> Vec<Listing> {
    let library = Library::new(Path::new(""));
    let mut names = library.names(shelf);
    names.extend(library.names(Shelf::Games).into_iter().filter(|_| shelf == Shelf::Variants));
    names.sort();
    names.dedup();
    let mut listings: Vec<_> = names.into_iter().map(|name| listing(shelf, name, &library, cancel)).collect();
    listings.sort_by_key(|listing| (listing.order, listing.family.clone()));
    listings
}
