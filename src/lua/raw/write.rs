//! Handing values to Lua.

use std::cell::RefCell;
use std::ffi::c_int;

use mlua::ffi;

use super::{Kept, Object, OnStack, Tag, Vm};
use crate::base::Result;
use crate::lua::Host;
use crate::state::{Data, Word};

/// A value on its way to Lua.
#[derive(Clone, Copy)]
pub enum Out<'a> {
    Nil,
    Bool(bool),
    Int(i64),
    Real(f64),
    Bytes(&'a [u8]),
    Word(Word),
    Object(Object),
    /// `game`, with its `mover` brought up to date.
    Game,
    Kept(Kept),
    Lent(OnStack<'a>),
    /// A new table or value.
    Data(&'a Data),
    /// A new table with this metatable.
    Record(&'a Data, Kept),
    List(&'a [Out<'a>]),
}

impl Host {
    /// # Safety
    /// The stack has room for four more values.
    #[inline(always)]
    pub(super) unsafe fn push(&self, value: Out) -> Result<()> {
        let (vm, state) = (&self.vm, self.vm.state);
        // SAFETY: the caller has made room, and what allocates does so with the limit lifted.
        unsafe {
            match value {
                Out::Object(object) => vm.push_object(object),
                Out::Game => self.push_game(),
                Out::Nil => ffi::lua_pushnil(state),
                Out::Bool(truth) => ffi::lua_pushboolean(state, truth.into()),
                Out::Int(whole) => ffi::lua_pushinteger(state, whole),
                Out::Word(word) => {
                    vm.push_cached(&vm.words, word.0, || vm.make_text(self.schema().words.text(word).as_bytes()))
                }
                Out::Kept(kept) => _ = ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, kept.0.into()),
                _ => return self.push_rare(value),
            }
        }
        Ok(())
    }

    /// Scripts read `game.mover` so often that each seat has a metatable for `game` in which Lua finds it without a call.
    ///
    /// # Safety
    /// As for `push`.
    #[inline(always)]
    unsafe fn push_game(&self) {
        let (vm, mover) = (&self.vm, self.mover());
        // SAFETY: as in `push`. The prelude made the metatables as tables, and setting one allocates nothing.
        unsafe {
            vm.push_object(Object { tag: Tag::Game, id: 0 });
            if self.published_mover.replace(Some(mover)) != Some(mover) {
                let metatable = self.world().game_metatables[mover.index()];
                ffi::lua_rawgeti(vm.state, ffi::LUA_REGISTRYINDEX, metatable.0.into());
                ffi::lua_setmetatable(vm.state, -2);
            }
        }
    }

    /// # Safety
    /// As for `push`.
    #[inline(never)]
    unsafe fn push_rare(&self, value: Out) -> Result<()> {
        let (vm, state) = (&self.vm, self.vm.state);
        // SAFETY: as in `push`. Each table reserves room for its contents, and is set raw; a key from `Data` is never
        // nil or NaN; a record's metatable is checked to be a table.
        unsafe {
            match value {
                Out::Real(real) => ffi::lua_pushnumber(state, real),
                Out::Bytes(bytes) => vm.unlimited(|| vm.make_text(bytes)),
                Out::Lent(lent) => ffi::lua_pushvalue(state, lent.index),
                Out::Data(Data::Plain(value)) => self.push(value.into())?,
                Out::Data(Data::Table(entries)) => {
                    vm.reserve(8)?;
                    vm.unlimited(|| ffi::lua_createtable(state, 0, entries.len() as c_int));
                    for (key, data) in entries {
                        self.push(key.into())?;
                        self.push(Out::Data(data))?;
                        vm.unlimited(|| ffi::lua_rawset(state, -3));
                    }
                }
                Out::Record(data, metatable) => {
                    vm.reserve(8)?;
                    self.push(Out::Data(data))?;
                    self.push(Out::Kept(metatable))?;
                    assert!(ffi::lua_istable(state, -1) != 0 && ffi::lua_istable(state, -2) != 0);
                    ffi::lua_setmetatable(state, -2);
                }
                Out::List(items) => {
                    vm.reserve(8)?;
                    vm.unlimited(|| ffi::lua_createtable(state, items.len() as c_int, 0));
                    for (index, item) in (1..).zip(items) {
                        self.push(*item)?;
                        // The list was made large enough, so this allocates nothing.
                        ffi::lua_rawseti(state, -2, index);
                    }
                }
                _ => self.push(value)?,
            }
        }
        Ok(())
    }
}

impl Vm {
    /// # Safety
    /// The stack has room for four more values.
    #[inline(always)]
    unsafe fn push_object(&self, object: Object) {
        // SAFETY: the caller has made room, and `push_cached` makes the object with the limit lifted.
        unsafe { self.push_cached(&self.objects[object.tag as usize], object.id, || self.make_object(object)) }
    }

    /// # Safety
    /// The stack has room for four more values, and `make` pushes one.
    #[inline(always)]
    unsafe fn push_cached(&self, cache: &RefCell<Vec<c_int>>, id: u32, make: impl FnOnce()) {
        let known = cache.borrow().get(id as usize).copied().filter(|&number| number != 0);
        let number = known.unwrap_or_else(|| self.keep_made(cache, id as usize, make));
        // SAFETY: the caller has made room.
        unsafe { ffi::lua_rawgeti(self.state, ffi::LUA_REGISTRYINDEX, number.into()) };
    }

    #[cold]
    #[inline(never)]
    fn keep_made(&self, cache: &RefCell<Vec<c_int>>, id: usize, make: impl FnOnce()) -> c_int {
        let number = self.unlimited(|| {
            make();
            // SAFETY: `make` has pushed the value, and the limit is lifted.
            unsafe { ffi::luaL_ref(self.state, ffi::LUA_REGISTRYINDEX) }
        });
        let mut cache = cache.borrow_mut();
        let len = cache.len().max(id + 1);
        cache.resize(len, 0);
        cache[id] = number;
        number
    }

    /// Lets go of the objects of one sort from an id on, which a move that was rolled back left behind.
    pub fn forget_from(&self, tag: Tag, id: usize) {
        let mut cache = self.objects[tag as usize].borrow_mut();
        let first = id.min(cache.len());
        for number in cache.drain(first..).filter(|&number| number != 0 && self.reserve(2).is_ok()) {
            // SAFETY: there is room, the reference is this cache's own, and freeing it sets keys that exist.
            unsafe { ffi::luaL_unref(self.state, ffi::LUA_REGISTRYINDEX, number) };
        }
    }

    /// # Safety
    /// The stack has room for one more value, and the limit is lifted.
    pub(super) unsafe fn make_text(&self, bytes: &[u8]) {
        // SAFETY: Lua copies the bytes.
        unsafe { ffi::lua_pushlstring(self.state, bytes.as_ptr().cast(), bytes.len()) };
    }

    /// # Safety
    /// The stack has room for two more values, the limit is lifted, and the tag's class is installed.
    unsafe fn make_object(&self, object: Object) {
        // SAFETY: Lua aligns a userdata for any plain type, and it is as large as what is written.
        unsafe {
            ffi::lua_newuserdatauv(self.state, size_of::<Object>(), 0).cast::<Object>().write(object);
            ffi::lua_rawgeti(self.state, ffi::LUA_REGISTRYINDEX, self.metatables[object.tag as usize].get().into());
            ffi::lua_setmetatable(self.state, -2);
        }
    }
}

impl Out<'_> {
    pub const fn object(tag: Tag, id: u32) -> Self {
        Self::Object(Object { tag, id })
    }
}
