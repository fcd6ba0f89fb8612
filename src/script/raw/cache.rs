//! The objects and words that Lua has been given, each made once and kept in the registry.

use std::cell::RefCell;
use std::ffi::c_int;

use mlua::ffi;

use super::{Object, Tag, Vm};

impl Vm {
    /// # Safety
    /// The stack has room for four more values.
    #[inline(always)]
    pub(super) unsafe fn push_object(&self, object: Object) {
        // SAFETY: the caller has made room, and `push_cached` makes the object with the limit lifted.
        unsafe { self.push_cached(&self.objects[object.tag as usize], object.id, || self.make_object(object)) }
    }

    /// # Safety
    /// The stack has room for four more values, and `make` pushes one.
    #[inline(always)]
    pub(super) unsafe fn push_cached(&self, cache: &RefCell<Vec<c_int>>, id: u32, make: impl FnOnce()) {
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
