//! Whose pieces are round a cell, as one pattern. Patterns that differ only by a turn or a reflection are the same.

use std::sync::LazyLock;

use crate::board::{Cell, Grid, Tiling};
use crate::bots::value::mirror::Mirror;
use crate::bots::value::windows::Alphabet;
use crate::state::Seat;

/// Each neighbour is one of the four letters of [`Alphabet::OF_OWNERS`].
const BITS: usize = 2;
/// A count of neighbours is from 0 to 6.
const COUNTS: usize = 7;
pub const OUTLINES: usize = COUNTS * COUNTS * 3 * 3;

/// A pattern, and its outline, which has only how many neighbours there are of each sort. That is learned sooner.
#[derive(Clone, Copy, Default)]
pub struct Neighbourhood {
    pub pattern: u16,
    pub outline: u16,
}

pub struct Neighbourhoods {
    /// For each ring of neighbours, read clockwise.
    by_ring: Vec<Neighbourhood>,
    pub patterns: usize,
}

impl Neighbourhoods {
    /// `None` on points.
    pub fn on(tiling: Tiling) -> Option<&'static Self> {
        static SQUARES: LazyLock<Neighbourhoods> = LazyLock::new(|| Neighbourhoods::new(Tiling::Square));
        static HEXAGONS: LazyLock<Neighbourhoods> = LazyLock::new(|| Neighbourhoods::new(Tiling::Hex));
        match tiling {
            Tiling::Square => Some(&SQUARES),
            Tiling::Hex => Some(&HEXAGONS),
            Tiling::Points => None,
        }
    }

    fn new(tiling: Tiling) -> Self {
        let count = tiling.neighbours().len();
        let places_per_side = count / tiling.sides().len();
        let mut by_ring = vec![None; 1 << (BITS * count)];
        let mut patterns = 0;
        for ring in 0..by_ring.len() {
            if by_ring[ring].is_some() {
                continue;
            }
            let letter = |place: usize| ring >> (BITS * (place % count)) & 3;
            let neighbourhood = Neighbourhood { pattern: patterns, outline: outline(count, places_per_side, letter) };
            for turn in (0..count).step_by(places_per_side) {
                let turned: usize = (0..count).map(|place| letter(turn + place) << (BITS * place)).sum();
                let reflected: usize = (0..count).map(|place| letter(turn + count - place) << (BITS * place)).sum();
                by_ring[turned] = Some(neighbourhood);
                by_ring[reflected] = Some(neighbourhood);
            }
            patterns += 1;
        }
        Self { by_ring: by_ring.into_iter().flatten().collect(), patterns: patterns.into() }
    }

    #[inline]
    pub fn round(&self, grid: &Grid, mirror: &Mirror, seat: Seat, cell: Cell) -> Neighbourhood {
        let mut ring = 0;
        for (place, &step) in grid.tiling().neighbours().iter().enumerate() {
            let letter = |next| Alphabet::OF_OWNERS.letter(seat, mirror.occupant(next));
            ring |= grid.step(cell, step).map_or(Alphabet::OBSTACLE, letter) << (BITS * place);
        }
        self.by_ring[ring]
    }
}

fn outline(count: usize, places_per_side: usize, letter: impl Fn(usize) -> usize) -> u16 {
    let how_many = |wanted: usize, at_sides: bool| {
        (0..count).filter(|&place| letter(place) == wanted && place.is_multiple_of(places_per_side) == at_sides).count()
    };
    let edges = how_many(Alphabet::OBSTACLE, true);
    outline_of(
        how_many(Alphabet::OWN, true),
        how_many(Alphabet::OTHERS, true),
        edges,
        how_many(Alphabet::OTHERS, false),
    ) as u16
}

/// The first three are counted at the sides.
fn outline_of(own: usize, others: usize, edges: usize, others_at_corners: usize) -> usize {
    ((own * COUNTS + others) * 3 + edges.min(2)) * 3 + others_at_corners.min(2)
}

/// The outlines of a cell that the seat's own pieces close in, and at whose corners rivals have not cut those apart.
pub fn eyes(tiling: Tiling) -> impl Iterator<Item = usize> {
    let sides = tiling.sides().len();
    let in_the_middle = outline_of(sides, 0, 0, 1);
    (0..sides - 1).map(move |edges| outline_of(sides - edges, 0, edges, 0)).chain([in_the_middle])
}
