//! Learns an evaluation for a game that has none, by self-play and temporal differences.
//!
//! Each side makes the move that looks best to the weights so far. After a game, each position's chances of winning
//! are moved towards those of the positions that followed it. Nothing here depends on anything but the rules.

use super::candidates::{self, Found, Occasion, play_or_end};
use super::features::Features;
use super::forecasts::Forecasts;
use super::rewards::{self, Rewards};
use crate::base::Result;
use crate::engine::Simulator;
use crate::state::{Generator, MOST_SEATS, Move, Seat, SeatSet, Teams};

/// Learning stops after this much work, which is about three seconds', or after this many games.
const MOST_WORK: u64 = 3_000_000_000;
const MOST_GAMES: usize = 20_000;
const LONGEST_GAME: usize = 300;
/// How many random games show what playouts are like.
const TRIAL_PLAYOUTS: usize = 8;
/// Where random games have no more moves than this there is little to learn, and this many games will do.
const SHORT_GAME: usize = 10;
const MOST_SHORT_GAMES: usize = 3000;
/// Playouts are out of the question if one takes more than this work, which would leave 200 in a second.
const DEAREST_PLAYOUT: u64 = 5_000_000;
/// Beside an evaluation, a playout may cost as much as so many moves of self-play.
const MOVES_PER_PLAYOUT: u64 = 4;
/// In the second half of learning, this share of the work goes into playouts, to see how well they tell the winner.
const EXAMINING: u64 = 8;
/// The evaluation is thrown away if playouts have so many times its skill.
const USELESS: f32 = 4.0;
/// How many promising moves, or else moves of each sort, are compared.
const MOVES_COMPARED: usize = 16;
/// The share of moves that are random, so that bad positions are met too.
const EXPLORING: f32 = 0.1;
/// The λ of TD(λ): how far a position's target comes from the game's end, and not from the next position.
const FORESIGHT: f32 = 0.7;
const LEARNING_RATE: f32 = 0.05;
/// Keeps a weight's first steps small, since AdaGrad would take a whole step on one observation.
const CAUTION: f32 = 1.0;

/// For each seat, its team's chance of winning.
type Chances = [f32; MOST_SEATS];

pub struct Model {
    features: Features,
    weights: Vec<f32>,
    /// Whether playouts are cheap and decisive enough to be used beside it.
    pub wants_playouts: bool,
}

/// The softmax of the teams' scores, and how many teams are in play.
fn chances(sides: &Teams, playing: SeatSet, scores: &[f32; MOST_SEATS]) -> (Chances, f32) {
    let team = |seat: Seat| sides.of(seat).iter().filter(|&ally| playing.contains(ally));
    let score = |seat: Seat| team(seat).map(|ally| scores[ally.index()]).sum::<f32>();
    let best = playing.iter().map(score).fold(f32::MIN, f32::max);
    let mut chances = [0.0; MOST_SEATS];
    let mut total = 0.0;
    let mut teams = 0.0;
    for leader in playing.iter().filter(|&seat| team(seat).next() == Some(seat)) {
        let strength = libm::expf((score(leader) - best).max(-30.0));
        sides.of(leader).iter().for_each(|seat| chances[seat.index()] = strength);
        total += strength;
        teams += 1.0;
    }
    (chances.map(|strength| strength / total), teams)
}

impl Model {
    pub fn rewards(&self, simulator: &Simulator) -> Rewards {
        let scores = self.features.scores(simulator, &self.weights);
        let playing = simulator.state().order.in_play();
        let (chances, teams) = chances(simulator.state().teams(), playing, &scores);
        // A seat that plays alone is measured against a score of 0.
        let odds = |seat: Seat| match chances[seat.index()] {
            _ if teams < 2.0 => libm::expf(scores[seat.index()].clamp(-30.0, 30.0)),
            chance => chance * (teams - 1.0) / (1.0 - chance).max(1e-9),
        };
        rewards::for_each_seat(simulator, |seat| rewards::of_odds(odds(seat)))
    }
}

/// A position of a game of self-play.
struct Example {
    facts: Vec<(Seat, u32, f32)>,
    playing: SeatSet,
    teams: Teams,
}

struct Learner {
    model: Model,
    /// AdaGrad's sum of each weight's squared gradients.
    experience: Vec<f32>,
    /// All zeros between two examples.
    gradient: Vec<f32>,
    dice: Generator,
    /// Playouts are examined while the work done is beyond this.
    next_exam: u64,
    by_model: Forecasts,
    by_playouts: Forecasts,
}

/// `None` where playouts are better. It tells `progress` how far it has got, from 0 to 1.
pub fn learn(simulator: &Simulator, progress: &dyn Fn(f32)) -> Result<Option<Model>> {
    let start = simulator.work_done();
    let mut dice = Generator::new(0);
    let mut moves = 0;
    let mut decided = 0;
    let mut trials = 0;
    while trials < TRIAL_PLAYOUTS && simulator.work_done() - start < MOST_WORK / 16 {
        simulator.in_new_game(dice.number(), |game| {
            moves += rewards::play_out(game, &mut dice)?;
            decided += usize::from(game.state().order.verdict().is_some_and(|verdict| !verdict.winners.is_empty()));
            Ok(())
        })?;
        trials += 1;
    }
    let most_games = if moves <= SHORT_GAME * trials { MOST_SHORT_GAMES } else { MOST_GAMES };
    let playout_work = (simulator.work_done() - start) / trials as u64;

    let features = Features::new(simulator.schema());
    let zeros = vec![0.0; features.count];
    let model = Model { features, weights: zeros.clone(), wants_playouts: false };
    let are_playouts_possible = playout_work <= DEAREST_PLAYOUT && 2 * decided >= trials;
    let mut learner = Learner {
        model,
        experience: zeros.clone(),
        gradient: zeros,
        dice,
        next_exam: u64::MAX,
        by_model: Forecasts::default(),
        by_playouts: Forecasts::default(),
    };
    let end = start + MOST_WORK;
    let mut moves = 0;
    for games in 1..=most_games {
        moves += simulator.in_new_game(learner.dice.number(), |game| learner.play_and_learn(game, end))?;
        let done = (simulator.work_done() - start) as f32 / MOST_WORK as f32;
        let done = done.max(games as f32 / most_games as f32).min(1.0);
        progress(done);
        if done >= 0.5 && are_playouts_possible && learner.next_exam == u64::MAX {
            learner.next_exam = simulator.work_done();
        }
        if done >= 1.0 {
            break;
        }
    }
    let learned = learner.by_model.skill().max(0.0);
    let played_out = learner.by_playouts.skill();
    let is_cheap = playout_work <= MOVES_PER_PLAYOUT * (simulator.work_done() - start) / moves.max(1);
    learner.model.wants_playouts = is_cheap && played_out > learned;
    Ok((played_out <= USELESS * learned || !are_playouts_possible).then_some(learner.model))
}

impl Learner {
    /// The first seat's chances by the evaluation and by a playout, if it is time to compare them.
    fn examine(&mut self, game: &Simulator, example: &Example) -> Result<Option<(f32, f32)>> {
        let before = game.work_done();
        if before < self.next_exam {
            return Ok(None);
        }
        let played_out = game.trying(|| rewards::play_out(game, &mut self.dice).map(|_| final_chances(game)))?;
        self.next_exam = before + EXAMINING * (game.work_done() - before);
        Ok(played_out.map(|chances| (self.chances_in(example)[0], chances[0])))
    }

    /// Plays one game, but not past the work `end`, and says how many moves it had.
    fn play_and_learn(&mut self, game: &Simulator, end: u64) -> Result<u64> {
        let mut examples = Vec::new();
        let mut forecasts = Vec::new();
        while !game.is_over() && examples.len() < LONGEST_GAME && game.work_done() < end {
            game.check_cancelled()?;
            let mut facts = Vec::new();
            self.model.features.each(game, &mut |seat, index: usize, amount| facts.push((seat, index as u32, amount)));
            let example = Example { facts, playing: game.state().order.in_play(), teams: *game.state().teams() };
            forecasts.extend(self.examine(game, &example)?);
            examples.push(example);
            play_or_end(game, self.choose(game)?)?;
        }
        let mut target = final_chances(game);
        if let Some([result, ..]) = target {
            for (by_model, by_playout) in forecasts {
                self.by_model.add(by_model, result);
                self.by_playouts.add(by_playout, result);
            }
        }
        for example in examples.iter().rev() {
            game.charge(example.facts.len());
            let now = self.chances_in(example);
            let aim = target.unwrap_or(now);
            self.move_towards(example, std::array::from_fn(|seat| aim[seat] - now[seat]));
            target = Some(std::array::from_fn(|seat| now[seat] + FORESIGHT * (aim[seat] - now[seat])));
        }
        Ok(examples.len() as u64)
    }

    fn choose(&mut self, game: &Simulator) -> Result<Option<Move>> {
        let dice = &mut self.dice;
        let player = game.player();
        if let Some(action) = candidates::prescribed(game, dice)? {
            return Ok(Some(action));
        }
        let mut moves = Vec::new();
        if dice.fraction() >= EXPLORING {
            let promising = candidates::promising(game, Occasion::Imagined, dice)?;
            moves
                .extend(candidates::legal_among(game, &promising, MOVES_COMPARED)?.into_iter().map(|hint| hint.action));
            if moves.is_empty() {
                moves = Found::ordinary(game, &candidates::focus_on(&promising, dice), MOVES_COMPARED, dice)?.moves;
            }
        }
        dice.shuffle(&mut moves);
        let mut best = None;
        for action in moves {
            let reward = game.trying(|| {
                candidates::play_through(game, &action, dice)?;
                Ok(rewards::of_result(game, 0.0).unwrap_or_else(|| self.model.rewards(game))[player.index()])
            })?;
            best = best.filter(|&(top, _)| top >= reward).or(Some((reward, action)));
        }
        best.map_or_else(|| candidates::random_move(game, dice), |(_, action)| Ok(Some(action)))
    }

    fn chances_in(&self, example: &Example) -> Chances {
        let mut scores = [0.0; MOST_SEATS];
        for &(seat, index, amount) in &example.facts {
            scores[seat.index()] += self.model.weights[index as usize] * amount;
        }
        match chances(&example.teams, example.playing, &scores) {
            (_, teams) if teams < 2.0 => scores.map(|score| 1.0 / (1.0 + libm::expf(-score.clamp(-30.0, 30.0)))),
            (chances, _) => chances,
        }
    }

    /// One step of AdaGrad on the cross-entropy.
    fn move_towards(&mut self, example: &Example, errors: Chances) {
        for &(seat, index, amount) in &example.facts {
            self.gradient[index as usize] += errors[seat.index()] * amount;
        }
        for index in example.facts.iter().map(|&(_, index, _)| index as usize) {
            let gradient = std::mem::take(&mut self.gradient[index]);
            self.experience[index] += gradient * gradient;
            self.model.weights[index] += LEARNING_RATE * gradient / (CAUTION + self.experience[index]).sqrt();
        }
    }
}

/// What a finished game has shown the chances to be. In a draw the teams share them.
fn final_chances(game: &Simulator) -> Option<Chances> {
    let winners = game.state().order.verdict()?.winners;
    let playing = game.state().order.in_play();
    let (even, teams) = chances(game.state().teams(), playing, &[0.0; MOST_SEATS]);
    Some(match winners.is_empty() {
        true if teams < 2.0 => [0.0; MOST_SEATS],
        true => even,
        false => std::array::from_fn(|seat| f32::from(winners.contains(Seat(seat as u8)))),
    })
}
