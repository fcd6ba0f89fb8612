//! A model: how to search one game, and the weights by which to judge its positions and its moves.

use std::sync::Arc;

use super::survey::Survey;
use crate::base::{hash, text};
use crate::bots::policy::features::MoveFeatures;
use crate::bots::value::features::Features;
use crate::bots::value::weight::Weight;
use crate::engine::Simulator;
use crate::rules::ScriptSort;
use crate::variant::{Method, ModelFile};

/// The part that follows from the rules, and is never learned.
pub struct Shape {
    pub survey: Survey,
    pub positions: Features,
    pub moves: MoveFeatures,
    /// The same for rules that have the same scripts, options, board, pieces and moves, by their names.
    pub signature: String,
}

#[derive(Clone)]
pub struct Model {
    pub shape: Arc<Shape>,
    pub method: Method,
    /// The weights of the features of positions, each feature's together.
    pub value: Vec<f32>,
    /// The weights of the features of moves.
    pub policy: Vec<f32>,
}

impl Shape {
    pub fn new(simulator: &Simulator, survey: Survey) -> Self {
        let positions = Features::new(simulator.schema(), simulator.rules(), &survey);
        let moves = MoveFeatures::new(simulator.schema(), simulator.rules(), &survey);
        Self { survey, positions, moves, signature: signature(simulator) }
    }

    /// Whether the priors say anything of the board, as they do of lines and of pieces that can be taken.
    pub fn has_expectations(&self) -> bool {
        self.positions.lines.is_some() || self.survey.has_captures()
    }
}

impl Model {
    /// One that has learned nothing.
    pub fn new(shape: Arc<Shape>, method: Method) -> Self {
        Self { method, value: shape.positions.layout.priors.clone(), policy: shape.moves.layout.priors.clone(), shape }
    }

    /// The file may be of other rules. Then only the tables that fit are taken from it.
    pub fn from_file(shape: Arc<Shape>, file: &ModelFile) -> Self {
        Self {
            method: file.method,
            value: shape.positions.layout.weights_from(&file.value),
            policy: shape.moves.layout.weights_from(&file.policy),
            shape,
        }
    }

    pub fn to_file(&self) -> ModelFile {
        ModelFile {
            rules: self.shape.signature.clone(),
            method: self.method,
            value: self.shape.positions.layout.to_tables(&self.value),
            policy: self.shape.moves.layout.to_tables(&self.policy),
        }
    }

    #[inline]
    pub fn value_weights(&self) -> &[Weight] {
        self.value.as_chunks().0
    }
}

fn signature(simulator: &Simulator) -> String {
    let schema = simulator.schema();
    let rules = simulator.rules();
    let extent = schema.grid.extent();
    let mut facts = vec![format!("{extent} {}", schema.seats.len())];
    facts.extend(rules.scripts.iter().map(|script| script.name.clone()));
    facts.extend(rules.options.iter().map(|option| format!("{}={:?}", option.name, option.value)));
    facts.extend(schema.kinds.iter().map(|kind| format!("{} {:?}", kind.name, kind.counts)));
    facts.extend(rules.moves.iter().map(|rule| rule.name.clone()));
    facts.push(text::join(&schema.map, ""));
    let game = rules.scripts.iter().find(|script| script.sort == ScriptSort::Game).map_or("", |script| &script.name);
    format!("{game} {:016x}", hash::of_text(&facts.join("\n")))
}
