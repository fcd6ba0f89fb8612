//! The way from one cell to another.

/// Offsets are ordered as the cells that they lead to are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offset {
    pub(super) north: i32,
    pub(super) east: i32,
}

impl Offset {
    pub const ORTHOGONAL: [Self; 4] = [Self::new(0, 1), Self::new(1, 0), Self::new(0, -1), Self::new(-1, 0)];
    pub const DIAGONAL: [Self; 4] = [Self::new(1, 1), Self::new(1, -1), Self::new(-1, -1), Self::new(-1, 1)];
    /// One way along each of the straight lines through a cell.
    pub const AXES: [Self; 4] = [Self::new(1, 0), Self::new(0, 1), Self::new(1, 1), Self::new(1, -1)];

    // These are written for a seat that faces north.
    pub const FORWARD: Self = Self::new(0, 1);
    pub const BACKWARD: Self = Self::new(0, -1);
    pub const SIDEWAYS: [Self; 2] = [Self::new(-1, 0), Self::new(1, 0)];
    pub const FORWARD_DIAGONAL: [Self; 2] = [Self::new(-1, 1), Self::new(1, 1)];
    pub const BACKWARD_DIAGONAL: [Self; 2] = [Self::new(-1, -1), Self::new(1, -1)];

    pub const fn new(east: i32, north: i32) -> Self {
        Self { north, east }
    }

    pub fn reversed(self) -> Self {
        Self::new(-self.east, -self.north)
    }

    /// Whether it leads to a cell that shares a side.
    pub fn crosses_one_side(self) -> bool {
        self.east.abs() + self.north.abs() == 1
    }

    /// Itself, mirrored and turned in every way, as a knight's leap is. Some may be the same.
    pub fn reflections(self) -> [Self; 8] {
        let (a, b) = (self.east, self.north);
        [(a, b), (-a, b), (a, -b), (-a, -b), (b, a), (-b, a), (b, -a), (-b, -a)]
            .map(|(east, north)| Self::new(east, north))
    }

    #[inline]
    pub fn is_same_way(self, other: Self) -> bool {
        self.east * other.north == self.north * other.east && self.dot(other) > 0
    }

    /// How many of these in a row make up `whole`, if any number does.
    #[inline]
    pub fn repeats_in(self, whole: Self) -> Option<u32> {
        if !self.is_same_way(whole) {
            return None;
        }
        let repeats = if whole == self { 1 } else { self.dot(whole) / self.dot(self) };
        (Self::new(self.east * repeats, self.north * repeats) == whole).then_some(repeats as u32)
    }

    #[inline]
    fn dot(self, other: Self) -> i32 {
        self.east * other.east + self.north * other.north
    }
}
