//! What stands beside the board: piles, the scripts' status lines, and the legend.

use anstyle::Style;

use super::picture::{self, INK, blend};
use super::styled::{Colors, Line, flow, wrap};
use super::{Picture, Screen};
use crate::base::text;
use crate::state::{EdgeSort, Rgb};

const MOST_LINKS: usize = 20;

/// One entry of the legend.
pub struct Key {
    pub symbol: String,
    pub meaning: String,
    pub ink: Rgb,
    pub paper: Rgb,
}

impl Picture<'_> {
    /// Each as a label, which may be empty, and its text.
    pub fn notes(&self) -> Vec<(String, String)> {
        let (state, schema) = (self.state(), self.schema());
        let mover = self.outcome.is_none().then(|| state.turn().mover);
        let mut notes = Vec::new();
        for (pile, spec) in schema
            .piles
            .iter()
            .enumerate()
            .filter(|(pile, spec)| !self.special_piles.contains(pile) || spec.owner != mover)
        {
            let label = match spec.owner.filter(|_| spec.name != spec.short_name) {
                Some(owner) => format!("{} {}: ", schema.seat(owner).title, spec.short_name),
                None => format!("{}: ", spec.name),
            };
            notes.extend(self.pile_text(pile).filter(|items| !items.is_empty()).map(|items| (label, items)));
        }
        let link = |(a, b)| format!("{}-{}", schema.grid.name(a), schema.grid.name(b));
        let links = text::join(state.edges(None, EdgeSort::Link).take(MOST_LINKS).map(link), " ");
        notes.extend((!links.is_empty()).then(|| ("links: ".into(), links)));
        notes.extend(self.status.iter().map(|line| (String::new(), line.clone())));
        let help = &schema.phase(state.turn().phase).help;
        notes.extend((mover.is_some() && !help.is_empty()).then(|| (String::new(), help.clone())));
        notes
    }

    /// The symbols that are on the board, or that the viewer has yet to place.
    pub fn legend(&self, is_ascii: bool) -> Vec<Key> {
        let (state, schema, viewer) = (self.state(), self.schema(), self.view.viewer);
        let key = |symbol: &str, meaning: &str, paper: Option<Rgb>| Key {
            symbol: symbol.into(),
            meaning: meaning.into(),
            ink: Rgb(0, 0, 0),
            paper: paper.unwrap_or(picture::PAPER),
        };
        let (mut kinds, mut hidden, mut terrains) = (0u128, [false; 2], vec![false; schema.terrains.len()]);
        for id in state.seen_pieces(viewer, None) {
            match state.known_kind(viewer, id) {
                Some(kind) => kinds |= 1 << kind,
                None => hidden[usize::from(state.piece(id).moved)] = true,
            }
        }
        schema.grid.cells().iter().for_each(|cell| terrains[state.terrain(cell) as usize] = true);
        let mut keys = Vec::new();
        for kind in schema.kinds_in(kinds) {
            let points = kind.shows.is_some_and(
                |index| matches!(&kind.values[index], crate::state::Data::Plain(value) if value.text().is_some()),
            );
            let symbol = if points && is_ascii { "n,ne..." } else { picture::symbol(&kind.look, is_ascii) };
            keys.push(key(symbol, &kind.title, None));
        }
        let unknown = [(false, "hidden"), (true, "hidden, has moved")]
            .into_iter()
            .filter(|(has_moved, _)| hidden[usize::from(*has_moved)]);
        keys.extend(unknown.map(|(has_moved, meaning)| key(picture::hidden_symbol(has_moved), meaning, None)));
        let marked: Vec<_> = text::tally(state.marks(viewer).map(|key| key.mark));
        keys.extend(
            marked
                .iter()
                .map(|&(mark, _)| &schema.marks[mark as usize])
                .map(|mark| key(picture::symbol(&mark.look, is_ascii), &mark.name, None)),
        );
        let drawn = schema.terrains.iter().zip(terrains).skip(1).filter(|(_, is_used)| *is_used);
        keys.extend(
            drawn.map(|(terrain, _)| key(picture::symbol(&terrain.look, is_ascii), &terrain.name, terrain.look.color)),
        );
        keys.extend(state.is_foggy(viewer).then(|| key(picture::fog_symbol(is_ascii), "out of sight", None)));
        keys
    }

    pub(super) fn panel(&self, screen: &Screen, width: usize) -> Vec<Line> {
        let (schema, is_plain, initials) = (self.schema(), screen.colors == Colors::None, self.initials());
        let entry = |symbol: &str, style, meaning: &str| {
            Line::default().with(symbol, style).with(&format!(" {}", screen.spell(meaning)), Style::new())
        };
        let mut items = Vec::new();
        for (seat, initial) in schema.all_seats().iter().zip(&initials) {
            let (spec, is_out) = (schema.seat(seat), !self.state().in_play().contains(seat));
            let symbol = if is_plain { initial.to_string() } else { if screen.is_ascii { "#" } else { "■" }.into() };
            items.push(entry(
                &symbol,
                screen.ink(spec.color, self.paper),
                &format!("{}{}", spec.title, if is_out { " (out)" } else { "" }),
            ));
        }
        items.extend(
            self.legend(screen.is_ascii)
                .iter()
                .map(|key| entry(&key.symbol, screen.ink(key.ink, key.paper), &key.meaning)),
        );
        if self.has_protection() {
            let land = picture::symbol(&schema.terrains[0].look, screen.is_ascii);
            let shade = |color| screen.ink(INK, blend(self.paper, color, 30));
            let (one, several) = if is_plain {
                (format!("{}{land}", initials[0]), format!("*{land}"))
            } else {
                (land.into(), land.into())
            };
            items.push(entry(&one, shade(schema.seats[0].color), &format!("protected by {}", schema.seats[0].title)));
            items.push(entry(&several, shade(picture::CONTESTED), "by several"));
        }
        if !is_plain && self.state().occupied_cells().iter().any(|cell| self.tile(cell, true).is_exposed) {
            items.push(
                Line::default().with("underlined", Style::new().underline()).with(": known to all", Style::new()),
            );
        }
        let mut lines = flow(&items, width, "  ");
        for (label, note) in self.notes() {
            let wrapped = wrap("", &screen.spell(&format!("{label}{note}")), width.saturating_sub(1));
            lines.extend(
                wrapped
                    .lines()
                    .enumerate()
                    .map(|(index, line)| Line::plain(&format!("{}{line}", if index > 0 { " " } else { "" }))),
            );
        }
        lines
    }
}
