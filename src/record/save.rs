//! Saves: TOML with the starting line, every branch, the chance outcomes and the text of every file in use.

use std::path::Path;

use super::Game;
use super::tree::{Step, Tree};
use crate::base::{Cancel, Error, ErrorKind, Place, Result, files, text};
use crate::engine::{Edition, Engine};
use crate::state::{Dialect, Roll};
use crate::variant::toml_file::{self, list, quoted};
use crate::variant::{Node, Origin, Recipe, Source};

const FORMAT: u64 = 2;

pub fn write(game: &Game, path: &Path) -> Result<()> {
    files::replace(path, &to_text(game))
}

/// The layout and the comments are for people who open the file. The strings in it are quoted by the TOML library.
fn to_text(game: &Game) -> String {
    let note = |(after, note): &(usize, String)| format!("{{ after = {after}, note = {} }}", quoted(note));
    let mut lines = vec![
        "# A game of houserules. Open it with `houserules load FILE`.".to_owned(),
        format!("format = {FORMAT}"),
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
    for Edition { recipe, sources, dialect } in &game.editions {
        lines.extend([
            "\n[[rules]]".into(),
            format!("variant = {}", quoted(&recipe.variant)),
            format!("with = {}", list(&recipe.with)),
            format!("set = {}", list(&recipe.set)),
        ]);
        if *dialect == Dialect::Format1 {
            lines.push("dialect = 1  # The scripts behave as they did in format 1, until `reload`.".into());
        }
        lines.push("\n[rules.files]".into());
        lines.extend(sources.iter().map(|source| toml_file::file_entry(&source.key, &source.place.text)));
    }
    lines.push("\n# A save that lacks this has been cut short.\n[end]".into());
    lines.push(format!("steps = {}\n", game.tree.len() - 1));
    lines.join("\n")
}

fn spell_step(number: usize, step: &Step) -> String {
    let mut fields = vec![format!("play = {}", quoted(&step.text))];
    if step.parent + 1 != number {
        fields.push(format!("after = {}", step.parent));
    }
    if !step.rolls.is_empty() {
        fields.push(format!("rolls = {}", spell_rolls(&step.rolls)));
    }
    if let Some(edition) = step.edition {
        fields.push(format!("rules = {}", edition + 1));
    }
    format!("{{ {} }}", fields.join(", "))
}

fn spell_rolls(rolls: &[Roll]) -> String {
    quoted(&text::join(rolls.iter().map(|roll| format!("{}/{}", roll.face + 1, roll.sides)), " "))
}

pub fn read(path: &Path, cancel: &Cancel) -> Result<Game> {
    let file = Place::file(&path.display().to_string(), &files::read(path, files::LARGEST_RECORD)?);
    let format = read_format(&file)?;
    from_text(&file, format, cancel).map_err(|error| match error.kind() {
        ErrorKind::Limit => error.at(&file),
        _ => error.with_kind(ErrorKind::File).context("the save is damaged").at(&file),
    })
}

fn from_text(file: &Place, format: u64, cancel: &Cancel) -> Result<Game> {
    let document = toml_file::parse(file)?;
    let mut fields = document.fields()?;
    fields.get("format");
    let end = fields.get("end").and_then(|end| end.get("steps")).ok_or_else(|| Error::file("its end is missing"))?;
    let (seed, nodes, rules) =
        (fields.require("seed")?, fields.require("steps")?.each(), fields.require("rules")?.each());
    if end.number(0..=i64::MAX)? != nodes.len() as i64 {
        return Err(end.error(format!("it should have {} steps, and has {}", end.as_text()?, nodes.len())));
    }
    let mut step_number = |key| fields.require(key)?.number(0..=nodes.len() as i64).map(|step| step as usize);
    let (at, redo_to) = (step_number("at")?, step_number("redo_to")?);
    let seed = seed.as_text()?.trim().parse().map_err(|_| seed.mismatch("a whole number"))?;
    let editions = rules.iter().map(|node| read_edition(node, file, format)).collect::<Result<Vec<_>>>()?;
    let mut tree = Tree::new(read_rolls(fields.get("rolls"))?);
    for node in nodes {
        tree.push(read_step(node, tree.len(), editions.len())?);
    }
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
    game.walk_to(at).map_err(|failure| nodes[failure.0 - 1].blame(game.no_replay(failure)))?;
    game.tree.lead_redo_to(redo_to);
    (game.bots, game.notes) = (bots, notes);
    Ok(game)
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

fn read_rolls(node: Option<&Node>) -> Result<Vec<Roll>> {
    let Some(node) = node else { return Ok(Vec::new()) };
    let roll = |word: &str| {
        let (face, sides) = word.split_once('/')?;
        Some(Roll { sides: sides.parse().ok()?, face: face.parse::<u64>().ok()?.checked_sub(1)? })
            .filter(|roll| roll.face < roll.sides)
    };
    node.text()?
        .split_whitespace()
        .map(|word| roll(word).ok_or_else(|| node.mismatch("rolls such as \"4/6\"")))
        .collect()
}

fn read_step(node: &Node, index: usize, editions: usize) -> Result<Step> {
    let mut fields = node.fields()?;
    let text = fields.require("play")?.text()?.trim().into();
    let parent = fields.number("after", 0..=index as i64 - 1)?.map_or(index - 1, |parent| parent as usize);
    let rolls = read_rolls(fields.get("rolls"))?;
    let edition = fields.number("rules", 1..=editions as i64)?.map(|edition| edition as usize - 1);
    fields.finish()?;
    Ok(Step::new(parent, text, rolls, edition))
}

fn read_note(node: &Node) -> Result<(usize, String)> {
    let mut fields = node.fields()?;
    Ok((fields.require("after")?.number(0..=i64::MAX)? as usize, fields.require("note")?.text()?.into()))
}

fn read_edition(node: &Node, file: &Place, format: u64) -> Result<Edition> {
    let mut fields = node.fields()?;
    let mut texts = |key| fields.each(key).iter().map(Node::as_text).collect::<Result<Vec<_>>>();
    let recipe =
        Recipe { with: texts("with")?, set: texts("set")?, variant: fields.require("variant")?.text()?.into() };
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
