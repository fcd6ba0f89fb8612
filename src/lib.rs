#![allow(dead_code)]
mod base;mod board;mod state;mod mechanics;mod rules;mod variant;mod script;mod engine;mod record;mod bots;mod picture;mod table;
pub fn main(){}
