//! What stands beside the board: the seats, the legend, piles and the scripts' status lines.

use anstyle::Style;

use super::Screen;
use super::lettering::{Alphabet, Lettering};
use super::line::{Line, flow, wrapped};
use super::painter::{ON_A_MARK, brackets};
use super::paints::Paints;
use crate::picture::palette::{BLACK, INK};
use crate::picture::{Picture, Shade, Tile, legend, symbol};

/// It is cut short if there would be more lines than that.
pub fn legend(picture: &Picture, screen: &Screen, paints: Option<&Paints>, width: usize, most: usize) -> Vec<Line> {
    let keys = keys(picture, screen, paints).into_iter().flat_map(|key| key.lines(screen, width));
    let mut lines = flow(&keys.collect::<Vec<_>>(), width, "  ");
    if lines.len() > most {
        lines.truncate(most.saturating_sub(1));
        if most > 0 {
            lines.push(Line::dimmed("more: `rules`"));
        }
    }
    lines
}

pub fn notes(picture: &Picture, screen: &Screen, width: usize) -> Vec<Line> {
    let lines = |(label, note): (String, String)| wrapped(&(label + &note), Style::new(), screen, width);
    legend::notes(picture).into_iter().flat_map(lines).collect()
}

/// Something as it looks on the board, and what it means.
struct Key {
    sample: String,
    style: Style,
    meaning: String,
}

impl Key {
    fn lines(&self, screen: &Screen, width: usize) -> Vec<Line> {
        let sample = Line::default().with(&self.sample, self.style).with(" ", Style::new());
        let mut lines = wrapped(&self.meaning, Style::new(), screen, width.saturating_sub(sample.width()).max(1));
        if let Some(first) = lines.first_mut() {
            let meaning = std::mem::replace(first, sample);
            first.append(&meaning);
        }
        lines
    }
}

/// One of the stacks on the board, as an example: the lowest of several colours, if there is one.
fn stack_key(picture: &Picture, alphabet: &Alphabet, screen: &Screen) -> Option<Key> {
    let tiles = picture.state().pieces.occupied().iter().map(|cell| Tile::of(picture, cell, screen.is_ascii));
    let stacks = tiles.filter(|tile| !tile.under.is_empty()).map(|tile| (tile.under.len() + 1, alphabet.write(&tile)));
    let (height, Lettering { face, bars }) =
        stacks.min_by_key(|(height, lettering)| (lettering.bars.is_empty(), *height))?;
    let under = if bars.is_empty() { "" } else { ", then the colours under its top" };
    let sample = face.chars().chain(bars.iter().map(|(bar, _)| *bar)).collect();
    Some(Key { sample, style: Style::new(), meaning: format!("a stack of {height}{under}") })
}

/// Each colour and symbol on the board. The pieces come last, since `rules` has those too.
fn keys(picture: &Picture, screen: &Screen, paints: Option<&Paints>) -> Vec<Key> {
    let schema = picture.schema();
    let initials = picture.initials();
    let style = |ink, shade| paints.map_or(Style::new(), |paints| paints.style(ink, shade));
    let mut keys = Vec::new();
    for (seat, &initial) in schema.all_seats().iter().zip(&initials) {
        let spec = schema.seat(seat);
        let swatch = if screen.is_ascii { '#' } else { '■' };
        let out = if picture.state().order.in_play().contains(seat) { "" } else { " (out)" };
        let sample = if paints.is_some() { swatch } else { initial }.to_string();
        keys.push(Key { sample, style: style(spec.color, Shade::Plain), meaning: format!("{}{out}", spec.title) });
    }
    let land = symbol(&schema.terrains[0].look, screen.is_ascii);
    for (shade, meaning) in legend::shades(picture) {
        let sample = match shade {
            _ if paints.is_some() => format!(" {land}"),
            Shade::Protected(seat) => format!("{}{land}", seat.map_or('*', |seat| initials[seat.index()])),
            Shade::Cue(cue) => brackets(cue).join(" "),
            Shade::Covered => ON_A_MARK.into(),
            _ => continue,
        };
        keys.push(Key { sample, style: style(INK, shade), meaning });
    }
    if schema.has_stacks {
        keys.extend(stack_key(picture, &Alphabet::new(picture, paints.is_some(), screen.is_ascii), screen));
    }
    let is_exposed = |cell| Tile::of(picture, cell, true).is_exposed;
    if paints.is_some() && picture.state().pieces.occupied().iter().any(is_exposed) {
        keys.push(Key {
            sample: "underlined".into(),
            style: Style::new().underline(),
            meaning: "is known to all".into(),
        });
    }
    for legend::Key { symbol, meaning, shade, ink } in legend::keys(picture, screen.is_ascii) {
        keys.push(Key { sample: symbol, style: style(ink.unwrap_or(BLACK), shade), meaning });
    }
    keys
}
