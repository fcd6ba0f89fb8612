//! A class's fields and methods, found by the address of a name. Lua keeps one copy of each short string, so no letters
//! need be compared, and no table asked.

use std::cell::Cell;

/// Several times as many as any class has members, so that few share a place.
const PLACES: usize = 256;

pub(super) struct Members<T> {
    /// Each with its name's address; 0 where there is none.
    places: Box<[(usize, Cell<T>); PLACES]>,
}

impl<T: Copy> Members<T> {
    /// `other` is what is found for a key that has not been added.
    pub fn new(other: T) -> Self {
        Self { places: Box::new(std::array::from_fn(|_| (0, Cell::new(other)))) }
    }

    pub fn add(&mut self, address: usize, member: T) {
        self.places[self.place_of(address)] = (address, Cell::new(member));
    }

    /// For a key that has been added.
    pub fn replace(&self, address: usize, member: T) {
        self.places[self.place_of(address)].1.set(member);
    }

    /// Its own place, or else the free one at which the search for it ends.
    #[inline(always)]
    fn place_of(&self, address: usize) -> usize {
        let mut place = (address >> 4) % PLACES;
        while self.places[place].0 != address && self.places[place].0 != 0 {
            place = (place + 1) % PLACES;
        }
        place
    }

    /// The address of a key that is a number is 0.
    #[inline(always)]
    pub fn find(&self, address: usize) -> T {
        self.places[self.place_of(address)].1.get()
    }
}
