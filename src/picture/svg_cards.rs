//! A pile's cards in SVG, for those that have pictures.

use maud::{Markup, html};

use super::markup::legible;
use super::palette::INK;
use super::svg_parts::Easel;
use super::{Picture, legend};
use crate::board::Point;
use crate::state::PileId;

pub const ROW_WIDTH: i32 = 430;
pub const ROW_HEIGHT: i32 = 92;
const CARD_SIDE: i32 = 68;
const TITLE_HEIGHT: i32 = 20;
const MOST_CARDS: usize = 60;

/// Its title and a row of its cards, which overlap if they must. It is `None` if no card that is seen has a picture.
pub fn row(easel: &mut Easel, picture: &Picture, pile: PileId) -> Option<Markup> {
    let cards = picture.cards(pile)?;
    let faces =
        cards.iter().filter(|card| card.symbol.is_none()).filter_map(|card| Some((card.face.as_ref()?, card.count)));
    let faces: Vec<_> = faces.flat_map(|(face, count)| std::iter::repeat_n(face, count)).take(MOST_CARDS).collect();
    let widest_step = if faces.first()?.is_tall { CARD_SIDE * 3 / 4 } else { CARD_SIDE };
    let step = widest_step.min((ROW_WIDTH - CARD_SIDE) / (faces.len() as i32 - 1).max(1));
    let centre = |index: usize| Point { x: CARD_SIDE / 2 + step * index as i32, y: TITLE_HEIGHT + CARD_SIDE / 2 };
    Some(html! {
        svg width=(ROW_WIDTH) height=(ROW_HEIGHT) {
            text y=(TITLE_HEIGHT / 2) font-size="14" text-anchor="start" dominant-baseline="central" {
                (legible(&legend::pile_title(picture, pile)))
            }
            @for (index, face) in faces.iter().enumerate() { (easel.image(&face.image, INK, centre(index), CARD_SIDE, 0)) }
        }
    })
}
