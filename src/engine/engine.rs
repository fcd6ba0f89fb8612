//! A variant, loaded and ready to play.

use std::cell::{Cell, OnceCell, Ref};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::legal::chooser::Chooser;
use super::legal::moves::Moves;
use super::legal::trials;
use super::legal::witnesses::Witnesses;
use super::notation::move_reader::MoveReader;
use super::play::{making, turns};
use super::random::playouts::{self, Savings};
use super::random::sampler::Sampler;
use super::recorded::narration;
use super::recorded::steps::Steps;
use super::remarks::Remarks;
use super::shopper::Shopper;
use super::start::{reading, starting, writing};
use super::{Edition, Entry, MadeStep, Simulator};
use crate::base::{Cancel, Result};
use crate::rules::{Ban, Baskets, Rules};
use crate::script::{self, Deed, Fault, Interface, Locals, Records, Runtime, console};
use crate::state::{Checkpoint, Generator, Held, Move, Roll, Schema, Seat, Seating, State, View, Viewer, Word, mix};
use crate::variant::{Library, Meanings, ModelFile, Recipe, Variant};

/// What bots have learned under rules much like an engine's own.
pub struct LentModel {
    /// The fingerprint of those rules.
    pub lender: u64,
    pub file: ModelFile,
}

pub struct Engine {
    runtime: Rc<Runtime>,
    witnesses: Rc<Witnesses>,
    pub variant: Variant,
    pub edition: Edition,
    /// With one, bots learn nothing of their own.
    pub lent_model: Option<Arc<LentModel>>,
    /// The edition's, which takes a while to work out.
    fingerprint: OnceCell<u64>,
    pub meanings: Meanings,
    /// The position before `setup`, and the one after it if that is the same for every seed.
    blank: Checkpoint,
    fixed_start: Cell<Option<Checkpoint>>,
    has_started: Cell<bool>,
    baskets: Cell<Baskets>,
    savings: Savings,
}

impl Engine {
    /// Loads the files as they are now. Paths are relative to `base`. The token stops whatever the engine is doing.
    pub fn load(recipe: &Recipe, base: &Path, cancel: &Cancel) -> Result<Self> {
        Self::from_library(recipe, Library::new(base).searching(&recipe.path)?, Interface::PRESENT, cancel)
    }

    pub fn of_edition(edition: &Edition, cancel: &Cancel) -> Result<Self> {
        let engine = Self::from_library(&edition.recipe, Library::of(&edition.sources), edition.interface, cancel)?;
        Ok(Self { edition: edition.clone(), ..engine })
    }

    /// One that will only be given positions. The scripts have filled the locals that their setups do.
    pub fn for_thinking(edition: &Edition, cancel: &Cancel) -> Result<Self> {
        let engine = Self::of_edition(edition, cancel)?;
        starting::rehearse(&engine.runtime)?;
        Ok(engine)
    }

    /// A new engine for another recipe. The files that are in use stay as they were read, and keep their names.
    pub fn amended(&self, recipe: &Recipe, base: &Path) -> Result<Self> {
        let library =
            Library::new(base).searching(&recipe.path)?.carrying(&self.edition.sources).keeping(&self.meanings);
        let mut engine = Self::from_library(recipe, library, self.edition.interface, &self.cancel())?;
        Library::insist_on_same_meanings_when_saved(&engine.edition.sources, &engine.meanings)?;
        for source in &mut engine.edition.sources {
            if let Some(known) = self.edition.sources.iter().find(|known| known.key == source.key) {
                source.clone_from(known);
            }
        }
        Ok(engine)
    }

    fn from_library(recipe: &Recipe, mut library: Library, interface: Interface, cancel: &Cancel) -> Result<Self> {
        let variant = Variant::resolve(recipe, &library)?;
        let witnesses = Rc::new(Witnesses::default());
        let runtime = script::load(&variant, &mut library, interface, witnesses.clone(), cancel)?;
        reading::insist_on_sound_start(&runtime)?;
        let blank = runtime.state().checkpoint();
        let edition = Edition { recipe: recipe.clone(), sources: library.used(), interface };
        let meanings = library.meanings();
        let fixed_start = Cell::new(None);
        let baskets = Cell::default();
        let savings = Savings::under(runtime.rules());
        Ok(Self {
            runtime,
            witnesses,
            variant,
            edition,
            lent_model: None,
            fingerprint: OnceCell::new(),
            meanings,
            blank,
            fixed_start,
            has_started: Cell::new(false),
            baskets,
            savings,
        })
    }

    /// The same for the same rules and options.
    pub fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| self.edition.fingerprint())
    }

    #[inline]
    pub fn schema(&self) -> &Rc<Schema> {
        self.runtime.schema()
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        self.runtime.rules()
    }

    /// Never hold this while a move is made.
    #[inline]
    pub fn state(&self) -> Ref<'_, State> {
        self.runtime.state()
    }

    pub fn view(&self, viewer: Viewer) -> View {
        View::of(&self.state(), viewer)
    }

    /// The view that a person is shown. A game that is over has no secrets.
    pub fn shown_view(&self, viewer: Viewer) -> View {
        if self.is_over() { View::open(&self.state(), viewer) } else { self.view(viewer) }
    }

    pub fn cancel(&self) -> Cancel {
        self.runtime.cancel()
    }

    pub fn check_cancelled(&self) -> Result<()> {
        self.runtime.check_cancelled()
    }

    /// From now on this token stops whatever the engine is doing.
    pub fn obey(&self, cancel: &Cancel) {
        self.runtime.obey(cancel);
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.state().turn().over
    }

    #[inline]
    pub fn to_move(&self) -> Option<Seat> {
        self.state().to_move()
    }

    #[inline]
    pub fn moves(&self) -> Moves<'_> {
        Moves(&self.runtime)
    }

    #[inline]
    pub fn sampler(&self) -> Sampler<'_> {
        Sampler::of_legal_moves(&self.runtime)
    }

    pub fn reader(&self) -> MoveReader<'_> {
        MoveReader { runtime: &self.runtime, variant: &self.variant }
    }

    pub fn chooser(&self) -> Chooser<'_> {
        Chooser(self.reader())
    }

    pub fn remarks(&self) -> Remarks<'_> {
        Remarks(&self.runtime)
    }

    pub fn shopper(&self) -> Shopper<'_> {
        Shopper(&self.runtime)
    }

    pub fn steps(&self) -> Steps<'_> {
        Steps { runtime: &self.runtime, witnesses: &self.witnesses }
    }

    /// Begins a game, whatever was played before.
    pub fn start(&self, seed: u64) -> Result<()> {
        self.baskets.set(Baskets::Bought);
        if let Some(start) = self.fixed_start.get() {
            let mut state = self.runtime.state_mut();
            state.roll_back(start);
            state.dice.reseed(seed);
            return Ok(());
        }
        self.clear_board(seed);
        starting::set_up(&self.runtime)?;
        let has_rolled = self.state().dice.has_rolled();
        if !self.has_started.replace(true) {
            self.locals().accept_setup(has_rolled)?;
        }
        self.fixed_start.set((!has_rolled).then(|| self.state().checkpoint()));
        Ok(())
    }

    /// The present position, as a variant's `[start]`.
    pub fn write_start(&self) -> Result<String> {
        writing::write(&self.state(), self.runtime.veil())
    }

    /// Begins a game in which the special moves are dealt, as bots then know. Gives each seat's copies of each.
    pub fn start_dealt(&self, seed: u64) -> Result<Vec<Vec<u8>>> {
        self.start(seed)?;
        self.baskets.set(Baskets::Dealt);
        Ok(self.shopper().deal(&mut Generator::new(mix(&[seed, seed]))))
    }

    /// Begins a game for a record. Its first chance outcomes are given.
    pub fn start_aloud(&self, seed: u64, rolls: &[Roll]) -> Result<MadeStep> {
        self.clear_board(seed);
        self.steps().set_up(rolls)
    }

    fn clear_board(&self, seed: u64) {
        self.fixed_start.set(None);
        self.baskets.set(Baskets::Bought);
        let mut state = self.runtime.state_mut();
        state.roll_back(self.blank);
        state.dice.reseed(seed);
    }

    /// Makes a legal move, and says nothing. After an error the position must be rolled back, or a new game begun.
    #[inline]
    pub fn play(&self, action: &Move) -> Result<()> {
        making::play(&self.runtime, action).map(drop)
    }

    /// Makes a legal move, each as likely as any other, as a bot's playout does; `None` if the mover turns out to have
    /// none. Play must go on in this way until the game is over.
    #[inline]
    pub fn play_at_random(&self, dice: &mut Generator) -> Result<Option<Move>> {
        playouts::play_one(&self.runtime, self.savings, |sampler| sampler.random_move(dice))
    }

    /// As `play`, and tells of it. A game in which the next seat cannot move at all is over.
    pub fn play_aloud(&self, action: &Move) -> Result<Entry> {
        narration::play_aloud(&self.runtime, &self.witnesses, action)
    }

    /// Ends the game of a seat that has no legal move, where the rules have not said what happens then.
    pub fn end_stalemate(&self) -> Result<()> {
        turns::end_stalemate(&self.runtime)
    }

    pub fn has_ended_in_stalemate(&self) -> bool {
        self.state().order.verdict().is_some_and(|verdict| verdict.is_stalemate)
    }

    /// Gives a seat a special move that it has not bought.
    pub fn grant(&self, seat: Seat, special: Word) {
        self.runtime.state_mut().piles.add(self.rules().special_piles[seat.index()].held, special);
    }

    /// Runs `work`, and undoes whatever it does.
    pub fn trying<T>(&self, work: impl FnOnce() -> T) -> T {
        self.runtime.trying(work)
    }

    /// Lets `look` see what some legal moves would lead to, as far as the mover can know.
    /// It is told whether that is all.
    pub fn foreseeing<T>(&self, moves: &[Move], look: impl FnOnce(bool) -> Result<T>) -> Result<T> {
        self.runtime.judging(|| trials::after_each(&self.runtime, moves, look))
    }

    /// The same for a move that is waiting for the mover's answer, as far as that seat can know.
    pub fn foreseeing_held<T>(&self, held: &Held, look: impl FnOnce() -> Result<T>) -> Result<T> {
        let runtime = &*self.runtime;
        let try_it = || runtime.lending(&held.action, || trials::after(runtime, &held.action, look));
        runtime.judging(|| runtime.supposing(held.seat, try_it))
    }

    /// Runs `work` on another position, with the true one out of reach and nothing said or printed.
    pub fn imagining<T>(&self, position: State, work: impl FnOnce() -> T) -> T {
        let truth = self.replace_state(position);
        let result = self.silently(work);
        self.replace_state(truth);
        result
    }

    /// Puts another position in the place of the present one, and gives that.
    pub fn replace_state(&self, position: State) -> State {
        std::mem::replace(&mut *self.runtime.state_mut(), position)
    }

    /// Lets `work` play on from what one seat knows.
    pub fn simulating<T>(&self, mut view: View, work: impl FnOnce(&Simulator) -> T) -> T {
        self.witnesses.forget();
        // A bot knows each player, itself too, by the seat that they are in now.
        view.state.order.agenda_mut().seating = Seating::default();
        self.imagining(view.state, || work(&Simulator::new(&self.runtime, view.viewer, self.baskets.get())))
    }

    /// Runs `work`, in which some players cannot make one of the declared moves. It must make no real move.
    pub fn banning<T>(&self, ban: Ban, work: impl FnOnce() -> T) -> T {
        self.runtime.ban.set(Some(ban));
        let result = work();
        self.runtime.ban.set(None);
        result
    }

    /// Runs `work`, and gives what it took by the meter, which is the same on every machine.
    pub fn metered<T>(&self, work: impl FnOnce() -> T) -> (T, u64) {
        self.forget_shortcuts();
        let before = self.runtime.meter.reading();
        let result = self.runtime.metering(work);
        (result, self.runtime.meter.reading().wrapping_sub(before))
    }

    /// How the seats came by their special moves.
    pub(super) fn baskets(&self) -> &Cell<Baskets> {
        &self.baskets
    }

    /// Forgets what makes some work quicker, so that the meter counts the same whatever the engine did before.
    pub(super) fn forget_shortcuts(&self) {
        self.witnesses.forget();
        self.runtime.state_mut().pieces.forget_watcher();
    }

    /// Runs `work`, which makes a step again that has kept to the time limit once.
    pub fn replaying<T>(&self, work: impl FnOnce() -> T) -> T {
        self.runtime.set_replaying(true);
        let result = work();
        self.runtime.set_replaying(false);
        result
    }

    /// Runs `work` with nothing said or printed.
    pub fn silently<T>(&self, work: impl FnOnce() -> T) -> T {
        self.runtime.output.silently(work)
    }

    /// What scripts have printed since this was last asked.
    pub fn take_printed(&self) -> Vec<String> {
        self.runtime.output.take_printed()
    }

    pub fn stop_printing(&self) {
        self.runtime.output.stop_printing();
    }

    /// Runs `work`, in which a script that fails costs only its own line or move. It must make no move for a record.
    pub fn forgiving<T>(&self, work: impl FnOnce() -> T) -> T {
        self.runtime.faults.forgiving(work)
    }

    /// What some work on one of the mover's moves gives; `None` if its script has failed and that is forgiven.
    pub fn about_move<T>(&self, rule: usize, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let forgive = |error| self.runtime.forgive(error, self.to_move(), Some(rule)).map(|()| None);
        work().map(Some).or_else(forgive)
    }

    /// Whether a script's error has cost the mover some forms of a move, since the faults were last taken.
    pub fn has_lost_move(&self, rule: usize) -> bool {
        self.runtime.faults.have_cost(rule, self.to_move())
    }

    /// The errors that have been forgiven since this was last asked.
    pub fn take_faults(&self) -> Vec<Fault> {
        self.runtime.faults.take()
    }

    /// Whether Lua code stops in mid-statement, so that another line should be read.
    pub fn is_unfinished_lua(&self, code: &str) -> bool {
        console::is_unfinished(&self.runtime, code)
    }

    /// The names that may follow `owner.` or `owner:` in Lua, or begin an expression if there is no owner.
    pub fn lua_names_after(&self, owner: Option<&str>) -> Vec<String> {
        console::names_after(&self.runtime, owner)
    }

    /// What the scripts keep in their locals.
    pub fn locals(&self) -> Locals<'_> {
        Locals(&self.runtime)
    }

    pub fn records(&self) -> Records<'_> {
        Records(&self.runtime)
    }

    /// Runs `work`, and gives each change that scripts made meanwhile.
    pub fn tracing_deeds<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<Deed>) {
        self.runtime.deeds.trace(work)
    }

    /// What the scripts have done so far that their authors probably did not mean.
    pub fn doubts(&self) -> Vec<String> {
        self.runtime.doubts.warnings()
    }

    /// Runs `work`, and gives the time that each of the scripts' functions took meanwhile.
    pub fn timing_scripts<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<(String, Duration)>) {
        self.runtime.timings.measure(work)
    }
}
