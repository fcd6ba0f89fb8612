//! Tests that use the product as people and programs do: through the binary, or through `Session`.

mod bots;
mod checking;
mod command_line;
mod compatibility;
mod docs;
mod exports;
mod files;
mod fuzz;
mod guards;
mod history;
mod json;
mod layers;
mod limits;
mod lua_interface;
mod perft;
mod playtest;
mod scenarios;
mod shape;
mod support;
#[cfg(unix)]
mod terminal;
mod variants;
