//! The interpreter itself: its memory limit, its stack, and what it keeps for Rust.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int};

use mlua::{Lua, LuaOptions, StdLib, ffi};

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

pub(super) const TAGS: usize = Tag::Table as usize + 1;

/// All that a cell, seat or piece is in Lua: a userdata, made once, that says which one it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object {
    pub tag: Tag,
    pub id: u32,
}

/// A chunk's name, and a line of it.
pub type Line = (String, usize);

pub struct Vm {
    lua: Lua,
    pub(super) state: *mut ffi::lua_State,
    /// Registry numbers by id; 0 where the value is yet to be made.
    pub(super) objects: [RefCell<Vec<c_int>>; TAGS],
    pub(super) words: RefCell<Vec<c_int>>,
    pub(super) metatables: [Cell<c_int>; TAGS],
    chunks: RefCell<Vec<mlua::RegistryKey>>,
    memory_limit: Cell<usize>,
}

impl Vm {
    pub fn new(memory_limit: usize) -> Result<Self> {
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8 | StdLib::DEBUG;
        // SAFETY: scripts have globals of their own, without `debug`. Only `locals.lua` uses it, and only on the upvalues
        // of the scripts' own Lua functions.
        let lua = unsafe { Lua::unsafe_new_with(libraries, LuaOptions::default()) };
        let state = lua.exec_raw_lua(|raw| raw.state());
        let vm = Self {
            lua,
            state,
            objects: Default::default(),
            words: Default::default(),
            metatables: Default::default(),
            chunks: Default::default(),
            memory_limit: Cell::new(0),
        };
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

    /// Runs `allocate` with the memory limit lifted (rule 3 of this folder).
    pub(super) fn unlimited<T>(&self, allocate: impl FnOnce() -> T) -> T {
        let before = self.lua.set_memory_limit(0).unwrap_or(0);
        let result = allocate();
        self.lua.set_memory_limit(before).ok();
        result
    }

    /// Whether what Rust has allocated for the script took it past its limit.
    pub(super) fn is_over_limit(&self) -> bool {
        let is_over = || self.lua.used_memory() > self.memory_limit.get();
        is_over() && {
            self.collect_garbage();
            is_over()
        }
    }

    pub(super) fn reserve(&self, slots: usize) -> Result<()> {
        // SAFETY: `lua_checkstack` reports failure and raises nothing.
        let has_room = unsafe { ffi::lua_checkstack(self.state, slots as c_int) } != 0;
        if has_room { Ok(()) } else { Err(Error::limit("the script's calls are nested too deeply")) }
    }

    /// Runs `work`, and pops whatever it leaves on the stack.
    #[inline(always)]
    pub(super) fn balanced<T>(&self, slots: usize, work: impl FnOnce(c_int) -> Result<T>) -> Result<T> {
        self.reserve(slots)?;
        // SAFETY: only slots above the present top are dropped, and none of them is to be closed.
        unsafe {
            let top = ffi::lua_gettop(self.state);
            let result = work(top);
            ffi::lua_settop(self.state, top);
            result
        }
    }

    pub fn metatable(&self, tag: Tag) -> Kept {
        Kept(self.metatables[tag as usize].get())
    }

    /// The line that each running function out of a file has come to, the innermost first.
    pub fn running_lines(&self, most: usize) -> Vec<Line> {
        let mut lines = Vec::new();
        // SAFETY: `lua_getinfo` is asked only about levels that exist, and "Sl" pushes and allocates nothing.
        unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            for level in 0..200 {
                if lines.len() == most || ffi::lua_getstack(self.state, level, &mut info) == 0 {
                    break;
                }
                ffi::lua_getinfo(self.state, c"Sl".as_ptr(), &mut info);
                if *info.source.cast::<u8>() == b'@' && info.currentline > 0 {
                    lines.push((CStr::from_ptr(info.source).to_string_lossy().into_owned(), info.currentline as usize));
                }
            }
        }
        lines
    }
}

fn internal(error: mlua::Error) -> Error {
    Error::script(format!("the Lua interpreter failed: {error}"))
}
