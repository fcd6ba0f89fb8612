//! Why a move is not legal, in words.

use super::moves::Moves;
use super::paths::Paths;
use super::trials;
use crate::base::{Error, Result, text};
use crate::engine::play::specials::Obstacle;
use crate::mechanics::shuttling;
use crate::rules::MoveHook;
use crate::script::Reason;
use crate::state::Move;

const MOST_CHOICES_NAMED: usize = 8;

fn spelt(reason: Reason) -> Result<String> {
    Ok(text::clip(&reason.spell()?, 1000))
}

fn credited(check: &MoveHook, reason: Reason) -> Result<String> {
    let reason = spelt(reason)?;
    Ok(check.credit.as_ref().map(|credit| format!("{reason} ({credit})")).unwrap_or(reason))
}

impl Moves<'_> {
    /// Fails with the reason if a move is refused.
    pub fn insist_on(self, action: &Move) -> Result<()> {
        self.refusal(action)?.map_or(Ok(()), |reason| Err(Error::refused(reason)))
    }

    /// Why a move is refused, if it is. A move that lacks arguments is judged on those that it has.
    pub fn refusal(self, action: &Move) -> Result<Option<String>> {
        self.0.judging(|| {
            if let Some(reason) = self.closed_rule(action.rule.into()) {
                return Ok(Some(reason));
            }
            if let Some(precheck) = &self.0.rules().rule(action).precheck
                && let Some(reason) = self.0.consult_with(precheck, None, spelt)?
            {
                return reason.map(Some);
            }
            if let Some(index) = self.first_inadmissible(action)? {
                return self.wrong_argument(action, index).map(Some);
            }
            if let Some(paths) = Paths::after(self.0, action)
                && let Some(reason) = paths.refusal(action)?
            {
                return Ok(Some(reason));
            }
            if let Some(reason) = self.shuttling(action) {
                return Ok(Some(reason));
            }
            self.failed_check(action)
        })
    }

    fn closed_rule(self, index: usize) -> Option<String> {
        let state = self.0.state();
        let rule = &self.0.rules().moves[index];
        let context = self.0.context(&state);
        let schema = &state.schema;
        if state.turn().over {
            Some("the game is over".into())
        } else if !rule.phases.contains(&self.0.phase(&state)) {
            let belongs = text::join(rule.phases.iter().map(|&phase| &schema.phase(phase).name), " or ");
            Some(format!(
                "`{}` is played in phase {belongs}, and this is phase {}",
                rule.name,
                schema.phase(self.0.phase(&state)).name
            ))
        } else {
            Obstacle::to(self.0, &context, index)
                .map(|obstacle| obstacle.explain(&schema.seat(context.mover).title, &rule.name))
        }
    }

    fn wrong_argument(self, action: &Move, index: usize) -> Result<String> {
        let spec = &self.0.rules().rule(action).args[index].spec;
        let state = self.0.state();
        let context = self.0.context(&state);
        let earlier = &action.args()[..index];
        let value = action.args()[index];
        // What the filters admit has been left out by a script's list.
        let Some(word) = spec.spell(&state.schema, value).filter(|_| spec.admits(&context, earlier, value)) else {
            return Ok(spec.explain(&context, earlier, value));
        };
        drop(state);
        let others = self.first_continuations(&action.cut_to(index), MOST_CHOICES_NAMED + 1, |_| true)?;
        let words: Vec<_> =
            others.iter().filter_map(|other| spec.spell(self.0.schema(), other.args()[index])).collect();
        let reason = format!("{} cannot be {word} here", spec.name.to_uppercase());
        let is_worth_listing = (1..=MOST_CHOICES_NAMED).contains(&words.len());
        Ok(if is_worth_listing { format!("{reason}; choose from {}", words.join(", ")) } else { reason })
    }

    fn shuttling(self, action: &Move) -> Option<String> {
        let limit = self.0.rules().rule(action).shuttle_limit.as_ref()?;
        let state = self.0.state();
        let context = self.0.context(&state);
        let reason = shuttling::refusal(context.seen, context.mover, action.ends()?, limit.turns)?;
        Some(format!("{reason} ({})", limit.credit))
    }

    /// Scripts are asked only about a whole move.
    fn failed_check(self, action: &Move) -> Result<Option<String>> {
        let rule = self.0.rules().rule(action);
        if action.args().len() < rule.args.len() {
            return Ok(None);
        }
        for check in &rule.checks {
            if let Some(reason) = self.0.consult(check, action, |reason| credited(check, reason))? {
                return reason.map(Some);
            }
        }
        trials::failed_ensure(self.0, action, credited)?.transpose()
    }
}
