//! Keeps what has been learned about each set of rules, for as long as the program runs.

use std::sync::{Arc, Mutex, PoisonError};

use super::learning::{self, Model};
use crate::base::Result;
use crate::engine::Simulator;

/// More than the settings of one playtest.
const MOST_KEPT: usize = 256;

/// `None` until it is learned; then the model, if the game is one that gains by it.
type Lesson = Arc<Mutex<Option<Option<Arc<Model>>>>>;

fn lesson_for(rules: u64) -> Lesson {
    static LESSONS: Mutex<Vec<(u64, Lesson)>> = Mutex::new(Vec::new());
    let mut lessons = LESSONS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, lesson)) = lessons.iter().find(|(known, _)| *known == rules) {
        return lesson.clone();
    }
    if lessons.len() == MOST_KEPT {
        lessons.remove(0);
    }
    let lesson = Lesson::default();
    lessons.push((rules, lesson.clone()));
    lesson
}

/// The model for the rules with this fingerprint. Of several threads that want it, one learns and the others wait.
pub fn model(simulator: &Simulator, rules: u64, progress: &dyn Fn(f32)) -> Result<Option<Arc<Model>>> {
    let lesson = lesson_for(rules);
    let mut lesson = lesson.lock().unwrap_or_else(PoisonError::into_inner);
    if lesson.is_none() {
        let learned = simulator.metering(|| learning::learn(simulator, progress));
        progress(1.0);
        *lesson = Some(match learned {
            Ok(model) => model.map(Arc::new),
            // A fault in some other game is no reason to stop this one. If it can happen here, the search will meet it.
            Err(_) => simulator.check_cancelled().map(|()| None)?,
        });
    }
    Ok(lesson.clone().flatten())
}
