//! Saves: TOML with the starting line, every branch, the chance outcomes and the text of every file in use.

use std::path::Path;

use super::failure::ReplayFailure;
use super::saved_steps::{read_draft, read_rolls, read_step, spell_draft, spell_rolls, spell_step};
use super::tree::Tree;
use super::{Game, Mark};
use crate::base::{Cancel, Error, ErrorKind, FileKind, Place, Result, files, text};
use crate::engine::{Edition, Engine};
use crate::state::{Dialect, SeatSet};
use crate::variant::toml_file::{self, list, quoted};
use crate::variant::{Node, Origin, Recipe, Source};

const FORMAT: u64 = 2;
/// Begins the comment that says how far the game has come after some additions.
const STANDING: &str = "# standing: ";
const HEADING: &str = "# A game of houserules. Open it with `houserules load FILE`.";

pub const SAVE: FileKind = FileKind { noun: "a saved game", signs: &[HEADING] };

/// The layout and the comments are for people who open the file. The strings in it are quoted by the TOML library.
pub fn to_text(game: &Game) -> String {
    let note = |(after, note): &(usize, String)| format!("{{ after = {after}, note = {} }}", quoted(note));
    let mut lines = vec![
        HEADING.to_owned(),
        format!("format = {FORMAT}"),
        format!("standing = {}", quoted(&game.standing())),
        format!("seed = {}", quoted(&game.seed.to_string())),
        format!("bots = {}", list(game.bots.iter().map(|(seat, bot)| format!("{seat}={bot}")))),
        format!("notes = [{}]", text::join(game.notes.iter().map(note), ", ")),
        format!("rolls = {}", spell_rolls(&game.tree[0].rolls)),
        "\n# Steps count from 1. Each follows the one above, unless it says which it comes after.".into(),
        format!("at = {}", game.here()),
        format!("redo_to = {}", game.tree.redo_end(game.here())),
        "steps = [".into(),
    ];
    lines.extend(game.tree.iter().map(|(number, step)| format!("  {},", spell_step(number, step))));
    lines.push("]".into());
    let drafts: Vec<_> = game.drafts.iter().filter(|draft| draft.has_moves()).map(spell_draft).collect();
    if !drafts.is_empty() {
        lines.push("\n# Moves that become steps when their seat's turn comes.".into());
        lines.push(format!("drafts = [\n  {},\n]", drafts.join(",\n  ")));
    }
    for Edition { recipe, sources, dialect } in &game.editions {
        lines.extend([
            "\n[[rules]]".into(),
            format!("variant = {}", quoted(&recipe.variant)),
            format!("with = {}", list(&recipe.with)),
            format!("set = {}", list(&recipe.set)),
        ]);
        lines.extend((!recipe.without.is_empty()).then(|| format!("without = {}", list(&recipe.without))));
        lines.extend((!recipe.path.is_empty()).then(|| format!("path = {}", list(&recipe.path))));
        if *dialect == Dialect::Format1 {
            lines.push("dialect = 1  # The scripts behave as they did in format 1, until `reload`.".into());
        }
        lines.push("\n[rules.files]".into());
        lines.extend(sources.iter().map(|source| toml_file::file_entry(&source.key, &source.place.text)));
    }
    lines.push("\n# A save that lacks this has been cut short.\n[end]".into());
    lines.push(format!("steps = {}", game.tree.len() - 1));
    lines.push(format!("checksum = {}\n", quoted(&checksum(game.seed, &game.tree, &game.editions))));
    lines.join("\n")
}

/// What follows [`to_text`] in a file that [`additions`] will be added to.
pub const ADDITIONS: &str = "\n# The steps that have been made since the rest was written.\n[later]\n";

/// The lines that bring a save of the game at that mark up to date, if it has only gone on by new moves since.
///
/// Adding them costs the same however long the game is, which writing the whole save does not.
pub fn additions(game: &Game, mark: &Mark) -> Option<String> {
    let (Mark { moment: then, notes, drafts }, now) = (mark, game.moment());
    let new = game.line.get(then.len + 1..)?.iter().map(|played| played.step);
    let is_straight = new.clone().eq(then.known..now.known) && game.line[then.len].step == then.here;
    let has_same_rules = new.clone().all(|number| game.tree[number].edition.is_none());
    let line = |number| format!("{number} = {}\n", spell_step(number, &game.tree[number]));
    let standing = format!("{STANDING}{}\n", text::one_line(&game.standing(), 200));
    let is_enough = is_straight && has_same_rules && *notes == game.notes.len() && *drafts == game.drafts;
    is_enough.then(|| new.map(line).chain([standing]).collect())
}

/// It is read only when a step does not replay, to tell whether the file has been changed. Its white space is ignored.
fn checksum(seed: u64, tree: &Tree, editions: &[Edition]) -> String {
    let steps = tree.iter().map(|(number, step)| spell_step(number, step));
    let recipes = editions.iter().map(|edition| edition.recipe.to_string());
    let files = editions.iter().flat_map(|edition| &edition.sources).map(|source| source.place.text.to_string());
    let add = |sum: u64, byte: u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let add_text = |sum, text: String| text.bytes().filter(|byte| !byte.is_ascii_whitespace()).fold(sum, add);
    let sum = [spell_rolls(&tree[0].rolls)].into_iter().chain(steps).chain(recipes).chain(files).fold(seed, add_text);
    format!("{sum:016x}")
}

/// A save that has been read, and replayed as far as it goes.
pub struct Opened {
    pub game: Game,
    /// Why it stands before one of its steps, if it does.
    pub failure: Option<Error>,
}

/// The audience is the seats that will read of a failure; none for the referee.
pub fn read(path: &Path, audience: SeatSet, cancel: &Cancel) -> Result<Opened> {
    let file = open(path)?;
    let format = read_format(&file)?;
    from_text(&file, format, audience, cancel).map_err(|error| match error.kind() {
        ErrorKind::Limit => error.at(&file),
        _ => error.with_kind(ErrorKind::File).context("the save is damaged").at(&file),
    })
}

/// Whether a name that could also be a variant's is that of a save.
pub fn is_save(path: &Path) -> bool {
    let has_heading = || files::read(path, files::LARGEST_RECORD).is_ok_and(|text| text.starts_with(HEADING));
    files::has_extension(path, "save") || has_heading()
}

/// A save's variant and how far its game has come, without replaying it. Format 1 does not say how far.
pub fn summary(path: &Path) -> Result<(String, String)> {
    let file = open(path)?;
    let document = toml_file::parse(&file)?;
    let mut fields = document.fields()?;
    let latest = file.text.lines().next_back().and_then(|line| line.strip_prefix(STANDING)).map(String::from);
    let rules = fields.require("rules")?.each().first().ok_or_else(|| Error::file("it has no rules"))?;
    let variant = rules.fields()?.require("variant")?.text()?.into();
    Ok((variant, latest.or(fields.text("standing")?).unwrap_or_default()))
}

fn open(path: &Path) -> Result<Place> {
    let text = files::read(path, files::LARGEST_RECORD)?;
    // A crash may have cut the last addition short. Nobody was told that it had been made.
    let is_torn = text.contains(ADDITIONS) && !text.trim_end().ends_with('}');
    let whole_lines = text.rfind('\n').filter(|_| is_torn).map_or(&*text, |end| &text[..=end]);
    Ok(Place::file(&path.display().to_string(), whole_lines))
}

fn from_text(file: &Place, format: u64, audience: SeatSet, cancel: &Cancel) -> Result<Opened> {
    let document = toml_file::parse(file)?;
    let mut fields = document.fields()?;
    fields.get("format");
    fields.get("standing");
    let written_sum = fields.get("end").and_then(|end| end.get("checksum")?.text().ok());
    let end = fields.get("end").and_then(|end| end.get("steps")).ok_or_else(|| Error::file("its end is missing"))?;
    let (seed, nodes, rules) =
        (fields.require("seed")?, fields.require("steps")?.each(), fields.require("rules")?.each());
    if end.number(0..=i64::MAX)? != nodes.len() as i64 {
        return Err(end.error(format!("it should have {} steps, and has {}", end.as_text()?, nodes.len())));
    }
    let mut step_number = |key| fields.require(key)?.number(0..=nodes.len() as i64).map(|step| step as usize);
    let (mut at, mut redo_to) = (step_number("at")?, step_number("redo_to")?);
    let seed = seed.as_text()?.trim().parse().map_err(|_| seed.mismatch("a whole number"))?;
    let editions = rules.iter().map(|node| read_edition(node, file, format)).collect::<Result<Vec<_>>>()?;
    let mut tree = Tree::new(read_rolls(fields.get("rolls"))?);
    for node in nodes {
        tree.push(read_step(node, tree.len(), editions.len())?);
    }
    let is_intact = written_sum.map(|written| written == checksum(seed, &tree, &editions));
    let later: Vec<&Node> = fields.entries("later")?.iter().map(|(_, node)| node).collect();
    for node in &later {
        at = tree.push(read_step(node, tree.len(), editions.len())?);
        redo_to = at;
    }
    let nodes: Vec<&Node> = nodes.iter().chain(later).collect();
    let drafts = fields.each("drafts").iter().map(read_draft).collect::<Result<_>>()?;
    let bot = |node: &Node| {
        node.text()?
            .split_once('=')
            .map(|(seat, bot)| (seat.into(), bot.into()))
            .ok_or_else(|| node.mismatch("SEAT=BOT"))
    };
    let bots = fields.each("bots").iter().map(bot).collect::<Result<_>>()?;
    let notes = fields.each("notes").iter().map(read_note).collect::<Result<_>>()?;
    fields.finish()?;

    let engine = Engine::of_edition(editions.first().ok_or_else(|| Error::file("it has no rules"))?, cancel)?;
    let mut game = Game::begin(editions, tree, engine, seed)?;
    let failure = match game.walk_to(at) {
        Ok(()) => None,
        Err(ReplayFailure { error, .. }) if error.is_interruption() => return Err(error),
        Err(failure) => {
            // The line would show the step itself, and how many secret ones there are before it.
            let line = nodes[failure.step - 1].place.as_ref().filter(|_| game.kept_from(audience).is_empty());
            let cause = likely_cause(&game, &failure, is_intact)?;
            let error = game.no_replay(failure, audience).with_note(cause).at(line.unwrap_or(file));
            Some(if error.kind() == ErrorKind::Limit { error } else { error.with_kind(ErrorKind::File) })
        }
    };
    game.tree.lead_redo_to(redo_to);
    (game.bots, game.notes, game.drafts) = (bots, notes, drafts);
    game.gather_notes();
    Ok(Opened { game, failure })
}

/// `is_intact` is whether the file is as it was written, if it can tell.
fn likely_cause(game: &Game, failure: &ReplayFailure, is_intact: Option<bool>) -> Result<String> {
    let now = game.engine();
    let (at_first, at_last) = (Engine::of_edition(&now.edition, now.cancel())?.upvalues()?, now.upvalues()?);
    let changed = at_last.changed_since(&at_first);
    Ok(match (is_intact, changed.first()) {
        (Some(false), _) => "the save is the likely cause: it has been edited or damaged since it was written".into(),
        (_, Some((name, place))) => {
            let place = place.map_or(String::new(), |place| format!(" ({place})"));
            format!("the script is the likely cause: it keeps state in the local `{name}`{place}, which no save holds")
        }
        _ if failure.is_scripts_error() => "the script is the likely cause, since it fails there".into(),
        (Some(true), _) => "the script is the likely cause: the save is as it was written, so the script has played \
                            differently; `houserules check` looks for state that it keeps outside the game"
            .into(),
        (None, _) => "the save is the likely cause: its scripts show no fault, so it may be damaged".into(),
    })
}

/// Reads the version before anything else, since a later format need not even be TOML.
fn read_format(file: &Place) -> Result<u64> {
    let version = |(index, line): (usize, &str)| {
        let (_, value) = line.split_once('=').filter(|(key, _)| text::fold(key) == "format")?;
        Some((index + 1, value.split('#').next()?.trim().trim_matches('"').parse::<u64>().ok()?))
    };
    match file.text.lines().enumerate().take(100).find_map(version) {
        Some((_, known @ 1..=FORMAT)) => Ok(known),
        Some((line, newer)) if newer > FORMAT => Err(Error::file(format!(
            "the save is from a newer release (format {newer}; this one reads up to {FORMAT})"
        ))
        .at(&file.at_line(line))),
        _ => Err(Error::file("this is not a saved game, or its start is damaged: it has no `format` line").at(file)),
    }
}

fn read_note(node: &Node) -> Result<(usize, String)> {
    let mut fields = node.fields()?;
    Ok((fields.require("after")?.number(0..=i64::MAX)? as usize, fields.require("note")?.text()?.into()))
}

fn read_edition(node: &Node, file: &Place, format: u64) -> Result<Edition> {
    let mut fields = node.fields()?;
    let mut texts = |key| fields.each(key).iter().map(Node::as_text).collect::<Result<Vec<_>>>();
    let recipe = Recipe {
        with: texts("with")?,
        without: texts("without")?,
        set: texts("set")?,
        path: texts("path")?,
        variant: fields.require("variant")?.text()?.into(),
    };
    let source = |(key, text): &(String, Node)| {
        Ok(Source {
            key: key.clone(),
            place: Place::file(&format!("{}:{key}", file.file), text.text()?),
            origin: Origin::Carried,
        })
    };
    let sources = fields.entries("files")?.iter().map(source).collect::<Result<_>>()?;
    let is_old = fields.number("dialect", 1..=1)?.is_some() || format == 1;
    let dialect = if is_old { Dialect::Format1 } else { Dialect::Present };
    fields.finish().map(|()| Edition { recipe, sources, dialect })
}
