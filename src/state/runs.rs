//! Each seat's run: the boundaries that one piece has crossed in the seat's latest turns. It is what limits shuttling.

use smallvec::SmallVec;

use super::journal::Change;
use super::{Cell, Direction, EdgeSort, PieceId, Seat, State, Viewer};

/// The boundaries that one move crosses.
#[derive(Clone, Copy, PartialEq)]
struct Crossing {
    low: Cell,
    high: Cell,
    /// A diagonal step, a jump or a link is one boundary of its own.
    is_leap: bool,
}

#[derive(Clone, PartialEq)]
pub(super) struct Run {
    pub piece: PieceId,
    /// How many turns the seat will have finished when the last of these is over.
    turns: u32,
    crossings: SmallVec<[Crossing; 1]>,
}

impl State {
    fn crossing(&self, viewer: Viewer, from: Cell, to: Cell) -> Crossing {
        let way = Direction::along(self.grid().offset(from, to)).filter(|way| way.is_orthogonal());
        let is_clear = |way: Direction| {
            self.grid().ray(from, way.offset()).find(|&cell| cell == to || !self.seems_empty(viewer, cell)) == Some(to)
        };
        let is_leap = !way.is_some_and(is_clear) || self.sees_edge(viewer, EdgeSort::Link, from, to);
        Crossing { low: from.min(to), high: from.max(to), is_leap }
    }

    #[inline]
    fn run_from(&self, seat: Seat, from: Cell) -> Option<&Run> {
        self.now.runs[seat.index()]
            .as_ref()
            .filter(|run| Some(run.piece) == self.piece_at(from) && run.turns == self.now.turn.finished[seat.index()])
    }

    /// Whether this move crosses a boundary that the same piece crossed in each of the seat's last `turns` turns.
    #[inline]
    pub fn would_shuttle(&self, seat: Seat, from: Cell, to: Cell, turns: usize) -> bool {
        let Some(run) = self.run_from(seat, from).filter(|run| run.crossings.len() >= turns) else { return false };
        let (now, grid) = (self.crossing(Some(seat), from, to), self.grid());
        let line = |crossing: &Crossing| {
            let ((x, y), (far_x, _)) = (grid.xy(crossing.low), grid.xy(crossing.high));
            if x == far_x { (true, x) } else { (false, y) }
        };
        let past = &run.crossings[run.crossings.len() - turns..];
        if now.is_leap || past.iter().any(|crossing| crossing.is_leap) {
            return past.iter().all(|crossing| *crossing == now);
        }
        let (low, high) = past
            .iter()
            .fold((now.low, now.high), |(low, high), crossing| (low.max(crossing.low), high.min(crossing.high)));
        low < high && past.iter().all(|crossing| line(crossing) == line(&now))
    }

    /// Notes a move that is about to be made, and keeps no more than `turns` of the run.
    pub fn note_crossing(&mut self, seat: Seat, from: Cell, to: Cell, turns: usize) {
        let Some(piece) = self.piece_at(from) else { return };
        let earlier = self
            .run_from(seat, from)
            .map_or(&[][..], |run| &run.crossings[run.crossings.len().saturating_sub(turns - 1)..]);
        let mut crossings = SmallVec::from_slice(earlier);
        crossings.push(self.crossing(Some(seat), from, to));
        let run = Run { piece, turns: self.now.turn.finished[seat.index()] + 1, crossings };
        let before = self.now.runs[seat.index()].replace(run);
        self.journal.push(Change::Run(seat, before));
    }

    /// The runs of pieces that the viewer has watched, with the numbers that a copy gives those pieces.
    pub(super) fn copied_runs(&self, viewer: Viewer, mut renumber: impl FnMut(PieceId) -> PieceId) -> Vec<Option<Run>> {
        let is_watched = |run: &&Run| {
            self.piece(run.piece).cell.is_some() && (!self.is_foggy(viewer) || self.piece(run.piece).owner == viewer)
        };
        self.now
            .runs
            .iter()
            .map(|run| run.as_ref().filter(is_watched).map(|run| Run { piece: renumber(run.piece), ..run.clone() }))
            .collect()
    }
}
