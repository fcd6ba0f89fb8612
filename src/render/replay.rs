//! A game as one HTML page to step through. Each frame holds only the cells that changed.

use serde_json::{Value as Json, json};

use super::picture::Tile;
use super::{Picture, markup, svg};

#[derive(Default)]
pub struct Replay {
    board: String,
    title: String,
    tiles: Vec<Option<Tile>>,
    frames: Vec<Json>,
}

impl Replay {
    /// Adds a position, with the lines of the log that led to it.
    pub fn add(&mut self, picture: &Picture, told: &str) {
        let grid = picture.state().grid();
        if self.frames.is_empty() {
            let cells: String = grid.cells().iter().map(|cell| format!("<g id=\"c{}\"></g>", cell.0)).collect();
            self.board = svg::document(svg::size(grid), &format!("{cells}<g id=\"edges\"></g>{}", svg::frame(grid)));
            self.tiles = vec![None; grid.area()];
            let viewer = picture.view.viewer.map_or("the referee", |seat| &picture.schema().seat(seat).title);
            self.title = format!("{}, as {viewer} saw it", picture.variant);
        }
        let mut changes = Vec::new();
        for cell in grid.cells().iter() {
            let tile = picture.tile(cell, false);
            if self.tiles[cell.index()].as_ref() != Some(&tile) {
                changes.push(json!([cell.0, svg::tile(grid, cell, &tile)]));
                self.tiles[cell.index()] = Some(tile);
            }
        }
        let notes = picture.captions().join("\n");
        self.frames.push(json!({ "told": crate::base::text::printable(told), "notes": crate::base::text::printable(&notes), "edges": picture.svg_edges(), "cells": changes }));
    }

    pub fn page(self) -> String {
        // With no `<` in it, the data cannot end its element.
        let frames = Json::Array(self.frames)
            .to_string()
            .replace('<', "\\u003c")
            .replace('>', "\\u003e")
            .replace('&', "\\u0026");
        let (before, after) = include_str!("replay.html").split_once("<!-- board -->").unwrap_or_default();
        let data = format!("<script id=\"frames\" type=\"application/json\">{frames}</script>");
        markup::page(
            &self.title,
            &format!("<h1>{}</h1>\n{data}\n{before}{}{after}", markup::escape(&self.title), self.board),
        )
    }
}
