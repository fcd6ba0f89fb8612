//! Saves: TOML with the starting line, every branch, the chance outcomes and the text of every file in use.

use std::fmt::Write;
use std::path::Path;

use super::history::Step;
use super::{Edition, Engine, Game};
use crate::base::{Error, ErrorKind, Place, Result, files, text};
use crate::state::Roll;
use crate::variant::{Node, Origin, Recipe, Source, toml_file};

const FORMAT: u64 = 1;

impl Game {
    pub fn save(&self, path: &Path) -> Result<()> {
        files::replace(path, &self.to_text())
    }

    fn to_text(&self) -> String {
        let mut out = format!(
            "# A game of houserules. Open it with `houserules load FILE`.\nformat = {FORMAT}\nseed = \"{}\"\n",
            self.seed
        );
        let bots = self.bots.iter().map(|(seat, bot)| format!("{seat}={bot}"));
        let notes = self
            .notes
            .iter()
            .map(|(after, note)| format!("{{ after = {after}, note = {} }}", toml_file::quoted_inline(note)));
        _ = writeln!(out, "bots = {}\nnotes = [{}]", toml_file::list(bots), text::join(notes, ", "));
        _ = writeln!(out, "rolls = \"{}\"\n", spell_rolls(&self.steps[0].rolls));
        let end = std::iter::successors(Some(self.here()), |&step| self.steps[step].next).last().unwrap_or(0);
        _ = writeln!(out, "# Steps count from 1. Each follows the one above, unless it says which it comes after.");
        _ = writeln!(out, "at = {}\nredo_to = {end}\nsteps = [", self.here());
        for (index, step) in self.steps.iter().enumerate().skip(1) {
            let after = (step.parent + 1 != index).then(|| format!(", after = {}", step.parent));
            let rolls = (!step.rolls.is_empty()).then(|| format!(", rolls = \"{}\"", spell_rolls(&step.rolls)));
            let rules = step.edition.map(|edition| format!(", rules = {}", edition + 1));
            _ = writeln!(
                out,
                "  {{ play = {}{} }},",
                toml_file::quoted_inline(&step.text),
                text::join([after, rolls, rules].into_iter().flatten(), "")
            );
        }
        out.push_str("]\n");
        for Edition { recipe, sources } in &self.editions {
            _ = writeln!(out, "\n[[rules]]\nvariant = {}", toml_file::quoted_inline(&recipe.variant));
            _ = writeln!(
                out,
                "with = {}\nset = {}\n\n[rules.files]",
                toml_file::list(&recipe.with),
                toml_file::list(&recipe.set)
            );
            sources.iter().for_each(|source| out.push_str(&toml_file::file_entry(&source.key, &source.place.text)));
        }
        out + &format!("\n# A save that lacks this has been cut short.\n[end]\nsteps = {}\n", self.steps.len() - 1)
    }

    pub fn load(path: &Path) -> Result<Self> {
        let file = Place::file(&path.display().to_string(), &files::read(path, files::LARGEST_RECORD)?);
        check_format(&file)?;
        Self::from_text(&file).map_err(|error| {
            match error.kind() {
                ErrorKind::Limit => error,
                _ => error.with_kind(ErrorKind::File).context("the save is damaged"),
            }
            .at(&file)
        })
    }

    fn from_text(file: &Place) -> Result<Self> {
        let document = toml_file::parse(file)?;
        let mut fields = document.fields()?;
        fields.get("format");
        let end =
            fields.get("end").and_then(|end| end.get("steps")).ok_or_else(|| Error::file("its end is missing"))?;
        let (seed, nodes, rules) =
            (fields.require("seed")?, fields.require("steps")?.each(), fields.require("rules")?.each());
        if end.number(0..=i64::MAX)? != nodes.len() as i64 {
            return Err(end.error(format!("it should have {} steps, and has {}", end.as_text()?, nodes.len())));
        }
        let mut step_number = |key| fields.require(key)?.number(0..=nodes.len() as i64).map(|step| step as usize);
        let (at, redo_to) = (step_number("at")?, step_number("redo_to")?);
        let seed = seed.as_text()?.trim().parse().map_err(|_| seed.mismatch("a whole number"))?;
        let editions = rules.iter().map(|node| read_edition(node, file)).collect::<Result<Vec<_>>>()?;
        let mut steps = vec![Step { rolls: read_rolls(fields.get("rolls"))?, ..Step::default() }];
        for (index, node) in (1..).zip(nodes) {
            let step = read_step(node, index, editions.len())?;
            steps[step.parent].children.push(index);
            steps[step.parent].next = Some(index);
            steps.push(step);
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

        let engine = Engine::of_edition(editions.first().ok_or_else(|| Error::file("it has no rules"))?)?;
        let mut game = Self::begin(editions, steps, engine, seed)?;
        game.walk_to(at).map_err(|failure| nodes[failure.0 - 1].blame(game.no_replay(failure)))?;
        for step in game.path_to(redo_to) {
            let parent = game.steps[step].parent;
            game.steps[parent].next = Some(step);
        }
        Ok(Self { bots, notes, ..game })
    }
}

/// Reads the version before anything else, since a later format need not even be TOML.
fn check_format(file: &Place) -> Result<()> {
    let version = |(index, line): (usize, &str)| {
        let (_, value) = line.split_once('=').filter(|(key, _)| text::fold(key) == "format")?;
        Some((index + 1, value.split('#').next()?.trim().trim_matches('"').parse::<u64>().ok()?))
    };
    match file.text.lines().enumerate().take(100).find_map(version) {
        Some((_, FORMAT)) => Ok(()),
        Some((line, newer @ FORMAT..)) => Err(Error::file(format!(
            "the save is from a newer release (format {newer}; this one reads up to {FORMAT})"
        ))
        .at(&file.at_line(line))),
        _ => Err(Error::file("this is not a saved game, or its start is damaged: it has no `format` line").at(file)),
    }
}

fn spell_rolls(rolls: &[Roll]) -> String {
    text::join(rolls.iter().map(|roll| format!("{}/{}", roll.face + 1, roll.sides)), " ")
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
    let step = Step {
        text: fields.require("play")?.text()?.trim().into(),
        parent: fields.number("after", 0..=index as i64 - 1)?.map_or(index - 1, |parent| parent as usize),
        rolls: read_rolls(fields.get("rolls"))?,
        edition: fields.number("rules", 1..=editions as i64)?.map(|edition| edition as usize - 1),
        ..Step::default()
    };
    fields.finish().map(|()| step)
}

fn read_note(node: &Node) -> Result<(usize, String)> {
    let mut fields = node.fields()?;
    Ok((fields.require("after")?.number(0..=i64::MAX)? as usize, fields.require("note")?.text()?.into()))
}

fn read_edition(node: &Node, file: &Place) -> Result<Edition> {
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
    fields.finish().map(|()| Edition { recipe, sources })
}
