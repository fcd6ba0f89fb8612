//! The colours of a board on the page and in exports, where one can be laid over another. A terminal has its own.

use std::fmt;

use super::markup::hex;
use super::palette::{BLACK, CONTESTED, COVERED, FELT, WHITE, blend};
use super::{Picture, Shade, Tile};
use crate::state::Rgb;

/// Night blue, which no seat's protection comes near.
const FOG: Rgb = Rgb(24, 36, 92);

/// A colour, and in percent how much it hides of what is under it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wash(pub Rgb, pub u32);

impl fmt::Display for Wash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self(color, 100) => write!(f, "{}", hex(color)),
            Self(color, percent) => write!(f, "{}{:02x}", hex(color), percent * 255 / 100),
        }
    }
}

impl Wash {
    pub fn over(self, under: Rgb) -> Rgb {
        blend(under, self.0, self.1)
    }

    /// Plain ground and the cues have none.
    pub fn of(picture: &Picture, shade: Shade) -> Option<Self> {
        let schema = picture.schema();
        let paper = paper(picture);
        let usual_light = || blend(paper, WHITE, if paper == FELT { 25 } else { 60 });
        match shade {
            Shade::Plain | Shade::Cue(_) => None,
            Shade::Light => Some(Self(schema.look.light_color.unwrap_or_else(usual_light), 100)),
            Shade::Terrain(terrain) => schema.terrain(terrain).look.color.map(|color| Self(color, 100)),
            Shade::Shore(Some(seat)) => Some(Self(schema.seat(seat).color, 50)),
            Shade::Protected(Some(seat)) => Some(Self(schema.seat(seat).color, 20)),
            Shade::Protected(None) | Shade::Shore(None) => Some(Self(CONTESTED, 55)),
            Shade::Covered => Some(Self(COVERED, 55)),
            Shade::Fog => Some(Self(FOG, 62)),
        }
    }

    /// That of a cell's own ground, and that of whatever lies over it for now.
    pub fn on(picture: &Picture, tile: &Tile) -> [Option<Self>; 2] {
        let passing = Some(tile.shade).filter(|&shade| shade != tile.ground);
        [Self::of(picture, tile.ground), passing.and_then(|shade| Self::of(picture, shade))]
    }
}

pub fn paper(picture: &Picture) -> Rgb {
    picture.schema().look.color.unwrap_or(picture.paper)
}

/// That of the lines round the cells, or through them.
pub fn lines(picture: &Picture) -> Wash {
    let look = &picture.schema().look;
    let usual = Wash(BLACK, if look.has_crossings || picture.is_diagram { 80 } else { 22 });
    look.line_color.map_or(usual, |color| Wash(color, 100))
}
