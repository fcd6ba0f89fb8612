//! A game as its starting line and its steps. Undo rolls back, and everything else is replay.

use std::path::Path;

use super::log::{self, Entry, LogLine};
use super::{Edition, Engine, Seen};
use crate::base::{Error, Result, interrupt};
use crate::lua::Event;
use crate::state::{Cell, Checkpoint, Generator, Move, Roll, Seat, Viewer};
use crate::variant::Recipe;

/// A move in its canonical spelling, or a command with `:` before it.
#[derive(Clone, Default)]
pub(super) struct Step {
    pub parent: usize,
    pub text: String,
    pub rolls: Vec<Roll>,
    /// The rules that it changes to, if it does.
    pub edition: Option<usize>,
    pub children: Vec<usize>,
    /// The child that `redo` goes to.
    pub next: Option<usize>,
}

/// A step of the present line.
pub(super) struct Played {
    pub step: usize,
    before: Checkpoint,
    entry: Entry,
    seen: Seen,
}

/// A line of play that nothing follows.
pub struct Branch {
    pub is_current: bool,
    /// The steps that lead to its end, and how many of them the present line shares.
    pub steps: Vec<String>,
    pub shared: usize,
}

pub struct Game {
    pub seed: u64,
    /// Each seat that a bot plays, with the bot as `--bot` names it.
    pub bots: Vec<(String, String)>,
    /// When somebody looked behind the scenes: after how many steps, and how.
    pub notes: Vec<(usize, String)>,
    pub(super) editions: Vec<Edition>,
    /// The first is the start of the game, and each comes after its parent.
    pub(super) steps: Vec<Step>,
    pub(super) line: Vec<Played>,
    /// One for each set of rules on the present line.
    pub(super) engines: Vec<Engine>,
}

impl Game {
    pub fn start(recipe: &Recipe, base: &Path, seed: u64) -> Result<Self> {
        let engine = Engine::load(recipe, base)?;
        Self::begin(vec![engine.edition.clone()], vec![Step::default()], engine, seed)
    }

    pub(super) fn begin(editions: Vec<Edition>, mut steps: Vec<Step>, engine: Engine, seed: u64) -> Result<Self> {
        let (before, silence) = (engine.state().checkpoint(), Event::for_each_viewer(engine.schema(), |_| None));
        let entry = engine.narrate(None, silence, || engine.start_with(seed, &steps[0].rolls))?;
        steps[0].rolls = engine.state_mut().take_rolls();
        let line = vec![Played { step: 0, before, entry, seen: Seen::default() }];
        Ok(Self { seed, bots: Vec::new(), notes: Vec::new(), editions, steps, line, engines: vec![engine] })
    }

    pub fn engine(&self) -> &Engine {
        &self.engines[self.engines.len() - 1]
    }

    fn last(&self) -> &Played {
        &self.line[self.line.len() - 1]
    }

    pub(super) fn here(&self) -> usize {
        self.last().step
    }

    /// How many steps the present line has.
    pub fn len(&self) -> usize {
        self.line.len() - 1
    }

    /// The dice for a seat's bot or shortcut.
    pub fn dice(&self, seat: Seat) -> Generator {
        self.last().seen.dice(self.seed, seat)
    }

    /// Plays all of these moves or, if one fails, none.
    pub fn play(&mut self, moves: &[Move]) -> Result<()> {
        if moves.len() > 1 {
            self.engine().insist_on_all(moves)?;
        }
        let (len, steps, next) = (self.len(), self.steps.len(), self.steps[self.here()].next);
        let result = moves.iter().try_for_each(|action| {
            self.play_one(action, &[]).map(|(text, entry, before)| self.append(text, None, entry, before, Some(action)))
        });
        if result.is_err() {
            self.rewind_to(len);
            self.steps.truncate(steps);
            self.steps.iter_mut().for_each(|step| step.forget_from(steps));
            let here = self.here();
            self.steps[here].next = next;
        }
        result
    }

    fn play_one(&self, action: &Move, rolls: &[Roll]) -> Result<(String, Entry, Checkpoint)> {
        let engine = self.engine();
        engine.insist_on(action)?;
        let (entry, before) = self.attempt(rolls, || engine.play_aloud(action))?;
        Ok((engine.rules().spell(engine.schema(), action), entry, before))
    }

    /// Runs a step, and rolls it back if it fails.
    fn attempt(&self, rolls: &[Roll], step: impl FnOnce() -> Result<Entry>) -> Result<(Entry, Checkpoint)> {
        let (engine, before) = (self.engine(), self.engine().state().checkpoint());
        engine.begin_step();
        engine.state_mut().expect_rolls(rolls);
        let result = step();
        engine.state_mut().expect_rolls(&[]);
        result.map(|entry| (entry, before)).inspect_err(|_| engine.state_mut().roll_back(before))
    }

    /// Runs `resign`, `offer-draw` or a sandbox command, and returns what `lua` evaluates to.
    pub fn command(&mut self, command: &str, arguments: &str) -> Result<Vec<String>> {
        self.run_command(command, arguments, None)
    }

    fn run_command(&mut self, command: &str, arguments: &str, replayed: Option<&[Roll]>) -> Result<Vec<String>> {
        let (engine, mut values, mut is_a_step) = (self.engine(), Vec::new(), true);
        let seat = matches!(command, "resign" | "offer-draw")
            .then(|| engine.to_move().ok_or_else(|| Error::refused("the game is over")))
            .transpose()?;
        let text = format!("{command} {arguments}").trim_end().to_owned();
        // A sandbox command names secrets, and even how many there were could give one away.
        let shown = Event::for_each_viewer(engine.schema(), |viewer| {
            (seat.is_some() || viewer.is_none() || !engine.rules().has_secrets).then(|| text.clone())
        });
        let run = || match (command, seat) {
            ("resign", Some(seat)) => engine.resign(seat),
            (_, Some(seat)) => engine.offer_draw(seat),
            ("lua", _) => {
                let before = engine.state().checkpoint();
                engine.is_sandboxed.set(true);
                let evaluation = engine.run_console(arguments);
                engine.is_sandboxed.set(false);
                let (evaluation, has_changed) = (evaluation?, engine.state().has_changed_since(before));
                (values, is_a_step) = (evaluation.values, has_changed || evaluation.has_assigned || replayed.is_some());
                values.extend(
                    engine
                        .events
                        .borrow()
                        .iter()
                        .flatten()
                        .filter(|_| !is_a_step)
                        .filter_map(|event| event.text(None))
                        .map(String::from),
                );
                if has_changed { engine.finish_edit() } else { Ok(()) }
            }
            _ => engine.edit(command, arguments),
        };
        let (entry, before) = self.attempt(replayed.unwrap_or(&[]), || engine.narrate(seat, shown, run))?;
        if is_a_step {
            self.append(format!(":{text}"), None, entry, before, None);
        }
        Ok(values)
    }

    pub(super) fn append(
        &mut self,
        text: String,
        edition: Option<usize>,
        entry: Entry,
        before: Checkpoint,
        action: Option<&Move>,
    ) {
        let (parent, mut seen) = (self.here(), self.last().seen);
        if let Some((action, seat)) = action.zip(entry.seat) {
            seen.note(self.engine().rules().rule(action), seat);
        }
        let is_same = |&child: &usize| self.steps[child].text == text && self.steps[child].edition == edition;
        let step = self.steps[parent]
            .next
            .into_iter()
            .chain(self.steps[parent].children.iter().copied())
            .find(is_same)
            .unwrap_or(self.steps.len());
        if step == self.steps.len() {
            self.steps.push(Step { parent, text, edition, ..Step::default() });
            self.steps[parent].children.push(step);
        }
        let rolls = self.engine().state_mut().take_rolls();
        self.steps[step].rolls = rolls;
        self.steps[parent].next = Some(step);
        self.line.push(Played { step, before, entry, seen });
    }

    /// Plays a child of the present step again, with the chance outcomes that it had.
    pub(super) fn replay(&mut self, step: usize) -> Result<()> {
        let Step { text, rolls, edition, parent, .. } = self.steps[step].clone();
        self.steps[parent].next = Some(step);
        match (text.strip_prefix(':'), edition) {
            (_, Some(edition)) => self.adopt(Engine::of_edition(&self.editions[edition])?, &text, edition, &rolls),
            (Some(line), _) => {
                let (command, arguments) = line.split_once(' ').unwrap_or((line, ""));
                self.steps[step].text = format!(":{command} {arguments}").trim_end().into();
                self.run_command(command, arguments, Some(&rolls)).map(drop)
            }
            (None, _) => {
                let action = self.engine().read_move(&text)?;
                let (text, entry, before) = self.play_one(&action, &rolls)?;
                self.steps[step].text.clone_from(&text);
                self.append(text, None, entry, before, Some(&action));
                Ok(())
            }
        }
    }

    /// Takes steps back until the present line has `len` of them.
    pub fn rewind_to(&mut self, len: usize) {
        for played in self.line.split_off(len.min(self.len()) + 1).into_iter().rev() {
            if self.steps[played.step].edition.is_some() {
                self.engines.pop();
            }
            self.engine().state_mut().roll_back(played.before);
        }
        self.notes.iter_mut().for_each(|(after, _)| *after = len.min(*after));
    }

    pub fn can_redo(&self) -> bool {
        self.steps[self.here()].next.is_some()
    }

    pub fn redo(&mut self) -> Result<()> {
        self.replay(self.steps[self.here()].next.ok_or_else(|| Error::refused("there is nothing to redo"))?)
    }

    pub(super) fn path_to(&self, step: usize) -> Vec<usize> {
        let mut path: Vec<usize> = std::iter::successors(Some(step), |&step| Some(self.steps[step].parent))
            .take_while(|&step| step != 0)
            .collect();
        path.reverse();
        path
    }

    fn shared_with(&self, path: &[usize]) -> usize {
        self.line[1..].iter().zip(path).take_while(|(played, step)| played.step == **step).count()
    }

    /// Goes to a step. A failure names the step that does not replay, and leaves the game just before it.
    pub(super) fn walk_to(&mut self, step: usize) -> Result<(), (usize, Error)> {
        let path = self.path_to(step);
        self.rewind_to(self.shared_with(&path));
        path[self.len()..]
            .iter()
            .try_for_each(|&step| interrupt::check().and_then(|()| self.replay(step)).map_err(|error| (step, error)))
    }

    pub(super) fn no_replay(&self, (step, error): (usize, Error)) -> Error {
        error.context(format!(
            "move {} (`{}`) does not replay",
            self.path_to(step).len(),
            self.steps[step].text.trim_start_matches(':')
        ))
    }

    /// The ends of the lines, in the order in which they branched off, so that a branch keeps its number.
    fn tips(&self) -> Vec<usize> {
        let is_new_line = |&step: &usize| step == 0 || self.steps[self.steps[step].parent].children[0] != step;
        let tip = |start| {
            std::iter::successors(Some(start), |&step: &usize| self.steps[step].children.first().copied())
                .last()
                .unwrap_or(start)
        };
        (0..self.steps.len()).filter(is_new_line).map(tip).collect()
    }

    pub fn branches(&self) -> Vec<Branch> {
        let current = std::iter::successors(Some(self.here()), |&step| self.steps[step].next).last();
        let branch = |tip| {
            let path = self.path_to(tip);
            let steps = path.iter().map(|&step| self.steps[step].text.trim_start_matches(':').to_owned()).collect();
            Branch { is_current: Some(tip) == current, shared: self.shared_with(&path), steps }
        };
        self.tips().into_iter().map(branch).collect()
    }

    /// Goes to the end of a branch, numbered from 1.
    pub fn goto(&mut self, branch: usize) -> Result<()> {
        let (tips, origin) = (self.tips(), self.here());
        let unknown = || Error::syntax(format!("there is no branch {branch}; they run from 1 to {}", tips.len()));
        let Err(failure) = self.walk_to(*tips.get(branch.wrapping_sub(1)).ok_or_else(unknown)?) else { return Ok(()) };
        interrupt::clear();
        self.walk_to(origin).map_err(|failure| self.no_replay(failure))?;
        Err(self.no_replay(failure))
    }

    /// The present line as it would be typed.
    pub fn transcript(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.line[1..].iter().map(|played| self.steps[played.step].text.as_str())
    }

    /// Who made each step of the present line.
    pub fn movers(&self) -> impl DoubleEndedIterator<Item = Option<Seat>> + ExactSizeIterator {
        self.line[1..].iter().map(|played| played.entry.seat)
    }

    /// Replays the present line in a copy, and shows that copy at the start and after each step.
    pub fn each_position(&self, mut visit: impl FnMut(&Self) -> Result<()>) -> Result<()> {
        let mut copy =
            Self::begin(self.editions.clone(), self.steps.clone(), Engine::of_edition(&self.editions[0])?, self.seed)?;
        visit(&copy)?;
        self.line[1..].iter().try_for_each(|played| copy.replay(played.step).and_then(|()| visit(&copy)))
    }

    pub fn recipe(&self) -> &Recipe {
        &self.editions[0].recipe
    }

    /// What a viewer knows of the steps after the first `skipped`; of the start too, with `None`.
    pub fn log(&self, viewer: Viewer, skipped: Option<usize>) -> Vec<LogLine> {
        self.log_between(viewer, skipped.map_or(0, |skipped| skipped + 1), self.line.len())
    }

    /// As `log`, where the start is entry 0 and each step is one more.
    pub fn log_between(&self, viewer: Viewer, first: usize, end: usize) -> Vec<LogLine> {
        log::lines(self.line.iter().take(end).skip(first).map(|played| &played.entry), viewer)
    }

    /// The cells of the last move that named any, as far as the viewer was shown them.
    pub fn last_cells(&self, viewer: Viewer) -> Vec<Cell> {
        self.last_cells_by(viewer, |_| true)
    }

    pub fn last_cells_by(&self, viewer: Viewer, is_wanted: impl Fn(Seat) -> bool) -> Vec<Cell> {
        let shown = |played: &Played| {
            played
                .entry
                .cells
                .iter()
                .filter(|(_, seats)| seats.admits(viewer))
                .map(|(cell, _)| *cell)
                .collect::<Vec<_>>()
        };
        self.line
            .iter()
            .rev()
            .filter(|played| played.entry.seat.is_some_and(&is_wanted))
            .map(shown)
            .find(|cells| !cells.is_empty())
            .unwrap_or_default()
    }

    pub fn note(&mut self, what: String) {
        self.notes.push((self.len(), what));
    }
}

impl Step {
    fn forget_from(&mut self, first: usize) {
        self.children.retain(|&child| child < first);
        self.next = self.next.filter(|&next| next < first).or(self.children.last().copied());
    }
}
