//! Filters on a cell argument. They run in Rust, and each has its own words for a refusal.

use super::MoveContext;
use crate::base::text;
use crate::board::{Cell, Extent};
use crate::mechanics::{Patterns, Traveller, flanking, frontier, paths, protection};
use crate::state::{Arg, KindId, KindSet, Perspective, PieceId, TerrainId};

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
    /// One of the piece's moves is a hop that it can make now.
    Hopping,
    /// By these patterns, or else by the piece's own moves.
    ReachedFrom(usize, Option<Patterns>),
    Beside(usize),
    Within(Range, usize),
    /// The later half of a pair that may be typed in either order.
    PairedWith(usize),
    /// A piece of this size fits there, on empty cells.
    RoomFor(Extent),
    /// Every cell argument has it on a board with a `frontier`.
    Frontier,
}

/// How many steps to neighbouring cells a cell may be from another.
pub struct Range {
    pub most: i32,
    /// For each kind of piece that may stand on that other cell; empty if the kind does not matter.
    pub by_kind: Vec<i32>,
}

impl Range {
    fn kind_on(context: &MoveContext, cell: Cell) -> Option<KindId> {
        context.seen.piece_at(cell).and_then(|id| context.seen.known_kind(id))
    }

    #[inline]
    pub(super) fn starting_at(&self, context: &MoveContext, cell: Cell) -> i32 {
        if self.by_kind.is_empty() {
            return self.most;
        }
        Self::kind_on(context, cell).map_or(self.most, |kind| self.by_kind[usize::from(kind)])
    }
}

/// What sets out from an earlier argument's cell, with the patterns by which it goes.
#[inline]
pub(super) fn traveller<'a>(
    context: &MoveContext<'a>,
    from: Arg,
    given: &'a Option<Patterns>,
) -> Option<(Traveller, Cell, &'a Patterns)> {
    let from = from.cell()?;
    let Some(piece) = context.seen.piece_at(from) else {
        let given = given.as_ref().filter(|_| !context.seen.schema().quirks.reaches_only_from_pieces)?;
        return Some((Traveller::Seat(context.mover), from, given));
    };
    Some((Traveller::Piece(piece), from, given.as_ref().or_else(|| context.reaches.moves.of(context.seen, piece))?))
}

fn can_hop(context: &MoveContext, from: Cell) -> bool {
    let Some((who, from, patterns)) = traveller(context, Arg::Cell(from), &None) else { return false };
    let mut can = false;
    patterns.each_hop(context.seen, who, from, |_| can = true);
    can
}

impl Filter {
    #[inline]
    pub(super) fn admits(&self, context: &MoveContext, earlier: &[Arg], cell: Cell) -> bool {
        let MoveContext { seen, reaches, mover } = *context;
        let state = seen.state;
        let is_one_of = |kinds: KindSet| {
            seen.piece_at(cell).and_then(|id| seen.known_kind(id)).is_some_and(|kind| kinds >> kind & 1 != 0)
        };
        match self {
            Self::Empty => seen.seems_empty(cell),
            Self::Mine => seen.owner_at(cell) == Some(mover),
            Self::Enemy => state.teams().are_rivals(mover, seen.owner_at(cell)),
            Self::Occupied => seen.piece_at(cell).is_some(),
            Self::Mobile => is_one_of(reaches.moves.kinds),
            Self::Kinds(kinds) => is_one_of(*kinds),
            Self::Inside(regions) => state.schema.regions[regions[mover.index()]].cells.contains(cell),
            Self::Terrain(terrains) => terrains.contains(&state.terrain(cell)),
            Self::Unprotected => !protection::is_closed(seen, reaches, mover, cell),
            Self::Flanking => flanking::flanks(seen, cell, mover),
            Self::Hopping => can_hop(context, cell),
            Self::ReachedFrom(from, given) => traveller(context, earlier[*from], given)
                .is_some_and(|(who, from, patterns)| patterns.reaches(seen, who, from, cell)),
            Self::Beside(other) => {
                earlier[*other].cell().is_some_and(|other| paths::beside(seen, other).any(|next| next == cell))
            }
            Self::Within(range, other) => {
                let is_near =
                    |other| (1..=range.starting_at(context, other)).contains(&state.grid().distance(other, cell));
                earlier[*other].cell().is_some_and(is_near)
            }
            Self::PairedWith(other) => earlier[*other].cell().is_some_and(|other| other < cell),
            Self::RoomFor(size) => seen.has_room(cell, *size, None),
            Self::Frontier => frontier::contains(seen, cell),
        }
    }

    /// Why it does not admit the cell.
    pub(super) fn explain(&self, context: &MoveContext, earlier: &[Arg], cell: Cell) -> String {
        let MoveContext { seen, reaches, mover } = *context;
        let state = seen.state;
        let schema = &state.schema;
        let name = state.grid().name(cell);
        let other = |index: usize| {
            earlier[index].cell().map_or_else(|| "a cell that was left out".into(), |cell| state.grid().name(cell))
        };
        let terrain = &schema.terrain(state.terrain(cell)).name;
        let content = match seen.piece_at(cell) {
            Some(piece) => format!("{name} holds {}", seen.describe(piece)),
            None if state.pieces.is_blocked(cell) => format!("{name} is {terrain}"),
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
                let region = &schema.regions[regions[mover.index()]];
                let bounds =
                    state.grid().name_of_bounds(&region.cells).map(|bounds| format!(", which lies in {bounds}"));
                format!("{name} is outside {}{}", region.title(), bounds.unwrap_or_default())
            }
            Self::Terrain(wanted) => format!(
                "{name} is {terrain}, not {}",
                text::join(wanted.iter().map(|&id| &schema.terrain(id).name), " or ")
            ),
            Self::Unprotected => protection::refusal(seen, reaches, mover, cell).unwrap_or_default(),
            Self::Flanking => format!("a piece on {name} would flank no enemy piece"),
            Self::Hopping => format!("{content}, and the move needs a piece that can hop over another"),
            Self::ReachedFrom(from, given) => match traveller(context, earlier[*from], given) {
                None => format!("{} has no piece that is known to reach {name}", other(*from)),
                Some((Traveller::Seat(_), ..)) => format!("{name} cannot be reached from {}", other(*from)),
                Some((Traveller::Piece(id), from, patterns)) => {
                    let piece = seen.locate(id).unwrap_or_default();
                    if patterns.is_empty() {
                        format!("{piece} never moves")
                    } else if state.pieces[id].is_large() {
                        format!("{piece} cannot go that way{}", obstacle_to_large(seen, id, from, cell))
                    } else if from == cell || seen.seems_empty(cell) {
                        format!("{piece} cannot reach {name}")
                    } else {
                        format!("{piece} cannot go to {name}: {content}")
                    }
                }
            },
            Self::Beside(index) => format!("{name} is not beside {}", other(*index)),
            Self::Within(_, index) | Self::PairedWith(index) if earlier[*index] == Arg::Cell(cell) => {
                "the two cells must differ".into()
            }
            Self::Within(range, index) => {
                let near = earlier[*index].cell().filter(|&from| state.grid().distance(from, cell) <= range.most);
                match near.and_then(|from| Range::kind_on(context, from)) {
                    Some(kind) => format!("{name} is out of a {}'s range", schema.kind(kind).name),
                    None => format!("{name} is more than {} from {}", range.most, other(*index)),
                }
            }
            Self::PairedWith(index) => format!("{name} must come after {}", other(*index)),
            Self::RoomFor(size) => format!("a piece of size {size} needs empty cells from {name} up and to the right"),
            Self::Frontier => frontier::refusal(seen, cell),
        }
    }

    /// How well it narrows the search when the candidates come from it; 0 if they cannot.
    pub(super) fn merit(&self) -> u8 {
        match self {
            Self::ReachedFrom(..) => 8,
            Self::Beside(_) => 7,
            Self::Within(..) => 6,
            Self::Frontier => 5,
            Self::Mine => 4,
            Self::Inside(_) => 3,
            Self::Enemy | Self::Occupied | Self::Mobile | Self::Kinds(_) | Self::Hopping => 2,
            Self::Empty => 1,
            _ => 0,
        }
    }
}

/// What a large piece would land on, if it went as far as one of its cells does from `from` to `to`.
fn obstacle_to_large(seen: Perspective, id: PieceId, from: Cell, to: Cell) -> String {
    let grid = seen.grid();
    let pieces = &seen.state.pieces;
    for own in pieces.cells(&pieces[id]) {
        let Some(landing) = grid.step(own, grid.offset(from, to)) else { return ": it would leave the board".into() };
        if let Some(other) = seen.piece_at(landing).filter(|&other| other != id) {
            return format!(": {} holds {}", grid.name(landing), seen.describe(other));
        }
    }
    String::new()
}
