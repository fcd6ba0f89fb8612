//! A game to step through, as an HTML page or a part of one. Each frame holds only what changed, and costs only that to make.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use super::legend::{self, Key};
use super::svg_parts::{Easel, backdrop};
use super::{Picture, Tile, markup, svg, svg_cards};
use crate::base::{FileKind, Result, Syntax, text};
use crate::board::{Bounds, Canvas, Cell};
use crate::record::{Game, LogLine, recent};
use crate::state::{BoardChanges, PileId, Seat, Viewer};

pub const REPLAY: FileKind = FileKind { noun: "a replay", syntax: Syntax::Markup };

/// Who a replay is for. A guest is not shown the host's code or paths.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Owner,
    Guest,
}

pub fn page(game: &Game, viewer: Viewer, reader: Reader) -> Result<String> {
    let replay = of_game(game, viewer, reader)?;
    let title = replay.picture.as_ref().map(title).unwrap_or_default();
    Ok(markup::page(&title, html! { (replay.markup()) (script()) }))
}

/// One of a page's games. They all need the `script` after them.
pub fn part(game: &Game, viewer: Viewer) -> Result<Markup> {
    Ok(of_game(game, viewer, Reader::Owner)?.markup())
}

pub fn script() -> Markup {
    html! { script type="module" { (PreEscaped(include_str!("replay.js"))) } }
}

/// It has a frame for the start, for each step that the viewer knows of, and for the present.
fn of_game(game: &Game, viewer: Viewer, reader: Reader) -> Result<Replay> {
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
                (picture, cells)
            }
            _ => {
                let mut picture = Picture::new(past.engine(), viewer)?;
                picture.mark_moves(&last, None);
                let cells: BTreeSet<Cell> = picture.shown.cells.iter().chain(replay.tiles.keys().copied()).collect();
                (picture, cells)
            }
        };
        let mut lines = past.log_between(viewer, shown, step + 1);
        if reader == Reader::Guest {
            lines.iter_mut().for_each(LogLine::redact);
        }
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
    Ok(replay)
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
    /// The same for piles.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    piles: Vec<(PileId, String)>,
}

#[derive(Default)]
struct Replay {
    /// All that some frame shows.
    bounds: Option<Bounds>,
    frames: Vec<Frame>,
    /// Every symbol that some frame has.
    keys: Vec<Key>,
    /// The last frame's position, and how its cells and its edges look.
    picture: Option<Picture>,
    tiles: BTreeMap<Cell, Option<Tile>>,
    edges: Option<String>,
    piles: BTreeMap<PileId, String>,
    easel: Easel,
}

impl Replay {
    /// The next frame. Only these cells may look different, and `told` is what led to it.
    fn frame(
        &mut self,
        picture: &Picture,
        cells: BTreeSet<Cell>,
        changes: Option<BoardChanges>,
        told: String,
    ) -> Frame {
        self.bounds = Some(self.bounds.map_or(picture.shown.bounds, |bounds| bounds.union(picture.shown.bounds)));
        let mut redrawn = Vec::new();
        let mut shapes = Vec::new();
        for cell in cells {
            let tile = picture.shown.cells.contains(cell).then(|| Tile::of(picture, cell, false));
            if self.tiles.get(&cell).unwrap_or(&None) != &tile {
                redrawn.push(cell);
                shapes.push((
                    cell.0,
                    tile.as_ref().map_or(String::new(), |tile| self.easel.tile(picture, cell, tile).into_string()),
                ));
                self.tiles.insert(cell, tile);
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
            piles: self.changed_piles(picture),
        }
    }

    fn changed_piles(&mut self, picture: &Picture) -> Vec<(PileId, String)> {
        let mut changed = Vec::new();
        for pile in 0..picture.schema().piles.len() {
            let row = svg_cards::row(&mut self.easel, picture, pile).unwrap_or_default().into_string();
            if self.piles.get(&pile).map_or("", String::as_str) != row {
                changed.push((pile, row.clone()));
                self.piles.insert(pile, row);
            }
        }
        changed
    }

    fn is_news(&self, frame: &Frame) -> bool {
        !frame.cells.is_empty()
            || frame.edges.is_some()
            || self.frames.last().is_none_or(|last| last.notes != frame.notes)
    }

    /// It has a place for each cell that some frame shows.
    fn empty_board(&self, picture: &Picture) -> Markup {
        let canvas = Canvas(picture.grid());
        let bounds = self.bounds.unwrap_or(picture.shown.bounds);
        let content = html! {
            (backdrop(picture, bounds))
            @for cell in self.tiles.keys() { g data-cell=(cell.0) {} }
            g.edges {}
            (svg::labels(canvas, bounds))
        };
        svg::document(canvas.frame(bounds), content)
    }

    fn markup(&self) -> Markup {
        let board = self.picture.as_ref().filter(|picture| !picture.grid().is_absent());
        let frames = serde_json::to_string(&self.frames).expect("frames are only strings and numbers");
        // A script element takes no entities. With no `<` in it, the data cannot end the element.
        let frames = frames.replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026");
        html! {
            div.replay.columns {
                script.frames type="application/json" { (PreEscaped(frames)) }
                svg.images { (self.easel.definitions()) }
                div {
                    @if let Some(picture) = board { div.board { (self.empty_board(picture)) } }
                    @for pile in self.piles.keys() { div.cards data-pile=(pile) {} }
                }
                div {
                    p {
                        button.first { "First" } " " button.back { "Back" } " "
                        button.next { "Next" } " " button.last { "Last" } " or the arrow keys"
                    }
                    input.step type="range" min="0" value="0" aria-label="Move";
                    p.notes {}
                    p.legend { (markup::legible(&svg::legend_line(&self.keys))) }
                    ol.log start="0" {}
                }
            }
        }
    }
}

fn title(picture: &Picture) -> String {
    let viewer = match picture.view.viewer {
        None => "the referee",
        Some(Seat::WATCHER) => "a watcher",
        Some(seat) => &picture.schema().seat(seat).title,
    };
    format!("{}, as {viewer} saw it", picture.variant)
}
