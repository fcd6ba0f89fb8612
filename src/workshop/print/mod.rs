//! `print`: a kit for playing on paper, as one page whose sheets fit both A4 and Letter.
//!
//! It has the `rules`, the `shop` with its slips, the `board`, and the `cutouts` that a `census` finds the game to need.

mod board;
mod census;
mod cutouts;
mod rules;
mod shop;

use std::path::Path;

use census::Census;
use maud::{DOCTYPE, PreEscaped, html};

use super::check;
use crate::base::{Cancel, FileKind, Result, Syntax};
use crate::engine::Engine;
use crate::picture::markup::legible;
use crate::picture::{Easel, Picture, paper};
use crate::state::Seat;
use crate::variant::Recipe;

pub const KIT: FileKind = FileKind { noun: "a kit for printing", syntax: Syntax::Markup };

/// In millimetres: what both sizes of paper have room for, inside their margins and below a heading.
const SHEET_WIDTH: f64 = 186.0;
const SHEET_HEIGHT: f64 = 236.0;

pub struct Kit {
    name: String,
    pub html: String,
}

impl Kit {
    /// The seed decides whatever is left to chance at the start.
    pub fn of(recipe: &Recipe, seed: u64) -> Result<Self> {
        let cancel = &Cancel::default();
        let engine = &Engine::load(&check::recipe_for(recipe, cancel)?, Path::new(""), cancel)?;
        engine.stop_printing();
        let census = Census::take(engine, seed)?;
        engine.start(seed)?;
        let mut start = Picture::new(engine, Some(Seat::WATCHER))?;
        let mut whole_board = Picture::new(engine, None)?;
        paper::whiten(&mut start);
        paper::whiten(&mut whole_board);

        let name = engine.variant.name.clone();
        let easel = &mut Easel::default();
        let layout = board::Layout::of(&whole_board, &census);
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                meta charset="utf-8";
                title { (legible(&name)) }
                style { (PreEscaped(include_str!("kit.css"))) }
                body {
                    p.on-screen { "Print this on A4 or Letter paper, on one side, at its actual size." }
                    (rules::sheets(easel, engine, &start, &census)?)
                    (shop::sheets(easel, engine))
                    @if let Some(layout) = &layout { (layout.sheets(easel, &whole_board)) }
                    (cutouts::counters(easel, engine.schema(), &census, layout.as_ref().map(board::Layout::cell_side)))
                    (cutouts::cards(easel, engine, &census))
                    svg.images { (easel.definitions()) }
                }
            }
        };
        Ok(Self { name, html: page.into_string() + "\n" })
    }

    pub fn file_name(&self) -> String {
        format!("{}-kit.html", self.name)
    }
}
