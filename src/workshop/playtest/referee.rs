//! Plays one numbered game, and its trials of the special moves.

use super::Plan;
use super::tally::{Games, Outcome, Setting, Special};
use crate::base::{Error, Result};
use crate::bots::Bot;
use crate::engine::{Edition, Engine};
use crate::picture::markup;
use crate::record::MovesSeen;
use crate::state::{Move, Purpose, Seat, Word, mix};
use crate::workshop::reproduction;

const USUAL_BOT: Bot = Bot::Search(Some(50));
/// Ends a game whose turns never do.
const MOST_MOVES_IN_A_TURN: u32 = 20_000;

pub struct Referee<'a> {
    engine: &'a Engine,
    plan: &'a Plan,
    bots: Vec<Bot>,
    /// The moves that each seat makes in the shop, where they are fixed.
    purchases: Vec<Option<Vec<String>>>,
    specials: Vec<(&'a str, Word)>,
}

/// An error, with what would be typed to meet it.
pub struct Failure {
    error: Error,
    seed: u64,
    steps: Vec<String>,
}

impl Failure {
    pub fn report(self, edition: &Edition) -> Error {
        if self.error.place().is_none() && self.error.is_refusal() {
            return self.error;
        }
        reproduction::write(&crate::variant::stem(&edition.recipe.variant), edition, self.seed, &self.steps, self.error)
            .0
    }
}

/// A game under way.
struct Sitting {
    seed: u64,
    rotation: usize,
    /// In a trial nobody shops, and this seat is handed this special move.
    gift: Option<(Seat, usize)>,
    moves: Vec<Move>,
    /// What was being done, if not the last of the moves.
    doing: Option<String>,
}

impl<'a> Referee<'a> {
    pub fn new(engine: &'a Engine, plan: &'a Plan) -> Result<Self> {
        let (schema, rules) = (engine.schema(), engine.rules());
        engine.stop_printing();
        let mut purchases = vec![None; schema.seats.len()];
        for flag in &plan.purchases {
            let (seat, names) =
                flag.split_once('=').ok_or_else(|| Error::syntax("`--buy` is written SEAT=NAME,NAME"))?;
            let names = names.split(',').map(str::trim).filter(|name| !["", "none"].contains(name));
            let moves = names
                .map(|name| Ok(format!("buy {}", rules.moves[rules.find_special(name)?].name)))
                .collect::<Result<Vec<_>>>()?;
            if seat == "all" {
                purchases.fill(Some(moves))
            } else {
                purchases[schema.find_seat(seat)?.index()] = Some(moves)
            }
        }
        let bots = Bot::assign(schema, &plan.bots)?.into_iter().map(|bot| bot.unwrap_or(USUAL_BOT)).collect();
        Ok(Self {
            engine,
            plan,
            bots,
            purchases,
            specials: rules.specials().map(|(rule, special)| (&*rule.name, special.word)).collect(),
        })
    }

    pub fn setting(&self) -> Setting {
        let (schema, rules, sources) = (self.engine.schema(), self.engine.rules(), &self.engine.edition.sources);
        let digest = sources
            .iter()
            .flat_map(|source| source.place.text.bytes())
            .fold(0, |sum: u64, byte| sum.wrapping_mul(0x100_0000_01b3) ^ u64::from(byte));
        let extent = schema.grid.extent();
        Setting {
            digest: format!("{digest:016x}"),
            seats: schema.seats.iter().map(|seat| seat.name.clone()).collect(),
            colors: schema.seats.iter().map(|seat| markup::hex(seat.color)).collect(),
            sides: schema.seats.iter().map(|seat| seat.team.iter().next().map_or(0, Seat::index)).collect(),
            bots: self.bots.iter().map(Bot::to_string).collect(),
            moves: rules.moves.iter().map(|rule| rule.name.clone()).collect(),
            specials: rules
                .specials()
                .map(|(rule, special)| Special { name: rule.name.clone(), price: special.price })
                .collect(),
            board: (extent.columns as usize, extent.rows as usize, schema.grid.row_number(0)),
            holes: schema.grid.holes().map(|cell| cell.0).collect(),
        }
    }

    pub fn play(&self, number: u64) -> Result<Games, Failure> {
        let (seed, seats) = (mix(&[self.plan.seed, number]) >> 11, self.bots.len() as u64);
        let rotation = if self.plan.rotates { (number % seats) as usize } else { 0 };
        let outcome = |gift| {
            let mut sitting = Sitting { seed, rotation, gift, moves: Vec::new(), doing: None };
            self.game(&mut sitting).map_err(|error| Failure { error, seed, steps: self.steps(&sitting) })
        };
        let holder = Seat((number / if self.plan.rotates { seats } else { 1 } % seats) as u8);
        let game = outcome(None)?;
        let trials = (0..self.specials.len())
            .filter(|_| number < self.plan.trials)
            .map(|special| outcome(Some((holder, special))));
        Ok(Games { game, holder, rotation, trials: trials.collect::<Result<_, _>>()? })
    }

    fn steps(&self, sitting: &Sitting) -> Vec<String> {
        let schema = self.engine.schema();
        let gift = sitting
            .gift
            .map(|(seat, special)| format!(":give {} {}", schema.seat(seat).name, self.specials[special].0));
        gift.into_iter()
            .chain(sitting.moves.iter().map(|action| self.engine.reader().spell_past(action)))
            .chain(sitting.doing.clone())
            .collect()
    }

    /// The next of a seat's fixed moves in the shop.
    fn fixed_purchase(&self, sitting: &Sitting, mover: Seat, made: &mut usize) -> Result<Option<Move>> {
        let engine = self.engine;
        let is_shop = !self.specials.is_empty()
            && engine.schema().phase(engine.state().turn().phase).purpose == Some(Purpose::Shopping);
        let fixed = if sitting.gift.is_some() { Some(&[][..]) } else { self.purchases[mover.index()].as_deref() };
        let Some(wanted) = fixed.filter(|_| is_shop) else { return Ok(None) };
        let line = wanted.get(*made).map_or("ready", String::as_str);
        *made = if *made < wanted.len() { *made + 1 } else { 0 };
        let action = engine.reader().read_move(line)?;
        engine.moves().insist_on(&action).map_err(|error| {
            error.context(format!("`--buy` cannot have {} {line}", engine.schema().seat(mover).name))
        })?;
        Ok(Some(action))
    }

    fn game(&self, sitting: &mut Sitting) -> Result<Outcome> {
        let (engine, rules) = (self.engine, self.engine.rules());
        engine.start(sitting.seed)?;
        if let Some((seat, special)) = sitting.gift {
            engine.grant(seat, self.specials[special].1);
        }
        let (mut seen, mut made, mut bought, mut turn, mut moves_in_turn) = (MovesSeen::default(), 0, None, 0, 0);
        while let Some(mover) = engine.to_move() {
            let number = engine.state().turn().number;
            (turn, moves_in_turn) = (number, if number == turn { moves_in_turn + 1 } else { 0 });
            if number > 0 && bought.is_none() {
                let held = |&(_, word): &(_, Word)| {
                    rules
                        .special_piles
                        .iter()
                        .map(|piles| {
                            engine.state().piles.items(piles.held).iter().filter(|&&item| item == word).count() as u64
                        })
                        .sum()
                };
                bought = Some(self.specials.iter().map(held).collect());
            }
            if number > self.plan.max_turns || moves_in_turn > MOST_MOVES_IN_A_TURN {
                break;
            }
            engine.cancel().check()?;
            let bot = self.bots[(mover.index() + sitting.rotation) % self.bots.len()];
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
            seen.note(rules.rule(&action), mover);
            sitting.moves.push(action);
            engine.play(&action)?;
        }
        let verdict = engine.state().order.final_verdict().map(|verdict| (verdict.winners, verdict.reason.to_string()));
        let gift_rule = sitting.gift.and_then(|(_, special)| rules.find_special(self.specials[special].0).ok());
        let has_used_gift = sitting.moves.iter().any(|action| Some(usize::from(action.rule)) == gift_rule);
        Ok(Outcome {
            verdict,
            moves: std::mem::take(&mut sitting.moves),
            bought: bought.unwrap_or_default(),
            has_used_gift,
        })
    }
}
