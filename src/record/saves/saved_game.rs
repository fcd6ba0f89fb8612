//! What a save says, before any of it is replayed.

use std::hash::Hasher;

use fnv::FnvHasher;

use super::saved_steps::{read_digest, read_note, read_preparation, read_rolls, read_step, spell_rolls, spell_step};
use crate::base::{Error, ErrorKind, Place, Result, text};
use crate::engine::{Edition, Interface};
use crate::record::migrations::{formats, interfaces};
use crate::record::note::Note;
use crate::record::preparation::Preparation;
use crate::record::tree::Tree;
use crate::variant::{Node, Origin, Precedence, Recipe, Source, toml_file};

pub const FORMAT: u64 = 3;
pub const HEADING: &str = "# A game of houserules. Open it with `houserules load FILE`.";

pub struct SavedGame {
    pub seed: u64,
    pub is_seed_random: bool,
    /// How far the game has come. It is empty if the save does not say.
    pub standing: String,
    /// There is at least one.
    pub editions: Vec<Edition>,
    pub tree: Tree,
    /// The line of the file that each step is on.
    pub places: Vec<Option<Place>>,
    pub at: usize,
    pub redo_to: usize,
    pub bots: Vec<(String, String)>,
    pub notes: Vec<Note>,
    pub preparations: Vec<Preparation>,
    /// Whether the file is as it was written, if it can tell.
    pub is_intact: Option<bool>,
}

/// It is read only when a step does not replay, to tell whether the file has been changed. Its white space is ignored.
pub fn checksum(seed: u64, tree: &Tree, editions: &[Edition]) -> String {
    let steps = tree.iter().map(|(number, step)| spell_step(number, step));
    let recipes = editions.iter().map(|edition| edition.recipe.to_string());
    let files = editions.iter().flat_map(|edition| &edition.sources).map(|source| source.place.text.to_string());
    let mut hasher = FnvHasher::with_key(seed);
    for text in [spell_rolls(&tree[0].rolls)].into_iter().chain(steps).chain(recipes).chain(files) {
        for word in text.split_ascii_whitespace() {
            hasher.write(word.as_bytes());
        }
    }
    format!("{:016x}", hasher.finish())
}

/// An error in reading a save, or in loading its rules, as the file's fault.
pub fn damaged(error: Error, file: &Place) -> Error {
    match error.kind() {
        ErrorKind::Limit => error.at(file),
        _ => error.with_kind(ErrorKind::File).context("the save is damaged").at(file),
    }
}

impl SavedGame {
    pub fn read(file: &Place) -> Result<Self> {
        let format = read_format(file)?;
        let as_damage = |error| damaged(error, file);
        let mut document = toml_file::parse(file).map_err(as_damage)?;
        formats::upgrade(&mut document, format, file).map_err(as_damage)?;
        refuse_newer_interface(&document)?;
        Self::of_document(&document, file).map_err(as_damage)
    }

    fn of_document(document: &Node, file: &Place) -> Result<Self> {
        let mut fields = document.fields()?;
        fields.get("format");
        fields.get("unfinished");
        let written_sum = fields.get("end").and_then(|end| end.get("checksum")?.text().ok());
        let end =
            fields.get("end").and_then(|end| end.get("steps")).ok_or_else(|| Error::file("its end is missing"))?;
        let seed = fields.require("seed")?;
        let steps = fields.require("steps")?.each();
        let rules = fields.require("rules")?.each();
        if end.number(0..=i64::MAX)? != steps.len() as i64 {
            return Err(end.error(format!("it should have {} steps, and has {}", end.as_text()?, steps.len())));
        }
        if rules.is_empty() {
            return Err(Error::file("it has no rules"));
        }
        let mut saved = Self {
            at: fields.require("at")?.number(0..=steps.len() as i64)? as usize,
            redo_to: fields.require("redo_to")?.number(0..=steps.len() as i64)? as usize,
            seed: seed.as_text()?.trim().parse().map_err(|_| seed.mismatch("a whole number"))?,
            is_seed_random: fields.flag("random_seed")?.unwrap_or(false),
            standing: fields.text("standing")?.unwrap_or_default(),
            editions: read_editions(rules, file)?,
            tree: Tree::new(read_rolls(fields.get("rolls"))?),
            places: vec![None],
            bots: fields.each("bots").iter().map(read_bot).collect::<Result<_>>()?,
            notes: fields.each("notes").iter().map(read_note).collect::<Result<_>>()?,
            preparations: fields
                .each("drafts")
                .iter()
                .map(|node| read_preparation(node, &[]))
                .collect::<Result<_>>()?,
            is_intact: None,
        };
        saved.tree[0].digest = read_digest(fields.get("digest"))?;
        for step in steps {
            saved.add_step(step)?;
        }
        saved.is_intact = written_sum.map(|written| written == checksum(saved.seed, &saved.tree, &saved.editions));
        for (_, later) in fields.entries("later")? {
            saved.change(later)?;
        }
        fields.finish()?;
        Ok(saved)
    }

    fn add_step(&mut self, node: &Node) -> Result<usize> {
        self.places.push(node.place.clone());
        Ok(self.tree.push(read_step(node, self.tree.len(), self.editions.len())?))
    }

    /// Adds what has happened after the rest was written.
    fn change(&mut self, line: &Node) -> Result<()> {
        let mut fields = line.fields()?;
        for step in fields.each("steps") {
            self.at = self.add_step(step)?;
            self.redo_to = self.at;
        }
        for note in fields.each("notes") {
            self.notes.push(read_note(note)?);
        }
        for node in fields.each("drafts") {
            let preparation = read_preparation(node, &self.preparations)?;
            self.preparations.retain(|old| !old.has_place_of(&preparation));
            self.preparations.extend(Some(preparation).filter(Preparation::has_moves));
        }
        self.preparations.sort_by(Preparation::in_order);
        if let Some(standing) = fields.text("standing")? {
            self.standing = standing;
        }
        fields.get("unfinished");
        fields.finish()
    }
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

fn refuse_newer_interface(document: &Node) -> Result<()> {
    let present = Interface::PRESENT.version;
    for edition in document.get("rules").map_or(&[][..], Node::each) {
        if let Some(node) = edition.get("interface")
            && let Ok(newer) = node.number(i64::from(present) + 1..=i64::MAX)
        {
            let message = format!("the save is from a newer release (interface {newer}; this one has {present})");
            return Err(Error::file(message).at_known(node.place.as_ref()));
        }
    }
    Ok(())
}

fn read_bot(node: &Node) -> Result<(String, String)> {
    let (seat, bot) = node.text()?.split_once('=').ok_or_else(|| node.mismatch("SEAT=BOT"))?;
    Ok((seat.into(), bot.into()))
}

fn read_editions(rules: &[Node], file: &Place) -> Result<Vec<Edition>> {
    let mut editions = Vec::new();
    for node in rules {
        editions.push(read_edition(node, file, editions.last())?);
    }
    Ok(editions)
}

/// A picture that is listed and not written is that of the rules before.
fn read_edition(node: &Node, file: &Place, before: Option<&Edition>) -> Result<Edition> {
    let mut fields = node.fields()?;
    let mut texts = |key| fields.each(key).iter().map(Node::as_text).collect::<Result<Vec<_>>>();
    let recipe = Recipe {
        with: texts("with")?,
        without: texts("without")?,
        set: texts("set")?,
        path: texts("path")?,
        variant: fields.require("variant")?.text()?.into(),
    };
    let precedences = fields.entries("precedence")?;
    let source = |(key, text): &(String, Node)| {
        let precedence = match precedences.iter().find(|(listed, _)| listed == key) {
            Some((_, word)) => word.choice(&Precedence::WORDS)?,
            None => Precedence::Own,
        };
        Ok(Source {
            key: key.clone(),
            place: Place::file(&format!("{}:{key}", file.file), text.text()?),
            origin: Origin::Carried,
            precedence,
        })
    };
    let mut sources: Vec<Source> = fields.entries("files")?.iter().map(source).collect::<Result<_>>()?;
    for picture in before.iter().flat_map(|before| &before.sources).filter(|source| source.is_picture()) {
        let is_listed = precedences.iter().any(|(key, _)| *key == picture.key);
        if is_listed && sources.iter().all(|source| source.key != picture.key) {
            sources.insert(sources.partition_point(|source| source.key < picture.key), picture.clone());
        }
    }
    let version = fields.require("interface")?.number(1..=Interface::PRESENT.version.into())?;
    fields.finish()?;
    Ok(Edition { recipe, sources, interface: interfaces::of_version(version as u8) })
}
