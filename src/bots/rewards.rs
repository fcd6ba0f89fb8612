//! What a position is worth to each seat, on the scale that the whole search uses.

use super::candidates::random_move;
use crate::base::Result;
use crate::engine::Simulator;
use crate::state::{Generator, MOST_SEATS, Seat, State};

/// From 0 for a loss to 1 for a win, for each player.
pub type Rewards = [f32; MOST_SEATS];

pub const DRAW: f32 = 0.5;
/// A mover whose best move so far is worth less than this looks further at once.
pub const DESPERATE: f32 = 0.15;
/// How far from a draw a position that is not over can be. So nothing is as good as a win.
const MOST_UNDECIDED: f32 = 0.45;
/// A playout that is not over by now counts as a draw.
pub const LONGEST_PLAYOUT: usize = 400;

/// Whether a reward is that of a game that is lost.
pub fn is_loss(reward: f32) -> bool {
    reward < DRAW - MOST_UNDECIDED
}

pub fn is_win(reward: f32) -> bool {
    is_loss(1.0 - reward)
}

/// The reward for an advantage in logits. It is never flat, so a bot that is far ahead still makes progress.
pub fn of_advantage(advantage: f32) -> f32 {
    let advantage = advantage.clamp(-1e6, 1e6);
    DRAW + MOST_UNDECIDED * advantage / (2.0 + advantage.abs())
}

/// The rating of a move that has had this mean reward in playouts, which prove nothing.
pub fn short_of_sure(mean: f32) -> f32 {
    mean.clamp(DRAW - MOST_UNDECIDED, DRAW + MOST_UNDECIDED)
}

/// Whether the mover's rivals are all on one team.
pub fn is_duel(state: &State) -> bool {
    let rivals = state.order.in_play().minus(state.teams().of(state.turn().mover));
    rivals.iter().all(|rival| state.teams().of(rival).covers(rivals))
}

/// Whether a result can be proven: nothing is hidden, and what one side wins the other loses.
pub fn is_solvable(simulator: &Simulator) -> bool {
    is_duel(&simulator.state()) && !simulator.rules().has_secrets
}

/// Gives each seat's player that seat's reward. One that is out has lost, unless an ally plays on.
pub fn for_each_seat(simulator: &Simulator, reward: impl Fn(Seat) -> f32) -> Rewards {
    let teams = *simulator.state().teams();
    let playing = simulator.state().order.in_play();
    let seating = *simulator.state().order.seating();
    let mut rewards = [0.0; MOST_SEATS];
    let plays_on = |&seat: &Seat| teams.of(seat).iter().any(|own| playing.contains(own));
    for seat in simulator.schema().all_seats().iter().filter(plays_on) {
        rewards[seating.player_in(seat).index()] = reward(seat);
    }
    rewards
}

/// The rewards of a game that is over. A win is worth `delay` less, and a loss that much more.
pub fn of_result(simulator: &Simulator, delay: f32) -> Option<Rewards> {
    let order = &simulator.state().order;
    let winners = order.seating().players_in(order.verdict()?.winners);
    let reward = |index: usize| if winners.contains(Seat(index as u8)) { 1.0 - delay } else { delay };
    Some(if winners.is_empty() { [DRAW; MOST_SEATS] } else { std::array::from_fn(reward) })
}

/// Plays on at random.
pub fn play_out(simulator: &Simulator, dice: &mut Generator) -> Result<()> {
    for _ in (0..LONGEST_PLAYOUT).take_while(|_| !simulator.is_over()) {
        simulator.play_on(|simulator| random_move(simulator, dice))?;
    }
    Ok(())
}
