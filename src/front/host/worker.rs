//! A thread that thinks while the table goes on answering.

use std::io;
use std::sync::mpsc::{self, Sender};

use super::incoming::Incoming;
use crate::base::threads;
use crate::table::thinking::{Task, Thinker, Thought};

type Job = Box<dyn FnOnce(&mut Thinker) -> Incoming + Send>;

/// It does one task after another, and tells the table what came of each.
pub struct Worker(Sender<Job>);

impl Worker {
    pub fn start(to_table: Sender<Incoming>) -> io::Result<Self> {
        let (jobs, waiting) = mpsc::channel::<Job>();
        threads::for_scripts().spawn(move || {
            let mut thinker = Thinker::default();
            waiting.into_iter().try_for_each(|job| to_table.send(job(&mut thinker)).ok())
        })?;
        Ok(Self(jobs))
    }

    pub fn add<T: Send + 'static>(
        &self,
        task: Task<T>,
        as_message: impl FnOnce(Thought<T>) -> Incoming + Send + 'static,
    ) {
        _ = self.0.send(Box::new(move |thinker| as_message(thinker.think(task))));
    }
}
