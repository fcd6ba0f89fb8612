//! The features of a move. Each argument has its own, so a move that is only begun can be judged too.

use std::cell::RefCell;

use super::groups::{Effect, Groups};
use super::heat::{DEGREES, Heat};
use super::neighbourhoods::{self, Neighbourhoods, OUTLINES};
use super::threats::Threats;
use crate::board::{Cell, Offset, Tiling};
use crate::bots::model::layout::Layout;
use crate::bots::model::survey::Survey;
use crate::bots::value::mirror::{Mirror, Occupant};
use crate::bots::value::pieces::{Bearings, LARGEST_MAPPED_AREA, RING_CLASSES, ring};
use crate::bots::value::windows::Alphabet;

use crate::rules::{ArgSort, Goal, MoveRule, Rules};
use crate::state::{Arg, KindId, Move, Schema, State};

/// Further from the last move than this counts as this far. Distance 0 stands for the cells that share a side with it.
const FARTHEST: usize = 4;
const FILLING_AN_EYE: f32 = -12.0;
/// Words and numbers share this many features.
const BUCKETS: usize = 64;
/// How many rivals a piece may threaten, and still differ.
const MOST_THREATENED: usize = 3;
/// For each kind: that many threats, a threat to a landmark, and being attacked.
const OUTLOOKS: usize = MOST_THREATENED + 1 + 2;

/// A position, with what has been worked out about it for all its moves.
pub struct Scene<'a> {
    pub state: &'a State,
    pub rules: &'a Rules,
    pub mirror: &'a Mirror,
    pub heat: &'a Heat,
    pub threats: Option<&'a Threats>,
    pub groups: &'a RefCell<Groups>,
    /// The last cell of the move before.
    pub last: Option<Cell>,
}

enum Surroundings {
    /// For a piece that moves, they say little.
    Ignored,
    Patterns {
        neighbourhoods: &'static Neighbourhoods,
        patterns: usize,
        outlines: usize,
    },
    /// Each neighbour alone: by whether it shares a side, and then by its letter.
    Letters(usize),
}

struct CellTables {
    letters: usize,
    rings: usize,
    distances: usize,
    /// By whose heat it is, and then by degree: for the cell, for those at its sides, and for those at its corners.
    heat: Option<usize>,
    surroundings: Surroundings,
    groups: Option<usize>,
    /// These three go by the subject's kind first.
    targets: usize,
    outlooks: usize,
    cells: Option<usize>,
}

enum ArgTables {
    Cell(CellTables),
    /// For the cell that it points to: its letter, and then its heat.
    Direction(usize),
    Buckets(usize),
}

struct RuleTables {
    bias: usize,

    args: Vec<ArgTables>,
}

pub struct MoveFeatures {
    pub layout: Layout,
    /// Stands in a playout for all the moves that are not replies to the last one.
    pub elsewhere: usize,
    rules: Vec<RuleTables>,
    alphabet: Alphabet,
    bearings: Bearings,
}

impl CellTables {
    fn new(
        schema: &Schema,
        rules: &Rules,
        survey: &Survey,
        (rule, index): (usize, usize),
        name: &str,
        layout: &mut Layout,
    ) -> Self {
        let args = &rules.moves[rule].args;
        let letters = Alphabet::of(schema).size();
        let area = schema.grid.area();
        let is_own_piece = |sort: &ArgSort| matches!(sort, ArgSort::Cell(cell) if cell.is_own_piece());
        let moves_a_piece = args.iter().any(|arg| is_own_piece(&arg.spec.sort));
        let kinds = if moves_a_piece || index > 0 { schema.kinds.len() } else { 0 };
        let has_lines = rules.goals.iter().any(|goal| matches!(goal, Goal::Line { .. }));
        let mut add = |what: &str, features| layout.add(format!("{name}: {what}"), features, 1.0);
        let surroundings = match Neighbourhoods::on(schema.grid.tiling()) {
            _ if moves_a_piece => Surroundings::Ignored,
            Some(neighbourhoods)
                if letters == Alphabet::OF_OWNERS.size() && !has_lines && rules.moves[rule].special.is_none() =>
            {
                Surroundings::Patterns {
                    neighbourhoods,
                    patterns: add("patterns", neighbourhoods.patterns),
                    outlines: add("outlines", OUTLINES),
                }
            }
            _ => Surroundings::Letters(add("neighbours", 2 * letters)),
        };
        let tables = Self {
            letters: add("letters", letters),
            rings: add("rings", RING_CLASSES),
            distances: add("distances", 1 + FARTHEST),
            heat: has_lines.then(|| add("heat", 3 * 2 * DEGREES)),
            surroundings,
            groups: (survey.does_placing_take && survey.placing == Some(rule)).then(|| add("groups", Effect::COUNT)),
            targets: add("targets", kinds * letters),
            outlooks: add("outlooks", kinds * OUTLOOKS),
            cells: (area <= LARGEST_MAPPED_AREA).then(|| add("cells", kinds.max(1) * area)),
        };
        tables.expect_the_action_to_matter(layout);
        tables.expect_liberties_to_matter(schema.grid.tiling(), layout);
        tables
    }

    /// A policy that fills its own eyes loses every group in the end, and so would have nothing to learn from.
    fn expect_liberties_to_matter(&self, tiling: Tiling, layout: &mut Layout) {
        let Some(groups) = self.groups else { return };
        for number in 0..Effect::COUNT {
            layout.expect(groups + number, Effect::expectation(number));
        }
        if let Surroundings::Patterns { outlines, .. } = self.surroundings {
            neighbourhoods::eyes(tiling).for_each(|outline| layout.expect(outlines + outline, FILLING_AN_EYE));
        }
    }

    /// Before any learning, a cell looks good for its lines, for being near the last move, and for being central.
    fn expect_the_action_to_matter(&self, layout: &mut Layout) {
        if let Some(table) = self.heat {
            for index in 0..3 * 2 * DEGREES {
                let share = if index < 2 * DEGREES { 0.05 } else { 0.005 };
                layout.expect(table + index, share * (index % DEGREES).pow(2) as f32);
            }
        }
        for distance in 0..FARTHEST {
            layout.expect(self.distances + distance, 0.1 * (FARTHEST - distance) as f32);
        }
        layout.expect(self.rings + RING_CLASSES - 1, 0.2);
    }
}

impl RuleTables {
    fn new(schema: &Schema, rules: &Rules, survey: &Survey, number: usize, layout: &mut Layout) -> Self {
        let rule: &MoveRule = &rules.moves[number];
        let namesakes = rules.moves[..number].iter().filter(|earlier| earlier.name == rule.name).count();
        let name = format!("{}{}", rule.name, "'".repeat(namesakes));
        let bias = layout.add(name.clone(), 1, 1.0);
        let mut args = Vec::new();
        for (index, arg) in rule.args.iter().enumerate() {
            let name = format!("{name} {index}");
            args.push(match arg.spec.sort {
                ArgSort::Cell(_) | ArgSort::Column => {
                    ArgTables::Cell(CellTables::new(schema, rules, survey, (number, index), &name, layout))
                }
                ArgSort::Direction => {
                    ArgTables::Direction(layout.add(name, Alphabet::of(schema).size() + 2 * DEGREES, 1.0))
                }
                _ => ArgTables::Buckets(layout.add(name, BUCKETS, 1.0)),
            });
        }
        Self { bias, args }
    }
}

impl MoveFeatures {
    pub fn new(schema: &Schema, rules: &Rules, survey: &Survey) -> Self {
        let mut layout = Layout::new(1);
        Self {
            elsewhere: layout.add("elsewhere", 1, 1.0),
            rules: (0..rules.moves.len())
                .map(|rule| RuleTables::new(schema, rules, survey, rule, &mut layout))
                .collect(),
            alphabet: Alphabet::of(schema),
            bearings: Bearings::new(schema),

            layout,
        }
    }

    /// The feature that all moves of a sort have.
    #[inline]
    pub fn of_sort(&self, rule: usize) -> usize {
        self.rules[rule].bias
    }

    #[inline]
    pub fn each_of_move(&self, scene: &Scene, action: &Move, visit: &mut impl FnMut(usize)) {
        visit(self.of_sort(action.rule.into()));
        for (index, &value) in action.args().iter().enumerate() {
            self.each_of_argument(scene, action.rule.into(), &action.args()[..index], value, visit);
        }
    }

    #[inline]
    pub fn each_of_argument(
        &self,
        scene: &Scene,
        rule: usize,
        earlier: &[Arg],
        value: Arg,
        visit: &mut impl FnMut(usize),
    ) {
        let Some(tables) = self.rules[rule].args.get(earlier.len()) else { return };
        match (tables, value) {
            (ArgTables::Cell(tables), Arg::Cell(cell)) => self.each_of_cell(scene, tables, earlier, cell, visit),
            (&ArgTables::Direction(table), Arg::Word(word)) => {
                let grid = scene.state.grid();
                let from = earlier.iter().rev().find_map(|arg| arg.cell());
                let step = word.direction().and_then(|way| grid.tiling().offset(way));
                let Some(ahead) = from.zip(step).and_then(|(from, step)| grid.step(from, step)) else { return };
                visit(table + self.letter(scene, ahead));
                each_of_heat(scene, table + self.alphabet.size(), ahead, visit);
            }
            (&ArgTables::Buckets(table), Arg::Word(word)) => {
                visit(table + (scene.state.schema.words.digest(word) >> 32) as usize % BUCKETS);
            }
            (&ArgTables::Buckets(table), Arg::Number(number)) => {
                visit(table + (number.unsigned_abs() as usize).min(BUCKETS - 1))
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn letter(&self, scene: &Scene, cell: Cell) -> usize {
        self.alphabet.letter(scene.state.turn().mover, scene.mirror.occupant(cell))
    }

    #[inline]
    fn each_of_cell(
        &self,
        scene: &Scene,
        tables: &CellTables,
        earlier: &[Arg],
        cell: Cell,
        visit: &mut impl FnMut(usize),
    ) {
        let grid = scene.state.grid();
        let mover = scene.state.turn().mover;
        visit(tables.letters + self.letter(scene, cell));
        visit(tables.rings + ring(grid, cell));
        if let Some(last) = scene.last {
            let distance = (grid.distance(last, cell) as usize).min(FARTHEST);
            let shares_a_side = distance == 1 && grid.tiling().sides().contains(&grid.offset(last, cell));
            visit(tables.distances + if shares_a_side { 0 } else { distance });
        }
        if let Some(table) = tables.heat {
            each_of_heat(scene, table, cell, visit);
        }
        match tables.surroundings {
            Surroundings::Ignored => {}
            Surroundings::Patterns { neighbourhoods, patterns, outlines } => {
                let neighbourhood = neighbourhoods.round(grid, scene.mirror, mover, cell);
                visit(patterns + usize::from(neighbourhood.pattern));
                visit(outlines + usize::from(neighbourhood.outline));
            }
            Surroundings::Letters(table) => self.each_of_neighbours(scene, table, tables.heat, cell, visit),
        }
        if let Some(table) = tables.groups {
            visit(table + scene.groups.borrow_mut().effect(grid, scene.mirror, mover, cell).number());
        }
        let own_piece =
            || matches!(tables.surroundings, Surroundings::Ignored).then(|| subject_in(scene, Arg::Cell(cell)))?;
        let subject = earlier.iter().find_map(|&arg| subject_in(scene, arg)).or_else(own_piece);
        if let Some(table) = tables.cells {
            let kind = subject.map_or(0, usize::from);
            visit(table + kind * grid.area() + self.bearings.as_seen_by(mover, grid, cell).index());
        }
        if let Some(subject) = subject {
            self.each_of_subject(scene, tables, subject, cell, visit);
        }
    }

    #[inline]
    fn each_of_neighbours(
        &self,
        scene: &Scene,
        table: usize,
        heat: Option<usize>,
        cell: Cell,
        visit: &mut impl FnMut(usize),
    ) {
        let grid = scene.state.grid();
        let steps: &[Offset] = grid.tiling().neighbours();
        let has_corners = steps.len() > grid.tiling().sides().len();
        for (place, &step) in steps.iter().enumerate() {
            let Some(next) = grid.step(cell, step) else { continue };
            let at_corner = usize::from(has_corners && place % 2 == 1);
            let letter = self.letter(scene, next);
            if letter != 0 {
                visit(table + at_corner * self.alphabet.size() + letter);
            }
            if let Some(heat) = heat {
                each_of_heat(scene, heat + (1 + at_corner) * 2 * DEGREES, next, visit);
            }
        }
    }

    /// What a piece of the mover's would meet on a cell, threaten from there, and be attacked by.
    #[inline]
    fn each_of_subject(
        &self,
        scene: &Scene,
        tables: &CellTables,
        kind: KindId,
        cell: Cell,
        visit: &mut impl FnMut(usize),
    ) {
        visit(tables.targets + usize::from(kind) * self.alphabet.size() + self.letter(scene, cell));
        let Some(threats) = scene.threats else { return };
        let outlooks = tables.outlooks + usize::from(kind) * OUTLOOKS;
        let mover = scene.state.turn().mover;
        let attacked =
            scene.rules.reaches.attacks.targets_from(scene.state.seen_by(None), &threats.ground, kind, mover, cell);
        visit(outlooks + ((attacked & threats.ground.rivals).count_ones() as usize).min(MOST_THREATENED));
        if attacked & threats.landmarks != 0 {
            visit(outlooks + MOST_THREATENED + 1);
        }
        if threats.attacked >> cell.0 & 1 != 0 {
            visit(outlooks + MOST_THREATENED + 2);
        }
    }
}

#[inline(always)]
fn each_of_heat(scene: &Scene, table: usize, cell: Cell, visit: &mut impl FnMut(usize)) {
    for (whose, degree) in scene.heat.degrees(cell).into_iter().enumerate().filter(|(_, degree)| *degree > 0) {
        visit(table + whose * DEGREES + degree);
    }
}

/// The kind that a move is about: that of the mover's piece on a cell, or the one that a word names.
#[inline]
fn subject_in(scene: &Scene, arg: Arg) -> Option<KindId> {
    match arg {
        Arg::Cell(cell) => match scene.mirror.occupant(cell) {
            Occupant::Piece { owner, kind, .. } if owner == scene.state.turn().mover => Some(kind),
            _ => None,
        },
        Arg::Word(word) => scene.state.schema.kind_of_word(word),
        _ => None,
    }
}
