//! The crossing between Rust and Lua, on mlua's C API. All of the crate's `unsafe` is in this folder.
//!
//! Every move crosses, often many times, and mlua's safe calls cost about three times as much (see
//! `docs/architecture.md`). Four rules make the raw calls sound:
//!
//! 1. A Lua error is a `longjmp`, which must not pass a Rust frame that has anything to drop. Script code runs only
//!    under `lua_pcall`, and errors are raised only by the outermost frames in `entry.rs`.
//! 2. Rust reads tables raw, so it runs no metamethod; scripts cannot set finalizers, so a collection runs no code.
//! 3. Whatever allocates does so with the memory limit lifted, so it cannot raise an error.
//! 4. Every push has room: a C function starts with 20 slots, and whatever nests reserves more first.

#[cfg_attr(target_family = "wasm", path = "watch.rs")]
mod alarm;
mod cache;
mod class;
mod entry;
mod members;
mod out;
mod read;
mod vm;
mod write;

pub use alarm::{Bell, SharedBell, ThreadTime};
pub use class::{Class, install, library};
pub use entry::{Call, Classes, Given, Member, too_many_arguments};
pub use out::Out;
pub use read::{Frame, Lent, OnStack};
pub use vm::{Kept, Line, Object, Tag, Vm};
