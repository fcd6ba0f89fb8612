//! What a few random games show about a game, beyond what it declares.

use std::sync::Arc;

use crate::base::Result;
use crate::bots::armies::lore::Lore;
use crate::bots::budget::SECOND;
use crate::bots::candidates::{self, is_special};
use crate::engine::Simulator;
use crate::rules::{ArgSort, MoveRule};
use crate::state::{Generator, KindId, Move, State};

const WORK: u64 = SECOND / 12;
/// A game with a slow setup is given up to this much, to show `LEAST_MOVES`.
const MOST_WORK: u64 = SECOND / 2;
const LEAST_MOVES: usize = 100;
const MOST_GAMES: usize = 24;
const LONGEST_GAME: usize = 400;
/// The choices are counted for one move in this many.
const CHOICES_COUNTED: usize = 5;
const MOST_COUNTED: usize = 1000;
const MOST_LANDMARKS: usize = 4;
/// Alpha-beta copes with turns of up to so many moves, and with this share of moves that roll dice.
const LONGEST_TURN: f32 = 2.5;
const MOST_ROLLING: f32 = 0.1;

/// Moves of one sort are told apart in these ways, since often only some of them take a piece.
#[derive(Clone, Copy)]
enum Aim {
    AtRival,
    Far,
    Other,
}

const AIMS: usize = 3;

impl Aim {
    #[inline]
    fn of(state: &State, action: &Move) -> Self {
        let target = action.cells().last().and_then(|cell| state.seen_by(None).owner_at(cell));
        if state.teams().are_rivals(state.turn().mover, target) {
            Self::AtRival
        } else if action.ends().is_some_and(|(from, to)| state.grid().distance(from, to) > 1) {
            Self::Far
        } else {
            Self::Other
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Takings {
    moves: usize,
    captures: usize,
}

#[derive(Default)]
pub struct Survey {
    /// The kinds of which an army has just one. Play often turns on those.
    pub landmarks: Vec<KindId>,
    pub fewest_pieces: usize,
    pub most_pieces: usize,
    /// For each sort of move and each aim, whether it nearly always takes a piece, while most moves do not.
    captures: Vec<[bool; AIMS]>,
    /// The sort that nearly all moves are of, if it names one empty cell and nothing else.
    pub placing: Option<usize>,
    /// How many cells it usually has to choose from.
    pub choices: usize,
    /// The most values that any first argument has had to choose from.
    pub most_choices: usize,
    /// Whether placing a piece can take others off the board.
    pub does_placing_take: bool,
    moves_per_turn: f32,
    /// The share of the ordinary moves that roll dice.
    rolling: f32,
    /// The share of the games that somebody won.
    pub decided: f32,
    pub moves_per_game: usize,
    pub work_per_game: u64,
    /// Of a game of hidden armies.
    pub lore: Option<Arc<Lore>>,
}

#[derive(Default)]
struct Notes {
    games: usize,
    decided: usize,
    moves: usize,
    turns: usize,
    rolls: usize,
    /// The sum of the values that the first argument had to choose from, for each move that was asked about.
    choices: usize,
    most_choices: usize,
    takings: Vec<[Takings; AIMS]>,
    /// For each sort of move, how often it has left no more pieces on the board.
    clearings: Vec<usize>,
    landmarks: Option<Vec<KindId>>,
    piece_counts: Option<(usize, usize)>,
}

impl Survey {
    pub fn has_long_turns(&self) -> bool {
        self.moves_per_turn > LONGEST_TURN
    }

    pub fn has_many_dice(&self) -> bool {
        self.rolling > MOST_ROLLING
    }

    /// The meter must be running.
    pub fn take(simulator: &Simulator) -> Result<Self> {
        let start = simulator.work_done();
        let sorts = simulator.rules().moves.len();
        let mut notes =
            Notes { takings: vec![Default::default(); sorts], clearings: vec![0; sorts], ..Notes::default() };
        let mut dice = Generator::new(0);
        let has_time =
            |moves: usize| simulator.work_done() - start < if moves < LEAST_MOVES { MOST_WORK } else { WORK };
        while notes.games < MOST_GAMES && has_time(notes.moves) {
            notes.games += 1;
            match simulator.in_new_game(dice.number(), |game| notes.watch(game, &has_time, &mut dice)) {
                Err(error) if error.is_interruption() => return Err(error),
                Err(error) if error.is_runaway() => break,
                // A fault in some other game is no reason to stop this one. If it can happen here, the search will meet it.
                Ok(()) | Err(_) => {}
            }
        }
        let survey = notes.conclusions(simulator, simulator.work_done() - start);
        Ok(Self { lore: Lore::discover(simulator)?.map(Arc::new), ..survey })
    }

    /// Whether a move of the mover's is of a kind that takes a piece.
    #[inline]
    pub fn is_capture(&self, state: &State, action: &Move) -> bool {
        self.may_capture(action.rule.into()) && self.captures[usize::from(action.rule)][Aim::of(state, action) as usize]
    }

    #[inline]
    pub fn may_capture(&self, rule: usize) -> bool {
        self.captures[rule] != [false; AIMS]
    }

    pub fn always_captures(&self, rule: usize) -> bool {
        self.captures[rule] == [true; AIMS]
    }

    /// Whether a move of this sort takes a piece just when its last cell has a rival's.
    pub fn captures_only_by_aiming(&self, rule: usize) -> bool {
        self.captures[rule] == [true, false, false]
    }

    pub fn has_captures(&self) -> bool {
        (0..self.captures.len()).any(|rule| self.may_capture(rule))
    }
}

impl Notes {
    fn watch(&mut self, game: &Simulator, has_time: &dyn Fn(usize) -> bool, dice: &mut Generator) -> Result<()> {
        let first_move = self.moves;
        while !game.is_over() && self.moves - first_move < LONGEST_GAME && has_time(self.moves) {
            game.check_cancelled()?;
            let action = candidates::prescribed_or_random(game, dice)?;
            let is_play = game.state().order.is_play();
            match action {
                Some(action) if is_play && !is_special(game, action.rule) => self.play(game, &action)?,
                action => candidates::play_or_end(game, action)?,
            }
        }
        let state = game.state();
        self.turns += state.turn().number as usize;
        self.decided += usize::from(state.order.verdict().is_some_and(|verdict| !verdict.winners.is_empty()));
        Ok(())
    }

    fn play(&mut self, game: &Simulator, action: &Move) -> Result<()> {
        let mover = game.state().turn().mover;
        let rivals_pieces = |state: &State| -> usize {
            let rivals = state.schema.all_seats().minus(state.teams().of(mover));
            rivals.iter().map(|rival| state.pieces.cells_of(rival).len()).sum()
        };
        self.landmarks.get_or_insert_with(|| landmarks(&game.state()));
        if self.moves.is_multiple_of(CHOICES_COUNTED) {
            let choices = first_choices(game, action)?;
            self.choices += choices;
            self.most_choices = self.most_choices.max(choices);
        }
        let aim = Aim::of(&game.state(), action);
        let pieces = game.state().pieces.occupied().len();
        let theirs = rivals_pieces(&game.state());

        game.play(action)?;

        let state = game.state();
        let takings = &mut self.takings[usize::from(action.rule)][aim as usize];
        takings.moves += 1;
        takings.captures += usize::from(rivals_pieces(&state) < theirs);
        self.clearings[usize::from(action.rule)] += usize::from(state.pieces.occupied().len() <= pieces);
        self.moves += 1;
        self.rolls += usize::from(state.dice.has_rolled());
        let (fewest, most) = self.piece_counts.unwrap_or((pieces, pieces));
        self.piece_counts = Some((fewest.min(pieces), most.max(pieces)));
        Ok(())
    }

    fn conclusions(self, simulator: &Simulator, work: u64) -> Survey {
        let share = |part: usize, whole: usize| part as f32 / whole.max(1) as f32;
        // Where most moves add a piece, to take one gains no more than any other move.
        let is_mostly_placing = share(self.clearings.iter().sum(), self.moves) < 0.5;
        let is_capture = |takings: &Takings| {
            !is_mostly_placing
                && takings.moves >= 2
                && share(takings.captures, takings.moves) >= 0.8
                && share(takings.moves, self.moves) < 0.5
        };
        let in_all = |by_aim: &[Takings; AIMS]| Takings {
            moves: by_aim.iter().map(|takings| takings.moves).sum(),
            captures: by_aim.iter().map(|takings| takings.captures).sum(),
        };
        let captures =
            |by_aim| if is_capture(&in_all(by_aim)) { [true; AIMS] } else { by_aim.each_ref().map(is_capture) };
        let is_placing = |&rule: &usize| {
            let is_usual = share(self.takings[rule][Aim::Other as usize].moves, self.moves) >= 0.8;
            is_usual && names_one_cell(&simulator.rules().moves[rule])
        };
        let placing = (0..self.takings.len()).find(is_placing);
        let (fewest_pieces, most_pieces) = self.piece_counts.unwrap_or_default();
        Survey {
            captures: self.takings.iter().map(captures).collect(),
            placing,
            choices: self.choices * CHOICES_COUNTED / self.moves.max(1),
            most_choices: self.most_choices,
            does_placing_take: placing.is_some_and(|rule| self.clearings[rule] > 0),
            fewest_pieces,
            most_pieces,
            moves_per_turn: share(self.moves, self.turns),
            rolling: share(self.rolls, self.moves),
            decided: share(self.decided, self.games),
            moves_per_game: self.moves / self.games.max(1),
            work_per_game: work / self.games.max(1) as u64,
            landmarks: self.landmarks.unwrap_or_default(),
            lore: None,
        }
    }
}

/// How many values a move's first argument had, up to `MOST_COUNTED`.
fn first_choices(game: &Simulator, action: &Move) -> Result<usize> {
    let start = Move::new(action.rule.into());
    if action.args().is_empty() {
        return Ok(1);
    }
    if game.may_take_many_cells(&start, MOST_COUNTED) {
        return Ok(MOST_COUNTED);
    }
    Ok(game.next_values(&start)?.0.len().min(MOST_COUNTED))
}

fn names_one_cell(rule: &MoveRule) -> bool {
    let [only] = &rule.args[..] else { return false };
    matches!(&only.spec.sort, ArgSort::Cell(cell) if !cell.is_own_piece()) && rule.path.is_none()
}

fn landmarks(state: &State) -> Vec<KindId> {
    let army: Vec<KindId> = state.pieces.standing(Some(state.turn().mover)).map(|id| state.pieces[id].kind).collect();
    let is_only_one = |kind: &KindId| army.iter().filter(|&other| other == kind).count() == 1;
    (0..state.schema.kinds.len()).map(|kind| kind as KindId).filter(is_only_one).take(MOST_LANDMARKS).collect()
}
