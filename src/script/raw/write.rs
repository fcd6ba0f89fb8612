//! Handing values to Lua.

use std::ffi::c_int;

use mlua::ffi;

use super::{Object, Out, Tag};
use crate::base::Result;
use crate::script::{Runtime, cost};
use crate::state::Data;

/// # Safety
/// The stack has room for four more values.
#[inline(always)]
pub(super) unsafe fn push(runtime: &Runtime, value: Out) -> Result<()> {
    let vm = &runtime.vm;
    let state = vm.state;
    // SAFETY: the caller has made room, and what allocates does so with the limit lifted.
    unsafe {
        match value {
            Out::Object(object) => vm.push_object(object),
            Out::Game => push_game(runtime),
            Out::Nil => ffi::lua_pushnil(state),
            Out::Bool(truth) => ffi::lua_pushboolean(state, truth.into()),
            Out::Int(whole) => ffi::lua_pushinteger(state, whole),
            Out::Word(word) => {
                vm.push_cached(&vm.words, word.0, || vm.make_text(runtime.schema().words.text(word).as_bytes()))
            }
            Out::Kept(kept) => _ = ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, kept.0.into()),
            _ => return push_rare(runtime, value),
        }
    }
    Ok(())
}

/// Scripts read `game.mover` so often that each seat has a metatable for `game` in which Lua finds it without a call.
///
/// # Safety
/// As for `push`.
#[inline(always)]
unsafe fn push_game(runtime: &Runtime) {
    let vm = &runtime.vm;
    let mover = runtime.mover();
    // SAFETY: as in `push`. The prelude made the metatables as tables, and setting one allocates nothing.
    unsafe {
        vm.push_object(Object { tag: Tag::Game, id: 0 });
        if runtime.published_mover.replace(Some(mover)) != Some(mover) {
            let metatable = runtime.world().game_metatables[mover.index()];
            ffi::lua_rawgeti(vm.state, ffi::LUA_REGISTRYINDEX, metatable.0.into());
            ffi::lua_setmetatable(vm.state, -2);
        }
    }
}

/// # Safety
/// As for `push`.
#[inline(never)]
unsafe fn push_rare(runtime: &Runtime, value: Out) -> Result<()> {
    let vm = &runtime.vm;
    let state = vm.state;
    // SAFETY: as in `push`. Each table reserves room for its contents, and is set raw; a key from `Data` or `Fields`
    // is never nil or NaN; a record's metatable is checked to be a table.
    unsafe {
        match value {
            Out::Real(real) => ffi::lua_pushnumber(state, real),
            Out::Bytes(bytes) => vm.unlimited(|| vm.make_text(bytes)),
            Out::Lent(lent) => ffi::lua_pushvalue(state, lent.index),
            Out::Data(Data::Plain(value)) => push(runtime, value.into())?,
            Out::Data(Data::Table(entries)) => {
                runtime.meter.add((1 + entries.len()) * cost::ENTRY);
                vm.reserve(8)?;
                vm.unlimited(|| ffi::lua_createtable(state, 0, entries.len() as c_int));
                for (key, data) in entries {
                    push(runtime, key.into())?;
                    push(runtime, Out::Data(data))?;
                    vm.unlimited(|| ffi::lua_rawset(state, -3));
                }
            }
            Out::Record(data, metatable) => {
                vm.reserve(8)?;
                push(runtime, Out::Data(data))?;
                push(runtime, Out::Kept(metatable))?;
                assert!(ffi::lua_istable(state, -1) != 0 && ffi::lua_istable(state, -2) != 0);
                ffi::lua_setmetatable(state, -2);
            }
            Out::List(items) => {
                runtime.meter.add(cost::ENTRY + items.len() * cost::ITEM);
                vm.reserve(8)?;
                vm.unlimited(|| ffi::lua_createtable(state, items.len() as c_int, 0));
                for (index, item) in (1..).zip(items) {
                    push(runtime, *item)?;
                    // The list was made large enough, so this allocates nothing.
                    ffi::lua_rawseti(state, -2, index);
                }
            }
            Out::Fields(fields) => {
                runtime.meter.add((1 + fields.len()) * cost::ENTRY);
                vm.reserve(8)?;
                vm.unlimited(|| ffi::lua_createtable(state, 0, fields.len() as c_int));
                for &(name, item) in fields {
                    push(runtime, name.into())?;
                    push(runtime, item)?;
                    vm.unlimited(|| ffi::lua_rawset(state, -3));
                }
            }
            _ => push(runtime, value)?,
        }
    }
    Ok(())
}
