//! The cells that a cell argument admits: listed, counted, or picked by slot.

use std::cell::Ref;

use smallvec::SmallVec;

use super::filter::traveller;
use super::{Filter, MoveContext};
use crate::board::{Bits, Cell, CellSet, Grid, SmallBoard};
use crate::mechanics::{Patterns, frontier, paths, protection};
use crate::state::{Arg, KindSet, PieceId};

/// Some values of one argument.
pub type Options = SmallVec<[Arg; 16]>;

/// A cell argument: its filters, of which the narrowest supplies the candidates and the rest sift them.
pub struct CellArg {
    pub filters: Vec<Filter>,
    source: Option<usize>,
    /// Whether it is just an unprotected cell that is empty, or has an enemy.
    is_open_cell: bool,
}

impl CellArg {
    pub fn new(filters: Vec<Filter>) -> Self {
        let source =
            (0..filters.len()).filter(|&index| filters[index].merit() > 0).max_by_key(|&index| filters[index].merit());
        let is_open_cell = matches!(
            filters[..],
            [Filter::Empty | Filter::Enemy, Filter::Unprotected] | [Filter::Unprotected, Filter::Empty | Filter::Enemy]
        );
        Self { filters, source, is_open_cell }
    }

    #[inline]
    fn source(&self) -> Option<&Filter> {
        self.source.map(|index| &self.filters[index])
    }

    pub fn is_own_piece(&self) -> bool {
        matches!(self.source(), Some(Filter::Mine))
    }

    /// Whether what it admits depends on another argument.
    #[inline]
    pub fn is_relative(&self) -> bool {
        self.filters.iter().any(|filter| {
            matches!(filter, Filter::ReachedFrom(..) | Filter::Beside(_) | Filter::Within(..) | Filter::PairedWith(_))
        })
    }

    pub fn follows_own_moves(&self) -> bool {
        matches!(self.source(), Some(Filter::ReachedFrom(_, None)))
    }

    pub fn must_be_unprotected(&self) -> bool {
        self.filters.iter().any(|filter| matches!(filter, Filter::Unprotected))
    }

    /// Exactly the cells that are admitted, if it asks just for a piece of the mover's that can hop.
    #[inline]
    fn own_hoppers(&self, context: &MoveContext) -> Option<Bits> {
        match self.filters[..] {
            [Filter::Mine, Filter::Hopping] | [Filter::Hopping, Filter::Mine] => {
                context.reaches.moves.hoppers(context.seen, context.mover)
            }
            _ => None,
        }
    }

    /// Candidates that depend on no other argument, and whether the source is sure to admit them.
    #[inline]
    fn pool<'a>(&self, context: &MoveContext<'a>) -> (&'a CellSet, bool) {
        let state = context.seen.state;
        match self.source() {
            Some(Filter::Inside(regions)) => (&state.schema.regions[regions[context.mover.index()]].cells, true),
            Some(Filter::Mine) if context.seen.viewer == Some(context.mover) => {
                (state.pieces.cells_of(context.mover), true)
            }
            // Under fog the size of a true set would be a secret.
            Some(_) if context.seen.is_foggy() => (state.grid().cells(), false),
            Some(Filter::Mine) => (state.pieces.cells_of(context.mover), true),
            Some(Filter::Empty) => (state.pieces.free(), true),
            Some(_) => (state.pieces.occupied(), false),
            None => (state.grid().cells(), true),
        }
    }

    /// How many candidates it sifts, if it depends on no other argument.
    pub fn pool_size(&self, context: &MoveContext) -> usize {
        match self.source() {
            Some(Filter::Frontier) => frontier::cells(context.seen).map_or(0, |cells| cells.len()),
            _ => self.pool(context).0.len(),
        }
    }

    /// Exactly the cells that are admitted, if the position keeps a set of them.
    #[inline(always)]
    fn kept_set<'a>(&self, context: &MoveContext<'a>) -> Option<Ref<'a, CellSet>> {
        if !self.is_open_cell {
            return None;
        }
        let open = protection::open_cells(context.seen.state, context.reaches)?;
        let seat = context.mover.index();
        let is_enemy = matches!(self.source(), Some(Filter::Enemy));
        Some(Ref::map(open, |open| if is_enemy { &open.enemy[seat] } else { &open.empty[seat] }))
    }

    /// A set that has every cell that is admitted.
    fn narrowest_set<'a>(&self, context: &MoveContext<'a>) -> &'a CellSet {
        let state = context.seen.state;
        if !self.filters.iter().any(|filter| matches!(filter, Filter::Enemy)) {
            return state.grid().cells();
        }
        let mut rivals = state.schema.all_seats().minus(state.teams().of(context.mover)).iter();
        match (rivals.next(), rivals.next()) {
            (Some(only), None) => state.pieces.cells_of(only),
            _ => state.pieces.occupied(),
        }
    }

    /// Whether listing its values is far quicker than its slots suggest, since most of those stand for nothing.
    pub fn is_sparse(&self) -> bool {
        matches!(self.source(), Some(Filter::Within(range, _)) if !range.by_kind.is_empty())
    }

    #[inline]
    pub fn sifts(&self, context: &MoveContext, earlier: &[Arg], cell: Cell, source_admits: bool) -> bool {
        let skipped = self.source.filter(|_| source_admits);
        self.filters
            .iter()
            .enumerate()
            .all(|(index, filter)| Some(index) == skipped || filter.admits(context, earlier, cell))
    }

    pub fn admits(&self, context: &MoveContext, earlier: &[Arg], cell: Cell) -> bool {
        self.sifts(context, earlier, cell, false)
    }

    /// How many of its filters, as they are written, a cell passes before one refuses it.
    pub fn filters_passed(&self, context: &MoveContext, earlier: &[Arg], cell: Cell) -> usize {
        self.filters.iter().take_while(|filter| filter.admits(context, earlier, cell)).count()
    }

    pub fn refusal(&self, context: &MoveContext, earlier: &[Arg], cell: Cell) -> Option<String> {
        self.filters
            .iter()
            .find(|filter| !filter.admits(context, earlier, cell))
            .map(|filter| filter.explain(context, earlier, cell))
    }

    /// Adds admitted cells to `out`, about `batch` of them from `start` on, and says where to go on.
    pub fn gather(
        &self,
        context: &MoveContext,
        earlier: &[Arg],
        start: usize,
        batch: usize,
        out: &mut Options,
    ) -> Option<usize> {
        if let Some(admitted) = self.kept_set(context) {
            let mut cells = admitted.iter_from(start);
            out.extend(cells.by_ref().take(batch).map(Arg::Cell));
            return cells.next().map(Cell::index);
        }
        if let Some(hoppers) = self.own_hoppers(context) {
            out.extend(SmallBoard::cells(hoppers).filter(|cell| cell.index() >= start).map(Arg::Cell));
            return None;
        }
        let mut offer = |cell, source_admits| {
            if self.sifts(context, earlier, cell, source_admits) {
                out.push(Arg::Cell(cell));
            }
            out.len()
        };
        match self.source() {
            Some(Filter::ReachedFrom(from, given)) => {
                let (who, from, patterns) = traveller(context, earlier[*from], given)?;
                patterns.each(context.seen, who, from, |cell| _ = offer(cell, true));
            }
            Some(Filter::Beside(other)) => {
                for cell in paths::beside(context.seen, earlier[*other].cell()?) {
                    offer(cell, true);
                }
            }
            Some(Filter::Within(range, other)) => {
                let grid = context.seen.grid();
                let centre = earlier[*other].cell()?;
                let near = grid.around_in(centre, range.starting_at(context, centre), self.narrowest_set(context));
                for cell in near.filter(|&cell| cell != centre) {
                    offer(cell, true);
                }
            }
            Some(Filter::Frontier) => {
                let cells = frontier::cells(context.seen)?;
                let mut further = cells[cells.partition_point(|cell| cell.index() < start)..].iter();
                return further.find(|&&cell| offer(cell, true) >= batch).map(|cell| cell.index() + 1);
            }
            _ => {
                let (pool, source_admits) = self.pool(context);
                return pool
                    .iter_from(start)
                    .find(|&cell| offer(cell, source_admits) >= batch)
                    .map(|cell| cell.index() + 1);
            }
        }
        None
    }

    /// A bound on the number of candidates, whatever the earlier arguments are.
    #[inline]
    pub fn slots(&self, context: &MoveContext) -> Option<u64> {
        Some(match self.source() {
            Some(Filter::ReachedFrom(..) | Filter::Beside(_)) if context.seen.sees_links() => {
                return None;
            }
            Some(Filter::ReachedFrom(..)) if context.seen.schema().has_large_pieces => return None,
            Some(Filter::Within(..)) if context.seen.grid().points().is_some() => return None,
            Some(Filter::Frontier) if context.seen.is_foggy() => return None,
            Some(Filter::Frontier) => frontier::cells(context.seen)?.len() as u64,
            Some(Filter::ReachedFrom(_, given)) => {
                given.as_ref().map_or(context.reaches.moves.most_slots, Patterns::slots).into()
            }
            Some(Filter::Beside(_)) => context.seen.grid().tiling().sides().len() as u64,
            Some(Filter::Within(range, _)) => Grid::most_around(range.most),
            _ => self.kept_set(context).map_or_else(|| self.pool(context).0.len(), |admitted| admitted.len()) as u64,
        })
    }

    /// The admitted cell that a slot stands for, if any.
    #[inline]
    pub fn pick(&self, context: &MoveContext, earlier: &[Arg], slot: u64) -> Option<Cell> {
        let (cell, source_admits) = match self.source() {
            Some(Filter::ReachedFrom(from, given)) => {
                let (who, from, patterns) = traveller(context, earlier[*from], given)?;
                (patterns.pick(context.seen, who, from, slot as u32)?, true)
            }
            Some(Filter::Beside(other)) => {
                (paths::beside(context.seen, earlier[*other].cell()?).nth(slot as usize)?, true)
            }
            Some(Filter::Within(range, other)) => {
                let centre = earlier[*other].cell()?;
                let radius =
                    Some(range.starting_at(context, centre)).filter(|&radius| slot < Grid::most_around(radius))?;
                (context.seen.grid().nth_around(centre, radius, slot as i32)?, true)
            }
            Some(Filter::Frontier) => (*frontier::cells(context.seen)?.get(slot as usize)?, true),
            _ => {
                if let Some(admitted) = self.kept_set(context) {
                    return admitted.nth(slot as usize);
                }
                let (pool, source_admits) = self.pool(context);
                (pool.nth(slot as usize)?, source_admits)
            }
        };
        self.sifts(context, earlier, cell, source_admits).then_some(cell)
    }

    /// What everybody learns from this cell's having been admitted: a piece, and the kinds that it can be.
    pub fn lessons(
        &self,
        context: &MoveContext,
        earlier: &[Arg],
        cell: Cell,
    ) -> impl Iterator<Item = (PieceId, KindSet)> {
        self.filters.iter().filter_map(move |filter| match filter {
            Filter::Mobile => Some((context.seen.state.pieces.at(cell)?, context.reaches.moves.kinds)),
            Filter::Kinds(kinds) => Some((context.seen.state.pieces.at(cell)?, *kinds)),
            Filter::ReachedFrom(from, None) => {
                let from = earlier[*from].cell()?;
                let piece = context.seen.piece_at(from).filter(|&piece| context.seen.known_kind(piece).is_some())?;
                Some((piece, context.reaches.moves.kinds_reaching(context.seen, piece, from, cell)))
            }
            _ => None,
        })
    }
}
