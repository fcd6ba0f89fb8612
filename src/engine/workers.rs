//! Several threads that think about one view, each with an engine of its own.
//!
//! Work is divided into lanes, and how many there are never depends on the machine. Threads only decide whether lanes
//! run side by side or one after another, and the result is the same either way.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use super::{Engine, Simulator};
use crate::base::{Error, Result, threads};
use crate::state::{Parcel, View};

type Errand = Box<dyn FnOnce(&Engine, &Simulator) + Send>;

struct Helper {
    errands: Sender<Errand>,
    thread: JoinHandle<()>,
}

pub struct Workers<'a> {
    /// That of the present thread.
    pub simulator: &'a Simulator<'a>,
    /// `None` within a lane, where there is only that one.
    engine: Option<&'a Engine>,
    /// Those of the other threads, which are started when they are first needed.
    helpers: Vec<OnceCell<Option<Helper>>>,
}

impl<'a> Workers<'a> {
    /// `simulator` must be the engine's, and must have the same position whenever they are given work.
    pub fn new(engine: &'a Engine, simulator: &'a Simulator<'a>, threads: usize) -> Self {
        let helpers = (1..threads).map(|_| OnceCell::new()).collect();
        Self { simulator, engine: Some(engine), helpers }
    }

    pub fn alone(simulator: &'a Simulator<'a>) -> Self {
        Self { simulator, engine: None, helpers: Vec::new() }
    }

    /// Does a job in each lane, and gives what each found. After an error the lanes are of no use.
    ///
    /// A lane always has the same engine, so it may keep moves. Those that go from one lane to another need parcels.
    pub fn in_each<Lane, Found>(
        &self,
        lanes: &mut Vec<Lane>,
        job: impl Fn(&mut Lane, &Simulator) -> Result<Found> + Send + Sync + 'static,
    ) -> Result<Vec<Found>>
    where
        Lane: Send + 'static,
        Found: Send + 'static,
    {
        let job = Arc::new(job);
        let count = lanes.len();
        let (reporter, reports) = mpsc::channel();
        let mut own = Vec::new();
        for (index, mut lane) in lanes.drain(..).enumerate() {
            let Some(helper) = self.helper_for(index) else {
                own.push((index, lane));
                continue;
            };
            let job = job.clone();
            let reporter = reporter.clone();
            // If the helper has failed, this lane is missed among the reports.
            _ = helper.errands.send(Box::new(move |engine, simulator| {
                engine.forget_shortcuts();
                let found = job(&mut lane, simulator);
                _ = reporter.send((index, lane, found));
            }));
        }
        drop(reporter);

        let mut done = Vec::new();
        for (index, mut lane) in own {
            if count > 1 {
                self.start_afresh();
            }
            let found = job(&mut lane, self.simulator);
            done.push((index, lane, found));
        }
        done.extend(reports);
        if count > 1 {
            self.start_afresh();
        }
        if done.len() < count {
            self.simulator.check_cancelled()?;
            return Err(Error::limit("a thread that the bot was thinking with has stopped"));
        }

        done.sort_by_key(|(index, ..)| *index);
        let mut findings = Vec::new();
        for (_, lane, found) in done {
            lanes.push(lane);
            findings.push(found?);
        }
        Ok(findings)
    }

    /// From here on the meter counts the same, whatever the present thread's engine did before.
    pub fn start_afresh(&self) {
        self.engine.inspect(|engine| engine.forget_shortcuts());
    }

    /// Whether some work has gone to another thread.
    pub fn has_had_help(&self) -> bool {
        self.helpers.iter().any(|helper| helper.get().is_some())
    }

    /// `None` for a lane of the present thread's.
    fn helper_for(&self, lane: usize) -> Option<&Helper> {
        let thread = lane % (1 + self.helpers.len());
        let helper = &self.helpers[thread.checked_sub(1)?];
        helper.get_or_init(|| Helper::start(self.engine?, self.simulator)).as_ref()
    }
}

impl Drop for Workers<'_> {
    fn drop(&mut self) {
        for Helper { errands, thread } in self.helpers.drain(..).filter_map(OnceCell::into_inner).flatten() {
            drop(errands);
            _ = thread.join();
        }
    }
}

impl Helper {
    /// `None` if the system has no thread to give.
    fn start(engine: &Engine, simulator: &Simulator) -> Option<Self> {
        let edition = engine.edition.clone();
        let cancel = engine.cancel();
        let baskets = simulator.baskets;
        let viewer = simulator.viewer;
        let view = Parcel::of_position(&simulator.state());
        let (errands, inbox) = mpsc::channel::<Errand>();
        let serve = move || -> Result<()> {
            let engine = Engine::for_thinking(&edition, &cancel)?;
            engine.baskets().set(baskets);
            let view = View::again(view.open(engine.schema())?, viewer);
            engine.simulating(view, |simulator| inbox.iter().for_each(|errand| errand(&engine, simulator)));
            Ok(())
        };
        let thread = threads::for_scripts().spawn(|| _ = serve()).ok()?;
        Some(Self { errands, thread })
    }
}
