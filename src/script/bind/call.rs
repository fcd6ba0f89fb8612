//! Reading a binding's arguments, with errors that say what was expected.

use std::cell::{Ref, RefMut};
use std::ops::RangeInclusive;

use smallvec::SmallVec;

use crate::base::{Error, Result, text};
use crate::board::{Cell, Direction, Offset, Tiling};
use crate::script::calls::access::Power;
use crate::script::calls::show::show;
use crate::script::raw::{Call, Given, Lent, Object, Out, Tag};
use crate::state::{KindId, KindSet, Perspective, PieceId, Seat, SeatSet, State, Viewer, Word};

impl<'a> Call<'a> {
    #[cold]
    pub fn wrong(&self, index: usize, wanted: &str) -> Error {
        Error::script(format!(
            "argument {} of `{}` must be {wanted}, not {}",
            index + 1,
            self.name,
            self.args.get(index).type_name()
        ))
    }

    #[inline]
    pub fn state(&self) -> Ref<'a, State> {
        self.runtime.state()
    }

    /// Whose knowledge the running script is limited to.
    #[inline]
    pub fn viewer(&self) -> Viewer {
        self.runtime.access.get().viewer
    }

    /// The position as the running script may know it.
    #[inline(always)]
    pub fn seen<'s>(&self, state: &'s State) -> Perspective<'s> {
        state.seen_by(self.viewer())
    }

    /// The cell that a method of cells is called on.
    #[inline]
    pub fn here(&self) -> Cell {
        Cell(self.this)
    }

    /// An argument as `tostring` gives it.
    pub fn show(&self, index: usize) -> String {
        show(self.runtime, self.args.get(index))
    }

    #[inline(always)]
    pub fn may_act(&self) -> Result<()> {
        if self.runtime.access.get().power != Power::Act {
            return self.may_act_in_trial();
        }
        if self.runtime.deeds.is_tracing() {
            self.add_deed();
        }
        self.runtime.guard.charge_changes(2)
    }

    #[inline(never)]
    fn may_act_in_trial(&self) -> Result<()> {
        match self.runtime.access.get().power {
            Power::Try if self.runtime.trials.has_stopped() => Err(self.runtime.trials.stop()),
            Power::Try => self.runtime.guard.charge_changes(2),
            _ => Err(self.only_looks()),
        }
    }

    /// For a binding whose result depends on a secret, unless `is_known`. A trial stops there, and a check gets nil.
    #[inline(always)]
    pub fn stop_trial_unless(&self, is_known: impl FnOnce(Perspective) -> bool) -> Result<()> {
        let runtime = self.runtime;
        let power = runtime.access.get().power;
        if power == Power::Act && runtime.peeks.is_watching() {
            runtime.peeks.note_unless(&self.state(), is_known);
        } else if power == Power::Try && !is_known(self.seen(&self.state())) {
            return Err(runtime.trials.stop());
        }
        Ok(())
    }

    /// The position, for a binding that throws its dice.
    pub fn rolling(&self) -> Result<RefMut<'a, State>> {
        self.stop_trial_unless(|_| false)?;
        self.acting()
    }

    /// The seat that an argument names, or else everybody; but never one for which a move is being tried.
    pub fn audience(&self, index: usize) -> Result<SeatSet> {
        Ok(SeatSet::audience(self.optional(index, Self::seat)?).minus(self.state().blindfolded))
    }

    #[cold]
    fn add_deed(&self) {
        let runtime = self.runtime;
        let said = runtime.output.said().unwrap_or(0);
        runtime.deeds.add(runtime.running_place(), self.state().checkpoint(), said);
    }

    /// As `change`, for one that shows a secret on purpose. `secret` tells it from any other.
    pub fn reveal(
        &self,
        to: SeatSet,
        secret: impl FnOnce(&State) -> String,
        change: impl FnOnce(&mut State),
    ) -> Result<Given> {
        let changed = self.change(change)?;
        self.runtime.deeds.describe(|deed| deed.revealed = Some((secret(&self.state()), to)));
        Ok(changed)
    }

    #[cold]
    fn only_looks(&self) -> Error {
        let what = if self.name == "__newindex" { "an assignment".into() } else { format!("`{}`", self.name) };
        Error::script(format!(
            "{what} cannot be used here: a check only looks, and cannot change the game or roll dice"
        ))
    }

    /// The position, for a binding that changes it.
    #[inline]
    pub fn acting(&self) -> Result<RefMut<'a, State>> {
        self.may_act()?;
        Ok(self.runtime.state_mut())
    }

    #[inline]
    pub fn change(&self, change: impl FnOnce(&mut State)) -> Result<Given> {
        change(&mut *self.acting()?);
        Given::NOTHING
    }

    #[inline]
    pub fn optional<T>(&self, index: usize, read: impl FnOnce(&Self, usize) -> Result<T>) -> Result<Option<T>> {
        if self.args.is_nil(index) { Ok(None) } else { read(self, index).map(Some) }
    }

    #[inline]
    pub fn text(&self, index: usize) -> Result<&'a str> {
        let wanted = || if self.args.bytes(index).is_some() { "UTF-8 text" } else { "a string" };
        self.args.get(index).text().ok_or_else(|| self.wrong(index, wanted()))
    }

    #[inline]
    pub fn whole(&self, index: usize, range: RangeInclusive<i64>) -> Result<i64> {
        match self.args.get(index).whole() {
            Some(whole) if range.contains(&whole) => Ok(whole),
            Some(whole) => Err(Error::script(format!(
                "argument {} of `{}` must be from {} to {}, not {whole}",
                index + 1,
                self.name,
                range.start(),
                range.end()
            ))),
            None => Err(self.wrong(index, "a whole number")),
        }
    }

    /// A number of steps; any beyond the largest board mean the same.
    pub fn steps(&self, index: usize) -> Result<i32> {
        self.whole(index, 0..=i64::MAX).map(|steps| steps.min(1 << 20) as i32)
    }

    #[inline(always)]
    pub fn cell(&self, index: usize) -> Result<Cell> {
        if let Some(Object { tag: Tag::Cell, id }) = self.args.object(index) {
            Ok(Cell(id))
        } else {
            self.named_cell(index)
        }
    }

    #[cold]
    fn named_cell(&self, index: usize) -> Result<Cell> {
        match self.args.get(index) {
            Lent::Text(_) => self.runtime.schema().grid.parse(self.text(index)?).map_err(Error::script),
            _ => Err(self.wrong(index, "a cell")),
        }
    }

    #[inline(always)]
    pub fn seat(&self, index: usize) -> Result<Seat> {
        if let Some(Object { tag: Tag::Seat, id }) = self.args.object(index) {
            Ok(Seat(id as u8))
        } else {
            self.named_seat(index)
        }
    }

    #[cold]
    fn named_seat(&self, index: usize) -> Result<Seat> {
        match self.args.get(index) {
            Lent::Text(_) => self.runtime.schema().find_seat(self.text(index)?),
            _ => Err(self.wrong(index, "a seat")),
        }
    }

    pub fn piece(&self, index: usize) -> Result<PieceId> {
        match self.args.object(index) {
            Some(Object { tag: Tag::Piece, id }) if self.state().pieces.has(PieceId(id)) => Ok(PieceId(id)),
            _ => Err(self.wrong(index, "a piece")),
        }
    }

    #[inline(always)]
    pub fn kind(&self, index: usize) -> Result<KindId> {
        let schema = self.runtime.schema();
        let given = self.args.bytes(index);
        let exact = schema.kinds.iter().position(|kind| given == Some(kind.name.as_bytes()));
        exact.map_or_else(|| self.loosely_named_kind(index), |kind| Ok(kind as KindId))
    }

    #[cold]
    fn loosely_named_kind(&self, index: usize) -> Result<KindId> {
        self.runtime.schema().find_kind(self.text(index)?)
    }

    /// The kinds with that name or tag, which may be none.
    pub fn kinds(&self, index: usize) -> Result<KindSet> {
        let known = self.args.bytes(index).and_then(|name| self.runtime.world().constants.kinds_called.get(name));
        known.map_or_else(|| self.text(index).map(|_| 0), |kinds| Ok(*kinds))
    }

    pub fn word(&self, index: usize) -> Result<Word> {
        match self.args.get(index) {
            Lent::Int(whole) => self.runtime.schema().words.intern(&whole.to_string()),
            _ => self.runtime.schema().words.intern(self.text(index)?),
        }
    }

    /// The step in the direction that an argument names.
    pub fn direction(&self, index: usize) -> Result<Offset> {
        let name = self.args.get(index).text().ok_or_else(|| self.wrong(index, "a direction such as \"ne\""))?;
        let way =
            Direction::parse(name).ok_or_else(|| Error::script(text::unknown("direction", name, Direction::NAMES)))?;
        let tiling = self.runtime.schema().grid.tiling();
        tiling.offset(way).ok_or_else(|| Error::script(tiling.no_such_way(name)))
    }

    /// For a binding that means nothing on a board of points.
    #[inline]
    pub fn insist_on_grid(&self) -> Result<()> {
        if self.runtime.schema().grid.points().is_some() {
            Err(Error::script(Tiling::needs_grid(self.name)))
        } else {
            Ok(())
        }
    }

    /// The arguments from `index` on, to be handed to another function.
    pub fn rest(&self, index: usize) -> SmallVec<[Out<'a>; 8]> {
        (index..self.args.len()).map(|index| self.args.get(index).into()).collect()
    }

    pub fn give_list<'v, T: Into<Out<'v>>>(&self, items: impl IntoIterator<Item = T>) -> Result<Given> {
        let items: SmallVec<[Out; 24]> = items.into_iter().map(Into::into).collect();
        if items.len() > 1000 {
            self.runtime.check_deadline()?;
        }
        self.give(Out::List(&items))
    }
}
