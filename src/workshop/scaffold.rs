//! `new` and `copy`: files to start from. Neither overwrites anything.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::check;
use super::renaming::renamed;
use crate::base::{Cancel, Error, Result, files, text};
use crate::script::api;
use crate::variant::{Library, Recipe, Shelf, bundled};

static STOCK_SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/scenarios/stock");

const SHELVES: [Shelf; 4] = [Shelf::Specials, Shelf::Rules, Shelf::Variants, Shelf::Games];
const EDITOR_FILES: [(&str, &str); 2] =
    [(".luarc.json", include_str!("templates/luarc.json")), ("scripts/meta/houserules.lua", api::DEFINITIONS)];

pub struct NewFiles {
    pub files: Vec<PathBuf>,
    /// Commands to run next.
    pub next: Vec<String>,
}

fn templates(shelf: Shelf) -> (&'static str, &'static str) {
    match shelf {
        Shelf::Specials => (include_str!("templates/special.lua"), include_str!("templates/special.play")),
        Shelf::Rules => (include_str!("templates/rule.lua"), include_str!("templates/rule.play")),
        Shelf::Variants => (include_str!("templates/variant.toml"), include_str!("templates/variant.play")),
        Shelf::Games => (include_str!("templates/game.lua"), include_str!("templates/game.play")),
    }
}

/// Writes files, and what an editor needs to complete the Lua interface unless that is there already. The workbench's
/// editor needs nothing.
fn write(mut wanted: Vec<(PathBuf, String)>, next: Vec<String>) -> Result<NewFiles> {
    let is_lacking = |path: &str| !cfg!(target_family = "wasm") && Path::new(path).symlink_metadata().is_err();
    let lacking = EDITOR_FILES.iter().filter(|(path, _)| is_lacking(path));
    wanted.extend(lacking.map(|(path, text)| (path.into(), (*text).into())));
    files::create(&wanted)?;
    Ok(NewFiles { files: wanted.into_iter().map(|(path, _)| path).collect(), next })
}

/// The script and the scenario of a bundled special move or house rule, under a new name.
fn copied_model(shelf: Shelf, name: &str, typed_model: &str) -> Result<(String, String)> {
    let model = text::fold(typed_model);
    let models = models(shelf);
    let Some(script) = bundled(&shelf.key(&model)).filter(|_| models.contains(&model)) else {
        let other = [Shelf::Specials, Shelf::Rules].into_iter().find(|other| bundled(&other.key(&model)).is_some());
        return Err(Error::syntax(match other {
            Some(other) => format!("`{model}` is a {}, not a {}", other.noun(), shelf.noun()),
            None if models.is_empty() => {
                "`--like` is for special moves and house rules; `houserules copy NAME` copies anything else".into()
            }
            None => text::unknown(&format!("bundled {}", shelf.noun()), typed_model, models),
        }));
    };
    let with = format!("--with ../../{}", shelf.key(name));
    let scenario = match STOCK_SCENARIOS.get_file(format!("{model}.play")).and_then(|file| file.contents_utf8()) {
        Some(scenario) => {
            let own_use = |line: &str| match renamed(line, &model, name, false) {
                line if line.starts_with("play ") => line.replace(&format!("--with {name}"), &with),
                line => line,
            };
            scenario.split_inclusive('\n').map(own_use).collect()
        }
        None => {
            let variant = check::recipe_for(&Recipe::named(&model), &Cancel::default())?.variant;
            format!("# What one would type, with expectations.\nplay {variant} {with}\nexpect result none\n")
        }
    };
    // What is harmless about the model need not hold for what its copy will become.
    let script: String = script.split_inclusive('\n').filter(|line| !line.contains("harmless_to =")).collect();
    Ok((renamed(&script, &model, name, true), scenario))
}

/// What a new file of this sort can start from.
pub fn models(shelf: Shelf) -> Vec<String> {
    if matches!(shelf, Shelf::Specials | Shelf::Rules) { Library::bundled_names(shelf) } else { Vec::new() }
}

/// It starts from a template, or is `like` something of the stock.
pub fn new(shelf: Shelf, typed: &str, like: Option<&str>) -> Result<NewFiles> {
    let name = text::fold(typed);
    if !name.starts_with(char::is_alphabetic)
        || name.chars().count() > 40
        || !name.chars().all(|letter| letter.is_alphanumeric() || letter == '-')
    {
        return Err(Error::syntax(format!(
            "`{}` will not do: a name is up to 40 letters, digits and hyphens, a letter first",
            text::clip(typed, 64)
        )));
    }
    let key = shelf.key(&name);
    let test = format!("tests/scenarios/{name}.play");
    let (script, scenario) = match (like, templates(shelf)) {
        (Some(model), _) => copied_model(shelf, &name, model)?,
        (None, (script, scenario)) => (script.replace("NAME", &name), scenario.replace("NAME", &name)),
    };
    let play =
        scenario.lines().find(|line| line.starts_with("play ")).unwrap_or("").replace(&format!("../../{key}"), &name);
    write(
        vec![(key.into(), script), (test.clone().into(), scenario)],
        vec![format!("houserules {play}"), format!("houserules test {test}"), format!("houserules check {name}")],
    )
}

/// What to say when a new file takes the place of a bundled one.
pub fn warning(shelf: Shelf, typed: &str) -> Option<String> {
    let name = text::fold(typed);
    Library::bundled_names(shelf).into_iter().any(|known| known == name).then(|| {
        format!("In this folder it replaces the bundled `{name}`; `houserules copy {name}` starts from the original.")
    })
}

/// Every bundled file that goes by a name, or the one that a key such as `lib.shop` or `variants/NAME` means.
fn bundled_keys(name: &str) -> Vec<String> {
    let path = name.replace('.', "/");
    let exact = [
        format!("scripts/{path}.lua"),
        format!("scripts/games/{path}.lua"),
        format!("scripts/lib/{path}.lua"),
        format!("variants/{path}.txt"),
        format!("{path}.toml"),
        name.into(),
    ];
    let mut keys: Vec<String> =
        SHELVES.iter().map(|shelf| shelf.key(name)).chain(exact).filter(|key| bundled(key).is_some()).collect();
    keys.extend(Library::bundled_keys(&format!("scripts/games/{name}")));
    text::distinct(keys)
}

pub fn copy(typed: &str) -> Result<NewFiles> {
    let keys = bundled_keys(&text::fold(typed));
    if keys.is_empty() {
        return Err(Error::file(text::unknown(
            "bundled script or variant",
            typed,
            SHELVES.into_iter().flat_map(Library::bundled_names),
        )));
    }
    write(keys.iter().map(|key| (key.into(), bundled(key).unwrap_or("").into())).collect(), Vec::new())
}
