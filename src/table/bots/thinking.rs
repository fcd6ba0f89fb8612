//! Work that may take long, such as a bot's search. It is given only the mover's view, and is done with an engine of
//! its own, so any thread can do it.

use crate::base::{Cancel, Error, Result};
use crate::bots::{Bot, Choice, Progress};
use crate::engine::{Edition, Engine, Fault};
use crate::state::{Generator, Parcel, Viewer};

type Work<T> = Box<dyn FnOnce(&Engine, Progress) -> Result<T> + Send>;

pub struct Task<T> {
    job: Job<T>,
    /// Whose view it is about.
    viewer: Viewer,
    /// Stops this task and no other, even before it has begun.
    pub cancel: Cancel,
}

enum Job<T> {
    Done(Result<T>),
    OnView { edition: Edition, view: Box<Parcel>, is_forgiving: bool, work: Work<T> },
}

/// What has come of a task.
pub struct Thought<T> {
    pub outcome: Result<T>,
    /// The scripts' errors that it has done without.
    pub faults: Vec<Fault>,
    /// That of its task.
    pub cancel: Cancel,
}

impl<T> Task<T> {
    pub fn new(
        engine: &Engine,
        is_forgiving: bool,
        work: impl FnOnce(&Engine, Progress) -> Result<T> + Send + 'static,
    ) -> Self {
        let edition = engine.edition.clone();
        let viewer = engine.to_move();
        let view = Box::new(Parcel::of(&engine.view(viewer)));
        let job = Job::OnView { edition, view, is_forgiving, work: Box::new(work) };
        Self { job, viewer, cancel: Cancel::default() }
    }

    /// For work that is quicker done than handed over.
    pub(super) fn done(outcome: Result<T>) -> Self {
        Self { job: Job::Done(outcome), viewer: None, cancel: Cancel::default() }
    }

    /// Has it stop with some larger work too.
    pub(in crate::table) fn within(self, outer: &Cancel) -> Self {
        Self { cancel: self.cancel.within(outer), ..self }
    }
}

/// What a bot makes of the mover's position, for its own move or for a hint.
pub(super) fn consider(engine: &Engine, bot: Bot, dice: Generator, progress: Progress) -> Result<Choice> {
    bot.consider(engine, dice, progress)?.ok_or_else(|| Error::refused("there is no legal move"))
}

/// Does tasks on one thread. It keeps its engine for as long as the rules stay the same.
#[derive(Default)]
pub struct Thinker {
    engine: Option<Engine>,
    /// Hears how far a bot has got with learning the game, from 0 to 1.
    pub on_learning: Option<Box<dyn Fn(f32)>>,
}

impl Thinker {
    pub fn think<T>(&mut self, Task { job, viewer, cancel }: Task<T>) -> Thought<T> {
        let outcome = cancel.check().and_then(|()| self.work_on(job, &cancel));
        let mut faults = self.engine.as_ref().map(Engine::take_faults).unwrap_or_default();
        // A rival whom a bot imagines may have been shown the bot's own secrets.
        for fault in &mut faults {
            fault.viewer = viewer;
        }
        Thought { outcome, faults, cancel }
    }

    fn work_on<T>(&mut self, job: Job<T>, cancel: &Cancel) -> Result<T> {
        let (edition, view, is_forgiving, work) = match job {
            Job::Done(outcome) => return outcome,
            Job::OnView { edition, view, is_forgiving, work } => (edition, view, is_forgiving, work),
        };
        let kept = self.engine.take().filter(|engine| engine.fingerprint() == edition.fingerprint());
        let engine = &*self.engine.insert(kept.map_or_else(|| Engine::for_thinking(&edition, cancel), Ok)?);
        engine.obey(cancel);
        let progress = self.on_learning.as_deref().unwrap_or(&|_| ());
        engine.imagining(view.open(engine.schema())?, || match is_forgiving {
            true => engine.forgiving(|| work(engine, progress)),
            // A program is told only of the errors that stop the work.
            false => {
                let outcome = work(engine, progress);
                engine.take_faults();
                outcome
            }
        })
    }
}
