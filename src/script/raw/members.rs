//! A class's fields and methods, found by the address of a name. Lua keeps one copy of each short string, so no letters
//! need be compared, and no table asked.

use std::ffi::c_int;

use mlua::ffi;

use super::{Kept, Member, Vm};

/// Several times as many as any class has members, so that few share a place.
const PLACES: usize = 256;

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Field(Member),
    Method(Kept),
}

pub(super) struct Members {
    /// Each with its name's address; 0 where there is none. A free place has what reads any other key.
    places: Box<[(usize, Meaning); PLACES]>,
}

#[inline(always)]
fn first_place(address: usize) -> usize {
    (address >> 4) % PLACES
}

impl Members {
    /// # Safety
    /// The stack has room for two more values, the limit is lifted, and the table of the methods is at `table`.
    pub unsafe fn new(vm: &Vm, fields: &[Member], methods: &[&[Member]], other: Member, table: c_int) -> Self {
        let mut members = Self { places: Box::new([(0, Meaning::Field(other)); PLACES]) };
        // SAFETY: as the caller says. Each name is kept in the registry, so its address stays its own.
        unsafe {
            let address_of = |name: &str| {
                vm.make_text(name.as_bytes());
                let address = ffi::lua_topointer(vm.state, -1) as usize;
                ffi::luaL_ref(vm.state, ffi::LUA_REGISTRYINDEX);
                address
            };
            for &field in fields {
                members.add(address_of(field.0), Meaning::Field(field));
            }
            for (name, _) in methods.iter().copied().flatten() {
                vm.make_text(name.as_bytes());
                ffi::lua_rawget(vm.state, table);
                let method = Kept(ffi::luaL_ref(vm.state, ffi::LUA_REGISTRYINDEX));
                members.add(address_of(name), Meaning::Method(method));
            }
        }
        members
    }

    fn add(&mut self, address: usize, meaning: Meaning) {
        self.places[self.place_of(address)] = (address, meaning);
    }

    /// Its own place, or else the free one at which the search for it ends.
    #[inline(always)]
    fn place_of(&self, address: usize) -> usize {
        let mut place = first_place(address);
        while self.places[place].0 != address && self.places[place].0 != 0 {
            place = (place + 1) % PLACES;
        }
        place
    }

    /// What a key means, given its address, which is 0 for a number.
    #[inline(always)]
    pub fn find(&self, address: usize) -> &Meaning {
        &self.places[self.place_of(address)].1
    }
}
