//! The eight compass directions. North is towards higher rows.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction(u8);

impl Direction {
    pub const NAMES: [&'static str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
    pub const LONG_NAMES: [&'static str; 8] =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    pub const OFFSETS: [(i32, i32); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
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
    pub fn along((dx, dy): (i32, i32)) -> Option<Self> {
        let aligned = dx == 0 || dy == 0 || dx.abs() == dy.abs();
        let unit = (dx.signum(), dy.signum());
        Self::OFFSETS.iter().position(|&offset| aligned && offset == unit).map(|index| Self(index as u8))
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn offset(self) -> (i32, i32) {
        Self::OFFSETS[self.index()]
    }

    pub fn is_orthogonal(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// Turns an offset written for north so that it points this way. Only for orthogonal directions.
    pub fn rotate(self, (dx, dy): (i32, i32)) -> (i32, i32) {
        let (east, north) = self.offset();
        (dx * north + dy * east, dy * north - dx * east)
    }
}
