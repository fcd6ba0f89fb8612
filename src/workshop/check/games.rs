//! The games that `check` plays, and what it watches for in them.

use std::collections::BTreeSet;

use super::sightings::{self, Sightings};
use super::{Problem, Report, secrecy};
use crate::base::{Error, ErrorKind, Result, text};
use crate::bots::Bot;
use crate::engine::{ChangedLocal, Engine};
use crate::picture::Picture;
use crate::record::MovesSeen;
use crate::state::{Generator, Move, mix};
use crate::workshop::reproduction;

/// Moves that are watched closely in one game, and in all of them together.
const WATCHED_PER_GAME: usize = 600;
const WATCHED_PER_ORDERED_GAME: usize = 150;
/// A game that lasts longer than this is taken not to end.
const LONGEST_GAME: usize = 30_000;
/// How many games are played to their end, or to that length.
const FULL_GAMES: usize = 3;
const MOVES_PER_PROBE: usize = 12;
const FIRST_WITH_SECRETS: usize = 60;
const MOVES_PER_HINT: usize = 150;
const HINT_SIMULATIONS: u32 = 4;

struct Watch<'a> {
    engine: &'a Engine,
    dice: Generator,
    /// What would be typed to come here. The last line is the one under way.
    steps: Vec<String>,
    seen: MovesSeen,
    sightings: Sightings,
    times_played: Vec<usize>,
    /// Leaks, and moves that cannot be typed.
    findings: Vec<Error>,
    changed_local: Option<ChangedLocal>,
}

impl Watch<'_> {
    /// Runs something that is no step of the game, so that it is the last line only if it fails.
    fn aside<T>(&mut self, typed: String, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.steps.push(typed);
        let result = work(self)?;
        self.steps.pop();
        Ok(result)
    }

    fn hand_out_specials(&mut self) {
        let rules = self.engine.rules();
        let schema = self.engine.schema();
        for seat in schema.all_seats().iter() {
            for (rule, special) in rules.specials() {
                self.engine.grant(seat, special.word);
                self.steps.push(format!(":give {} {}", schema.seat(seat).name, rule.name));
            }
        }
    }

    /// Uniform play would hardly ever try a move that has few forms, so some games choose the sort of move first.
    fn choose(&mut self, favours_rare: bool) -> Result<Option<Move>> {
        let rules = self.engine.moves().playable_rules()?;
        if favours_rare && !rules.is_empty() && self.dice.below(4) == 0 {
            let rule = rules[self.dice.index(rules.len())];
            if let Some(action) = self.engine.sampler().finish(Move::new(rule), 8, &mut self.dice)? {
                return Ok(Some(action));
            }
        }
        self.engine.sampler().random_move(&mut self.dice)
    }

    /// Does what a person might do between moves.
    fn probe(&mut self, seed: u64, number: usize) -> Result<()> {
        let engine = self.engine;
        let mover = engine.state().turn().mover;
        self.aside(format!(":as {}\n:show", engine.schema().seat(mover).name), |_| {
            Picture::new(engine, Some(mover)).map(drop)
        })?;
        let cell = engine.schema().grid.cells().nth(self.dice.index(engine.schema().grid.cells().len()));
        if let Some(cell) = cell {
            self.aside(format!(":inspect {}", engine.schema().grid.name(cell)), |_| {
                engine.remarks().describe(None, cell)
            })?;
        }
        for kind in engine.schema().kinds.iter().filter(|_| number == MOVES_PER_HINT) {
            self.aside(format!(":help {}", kind.name), |_| engine.remarks().explain(None, kind))?;
        }
        if number.is_multiple_of(MOVES_PER_HINT) {
            // With the dice that `hint` would have, so that an error in the look-ahead comes up again.
            self.aside(format!(":hint {HINT_SIMULATIONS}"), |watch| {
                Bot::Search(Some(HINT_SIMULATIONS)).choose(engine, watch.seen.dice(seed, mover))
            })?;
        }
        Ok(())
    }

    /// Plays one game, and says how many moves it had.
    fn game(&mut self, seed: u64, index: usize, longest: usize) -> Result<usize> {
        let engine = self.engine;
        self.steps.clear();
        self.seen = MovesSeen::default();
        engine.start(seed)?;
        if index % 2 == 1 {
            self.hand_out_specials();
        }
        for number in 0..longest {
            engine.check_cancelled()?;
            if engine.is_over() {
                return Ok(number);
            }
            let is_watched = number < WATCHED_PER_GAME;
            let is_thorough = is_watched && number.is_multiple_of(MOVES_PER_PROBE / 2);
            let untypeable = self.aside(":moves".into(), |watch| watch.sightings.look(engine, is_thorough))?;
            self.findings.extend(untypeable);
            let Some(action) = self.aside(":moves".into(), |watch| watch.choose(index % 2 == 1))? else {
                engine.end_stalemate()?;
                return Ok(number);
            };
            let times_played = &mut self.times_played[usize::from(action.rule)];
            *times_played += 1;
            // A secret argument can be probed only where another was possible.
            let first_few = if engine.rules().rule(&action).has_secret() { FIRST_WITH_SECRETS } else { 1 };
            let is_new = *times_played <= first_few;
            self.sightings.note_played(&action);
            self.steps.push(engine.reader().spell(&action));
            self.findings.extend(is_watched.then(|| sightings::misreading(engine, &action)).flatten());
            self.seen.note(engine.rules().rule(&action).secret, engine.state().turn().mover);
            let is_unusual = is_new || engine.rules().rule(&action).special.is_some();
            if is_watched
                && engine.rules().has_secrets
                && (is_unusual || number % MOVES_PER_PROBE == index % MOVES_PER_PROBE)
            {
                self.findings.extend(secrecy::probe(engine, &action, &mut self.dice)?);
            }
            if is_watched {
                engine.play_aloud(&action)?;
                self.changed_local = self.changed_local.take().or(engine.locals().changed()?);
            } else {
                engine.play(&action)?;
            }
            if is_watched && !engine.is_over() && (number + 1).is_multiple_of(MOVES_PER_PROBE / 2) {
                self.probe(seed, number + 1 + MOVES_PER_HINT - MOVES_PER_PROBE / 2)?;
            }
        }
        Ok(longest)
    }
}

pub fn play(engine: &Engine, seed: u64, games: usize, report: &mut Report) -> Result<()> {
    let rules = engine.rules();

    let mut watch = Watch {
        engine,
        dice: Generator::new(seed),
        steps: Vec::new(),
        seen: MovesSeen::default(),
        sightings: Sightings::new(engine),
        times_played: vec![0; rules.moves.len()],
        findings: Vec::new(),
        changed_local: None,
    };
    let mut reported = BTreeSet::new();
    let mut endless = 0;
    let mut stalemates = 0;
    let mut budget = games * WATCHED_PER_ORDERED_GAME;
    for index in 0..games {
        let game_seed = mix(&[seed, index as u64]) % 1_000_000;
        let longest = if index < FULL_GAMES { LONGEST_GAME } else { WATCHED_PER_GAME };
        let played = watch.game(game_seed, index, longest);
        let length = played.as_ref().map_or(watch.steps.len(), |length| *length);
        report.games += 1;
        report.moves += length;
        endless += usize::from(length == LONGEST_GAME && !engine.is_over());
        stalemates += usize::from(played.is_ok() && engine.has_ended_in_stalemate());
        let mut is_new =
            |error: &Error| reported.insert(error.place().map_or_else(|| error.message().into(), ToString::to_string));
        let was_stopped = played.as_ref().is_err_and(|error| error.kind() == ErrorKind::Limit);
        if let Some(error) = played.err().filter(&mut is_new) {
            engine.check_cancelled()?;
            let steps: Vec<String> = watch.steps.iter().flat_map(|step| step.lines()).map(String::from).collect();
            let (error, scenario) =
                reproduction::write(&engine.variant.name, &engine.edition, game_seed, &steps, error);
            report.problems.push(Problem { error, scenario });
        }
        let changed_local = watch.changed_local.take().or(engine.locals().changed()?);
        let kept = changed_local.map(ChangedLocal::into_error).filter(|error| reported.insert(error.message().into()));
        let subject = |finding: &Error| finding.message().split_inclusive('`').take(2).collect();
        let findings = watch.findings.drain(..).filter(|finding| reported.insert(subject(finding)));
        report.problems.extend(kept.into_iter().chain(findings).map(|error| Problem { error, scenario: None }));

        budget = budget.saturating_sub(length.min(WATCHED_PER_GAME));
        if was_stopped || (budget == 0 && index >= FULL_GAMES) {
            break;
        }
    }
    report.warnings.extend(engine.doubts());
    if report.problems.is_empty() {
        report.warnings.extend(watch.sightings.warnings(engine));
    }
    if endless > 0 {
        report.warnings.push(format!(
            "{endless} of {} random games did not end within {LONGEST_GAME} moves",
            FULL_GAMES.min(report.games)
        ));
    }
    if stalemates > 0 {
        report.warnings.push(format!(
            "{} did not end by the rules: a seat had no legal move, which counts as a draw",
            text::count(stalemates, "game")
        ));
    }
    Ok(())
}
