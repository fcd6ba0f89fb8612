//! The eight compass directions. North is towards higher rows.

use super::Offset;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction(u8);

impl Direction {
    pub const NAMES: [&'static str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
    pub const LONG_NAMES: [&'static str; 8] =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    pub const OFFSETS: [Offset; 8] = [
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
    /// The ways that a seat may face.
    pub const FACINGS: [Self; 4] = [Self(0), Self(2), Self(4), Self(6)];
    pub const NORTH: Self = Self(0);
    pub const SOUTH: Self = Self(4);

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

    /// The direction of an offset that lies along a row, column or diagonal.
    pub(super) fn along(Offset { east, north }: Offset) -> Option<Self> {
        if east != 0 && north != 0 && east.abs() != north.abs() {
            return None;
        }
        let unit = Offset::new(east.signum(), north.signum());
        Self::OFFSETS.iter().position(|&offset| offset == unit).map(|index| Self(index as u8))
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn offset(self) -> Offset {
        Self::OFFSETS[self.index()]
    }

    pub fn reversed(self) -> Self {
        Self((self.0 + 4) % 8)
    }

    pub fn is_orthogonal(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// Turns an offset written for north so that it points this way. Only for orthogonal directions.
    pub fn rotate(self, written: Offset) -> Offset {
        let Offset { east, north } = self.offset();
        Offset::new(written.east * north + written.north * east, written.north * north - written.east * east)
    }
}
