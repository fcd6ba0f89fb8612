//! The pack of one special move or house rule, with its modules, pictures and scenarios.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::files_table;
use crate::base::{Error, Result, files, text};
use crate::engine::Engine;
use crate::table::{Play, strip_comment};
use crate::variant::{Library, Source, addon, files_behind, toml_file};

const HEADING: &str = ", with the files that it needs. Add it to a game with `--with FILE`.";

/// `engine` has loaded the script, and so knows what that uses.
pub(super) fn text(script: &Source, engine: &Engine) -> Result<String> {
    if script.pack().is_some() {
        return Err(Error::syntax("that is a pack already; `houserules unpack` gives its files back"));
    }
    let home = Home::of(script);
    let keys = files_behind(&script.key, &engine.meanings);
    let is_own = |source: &&Source| keys.contains(&source.key) && !source.is_as_bundled();
    let mut packed = BTreeMap::new();
    for source in engine.edition.sources.iter().filter(is_own).chain([script]) {
        packed.insert(home.path_in_pack(&source.key)?, source.place.text.to_string());
    }
    for (path, scenario) in home.scenarios_of(script) {
        packed.insert(home.path_in_pack(&path.to_string_lossy())?, scenario);
    }
    let name = text::one_line(&script.name(), 80);
    let own_path = toml_file::quoted(&home.path_in_pack(&script.key)?);
    let table = files_table(packed.iter().map(|(path, text)| (&**path, &**text)));
    Ok(format!("# {name}{HEADING}\n{} = {own_path}\n{table}", addon::ADDS))
}

/// The folder that a pack's paths are from: the working folder, or else that of a script which lies outside it.
struct Home(Option<String>);

impl Home {
    fn of(script: &Source) -> Self {
        let folder = script.key.rsplit_once('/').map(|(folder, _)| format!("{folder}/"));
        Self(folder.filter(|_| addon::inside_path(&script.key).is_err()))
    }

    fn path_in_pack(&self, key: &str) -> Result<String> {
        addon::inside_path(self.0.as_ref().and_then(|folder| key.strip_prefix(folder)).unwrap_or(key))
    }

    /// Those that add the script to a game, from `tests` and from beside the script.
    fn scenarios_of(&self, script: &Source) -> Vec<(PathBuf, String)> {
        let tests = PathBuf::from(format!("{}tests", self.0.as_deref().unwrap_or("")));
        let mut paths = files::find(&tests, "play").unwrap_or_default();
        let folder = script.key.rsplit_once('/').map_or(".", |(folder, _)| folder);
        let neighbours = Path::new(folder).read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        paths.extend(neighbours.filter(|path| files::has_extension(path, "play")));
        let read = |path: PathBuf| Some((files::read(&path, files::LARGEST_SOURCE).ok()?, path));
        let scenarios = paths.into_iter().filter_map(read).map(|(scenario, path)| (path, scenario));
        scenarios.filter(|(path, scenario)| adds(scenario, path, script)).collect()
    }
}

fn adds(scenario: &str, path: &Path, script: &Source) -> bool {
    let library = Library::new(path.parent().unwrap_or(Path::new("")));
    let is_script = |name: &str| addon::find(&library, name, None).is_ok_and(|found| found.is_same_file(script));
    scenario.lines().any(|line| {
        let (word, rest) = strip_comment(line).split_once(char::is_whitespace).unwrap_or_default();
        match &*text::fold(word.trim_start_matches(':')) {
            "play" => Play::read(rest).is_ok_and(|play| play.flags.with.iter().any(|name| is_script(name))),
            "with" => is_script(rest),
            _ => false,
        }
    })
}
