//! Playouts by the policy. Each move is a reply near the last one or, failing that, the first cell elsewhere that the
//! policy accepts. So only a few moves are ever looked at.

use std::cell::RefCell;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::base::Result;
use crate::board::Cell;
use crate::bots::candidates;
use crate::bots::model::model::Model;
use crate::bots::policy::features::Scene;
use crate::bots::policy::groups::Groups;
use crate::bots::policy::heat::Heat;
use crate::bots::value::mirror::{Mirror, Occupant};
use crate::bots::value::weight::chance_of;
use crate::engine::Simulator;
use crate::state::{Arg, Generator, Move, Seat};

/// A playout is cut off after this many moves for each cell of the board.
const MOVES_PER_CELL: usize = 3;
/// Is added to a move's score where it is accepted or not, so that a policy that has learned nothing accepts most.
const WILLINGNESS: f32 = 2.0;
/// The same for the choice to play elsewhere.
const RESTLESSNESS: f32 = 2.5;

/// How fast the logarithm of a playout's likelihood grows with one weight, by one of a player's choices.
pub struct Slope {
    pub player: Seat,
    pub feature: usize,
    pub amount: f32,
}

pub struct Playouts {
    pub model: Arc<Model>,
    mirror: Mirror,
    /// It stays cold, since no game of lines is played so.
    heat: Heat,
    groups: RefCell<Groups>,
    /// The sort of move that places a piece.
    placing: usize,
    cells: Vec<Cell>,
    /// Each player who has placed a piece since this was last cleared, and where.
    pub placed: Vec<(Seat, Cell)>,
    /// Kept only while learning.
    pub slopes: Option<Vec<Slope>>,
}

impl Playouts {
    pub fn new(model: Arc<Model>, area: usize) -> Self {
        Self {
            placing: model.shape.survey.placing.unwrap_or(0),
            model,
            mirror: Mirror::new(area),
            heat: Heat::default(),
            groups: RefCell::default(),
            cells: Vec::new(),
            placed: Vec::new(),
            slopes: None,
        }
    }

    /// The cell of a move that places a piece.
    #[inline]
    pub fn cell_of(&self, action: &Move) -> Option<Cell> {
        action.args().first()?.cell().filter(|_| usize::from(action.rule) == self.placing)
    }

    /// The policy's score for each of some moves.
    pub fn scores(&mut self, simulator: &Simulator, moves: &[Move], last: Option<Cell>) -> Vec<f32> {
        self.follow(simulator);
        moves.iter().map(|action| self.score(simulator, action, last)).collect()
    }

    pub fn play_out(&mut self, simulator: &Simulator, mut last: Option<Cell>, dice: &mut Generator) -> Result<()> {
        for _ in (0..MOVES_PER_CELL * simulator.schema().grid.area()).take_while(|_| !simulator.is_over()) {
            self.follow(simulator);
            let player = simulator.player();
            last = match self.reply(simulator, last, dice)? {
                None => self.place_elsewhere(simulator, last, dice)?,
                reply => reply,
            };
            match last {
                Some(cell) => self.placed.push((player, cell)),
                None => self.do_something_else(simulator, dice)?,
            }
        }
        Ok(())
    }

    fn follow(&mut self, simulator: &Simulator) {
        self.mirror.follow(simulator);
        self.groups.get_mut().forget();
    }

    #[inline]
    fn placement(&self, cell: Cell) -> Move {
        Move::new(self.placing).with(Arg::Cell(cell))
    }

    #[inline]
    fn each_feature(&self, simulator: &Simulator, action: &Move, last: Option<Cell>, visit: &mut impl FnMut(usize)) {
        simulator.charge(8);
        let state = simulator.state();
        let scene = Scene {
            state: &state,
            rules: simulator.rules(),
            mirror: &self.mirror,
            heat: &self.heat,
            threats: None,
            groups: &self.groups,
            last,
        };
        self.model.shape.moves.each_of_move(&scene, action, visit);
    }

    #[inline]
    fn score(&self, simulator: &Simulator, action: &Move, last: Option<Cell>) -> f32 {
        let mut score = 0.0;
        self.each_feature(simulator, action, last, &mut |feature| score += self.model.policy[feature]);
        score
    }

    /// `None` for the cell stands for playing elsewhere.
    fn note_slope(&mut self, simulator: &Simulator, cell: Option<Cell>, last: Option<Cell>, amount: f32) {
        let Some(mut slopes) = self.slopes.take() else { return };
        let player = simulator.player();
        let mut note = |feature| slopes.push(Slope { player, feature, amount });
        match cell {
            Some(cell) => self.each_feature(simulator, &self.placement(cell), last, &mut note),
            None => note(self.model.shape.moves.elsewhere),
        }
        self.slopes = Some(slopes);
    }

    fn try_placing(&self, simulator: &Simulator, cell: Cell) -> Result<bool> {
        let action = self.placement(cell);
        Ok(simulator.is_admitted(&action)? && simulator.try_play(&action)?)
    }

    /// The empty cells round the last move, and the liberties of the groups that it has put in danger.
    fn replies(&self, simulator: &Simulator, last: Cell) -> SmallVec<[Cell; 16]> {
        let grid = &simulator.schema().grid;
        let near = grid.tiling().neighbours().iter().filter_map(|&step| grid.step(last, step));
        let mut cells: SmallVec<[Cell; 16]> =
            near.filter(|&cell| self.mirror.occupant(cell) == Occupant::Nothing).collect();
        if self.model.shape.survey.does_placing_take {
            self.groups.borrow_mut().each_near(grid, &self.mirror, last, |group| {
                for &liberty in group.liberties().iter().filter(|_| group.is_in_danger()) {
                    if !cells.contains(&liberty) {
                        cells.push(liberty);
                    }
                }
            });
        }
        cells
    }

    /// Draws one of the replies, or none, by the softmax of their scores. Gives its cell if it has been played.
    fn reply(&mut self, simulator: &Simulator, last: Option<Cell>, dice: &mut Generator) -> Result<Option<Cell>> {
        let Some(replies) = last.map(|last| self.replies(simulator, last)) else { return Ok(None) };
        let elsewhere = RESTLESSNESS + self.model.policy[self.model.shape.moves.elsewhere];
        let mut choices: SmallVec<[(Option<Cell>, f32); 16]> = SmallVec::from_slice(&[(None, 1.0)]);
        for cell in replies {
            let lead = self.score(simulator, &self.placement(cell), last) - elsewhere;
            choices.push((Some(cell), libm::expf(lead.min(30.0))));
        }
        let total: f32 = choices.iter().map(|(_, odds)| odds).sum();
        let mut ticket = dice.fraction() * total;
        let drawn = choices.iter().find_map(|&(cell, odds)| {
            ticket -= odds;
            (ticket < 0.0).then_some(cell)
        });
        let drawn = drawn.flatten();
        for &(cell, odds) in &choices {
            self.note_slope(simulator, cell, last, f32::from(cell == drawn) - odds / total);
        }
        match drawn {
            Some(cell) if self.try_placing(simulator, cell)? => Ok(Some(cell)),
            _ => Ok(None),
        }
    }

    /// Goes through the empty cells in a random order, and accepts each with the chance that its score gives.
    fn place_elsewhere(
        &mut self,
        simulator: &Simulator,
        last: Option<Cell>,
        dice: &mut Generator,
    ) -> Result<Option<Cell>> {
        self.cells.clear();
        self.cells.extend(simulator.state().pieces.free().iter());
        simulator.charge(1 + self.cells.len() / 16);
        while !self.cells.is_empty() {
            let cell = self.cells.swap_remove(dice.index(self.cells.len()));
            let score = WILLINGNESS + self.score(simulator, &self.placement(cell), last);
            let chance = chance_of(score);
            let is_accepted = dice.fraction() < chance;
            self.note_slope(simulator, Some(cell), last, f32::from(is_accepted) - chance);
            if is_accepted && self.try_placing(simulator, cell)? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    /// With no cell accepted it makes a move of another sort, such as a pass, or else any move.
    fn do_something_else(&self, simulator: &Simulator, dice: &mut Generator) -> Result<()> {
        for rule in simulator.playable_rules()? {
            let is_other = rule != self.placing && !candidates::is_special(simulator, rule);
            if is_other
                && let Some(action) = simulator.sample(Move::new(rule), 4, dice)?
                && simulator.try_play(&action)?
            {
                return Ok(());
            }
        }
        simulator.play_on(|simulator| candidates::random_move(simulator, dice)).map(drop)
    }
}
