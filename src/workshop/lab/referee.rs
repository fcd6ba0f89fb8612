//! Plays one numbered game between bots, with the special moves bought or dealt.

use serde::{Deserialize, Serialize};

use super::deals::{Deal, DealtGame, Ware};
use super::variety::Signature;
use crate::base::{Error, Result, hash};
use crate::bots::Bot;
use crate::engine::{Edition, Engine};
use crate::record::MovesSeen;
use crate::state::{Generator, Move, Seat, SeatSet, Word, mix};
use crate::workshop::reproduction;

/// Ends a game whose turns never do.
const MOST_MOVES_IN_A_TURN: u32 = 20_000;
/// In so many games of a run the scripts' locals are looked at after each move. That costs more than a random move does,
/// so in the others it is done only for a bot that thinks, and at the end.
const CLOSELY_WATCHED_GAMES: u64 = 10;
const TRIES_FOR_A_SAMPLE: usize = 8;
const MOST_MOVES_TRIED: usize = 1000;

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
    bots: Vec<Bot>,
    /// The moves that each seat makes in the shop, where they are fixed.
    purchases: Vec<Option<Vec<String>>>,
    specials: Vec<(&'a str, Word)>,
}

pub struct Outcome {
    /// The winners, each known by the seat in which they began, and the reason; `None` if the game was cut off.
    pub verdict: Option<(SeatSet, String)>,
    pub moves: Vec<(Seat, Move)>,
    /// How many of each special move the seats had when play began.
    pub bought: Vec<u64>,
    /// How many seats the bots had moved on.
    pub rotation: usize,
    pub signature: Signature,
}

impl Outcome {
    pub fn winners(&self) -> SeatSet {
        self.verdict.as_ref().map_or(SeatSet::NONE, |(winners, _)| *winners)
    }
}

/// An error, with what would be typed to meet it.
pub struct Failure {
    error: Error,
    edition: Box<Edition>,
    seed: u64,
    steps: Vec<String>,
}

impl Failure {
    pub fn report(self) -> Error {
        if self.error.place().is_none() && self.error.is_refusal() {
            return self.error;
        }
        let name = crate::variant::stem(&self.edition.recipe.variant);
        reproduction::write(&name, &self.edition, self.seed, &self.steps, self.error).0
    }
}

/// A game under way.
struct Sitting {
    number: u64,
    seed: u64,
    rotation: usize,
    /// Each seat's copies of each special move, where they are dealt and nobody shops.
    dealt: Option<Vec<Vec<u8>>>,
    moves: Vec<(Seat, Move)>,
    /// What was being done, if not the last of the moves.
    doing: Option<String>,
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
        Ok(Self { engine, terms, bots, purchases, specials })
    }

    /// For each seat.
    pub fn bots(&self) -> Vec<String> {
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

    /// Of the rules' text, so that shards of different rules are not merged.
    pub fn digest(&self) -> String {
        let texts: String = self.engine.edition.sources.iter().map(|source| &*source.place.text).collect();
        format!("{:016x}", hash::of_text(&texts))
    }

    /// A game in which the seats shop.
    pub fn play(&self, number: u64) -> Result<Outcome, Failure> {
        let mut sitting = self.sitting(number);
        let outcome = self.engine.start(sitting.seed).and_then(|()| self.game(&mut sitting));
        outcome.map_err(|error| self.failure(error, &sitting))
    }

    pub fn play_dealt(&self, number: u64) -> Result<DealtGame, Failure> {
        let mut sitting = self.sitting(number);
        let baskets = self.engine.start_dealt(sitting.seed).map_err(|error| self.failure(error, &sitting))?;
        sitting.dealt = Some(baskets.clone());
        let outcome = self.game(&mut sitting).map_err(|error| self.failure(error, &sitting))?;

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
            signature: outcome.signature,
        })
    }

    fn sitting(&self, number: u64) -> Sitting {
        let rotation = if self.terms.rotates { (number % self.bots.len() as u64) as usize } else { 0 };
        Sitting {
            number,
            seed: mix(&[self.terms.seed, number]) >> 11,
            rotation,
            dealt: None,
            moves: Vec::new(),
            doing: None,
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
        Failure { error, edition: Box::new(self.engine.edition.clone()), seed: sitting.seed, steps }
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

    /// Whether the mover has more than one legal move.
    fn has_choice(&self) -> Result<bool> {
        let moves = self.engine.moves();
        let mut found = 0;
        for rule in moves.playable_rules()? {
            found += moves.first_legal(Move::new(rule), 2)?.len();
            if found > 1 {
                return Ok(true);
            }
        }
        Ok(false)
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

    /// Plays the game that has been started.
    fn game(&self, sitting: &mut Sitting) -> Result<Outcome> {
        let engine = self.engine;
        let rules = engine.rules();
        let mut seen = MovesSeen::default();
        let mut made = 0;
        let mut bought = None;
        let mut turn = 0;
        let mut moves_in_turn = 0;
        let mut had_choice = false;
        let mut is_watched = true;
        while let Some(mover) = engine.to_move() {
            let number = engine.state().turn().number;
            moves_in_turn = if number == turn { moves_in_turn + 1 } else { 0 };
            turn = number;
            if number > 0 && bought.is_none() {
                bought = Some(self.held());
            }
            if number > self.terms.max_turns || moves_in_turn > MOST_MOVES_IN_A_TURN {
                break;
            }
            engine.check_cancelled()?;
            let bot = self.bots[(engine.state().order.player().index() + sitting.rotation) % self.bots.len()];
            let choice = self
                .fixed_purchase(sitting, mover, &mut made)
                .transpose()
                .map_or_else(|| bot.choose(engine, seen.dice(sitting.seed, mover)), |fixed| fixed.map(Some));
            let probe = || {
                Some(match bot {
                    Bot::Random => ":moves".into(),
                    Bot::Search(Some(simulations)) => format!(":hint {simulations}"),
                    level => format!(":hint {level}"),
                })
            };
            let Some(action) = choice.inspect_err(|_| sitting.doing = probe())? else {
                engine.end_stalemate()?;
                break;
            };
            if bot != Bot::Random && !rules.hooks.promising.is_empty() {
                self.try_a_sample(sitting)?;
            }
            if let Some(fault) = engine.take_faults().pop() {
                sitting.doing = self.failing_move(fault.rule).or_else(|| probe().map(|hint| hint + " --strict"));
                return Err(fault.error);
            }
            // The bots shop by lot, and moves too many to list are a choice.
            had_choice = had_choice
                || (bot != Bot::Random && !engine.shopper().is_shopping() && self.has_choice().unwrap_or(true));
            seen.note(rules.rule(&action).secret, mover);
            sitting.moves.push((mover, action.clone()));
            is_watched = bot != Bot::Random || sitting.number < CLOSELY_WATCHED_GAMES;
            if is_watched {
                engine.locals().watching(|| engine.play(&action))?;
            } else {
                engine.play(&action)?;
            }
        }
        if !is_watched && let Some(local) = engine.locals().changed()? {
            return Err(local.into_error());
        }
        let seating = *engine.state().order.seating();
        let verdict = engine
            .state()
            .order
            .final_verdict()
            .map(|verdict| (seating.players_in(verdict.winners), verdict.reason.to_string()));
        let winners = verdict.as_ref().map_or(SeatSet::NONE, |(winners, _)| *winners);
        let start = sitting.dealt.as_ref().map_or(0, |baskets| hash::of_bytes(&baskets.concat()));
        Ok(Outcome {
            verdict,
            signature: Signature::of(engine.schema(), start, &sitting.moves, winners, had_choice),
            moves: std::mem::take(&mut sitting.moves),
            bought: bought.unwrap_or_default(),
            rotation: sitting.rotation,
        })
    }
}
