//! The terminal's colours for one game: each shade gets a colour that no other has, however few there are.

use std::collections::BTreeSet;

use anstyle::{Ansi256Color, Color, RgbColor, Style};
use anstyle_lossy::palette::VGA;

use super::Colors;
use crate::picture::palette::{BLACK, WHITE, blend};
use crate::picture::{Picture, Shade};
use crate::state::Rgb;

/// Two shades that are nearer than this in red, green and blue are hard to tell apart.
const LEAST_DISTANCE: i32 = 35;

pub struct Paints {
    colors: Colors,
    papers: Vec<(Shade, Color)>,
    /// With 16 colours each seat has one to itself, so that its pieces show on any shade.
    inks: Vec<(Rgb, Color)>,
}

fn rgb(Rgb(red, green, blue): Rgb) -> RgbColor {
    RgbColor(red, green, blue)
}

fn squared_distance(a: Color, b: Color) -> i32 {
    let (a, b) = (anstyle_lossy::color_to_rgb(a, VGA), anstyle_lossy::color_to_rgb(b, VGA));
    [(a.0, b.0), (a.1, b.1), (a.2, b.2)].into_iter().map(|(a, b)| (i32::from(a) - i32::from(b)).pow(2)).sum()
}

/// The terminal's nearest colour to this one, of those that are unlike all that are taken.
fn nearest_free(colors: Colors, wanted: Rgb, taken: &[Color]) -> Option<Color> {
    let offered: Vec<Color> = match colors {
        Colors::None => Vec::new(),
        Colors::Basic => (0..16).filter_map(|index| Ansi256Color(index).into_ansi()).map(Color::from).collect(),
        Colors::Palette | Colors::True => (16..=255).map(|index| Ansi256Color(index).into()).collect(),
    };
    let exact = (colors == Colors::True).then(|| rgb(wanted).into());
    let is_free = |&color: &Color| taken.iter().all(|&other| squared_distance(color, other) >= LEAST_DISTANCE.pow(2));
    exact.into_iter().chain(offered).filter(is_free).min_by_key(|&color| squared_distance(color, rgb(wanted).into()))
}

/// Among 16 colours a pale tint would come out grey, so a seat's shade is a brighter form of the seat's own colour.
fn wanted_color(shade: Shade, picture: &Picture, colors: Colors) -> Rgb {
    match (shade, colors) {
        (Shade::Protected(Some(seat)) | Shade::Shore(Some(seat)), Colors::Basic) => {
            blend(picture.schema().seat(seat).color, WHITE, 35)
        }
        _ => shade.color(picture),
    }
}

impl Paints {
    /// `None` if the screen has no colours, or too few for this game.
    pub fn new(picture: &Picture, colors: Colors) -> Option<Self> {
        let schema = picture.schema();
        let mut taken = Vec::new();
        let mut take = |wanted| nearest_free(colors, wanted, &taken).inspect(|&color| taken.push(color));
        let seats = schema.seats.iter().filter(|_| colors == Colors::Basic);
        let inks = seats.map(|seat| Some((seat.color, take(seat.color)?))).collect::<Option<_>>()?;
        let terrains: BTreeSet<_> = picture.shown.cells.iter().map(|cell| picture.state().terrain(cell)).collect();
        let colored = terrains.into_iter().filter(|&terrain| schema.terrain(terrain).look.color.is_some());
        let shades = Shade::all_of(picture).into_iter().chain(colored.map(Shade::Terrain));
        let papers = shades.map(|shade| Some((shade, take(wanted_color(shade, picture, colors))?)));
        Some(Self { colors, papers: papers.collect::<Option<_>>()?, inks })
    }

    /// A shade that has no colour of its own, as a terrain may not, is plain.
    pub fn style(&self, ink: Rgb, shade: Shade) -> Style {
        let paper = self.papers.iter().find(|(own, _)| *own == shade).unwrap_or(&self.papers[0]).1;
        let seats_ink = self.inks.iter().find(|(own, _)| *own == ink).map(|(_, color)| *color);
        let ink = seats_ink.unwrap_or_else(|| match self.colors {
            Colors::True => rgb(ink).into(),
            Colors::Basic => nearest_free(self.colors, ink, &[paper]).unwrap_or(rgb(BLACK).into()),
            _ => anstyle_lossy::rgb_to_xterm(rgb(ink)).into(),
        });
        Style::new().fg_color(Some(ink)).bg_color(Some(paper))
    }

    /// With 16 colours many terminals take bold to mean a brighter colour, which may be that of the ground.
    pub fn piece_style(&self, ink: Rgb, shade: Shade) -> Style {
        let style = self.style(ink, shade);
        if self.colors == Colors::Basic { style } else { style.bold() }
    }
}
