//! The eight compass directions, as drawn. North is towards higher rows. A [`Tiling`](super::Tiling) says where each
//! leads.

use super::Offset;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction(u8);

impl Direction {
    pub const NAMES: [&'static str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
    pub const LONG_NAMES: [&'static str; 8] =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    pub(super) const OFFSETS: [Offset; 8] = [
        Offset::new(0, 1),
        Offset::new(1, 1),
        Offset::new(1, 0),
        Offset::new(1, -1),
        Offset::new(0, -1),
        Offset::new(-1, -1),
        Offset::new(-1, 0),
        Offset::new(-1, 1),
    ];
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    /// Those that hexagons have.
    pub(super) const HEX: [Self; 6] = [Self(1), Self(2), Self(3), Self(5), Self(6), Self(7)];
    pub(super) const NORTH: Self = Self(0);
    pub(super) const NORTH_EAST: Self = Self(1);
    pub(super) const EAST: Self = Self(2);
    pub(super) const SOUTH: Self = Self(4);
    pub(super) const SOUTH_WEST: Self = Self(5);
    pub(super) const WEST: Self = Self(6);

    pub fn parse(name: &str) -> Option<Self> {
        Some(Self(match name.as_bytes() {
            b"n" => 0,
            b"ne" => 1,
            b"e" => 2,
            b"se" => 3,
            b"s" => 4,
            b"sw" => 5,
            b"w" => 6,
            b"nw" => 7,
            _ => return None,
        }))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// On squares, or on a screen.
    pub(super) fn offset(self) -> Offset {
        Self::OFFSETS[self.index()]
    }
}
