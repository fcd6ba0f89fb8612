//! Tests that use the product as people and programs do: through the binary, or through `Session`.

mod armies;
#[cfg(unix)]
mod autosave;
mod balance;
mod boards;
mod bots;
mod bots_in_armies;
mod changing_seats;
mod checking;
mod command_line;
mod compatibility;
mod declarations;
mod docs;
mod exports;
mod files;
mod fuzz;
mod guards;
mod history;
mod hosted;
mod hosting;
mod hosting_at_random;
mod hosting_clocks;
mod hosting_evening;
mod hosting_faults;
mod hosting_limits;
mod hosting_links;
mod hosting_page;
mod hosting_requests;
mod hosting_secrecy;
#[cfg(unix)]
mod hosting_terminals;
#[cfg(unix)]
mod hot_seat;
mod house_rules;
mod json;
mod keys;
mod layers;
mod learning;
mod limits;
mod lua_interface;
mod models;
mod modules;
mod names;
mod notation;
mod ordinary_lua;
mod output_files;
mod packs;
mod paper;
mod perft;
mod pictures;
mod playtest;
mod price;
#[cfg(unix)]
mod pty;
mod records;
mod review;
mod scenarios;
#[cfg(unix)]
mod screen;
mod secrets;
mod shape;
mod shop;
mod strength;
mod support;
#[cfg(unix)]
mod terminal;
mod variants;
