//! A game in progress: the steps that have been made, and moving about among them.

use std::path::Path;

use super::branch::{self, Branch};
use super::failure::{self, Known, ReplayFailure};
use super::log::{self, Listener, LogLine};
use super::note::Note;
use super::preparation::Preparation;
use super::sketch::{OpenPreparation, Sketch};
use super::tree::{Moment, Step, Tree};
use super::{MovesSeen, Stamp, migrations};
use crate::base::{Cancel, Error, Result, text};
use crate::engine::{Edition, Engine, Entry, MadeStep};
use crate::state::{BoardChanges, Checkpoint, Generator, Move, Roll, Seat, SeatSet, State, WholeDigest};
use crate::variant::{Recipe, stem};

/// A step of the present line.
pub(super) struct PlayedStep {
    pub step: usize,
    pub stamp: Stamp,
    pub before: Checkpoint,
    pub entry: Entry,
    seen: MovesSeen,
}

pub struct Game {
    pub seed: u64,
    /// Whether the seed is known to be 64 random bits, which nobody can find by trying.
    pub is_seed_random: bool,
    /// Each seat in which a bot began, with the bot as `--bot` names it.
    pub bots: Vec<(String, String)>,
    pub notes: Vec<Note>,
    /// A hash of each save that it has come out of or gone into.
    pub(super) known_saves: Vec<u64>,
    pub(super) editions: Vec<Edition>,
    pub(super) tree: Tree,
    /// The start, and then the steps that lead to the present position.
    pub(super) line: Vec<PlayedStep>,
    /// How much of the line has stayed as it was since the chronicle last asked.
    pub(super) unchanged: usize,
    /// One for each set of rules on the present line.
    pub(super) engines: Vec<Engine>,
    digest: WholeDigest,
    pub(super) preparations: Vec<Preparation>,
    /// Those of the preparations that are not open, each with its position.
    pub(super) sketches: Vec<(Sketch, State)>,
    pub(super) open_preparation: Option<OpenPreparation>,
    /// How scripts have failed in preparations. Their seats are not told that, so whoever hosts the game takes these.
    pub preparation_failures: Vec<Error>,
}

impl Game {
    pub fn start(recipe: &Recipe, base: &Path, seed: u64, cancel: &Cancel) -> Result<Self> {
        Self::of_engine(Engine::load(recipe, base, cancel)?, seed)
    }

    /// The engine must not have been played on.
    pub fn of_engine(engine: Engine, seed: u64) -> Result<Self> {
        Self::begin(vec![engine.edition.clone()], Tree::new(Vec::new()), engine, seed)
    }

    /// A game that stands at the start of this tree.
    pub(super) fn begin(editions: Vec<Edition>, mut tree: Tree, engine: Engine, seed: u64) -> Result<Self> {
        let MadeStep { entry, rolls, before } = engine.start_aloud(seed, &tree[0].rolls)?;
        let mut digest = WholeDigest::default();
        tree[0].rolls = rolls;
        tree[0].digest = Some(digest.of(&engine.state()));
        let line = vec![PlayedStep { step: 0, stamp: Stamp::fresh(), before, entry, seen: MovesSeen::default() }];
        Ok(Self {
            seed,
            is_seed_random: false,
            bots: Vec::new(),
            notes: Vec::new(),
            known_saves: Vec::new(),
            editions,
            tree,
            line,
            unchanged: 0,
            engines: vec![engine],
            digest,
            preparations: Vec::new(),
            sketches: Vec::new(),
            open_preparation: None,
            preparation_failures: Vec::new(),
        })
    }

    pub fn engine(&self) -> &Engine {
        &self.engines[self.engines.len() - 1]
    }

    fn last(&self) -> &PlayedStep {
        &self.line[self.line.len() - 1]
    }

    pub(super) fn here(&self) -> usize {
        self.last().step
    }

    /// How many steps the present line has.
    pub fn len(&self) -> usize {
        self.line.len() - 1 + self.prepared().len()
    }

    /// That of the last step that is recorded.
    pub fn stamp(&self) -> Stamp {
        self.last().stamp
    }

    pub(super) fn moves_seen(&self) -> MovesSeen {
        self.prepared().last().map_or(self.last().seen, |prepared| prepared.seen)
    }

    /// The dice for a seat's bot or shortcut.
    pub fn dice(&self, seat: Seat) -> Generator {
        self.moves_seen().dice(self.seed, seat)
    }

    /// Plays all of these moves or, if one fails, none.
    pub fn play(&mut self, moves: &[Move]) -> Result<()> {
        if moves.len() > 1 {
            self.engine().steps().insist_on_all(moves)?;
        }
        if self.open_preparation.is_some() {
            return self.add_to_preparation(moves);
        }
        self.all_or_none(|game| moves.iter().try_for_each(|action| game.make(action)))
    }

    pub(super) fn make(&mut self, action: &Move) -> Result<()> {
        let made = self.engine().steps().play(action, &[])?;
        self.append_move(made);
        Ok(())
    }

    /// Forgets the steps that `work` has made, if it fails.
    pub(super) fn all_or_none<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let moment = self.moment();
        work(self).inspect_err(|_| self.return_to(moment))
    }

    pub(super) fn moment(&self) -> Moment {
        Moment { len: self.len(), known: self.tree.len(), here: self.here(), next: self.tree[self.here()].next }
    }

    /// For a moment of the present line.
    pub(super) fn return_to(&mut self, moment: Moment) {
        self.rewind_to(moment.len);
        self.tree.truncate(moment.known);
        self.tree[moment.here].next = moment.next;
    }

    /// Runs `resign`, a command about a draw or a sandbox command, and returns what `lua` evaluates to.
    pub fn command(&mut self, command: &str, arguments: &str) -> Result<Vec<String>> {
        self.run_command(command, arguments, None)
    }

    fn run_command(&mut self, command: &str, arguments: &str, replayed: Option<&[Roll]>) -> Result<Vec<String>> {
        let commanded = self.engine().steps().command(command, arguments, replayed)?;
        if let Some(made) = commanded.step {
            self.append(spell_command(command, arguments), None, made, self.last().seen);
        }
        Ok(commanded.values)
    }

    /// Carries the position over to an engine that has other rules.
    pub(super) fn adopt(&mut self, engine: Engine, text: &str, edition: usize, rolls: &[Roll]) -> Result<()> {
        let mut made = engine.steps().take_over(self.engine().steps(), text.trim_start_matches(':'), rolls)?;
        let added = engine.edition.recipe.with.get(self.engine().edition.recipe.with.len());
        made.entry.redacted = added.map(|path| format!("with {}", stem(path)));
        self.engines.push(engine);
        self.digest = WholeDigest::default();
        self.append(text.into(), Some(edition), made, self.last().seen);
        Ok(())
    }

    pub(super) fn append_move(&mut self, made: MadeStep) {
        let mut seen = self.last().seen;
        if let Some(mover) = made.entry.seat {
            seen.note(made.entry.is_secret, mover);
        }
        self.append(spelling(&made), None, made, seen);
    }

    fn append(&mut self, text: String, edition: Option<usize>, made: MadeStep, seen: MovesSeen) {
        let digest = self.digest.of(&self.engines[self.engines.len() - 1].state());
        let mut step = Step::new(self.here(), text, made.rolls, edition);
        step.digest = Some(digest);
        let step = self.tree.follow(step);
        self.line.push(PlayedStep { step, stamp: Stamp::fresh(), before: made.before, entry: made.entry, seen });
    }

    /// Plays a child of the present step again. It fails unless that leads to the position that it once led to.
    fn replay(&mut self, step: usize) -> Result<()> {
        let here = self.here();
        self.tree[here].next = Some(step);
        self.all_or_none(|game| {
            game.make_again(step)?;
            // A step that leads elsewhere is taken for a new branch.
            if game.here() == step { Ok(()) } else { Err(failure::divergence()) }
        })
    }

    /// It has the chance outcomes that it had. Its text is made canonical first, so that a step that was edited in a
    /// save is not taken for a new one.
    fn make_again(&mut self, step: usize) -> Result<()> {
        let Step { text, rolls, edition, .. } = self.tree[step].clone();
        if let Some(edition) = edition {
            let engine = Engine::of_edition(&self.editions[edition], &self.engine().cancel())?;
            return self.adopt(engine, &text, edition, &rolls);
        }
        if let Some(line) = text.strip_prefix(':') {
            let (command, arguments) = line.split_once(' ').unwrap_or((line, ""));
            self.tree[step].text = spell_command(command, arguments);
            return self.run_command(command, arguments, Some(&rolls)).map(drop);
        }
        let engine = self.engine();
        let action = migrations::moves::read(engine, &text)?;
        let made = engine.replaying(|| engine.steps().play(&action, &rolls))?;
        self.tree[step].text = spelling(&made);
        self.append_move(made);
        Ok(())
    }

    /// Takes steps back until the present line has `len` of them.
    pub fn rewind_to(&mut self, len: usize) {
        for played in self.line.split_off(len.min(self.len()) + 1).into_iter().rev() {
            if self.tree[played.step].edition.is_some() {
                self.engines.pop();
            }
            self.engine().steps().undo(played.before);
            self.digest = WholeDigest::default();
        }
        self.unchanged = self.unchanged.min(self.line.len());
        self.gather_notes();
    }

    /// Brings the notes that were made after the end of the present line to its end.
    pub(super) fn gather_notes(&mut self) {
        let len = self.len();
        for note in &mut self.notes {
            note.after = len.min(note.after);
        }
    }

    pub fn can_redo(&self) -> bool {
        self.tree[self.here()].next.is_some()
    }

    /// Whether `redo` would make a move, rather than run a command.
    pub fn can_redo_a_move(&self) -> bool {
        self.tree[self.here()].next.is_some_and(|next| !self.tree[next].is_command())
    }

    /// Here and below, the audience is the seats that will read of a failure; none for the referee.
    pub fn redo(&mut self, audience: SeatSet) -> Result<()> {
        let step = self.tree[self.here()].next.ok_or_else(|| Error::refused("there is nothing to redo"))?;
        self.replay(step).map_err(|error| self.no_replay(ReplayFailure { step, error }, audience))
    }

    fn shared_with(&self, path: &[usize]) -> usize {
        self.line[1..].iter().zip(path).take_while(|(played, step)| played.step == **step).count()
    }

    /// Goes to a step. A failure leaves the game just before the step that does not replay.
    pub(super) fn walk_to(&mut self, end: usize) -> Result<(), ReplayFailure> {
        let path = self.tree.path_to(end);
        self.rewind_to(self.shared_with(&path));
        for &step in &path[self.len()..] {
            let failure = |error| ReplayFailure { step, error };
            self.engine().check_cancelled().map_err(failure)?;
            self.replay(step).map_err(failure)?;
        }
        Ok(())
    }

    /// The error for the step that this game was to make next.
    pub(super) fn no_replay(&self, failure: ReplayFailure, audience: SeatSet) -> Error {
        let step = &self.tree[failure.step];
        let audience = self.kept_from(audience);
        let known = if audience.is_empty() { Known::All(step.title()) } else { Known::of_step(step, self.engine()) };
        failure.told(known, self.entries(), audience)
    }

    /// Those of an audience from whom anything is secret.
    pub(super) fn kept_from(&self, audience: SeatSet) -> SeatSet {
        let has_secrets = self.engines.iter().any(|engine| engine.rules().has_secrets);
        self.engine().schema().all_seats().iter().filter(|&seat| has_secrets && audience.contains(seat)).collect()
    }

    pub fn branches(&self) -> Vec<Branch> {
        branch::of(&self.tree, self.here())
    }

    /// The last step of a branch. Branches are numbered from 1.
    fn tip_of(&self, branch: usize) -> Result<usize> {
        let tips = self.tree.tips();
        let unknown = || Error::syntax(format!("there is no branch {branch}; they run from 1 to {}", tips.len()));
        tips.get(branch.wrapping_sub(1)).copied().ok_or_else(unknown)
    }

    /// How many steps of the present line a branch has too.
    pub fn shared_with_branch(&self, branch: usize) -> Result<usize> {
        Ok(self.shared_with(&self.tree.path_to(self.tip_of(branch)?)))
    }

    /// Goes to the end of a branch.
    pub fn goto(&mut self, branch: usize, audience: SeatSet) -> Result<()> {
        let origin = self.here();
        let Err(failure) = self.walk_to(self.tip_of(branch)?) else { return Ok(()) };
        let error = self.no_replay(failure, audience);
        // The way back must not be cancelled too.
        self.engine().cancel().reset();
        self.walk_to(origin).map_err(|failure| self.no_replay(failure, audience))?;
        Err(error)
    }

    /// The present line as it would be typed.
    pub fn transcript(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.line[1..].iter().map(|played| self.tree[played.step].text.as_str())
    }

    /// The seat that made each step of the present line.
    pub fn movers(&self) -> impl Iterator<Item = Option<Seat>> {
        self.line[1..].iter().map(|played| played.entry.seat)
    }

    /// Who was in that seat.
    pub fn players(&self) -> impl DoubleEndedIterator<Item = Option<Seat>> + ExactSizeIterator {
        self.line[1..].iter().map(|played| played.entry.player)
    }

    /// Replays the present line in a copy, and shows that copy at the start and after each step.
    pub fn each_position(&self, mut visit: impl FnMut(&Self) -> Result<()>) -> Result<()> {
        let engine = Engine::of_edition(&self.editions[0], &self.engine().cancel())?;
        let mut copy = Self::begin(self.editions.clone(), self.tree.clone(), engine, self.seed)?;
        visit(&copy)?;
        for played in &self.line[1..] {
            self.engine().check_cancelled()?;
            let named = |error: Error| error.context("the game does not replay from its start");
            copy.replay(played.step).map_err(named)?;
            visit(&copy)?;
        }
        Ok(())
    }

    /// The latest step, or the start.
    pub fn last_entry(&self) -> &Entry {
        &self.last().entry
    }

    pub(super) fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries_between(1, usize::MAX)
    }

    /// The start is entry 0, and each step is one more.
    fn entries_between(&self, first: usize, end: usize) -> impl DoubleEndedIterator<Item = &Entry> {
        let recorded = self.line.iter().take(end).skip(first);
        let in_preparation = |entry: usize| entry.saturating_sub(self.line.len());
        let prepared = self.prepared().iter().take(in_preparation(end)).skip(in_preparation(first));
        recorded.map(|played| &played.entry).chain(prepared.map(|prepared| &prepared.entry))
    }

    /// What the steps after the first `len` have done to the board. `None` if any cell may have changed.
    pub fn board_changes_after(&self, len: usize) -> Option<BoardChanges> {
        let steps = &self.line[len + 1..];
        let has_same_rules = steps.iter().all(|played| self.tree[played.step].edition.is_none());
        has_same_rules.then(|| self.engine().state().board_changes_since(steps.first()?.before))?
    }

    /// Whether any step has been made, on any branch.
    pub fn has_steps(&self) -> bool {
        self.tree.len() > 1
    }

    /// Whether it has a move and no result, and so somebody may want to come back to it.
    pub fn is_unfinished(&self) -> bool {
        (self.has_steps() || self.preparations.iter().any(Preparation::has_moves)) && !self.engine().is_over()
    }

    /// How many moves every seat knows of.
    pub fn public_moves(&self) -> usize {
        self.moves_seen().public()
    }

    /// How far the game has come, as everybody knows it.
    pub fn standing(&self) -> String {
        let state = self.engine().state();
        let moves = text::count(self.public_moves(), "move");
        let to_move = || format!("{} to move", state.schema.seat(state.turn().mover).title);
        format!("{moves}, {}", state.outcome().unwrap_or_else(to_move))
    }

    pub fn recipe(&self) -> &Recipe {
        &self.editions[0].recipe
    }

    /// What a listener knows of the steps after the first `skipped`; of the start too, with `None`.
    pub fn log(&self, listener: impl Into<Listener>, skipped: Option<usize>) -> Vec<LogLine> {
        self.log_between(listener, skipped.map_or(0, |skipped| skipped + 1), usize::MAX)
    }

    /// What was said in the steps that `log` gives.
    pub fn events(&self, listener: impl Into<Listener>, skipped: Option<usize>) -> Vec<String> {
        self.log(listener, skipped).into_iter().flat_map(|line| line.events).collect()
    }

    /// The steps that `log` gives, as lines for people.
    pub fn told(&self, listener: impl Into<Listener>, skipped: Option<usize>) -> Vec<String> {
        self.log(listener, skipped).iter().flat_map(|line| line.told(self.engine().schema())).collect()
    }

    /// What was said in those steps to a seat, and not to all.
    pub fn told_in_private(&self, seat: Seat, skipped: Option<usize>) -> Vec<String> {
        let entries = self.entries_between(skipped.map_or(0, |skipped| skipped + 1), usize::MAX);
        let events = entries.flat_map(|entry| &entry.events).filter(|event| event.shared_text().is_none());
        events.filter_map(|event| event.text(Some(seat))).map(String::from).collect()
    }

    /// As `log`, where the start is entry 0 and each step is one more.
    pub fn log_between(&self, listener: impl Into<Listener>, first: usize, end: usize) -> Vec<LogLine> {
        log::lines(self.entries_between(first, end), listener.into())
    }

    /// Notes that the steps after the first `len` came of one typed line.
    pub fn join_steps_after(&mut self, len: usize) {
        for (index, played) in self.line.iter().skip(len + 1).enumerate() {
            self.tree[played.step].continues_line = index > 0;
        }
    }

    /// Whether the step that `redo` would make came of the same typed line as the one before it.
    pub fn is_within_line(&self) -> bool {
        self.tree[self.here()].next.is_some_and(|next| self.tree[next].continues_line)
    }

    /// Adds a note to everybody's log, or to one seat's.
    pub fn note(&mut self, text: String, only_for: Option<Seat>) {
        let only_for = only_for.map(|seat| self.engine().schema().seat(seat).name.clone());
        self.notes.push(Note { after: self.line.len() - 1, text, only_for });
    }
}

/// The referee is shown a move in its canonical spelling.
fn spelling(made: &MadeStep) -> String {
    made.entry.text.text(None).unwrap_or_default().into()
}

fn spell_command(command: &str, arguments: &str) -> String {
    format!(":{command} {arguments}").trim_end().into()
}
