//! The colours that the ground can have, by what they mean.

use super::Picture;
use super::cues::Cue;
use super::palette::{CONTESTED, COVERED, FELT, FOG, HIGHLIGHT, VICTORY, VICTORY_ON_FELT, WHITE, blend};
use crate::state::{Rgb, Seat, TerrainId};

#[derive(Clone, Copy, PartialEq)]
pub enum Shade {
    Plain,
    /// Every other cell of a chequered board.
    Light,
    Terrain(TerrainId),
    /// A side of the board that this seat must reach; with `None`, that several must.
    Shore(Option<Seat>),
    Fog,
    /// A piece stands on a mark.
    Covered,
    /// By this seat; with `None`, by several.
    Protected(Option<Seat>),
    Cue(Cue),
}

impl Shade {
    pub fn color(self, picture: &Picture) -> Rgb {
        let paper = picture.paper;
        let schema = picture.schema();
        let is_felt = paper == FELT;
        match self {
            Self::Plain => paper,
            Self::Light => blend(paper, WHITE, if is_felt { 25 } else { 70 }),
            Self::Terrain(terrain) => schema.terrain(terrain).look.color.unwrap_or(paper),
            Self::Shore(Some(seat)) => blend(paper, schema.seat(seat).color, 45),
            Self::Fog => blend(paper, FOG, 70),
            Self::Covered => blend(paper, COVERED, if is_felt { 40 } else { 100 }),
            Self::Protected(Some(seat)) => blend(if is_felt { paper } else { WHITE }, schema.seat(seat).color, 35),
            Self::Protected(None) | Self::Shore(None) => blend(paper, CONTESTED, if is_felt { 40 } else { 100 }),
            Self::Cue(Cue::Recent) => blend(paper, HIGHLIGHT, if is_felt { 35 } else { 100 }),
            Self::Cue(Cue::Winning) if is_felt => VICTORY_ON_FELT,
            Self::Cue(Cue::Winning) => VICTORY,
        }
    }

    /// Those that a game may come to show, but for its terrain's, with the ones that matter most first.
    pub fn all_of(picture: &Picture) -> Vec<Self> {
        let schema = picture.schema();
        let seats = || schema.all_seats().iter().map(Some).chain([None]);
        let mut shades = vec![Self::Plain, Self::Cue(Cue::Recent), Self::Cue(Cue::Winning)];
        if schema.look.is_chequered {
            shades.push(Self::Light);
        }
        shades.extend(seats().filter(|_| picture.has_protection()).map(Self::Protected));
        shades.extend(seats().filter(|_| !picture.shores.is_empty()).map(Self::Shore));
        if picture.seen().is_foggy() {
            shades.push(Self::Fog);
        }
        if !schema.marks.is_empty() {
            shades.push(Self::Covered);
        }
        shades
    }
}
