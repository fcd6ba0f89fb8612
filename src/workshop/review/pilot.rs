//! The first part of a review, in which each round of games decides the next.

use std::path::Path;

use super::agenda::Agenda;
use super::condition::{Condition, NOVICE, Strength};
use super::dossier::{Dossier, QUICK_SIMULATIONS, Subject};
use super::play::experiment;
use super::schedule::{self, Fixture};
use crate::base::{Cancel, Error, Result, text};
use crate::bots::Bot;
use crate::engine::{Edition, Engine};
use crate::state::Generator;
use crate::variant::Recipe;
use crate::workshop::lab::Lab;
use crate::workshop::lab::album::SAMPLE;
use crate::workshop::lab::budget::{Budget, work_of};
use crate::workshop::lab::referee::Terms;
use crate::workshop::lab::shards::Shard;
use crate::workshop::lab::sides::share_of;

/// The bots that a review chooses among, by their simulations. Each is about so many times as slow as the one before.
const STRENGTHS: [u32; 5] = [QUICK_SIMULATIONS, 40, 160, 640, 2560];
const SLOWING: u64 = 3;
/// It takes the strongest that can play so many games in a minute. Further minutes buy both games and strength.
const GAMES_IN_ONE_MINUTE: f64 = 1000.0;
const GAMES_TO_GAUGE: u64 = 2;
const GAMES_TO_STEP_UP: u64 = 12;

/// The shares of the budget for the first games of self-play, and for the whole pilot. Every shard has to repeat that,
/// so it is kept to so many minutes.
const SHARE_OF_SAMPLE: f64 = 0.06;
const SHARE_OF_PILOT: f64 = 0.45;
const LONGEST_PILOT: f64 = 2.0;
/// Each round has this share of what has been spent before it, and at least this share of the pilot.
const GROWTH: f64 = 0.4;
const SMALLEST_ROUND: f64 = 0.1;

/// One opening is tried for each so many games that the budget pays for.
const GAMES_FOR_AN_OPENING: f64 = 60.0;
const MOST_OPENINGS: usize = 50;

pub struct Pilot<'a> {
    engine: Engine,
    terms: &'a Terms,
    budget: Budget,
    lab: Lab<'a>,
    dossier: Dossier,
    /// The share of the budget that is used up.
    spent: f64,
}

impl<'a> Pilot<'a> {
    pub fn new(recipe: &Recipe, terms: &'a Terms, budget: Budget, lab: Lab<'a>) -> Result<Self> {
        let engine = Engine::load(recipe, Path::new(""), &Cancel::default())?;
        engine.stop_printing();
        engine.obey(lab.cancel);
        let bot = given_bot(&engine, terms)?.unwrap_or(Bot::Search(Some(STRENGTHS[0])));
        let dossier = Dossier::new(Subject::new(&engine, bot));
        Ok(Self { engine, terms, budget, lab, dossier, spent: 0.0 })
    }

    /// Unless a bot is given, it finds the strongest that can play games enough.
    pub fn choose_bot(&mut self) -> Result<()> {
        self.lab.progress.remark("learning the game");
        self.gauge(self.dossier.subject.bot)?;
        if !self.terms.bots.is_empty() {
            return Ok(());
        }
        let games = (GAMES_IN_ONE_MINUTE * self.budget.minutes().sqrt()) as u64;
        let affordable = self.budget.work / games.max(self.budget.games.unwrap_or(1));
        for simulations in STRENGTHS.into_iter().skip(1) {
            let has_room = |pilot: &Self| pilot.work_of_a_game().saturating_mul(SLOWING) <= affordable;
            // The first games may have been short ones.
            if has_room(self) {
                self.play_self(GAMES_TO_STEP_UP)?;
            }
            if !has_room(self) {
                break;
            }
            self.gauge(Bot::Search(Some(simulations)))?;
        }
        Ok(())
    }

    pub fn take_bot_of(&mut self, other: &Self) -> Result<()> {
        self.gauge(other.dossier.subject.bot)
    }

    /// Begins the dossier afresh with a bot, and sees how much work its games take.
    fn gauge(&mut self, bot: Bot) -> Result<()> {
        self.dossier = Dossier::new(Subject::new(&self.engine, bot));
        // Games that are thrown away do not count among those that were asked for.
        if self.budget.games.is_some() {
            self.spent = 0.0;
        }
        self.play_self(GAMES_TO_GAUGE)
    }

    /// Goes on with self-play until that has so many games.
    fn play_self(&mut self, games: u64) -> Result<()> {
        let series = self.dossier.open(Condition::SelfPlay, Strength::Stronger);
        let played = self.dossier.matches[series].records.len() as u64;
        self.play_metered((played..games).map(|number| Fixture { series, number }).collect())
    }

    /// Of self-play. It is as much as can be if no game has been finished.
    fn work_of_a_game(&self) -> u64 {
        self.dossier.work_of_a_game().unwrap_or(u64::MAX)
    }

    /// How many such games the whole budget would pay for.
    fn affordable_games(&self) -> f64 {
        1.0 / self.budget.share_for(self.work_of_a_game())
    }

    pub fn explore(&mut self) -> Result<()> {
        self.lab.progress.remark("looking for flaws");
        self.play_sample()?;
        self.open_matches()?;
        let longest = work_of(LONGEST_PILOT) as f64 / self.work_of_a_game() as f64;
        let end = SHARE_OF_PILOT.min(longest / self.affordable_games());
        while self.spent < end && !self.lab.cancel.is_cancelled() {
            let share = (GROWTH * self.spent).max(SMALLEST_ROUND * end).min(end - self.spent);
            let fixtures = schedule::next_games(&mut self.dossier, self.budget, share);
            if fixtures.is_empty() {
                break;
            }
            self.play_metered(fixtures)?;
        }
        Ok(())
    }

    /// The first games of self-play show how long a game is, and whether the bots repeat themselves.
    fn play_sample(&mut self) -> Result<()> {
        self.take_measure();
        self.play_self(((SHARE_OF_SAMPLE * self.affordable_games()) as u64).min(SAMPLE))?;
        self.take_measure();

        let series = self.dossier.open(Condition::SelfPlay, Strength::Stronger);
        let played = &mut self.dossier.matches[series];
        let variety = share_of(played.games().map(|record| (&record.result, 0.0)));
        if variety.games > 1 && 2 * variety.effective_games <= variety.games {
            self.dossier.subject.has_slips = true;
            for record in played.records.values_mut() {
                record.result.signature = record.result.signature.counted_in_full();
            }
        }
        Ok(())
    }

    fn take_measure(&mut self) {
        let games = || self.dossier.games(&Condition::SelfPlay, Strength::Stronger);
        let usual_length = games().map(|record| record.lead.length).sum::<usize>() / games().count().max(1);
        let most_turns = games().map(|record| record.turns).max().unwrap_or(0);
        self.dossier.subject = Subject { usual_length, most_turns, ..self.dossier.subject.clone() };
    }

    fn open_matches(&mut self) -> Result<()> {
        let subject = &self.dossier.subject;
        let agenda = Agenda {
            engine: &self.engine,
            sides: &subject.sides,
            games: self.dossier.matches.iter().flat_map(|played| played.album.sample()).collect(),
            dice: Generator::new(self.terms.seed),
        };
        let most_openings = ((self.affordable_games() / GAMES_FOR_AN_OPENING) as usize).min(MOST_OPENINGS);
        let Some(swap) = self.lab.unless_cancelled(agenda.swap())? else { return Ok(()) };
        let Some(tests) = self.lab.unless_cancelled(agenda.conditions(most_openings))? else { return Ok(()) };

        let among_equals = text::distinct([Condition::SelfPlay, subject.usual_condition()]);
        let rungs = [Bot::Random, NOVICE, subject.bot_of(Strength::Weaker)].into_iter().chain(subject.expert());
        let ladder = rungs.map(Condition::Rival);
        for condition in among_equals.iter().cloned().chain(ladder).chain(tests) {
            self.dossier.open(condition, Strength::Stronger);
        }
        for condition in among_equals {
            self.dossier.open(condition, Strength::Weaker);
        }
        self.dossier.subject.swap = swap;
        Ok(())
    }

    fn play_metered(&mut self, fixtures: Vec<Fixture>) -> Result<()> {
        let games = self.affordable_games() * (1.0 - self.spent);
        self.lab.progress.expect((games as u64).clamp(fixtures.len() as u64, 10 * fixtures.len().max(400) as u64));
        self.play(&fixtures, Shard::WHOLE, true)
    }

    /// Plays one shard of the games that the rest of the budget pays for.
    pub fn play_the_rest(mut self, shard: Shard) -> Result<(Dossier, Edition)> {
        if !self.lab.cancel.is_cancelled() {
            let fixtures = schedule::next_games(&mut self.dossier, self.budget, 1.0 - self.spent);
            self.lab.progress.remark("playing what is still in doubt");
            self.lab.progress.expect(shard.share_of(fixtures.len() as u64));
            self.play(&fixtures, shard, false)?;
        }
        Ok((self.dossier, self.engine.edition))
    }

    fn play(&mut self, fixtures: &[Fixture], shard: Shard, is_metering: bool) -> Result<()> {
        let (edition, terms, cancel) = (&self.engine.edition, self.terms, self.lab.cancel);
        let Dossier { subject, matches } = &self.dossier;
        let load = || Engine::of_edition(edition, cancel);
        let play = |engine: &Engine, fixture: &Fixture| {
            experiment::play(engine, terms, subject, &matches[fixture.series], fixture.number, is_metering)
        };
        for (fixture, played) in self.lab.play_round(fixtures, shard, load, play)? {
            let series = &mut self.dossier.matches[fixture.series];
            series.records.insert(fixture.number, played.record);
            if let Some(game) = &played.kept {
                series.album.offer(game);
            }
            if is_metering {
                series.expense.note(played.work);
                self.spent += self.budget.share_for(played.work);
            }
        }
        Ok(())
    }
}

/// The one that `--bot` gives to every seat, if it is used.
fn given_bot(engine: &Engine, terms: &Terms) -> Result<Option<Bot>> {
    match text::distinct(Bot::assign(engine.schema(), &terms.bots)?)[..] {
        [Some(bot)] if bot.simulations().is_some_and(|simulations| simulations < 2) => Err(Error::syntax(format!(
            "a review compares its bot with weaker ones, and none is weaker than {bot}; give at least search:2"
        ))),
        [bot] => Ok(bot),
        _ => Err(Error::syntax(
            "a review has the same bot in every seat, so `--bot` takes only a kind, such as search:50",
        )),
    }
}
