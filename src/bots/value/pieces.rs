//! The features of single pieces: what each is, where it stands, and what it reaches.

use smallvec::SmallVec;

use super::mirror::Occupant;
use super::weight::{LOGITS_PER_LEAD, Visit, number, tamed};
use crate::board::{Bits, Cell, Grid, Offset, SmallBoard, Tiling};
use crate::bots::model::layout::Layout;
use crate::bots::model::survey::Survey;
use crate::engine::Simulator;
use crate::mechanics::{Ground, Ray, Reach, Reaches};
use crate::rules::Rules;
use crate::state::{Data, KindId, PieceId, Schema, Seat, Slot, State};

/// The way across the board is cut into this many bands.
const BANDS: usize = 8;
/// How many steps from an edge still differ from the middle.
const RINGS: usize = 4;
pub const RING_CLASSES: usize = RINGS * RINGS;
/// A larger board has no weight for each of its cells: too few games would touch them.
pub const LARGEST_MAPPED_AREA: usize = 150;
/// A kind that reaches fewer cells than this has its freedom told by the windows round it.
const MANY_CELLS: u32 = 5;
/// A landmark that is further away than this counts as being this far.
const FARTHEST: usize = 7;
/// A taller stack counts as one of this height.
const HEIGHTS: usize = 6;
/// In a game of captures, what a piece is taken to be worth for each cell that it usually reaches.
const WORTH_OF_A_CELL: f32 = 0.2;
/// And for the square root of how many it does reach.
const WORTH_OF_FREEDOM: f32 = 0.15;
/// A piece that can only go forward usually gains something at the far side. These are shares of that prospect.
const GAIN_BY_ADVANCING: [f32; BANDS] = [0.0, 0.0, 0.02, 0.08, 0.2, 0.5, 1.0, 1.0];
/// The prospect is at most this share of what promotion might add, or else a piece would do better to stop short.
const SHARE_OF_A_PROMOTION: f32 = 0.5;
/// How many cells a piece usually reaches along a line.
const USUAL_SLIDE: f32 = 2.7;

/// How near a cell is to the edges.
#[inline]
pub fn ring(grid: &Grid, cell: Cell) -> usize {
    if grid.wraps() || grid.tiling() == Tiling::Points {
        return 0;
    }
    let steps =
        |way: Offset| grid.steps_to_edge(cell, way).min(grid.steps_to_edge(cell, way.reversed())).min(RINGS - 1);
    steps(Offset::FORWARD) * RINGS + steps(Offset::SIDEWAYS[0])
}

/// Seats that face each other share their weights, so one of them sees the board upside down.
pub struct Bearings {
    /// For each seat.
    is_upside_down: Vec<bool>,
}

impl Bearings {
    pub fn new(schema: &Schema) -> Self {
        let grid = &schema.grid;
        let is_symmetric = || grid.holes().all(|hole| !grid.cells().contains(grid.upside_down(hole)));
        let can_turn = grid.tiling() == Tiling::Square && !schema.has_gravity && is_symmetric();
        Self { is_upside_down: schema.seats.iter().map(|seat| can_turn && seat.ahead == Offset::BACKWARD).collect() }
    }

    #[inline(always)]
    pub fn as_seen_by(&self, seat: Seat, grid: &Grid, cell: Cell) -> Cell {
        if self.is_upside_down[seat.index()] { grid.upside_down(cell) } else { cell }
    }
}

/// Where the tables of one kind begin.
struct KindTables {
    /// One feature for a piece that is known, and a further one for a hidden one.
    material: usize,
    bands: usize,
    rings: usize,
    cells: Option<usize>,
    freedom: usize,
    threatened: usize,
    /// For each landmark: the cells beside it that are reached.
    pressure: usize,
    /// For each landmark, by distance.
    nearness: usize,
    heights: usize,
    buried: usize,
    values: usize,
}

pub struct Pieces {
    any: usize,
    kinds: Vec<KindTables>,
    landmarks: Vec<KindId>,
    /// Whether any feature must be worked out anew for each position.
    look_round: bool,
    pub bearings: Bearings,
}

/// The patterns that tell a piece's freedom, if it has enough to be worth the look.
#[inline]
fn wide_reach<'a>(schema: &Schema, rules: &'a Rules, kind: KindId) -> Option<&'a Reach> {
    let Reaches { moves, attacks, .. } = &rules.reaches;
    schema.grid.as_small()?;
    match moves.of_kind(kind).slots() {
        0 if !attacks.of_kind(kind).is_empty() => Some(attacks),
        MANY_CELLS.. => Some(moves),
        _ => None,
    }
}

/// Whether `evaluate` is meant to judge the pieces too, as it is in a game that gives none a `worth`.
pub fn is_left_to_hooks(schema: &Schema, rules: &Rules) -> bool {
    !rules.hooks.evaluate.is_empty() && schema.kinds.iter().all(|kind| kind.worth.is_none())
}

/// What a kind is taken to be worth before any learning.
fn expected_worth(schema: &Schema, rules: &Rules, survey: &Survey, kind: KindId) -> f32 {
    if let Some(worth) = schema.kind(kind).worth {
        return LOGITS_PER_LEAD * worth.clamp(-10.0, 10.0) as f32;
    }
    if is_left_to_hooks(schema, rules) || !survey.has_captures() {
        return 0.0;
    }
    let rays = rules.reaches.moves.of_kind(kind).rays();
    WORTH_OF_A_CELL * rays.iter().map(|ray| (ray.length() as f32).min(USUAL_SLIDE)).sum::<f32>()
}

/// What it is taken to be worth that a piece which goes forward has nearly come to the far side.
fn prospect(schema: &Schema, rules: &Rules, survey: &Survey, worth: f32) -> f32 {
    let worths = (0..schema.kinds.len()).map(|kind| expected_worth(schema, rules, survey, kind as KindId));
    let greatest = worths.fold(worth, f32::max);
    if greatest > worth { worth.min(SHARE_OF_A_PROMOTION * (greatest - worth)) } else { worth }
}

impl KindTables {
    fn new(schema: &Schema, rules: &Rules, survey: &Survey, kind: KindId, layout: &mut Layout) -> Self {
        let area = schema.grid.area();
        let landmarks = survey.landmarks.len();
        let stacked = usize::from(schema.has_stacks);
        let spec = schema.kind(kind);
        let worth = expected_worth(schema, rules, survey, kind);
        let doubt = if spec.worth.is_some() { 0.05 + 0.1 * worth.abs() } else { 0.2 + 0.3 * worth };
        let mut add = |what: &str, features, spread| layout.add(format!("{}: {what}", spec.name), features, spread);
        let tables = Self {
            material: add("material", 2, doubt),
            bands: add("bands", BANDS, 0.1),
            rings: add("rings", RING_CLASSES, 0.07),
            cells: (area <= LARGEST_MAPPED_AREA).then(|| add("cells", area, 0.05)),
            freedom: add("freedom", 1, 0.08),
            threatened: add("threatened", 1, 0.1),
            pressure: add("pressure", landmarks, 0.08),
            nearness: add("nearness", landmarks * (1 + FARTHEST), 0.05),
            heights: add("heights", stacked * HEIGHTS, 0.2),
            buried: add("buried", stacked * 2, 0.2),
            values: add("values", schema.piece_vars.len(), 0.2),
        };
        layout.expect(tables.material, worth);
        if worth > 0.0 && survey.landmarks.first() != Some(&kind) {
            layout.expect(tables.freedom, WORTH_OF_FREEDOM);
        }
        let rays = rules.reaches.moves.of_kind(kind).rays();
        if !rays.is_empty() && rays.iter().all(Ray::goes_forward) {
            let prospect = prospect(schema, rules, survey, worth);
            for (band, share) in GAIN_BY_ADVANCING.into_iter().enumerate() {
                layout.expect(tables.bands + band, share * prospect);
            }
        }
        tables
    }
}

impl Pieces {
    pub fn new(schema: &Schema, rules: &Rules, survey: &Survey, layout: &mut Layout) -> Self {
        let kinds = || (0..schema.kinds.len()).map(|kind| kind as KindId);
        let has_wide_kind = kinds().any(|kind| wide_reach(schema, rules, kind).is_some());
        let has_numbers = schema
            .kinds
            .iter()
            .flat_map(|kind| &kind.values)
            .any(|start| matches!(start, Data::Plain(value) if number(value).is_some()));
        Self {
            any: layout.add("pieces", 1, 0.2),
            kinds: kinds().map(|kind| KindTables::new(schema, rules, survey, kind, layout)).collect(),
            landmarks: survey.landmarks.clone(),
            look_round: has_wide_kind || has_numbers || schema.has_stacks || !survey.landmarks.is_empty(),
            bearings: Bearings::new(schema),
        }
    }

    /// The feature that says most about what a kind is worth.
    #[inline]
    pub fn material(&self, kind: KindId) -> usize {
        self.kinds[usize::from(kind)].material
    }

    /// The features of a piece that depend on nothing but its cell.
    #[inline(always)]
    pub fn each_fixed(&self, schema: &Schema, cell: Cell, occupant: Occupant, mut visit: impl FnMut(Seat, usize)) {
        let Occupant::Piece { owner, kind, is_hidden } = occupant else { return };
        let grid = &schema.grid;
        let tables = &self.kinds[usize::from(kind)];
        let ahead = schema.seat(owner).ahead;
        let behind = grid.steps_to_edge(cell, ahead.reversed());
        visit(owner, self.any);
        visit(owner, tables.material);
        if is_hidden {
            visit(owner, tables.material + 1);
        }
        visit(owner, tables.bands + behind * BANDS / (behind + 1 + grid.steps_to_edge(cell, ahead)));
        visit(owner, tables.rings + ring(grid, cell));
        if let Some(table) = tables.cells {
            visit(owner, table + self.bearings.as_seen_by(owner, grid, cell).index());
        }
    }

    /// The features that depend on other pieces, or on values.
    #[inline]
    pub fn each_passing(&self, simulator: &Simulator, state: &State, visit: &mut impl Visit) {
        if !self.look_round {
            return;
        }
        simulator.charge(2 * state.pieces.occupied().len());
        for seat in state.order.in_play().iter() {
            let targets = self.rivals_landmarks(state, seat);
            let ground = state.grid().as_small().map(|_| Ground::for_seat(state, seat));
            for cell in state.pieces.cells_of(seat).iter() {
                let Some(id) = state.pieces.at(cell) else { continue };
                let placed = Placed { state, seat, cell, id, tables: &self.kinds[usize::from(state.pieces[id].kind)] };
                placed.visit_nearness(&targets, visit);
                placed.visit_values(visit);
                if let Some((reach, ground)) =
                    wide_reach(&state.schema, simulator.rules(), state.pieces[id].kind).zip(ground.as_ref())
                {
                    self.visit_reach(&placed, reach, ground, &targets, visit);
                }
                if state.schema.has_stacks {
                    self.visit_stack(&placed, visit);
                }
            }
        }
    }

    fn rivals_landmarks(&self, state: &State, seat: Seat) -> SmallVec<[Landmark; 4]> {
        let mut found = SmallVec::new();
        let rivals = state.order.in_play().minus(state.teams().of(seat));
        for rival in rivals.iter().filter(|_| !self.landmarks.is_empty()) {
            for cell in state.pieces.cells_of(rival).iter() {
                let kind = state.pieces.at(cell).map(|id| state.pieces[id].kind);
                let Some(number) = self.landmarks.iter().position(|&own| Some(own) == kind) else { continue };
                found.push(Landmark {
                    number,
                    cell,
                    zone: state.grid().as_small().map_or(0, |board| board.round(cell)),
                });
            }
        }
        found
    }

    #[inline]
    fn visit_reach(
        &self,
        placed: &Placed,
        reach: &Reach,
        ground: &Ground,
        targets: &[Landmark],
        visit: &mut impl Visit,
    ) {
        let Placed { state, seat, id, tables, .. } = *placed;
        let reached = reach.targets(state.seen_by(None), ground, id);
        visit(seat, tables.freedom, ((reached & ground.free).count_ones() as f32).sqrt());
        for prey in SmallBoard::cells(reached & ground.rivals).filter_map(|cell| state.pieces.at(cell)) {
            visit(seat, self.kinds[usize::from(state.pieces[prey].kind)].threatened, 1.0);
        }
        for target in targets.iter().filter(|target| reached & target.zone != 0) {
            visit(seat, tables.pressure + target.number, (reached & target.zone).count_ones() as f32);
        }
    }

    /// The height of a stack that a seat has on top, and whose pieces lie under that.
    fn visit_stack(&self, placed: &Placed, visit: &mut impl Visit) {
        let Placed { state, seat, cell, tables, .. } = *placed;
        let Some((_, under)) = state.pieces.stack(cell).split_last() else { return };
        visit(seat, tables.heights + under.len().min(HEIGHTS - 1), 1.0);
        for piece in under.iter().map(|&id| &state.pieces[id]) {
            visit(seat, self.kinds[usize::from(piece.kind)].buried + usize::from(piece.owner == Some(seat)), 1.0);
        }
    }
}

struct Landmark {
    /// Its kind's place among the landmarks.
    number: usize,
    cell: Cell,
    /// On a small board, its cell and their neighbours.
    zone: Bits,
}

/// A piece that is on top of its cell.
struct Placed<'a> {
    state: &'a State,
    seat: Seat,
    cell: Cell,
    id: PieceId,
    tables: &'a KindTables,
}

impl Placed<'_> {
    #[inline]
    fn visit_nearness(&self, targets: &[Landmark], visit: &mut impl Visit) {
        for target in targets {
            let distance = (self.state.grid().distance(self.cell, target.cell) as usize).min(FARTHEST);
            visit(self.seat, self.tables.nearness + target.number * (1 + FARTHEST) + distance, 1.0);
        }
    }

    #[inline]
    fn visit_values(&self, visit: &mut impl Visit) {
        for index in 0..self.state.schema.piece_vars.len() {
            if let Some(number) = number(self.state.vars.get(Slot::Piece(self.id, index))) {
                visit(self.seat, self.tables.values + index, tamed(number));
            }
        }
    }
}
