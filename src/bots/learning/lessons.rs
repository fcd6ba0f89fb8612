//! Gives a bot its model: the one that the variant names, or one that is learned before the first move, and kept.

use std::cell::Cell;
use std::sync::{Arc, Mutex, PoisonError};

use super::cache;
use super::course::{Course, SHORT_GAME};
use super::methods::{self, Prospects};
use crate::base::{Place, Result, hash};
use crate::bots::budget::SECOND;
use crate::bots::model::model::{Model, Shape};
use crate::bots::model::survey::Survey;
use crate::engine::{Simulator, Workers};
use crate::state::mix;
use crate::variant::{Leaves, Method, ModelFile};

/// A lesson is this much work, shared by this many lanes.
const WORK: u64 = 9 * SECOND;
pub const LANES: usize = 2;
/// More than the settings of one playtest.
const MOST_KEPT: usize = 64;

/// The rules that are to be learned.
pub struct Subject<'a> {
    /// The same for the same files and options, and for no others.
    pub fingerprint: u64,
    pub named: Option<&'a ModelFile>,
    /// If that model is lent, and so serves as it is: the fingerprint of the rules that it is of.
    pub lender: Option<u64>,
}

#[derive(Default)]
struct Models {
    first: Option<Arc<Model>>,

    taught: Option<Arc<Model>>,
}

/// Of several threads that want the same model, one makes it and the others wait.
fn models_for(key: u64) -> Arc<Mutex<Models>> {
    static KEPT: Mutex<Vec<(u64, Arc<Mutex<Models>>)>> = Mutex::new(Vec::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, models)) = kept.iter().find(|(known, _)| *known == key) {
        return Arc::clone(models);
    }
    if kept.len() == MOST_KEPT {
        kept.remove(0);
    }
    let models = Arc::default();
    kept.push((key, Arc::clone(&models)));
    models
}

impl Subject<'_> {
    /// Another release may learn something else from the same rules.
    fn key(&self, simulator: &Simulator) -> u64 {
        let lender = self.lender.unwrap_or(0);
        mix(&[self.fingerprint, simulator.baskets as u64, lender, hash::of_text(env!("SOURCE_DIGEST"))])
    }

    fn first(&self, workers: &Workers) -> Result<Arc<Model>> {
        let models = models_for(self.key(workers.simulator));
        let mut models = models.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(model) = &models.first {
            return Ok(model.clone());
        }
        let model = self.first_model(workers)?;
        Ok(models.first.insert(model.into()).clone())
    }

    /// The model that a bot has at once. With no estimate, alpha-beta would see nothing until a game's last moves, so
    /// playouts stand in for that.
    pub fn untaught(&self, workers: &Workers) -> Result<Arc<Model>> {
        let first = self.first(workers)?;
        let survey = &first.shape.survey;
        let is_blind = first.method == Method::AlphaBeta
            && self.named.is_none()
            && has_no_estimate(workers.simulator, &first.shape);
        if !is_blind || survey.moves_per_game <= SHORT_GAME || !methods::are_playouts_possible(survey) {
            return Ok(first);
        }
        Ok(Model { method: Method::InformationSets(Leaves::PlayedOut), ..Model::clone(&first) }.into())
    }

    /// `progress` hears how far the lesson has got, from 0 to 1.
    pub fn taught(&self, workers: &Workers, progress: &dyn Fn(f32)) -> Result<Arc<Model>> {
        let first = self.first(workers)?;
        let is_trained = self.named.is_some_and(|file| file.rules == first.shape.signature);
        if is_trained || self.lender.is_some() || first.method == Method::Skirmish {
            return Ok(first);
        }
        let key = self.key(workers.simulator);
        let models = models_for(key);
        let mut models = models.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(model) = &models.taught {
            return Ok(model.clone());
        }
        let text = cache::read(key).map_or_else(|| self.learn(workers, &first, key, progress), Ok)?;
        // A new model goes through its text too, so that it is the very one that the cache will give.
        let file = ModelFile::read(&Place::file("the bot's model", &text))?;
        Ok(models.taught.insert(Model::from_file(first.shape.clone(), &file).into()).clone())
    }

    /// The priors, with the named model laid over them where it fits.
    pub fn first_model(&self, workers: &Workers) -> Result<Model> {
        let simulator = workers.simulator;
        workers.start_afresh();
        let survey = simulator.metering(|| Survey::take(simulator))?;
        workers.start_afresh();
        let prospects = Prospects::of(simulator, &survey);
        let shape = Arc::new(Shape::new(simulator, survey));
        Ok(match (self.named, prospects.favourite) {
            (Some(file), _) if prospects.admit(file.method) => Model::from_file(shape, file),
            (Some(file), method @ Method::InformationSets(_)) if file.method == Method::AlphaBeta => {
                Model { method, ..Model::from_file(shape, file) }
            }
            (_, Method::InformationSets(_)) if has_no_estimate(simulator, &shape) => {
                Model::new(shape, Method::InformationSets(Leaves::PlayedOut))
            }
            (_, method) => Model::new(shape, method),
        })
    }

    /// Gives the text of the model.
    fn learn(&self, workers: &Workers, first: &Arc<Model>, key: u64, progress: &dyn Fn(f32)) -> Result<String> {
        let course = Course {
            workers,
            work: WORK,
            lanes: LANES,
            seed: 0,
            trained: self.named,
            progress,
            done: Cell::new(0),
            games: Cell::new(0),
        };
        let mut model = first.clone();
        let outcome = course.teach(&mut model);
        progress(1.0);
        workers.simulator.check_cancelled()?;
        let remark = format!("Learned in {} games.", course.games.get());
        // A script that has run out of time might not have on another day, so nothing is kept of that lesson.
        if outcome.is_err() {
            return Ok(first.to_file().write(&remark));
        }
        let text = model.to_file().write(&remark);
        cache::write(key, &text);
        Ok(text)
    }
}

fn has_no_estimate(simulator: &Simulator, shape: &Shape) -> bool {
    simulator.rules().hooks.evaluate.is_empty() && !shape.has_expectations()
}
