//! Reading Lua values where they stand on the stack.

use std::ffi::{CStr, c_int};

use mlua::ffi;

use super::{Kept, Line, Object, Tag, Vm};
use crate::base::{Error, Result};

/// The metatable slot in which a read-only proxy keeps the table that it stands for; `tools.lua` has it too.
const BACKING: ffi::lua_Integer = -1;

/// A Lua value, good for as long as its frame lasts.
#[derive(Clone, Copy)]
pub enum Lent<'a> {
    Nil,
    Bool(bool),
    Int(i64),
    Real(f64),
    Text(&'a [u8]),
    Object(Object),
    Table(OnStack<'a>),
    Function(OnStack<'a>),
    Other,
}

impl<'a> Lent<'a> {
    pub fn type_name(self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Bool(_) => "a boolean",
            Self::Int(_) | Self::Real(_) => "a number",
            Self::Text(_) => "a string",
            Self::Function(_) => "a function",
            Self::Object(Object { tag: Tag::Game, .. }) => "the game",
            Self::Object(Object { tag: Tag::Cell, .. }) => "a cell",
            Self::Object(Object { tag: Tag::Seat, .. }) => "a seat",
            Self::Object(Object { tag: Tag::Piece, .. }) => "a piece",
            Self::Object(Object { tag: Tag::Pile, .. }) => "a pile",
            Self::Object(Object { tag: Tag::GameVars | Tag::SeatVars, .. }) => "a set of variables",
            Self::Object(_) | Self::Table(_) | Self::Other => "a table",
        }
    }

    /// Keeps a table or function that the prelude has made.
    pub fn keep(self) -> Result<Kept> {
        match self {
            Self::Table(value) | Self::Function(value) => value.keep(),
            other => Err(Error::script(format!("the prelude gave {}", other.type_name()))),
        }
    }

    pub fn is_true(self) -> bool {
        !matches!(self, Self::Nil | Self::Bool(false))
    }

    #[inline]
    pub fn text(self) -> Option<&'a str> {
        if let Self::Text(bytes) = self { str::from_utf8(bytes).ok() } else { None }
    }

    #[inline]
    pub fn whole(self) -> Option<i64> {
        match self {
            Self::Int(whole) => Some(whole),
            Self::Real(real) if real.fract() == 0.0 && real.abs() < 9e18 => Some(real as i64),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct OnStack<'a> {
    vm: &'a Vm,
    pub(super) index: c_int,
}

/// A run of stack slots: a binding's arguments, or a callback's results.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub(super) vm: &'a Vm,
    pub(super) below: c_int,
    pub(super) len: usize,
}

impl<'a> Frame<'a> {
    pub fn len(&self) -> usize {
        self.len
    }

    /// As `get`, and quicker, where only a cell, seat or other object will do.
    #[inline(always)]
    pub fn object(&self, index: usize) -> Option<Object> {
        // SAFETY: the slot is in the frame.
        (index < self.len).then(|| unsafe { self.vm.object(self.below + 1 + index as c_int) }).flatten()
    }

    /// As `get`, and quicker, where only a string will do.
    #[inline(always)]
    pub fn bytes(&self, index: usize) -> Option<&'a [u8]> {
        // SAFETY: the slot is in the frame, and holds a string.
        (self.type_at(index) == ffi::LUA_TSTRING).then(|| unsafe { self.vm.bytes(self.below + 1 + index as c_int) })
    }

    #[inline(always)]
    pub fn is_nil(&self, index: usize) -> bool {
        self.type_at(index) == ffi::LUA_TNIL
    }

    #[inline(always)]
    fn type_at(&self, index: usize) -> c_int {
        if index < self.len {
            // SAFETY: the slot is in the frame.
            unsafe { ffi::lua_type(self.vm.state, self.below + 1 + index as c_int) }
        } else {
            ffi::LUA_TNIL
        }
    }

    /// From 0; nil past the end.
    #[inline]
    pub fn get(&self, index: usize) -> Lent<'a> {
        // SAFETY: the slot is in the frame, and nothing pops a frame's slots while it is lent.
        if index < self.len { unsafe { self.vm.read(self.below + 1 + index as c_int) } } else { Lent::Nil }
    }
}

impl Vm {
    /// # Safety
    /// `index` is a positive stack index whose slot stays as it is while the result is used.
    #[inline]
    pub(super) unsafe fn read(&self, index: c_int) -> Lent<'_> {
        let state = self.state;
        // SAFETY: each value is read as the type that it has, so nothing is converted or allocated.
        unsafe {
            match ffi::lua_type(state, index) {
                ffi::LUA_TUSERDATA => self.object(index).map_or(Lent::Other, Lent::Object),
                ffi::LUA_TNIL => Lent::Nil,
                ffi::LUA_TSTRING => Lent::Text(self.bytes(index)),
                ffi::LUA_TNUMBER if ffi::lua_isinteger(state, index) != 0 => {
                    Lent::Int(ffi::lua_tointeger(state, index))
                }
                ffi::LUA_TNUMBER => Lent::Real(ffi::lua_tonumber(state, index)),
                ffi::LUA_TBOOLEAN => Lent::Bool(ffi::lua_toboolean(state, index) != 0),
                ffi::LUA_TTABLE => Lent::Table(OnStack { vm: self, index }),
                ffi::LUA_TFUNCTION => Lent::Function(OnStack { vm: self, index }),
                _ => Lent::Other,
            }
        }
    }

    /// # Safety
    /// As for `read`, and the slot holds a string.
    #[inline(always)]
    unsafe fn bytes(&self, index: c_int) -> &[u8] {
        let mut len = 0;
        // SAFETY: a string is not converted, and its bytes live as long as it is on the stack.
        unsafe {
            let start = ffi::lua_tolstring(self.state, index, &mut len);
            std::slice::from_raw_parts(start.cast(), len)
        }
    }

    /// # Safety
    /// `index` is an acceptable stack index.
    #[inline]
    pub(super) unsafe fn object(&self, index: c_int) -> Option<Object> {
        // SAFETY: scripts can reach no userdata but those of `make_object`: they get no library that makes one, no
        // function wrapped by mlua, and no table that holds light userdata.
        unsafe { ffi::lua_touserdata(self.state, index).cast::<Object>().as_ref().copied() }
    }

    /// Lends a kept value.
    pub fn with<T>(&self, kept: Kept, read: impl FnOnce(Lent) -> Result<T>) -> Result<T> {
        // SAFETY: the slot is reserved, and stays until `read` returns.
        self.balanced(1, |top| unsafe {
            ffi::lua_rawgeti(self.state, ffi::LUA_REGISTRYINDEX, kept.0.into());
            read(self.read(top + 1))
        })
    }
}

impl OnStack<'_> {
    pub fn keep(self) -> Result<Kept> {
        // SAFETY: the slots are reserved, and the registry grows with the limit lifted.
        self.vm.balanced(4, |_| unsafe {
            ffi::lua_pushvalue(self.vm.state, self.index);
            Ok(Kept(self.vm.unlimited(|| ffi::luaL_ref(self.vm.state, ffi::LUA_REGISTRYINDEX))))
        })
    }

    /// Whether a script has given this table a metatable. Those of the prelude all have the slot for a backing.
    pub fn has_own_metatable(self) -> Result<bool> {
        // SAFETY: the slots are reserved, and a metatable is a table.
        self.vm.balanced(2, |_| unsafe {
            Ok(ffi::lua_getmetatable(self.vm.state, self.index) != 0
                && ffi::lua_rawgeti(self.vm.state, -1, BACKING) == ffi::LUA_TNIL)
        })
    }

    /// Visits a table's keys and values in no fixed order; for a read-only proxy, those of the table behind it.
    pub fn each_entry(self, mut visit: impl FnMut(Lent, Lent) -> Result<()>) -> Result<()> {
        let vm = self.vm;
        let state = vm.state;
        // SAFETY: the slots are reserved. `visit` cannot run script code or write to a table, as it gets only lent
        // values, so `lua_next` always finds its key again.
        vm.balanced(6, |top| unsafe {
            assert!(ffi::lua_type(state, self.index) == ffi::LUA_TTABLE);
            let is_proxy = ffi::lua_getmetatable(state, self.index) != 0
                && ffi::lua_rawgeti(state, -1, BACKING) == ffi::LUA_TTABLE;
            let table = if is_proxy { top + 2 } else { self.index };
            ffi::lua_settop(state, top + 3);
            while ffi::lua_next(state, table) != 0 {
                visit(vm.read(top + 3), vm.read(top + 4))?;
                ffi::lua_settop(state, top + 3);
            }
            Ok(())
        })
    }

    /// The chunk and line where a function is defined.
    pub fn origin(self) -> Result<Line> {
        // SAFETY: the slot is reserved and holds a function, and `lua_getinfo` fills in the source before it is read.
        self.vm.balanced(1, |_| unsafe {
            assert!(ffi::lua_type(self.vm.state, self.index) == ffi::LUA_TFUNCTION);
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            ffi::lua_pushvalue(self.vm.state, self.index);
            ffi::lua_getinfo(self.vm.state, c">S".as_ptr(), &mut info);
            Ok((CStr::from_ptr(info.source).to_string_lossy().into_owned(), info.linedefined.max(1) as usize))
        })
    }
}
