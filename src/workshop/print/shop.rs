//! The price list, and a slip on which each seat writes down what it buys in secret.

use maud::{Markup, html};

use super::rules::{on_paper, title_of};
use crate::base::text;
use crate::engine::Engine;
use crate::picture::markup::legible;
use crate::picture::{Easel, Face, paper};
use crate::rules::{MoveRule, Special};
use crate::state::{Seat, Value};
use crate::table::rulebook;

/// The most boxes that a slip has for one special move.
const MOST_BOXES: i64 = 10;

pub fn sheets(easel: &mut Easel, engine: &Engine) -> Markup {
    let rules = engine.rules();
    html! {
        @if rules.specials().next().is_some() {
            section.sheet.shop {
                h2 { "Price list" }
                table.prices {
                    tr { th {} th { "Special move" } th { "Credits" } th { "What it does" } }
                    @for (rule, special) in rules.specials() { (ware(easel, engine, rule, special)) }
                }
                @if rules.shop.is_some() {
                    p.instruction {
                        "Cut out a slip for each seat. Draw one stroke through a box for each copy that you buy, and \
                         keep the slip folded. When you play a copy, cross its box. Show the slips when the game is over."
                    }
                    div.cutouts { @for seat in engine.schema().all_seats().iter() { (slip(engine, seat)) } }
                }
            }
        }
    }
}

fn ware(easel: &mut Easel, engine: &Engine, rule: &MoveRule, special: &Special) -> Markup {
    let terms = special.terms().iter().map(|term| format!("{}.", text::capitalised(term))).collect::<Vec<_>>();
    let about = format!("{} {} {}", rule.help, rulebook::text_of_special(engine, rule), terms.join(" "));
    html! {
        tr {
            td.emblem { @if let Some(face) = Face::of_card(engine.schema(), &rule.name) { (paper::emblem(easel, &face)) } }
            th { (legible(&title_of(rule))) }
            td.price { (special.price) }
            td { (on_paper(&about)) }
        }
    }
}

fn slip(engine: &Engine, seat: Seat) -> Markup {
    let rules = engine.rules();
    let purse = rules.purse(seat).and_then(Value::whole);
    let boxes = |special: &Special| {
        let affordable = purse.and_then(|purse| purse.checked_div(special.price)).unwrap_or(MOST_BOXES);
        special.limit.unwrap_or(MOST_BOXES).min(affordable).clamp(1, MOST_BOXES)
    };
    html! {
        div.slip {
            h3 {
                (legible(&text::capitalised(&engine.schema().seat(seat).title)))
                @if let Some(purse) = purse { span { (text::count(purse as usize, "credit")) " to spend" } }
            }
            table {
                @for (rule, special) in rules.specials() {
                    tr {
                        td { (legible(&title_of(rule))) }
                        td.price { (special.price) }
                        td { @for _ in 0..boxes(special) { span.box {} } }
                    }
                }
                tr.sum { td { "Spent" } td {} td {} }
            }
        }
    }
}
