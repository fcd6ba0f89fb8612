//! Filters on a cell argument. They run in Rust, and each has its own words for a refusal.

use super::{Options, Patterns, Scene};
use crate::base::text;
use crate::state::{Arg, Cell, CellSet, KindSet, PieceId, TerrainId};

/// A `usize` is the index of an earlier argument.
pub enum Filter {
    Empty,
    Mine,
    Enemy,
    Occupied,
    /// The piece is of a kind that has moves.
    Mobile,
    Kinds(KindSet),
    /// The region for each seat.
    Inside(Vec<usize>),
    Terrain(Vec<TerrainId>),
    Unprotected,
    Flanking,
    /// By these patterns, or else by the piece's own moves.
    ReachedFrom(usize, Option<Patterns>),
    Beside(usize),
    Within(i32, usize),
    /// The later half of a pair that may be typed in either order.
    PairedWith(usize),
}

fn protector(scene: &Scene, cell: Cell) -> Option<PieceId> {
    let is_rival = |piece| scene.state.schema.are_rivals(scene.mover, scene.state.piece(piece).owner);
    scene.reaches.protects.first_covering(scene, cell, is_rival)
}

impl Scene<'_> {
    pub fn is_closed(&self, cell: Cell) -> bool {
        protector(self, cell).is_some()
    }

    /// Why a piece may not go back and forth once more, if it may not.
    pub fn shuttling(&self, from: Cell, to: Cell, turns: usize) -> Option<String> {
        let piece = self
            .state
            .seen_at(self.viewer, from)
            .filter(|_| turns > 0 && self.state.would_shuttle(self.mover, from, to, turns))?;
        Some(format!(
            "{} has gone back and forth there in its last {}",
            self.state.describe(self.viewer, piece),
            text::count(turns, "turn")
        ))
    }

    /// Why a cell is closed to the mover, if it is.
    pub fn protection(&self, cell: Cell) -> Option<String> {
        protector(self, cell).map(|_| Filter::Unprotected.explain(self, &[], cell))
    }
}

/// The piece on an earlier argument's cell, with the patterns by which it goes.
#[inline]
fn traveller<'a>(scene: &Scene<'a>, from: Arg, given: &'a Option<Patterns>) -> Option<(PieceId, Cell, &'a Patterns)> {
    let from = from.cell()?;
    let piece = scene.state.seen_at(scene.viewer, from)?;
    Some((piece, from, given.as_ref().or_else(|| scene.reaches.moves.of(scene, piece))?))
}

impl Filter {
    #[inline]
    fn admits(&self, scene: &Scene, earlier: &[Arg], cell: Cell) -> bool {
        let Scene { state, viewer, mover, .. } = *scene;
        let is_one_of = |kinds: KindSet| {
            state
                .seen_at(viewer, cell)
                .and_then(|id| state.known_kind(viewer, id))
                .is_some_and(|kind| kinds >> kind & 1 != 0)
        };
        match self {
            Self::Empty => state.seems_empty(viewer, cell),
            Self::Mine => state.seen_owner(viewer, cell) == Some(mover),
            Self::Enemy => state.schema.are_rivals(mover, state.seen_owner(viewer, cell)),
            Self::Occupied => state.seen_at(viewer, cell).is_some(),
            Self::Mobile => is_one_of(scene.reaches.moves.kinds),
            Self::Kinds(kinds) => is_one_of(*kinds),
            Self::Inside(regions) => state.schema.regions[regions[mover.index()]].cells.contains(cell),
            Self::Terrain(terrains) => terrains.contains(&state.terrain(cell)),
            Self::Unprotected => protector(scene, cell).is_none(),
            Self::Flanking => state.flanks(viewer, cell, mover),
            Self::ReachedFrom(from, given) => traveller(scene, earlier[*from], given)
                .is_some_and(|(piece, from, patterns)| patterns.reaches(scene, piece, from, cell)),
            Self::Beside(other) => {
                earlier[*other].cell().is_some_and(|other| state.beside(viewer, other).any(|next| next == cell))
            }
            Self::Within(range, other) => {
                earlier[*other].cell().is_some_and(|other| (1..=*range).contains(&state.grid().distance(other, cell)))
            }
            Self::PairedWith(other) => earlier[*other].cell().is_some_and(|other| other < cell),
        }
    }

    /// Why it does not admit the cell.
    fn explain(&self, scene: &Scene, earlier: &[Arg], cell: Cell) -> String {
        let Scene { state, viewer, mover, .. } = *scene;
        let (schema, name) = (&state.schema, state.grid().name(cell));
        let other = |index: usize| {
            earlier[index].cell().map_or_else(|| "a cell that was left out".into(), |cell| state.grid().name(cell))
        };
        let located = |id| {
            format!(
                "{} at {}",
                state.describe(viewer, id),
                state.piece(id).cell.map_or_else(String::new, |at| state.grid().name(at))
            )
        };
        let terrain = &schema.terrains[state.terrain(cell) as usize].name;
        let content = match state.seen_at(viewer, cell) {
            Some(piece) => format!("{name} holds {}", state.describe(viewer, piece)),
            None if state.is_blocked(cell) => format!("{name} is {terrain}"),
            None => format!("{name} is empty"),
        };
        match self {
            Self::Empty => format!("{content}, and the cell must be empty"),
            Self::Mine => format!("{content}, and the move needs a piece of {}'s", schema.seat(mover).title),
            Self::Enemy => format!("{content}, and the move needs an enemy piece"),
            Self::Occupied => format!("{content}, and the move needs a piece"),
            Self::Mobile => format!("{content}, and the move needs a piece that can move"),
            Self::Kinds(kinds) => format!(
                "{content}, and the move needs a piece of the kind {}",
                text::join(schema.kinds_in(*kinds).map(|kind| &kind.title), " or ")
            ),
            Self::Inside(regions) => {
                format!("{name} is outside {}", schema.regions[regions[mover.index()]].name.replacen('.', "'s ", 1))
            }
            Self::Terrain(wanted) => format!(
                "{name} is {terrain}, not {}",
                text::join(wanted.iter().map(|&id| &schema.terrains[id as usize].name), " or ")
            ),
            Self::Unprotected => {
                format!("{name} is protected by {}", protector(scene, cell).map_or_else(String::new, located))
            }
            Self::Flanking => format!("a piece on {name} would flank no enemy piece"),
            Self::ReachedFrom(from, given) => match traveller(scene, earlier[*from], given) {
                None => format!("{} has no piece that is known to reach {name}", other(*from)),
                Some((piece, _, patterns)) if patterns.is_empty() => format!("{} never moves", located(piece)),
                Some((piece, from, _)) if from == cell || state.seems_empty(viewer, cell) => {
                    format!("{} cannot reach {name}", located(piece))
                }
                Some((piece, ..)) => format!("{} cannot go to {name}: {content}", located(piece)),
            },
            Self::Beside(index) => format!("{name} is not beside {}", other(*index)),
            Self::Within(_, index) | Self::PairedWith(index) if earlier[*index] == Arg::Cell(cell) => {
                "the two cells must differ".into()
            }
            Self::Within(range, index) => format!("{name} is more than {range} from {}", other(*index)),
            Self::PairedWith(index) => format!("{name} must come after {}", other(*index)),
        }
    }

    /// How well it narrows the search when the candidates come from it; 0 if they cannot.
    fn merit(&self) -> u8 {
        match self {
            Self::ReachedFrom(..) => 7,
            Self::Beside(_) => 6,
            Self::Within(..) => 5,
            Self::Mine => 4,
            Self::Inside(_) => 3,
            Self::Enemy | Self::Occupied | Self::Mobile | Self::Kinds(_) => 2,
            Self::Empty => 1,
            _ => 0,
        }
    }
}

/// A cell argument: its filters, of which the narrowest supplies the candidates and the rest sift them.
pub struct CellArg {
    pub filters: Vec<Filter>,
    source: Option<usize>,
}

impl CellArg {
    pub fn new(filters: Vec<Filter>) -> Self {
        let source =
            (0..filters.len()).filter(|&index| filters[index].merit() > 0).max_by_key(|&index| filters[index].merit());
        Self { filters, source }
    }

    #[inline]
    fn source(&self) -> Option<&Filter> {
        self.source.map(|index| &self.filters[index])
    }

    pub fn is_own_piece(&self) -> bool {
        matches!(self.source(), Some(Filter::Mine))
    }

    pub fn follows_own_moves(&self) -> bool {
        matches!(self.source(), Some(Filter::ReachedFrom(_, None)))
    }

    /// Candidates that depend on no other argument, and whether the source is sure to admit them.
    #[inline]
    fn pool<'a>(&self, scene: &Scene<'a>) -> (&'a CellSet, bool) {
        let state = scene.state;
        match self.source() {
            Some(Filter::Inside(regions)) => (&state.schema.regions[regions[scene.mover.index()]].cells, true),
            Some(Filter::Mine) if scene.viewer == Some(scene.mover) => (state.cells_of(scene.mover), true),
            // Under fog the size of a true set would be a secret.
            Some(_) if state.is_foggy(scene.viewer) => (state.grid().cells(), false),
            Some(Filter::Mine) => (state.cells_of(scene.mover), true),
            Some(Filter::Empty) => (state.free_cells(), true),
            Some(_) => (state.occupied_cells(), false),
            None => (state.grid().cells(), true),
        }
    }

    #[inline]
    pub fn sifts(&self, scene: &Scene, earlier: &[Arg], cell: Cell, source_admits: bool) -> bool {
        let skipped = self.source.filter(|_| source_admits);
        self.filters
            .iter()
            .enumerate()
            .all(|(index, filter)| Some(index) == skipped || filter.admits(scene, earlier, cell))
    }

    pub fn admits(&self, scene: &Scene, earlier: &[Arg], cell: Cell) -> bool {
        self.sifts(scene, earlier, cell, false)
    }

    pub fn refusal(&self, scene: &Scene, earlier: &[Arg], cell: Cell) -> Option<String> {
        self.filters
            .iter()
            .find(|filter| !filter.admits(scene, earlier, cell))
            .map(|filter| filter.explain(scene, earlier, cell))
    }

    /// Adds admitted cells to `out`, about `batch` of them from `start` on, and says where to go on.
    pub fn gather(
        &self,
        scene: &Scene,
        earlier: &[Arg],
        start: usize,
        batch: usize,
        out: &mut Options,
    ) -> Option<usize> {
        let mut offer = |cell, source_admits| {
            if self.sifts(scene, earlier, cell, source_admits) {
                out.push(Arg::Cell(cell));
            }
            out.len()
        };
        match self.source() {
            Some(Filter::ReachedFrom(from, given)) => {
                let (piece, from, patterns) = traveller(scene, earlier[*from], given)?;
                patterns.each(scene, piece, from, |cell| _ = offer(cell, true));
            }
            Some(Filter::Beside(other)) => {
                scene.state.beside(scene.viewer, earlier[*other].cell()?).for_each(|cell| _ = offer(cell, true))
            }
            Some(Filter::Within(range, other)) => {
                scene.state.grid().square(earlier[*other].cell()?, *range).for_each(|cell| _ = offer(cell, false))
            }
            _ => {
                let (pool, source_admits) = self.pool(scene);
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
    pub fn slots(&self, scene: &Scene) -> Option<u64> {
        Some(match self.source() {
            Some(Filter::ReachedFrom(..) | Filter::Beside(_))
                if scene.state.has_edges() && scene.state.sees_links(scene.viewer) =>
            {
                return None;
            }
            Some(Filter::ReachedFrom(_, given)) => {
                given.as_ref().map_or(scene.reaches.moves.most_slots, Patterns::slots).into()
            }
            Some(Filter::Beside(_)) => 4,
            Some(Filter::Within(range, _)) => (2 * *range as u64 + 1).pow(2),
            _ => self.pool(scene).0.len() as u64,
        })
    }

    /// The admitted cell that a slot stands for, if any.
    #[inline]
    pub fn pick(&self, scene: &Scene, earlier: &[Arg], slot: u64) -> Option<Cell> {
        let (cell, source_admits) = match self.source() {
            Some(Filter::ReachedFrom(from, given)) => {
                let (piece, from, patterns) = traveller(scene, earlier[*from], given)?;
                (patterns.pick(scene, piece, from, slot as u32)?, true)
            }
            Some(Filter::Beside(other)) => {
                (scene.state.beside(scene.viewer, earlier[*other].cell()?).nth(slot as usize)?, true)
            }
            Some(Filter::Within(range, other)) => {
                let (side, slot) = (2 * range + 1, slot as i32);
                (scene.state.grid().step(earlier[*other].cell()?, (slot % side - range, slot / side - range))?, false)
            }
            _ => {
                let (pool, source_admits) = self.pool(scene);
                (pool.nth(slot as usize)?, source_admits)
            }
        };
        self.sifts(scene, earlier, cell, source_admits).then_some(cell)
    }

    /// What everybody learns from this cell's having been admitted: a piece, and the kinds that it can be.
    pub fn lessons(&self, scene: &Scene, earlier: &[Arg], cell: Cell) -> impl Iterator<Item = (PieceId, KindSet)> {
        self.filters.iter().filter_map(move |filter| match filter {
            Filter::Mobile => Some((scene.state.piece_at(cell)?, scene.reaches.moves.kinds)),
            Filter::Kinds(kinds) => Some((scene.state.piece_at(cell)?, *kinds)),
            Filter::ReachedFrom(from, None) => {
                let (piece, from, _) = traveller(scene, earlier[*from], &None)?;
                Some((piece, scene.reaches.moves.kinds_reaching(scene, piece, from, cell)))
            }
            _ => None,
        })
    }
}
