//! The crossing between Rust and Lua, on mlua's C API. All of the crate's `unsafe` is in this folder.
//!
//! Every move crosses, often many times, and mlua's safe calls cost about three times as much (see `docs/architecture.md`).
//! Four rules make the raw calls sound:
//!
//! 1. A Lua error is a `longjmp`, which must not pass a Rust frame that has anything to drop. Script code runs only
//!    under `lua_pcall`, and errors are raised only by the outermost frames in `entry.rs`.
//! 2. Rust reads tables raw, so it runs no metamethod; scripts cannot set finalizers, so a collection runs no code.
//! 3. Whatever allocates does so with the memory limit lifted, so it cannot raise an error.
//! 4. Every push has room: a C function starts with 20 slots, and whatever nests reserves more first.

mod class;
mod entry;
mod read;
mod write;

use std::cell::{Cell, RefCell};
use std::ffi::c_int;

pub use class::{Binding, Class, Member};
pub use entry::{Call, Given};
use mlua::{Lua, LuaOptions, StdLib, ffi};
pub use read::{Frame, Lent, OnStack};
pub use write::Out;

use super::Host;
use crate::base::{Error, Result};

/// A value that the Lua registry keeps for as long as the interpreter lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kept(pub c_int);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Game,
    Cell,
    Seat,
    Piece,
    Pile,
    GameVars,
    SeatVars,
    Table,
}

const TAGS: usize = Tag::Table as usize + 1;

/// All that a cell, seat or piece is in Lua: a userdata, made once, that says which one it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object {
    pub tag: Tag,
    pub id: u32,
}

pub struct Vm {
    lua: Lua,
    state: *mut ffi::lua_State,
    /// Registry numbers by id; 0 where the value is yet to be made.
    objects: [RefCell<Vec<c_int>>; TAGS],
    words: RefCell<Vec<c_int>>,
    metatables: [Cell<c_int>; TAGS],
    chunks: RefCell<Vec<mlua::RegistryKey>>,
    memory_limit: Cell<usize>,
}

impl Vm {
    pub fn new(memory_limit: usize) -> Result<Self> {
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::default()).map_err(internal)?;
        let state = lua.exec_raw_lua(|raw| raw.state());
        let (objects, words, metatables, chunks) = Default::default();
        let vm = Self { lua, state, objects, words, metatables, chunks, memory_limit: Cell::new(0) };
        vm.limit_memory(memory_limit);
        Ok(vm)
    }

    pub fn limit_memory(&self, bytes: usize) {
        self.memory_limit.set(bytes);
        self.lua.set_memory_limit(bytes).ok();
    }

    pub fn collect_garbage(&self) {
        self.lua.gc_collect().ok();
    }

    /// Compiles a chunk of the interpreter's own Lua.
    pub fn compile(&self, source: &'static str) -> Result<Kept> {
        let function = self.lua.load(source).set_name("=houserules").into_function().map_err(internal)?;
        let key = self.lua.create_registry_value(function).map_err(internal)?;
        let kept = Kept(key.id());
        self.chunks.borrow_mut().push(key);
        Ok(kept)
    }

    /// Runs `allocate` with the memory limit lifted (rule 3).
    fn unlimited<T>(&self, allocate: impl FnOnce() -> T) -> T {
        let before = self.lua.set_memory_limit(0).unwrap_or(0);
        let result = allocate();
        self.lua.set_memory_limit(before).ok();
        result
    }

    /// Whether what Rust has allocated for the script took it past its limit.
    fn is_over_limit(&self) -> bool {
        let is_over = || self.lua.used_memory() > self.memory_limit.get();
        is_over() && {
            self.collect_garbage();
            is_over()
        }
    }

    fn reserve(&self, slots: usize) -> Result<()> {
        // SAFETY: `lua_checkstack` reports failure and raises nothing.
        let has_room = unsafe { ffi::lua_checkstack(self.state, slots as c_int) } != 0;
        if has_room { Ok(()) } else { Err(Error::limit("the script's calls are nested too deeply")) }
    }
}

impl Host {
    /// Lets the interpreter find this host again. It must stay where it is for as long as it lives.
    pub(super) fn attach(self: &std::rc::Rc<Self>) {
        // SAFETY: the extra space holds one pointer, and mlua does not use it. The host owns the interpreter and
        // cannot move out of its `Rc`, so the pointer is good whenever Lua runs.
        unsafe { ffi::lua_getextraspace(self.vm.state).cast::<*const Self>().write(std::rc::Rc::as_ptr(self)) };
    }
}

fn internal(error: mlua::Error) -> Error {
    Error::script(format!("the Lua interpreter failed: {error}"))
}
