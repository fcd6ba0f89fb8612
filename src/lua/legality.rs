//! Which moves are legal, and why one is not. Everything here sees only what the mover sees.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{ArgRule, Host, MoveRule, Power, Stance};
use crate::base::{Error, Result, text};
use crate::moves::{Options, Scene};
use crate::state::{Arg, Move, PhaseId, Seat, State};

/// The most candidates that one move's arguments may make, when they have to be listed.
pub const MOST_CANDIDATES: u64 = 5_000_000;
/// How many candidates share one deadline.
const CANDIDATES_PER_DEADLINE: u64 = 512;

/// A pass over one move's candidates.
struct Walk<'a, F> {
    rule: &'a MoveRule,
    /// How many values to find at a time: few if the walk will probably stop early.
    batch: usize,
    steps: u64,
    visit: F,
}

impl Host {
    #[inline]
    pub fn scene<'a>(&'a self, state: &'a State) -> Scene<'a> {
        let stance = self.stance.get();
        Scene {
            state,
            reaches: &self.rules().reaches,
            mover: stance.supposed.unwrap_or(state.turn().mover),
            viewer: stance.viewer,
        }
    }

    /// Runs `work` through the mover's eyes or, when it is part of another seat's looking, through that seat's.
    #[inline]
    pub fn judging<T>(&self, work: impl FnOnce() -> T) -> T {
        self.begin_work();
        let stance = self.stance.get();
        self.standing(
            Stance { power: Power::Look, viewer: stance.viewer.or_else(|| Some(self.mover())), ..stance },
            work,
        )
    }

    #[inline]
    pub(super) fn phase(&self, state: &State) -> PhaseId {
        if self.stance.get().supposed.is_some() { state.turn().home } else { state.turn().phase }
    }

    /// Why a special move cannot be played now, whatever its arguments.
    #[inline]
    fn special_obstacle(&self, scene: &Scene, index: usize) -> Option<&'static str> {
        let (rules, state) = (self.rules(), scene.state);
        let (rule, special) = (&rules.moves[index], rules.moves[index].special.as_ref()?);
        let pile = rules.special_piles[scene.mover.index()].0;
        if !state.sees_pile(scene.viewer, pile) || !state.items(pile).contains(&special.word) {
            Some("holds no")
        } else if !rule.answers.is_empty() {
            (!state.agenda().held.is_some_and(|held| rule.answers.contains(&held.rule.into())))
                .then_some("has nothing to answer with")
        } else {
            (!rule.free && state.turn().acted && self.stance.get().supposed.is_none())
                .then_some("has begun the turn, which is too late for")
        }
    }

    /// The listed moves of the present phase.
    #[inline]
    pub(super) fn phase_rules(&self) -> &[usize] {
        let state = self.state();
        if state.turn().over { &[] } else { &self.rules().by_phase[self.phase(&state) as usize] }
    }

    /// Whether a move of this phase could be played with the right arguments.
    #[inline(always)]
    pub(super) fn is_open(&self, index: usize) -> Result<bool> {
        let rule = &self.rules().moves[index];
        if rule.special.is_none() && rule.precheck.is_none() { Ok(true) } else { self.meets_conditions(index) }
    }

    fn meets_conditions(&self, index: usize) -> Result<bool> {
        let rule = &self.rules().moves[index];
        if rule.special.is_some() && self.special_obstacle(&self.scene(&self.state()), index).is_some() {
            return Ok(false);
        }
        rule.precheck.as_ref().map_or(Ok(true), |precheck| Ok(self.consult_with(precheck, &[], |_| ())?.is_none()))
    }

    pub fn playable_rules(&self) -> Result<smallvec::SmallVec<[usize; 16]>> {
        let if_open = |&rule: &usize| self.is_open(rule).map(|is_open| is_open.then_some(rule)).transpose();
        self.judging(|| self.phase_rules().iter().filter_map(if_open).collect())
    }

    /// Whether no script's check refuses a move whose arguments are admitted.
    #[inline(always)]
    pub(super) fn passes_checks(&self, action: &Move) -> Result<bool> {
        let rule = self.rules().rule(action);
        if rule.checks.is_empty() && rule.shuttle_limit.is_none() { Ok(true) } else { self.run_checks(action) }
    }

    fn run_checks(&self, action: &Move) -> Result<bool> {
        let MoveRule { checks, shuttle_limit, .. } = self.rules().rule(action);
        if let Some((limit, (from, to))) = shuttle_limit.as_ref().and_then(|limit| Some((limit, action.path()?)))
            && self.state().would_shuttle(self.mover(), from, to, limit.turns)
        {
            return Ok(false);
        }
        for check in checks {
            if self.consult(check, action, |_| ())?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Visits each move that begins as `start` does and whose arguments are admitted; scripts' checks are not run.
    pub(super) fn each_candidate(
        &self,
        start: Move,
        batch: usize,
        visit: impl FnMut(&Move) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        self.walk(&mut Walk { rule: self.rules().rule(&start), batch, steps: 0, visit }, &mut { start })
    }

    fn walk<F: FnMut(&Move) -> Result<ControlFlow<()>>>(
        &self,
        walk: &mut Walk<F>,
        action: &mut Move,
    ) -> Result<ControlFlow<()>> {
        walk.steps += 1;
        if walk.steps.is_multiple_of(CANDIDATES_PER_DEADLINE) {
            self.pace(walk.rule, walk.steps)?;
        }
        let Some(arg) = walk.rule.args.get(action.args().len()) else { return (walk.visit)(action) };
        let (mut options, mut next) = (Options::new(), Some(0));
        while let Some(start) = next {
            options.clear();
            next = self.gather(arg, action.args(), start, walk.batch, &mut options)?;
            for &value in &options {
                action.push(value);
                let flow = self.walk(walk, action)?;
                action.pop();
                if flow.is_break() {
                    return Ok(flow);
                }
            }
        }
        Ok(Continue(()))
    }

    pub(super) fn pace(&self, rule: &MoveRule, steps: u64) -> Result<()> {
        if steps > 2 * MOST_CANDIDATES {
            return Err(too_many(rule));
        }
        self.check_deadline()?;
        self.begin_work();
        crate::base::interrupt::check()
    }

    #[inline]
    pub(super) fn gather(
        &self,
        arg: &ArgRule,
        earlier: &[Arg],
        start: usize,
        batch: usize,
        out: &mut Options,
    ) -> Result<Option<usize>> {
        let Some(among) = &arg.among else {
            return Ok(arg.spec.gather(&self.scene(&self.state()), earlier, start, batch, out));
        };
        let (listed, state) = (self.computed(among, earlier)?, self.state());
        let values = [Arg::Absent].into_iter().chain(listed.into_iter().filter(|&value| value != Arg::Absent));
        out.extend(values.filter(|&value| arg.spec.admits(&self.scene(&state), earlier, value)));
        Ok(None)
    }

    /// A bound on a move's candidates that is known without listing them.
    pub fn candidate_bound(&self, rule: &MoveRule) -> Option<u64> {
        let state = self.state();
        let slots = |arg: &ArgRule| arg.spec.slots(&self.scene(&state)).filter(|_| arg.among.is_none());
        rule.args.iter().try_fold(1, |product: u64, arg| Some(product.saturating_mul(slots(arg)?)))
    }

    pub(super) fn check_listable(&self, rule: &MoveRule) -> Result<()> {
        if self.candidate_bound(rule).is_some_and(|bound| bound > MOST_CANDIDATES) {
            Err(too_many(rule))
        } else {
            Ok(())
        }
    }

    /// Visits each legal move that begins as `start` does.
    pub fn each_legal(&self, start: Move, mut visit: impl FnMut(&Move) -> ControlFlow<()>) -> Result<ControlFlow<()>> {
        self.judging(|| {
            self.each_candidate(start, 8, |action| {
                Ok(if self.passes_checks(action)? { visit(action) } else { Continue(()) })
            })
        })
    }

    /// Adds the legal moves of a rule that is open.
    pub fn add_legal(&self, rule: usize, moves: &mut Vec<Move>) -> Result<()> {
        let add = |action: &Move| {
            moves.push(*action);
            Continue(())
        };
        self.each_legal(Move::new(rule), add).map(drop)
    }

    pub fn legal_moves(&self) -> Result<Vec<Move>> {
        let (mut moves, rules) = (Vec::new(), self.playable_rules()?);
        self.judging(|| rules.iter().try_for_each(|&rule| self.check_listable(&self.rules().moves[rule])))?;
        for rule in rules {
            self.add_legal(rule, &mut moves)?;
        }
        Ok(moves)
    }

    /// Whether the mover has a legal move among those that `counts`.
    pub fn has_move(&self, counts: impl Fn(&MoveRule) -> bool) -> Result<bool> {
        self.judging(|| {
            let witness = &self.witnesses[self.mover().index()];
            let mut visit = |action: &Move| {
                if !self.passes_checks(action)? {
                    return Ok(Continue(()));
                }
                witness.set(Some(*action));
                Ok(Break(()))
            };
            for &rule in self.phase_rules() {
                if !counts(&self.rules().moves[rule]) || !self.is_open(rule)? {
                    continue;
                }
                if let Some(last) = witness.get().filter(|last| usize::from(last.rule) == rule)
                    && self.first_inadmissible(&last)?.is_none()
                    && self.passes_checks(&last)?
                {
                    return Ok(true);
                }
                if self.each_candidate(Move::new(rule), 1, &mut visit)?.is_break() {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// As `has_move`, for a seat whose turn were starting now.
    pub(super) fn could_move(&self, seat: Seat, counts: impl Fn(&MoveRule) -> bool) -> Result<bool> {
        let found = self.standing(Stance { supposed: Some(seat), ..self.stance.get() }, || self.has_move(counts));
        self.publish_mover().and(found)
    }

    /// What a script offers for the next argument of a move, for reading what was typed.
    pub fn offered(&self, action: &Move) -> Result<Vec<Arg>> {
        let among = self.rules().rule(action).args[action.args().len()].among.as_ref();
        among.map_or(Ok(Vec::new()), |among| self.judging(|| self.computed(among, action.args())))
    }

    /// The admitted values for the next argument of a move.
    pub fn next_values(&self, action: &Move) -> Result<Options> {
        let (arg, mut options) = (&self.rules().rule(action).args[action.args().len()], Options::new());
        self.judging(|| self.gather(arg, action.args(), 0, MOST_CANDIDATES as usize, &mut options))?;
        Ok(options)
    }

    pub fn is_legal(&self, action: &Move) -> Result<bool> {
        self.judging(|| {
            let is_timely =
                !self.state().turn().over && self.rules().rule(action).phases.contains(&self.phase(&self.state()));
            Ok(is_timely
                && self.is_open(action.rule.into())?
                && self.first_inadmissible(action)?.is_none()
                && self.passes_checks(action)?)
        })
    }

    /// Whether the arguments that a move has so far are admitted.
    pub fn is_admissible(&self, action: &Move) -> Result<bool> {
        self.judging(|| Ok(self.first_inadmissible(action)?.is_none()))
    }

    /// Why a move is refused, if it is. A move that lacks arguments is judged on those that it has.
    pub fn refusal(&self, action: &Move) -> Result<Option<String>> {
        self.judging(|| {
            let rule = self.rules().rule(action);
            if let Some(reason) = self.closed_rule(action.rule.into()) {
                return Ok(Some(reason));
            }
            let spelt = |reason: &[u8]| text::clip(&String::from_utf8_lossy(reason), 1000);
            if let Some(reason) =
                rule.precheck.as_ref().map_or(Ok(None), |precheck| self.consult_with(precheck, &[], spelt))?
            {
                return Ok(Some(reason));
            }
            if let Some(index) = self.first_inadmissible(action)? {
                let (spec, state, (earlier, rest)) =
                    (&rule.args[index].spec, self.state(), action.args().split_at(index));
                let scene = self.scene(&state);
                return Ok(Some(
                    match spec.spell(&state.schema, rest[0]).filter(|_| spec.admits(&scene, earlier, rest[0])) {
                        Some(word) => format!("{word} is not a possible {} here", spec.name),
                        None => spec.explain(&scene, earlier, rest[0]),
                    },
                ));
            }
            if let Some((limit, (from, to))) = rule.shuttle_limit.as_ref().zip(action.path())
                && let Some(reason) = self.scene(&self.state()).shuttling(from, to, limit.turns)
            {
                return Ok(Some(format!("{reason} ({})", limit.credit)));
            }
            for check in rule.checks.iter().filter(|_| action.args().len() == rule.args.len()) {
                if let Some(reason) = self.consult(check, action, spelt)? {
                    return Ok(Some(check.credit.iter().fold(reason, |reason, rule| format!("{reason} ({rule})"))));
                }
            }
            Ok(None)
        })
    }

    fn closed_rule(&self, index: usize) -> Option<String> {
        let (state, rule) = (self.state(), &self.rules().moves[index]);
        let (scene, schema) = (self.scene(&state), &state.schema);
        if state.turn().over {
            Some("the game is over".into())
        } else if !rule.phases.contains(&self.phase(&state)) {
            let belongs = text::join(rule.phases.iter().map(|&phase| &schema.phase(phase).name), " or ");
            Some(format!(
                "`{}` is played in phase {belongs}, and this is phase {}",
                rule.name,
                schema.phase(self.phase(&state)).name
            ))
        } else {
            self.special_obstacle(&scene, index)
                .map(|obstacle| format!("{} {obstacle} {}", schema.seat(scene.mover).title, rule.name))
        }
    }

    fn first_inadmissible(&self, action: &Move) -> Result<Option<usize>> {
        for (index, (arg, &value)) in self.rules().rule(action).args.iter().zip(action.args()).enumerate() {
            let earlier = &action.args()[..index];
            let is_admitted = arg.spec.admits(&self.scene(&self.state()), earlier, value);
            let among = arg.among.as_ref().filter(|_| is_admitted && value != Arg::Absent);
            if !is_admitted
                || !among
                    .map_or(Ok(true), |among| self.computed(among, earlier).map(|listed| listed.contains(&value)))?
            {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}

fn too_many(rule: &MoveRule) -> Error {
    let message = format!(
        "the arguments of `{}` make more than the limit of {MOST_CANDIDATES} candidates; narrow them with filters",
        rule.name
    );
    rule.place.iter().fold(Error::limit(message), Error::at)
}
