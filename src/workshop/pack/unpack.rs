//! Gives back the files of a pack. It may be a stranger's, so nothing is written outside one folder, or over a file.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::whole::BEFORE_VARIANTS_NAME;
use crate::base::{Error, Place, Result, files, image, text};
use crate::variant::{Node, Recipe, addon, is_path, stem, toml_file};

/// The sorts of file that rules are made of. A pack can put no other anywhere, such as one that a shell would run.
pub const EXTENSIONS: [&str; 7] = ["lua", "toml", "play", "txt", "svg", "png", "model"];
const MOST_FILES: usize = 500;

pub struct Unpacked {
    /// Each file's path inside the folder, and its text.
    pub files: IndexMap<String, String>,
    pub content: Content,
}

/// How what was packed is named, from within the folder.
pub enum Content {
    Variant(Recipe),
    Addon(String),
}

pub fn checked_path(path: &str) -> Result<String> {
    let inside = addon::inside_path(path)?;
    if !EXTENSIONS.iter().any(|extension| files::has_extension(&inside, extension)) {
        return Err(Error::file(format!("`{path}` must end in .{}", text::join(EXTENSIONS, ", ."))));
    }
    Ok(inside)
}

impl Unpacked {
    pub fn of(pack: &Place) -> Result<Self> {
        let document = toml_file::parse(pack)?;
        let no_pack = || Error::file("this is not a pack, since it has no `[files]`").at(pack);
        let entries = document.get("files").ok_or_else(no_pack)?.entries()?;
        if entries.len() > MOST_FILES {
            return Err(Error::limit(format!("a pack may have at most {MOST_FILES} files")).at(pack));
        }
        let mut files = IndexMap::new();
        for (key, content) in entries {
            let path = checked_path(key).map_err(|error| content.blame(error))?;
            image::bytes_of_text(Path::new(&path), content.text()?).map_err(|error| content.error(error.message()))?;
            if let Some(other) = files.keys().find(|other: &&String| clash(other, &path)) {
                return Err(content.error(format!("`{other}` and `{path}` cannot both be written")));
            }
            files.insert(path, content.text()?.to_owned());
        }
        let content = match document.get(addon::ADDS) {
            Some(script) => {
                Content::Addon(as_named(&checked_path(script.text()?).map_err(|error| script.blame(error))?))
            }
            None => Content::Variant(recipe_of(pack, &document, &mut files)?),
        };
        Ok(Self { files, content })
    }

    pub fn write_into(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut wanted = Vec::new();
        for (inside, text) in &self.files {
            let path = folder.join(inside);
            let mut steps = path.ancestors().take_while(|step| *step != folder);
            if let Some(link) = steps.find(|step| step.is_symlink()) {
                return Err(Error::file("it is a link, and may lead out of the folder").at(&files::whole(link)));
            }
            let bytes = image::bytes_of_text(&path, text)?;
            wanted.push((path, bytes));
        }
        files::create(&wanted)?;
        Ok(wanted.into_iter().map(|(path, _)| path).collect())
    }
}

/// Some file systems take no notice of letter case, and none has a file that is a folder too.
fn clash(one: &str, other: &str) -> bool {
    let (one, other) = (PathBuf::from(one.to_lowercase()), PathBuf::from(other.to_lowercase()));
    one.starts_with(&other) || other.starts_with(&one)
}

fn as_named(path: &str) -> String {
    let is_on_shelf =
        ["scripts/specials", "scripts/rules"].iter().any(|shelf| Path::new(path).parent() == Some(shelf.as_ref()));
    if is_on_shelf { stem(path) } else { format!("./{path}") }
}

/// Gives the packed variant its own name back. Whatever else the pack says, but for `with`, becomes one more variant.
fn recipe_of(pack: &Place, document: &Node, files: &mut IndexMap<String, String>) -> Result<Recipe> {
    let mut rest: toml::Table = pack.text.parse().map_err(|cause| Error::file(format!("{cause}")).at(pack))?;
    rest.remove("files");
    rest.remove("with");
    let with = document.get("with").map_or(&[][..], Node::each).iter().map(|name| name.text().map(String::from));
    let with = with.collect::<Result<Vec<_>>>()?;
    let parent = document.get("extends").map(Node::text).transpose()?.map(|parent| restore_name(parent, files));
    if let Some(variant) = parent.clone().filter(|_| rest.len() == 1) {
        return Ok(Recipe { variant, with, ..Recipe::default() });
    }
    let parents_name = parent.as_deref().map_or("variant".into(), stem);
    rest.extend(parent.map(|parent| ("extends".into(), parent.into())));
    rest.insert("with".into(), with.into());
    let mut path = checked_path(&format!("{parents_name}-house.toml"))?;
    while files.keys().any(|other| clash(other, &path)) {
        path.insert_str(0, "my-");
    }
    let recipe = Recipe::named(&format!("./{path}"));
    files.insert(path, rest.to_string());
    Ok(recipe)
}

/// The name by which a pack's parent is played from the folder.
fn restore_name(parent: &str, files: &mut IndexMap<String, String>) -> String {
    let unprefixed = |path: &str| {
        let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        Some(format!("{folder}{}", file.strip_prefix(BEFORE_VARIANTS_NAME)?))
    };
    let key = if is_path(parent) { parent.into() } else { format!("variants/{parent}.toml") };
    let Ok(path) = checked_path(&key) else { return parent.into() };
    let is_free = |own: &String| checked_path(own).is_ok() && !files.keys().any(|other| clash(other, own));
    let (Some(own_path), Some(name)) = (unprefixed(&path).filter(is_free), unprefixed(parent)) else {
        return parent.into();
    };
    let Some(text) = files.shift_remove(&path) else { return parent.into() };
    files.insert(own_path, text);
    name
}
