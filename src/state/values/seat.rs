//! Seats, and sets of them.

pub const MOST_SEATS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub u8);

impl Seat {
    /// No seat of the game, but the eyes of somebody who watches it. They see only what is shown to everybody.
    pub const WATCHER: Self = Self(MOST_SEATS as u8);

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// A watcher is in a set only if everybody is.
    fn bits(self) -> u16 {
        1u16.checked_shl(self.0.into()).unwrap_or(u16::MAX)
    }
}

/// Whose eyes something is seen through. `None` is the referee, who sees everything.
pub type Viewer = Option<Seat>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatSet(u16);

impl SeatSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u16::MAX);

    pub fn first(count: usize) -> Self {
        Self(((1u32 << count) - 1) as u16)
    }

    pub fn of(seat: Option<Seat>) -> Self {
        seat.map_or(Self::NONE, |seat| Self(seat.bits()))
    }

    /// Bit N stands for seat N. The digests in saves depend on that.
    pub fn bits(self) -> u64 {
        self.0.into()
    }

    /// One seat, or everybody.
    pub fn audience(seat: Option<Seat>) -> Self {
        if seat.is_some() { Self::of(seat) } else { Self::ALL }
    }

    pub fn contains(self, seat: Seat) -> bool {
        self.0 & seat.bits() == seat.bits()
    }

    /// Whether the viewer is one of these seats, or the referee.
    pub fn admits(self, viewer: Viewer) -> bool {
        viewer.is_none_or(|seat| self.contains(seat))
    }

    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | seat.bits())
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn covers(self, other: Self) -> bool {
        other.minus(self).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Its seat, if it has exactly one.
    pub fn only(self) -> Option<Seat> {
        self.iter().next().filter(|_| self.len() == 1)
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        let lowest_dropped = |&bits: &u16| Some(bits & bits.wrapping_sub(1));
        std::iter::successors(Some(self.0), lowest_dropped)
            .take_while(|&bits| bits != 0)
            .map(|bits| Seat(bits.trailing_zeros() as u8))
    }
}

impl FromIterator<Seat> for SeatSet {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}
