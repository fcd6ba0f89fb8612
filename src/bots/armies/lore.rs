//! All that is found out about a game of armies before it is played.

use super::fights::Fights;
use super::gaits::Gaits;
use super::objectives::{self, Objective};
use super::stage;
use crate::base::Result;
use crate::bots::candidates;
use crate::engine::Simulator;
use crate::state::Generator;

/// Beyond these, the experiments would take too long.
const MOST_KINDS: usize = 40;
const LARGEST_AREA: usize = 900;
const LONGEST_SETUP: usize = 1000;
/// An army has at least so many pieces that can move.
const LEAST_MOBILE: usize = 2;

pub struct Lore {
    pub gaits: Gaits,
    pub fights: Fights,
    pub objectives: Vec<Objective>,
}

impl Lore {
    /// `None` if the game is not one of hidden armies.
    pub fn discover(simulator: &Simulator) -> Result<Option<Self>> {
        let schema = simulator.schema();
        let is_plain = !schema.has_stacks && !schema.has_large_pieces && schema.grid.points().is_none();
        let is_small = schema.kinds.len() <= MOST_KINDS && schema.grid.area() <= LARGEST_AREA;
        if !simulator.rules().has_hidden_pieces || simulator.rules().reaches.moves.kinds == 0 || !is_plain || !is_small
        {
            return Ok(None);
        }
        match simulator.in_new_game(0, |game| Self::discover_in(game, &mut Generator::new(0))) {
            // A fault in some other game is no reason to stop this one. If it can happen here, the search will meet it.
            Err(error) if !error.is_interruption() => Ok(None),
            outcome => outcome,
        }
    }

    fn discover_in(game: &Simulator, dice: &mut Generator) -> Result<Option<Self>> {
        play_the_setup(game, dice)?;
        let seats = game.state().order.in_play();
        let has_armies = seats.iter().all(|seat| stage::mobile_pieces(game, seat).len() >= LEAST_MOBILE);
        if !has_armies || game.is_over() || !game.state().order.is_play() {
            return Ok(None);
        }
        let gaits = Gaits::new(&game.state(), &game.rules().reaches.moves);
        let Some(fights) = Fights::discover(game, &gaits, dice)? else { return Ok(None) };
        let objectives = objectives::discover(game, &gaits, &fights)?;
        Ok(Some(Self { gaits, fights, objectives }))
    }
}

fn play_the_setup(game: &Simulator, dice: &mut Generator) -> Result<()> {
    let is_setting_up = || !game.is_over() && (!game.state().order.is_play() || game.state().turn().is_asking());
    for _ in (0..LONGEST_SETUP).take_while(|_| is_setting_up()) {
        game.check_cancelled()?;
        let action = candidates::prescribed_or_random(game, dice)?;
        candidates::play_or_end(game, action)?;
    }
    Ok(())
}
