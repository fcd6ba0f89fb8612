//! What a viewer's eye should be drawn to: the latest moves, the line that has won, and what scripts highlight.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::Cell;
use crate::engine::Highlight;
use crate::mechanics::{groups, lines, linked_lines};
use crate::record::recent::ShownMove;
use crate::rules::{Goal, Rules};
use crate::state::{Perspective, Rgb, Seat};

#[derive(Clone, Copy, PartialEq)]
pub enum Cue {
    /// A recent move named the cell or, in a preview, the move would change it.
    Recent,
    Winning,
}

#[derive(Default)]
pub struct Cues {
    pub recent: BTreeSet<Cell>,
    pub winning: BTreeSet<Cell>,
    /// Where each recent move ended, the newest first.
    pub moves: Vec<(Seat, Cell)>,
    /// What the view of a large board should have, the most important first.
    pub focus: Vec<Cell>,
    /// None is empty. A terminal does not show them.
    pub highlights: Vec<Highlight>,
    pub(super) highlighted: BTreeMap<Cell, Rgb>,
}

impl Cues {
    pub(super) fn of_position(seen: Perspective, rules: &Rules) -> Self {
        let winning = winning_cells(seen, rules);
        Self { focus: winning.iter().copied().collect(), winning, ..Self::default() }
    }

    pub fn on(&self, cell: Cell) -> Option<Cue> {
        let winning = self.winning.contains(&cell).then_some(Cue::Winning);
        winning.or(self.recent.contains(&cell).then_some(Cue::Recent))
    }

    pub(super) fn highlight_on(&self, cell: Cell) -> Option<Rgb> {
        self.highlighted.get(&cell).copied()
    }

    pub(super) fn add_highlights(&mut self, highlights: impl IntoIterator<Item = Highlight>) {
        for highlight in highlights.into_iter().filter(|highlight| !highlight.cells.is_empty()) {
            self.highlighted.extend(highlight.cells.iter().map(|&cell| (cell, highlight.color)));
            self.highlights.push(highlight);
        }
    }

    pub(super) fn add_moves(&mut self, seen: Perspective, moves: &[ShownMove], anchor: Option<Cell>) {
        self.moves = moves.iter().filter_map(|shown| Some((shown.seat, *shown.cells.last()?))).collect();
        self.focus.extend(anchor.into_iter().chain(self.moves.iter().map(|(_, cell)| *cell)));
        let pieces = &seen.state.pieces;
        for &cell in moves.iter().flat_map(|shown| &shown.cells) {
            // A large piece is marked whole.
            self.add_cells(seen.piece_at(cell).map_or(vec![cell], |id| pieces.cells(&pieces[id]).to_vec()));
        }
    }

    pub(super) fn add_cells(&mut self, cells: Vec<Cell>) {
        self.recent.extend(&cells);
        self.focus.extend(cells);
    }
}

/// The cells with which the winners have met a goal of lines or of connection.
fn winning_cells(seen: Perspective, rules: &Rules) -> BTreeSet<Cell> {
    let mut cells = BTreeSet::new();
    let winners = seen.state.order.final_verdict().into_iter().flat_map(|verdict| verdict.winners.iter());
    for seat in winners {
        for goal in &rules.goals {
            match goal {
                Goal::Line { length, kind } => {
                    cells.extend(lines::finished(seen, seat, *length, *kind));
                    if rules.do_lines_follow_links
                        && let Ok(Some(line)) = linked_lines::finished(seen, seat, *length, *kind)
                    {
                        cells.extend(line);
                    }
                }
                Goal::Connection(regions) => {
                    let sides = regions[seat.index()].map(|region| &seen.schema().regions[region].cells);
                    cells.extend(groups::connection(seen, seat, sides).iter().flat_map(|group| group.iter()));
                }
                _ => {}
            }
        }
    }
    cells
}
