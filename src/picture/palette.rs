//! The colours that are not a seat's or a terrain's own.

use crate::state::Rgb;

pub const PAPER: Rgb = Rgb(215, 215, 175);
pub const INK: Rgb = Rgb(80, 80, 80);
/// The shade of a cell that several seats protect.
pub const CONTESTED: Rgb = Rgb(95, 215, 215);
/// The shade of a cell whose mark is under a piece.
pub const COVERED: Rgb = Rgb(255, 175, 255);
pub const FOG: Rgb = Rgb(135, 135, 135);
pub const HIGHLIGHT: Rgb = Rgb(255, 255, 95);
pub const VICTORY: Rgb = Rgb(95, 255, 95);
pub const VICTORY_ON_FELT: Rgb = Rgb(215, 95, 135);
/// What pale pieces stand on, since they would not show on the paper.
pub const FELT: Rgb = Rgb(0, 135, 95);
/// The highlight of cells that a move puts at risk.
pub const DANGER: Rgb = Rgb(255, 70, 0);
pub const BLACK: Rgb = Rgb(0, 0, 0);
pub const WHITE: Rgb = Rgb(255, 255, 255);

pub fn blend(under: Rgb, over: Rgb, percent: u32) -> Rgb {
    let mix = |under: u8, over: u8| ((u32::from(under) * (100 - percent) + u32::from(over) * percent) / 100) as u8;
    Rgb(mix(under.0, over.0), mix(under.1, over.1), mix(under.2, over.2))
}

pub fn is_pale(Rgb(red, green, _): Rgb) -> bool {
    red > 220 && green > 200
}
