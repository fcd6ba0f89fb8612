//! One number for whose piece is on top of each cell, whatever its kind. Scripts keep it, so no release may change it.

use super::digest::BITS;
use crate::state::{State, mix};

pub fn occupancy(state: &State) -> i64 {
    let of_seats = state.schema.all_seats().iter().map(|seat| state.pieces.cells_of(seat));
    let sum = of_seats.fold(mix(state.pieces.occupied().words()), |sum, cells| mix(&[sum, mix(cells.words())]));
    (sum >> (u64::BITS - BITS)) as i64
}
