//! A game as one HTML page to step through. Each frame holds only the cells that changed.

use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use super::{Picture, Tile, markup, svg};
use crate::base::{Result, text};
use crate::board::Canvas;
use crate::record::Game;
use crate::state::Viewer;

/// The page has a frame for the start, for each step that the viewer knows of, and for the present.
pub fn page(game: &Game, viewer: Viewer) -> Result<String> {
    let (mut replay, mut shown, mut last_view) = (Replay::default(), 0, None);
    game.each_position(|past| {
        past.engine().cancel().check()?;
        let (step, is_start) = (past.len(), past.len() == 0);
        let is_known = is_start || past.log_between(viewer, step, step + 1).iter().any(|line| line.text.is_some());
        if !is_known && step != game.len() {
            return Ok(());
        }
        let picture = Picture::new(past.engine(), viewer, past.last_cells(viewer))?;
        if is_known || last_view.as_ref() != Some(&picture.view) {
            let lines = past.log_between(viewer, shown, step + 1);
            let told: Vec<String> = lines.iter().flat_map(|line| line.told(picture.schema())).collect();
            let untold = if is_start { "the start" } else { "now" };
            replay.add(&picture, &if told.is_empty() { untold.into() } else { told.join("\n") });
        }
        (shown, last_view) = (step + 1, Some(picture.view));
        Ok(())
    })?;
    Ok(replay.into_page())
}

/// One position, as the page's script reads it.
#[derive(Serialize)]
struct Frame {
    told: String,
    notes: String,
    /// SVG.
    edges: String,
    /// Each cell's number and its SVG.
    cells: Vec<(u32, String)>,
}

#[derive(Default)]
struct Replay {
    board: Markup,
    title: String,
    /// How each cell looks in the last frame.
    tiles: Vec<Option<Tile>>,
    frames: Vec<Frame>,
}

impl Replay {
    /// Adds a position, with the lines of the log that led to it.
    fn add(&mut self, picture: &Picture, told: &str) {
        if self.frames.is_empty() {
            self.begin(picture);
        }
        let mut cells = Vec::new();
        for cell in picture.grid().cells().iter() {
            let tile = Tile::of(picture, cell, false);
            if self.tiles[cell.index()].as_ref() != Some(&tile) {
                cells.push((cell.0, svg::tile(Canvas(picture.grid()), cell, &tile).into_string()));
                self.tiles[cell.index()] = Some(tile);
            }
        }
        self.frames.push(Frame {
            told: text::printable(told).into(),
            notes: text::printable(&svg::captions(picture).join("\n")).into(),
            edges: svg::edges(picture).into_string(),
            cells,
        });
    }

    fn begin(&mut self, picture: &Picture) {
        let (grid, canvas) = (picture.grid(), Canvas(picture.grid()));
        let empty_board = html! {
            @for cell in grid.cells().iter() { g id={ "c" (cell.0) } {} }
            g id="edges" {}
            (svg::labels(canvas))
        };
        self.board = svg::document(canvas.width(), canvas.height(), empty_board);
        self.tiles = vec![None; grid.area()];
        let viewer = picture.view.viewer.map_or("the referee", |seat| &picture.schema().seat(seat).title);
        self.title = format!("{}, as {viewer} saw it", picture.variant);
    }

    fn into_page(self) -> String {
        let frames = serde_json::to_string(&self.frames).expect("frames are only strings and numbers");
        // A script element takes no entities. With no `<` in it, the data cannot end the element.
        let frames = frames.replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026");
        let (before, after) = include_str!("replay.html").split_once("<!-- board -->").unwrap_or_default();
        let body = html! {
            script id="frames" type="application/json" { (PreEscaped(frames)) }
            (PreEscaped(before)) (self.board) (PreEscaped(after))
        };
        markup::page(&self.title, body)
    }
}
