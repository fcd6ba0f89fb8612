//! The shop, as `lib.shop` declares it. Its rules are in Lua; this is what bots, screens and `seat.credits` need of it.

use super::FunctionId;
use crate::state::PhaseId;

pub struct Shop {
    /// The opening in which seats buy.
    pub phase: PhaseId,
    /// The name of the move that buys a special move, in that phase and perhaps in play.
    pub buy: String,
    /// The name of the move that ends a seat's shopping.
    pub leave: String,
    /// The index of the seat variable that counts what a seat has paid.
    pub paid: usize,
    /// The one among the `status` hooks that lists the prices.
    pub price_list: Option<FunctionId>,
}
