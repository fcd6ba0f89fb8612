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
    pub(super) const AXES: [Self; 4] = [Self::new(1, 0), Self::new(0, 1), Self::new(1, 1), Self::new(1, -1)];

    // These are written for a seat that faces north.
    pub const FORWARD: Self = Self::new(0, 1);
    pub const BACKWARD: Self = Self::new(0, -1);
    pub const SIDEWAYS: [Self; 2] = [Self::new(-1, 0), Self::new(1, 0)];
    pub const FORWARD_DIAGONAL: [Self; 2] = [Self::new(-1, 1), Self::new(1, 1)];
    pub const BACKWARD_DIAGONAL: [Self; 2] = [Self::new(-1, -1), Self::new(1, -1)];

    pub const fn new(east: i32, north: i32) -> Self {
        Self { north, east }
    }

    /// Whether it gains ground, for a seat that faces north.
    pub fn is_ahead(self) -> bool {
        self.north > 0
    }

    pub fn reversed(self) -> Self {
        Self::new(-self.east, -self.north)
    }

    /// Turns an offset that is written for [`Self::FORWARD`] so that it points this way, along a row or a column.
    #[inline(always)]
    pub fn turn(self, written: Self) -> Self {
        let Self { east, north } = self;
        Self::new(written.east * north + written.north * east, written.north * north - written.east * east)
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
