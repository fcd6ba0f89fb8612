//! What a learned evaluation looks at: facts that the declarations of any game give, each with a weight.
//!
//! A seat's score is the weighted sum of its facts, and the seat with the higher score is the likelier winner.

use smallvec::SmallVec;

use crate::board::{Cell, Grid, Lap, Stride, Walk};
use crate::engine::Simulator;
use crate::mechanics::{Reach, Traveller};
use crate::state::{Data, MOST_SEATS, PieceId, Schema, Seat, Slot, State, Value};

/// What a piece may have beside it.
#[derive(Clone, Copy, PartialEq)]
enum Content {
    Empty,
    Wall,
    /// The empty cell on which a dropped piece would land.
    Landing,
    Friend,
    Other,
}

const CONTENTS: usize = 5;
/// A piece's surroundings along one line are the two cells on each side of it.
const SURROUNDINGS: usize = CONTENTS.pow(4);
const LINES: usize = 4;
/// How many steps from an edge still differ from the middle.
const RINGS: usize = 4;
/// How full the board is, in so many steps, since what matters changes as a game goes on.
const STAGES: usize = 8;
/// A number below this also has a weight for each of its values.
const SMALL_NUMBERS: usize = 32;
/// A larger board has no weight for each of its cells and rows: too few games would touch them.
const LARGEST_MAPPED_AREA: usize = 400;
/// A kind that reaches no more cells than this has its freedom told by its surroundings.
const FEW_CELLS: u32 = 4;
/// How many sorts of item in a pile have weights of their own.
const ITEMS: usize = 64;
/// A taller stack counts as one of this height.
const HEIGHTS: usize = 6;
/// How many numbers in variables count, those in lists included.
const MOST_NUMBERS: usize = 64;

/// Where each table of weights begins, and what does not change from one position to the next.
pub struct Features {
    pub count: usize,
    turn: usize,
    kinds: usize,
    stages: usize,
    rings: usize,
    rows: usize,
    cells: usize,
    surroundings: usize,
    heights: usize,
    buried: usize,
    freedom: usize,
    threats: usize,
    values: usize,
    marks: usize,
    piles: usize,
    numbers: usize,
    /// For each cell, how near it is to the edges.
    ring_of: Vec<u8>,
    is_mapped: bool,
}

/// One fact about one seat: its weight's index, and how much of it there is.
pub trait Visit: FnMut(Seat, usize, f32) {}
impl<F: FnMut(Seat, usize, f32)> Visit for F {}

fn number(value: &Value) -> Option<f32> {
    match value {
        Value::Int(whole) => Some(*whole as f32),
        Value::Real(real) if real.0.is_finite() => Some(real.0.clamp(-1e6, 1e6) as f32),
        Value::Bool(truth) => Some(f32::from(*truth)),
        _ => None,
    }
}

/// Keeps a large number from drowning the other facts.
fn tamed(number: f32) -> f32 {
    number.signum() * number.abs().min(1e4).sqrt()
}

/// How near a cell is to the edges.
fn ring<'a, W: Walk<'a>>(grid: &'a Grid, cell: Cell) -> u8 {
    let [north, _, east, _, south, _, west, _] = W::each_way(grid, cell);
    let steps = |one: W, other: W| one.room().min(other.room()).min(RINGS - 1);
    (steps(north, south) * RINGS + steps(east, west)) as u8
}

impl Features {
    pub fn new(schema: &Schema) -> Self {
        let grid = &schema.grid;
        let seats = schema.seats.len();
        let kinds = schema.kinds.len();
        let is_mapped = grid.area() <= LARGEST_MAPPED_AREA;
        let mut count = 0;
        let ring = |index| {
            if grid.points().is_some() {
                0
            } else if grid.wraps() {
                ring::<Lap>(grid, Cell(index))
            } else {
                ring::<Stride>(grid, Cell(index))
            }
        };
        let mut table = |size: usize| {
            count += size;
            count - size
        };
        Self {
            turn: table(seats),
            kinds: table(kinds),
            stages: table(STAGES),
            rings: table(RINGS * RINGS),
            rows: table(if is_mapped { seats * kinds * grid.extent().rows as usize } else { 0 }),
            cells: table(if is_mapped { seats * grid.area() } else { 0 }),
            surroundings: table(seats * 2 * LINES * SURROUNDINGS),
            heights: table(if schema.has_stacks {
                HEIGHTS * (kinds + if is_mapped { seats * grid.area() } else { 0 })
            } else {
                0
            }),
            buried: table(if schema.has_stacks { 2 * kinds } else { 0 }),
            freedom: table(kinds),
            threats: table(2 * kinds),
            values: table(schema.piece_vars.len()),
            marks: table(schema.marks.len()),
            piles: table(schema.piles.len() * ITEMS),
            numbers: table((MOST_NUMBERS + schema.piles.len()) * (2 + seats) * (1 + SMALL_NUMBERS)),
            ring_of: (0..grid.area() as u32).map(ring).collect(),
            is_mapped,
            count,
        }
    }

    /// Each seat's score under these weights.
    pub fn scores(&self, simulator: &Simulator, weights: &[f32]) -> [f32; MOST_SEATS] {
        let mut scores = [0.0; MOST_SEATS];
        self.each(simulator, &mut |seat: Seat, index: usize, amount| scores[seat.index()] += weights[index] * amount);
        scores
    }

    pub fn each(&self, simulator: &Simulator, visit: &mut impl Visit) {
        let state = simulator.state();
        let mover = state.turn().mover;
        simulator.charge(8 + 3 * state.pieces.occupied().len() + state.grid().area() / 64);
        visit(mover, self.turn + mover.index(), 1.0);
        let mut board = self.bare_board(&state);
        for seat in state.order.in_play().iter() {
            let own = state.pieces.cells_of(seat);
            own.iter().for_each(|cell| board[cell.index()] = Content::Friend);
            for (cell, id) in own.iter().filter_map(|cell| Some((cell, state.pieces.at(cell)?))) {
                self.of_piece(&state, seat, cell, id, visit);
                if state.schema.has_stacks {
                    self.of_stack(&state, seat, cell, visit);
                }
                if state.grid().points().is_some() {
                    self.of_links(&state, &board, seat, cell, visit);
                } else if state.grid().wraps() {
                    self.of_surroundings::<Lap>(&state, &board, seat, cell, visit);
                } else {
                    self.of_surroundings::<Stride>(&state, &board, seat, cell, visit);
                }
                self.of_reach(simulator, &state, seat, cell, id, visit);
            }
            own.iter().for_each(|cell| board[cell.index()] = Content::Other);
        }
        for key in state.seen_by(None).marks() {
            visit(key.owner.unwrap_or(mover), self.marks + usize::from(key.mark), 1.0);
        }
        self.of_piles(&state, visit);
        simulator.charge(self.of_variables(&state, visit));
    }

    /// Says how many values it looked at.
    fn of_variables(&self, state: &State, visit: &mut impl Visit) -> usize {
        let mut which = 0;
        for (slot, var) in state.schema.var_slots() {
            let owner = if let Slot::Seat(seat, _) = slot { Some(seat) } else { None };
            let mut count = |value: &Value| {
                if let Some(number) = number(value).filter(|_| which < MOST_NUMBERS) {
                    self.of_number(state, owner, which, number, visit);
                }
                which += 1;
            };
            // A table has the keys that it starts with, so that each number keeps its weight.
            match (&var.start, state.vars.get(slot)) {
                (Data::Table(start), Value::Table(table)) => {
                    start.iter().take(MOST_NUMBERS).for_each(|(key, _)| count(state.vars.entry(*table, key)))
                }
                (Data::Table(start), _) => start.iter().take(MOST_NUMBERS).for_each(|_| count(&Value::Nil)),
                (_, value) => count(value),
            }
        }
        which
    }

    /// The board with every piece as another's.
    fn bare_board(&self, state: &State) -> SmallVec<[Content; 256]> {
        let grid = state.grid();
        let free = state.pieces.free();
        let mut board = SmallVec::from_elem(Content::Empty, grid.area());
        if free.len() + state.pieces.occupied().len() < grid.area() {
            board.fill(Content::Wall);
            free.iter().for_each(|cell| board[cell.index()] = Content::Empty);
        }
        state.pieces.occupied().iter().for_each(|cell| board[cell.index()] = Content::Other);
        if state.schema.has_gravity {
            let landings = (0..grid.extent().columns).filter_map(|column| grid.lowest_in(column, free));
            landings.for_each(|cell| board[cell.index()] = Content::Landing);
        }
        board
    }

    #[inline(always)]
    fn of_piece(&self, state: &State, seat: Seat, cell: Cell, id: PieceId, visit: &mut impl Visit) {
        let schema = &state.schema;
        let grid = state.grid();
        let kind = usize::from(state.pieces[id].kind);
        visit(seat, self.kinds + kind, 1.0);
        visit(seat, self.stages + state.pieces.occupied().len() * STAGES / (grid.area() + 1), 1.0);
        visit(seat, self.rings + usize::from(self.ring_of[cell.index()]), 1.0);
        if self.is_mapped {
            let table = (seat.index() * schema.kinds.len() + kind) * grid.extent().rows as usize;
            visit(seat, self.rows + table + grid.spot(cell).row as usize, 1.0);
            visit(seat, self.cells + seat.index() * grid.area() + cell.index(), 1.0);
        }
        for index in 0..schema.piece_vars.len() {
            if let Some(number) = number(state.vars.get(Slot::Piece(id, index))) {
                visit(seat, self.values + index, tamed(number));
            }
        }
    }

    #[inline(always)]
    fn of_surroundings<'a, W: Walk<'a>>(
        &self,
        state: &'a State,
        board: &[Content],
        seat: Seat,
        cell: Cell,
        visit: &mut impl Visit,
    ) {
        let ways = W::each_way(state.grid(), cell);
        let content = |way: W, steps| {
            (if way.has_room_for(steps) { board[way.cell(steps).index()] } else { Content::Wall }) as usize
        };
        let side = |way: W| content(way, 1) * CONTENTS + content(way, 2);
        let tables = (seat.index() * 2 + usize::from(seat == state.turn().mover)) * LINES;
        for line in 0..LINES {
            let around = side(ways[line]) * CONTENTS * CONTENTS + side(ways[line + LINES]);
            visit(seat, self.surroundings + (tables + line) * SURROUNDINGS + around, 1.0);
        }
    }

    /// On points, a piece's surroundings are how many of its links lead to each sort of content.
    fn of_links(&self, state: &State, board: &[Content], seat: Seat, cell: Cell, visit: &mut impl Visit) {
        let leading_to =
            |content| state.seen_by(None).links_from(cell).filter(|end| board[end.index()] == content).count();
        let counts =
            [Content::Empty, Content::Friend, Content::Other].map(|content| leading_to(content).min(CONTENTS - 1));
        let around = counts.iter().fold(0, |all, count| all * CONTENTS + count);
        let tables = (seat.index() * 2 + usize::from(seat == state.turn().mover)) * LINES;
        visit(seat, self.surroundings + tables * SURROUNDINGS + around, 1.0);
    }

    /// The height of a stack that a seat has on top, and whose pieces lie under that.
    fn of_stack(&self, state: &State, seat: Seat, cell: Cell, visit: &mut impl Visit) {
        let Some((&top, under)) = state.pieces.stack(cell).split_last() else { return };
        let height = under.len().min(HEIGHTS - 1);
        visit(seat, self.heights + usize::from(state.pieces[top].kind) * HEIGHTS + height, 1.0);
        for piece in under.iter().map(|&id| &state.pieces[id]) {
            let is_own = piece.owner == Some(seat);
            visit(seat, self.buried + 2 * usize::from(piece.kind) + usize::from(is_own), 1.0);
            if self.is_mapped && is_own {
                visit(seat, self.cells + seat.index() * state.grid().area() + cell.index(), 1.0);
            }
        }
        if self.is_mapped {
            let place = state.schema.kinds.len() + seat.index() * state.grid().area() + cell.index();
            visit(seat, self.heights + place * HEIGHTS + height, 1.0);
        }
    }

    /// A piece's mobility, and the enemies that it reaches.
    #[inline(always)]
    fn of_reach(
        &self,
        simulator: &Simulator,
        state: &State,
        seat: Seat,
        from: Cell,
        id: PieceId,
        visit: &mut impl Visit,
    ) {
        let reaches = &simulator.rules().reaches;
        let kind = state.pieces[id].kind;
        let is_wide = |reach: &&Reach| reach.of_kind(kind).slots() > FEW_CELLS;
        let Some(reach) = [&reaches.moves, &reaches.attacks].into_iter().find(is_wide) else { return };
        let threats = self.threats + usize::from(seat == state.turn().mover);
        let mut freedom = 0.0;
        simulator.charge(6);
        reach.of_kind(kind).each(state.seen_by(None), Traveller::Piece(id), from, |to| match state.pieces.at(to) {
            None => freedom += 1.0,
            Some(other) if state.teams().are_rivals(seat, state.pieces[other].owner) => {
                visit(seat, threats + 2 * usize::from(state.pieces[other].kind), 1.0);
            }
            Some(_) => {}
        });
        visit(seat, self.freedom + usize::from(kind), tamed(freedom));
    }

    fn of_piles(&self, state: &State, visit: &mut impl Visit) {
        for (pile, spec) in state.schema.piles.iter().enumerate() {
            let seat = spec.owner.unwrap_or(state.turn().mover);
            let items = state.piles.items(pile);
            self.of_number(state, spec.owner, MOST_NUMBERS + pile, items.len() as f32, visit);
            for item in items.iter().take(ITEMS).filter(|_| spec.owner.is_some()) {
                if let Some(sort) = spec.holds.iter().take(ITEMS).position(|held| held == item) {
                    visit(seat, self.piles + pile * ITEMS + sort, 1.0);
                }
            }
        }
    }

    /// What belongs to no seat counts for the mover, and may mean something else to each.
    fn of_number(&self, state: &State, owner: Option<Seat>, which: usize, number: f32, visit: &mut impl Visit) {
        let mover = state.turn().mover;
        let cases = 2 + state.schema.seats.len();
        let (seat, case) = owner.map_or((mover, 2 + mover.index()), |owner| (owner, usize::from(owner == mover)));
        let table = self.numbers + (which * cases + case) * (1 + SMALL_NUMBERS);
        visit(seat, table, tamed(number));
        if (0.0..SMALL_NUMBERS as f32).contains(&number) {
            visit(seat, table + 1 + number as usize, 1.0);
        }
    }
}
