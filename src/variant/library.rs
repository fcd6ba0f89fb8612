//! Finds variants and scripts: in the working folder, then on `HOUSERULES_PATH`, then in the binary.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::Dir;

use super::bundled::{SCRIPTS, VARIANTS, bundled};
use super::lookup::{Lookup, Meanings, choose};
use super::source::tidy;
use super::{Origin, Precedence, Shelf, Source, is_path, stem};
use crate::base::{Error, Place, Result, files, image, paths, text};

const PICTURES: &str = "scripts/pictures";

/// A folder whose `scripts` and `variants` are searched.
#[derive(Clone)]
struct Root {
    folder: PathBuf,
    /// Whether it may also hold its files directly, as one on `HOUSERULES_PATH` may.
    is_loose: bool,
}

/// Where a module or a picture may be.
enum Whereabouts<'a> {
    Beside(&'a Source, &'a str),
    Key(String),
}

impl Whereabouts<'_> {
    fn key(&self) -> String {
        match self {
            Self::Beside(script, file) => script.sibling(file),
            Self::Key(key) => key.clone(),
        }
    }
}

/// Finds files, and remembers which it found.
#[derive(Clone, Default)]
pub struct Library {
    /// What paths on a command line are relative to.
    base: PathBuf,
    /// `None` when only carried files may be used.
    roots: Option<Vec<Root>>,
    carried: RefCell<BTreeMap<String, Source>>,
    used: RefCell<BTreeMap<String, Source>>,
    /// What names meant in the game that the carried files come from.
    kept_meanings: Meanings,
    meanings: RefCell<Meanings>,
}

impl Library {
    pub fn new(base: &Path) -> Self {
        let extra = std::env::var_os("HOUSERULES_PATH").map(|paths| std::env::split_paths(&paths).collect::<Vec<_>>());
        let root = |folder: PathBuf| Root { is_loose: !folder.as_os_str().is_empty(), folder };
        let roots = [PathBuf::new()].into_iter().chain(extra.unwrap_or_default()).map(root).collect();
        Self { base: base.into(), roots: Some(roots), ..Self::default() }
    }

    /// Searches these folders too, before the working folder.
    pub fn searching(mut self, folders: &[String]) -> Result<Self> {
        for (index, name) in folders.iter().enumerate() {
            let folder = paths::resolve(&self.base, name);
            if !folder.is_dir() {
                return Err(Error::file(format!("there is no folder `{name}`, which `--path` names")));
            }
            self.roots.get_or_insert_default().insert(index, Root { folder, is_loose: false });
        }
        Ok(self)
    }

    /// A library of these files alone.
    pub fn of(files: &[Source]) -> Self {
        Self::default().carrying(files)
    }

    /// Takes these files in place of those of the same keys on disk.
    pub fn carrying(mut self, files: &[Source]) -> Self {
        for file in files {
            self.carried.get_mut().insert(file.key.clone(), Source { origin: Origin::Carried, ..file.clone() });
        }
        self
    }

    /// Has these names go on meaning the same carried files, whatever is on disk by now.
    pub fn keeping(self, meanings: &Meanings) -> Self {
        Self { kept_meanings: meanings.clone(), ..self }
    }

    pub fn meanings(&self) -> Meanings {
        self.meanings.borrow().clone()
    }

    /// Fails if a name would mean another file in a save, which has only the files that were used.
    pub fn insist_on_same_meanings_when_saved(files: &[Source], meanings: &Meanings) -> Result<()> {
        let saved = Self::of(files);
        for (lookup, key) in meanings {
            let asker = files.iter().find(|file| lookup.asker.as_ref() == Some(&file.key));
            let candidates = lookup.keys.iter().map(|key| saved.open_at(key.clone(), None));
            if let Some(other) = choose(candidates, asker)?.filter(|found| found.key != *key) {
                return Err(Error::refused(format!(
                    "`{}` means {key} in this game, and would also mean {}; rename one of them, or `reload` first",
                    lookup.name, other.key
                )));
            }
        }
        Ok(())
    }

    pub fn used(&self) -> Vec<Source> {
        self.used.borrow().values().cloned().collect()
    }

    /// The one of those that errors call by this name.
    pub fn used_file(&self, name: &str) -> Option<Source> {
        self.used.borrow().values().find(|file| &*file.place.file == name).cloned()
    }

    /// Carries a file that a pack has under this path.
    pub(super) fn unpack(&self, key: &str, path: &str, text: &str, pack: &Source) {
        let file = Source {
            key: key.into(),
            place: Place::file(&format!("{}:{path}", pack.place.file), text),
            origin: Origin::Carried,
            precedence: Precedence::of_users_file(key),
        };
        self.carried.borrow_mut().entry(key.into()).or_insert(file);
    }

    pub(super) fn carried(&self, key: &str) -> Option<Source> {
        self.carried.borrow().get(key).cloned().map(|file| self.remember(file))
    }

    /// Finds what a name or a path means. A path is relative to the file that it stands in, if any.
    pub fn find(&self, shelves: &[Shelf], name: &str, from: Option<&Source>) -> Result<Source> {
        let name = name.trim();
        if is_path(name) {
            return self.find_path(shelves, name, from);
        }
        // `GAME.PART` is a module in a game's folder.
        let loose = |name: &str| {
            [if name.contains('.') { Shelf::Games.key(&name.replace('.', "/")) } else { format!("scripts/{name}.lua") }]
        };
        let mut keys = Vec::new();
        for spelling in [name.to_owned(), text::fold(name), text::fold(name).replace('-', "_")] {
            keys.extend(shelves.iter().flat_map(|shelf| shelf.keys(&spelling)).chain(loose(&spelling)));
        }
        // A variant may extend the one of its own name that it stands in front of.
        let behind = |key: &str| from.filter(|from| from.key == key);
        let lookup = Lookup::new(name, from, keys.iter().map(|key| key_behind(key, behind(key))).collect());
        let candidates = keys.iter().map(|key| self.open(key, behind(key)));
        if let Some(found) = self.look_up(lookup, candidates, from)? {
            return Ok(found);
        }
        let what = text::join(shelves.iter().map(|shelf| shelf.noun()), " or ");
        let suggestion = text::suggestion(name, shelves.iter().flat_map(|&shelf| self.names(shelf)));
        let suggestion = if suggestion.is_empty() { "; `houserules list` shows what there is" } else { &suggestion };
        Err(Error::file(format!("there is no {what} `{name}`{suggestion}")))
    }

    fn look_up(
        &self,
        lookup: Lookup,
        candidates: impl Iterator<Item = Result<Option<Source>>>,
        asker: Option<&Source>,
    ) -> Result<Option<Source>> {
        let found = match self.kept_meanings.get(&lookup) {
            Some(key) => self.open_at(key.clone(), None)?,
            None => choose(candidates, asker)?,
        };
        let Some(found) = found else { return Ok(None) };
        self.meanings.borrow_mut().insert(lookup, found.key.clone());
        Ok(Some(self.remember(found)))
    }

    fn find_path(&self, shelves: &[Shelf], name: &str, from: Option<&Source>) -> Result<Source> {
        if !shelves.iter().any(|shelf| files::has_extension(name, shelf.extension())) {
            let endings = text::distinct(shelves.iter().map(|shelf| shelf.extension()));
            return Err(Error::file(format!("`{name}` should end in .{}", text::join(endings, " or ."))));
        }
        let found = match from {
            Some(from) => self.open_beside(from, name)?,
            None => {
                let key = tidy(&if Path::new(name).is_absolute() { name.into() } else { format!("./{name}") });
                self.open_at(key, self.roots.is_some().then(|| paths::resolve(&self.base, name)))?
            }
        };
        let found = found.ok_or_else(|| Error::file(format!("there is no file `{name}`")))?;
        Ok(self.remember(found))
    }

    /// Finds a model by its path from the variant that names it. A bundled one is found from any variant.
    pub(super) fn model(&self, path: &str, from: &Source) -> Result<Source> {
        let found = match self.open_beside(from, path)? {
            Some(found) => Some(found),
            None => self.open(&tidy(&format!("variants/{path}")), None)?.filter(|_| path.starts_with("models/")),
        };
        let found = found
            .ok_or_else(|| Error::file(format!("there is no file `{path}`; `houserules train` writes a model")))?;
        Ok(self.remember(found))
    }

    /// Finds a picture: beside the file that names it, under `scripts/pictures/`, or else beside one of the scripts.
    pub fn picture(&self, name: &str, named_in: Option<&str>, scripts: &[&Source]) -> Result<Source> {
        let path = tidy(name.trim());
        let path = path.trim_start_matches("./");
        if path.split('/').any(|part| part.is_empty() || part == ".." || part.contains(':')) {
            return Err(Error::file(format!(
                "`{name}` is out of reach; put the picture beside this file, or into `{PICTURES}`"
            )));
        }
        let from = named_in.and_then(|file| self.used_file(file));
        let mut places = Vec::from_iter(from.iter().map(|from| Whereabouts::Beside(from, path)));
        places.push(Whereabouts::Key(format!("{PICTURES}/{path}")));
        places.extend(scripts.iter().map(|script| Whereabouts::Beside(script, path)));
        let missing = || Error::file(format!("there is no picture `{name}` beside this file, or in `{PICTURES}`"));
        self.look_in(name, places, from.as_ref())?.ok_or_else(missing)
    }

    pub fn layout(&self, name: &str) -> Result<Option<Source>> {
        if is_path(name) { Ok(None) } else { self.open(&format!("variants/layouts/{name}.txt"), None) }
    }

    /// Finds a module for `require`: beside the script that asks, under `scripts/` or `scripts/lib/`, or else beside
    /// one of the scripts that led to the one that asks.
    pub fn module(&self, name: &str, from: &Source, requirers: &[Source]) -> Result<Source> {
        let parts: Vec<&str> =
            name.strip_prefix("./").unwrap_or(name).trim_end_matches(".lua").split(['.', '/']).collect();
        if parts.iter().any(|part| {
            part.is_empty() || !part.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
        }) {
            return Err(Error::script(format!(
                "`{}` is not a module's name, such as `lib.shop`; scripts cannot reach other files",
                text::clip(name, 64)
            )));
        }
        let path = parts.join("/");
        let files = [format!("{path}.lua"), format!("{path}/init.lua")];
        if let Some(found) = self.open_module(name, &files, from, requirers)? {
            return Ok(found);
        }
        let known = SCRIPTS
            .get_dir("lib")
            .into_iter()
            .flat_map(Dir::files)
            .map(|file| format!("lib.{}", stem(&file.path().to_string_lossy())));
        Err(Error::script(format!("there is no module `{name}`{}", text::suggestion(name, known))))
    }

    fn open_module(&self, name: &str, files: &[String], from: &Source, requirers: &[Source]) -> Result<Option<Source>> {
        let mut places = Vec::new();
        for file in files {
            if from.sibling(file) != from.key {
                places.push(Whereabouts::Beside(from, file));
            }
            places.push(Whereabouts::Key(format!("scripts/{file}")));
            places.push(Whereabouts::Key(format!("scripts/lib/{file}")));
        }
        // A script in `kit/` may name its neighbour `kit.NAME`, even when nothing outside has required it.
        let own_folder = from.key.rsplit('/').nth(1).map(|folder| format!("{folder}/"));
        for file in files {
            places.extend(requirers.iter().map(|requirer| Whereabouts::Beside(requirer, file)));
            if let Some(neighbour) = own_folder.as_ref().and_then(|folder| file.strip_prefix(folder)) {
                places.push(Whereabouts::Beside(from, neighbour));
            }
        }
        self.look_in(name, places, Some(from))
    }

    fn look_in(&self, name: &str, places: Vec<Whereabouts>, from: Option<&Source>) -> Result<Option<Source>> {
        let places = with_places_in_pack(places, from);
        let lookup = Lookup::new(name, from, places.iter().map(Whereabouts::key).collect());
        let open = |place: Whereabouts| match place {
            Whereabouts::Beside(script, file) => self.open_beside(script, file),
            Whereabouts::Key(key) => self.open(&key, None),
        };
        self.look_up(lookup, places.into_iter().map(open), from)
    }

    fn open_beside(&self, from: &Source, relative: &str) -> Result<Option<Source>> {
        let key = from.sibling(relative);
        let on_disk = from.path().and_then(Path::parent).map(|folder| paths::resolve(folder, relative));
        self.open_at(key.clone(), on_disk)?.map_or_else(
            || if key.starts_with("scripts/") { self.open(&key, None) } else { Ok(None) },
            |found| Ok(Some(found)),
        )
    }

    /// The files on disk that a key may stand for, under each root in turn.
    fn paths_of(&self, key: &str) -> impl Iterator<Item = PathBuf> {
        let file_name = key.rsplit('/').next().unwrap_or(key);
        let is_loose = key.matches('/').count() == 1;
        let places = move |root: &Root| {
            [Some(root.folder.join(key)), (is_loose && root.is_loose).then(|| root.folder.join(file_name))]
        };
        self.roots.iter().flatten().flat_map(places).flatten().filter(|path| path.is_file())
    }

    /// Opens a key under the first root that has it, other than the file `behind`.
    fn open(&self, key: &str, behind: Option<&Source>) -> Result<Option<Source>> {
        let on_disk = self.paths_of(key).find(|path| behind.is_none_or(|behind| behind.path() != Some(path)));
        let own_key = key_behind(key, behind);
        if let Some(found) = self.open_at(own_key.clone(), on_disk)? {
            return Ok(Some(found));
        }
        let precedence = if behind.is_some() { Precedence::Fixed } else { Precedence::Bundled };
        let source = |text| Source { key: own_key, place: Place::file(key, text), origin: Origin::Bundled, precedence };
        Ok(bundled(key).filter(|_| self.roots.is_some()).map(source).or_else(|| behind.cloned()))
    }

    fn open_at(&self, key: String, on_disk: Option<PathBuf>) -> Result<Option<Source>> {
        if let Some(carried) = self.carried.borrow().get(&key) {
            return Ok(Some(carried.clone()));
        }
        let Some(path) = on_disk.filter(|path| path.exists()) else { return Ok(None) };
        let place = Place::file(&tidy(&path.to_string_lossy()), &image::read_as_text(&path)?);
        let precedence = Precedence::of_users_file(&key);
        Ok(Some(Source { key, place, origin: Origin::Disk(path), precedence }))
    }

    fn remember(&self, source: Source) -> Source {
        self.used.borrow_mut().insert(source.key.clone(), source.clone());
        source
    }

    /// The names on a shelf, in order.
    pub fn names(&self, shelf: Shelf) -> Vec<String> {
        let mut paths = Self::bundled_paths(shelf);
        for root in self.roots.iter().flatten() {
            let loose = (shelf == Shelf::Variants && root.is_loose).then(|| root.folder.clone());
            let entries = [root.folder.join(shelf.folder())]
                .into_iter()
                .chain(loose)
                .filter_map(|folder| folder.read_dir().ok())
                .flatten();
            let is_entry = |path: &PathBuf| {
                files::has_extension(path, shelf.extension())
                    || (shelf == Shelf::Games && path.join("init.lua").is_file())
            };
            paths.extend(entries.flatten().map(|entry| entry.path()).filter(is_entry));
        }
        Self::sorted_names(&paths)
    }

    pub fn bundled_names(shelf: Shelf) -> Vec<String> {
        Self::sorted_names(&Self::bundled_paths(shelf))
    }

    /// The keys of the built-in files below a folder such as `scripts/games/NAME`.
    pub fn bundled_keys(folder: &str) -> Vec<String> {
        let files =
            folder.strip_prefix("scripts/").and_then(|folder| SCRIPTS.get_dir(folder)).into_iter().flat_map(Dir::files);
        files.map(|file| tidy(&format!("scripts/{}", file.path().display()))).collect()
    }

    fn bundled_paths(shelf: Shelf) -> Vec<PathBuf> {
        let folder = shelf.folder().strip_prefix("scripts/").map_or(Some(&VARIANTS), |name| SCRIPTS.get_dir(name));
        let entries = folder
            .into_iter()
            .flat_map(Dir::entries)
            .filter(|entry| shelf == Shelf::Games || entry.as_file().is_some());
        entries.map(|entry| entry.path().to_owned()).collect()
    }

    fn sorted_names(paths: &[PathBuf]) -> Vec<String> {
        let names: std::collections::BTreeSet<_> = paths.iter().map(|path| stem(&path.to_string_lossy())).collect();
        names.into_iter().collect()
    }
}

/// A packed script looks in its pack first, wherever it would have looked in its author's folder.
fn with_places_in_pack<'a>(places: Vec<Whereabouts<'a>>, asker: Option<&Source>) -> Vec<Whereabouts<'a>> {
    let Some(pack) = asker.and_then(Source::pack) else { return places };
    let in_pack = |place: &Whereabouts<'a>| match place {
        Whereabouts::Beside(script, file) => Whereabouts::Beside(script, file),
        Whereabouts::Key(key) => Whereabouts::Key(format!("{pack}/{key}")),
    };
    let mut all: Vec<_> = places.iter().map(in_pack).collect();
    all.extend(places.into_iter().filter(|place| matches!(place, Whereabouts::Key(_))));
    all
}

/// A file that another of the same key stands in front of is known by a key of its own.
fn key_behind(key: &str, front: Option<&Source>) -> String {
    if front.is_some() { format!("parent/{key}") } else { key.to_owned() }
}
