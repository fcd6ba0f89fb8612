//! Counters and cards. A hidden one is joined to its back, and is folded, so that no printer need match two sides.

use maud::{Markup, html};

use super::census::{Cards, Census};
use super::rules::{in_words, on_paper};
use crate::base::text;
use crate::board::Extent;
use crate::engine::Engine;
use crate::picture::markup::legible;
use crate::picture::paper::{self, Thing};
use crate::picture::{Easel, Face};
use crate::state::{Schema, Seat, Visibility};
use crate::table::guide;

/// In millimetres. A counter leaves a little of its cell free.
const MARGIN_IN_A_CELL: f64 = 1.0;
const LARGEST_COUNTER: f64 = 22.0;
/// Of one sort. The rest are asked for in words.
const MOST_COPIES: usize = 200;

fn is_hidden(schema: &Schema, thing: Thing) -> bool {
    match thing {
        Thing::Piece(kind) => schema.kind(kind).hidden,
        Thing::Mark(mark) => schema.marks[mark as usize].visible != Visibility::All,
        Thing::Terrain(_) | Thing::Back => false,
    }
}

pub fn counters(easel: &mut Easel, schema: &Schema, census: &Census, cell_side: Option<f64>) -> Markup {
    let cell_side = cell_side.unwrap_or(LARGEST_COUNTER);
    let has_hidden = census.counters.keys().any(|&(_, thing)| is_hidden(schema, thing));
    let is_short = census.counters.values().any(|&count| count > MOST_COPIES);
    html! {
        @if !census.counters.is_empty() {
            section.sheet {
                p.instruction {
                    "Counters. Cut along the grey lines. "
                    @if has_hidden { "Fold each long one on its dotted line, and stand it up with its back to the others. " }
                    @if census.has_supply || is_short { "If a game needs more, print these again." }
                }
                div.cutouts {
                    @for (&(owner, thing), &count) in &census.counters {
                        @let one = counter(easel, schema, thing, owner, cell_side);
                        @for _ in 0..count.min(MOST_COPIES) { (one) }
                    }
                }
            }
        }
    }
}

fn counter(easel: &mut Easel, schema: &Schema, thing: Thing, owner: Option<Seat>, cell_side: f64) -> Markup {
    let size = if let Thing::Piece(kind) = thing { schema.kind(kind).size } else { Extent::square(1) };
    let side = (cell_side - MARGIN_IN_A_CELL).min(LARGEST_COUNTER);
    let span = |cells: i32| side + cell_side * f64::from(cells - 1);
    let style = format!("--width: {:.1}mm; --height: {:.1}mm", span(size.columns), span(size.rows));
    html! {
        div.counter style=(style) {
            @if is_hidden(schema, thing) { div.back { (paper::token(easel, schema, Thing::Back, owner)) } }
            div.front { (paper::token(easel, schema, thing, owner)) }
        }
    }
}

pub fn cards(easel: &mut Easel, engine: &Engine, census: &Census) -> Markup {
    let helps = guide::card_helps(engine);
    let has_backs = census.cards.values().any(|sort| sort.has_back);
    html! {
        @if !census.cards.is_empty() {
            section.sheet {
                p.instruction {
                    "Cards. Cut along the grey lines. "
                    @if has_backs { "Fold each wide one on its dotted line, and glue its halves together." }
                }
                div.cutouts {
                    @for (name, sort) in &census.cards {
                        @let help = helps.iter().find(|(own, _)| own == name).map_or("", |(_, help)| help);
                        @let one = card(easel, engine, name, help, sort);
                        @for _ in 0..sort.count.min(MOST_COPIES) { (one) }
                    }
                }
            }
        }
    }
}

fn card(easel: &mut Easel, engine: &Engine, name: &str, help: &str, sort: &Cards) -> Markup {
    let face = Face::of_card(engine.schema(), name);
    let is_whole_card = face.as_ref().is_some_and(|face| face.is_tall);
    html! {
        div.card {
            div.front.pictured[is_whole_card] {
                @if !is_whole_card { b { (legible(&in_words(name))) } }
                @if let Some(face) = &face { (paper::emblem(easel, face)) }
                @if !is_whole_card { p { (on_paper(help)) } }
            }
            @if sort.has_back { div.back { span { (legible(&text::clip(&engine.variant.name, 40))) } } }
        }
    }
}
