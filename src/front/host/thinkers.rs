//! The threads on which bots think, and hints are found, while the table goes on answering.

use std::io;
use std::sync::mpsc::{self, Sender};

use super::event::Event;
use crate::base::{Cancel, Error, Result, threads};
use crate::record::Mark;
use crate::table::thinking::Thinker;
use crate::table::{MOST_BOT_MOVES, Reply, Table, bots_paused, distant_bots};

type Job = Box<dyn FnOnce(&mut Thinker) -> Event + Send>;

/// A thread that does one job after another, and tells the table what came of each.
pub struct Worker {
    jobs: Sender<Job>,
    /// Stops the job in hand.
    cancel: Cancel,
}

impl Worker {
    pub fn start(events: Sender<Event>) -> io::Result<Self> {
        let ((jobs, waiting), cancel) = (mpsc::channel::<Job>(), Cancel::default());
        let token = cancel.clone();
        threads::for_scripts().spawn(move || {
            let mut thinker = Thinker::new(token);
            waiting.into_iter().try_for_each(|job| events.send(job(&mut thinker)).ok())
        })?;
        Ok(Self { jobs, cancel })
    }

    pub fn add(&self, job: impl FnOnce(&mut Thinker) -> Event + Send + 'static) {
        _ = self.jobs.send(Box::new(job));
    }

    pub fn cancel_token(&self) -> Cancel {
        self.cancel.clone()
    }
}

/// Keeps the bot whose turn it is thinking about the game as it is now.
pub struct Bots {
    worker: Worker,
    /// The number of the last task, and the game that it is about while it is being worked on.
    task: u64,
    thinking_about: Option<Mark>,
    /// How many more moves they may make before somebody must wake them. After an `undo` they have none.
    moves_left: usize,
}

impl Bots {
    pub fn new(worker: Worker) -> Self {
        Self { worker, task: 0, thinking_about: None, moves_left: 0 }
    }

    pub fn notice(&mut self, reply: &Reply) {
        if reply.is_another_game() || matches!(reply, Reply::Travelled { .. }) {
            self.stop();
        }
        if reply.wakes_bots() {
            self.wake();
        }
    }

    pub fn wake(&mut self) {
        self.moves_left = MOST_BOT_MOVES;
    }

    pub fn stop(&mut self) {
        self.moves_left = 0;
        self.drop_task();
    }

    fn drop_task(&mut self) {
        if self.thinking_about.take().is_some() {
            self.worker.cancel.cancel();
        }
    }

    /// Drops a task that is out of date, and hands out the next.
    pub fn stir(&mut self, table: &mut Table) {
        let Ok(now) = table.game().map(Mark::of) else { return };
        if self.thinking_about.as_ref().is_some_and(|then| then.has_same_record(&now)) {
            return;
        }
        self.drop_task();
        if let Some(task) = (self.moves_left > 0).then(|| distant_bots::task(table)).flatten() {
            (self.task, self.thinking_about) = (self.task + 1, Some(now));
            let number = self.task;
            self.worker.add(move |thinker| Event::Decided { task: number, decision: thinker.decide(task) });
        }
    }

    /// Makes a bot's move, unless it is out of date. After an error they wait for `go`.
    pub fn play(&mut self, table: &mut Table, task: u64, decision: Result<Option<String>>) -> Result<()> {
        if task != self.task || self.thinking_about.take().is_none() {
            return Ok(());
        }
        distant_bots::play(table, decision).inspect_err(|_| self.stop())?;
        self.moves_left -= 1;
        if self.moves_left == 0 && table.bot_to_move().is_some() { Err(Error::limit(bots_paused())) } else { Ok(()) }
    }
}
