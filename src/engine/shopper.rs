//! Shopping, for bots, and for games in which special moves are dealt instead.

use super::legal::moves::Moves;
use super::play::making;
use crate::base::Result;
use crate::rules::{MoveRule, Shop};
use crate::script::Runtime;
use crate::state::{Arg, Generator, Move, Word};

#[derive(Clone, Copy)]
pub struct Shopper<'a>(pub(super) &'a Runtime);

impl<'a> Shopper<'a> {
    /// `None` if nothing is for sale.
    fn shop(self) -> Option<&'a Shop> {
        let rules = self.0.rules();
        rules.shop.as_ref().filter(|_| !rules.special_piles.is_empty())
    }

    /// Whether the mover is in the shop's own phase.
    pub fn is_shopping(self) -> bool {
        self.shop().is_some_and(|shop| shop.phase == self.0.state().turn().phase)
    }

    /// Whether the mover is in a turn of play, and can buy without using it up.
    pub fn can_buy_in_play(self) -> bool {
        let Some(shop) = self.shop() else { return false };
        let rules = self.0.rules();
        let play = self.0.schema().play;
        let is_purchase = |&rule: &usize| rules.moves[rule].name == shop.buy && rules.moves[rule].free;
        self.0.state().turn().phase == play && rules.by_phase[usize::from(play)].iter().any(is_purchase)
    }

    /// The move that buys a special move, if it is legal and the mover is not to do without that.
    pub fn purchase(self, special: Word) -> Result<Option<Move>> {
        let is_for_it = |rule: &MoveRule| rule.special.as_ref().is_some_and(|own| own.word == special);
        if self.0.rules().moves.iter().position(is_for_it).is_some_and(|rule| self.0.is_banned(rule)) {
            return Ok(None);
        }
        self.shop().map_or(Ok(None), |shop| self.legal(&shop.buy, &[Arg::Word(special)]))
    }

    /// The move that leaves the shop, if it is legal.
    pub fn exit(self) -> Result<Option<Move>> {
        self.shop().map_or(Ok(None), |shop| self.legal(&shop.leave, &[]))
    }

    fn legal(self, name: &str, args: &[Arg]) -> Result<Option<Move>> {
        let rules = self.0.rules();
        let phase = self.0.state().turn().phase;
        let is_wanted = |&index: &usize| rules.moves[index].name == name && rules.moves[index].args.len() == args.len();
        let Some(rule) = rules.by_phase[usize::from(phase)].iter().copied().find(is_wanted) else { return Ok(None) };
        let mut action = Move::new(rule);
        for &arg in args {
            action.push(arg);
        }
        Ok(Moves(self.0).is_legal(&action)?.then_some(action))
    }

    /// Gives how many copies each seat got of each special move.
    pub(super) fn deal(self, dice: &mut Generator) -> Vec<Vec<u8>> {
        let rules = self.0.rules();
        let mut baskets = Vec::new();
        for piles in &rules.special_piles {
            let mut basket = Vec::new();
            for (_, special) in rules.specials() {
                let copies = dice.below(u64::from(special.most_dealt()) + 1) as u8;
                for _ in 0..copies {
                    self.0.state_mut().piles.add(piles.held, special.word);
                }
                basket.push(copies);
            }
            baskets.push(basket);
        }
        baskets
    }

    /// Has every seat leave without buying.
    pub(super) fn pass_through(self) -> Result<()> {
        for _ in self.0.schema().all_seats().iter() {
            if !self.is_shopping() {
                break;
            }
            if let Some(exit) = self.exit()? {
                making::play(self.0, &exit)?;
            }
        }
        Ok(())
    }
}
