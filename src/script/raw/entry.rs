//! Control passing each way: Rust calling a script, and a script calling a binding.

use std::cell::OnceCell;
use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use mlua::ffi;

use super::members::Members;
use super::vm::TAGS;
use super::write::push;
use super::{Frame, Kept, Lent, Object, Out, Tag};
use crate::base::{Error, ErrorKind, Result, text};
use crate::script::Runtime;
use crate::script::limits::guard;
use crate::script::limits::meter::{INSTRUCTIONS_PER_TICK, cost};

/// Where no signal can set the hook, it is called after this many instructions to listen for the bell.
const INSTRUCTIONS_PER_LOOK: c_int = 100;

pub type Binding = fn(&Call) -> Result<Given>;
pub type Member = (&'static str, Binding);

/// What a key of an object stands for.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Field(Member),
    Method(Kept),
}

/// The members of each class that has been installed, by its tag.
#[derive(Default)]
pub struct Classes(pub(super) [OnceCell<Members<Meaning>>; TAGS]);

/// A script's call of a binding. A method's first argument is the one after the colon's.
pub struct Call<'a> {
    pub runtime: &'a Runtime,
    pub args: Frame<'a>,
    /// The id of the object that it is called on.
    pub this: u32,
    pub name: &'static str,
}

/// Proof of how many results a binding has left on the stack.
pub struct Given(c_int);

impl Given {
    pub const NOTHING: Result<Self> = Ok(Self(0));
}

impl Call<'_> {
    #[inline(always)]
    pub fn give<'v>(&self, value: impl Into<Out<'v>>) -> Result<Given> {
        let value = value.into();
        // SAFETY: a binding returns what it gives, so it gives once, into the 20 slots that it starts with.
        unsafe { push(self.runtime, value)? };
        let has_allocated = matches!(value, Out::List(_) | Out::Data(_) | Out::Record(..) | Out::Bytes(_));
        if has_allocated && self.runtime.vm.is_over_limit() { Err(guard::out_of_memory()) } else { Ok(Given(1)) }
    }

    pub fn give_all(&self, values: &[Out]) -> Result<Given> {
        self.runtime.vm.reserve(values.len() + 4)?;
        for &value in values {
            self.give(value)?;
        }
        Ok(Given(values.len() as c_int))
    }
}

/// # Safety
/// `state` belongs to an attached runtime.
#[inline]
unsafe fn runtime_of<'a>(state: *mut ffi::lua_State) -> &'a Runtime {
    // SAFETY: see `Runtime::attach`.
    unsafe { &**ffi::lua_getextraspace(state).cast::<*const Runtime>() }
}

impl Runtime {
    /// Lets the interpreter find this runtime again. It must stay where it is for as long as it lives.
    pub(in crate::script) fn attach(self: &Rc<Self>) {
        // SAFETY: the extra space holds one pointer, and mlua does not use it. The runtime owns the interpreter and
        // cannot move out of its `Rc`, so the pointer is good whenever Lua runs.
        unsafe { ffi::lua_getextraspace(self.vm.state).cast::<*const Self>().write(Rc::as_ptr(self)) };
    }

    /// Calls a Lua function, and lends its first `results` results to `read`.
    pub(in crate::script) fn protected<T>(
        &self,
        function: Out,
        args: &[Out],
        results: usize,
        read: impl FnOnce(Frame) -> Result<T>,
    ) -> Result<T> {
        self.protected_with(function, None, args, results, read)
    }

    /// As `protected`, with an argument before the others, and those converted as they are pushed.
    #[inline(always)]
    pub(in crate::script) fn protected_with<'a, T>(
        &self,
        function: Out,
        first: Option<Out>,
        args: &[impl Copy + Into<Out<'a>>],
        results: usize,
        read: impl FnOnce(Frame) -> Result<T>,
    ) -> Result<T> {
        let vm = &self.vm;
        let state = vm.state;
        let count = usize::from(first.is_some()) + args.len();
        self.meter.add(cost::CALLBACK);
        // SAFETY: room is reserved for the handler, the function, its arguments and its results, and the script runs
        // under `lua_pcall`.
        vm.balanced(count + results + 6, |top| unsafe {
            ffi::lua_pushcfunction(state, note_line);
            push(self, function)?;
            if let Some(first) = first {
                push(self, first)?;
            }
            for &arg in args {
                push(self, arg.into())?;
            }
            self.check_deadline()?;
            self.guard.descend()?;
            let status =
                self.guard.bell.during(state, || ffi::lua_pcall(state, count as c_int, results as c_int, top + 1));
            self.guard.ascend();
            if status == ffi::LUA_OK && !self.guard.has_stopped() {
                return read(Frame { vm, below: top + 1, len: results });
            }
            Err(self.explain_failure(
                Frame { vm, below: top + 1, len: usize::from(status != ffi::LUA_OK) }.get(0),
                status == ffi::LUA_ERRMEM,
            ))
        })
    }

    #[cold]
    fn explain_failure(&self, thrown: Lent, is_out_of_memory: bool) -> Error {
        let error = self.clues.explain(thrown, is_out_of_memory, &self.guard, &self.files);
        if error.kind() == ErrorKind::Limit {
            self.guard.note_limit();
            self.vm.collect_garbage();
        }
        error
    }

    /// Has Lua call the hook as often as is needed now, which on Unix is usually never.
    pub(in crate::script) fn watch(&self) {
        let state = self.vm.state;
        // SAFETY: reading a hook is allowed at any time.
        let present = unsafe { (ffi::lua_gethookmask(state), ffi::lua_gethookcount(state)) };
        // Setting it starts the count afresh, and the meter's count must not depend on when the bell rang.
        if present != self.wanted_hook() {
            self.set_hook();
        }
    }

    /// Its mask, and the instructions between two calls.
    fn wanted_hook(&self) -> (c_int, c_int) {
        let instructions = match self.guard.has_stopped() {
            true => 1,
            false if self.meter.is_running.get() => INSTRUCTIONS_PER_TICK,
            false if super::alarm::SETS_THE_HOOK => 0,
            false => INSTRUCTIONS_PER_LOOK,
        };
        let counts = if instructions > 0 { ffi::LUA_MASKCOUNT } else { 0 };
        let lines = if self.clues.follows_lines.get() { ffi::LUA_MASKLINE } else { 0 };
        (counts | lines, instructions)
    }

    fn set_hook(&self) {
        let (mask, instructions) = self.wanted_hook();
        // SAFETY: setting a hook is allowed at any time.
        unsafe { ffi::lua_sethook(self.vm.state, Some(hook), mask, instructions) };
    }

    /// Has the meter count instructions from exactly here on, if it is running. The hook is never taken away meanwhile,
    /// since the alarm's signal would then set a count of its own.
    pub(in crate::script) fn resume_meter(&self) {
        self.meter.is_paused.set(false);
        if self.meter.is_running.get() {
            self.set_hook();
        }
    }

    /// Brings `game.mover` up to date for a script that is already running.
    #[inline]
    pub(in crate::script) fn publish_mover(&self) -> Result<()> {
        if self.published_mover.get() == Some(self.mover()) {
            return Ok(());
        }
        // SAFETY: room is reserved.
        self.vm.balanced(4, |_| unsafe { push(self, Out::Game) })
    }

    /// Sets a key of a kept table, raw.
    pub(in crate::script) fn set_entry(&self, table: Kept, key: &str, value: Out) -> Result<()> {
        // SAFETY: room is reserved, the table is checked to be one, and it grows with the limit lifted.
        self.vm.balanced(8, |_| unsafe {
            for value in [Out::Kept(table), Out::Bytes(key.as_bytes()), value] {
                push(self, value)?;
            }
            assert!(ffi::lua_istable(self.vm.state, -3) != 0);
            self.vm.unlimited(|| ffi::lua_rawset(self.vm.state, -3));
            Ok(())
        })
    }
}

/// The message handler: notes where the error happened while the stack still shows it.
unsafe extern "C-unwind" fn note_line(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: only `protected` installs this, in an attached state.
    let runtime = unsafe { runtime_of(state) };
    runtime.clues.stack.replace(runtime.vm.running_lines(usize::MAX));
    1
}

pub(super) unsafe extern "C-unwind" fn hook(state: *mut ffi::lua_State, event: *mut ffi::lua_Debug) {
    // SAFETY: only `watch` and the alarm install this, in an attached state. A hook has room to push, and nothing
    // here needs dropping when the error is raised.
    unsafe {
        let runtime = runtime_of(state);
        if (*event).event == ffi::LUA_HOOKLINE {
            runtime.clues.stack.replace(runtime.vm.running_lines(1));
            return;
        }
        runtime.meter.tick();
        let may_go_on = runtime.check_deadline().is_ok();
        runtime.watch();
        if !may_go_on {
            ffi::lua_pushnil(state);
            ffi::lua_error(state);
        }
    }
}

/// Runs a binding whose first `skipped` arguments are not its own.
///
/// # Safety
/// Called by a C function of an attached state, whose frame has nothing to drop.
#[inline(always)]
unsafe fn run(state: *mut ffi::lua_State, name: &'static str, binding: Binding, this: u32, skipped: c_int) -> c_int {
    // SAFETY: as the caller says, and the call's arguments are the whole frame.
    unsafe {
        let len = (ffi::lua_gettop(state) - skipped).max(0) as usize;
        run_with(state, name, binding, this, Frame { vm: &runtime_of(state).vm, below: skipped, len })
    }
}

/// # Safety
/// As for `run`, and the arguments are on the stack.
#[inline(always)]
unsafe fn run_with(state: *mut ffi::lua_State, name: &'static str, binding: Binding, this: u32, args: Frame) -> c_int {
    // SAFETY: whatever needs dropping is gone before the error is raised.
    unsafe {
        let runtime = runtime_of(state);
        let results = match catch_unwind(AssertUnwindSafe(|| binding(&Call { runtime, args, this, name }))) {
            Ok(Ok(Given(results))) => results,
            Ok(Err(error)) => push_error(runtime, error),
            Err(_) => push_error(runtime, Error::script(format!("`{name}` failed inside houserules"))),
        };
        if results < 0 {
            ffi::lua_error(state);
        }
        results
    }
}

#[cold]
fn push_error(runtime: &Runtime, error: Error) -> c_int {
    // SAFETY: the failed binding's frame is emptied, which leaves room, and the limit is lifted.
    runtime.vm.unlimited(|| unsafe {
        ffi::lua_settop(runtime.vm.state, 0);
        runtime.vm.make_text(error.message().as_bytes());
    });
    runtime.clues.raised.replace(Some(error));
    -1
}

/// # Safety
/// The slot holds a pointer that `class.rs` made from a static member.
#[inline]
unsafe fn member_at(state: *mut ffi::lua_State, index: c_int) -> &'static Member {
    // SAFETY: as the caller says.
    unsafe { &*ffi::lua_touserdata(state, index).cast::<Member>() }
}

/// A plain function. Its upvalue is its member.
pub(super) unsafe extern "C-unwind" fn function(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `class.rs` makes this closure with that upvalue.
    unsafe {
        let (name, binding) = *member_at(state, ffi::lua_upvalueindex(1));
        run(state, name, binding, 0, 0)
    }
}

pub fn too_many_arguments(method: &str, most: usize) -> Error {
    let limit = if most == 0 { "no arguments".into() } else { format!("at most {}", text::count(most, "argument")) };
    Error::script(format!("`{method}` takes {limit}; see `houserules api {method}`"))
}

/// Whether the running method has an argument after so many. One that is nil does not count.
///
/// # Safety
/// Called by a C function.
#[inline(always)]
unsafe fn has_more_arguments_than(state: *mut ffi::lua_State, most: ffi::lua_Integer) -> bool {
    // SAFETY: only slots of the frame are read. The first holds the object.
    unsafe {
        let top = ffi::lua_gettop(state);
        ffi::lua_Integer::from(top - 1) > most && (most as c_int + 2..=top).any(|slot| ffi::lua_isnil(state, slot) == 0)
    }
}

/// A method of the class whose tag is `TAG`. Its upvalues are its member, and the most arguments that it takes.
pub(super) unsafe extern "C-unwind" fn method<const TAG: u8>(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `class.rs` makes this closure with that upvalue.
    unsafe {
        let (name, binding) = *member_at(state, ffi::lua_upvalueindex(1));
        runtime_of(state).meter.add(cost::BINDING);
        let most = ffi::lua_tointeger(state, ffi::lua_upvalueindex(2));
        match runtime_of(state).vm.object(1) {
            Some(Object { tag, .. }) if tag as u8 == TAG && has_more_arguments_than(state, most) => {
                run(state, name, |call| Err(too_many_arguments(call.name, call.this as usize)), most as u32, 1)
            }
            Some(Object { tag, id }) if tag as u8 == TAG => run(state, name, binding, id, 1),
            _ => run(
                state,
                name,
                |call| Err(Error::script(format!("call `{0}` with a colon, as in `thing:{0}(…)`", call.name))),
                0,
                0,
            ),
        }
    }
}

/// `__index` of the class whose tag is `TAG`.
unsafe extern "C-unwind" fn index<const TAG: u8>(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: scripts cannot reach the metatable, so Lua itself calls this, with an object and a key, and with room for
    // the method to be pushed.
    unsafe {
        let runtime = runtime_of(state);
        runtime.meter.add(cost::BINDING);
        let Some(members) = runtime.classes.0[TAG as usize].get() else { return 0 };
        match members.find(ffi::lua_topointer(state, 2) as usize) {
            Meaning::Method(method) => {
                ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, method.0.into());
                1
            }
            Meaning::Field((name, binding)) => {
                let is_single = TAG == Tag::Game as u8 || TAG == Tag::GameVars as u8;
                let this = if is_single { 0 } else { runtime.vm.object(1).map_or(0, |object| object.id) };
                run_with(state, name, binding, this, Frame { vm: &runtime.vm, below: 1, len: 1 })
            }
        }
    }
}

pub(super) fn index_entry(tag: Tag) -> ffi::lua_CFunction {
    [index::<0>, index::<1>, index::<2>, index::<3>, index::<4>, index::<5>, index::<6>, index::<7>][tag as usize]
}

pub(super) fn method_entry(tag: Tag) -> ffi::lua_CFunction {
    [method::<0>, method::<1>, method::<2>, method::<3>, method::<4>, method::<5>, method::<6>, method::<7>]
        [tag as usize]
}
