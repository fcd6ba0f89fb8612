//! Plays one numbered game between bots, with the special moves bought or dealt.

use serde::{Deserialize, Serialize};

use super::deals::{Deal, DealtGame, Ware};
use super::lead::{Lead, LeadTracker};
use super::lineup::{Lineup, Rotated, has_choice};
use super::sides::{GameResult, Sides};
use super::variety::Signature;
use crate::base::{Error, Result, hash, text};
use crate::bots::{Bot, Choice, SECOND};
use crate::engine::{Edition, Engine};
use crate::record::MovesSeen;
use crate::state::{Generator, Move, Seat, SeatSet, Word, mix};
use crate::workshop::reproduction;

pub const USUAL_MAX_TURNS: u32 = 5000;
/// Ends a game whose turns never do.
const MOST_MOVES_IN_A_TURN: u32 = 20_000;
/// In so many games of a run the scripts' locals are looked at after each move. That costs more than a random move does,
/// so in the others it is done only for a bot that thinks, and at the end.
const CLOSELY_WATCHED_GAMES: u64 = 10;
const TRIES_FOR_A_SAMPLE: usize = 8;
const MOST_MOVES_TRIED: usize = 1000;
/// About what a move costs that the meter does not count: making a view, and watching the scripts' locals.
const WORK_OF_A_MOVE: u64 = SECOND / 20_000;

/// How the games of a run are played.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub seed: u64,
    pub max_turns: u32,
    /// Each as `SEAT=KIND`.
    pub bots: Vec<String>,
    /// Whether the bots move on one seat with each game.
    pub rotates: bool,
    /// Each as `SEAT=NAME,NAME`.
    pub purchases: Vec<String>,
}

pub struct Referee<'a> {
    engine: &'a Engine,
    terms: &'a Terms,
    pub bots: Vec<Bot>,
    pub sides: Sides,
    is_metering: bool,
    /// The moves that each seat makes in the shop, where they are fixed.
    purchases: Vec<Option<Vec<String>>>,
    specials: Vec<(&'a str, Word)>,
}

pub struct Outcome {
    pub number: u64,
    pub seed: u64,
    /// The winners, each known by the seat in which they began, and the reason; `None` if the game was cut off.
    pub verdict: Option<(SeatSet, String)>,
    pub moves: Vec<(Seat, Move)>,
    /// How many of each special move the seats had when play began.
    pub bought: Vec<u64>,
    /// How many seats the bots had moved on.
    pub rotation: usize,
    pub result: GameResult,
    pub lead: Lead,
    pub turns: u32,
    /// Whether dice have had a say in it, or its result was proven from the first choice.
    is_beyond_taste: bool,
    /// By the meter, if that was running.
    pub work: u64,
}

impl Outcome {
    pub fn winners(&self) -> SeatSet {
        self.verdict.as_ref().map_or(SeatSet::NONE, |(winners, _)| *winners)
    }

    /// Its result, whose repeats count in full where they are no matter of the bots' taste.
    pub fn as_evidence(&self) -> GameResult {
        let signature = self.result.signature;
        let signature = if self.is_beyond_taste { signature.counted_in_full() } else { signature };
        GameResult { signature, ..self.result.clone() }
    }
}

/// An error, with what would be typed to meet it if it has come up in a game.
pub struct Failure {
    error: Error,
    game: Option<Box<FailedGame>>,
}

struct FailedGame {
    edition: Edition,
    seed: u64,
    steps: Vec<String>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, game: None }
    }
}

impl Failure {
    pub fn report(self) -> Error {
        let is_no_fault = self.error.place().is_none() && self.error.is_refusal();
        let Some(game) = self.game.filter(|_| !is_no_fault) else { return self.error };
        let name = crate::variant::stem(&game.edition.recipe.variant);
        reproduction::write(&name, &game.edition, game.seed, &game.steps, self.error).0
    }
}

/// A game under way.
struct Sitting {
    number: u64,
    seed: u64,
    /// Each seat's copies of each special move, where they are dealt and nobody shops.
    dealt: Option<Vec<Vec<u8>>>,
    moves: Vec<(Seat, Move)>,
    /// What was being done, if not the last of the moves.
    doing: Option<String>,
    lead: LeadTracker,
    /// How many of each special move the seats had when play began.
    bought: Option<Vec<u64>>,
    had_choice: bool,
    /// Whether the first move that a bot rated had a proven result.
    was_proven: Option<bool>,
    has_rolled: bool,
    /// The bots that have learned the game, where its work is counted.
    learners: Vec<Bot>,
    work: u64,
}

impl<'a> Referee<'a> {
    /// Seats to which the terms give no bot get `usual_bot`.
    pub fn new(engine: &'a Engine, terms: &'a Terms, usual_bot: Bot) -> Result<Self> {
        let schema = engine.schema();
        let rules = engine.rules();
        engine.stop_printing();
        let mut purchases: Vec<Option<Vec<String>>> = vec![None; schema.seats.len()];
        let mut usual_basket = None;
        for flag in &terms.purchases {
            let (seat, names) =
                flag.split_once('=').ok_or_else(|| Error::syntax("`--buy` is written SEAT=NAME,NAME"))?;
            let names = names.split(',').map(str::trim).filter(|name| !["", "none"].contains(name));
            let specials = names
                .map(|name| Ok(rules.moves[rules.find_special(name)?].name.clone()))
                .collect::<Result<Vec<_>>>()?;
            let basket =
                if seat == "all" { &mut usual_basket } else { &mut purchases[schema.find_seat(seat)?.index()] };
            basket.get_or_insert_default().extend(specials);
        }
        let purchases = purchases.into_iter().map(|own| own.or(usual_basket.clone())).collect();
        let bots = Bot::assign(schema, &terms.bots)?.into_iter().map(|bot| bot.unwrap_or(usual_bot)).collect();
        let specials = rules.specials().map(|(rule, special)| (&*rule.name, special.word)).collect();
        Ok(Self { engine, terms, bots, sides: Sides::of(schema), is_metering: false, purchases, specials })
    }

    /// Whether games are to count their work, which slows the scripts.
    pub fn metering(self, is_metering: bool) -> Self {
        Self { is_metering, ..self }
    }

    /// For each seat.
    pub fn bot_names(&self) -> Vec<String> {
        self.bots.iter().map(Bot::to_string).collect()
    }

    pub fn wares(&self) -> Vec<Ware> {
        let specials = self.engine.rules().specials();
        specials
            .map(|(rule, special)| Ware {
                name: rule.name.clone(),
                price: special.price,
                most_dealt: special.most_dealt(),
            })
            .collect()
    }

    /// A game in which the seats shop.
    pub fn play(&self, number: u64) -> Result<Outcome, Failure> {
        self.play_with(number, &mut self.usual_lineup(number))
    }

    /// The same, by other players than those of the terms.
    pub fn play_with(&self, number: u64, lineup: &mut dyn Lineup) -> Result<Outcome, Failure> {
        let mut sitting = self.sitting(number);
        let outcome = self.engine.start(sitting.seed).and_then(|()| self.game(&mut sitting, lineup));
        outcome.map_err(|error| self.failure(error, &sitting))
    }

    pub fn play_dealt(&self, number: u64) -> Result<DealtGame, Failure> {
        let mut sitting = self.sitting(number);
        let baskets = self.engine.start_dealt(sitting.seed).map_err(|error| self.failure(error, &sitting))?;
        sitting.dealt = Some(baskets.clone());
        let outcome = self.game(&mut sitting, &mut self.usual_lineup(number));
        let outcome = outcome.map_err(|error| self.failure(error, &sitting))?;

        let mut unplayed = baskets.clone();
        let mut played = vec![0; self.specials.len()];
        for (seat, action) in &outcome.moves {
            let word = self.engine.rules().rule(action).special.as_ref().map(|special| special.word);
            if let Some(special) = self.specials.iter().position(|(_, own)| Some(*own) == word)
                && unplayed[seat.index()][special] > 0
            {
                unplayed[seat.index()][special] -= 1;
                played[special] += 1;
            }
        }
        // Special moves stay with their seat.
        let winners = self.engine.state().order.seating().seats_of(outcome.winners());
        let has_won = self.engine.schema().all_seats().iter().map(|seat| winners.contains(seat)).collect();
        Ok(DealtGame {
            deal: Deal { copies: baskets.concat(), has_won },
            played,
            was_cut_off: outcome.verdict.is_none(),
            signature: outcome.result.signature,
            work: outcome.work,
        })
    }

    fn usual_lineup(&self, number: u64) -> Rotated<'_> {
        let rotation = if self.terms.rotates { (number % self.bots.len() as u64) as usize } else { 0 };
        Rotated { bots: &self.bots, rotation }
    }

    fn sitting(&self, number: u64) -> Sitting {
        Sitting {
            number,
            seed: mix(&[self.terms.seed, number]) >> 11,
            dealt: None,
            moves: Vec::new(),
            doing: None,
            lead: LeadTracker::new(self.sides.count()),
            bought: None,
            had_choice: false,
            was_proven: None,
            has_rolled: false,
            learners: Vec::new(),
            work: 0,
        }
    }

    fn failure(&self, error: Error, sitting: &Sitting) -> Failure {
        let mut steps = Vec::new();
        for (seat, basket) in self.engine.schema().seats.iter().zip(sitting.dealt.iter().flatten()) {
            for ((name, _), &copies) in self.specials.iter().zip(basket) {
                steps.extend((0..copies).map(|_| format!(":give {} {name}", seat.name)));
            }
        }
        steps.extend(sitting.moves.iter().map(|(_, action)| self.engine.reader().spell_past(action)));
        steps.extend(sitting.doing.clone());
        let game = FailedGame { edition: self.engine.edition.clone(), seed: sitting.seed, steps };
        Failure { error, game: Some(game.into()) }
    }

    /// The next of a seat's fixed moves in the shop.
    fn fixed_purchase(&self, sitting: &Sitting, mover: Seat, made: &mut usize) -> Result<Option<Move>> {
        let engine = self.engine;
        let Some(shop) = engine.rules().shop.as_ref().filter(|_| engine.shopper().is_shopping()) else {
            return Ok(None);
        };
        if sitting.dealt.is_some() {
            return engine.shopper().exit();
        }
        let Some(wanted) = &self.purchases[mover.index()] else { return Ok(None) };
        let line = wanted.get(*made).map_or_else(|| shop.leave.clone(), |special| format!("{} {special}", shop.buy));
        *made = if *made < wanted.len() { *made + 1 } else { 0 };
        let action = engine.reader().read_move(&line)?;
        engine.moves().insist_on(&action).map_err(|error| {
            error.context(format!("`--buy` cannot have {} {line}", engine.schema().seat(mover).name))
        })?;
        Ok(Some(action))
    }

    /// How many of each special move the seats hold between them.
    fn held(&self) -> Vec<u64> {
        let state = self.engine.state();
        let piles = &self.engine.rules().special_piles;
        let items = || piles.iter().flat_map(|piles| state.piles.items(piles.held));
        self.specials.iter().map(|(_, word)| items().filter(|&item| item == word).count() as u64).collect()
    }

    /// Tries one move, of a sort that is chosen by lot. A bot that has hints may never try some sorts, and so miss their errors.
    fn try_a_sample(&self, sitting: &mut Sitting) -> Result<()> {
        let engine = self.engine;
        let rules = engine.moves().playable_rules()?;
        let dice = &mut Generator::new(mix(&[sitting.seed, sitting.moves.len() as u64]));
        let Some(&rule) = rules.get(dice.index(rules.len())) else { return Ok(()) };
        let Some(action) = engine.sampler().finish(Move::new(rule), TRIES_FOR_A_SAMPLE, dice)? else { return Ok(()) };
        engine.trying(|| engine.play(&action)).inspect_err(|_| sitting.doing = Some(engine.reader().spell(&action)))
    }

    /// A bot has done without a sort of move that failed as it looked ahead. One that fails now shows that again.
    fn failing_move(&self, rule: Option<usize>) -> Option<String> {
        let engine = self.engine;
        let legal = rule.and_then(|rule| engine.moves().first_legal(Move::new(rule), MOST_MOVES_TRIED).ok());
        let fails = |action: &Move| {
            engine.moves().is_legal(action).unwrap_or(false) && engine.trying(|| engine.play(action)).is_err()
        };
        legal.into_iter().flatten().find(fails).map(|action| engine.reader().spell(&action))
    }

    /// The mover's next move, unless it has none.
    fn choice(&self, sitting: &mut Sitting, lineup: &mut dyn Lineup, dice: Generator) -> Result<Option<Choice>> {
        if !self.is_metering {
            return lineup.choose(self.engine, dice);
        }
        // Whether a lesson is in the cache must not change the count.
        let bot = lineup.bot(self.engine);
        if !sitting.learners.contains(&bot) {
            bot.learn(self.engine)?;
            sitting.learners.push(bot);
        }
        let (choice, work) = self.engine.metered(|| lineup.choose(self.engine, dice));
        sitting.work += work + WORK_OF_A_MOVE;
        choice
    }

    /// Notes what a bot thinks of its move.
    fn hear_opinion(&self, sitting: &mut Sitting, choice: &Choice) {
        let Some(rating) = choice.best.rating else { return };
        sitting.was_proven.get_or_insert(choice.best.is_proven);
        let order = &self.engine.state().order;
        let playing = order.seating().players_in(order.in_play());
        let is_playing = |side: usize| self.sides.players(side).iter().any(|player| playing.contains(player));
        sitting.lead.note(self.sides.of_player(order.player()), rating, is_playing);
    }

    /// Plays the game that has been started.
    fn game(&self, sitting: &mut Sitting, lineup: &mut dyn Lineup) -> Result<Outcome> {
        let engine = self.engine;
        let rules = engine.rules();
        let mut seen = MovesSeen::default();
        let mut made = 0;
        let mut turn = 0;
        let mut moves_in_turn = 0;
        let mut is_watched = true;
        while let Some(mover) = engine.to_move() {
            let number = engine.state().turn().number;
            moves_in_turn = if number == turn { moves_in_turn + 1 } else { 0 };
            turn = number;
            if number > 0 && sitting.bought.is_none() {
                sitting.bought = Some(self.held());
            }
            if number > self.terms.max_turns || moves_in_turn > MOST_MOVES_IN_A_TURN || lineup.has_given_up() {
                break;
            }
            engine.check_cancelled()?;
            let bot = lineup.bot(engine);
            let choice = match self.fixed_purchase(sitting, mover, &mut made).transpose() {
                Some(fixed) => fixed.map(|action| Some(Choice::outright(action, None))),
                None => self.choice(sitting, lineup, seen.dice(sitting.seed, mover)),
            };
            let Some(choice) = choice.inspect_err(|_| sitting.doing = Some(probe(bot)))? else {
                engine.end_stalemate()?;
                break;
            };
            if bot != Bot::Random && !rules.hooks.promising.is_empty() {
                self.try_a_sample(sitting)?;
            }
            if let Some(fault) = engine.take_faults().pop() {
                sitting.doing = self.failing_move(fault.rule).or_else(|| Some(probe(bot) + " --strict"));
                return Err(fault.error);
            }
            // The bots shop by lot.
            sitting.had_choice =
                sitting.had_choice || (bot != Bot::Random && !engine.shopper().is_shopping() && has_choice(engine));
            self.hear_opinion(sitting, &choice);

            let action = choice.best.action;
            seen.note(rules.rule(&action).secret, mover);
            sitting.moves.push((mover, action.clone()));
            is_watched = bot != Bot::Random || sitting.number < CLOSELY_WATCHED_GAMES;
            if is_watched {
                engine.locals().watching(|| engine.play(&action))?;
            } else {
                engine.play(&action)?;
            }
            sitting.has_rolled |= engine.state().dice.has_rolled();
        }
        if !is_watched && let Some(local) = engine.locals().changed()? {
            return Err(local.into_error());
        }
        Ok(self.outcome(sitting))
    }

    fn outcome(&self, sitting: &mut Sitting) -> Outcome {
        let state = self.engine.state();
        let seating = state.order.seating();
        let verdict = state.order.final_verdict();
        let winners = verdict.map_or(SeatSet::NONE, |verdict| seating.players_in(verdict.winners));
        let start = sitting.dealt.as_ref().map_or(0, |baskets| hash::of_bytes(&baskets.concat()));
        let result = GameResult {
            winners: text::distinct(winners.iter().map(|player| self.sides.of_player(player))),
            was_cut_off: verdict.is_none(),
            signature: Signature::of(self.engine.schema(), start, &sitting.moves, winners, sitting.had_choice),
        };
        Outcome {
            number: sitting.number,
            seed: sitting.seed,
            verdict: verdict.map(|verdict| (winners, verdict.reason.to_string())),
            moves: std::mem::take(&mut sitting.moves),
            bought: sitting.bought.take().unwrap_or_default(),
            rotation: self.usual_lineup(sitting.number).rotation,
            lead: sitting.lead.finish(&result.winners),
            result,
            turns: state.turn().number,
            is_beyond_taste: sitting.has_rolled || sitting.was_proven == Some(true),
            work: sitting.work,
        }
    }
}

/// The command that has a bot think again as it has just done.
fn probe(bot: Bot) -> String {
    match bot {
        Bot::Random => ":moves".into(),
        Bot::Search(Some(simulations)) => format!(":hint {simulations}"),
        level => format!(":hint {level}"),
    }
}
