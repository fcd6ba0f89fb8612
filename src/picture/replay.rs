//! A game as one HTML page to step through. Each frame holds only what changed, and costs only that to make.

use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use super::legend::{self, Key};
use super::{Picture, Tile, markup, svg};
use crate::base::{FileKind, Result, Syntax, text};
use crate::board::{Canvas, Cell};
use crate::record::{Game, recent};
use crate::state::{BoardChanges, Seat, Viewer};

pub const REPLAY: FileKind = FileKind { noun: "a replay", syntax: Syntax::Markup };

/// The page has a frame for the start, for each step that the viewer knows of, and for the present.
pub fn page(game: &Game, viewer: Viewer) -> Result<String> {
    let mut replay = Replay::default();
    let mut shown = 0;
    game.each_position(|past| {
        let step = past.len();
        let is_start = past.len() == 0;
        let is_known = is_start || past.last_entry().text.text(viewer).is_some();
        if !is_known && step != game.len() {
            return Ok(());
        }
        let last = recent::since_own(past, viewer, viewer.into());
        // When the game ends, every secret on the board is shown.
        let is_all_new = is_start || past.engine().is_over();
        let changes = if is_all_new { None } else { past.board_changes_after(shown - 1) };
        let (picture, cells) = match (replay.picture.take(), &changes) {
            (Some(mut picture), Some(changes)) => {
                let cells = picture.redraw(past.engine(), changes, &last)?;
                (picture, cells.into_iter().collect())
            }
            _ => {
                let mut picture = Picture::new(past.engine(), viewer)?;
                picture.cues.add_moves(&last, None);
                let cells: Vec<Cell> = picture.grid().cells().iter().collect();
                (picture, cells)
            }
        };
        let lines = past.log_between(viewer, shown, step + 1);
        let told: Vec<String> = lines.iter().flat_map(|line| line.told(picture.schema())).collect();
        let untold = if is_start { "the start" } else { "now" };
        let frame =
            replay.frame(&picture, cells, changes, if told.is_empty() { untold.into() } else { told.join("\n") });
        if is_known || !told.is_empty() || replay.is_news(&frame) {
            replay.frames.push(frame);
        }
        shown = step + 1;
        replay.picture = Some(picture);
        Ok(())
    })?;
    Ok(replay.into_page())
}

/// One position, as the page's script reads it.
#[derive(Serialize)]
struct Frame {
    told: String,
    notes: String,
    /// SVG, if they are not those of the frame before.
    #[serde(skip_serializing_if = "Option::is_none")]
    edges: Option<String>,
    /// Each cell's number and its SVG.
    cells: Vec<(u32, String)>,
}

#[derive(Default)]
struct Replay {
    board: Markup,
    title: String,
    frames: Vec<Frame>,
    /// Every symbol that some frame has.
    keys: Vec<Key>,
    /// The last frame's position, and how its cells and its edges look.
    picture: Option<Picture>,
    tiles: Vec<Option<Tile>>,
    edges: Option<String>,
}

impl Replay {
    /// The next frame. Only these cells may look different, and `told` is what led to it.
    fn frame(&mut self, picture: &Picture, cells: Vec<Cell>, changes: Option<BoardChanges>, told: String) -> Frame {
        if self.frames.is_empty() {
            self.begin(picture);
        }
        let mut redrawn = Vec::new();
        let mut shapes = Vec::new();
        for cell in cells {
            let tile = Tile::of(picture, cell, false);
            if self.tiles[cell.index()].as_ref() != Some(&tile) {
                redrawn.push(cell);
                shapes.push((cell.0, svg::tile(picture, cell, &tile).into_string()));
                self.tiles[cell.index()] = Some(tile);
            }
        }
        for key in legend::keys_of(picture, &redrawn, false) {
            if !self.keys.contains(&key) {
                self.keys.push(key);
            }
        }
        let edges = changes.is_none_or(|changes| changes.has_changed_edges).then(|| svg::edges(picture).into_string());
        Frame {
            told: text::printable(&told).into(),
            notes: text::printable(&svg::captions(picture).join("\n")).into(),
            edges: edges.filter(|edges| self.edges.replace(edges.clone()).as_ref() != Some(edges)),
            cells: shapes,
        }
    }

    fn is_news(&self, frame: &Frame) -> bool {
        !frame.cells.is_empty()
            || frame.edges.is_some()
            || self.frames.last().is_none_or(|last| last.notes != frame.notes)
    }

    fn begin(&mut self, picture: &Picture) {
        let grid = picture.grid();
        let canvas = Canvas(grid);
        let empty_board = html! {
            (svg::backdrop(picture))
            @for cell in grid.cells().iter() { g id={ "c" (cell.0) } {} }
            g id="edges" {}
            (svg::labels(canvas))
        };
        self.board = svg::document(canvas.width(), canvas.height(), empty_board);
        self.tiles = vec![None; grid.area()];
        let viewer = match picture.view.viewer {
            None => "the referee",
            Some(Seat::WATCHER) => "a watcher",
            Some(seat) => &picture.schema().seat(seat).title,
        };
        self.title = format!("{}, as {viewer} saw it", picture.variant);
    }

    fn into_page(self) -> String {
        let frames = serde_json::to_string(&self.frames).expect("frames are only strings and numbers");
        // A script element takes no entities. With no `<` in it, the data cannot end the element.
        let frames = frames.replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026");
        let (before, rest) = include_str!("replay.html").split_once("<!-- board -->").unwrap_or_default();
        let (between, after) = rest.split_once("<!-- legend -->").unwrap_or_default();
        let body = html! {
            script id="frames" type="application/json" { (PreEscaped(frames)) }
            (PreEscaped(before)) (self.board)
            (PreEscaped(between)) (markup::legible(&svg::legend_line(&self.keys)))
            (PreEscaped(after))
        };
        markup::page(&self.title, body)
    }
}
