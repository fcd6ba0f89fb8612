//! The file of a model: what bots have learned about a game, as tables of weights that go by name.

use indexmap::IndexMap;

use super::{Node, toml_file};
use crate::base::{Place, Result, text};

const FORMAT: i64 = 1;
/// Weights are written as whole numbers, which are so many times as large.
const PRECISION: f32 = 1000.0;
const LARGEST_WEIGHT: i32 = 100_000;
const MOST_WEIGHTS: usize = 8_000_000;
const LONGEST_LINE: usize = 120;

pub type Tables = IndexMap<String, Vec<f32>>;

/// How a bot looks for its move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    AlphaBeta,
    Rave,
    Skirmish,

    /// The information-set search, with the leaves judged in this way.
    InformationSets(Leaves),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leaves {
    Estimated,
    PlayedOut,
    Both,
}

const METHODS: [(&str, Method); 6] = [
    ("alpha-beta", Method::AlphaBeta),
    ("rave", Method::Rave),
    ("skirmish", Method::Skirmish),
    ("information-sets", Method::InformationSets(Leaves::Estimated)),
    ("information-sets-with-playouts", Method::InformationSets(Leaves::Both)),
    ("information-sets-by-playouts", Method::InformationSets(Leaves::PlayedOut)),
];

impl Method {
    pub fn name(self) -> &'static str {
        METHODS.iter().find(|(_, method)| *method == self).map_or("", |(name, _)| name)
    }
}

pub struct ModelFile {
    /// Stands for the rules that it was learned under.
    pub rules: String,
    pub method: Method,
    pub value: Tables,
    pub policy: Tables,
}

impl ModelFile {
    pub fn read(place: &Place) -> Result<Self> {
        let document = toml_file::parse(place)?;
        let mut fields = document.fields()?;
        let format = fields.require("format")?;
        if fields.number("format", 1..=i64::MAX)? != Some(FORMAT) {
            return Err(format.error("this model is from a later release of houserules"));
        }
        let mut room = MOST_WEIGHTS;
        let mut tables = |entries: &[(String, Node)]| -> Result<Tables> {
            entries.iter().map(|(name, node)| Ok((name.clone(), read_weights(node, &mut room)?))).collect()
        };
        let model = Self {
            rules: fields.require("rules")?.text()?.into(),
            method: fields.require("search")?.choice(&METHODS)?,
            value: tables(fields.entries("value")?)?,
            policy: tables(fields.entries("policy")?)?,
        };
        fields.finish()?;
        Ok(model)
    }

    /// `remark` is a comment of one line.
    pub fn write(&self, remark: &str) -> String {
        let mut lines = vec![
            format!("# {}", text::printable(remark)),
            format!("format = {FORMAT}"),
            format!("rules = {}", toml_file::quoted(&self.rules)),
            format!("search = \"{}\"", self.method.name()),
        ];
        for (heading, tables) in [("value", &self.value), ("policy", &self.policy)] {
            lines.push(format!("\n[{heading}]"));
            for (name, weights) in tables {
                let numbers = textwrap::fill(&write_weights(weights), wrapping());
                lines.push(format!("{} = \"\"\"\n{numbers}\"\"\"", toml_file::quoted(name)));
            }
        }
        lines.join("\n") + "\n"
    }
}

fn wrapping() -> textwrap::Options<'static> {
    let options = textwrap::Options::new(LONGEST_LINE - 3).word_splitter(textwrap::WordSplitter::NoHyphenation);
    options.wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
}

/// `*3` stands for three zeros.
fn write_weights(weights: &[f32]) -> String {
    let whole = |weight: &f32| ((weight * PRECISION).round() as i32).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
    let numbers: Vec<i32> = weights.iter().map(whole).collect();
    let runs = numbers.chunk_by(|&one, &next| one == 0 && next == 0);
    text::join(runs.map(|run| if run.len() == 1 { run[0].to_string() } else { format!("*{}", run.len()) }), " ")
}

/// `room` is how many more weights the file may have.
fn read_weights(node: &Node, room: &mut usize) -> Result<Vec<f32>> {
    let mut weights = Vec::new();
    for word in node.text()?.split_whitespace() {
        let run = match word.strip_prefix('*') {
            Some(zeros) => zeros.parse().ok().map(|zeros| (0, zeros)),
            None => word.parse::<i32>().ok().map(|number| (number, 1)),
        };
        let Some((number, times)) = run.filter(|(number, _)| number.unsigned_abs() <= LARGEST_WEIGHT as u32) else {
            return Err(
                node.error(format!("`{}` is no weight; `houserules train` writes a model anew", text::clip(word, 20)))
            );
        };
        *room =
            room.checked_sub(times).ok_or_else(|| node.error(format!("a model has at most {MOST_WEIGHTS} weights")))?;
        weights.extend(std::iter::repeat_n(number as f32 / PRECISION, times));
    }
    Ok(weights)
}
