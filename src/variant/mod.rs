//! Variants: finding files, reading TOML, and following `extends`.

pub mod addon;
mod board;
mod board_look;
mod bundled;
mod color;
mod edges;
mod library;
mod lookup;
mod model_file;
mod node;
mod points;
mod precedence;
mod shelf;
mod source;
pub mod toml_file;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use board::{Board, read_size};
pub use board_look::read_board_look;
pub use bundled::bundled;
pub use color::{COLORS, read_color};
pub use edges::pairs as pairs_of_cells;
pub use library::Library;
pub use lookup::{Meanings, files_behind};
pub use model_file::{Leaves, Method, ModelFile, Tables};
pub use node::{Fields, Item, Node};
pub use precedence::Precedence;
use serde::{Deserialize, Serialize};
pub use shelf::Shelf;
pub use source::{Origin, Source, is_path, stem, tidy};

use crate::base::{Error, Result, files, text};

const DEEPEST_EXTENDS: usize = 32;
/// The keys that are laid over what the scripts declare.
const LAYERS: [&str; 10] =
    ["options", "prices", "worths", "board", "seats", "pieces", "pictures", "simulations", "start", "harmless_to"];

/// A variant as a person names it: the `play` line without seed and bots.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub variant: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<String>,
    /// What the command `without` has taken out. No game begins so, and a `play` line has no flag for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<String>,
    /// Each as `KEY=VALUE`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<String>,
    /// Folders in which names are looked for first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<String>,
}

impl Recipe {
    pub fn named(variant: &str) -> Self {
        Self { variant: variant.into(), ..Self::default() }
    }

    /// Another variant as its file has it, which is looked for in the same folders as this one.
    pub fn for_comparison(&self, variant: &str) -> Self {
        Self { path: self.path.clone(), ..Self::named(variant) }
    }
}

impl std::fmt::Display for Recipe {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let quoted =
            |word: &str| if word.contains([' ', '\'', '#', '\t']) { format!("\"{word}\"") } else { word.to_owned() };
        write!(f, "{}", quoted(&self.variant))?;
        for name in &self.with {
            write!(f, " --with {}", quoted(name))?;
        }
        for setting in &self.set {
            write!(f, " --set {}", quoted(setting))?;
        }
        for folder in &self.path {
            write!(f, " --path {}", quoted(folder))?;
        }
        Ok(())
    }
}

/// What `rules` says in place of the game's own text.
pub struct OwnRules {
    pub text: String,
    /// The keys of the scripts that had been added when it was written.
    pub addons: Vec<String>,
}

/// A variant with its ancestors and the command line's flags folded in.
pub struct Variant {
    pub name: String,
    /// Its ancestors' names, oldest first, and then its own.
    pub lineage: Vec<String>,
    /// That of the file that it is named after.
    pub key: String,
    pub about: String,
    /// The keys of the scripts that had been added when that was written.
    pub addons_of_about: Vec<String>,
    pub family: String,
    /// Where its family comes in `list`.
    pub order: i64,
    /// Whether `check` tries a lone special move or house rule on it.
    pub is_test_bed: bool,
    pub rules: Option<OwnRules>,
    pub notes: Vec<String>,
    /// The extensions of the records that `load` opens with it.
    pub opens: Vec<String>,
    pub game: Source,
    pub addons: Vec<Source>,
    /// What bots have learned about it, or about an ancestor.
    pub model: Option<Arc<ModelFile>>,
    /// The path of that, and the file that names it.
    named_model: Option<(Node, Source)>,
    /// The names of its scripts and variants, in the order in which they are laid over each other.
    pub files: Vec<Arc<str>>,
    /// How many of the oldest `options` layers may speak of house rules that were dropped since.
    pub outlived_options: usize,
    /// The same for `prices`.
    pub outlived_prices: usize,
    /// How many of the oldest `worths` layers are not the user's own, and so may speak of special moves that are gone.
    pub inherited_worths: usize,
    /// What the files lay over the scripts' declarations, oldest first.
    pub layers: BTreeMap<&'static str, Vec<Node>>,
}

impl Variant {
    pub fn resolve(recipe: &Recipe, library: &Library) -> Result<Self> {
        let mut variant = Self::named(&recipe.variant, None, library, &mut Vec::new())?;
        variant.addons.retain(|addon| !recipe.without.contains(&addon.name()));
        for name in &recipe.with {
            variant.add(addon::find(library, name, None)?);
        }
        for setting in &recipe.set {
            let malformed = || Error::syntax(format!("`--set {setting}` should be KEY=VALUE"));
            let (key, value) = setting.split_once('=').ok_or_else(malformed)?;
            let (layer, key) = text::fold(key)
                .strip_prefix("prices.")
                .map_or(("options", key.trim().into()), |name| ("prices", name.to_owned()));
            variant.layers.entry(layer).or_default().push(Node::setting(&key, value.trim()));
        }
        if !recipe.without.is_empty() {
            variant.outlived_options = usize::MAX;
            variant.outlived_prices = usize::MAX;
            variant.inherited_worths = usize::MAX;
        }
        variant.model = variant.read_model(recipe, library)?.map(Arc::new);
        Ok(variant)
    }

    /// A bundled model is for its own rules alone. A bot unlearns more slowly than it learns, so under others the model
    /// might mislead it.
    fn read_model(&self, recipe: &Recipe, library: &Library) -> Result<Option<ModelFile>> {
        let Some((node, file)) = &self.named_model else { return Ok(None) };
        let path = node.text()?;
        let is_bundled = file.precedence != Precedence::Own && bundled(&format!("variants/{path}")).is_some();
        let is_added_to = self.key != file.key || !recipe.with.is_empty();
        if is_bundled && (is_added_to || !file.is_as_bundled() || !self.game.is_as_bundled()) {
            return Ok(None);
        }
        let found = library.model(path, file).map_err(|error| node.blame(error))?;
        ModelFile::read(&found.place).map(Some)
    }

    pub fn layers(&self, key: &str) -> &[Node] {
        self.layers.get(key).map_or(&[], Vec::as_slice)
    }

    /// The game's script, and then those that are added.
    pub fn scripts(&self) -> impl Iterator<Item = &Source> {
        [&self.game].into_iter().chain(&self.addons)
    }

    fn of_game(game: Source) -> Self {
        Self {
            name: game.name(),
            lineage: Vec::new(),
            key: game.key.clone(),
            about: String::new(),
            addons_of_about: Vec::new(),
            family: String::new(),
            order: 0,
            is_test_bed: false,
            rules: None,
            notes: Vec::new(),
            opens: Vec::new(),
            files: vec![game.place.file.clone()],
            outlived_options: 0,
            outlived_prices: 0,
            inherited_worths: 0,
            game,
            addons: Vec::new(),
            model: None,
            named_model: None,
            layers: Default::default(),
        }
    }

    fn add(&mut self, addon: Source) {
        if !self.addons.iter().any(|known| known.is_same_file(&addon)) {
            self.files.push(addon.place.file.clone());
            self.addons.push(addon);
        }
    }

    fn named(name: &str, from: Option<&Source>, library: &Library, chain: &mut Vec<Source>) -> Result<Self> {
        let file = library.find(&[Shelf::Variants, Shelf::Games], name, from)?;
        if files::has_extension(&file.key, "lua") {
            return Ok(Self::of_game(file));
        }
        if let Some(first) = chain.iter().position(|earlier| earlier.is_same_file(&file)) {
            let cycle = text::join(chain[first..].iter().chain([&file]).map(Source::name), " → ");
            return Err(Error::file(format!("`extends` goes round in a cycle: {cycle}")));
        }
        if chain.len() >= DEEPEST_EXTENDS {
            return Err(Error::limit(format!("`extends` goes deeper than the limit of {DEEPEST_EXTENDS}")));
        }
        chain.push(file.clone());
        Self::from_file(&file, library, chain)
    }

    fn from_file(file: &Source, library: &Library, chain: &mut Vec<Source>) -> Result<Self> {
        let document = toml_file::parse(&file.place)?;
        if let Some(script) = document.get(addon::ADDS) {
            return Err(script.error("this pack holds a special move or house rule; add it to a game with `--with`"));
        }
        let mut fields = document.fields()?;
        let extends = fields.get("extends");
        let game = fields.get("game");
        let packed = fields.get("files");
        let with = fields.get("with");
        let without = fields.get("without");
        let about = fields.text("about")?;
        let family = fields.text("family")?;
        let notes = fields.text("notes")?;
        let opens = fields.get("opens").map_or(Ok(Vec::new()), Node::names)?;
        let order = fields.number("order", i64::MIN..=i64::MAX)?;
        let is_test_bed = fields.flag("test_bed")?;
        let rules = fields.text("rules")?;
        let layers = LAYERS.map(|key| (key, fields.get(key)));
        let army = fields.get("army");
        let model = fields.get("model");
        fields.finish()?;

        for (key, text) in packed.map_or(Ok(&[][..]), Node::entries)? {
            library.unpack(key, key, text.text()?, file);
        }
        // What a packed variant names is spelt as it was on its author's command line.
        let from = packed.is_none().then_some(file);
        let mut variant = match (extends, game) {
            (Some(parent), None) => {
                Self::named(parent.text()?, from, library, chain).map_err(|error| parent.blame(error))?
            }
            (None, Some(game)) => {
                Self::of_game(library.find(&[Shelf::Games], game.text()?, from).map_err(|error| game.blame(error))?)
            }
            (_, Some(game)) => return Err(game.error("a variant has `extends` or `game`, not both")),
            (None, None) => {
                return Err(Error::file("a variant needs `extends = \"VARIANT\"` or `game = \"SCRIPT\"`")
                    .at(&file.place.at_line(1)));
            }
        };
        for dropped in without.map_or(&[][..], Node::each) {
            let name = stem(dropped.text()?);
            let names = variant.addons.iter().map(Source::name).collect::<Vec<_>>();
            let absent =
                || dropped.error(text::unknown("special move or house rule in the parent called", &name, &names));
            variant.addons.remove(text::position(names.iter().map(String::as_str), &name).ok_or_else(absent)?);
            for prices in variant.layers.entry("prices").or_default().iter_mut() {
                prices.remove(&name);
            }
            variant.outlived_options = variant.layers("options").len();
        }
        for added in with.map_or(&[][..], Node::each) {
            variant.add(addon::find(library, added.text()?, from).map_err(|error| added.blame(error))?);
        }
        if let Some(path) = model {
            variant.named_model = Some((path.clone(), file.clone()));
        }
        if document.get("board").is_some_and(Board::has_shape) {
            for options in variant.layers.entry("options").or_default().iter_mut() {
                options.remove("size");
            }
        }
        variant.inherited_worths = if file.is_bundled() { usize::MAX } else { variant.layers("worths").len() };
        for (key, layer) in layers.into_iter().chain([("pieces", army)]) {
            variant.layers.entry(key).or_default().extend(layer.cloned());
        }
        variant.name = file.name();
        variant.key = file.key.clone();
        let addons: Vec<String> = variant.addons.iter().map(|addon| addon.key.clone()).collect();
        if let Some(about) = about {
            variant.about = about;
            variant.addons_of_about.clone_from(&addons);
        }
        variant.family = family.unwrap_or(variant.family);
        variant.order = order.unwrap_or(variant.order);
        variant.is_test_bed = is_test_bed == Some(true);
        variant.lineage.push(file.name());
        variant.rules = rules.map(|text| OwnRules { text, addons }).or(variant.rules);
        variant.notes.extend(notes);
        variant.opens = opens;
        variant.files.push(file.place.file.clone());
        Ok(variant)
    }
}
