//! Which search fits a game, by what it declares and by what its random games show.

use crate::bots::budget::SECOND;
use crate::bots::model::survey::Survey;
use crate::engine::Simulator;
use crate::rules::{Goal, MoveRule, Rules};
use crate::state::{Schema, Visibility};
use crate::variant::{Leaves, Method};

/// Playouts are out of the question if one takes more than this work.
const DEAREST_PLAYOUT: u64 = SECOND / 200;
/// With so many cells to choose from, alpha-beta does not get deep enough to see what a placed piece is good for.
const MANY_CHOICES: usize = 24;
/// With more choices than this, hints that score both moves and positions do best in a search that is as selective as
/// they are.
const WIDE: usize = 64;

/// The search that is likely to be best, and one that might beat it.
pub struct Prospects {
    pub favourite: Method,
    pub challenger: Option<Method>,
}

impl Prospects {
    pub fn of(simulator: &Simulator, survey: &Survey) -> Self {
        let rules = simulator.rules();
        let schema = simulator.schema();
        let estimating = Method::InformationSets(Leaves::Estimated);
        let has_goal = |is_wanted: fn(&Goal) -> bool| rules.goals.iter().any(is_wanted);
        let is_about_placing = survey.placing.is_some()
            && are_playouts_possible(survey)
            && !has_goal(|goal| matches!(goal, Goal::Line { .. }));
        let is_led_by_hints =
            survey.most_choices > WIDE && !rules.hooks.promising.is_empty() && !rules.hooks.evaluate.is_empty();
        let (favourite, challenger) = if survey.lore.is_some() && !survey.has_long_turns() {
            (Method::Skirmish, None)
        } else if !is_open(schema, rules) {
            (estimating, None)
        } else if is_about_placing && has_goal(|goal| matches!(goal, Goal::Connection(_))) {
            (Method::Rave, None)
        } else if is_about_placing && survey.choices >= MANY_CHOICES && rules.hooks.evaluate.is_empty() {
            (Method::Rave, Some(Method::AlphaBeta))
        } else if is_about_placing {
            (Method::AlphaBeta, Some(Method::Rave))
        } else if is_led_by_hints || survey.has_long_turns() || survey.has_many_dice() {
            (estimating, Some(Method::AlphaBeta))
        } else {
            (Method::AlphaBeta, (schema.seats.len() > 2).then_some(estimating))
        };
        Self { favourite, challenger }
    }

    /// Whether a model that was made for this search is of use here.
    pub fn admit(&self, method: Method) -> bool {
        let is_alike = |own: Method| std::mem::discriminant(&own) == std::mem::discriminant(&method);
        is_alike(self.favourite) || self.challenger.is_some_and(is_alike)
    }
}

pub fn are_playouts_possible(survey: &Survey) -> bool {
    survey.work_per_game <= DEAREST_PLAYOUT && survey.decided >= 0.5
}

/// Whether every seat knows all of the position but what comes of special moves.
fn is_open(schema: &Schema, rules: &Rules) -> bool {
    let is_secret = |visible| matches!(visible, Visibility::Owner | Visibility::Nobody);
    let is_basket = |pile| rules.special_piles.iter().any(|piles| piles.held == pile);
    let paid = rules.shop.as_ref().map(|shop| shop.paid);
    let seat_vars = schema.seat_vars.iter().enumerate().filter(|(index, _)| Some(*index) != paid).map(|(_, var)| var);
    let is_secret_in_play = |rule: &MoveRule| {
        let is_purchase = rules.shop.as_ref().is_some_and(|shop| shop.buy == rule.name || rule.phases == [shop.phase]);
        rule.has_secret() && rule.special.is_none() && !is_purchase
    };
    !rules.has_hidden_pieces
        && !rules.may_hide_any_move()
        && !rules.moves.iter().any(is_secret_in_play)
        && !schema.piles.iter().enumerate().any(|(pile, spec)| is_secret(spec.visible) && !is_basket(pile))
        && !schema.vars.iter().chain(seat_vars).chain(&schema.piece_vars).any(|var| is_secret(var.visible))
}
