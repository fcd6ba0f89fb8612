//! Installs tables of bindings as Lua functions and metatables.

use std::ffi::c_int;

use mlua::ffi;

use super::entry::Meaning;
use super::members::Members;
use super::{Classes, Kept, Member, Tag, Vm, entry};
use crate::base::Result;

/// One noun of the Lua interface.
pub struct Class {
    pub tag: Tag,
    pub name: &'static str,
    pub fields: &'static [Member],
    pub methods: &'static [&'static [Member]],
    /// Reads any other key, which is its first argument.
    pub get: Member,
    /// Metamethods that are called on the object, such as `__newindex`.
    pub own_metamethods: &'static [Member],
}

impl Class {
    pub fn member_names(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.fields.iter().chain(self.methods.iter().copied().flatten()).map(|(name, _)| *name)
    }
}

/// Gives the most arguments that the method of some name takes; `None` for any number.
type MostArguments<'a> = &'a dyn Fn(&str) -> Option<usize>;

/// Builds something on the stack with the memory limit lifted, and keeps it.
fn build(vm: &Vm, push: impl FnOnce(c_int)) -> Result<Kept> {
    vm.balanced(12, |top| {
        vm.unlimited(|| {
            push(top);
            // SAFETY: `push` leaves its result on top, and the limit is lifted.
            Ok(Kept(unsafe { ffi::luaL_ref(vm.state, ffi::LUA_REGISTRYINDEX) }))
        })
    })
}

/// # Safety
/// Called within `build`, with a table at `table`.
unsafe fn add(
    vm: &Vm,
    table: c_int,
    members: &'static [Member],
    entry: ffi::lua_CFunction,
    most_arguments: MostArguments,
) {
    for member in members {
        // SAFETY: as the caller says. The member is static, and Lua never writes through the pointer.
        unsafe {
            vm.make_text(member.0.as_bytes());
            ffi::lua_pushlightuserdata(vm.state, std::ptr::from_ref(member).cast_mut().cast());
            ffi::lua_pushinteger(
                vm.state,
                most_arguments(member.0).map_or(ffi::lua_Integer::MAX, |most| most as ffi::lua_Integer),
            );
            ffi::lua_pushcclosure(vm.state, entry, 2);
            ffi::lua_rawset(vm.state, table);
        }
    }
}

/// # Safety
/// Called within `build`, with the table of the class's methods at `methods`.
unsafe fn members_of(vm: &Vm, class: &Class, methods: c_int) -> Members<Meaning> {
    let mut members = Members::new(Meaning::Field(class.get));
    // SAFETY: as the caller says. Each name is kept in the registry, so its address stays its own.
    unsafe {
        let address_of = |name: &str| {
            vm.make_text(name.as_bytes());
            let address = ffi::lua_topointer(vm.state, -1) as usize;
            ffi::luaL_ref(vm.state, ffi::LUA_REGISTRYINDEX);
            address
        };
        for &field in class.fields {
            members.add(address_of(field.0), Meaning::Field(field));
        }
        for (name, _) in class.methods.iter().copied().flatten() {
            vm.make_text(name.as_bytes());
            ffi::lua_rawget(vm.state, methods);
            let method = Kept(ffi::luaL_ref(vm.state, ffi::LUA_REGISTRYINDEX));
            members.add(address_of(name), Meaning::Method(method));
        }
    }
    members
}

/// A table of plain functions.
pub fn library(vm: &Vm, functions: &'static [Member]) -> Result<Kept> {
    // SAFETY: within `build`, on the table just made.
    build(vm, |top| unsafe {
        ffi::lua_newtable(vm.state);
        add(vm, top + 1, functions, entry::function, &|_| None);
    })
}

/// Installs a class, and returns the table in which its methods are looked up.
pub fn install(
    vm: &Vm,
    classes: &Classes,
    class: &'static Class,
    common_metamethods: &'static [Member],
    most_arguments: MostArguments,
) -> Result<Kept> {
    let state = vm.state;
    // SAFETY: within `build`, on tables just made, which have no metatable while they are set.
    build(vm, |top| unsafe {
        let methods = top + 1;
        let metatable = top + 2;
        ffi::lua_newtable(state);
        ffi::lua_newtable(state);
        for group in class.methods {
            add(vm, methods, group, entry::method_entry(class.tag), most_arguments);
        }
        add(vm, metatable, common_metamethods, entry::function, &|_| None);
        add(vm, metatable, class.own_metamethods, entry::method_entry(class.tag), &|_| None);
        for key in [c"__name", c"__metatable"] {
            vm.make_text(class.name.as_bytes());
            ffi::lua_setfield(state, metatable, key.as_ptr());
        }
        // There is one game, so its methods can be found without a call, and its fields behind them.
        let is_single = class.tag == Tag::Game;
        if is_single {
            ffi::lua_newtable(state);
        }
        let owner = if is_single { top + 3 } else { metatable };
        classes.0[class.tag as usize].get_or_init(|| members_of(vm, class, methods));
        ffi::lua_pushcfunction(state, entry::index_entry(class.tag));
        ffi::lua_setfield(state, owner, c"__index".as_ptr());
        if is_single {
            ffi::lua_setmetatable(state, methods);
            ffi::lua_pushvalue(state, methods);
            ffi::lua_setfield(state, metatable, c"__index".as_ptr());
        }
        ffi::lua_settop(state, metatable);
        vm.metatables[class.tag as usize].set(ffi::luaL_ref(state, ffi::LUA_REGISTRYINDEX));
    })
}

impl Classes {
    /// Has the name of one of a class's members be read as any other key is.
    pub fn give_way(&self, vm: &Vm, class: &Class, member: &str) -> Result<()> {
        let Some(members) = self.0[class.tag as usize].get() else { return Ok(()) };
        // SAFETY: room is reserved, and the string is made with the limit lifted.
        let address = vm.balanced(1, |_| unsafe {
            vm.unlimited(|| vm.make_text(member.as_bytes()));
            Ok(ffi::lua_topointer(vm.state, -1) as usize)
        })?;
        members.replace(address, Meaning::Field(class.get));
        Ok(())
    }
}
