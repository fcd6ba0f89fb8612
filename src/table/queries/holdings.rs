//! `holdings`: what a seat has and knows that the others do not. A shared screen shows this only when it is asked to.

use super::facts::value_facts;
use crate::base::Result;
use crate::picture::{Picture, legend};
use crate::state::{Seat, View};
use crate::table::manual::descriptions::describe_move;
use crate::table::{Client, Reply, Table};

const MOST_MESSAGES: usize = 5;

/// The referee is told the mover's.
pub fn holdings(table: &Table, client: &Client) -> Result<Reply> {
    let game = table.game()?;
    let engine = table.engine()?;
    let seat = table.viewer(client).unwrap_or(engine.state().turn().mover);
    if seat == Seat::WATCHER {
        return Ok(Reply::Holdings(vec!["a watcher holds nothing".into()]));
    }
    let own = Picture::new(engine, Some(seat))?;
    let shared = Picture::shared(engine, seat)?;
    let title = &engine.schema().seat(seat).title;
    let mut lines = Vec::new();
    let held = engine.rules().special_piles.get(seat.index()).map(|piles| piles.held);
    if let Some(pile) = held {
        let specials = own.pile_text(pile).filter(|items| !items.is_empty());
        lines.push(format!("{title} holds {}", specials.as_deref().unwrap_or("no special move")));
        let items = own.state().piles.items(pile);
        let rules = engine.rules().specials().filter(|(_, special)| items.contains(&special.word));
        lines.extend(rules.map(|(rule, _)| format!("  {}", describe_move(engine, rule).in_a_line())));
    }
    let is_private_pile = |&pile: &usize| Some(pile) != held && own.pile_text(pile) != shared.pile_text(pile);
    let piles = (0..own.schema().piles.len()).filter(is_private_pile);
    lines.extend(piles.filter_map(|pile| legend::pile_note(&own, pile)).map(|(label, items)| label + &items));
    // Which lines the other seats happen to share would tell something of theirs.
    let public = engine.remarks().status(Some(Seat::WATCHER))?;
    lines.extend(own.status.iter().filter(|line| !public.contains(line)).map(|line| line.text().to_owned()));
    lines.extend(private_values(&own.view, &shared.view, seat));
    let messages = game.told_in_private(seat, None);
    lines.extend(messages[messages.len().saturating_sub(MOST_MESSAGES)..].iter().map(|told| format!("told: {told}")));
    if lines.is_empty() {
        lines.push(format!("{title} holds nothing in secret"));
    }
    Ok(Reply::Holdings(lines))
}

/// A line for each of the seat's pieces that has values which the others do not see.
fn private_values(own: &View, shared: &View, seat: Seat) -> Vec<String> {
    let line = |id| {
        let mut values = value_facts(own.seen(), id, |_| true);
        // Both views number the pieces on the board alike.
        let known = value_facts(shared.seen(), id, |_| true);
        values.retain(|value| !known.contains(value));
        own.seen().locate(id).filter(|_| !values.is_empty()).map(|piece| format!("{piece}: {}", values.join(", ")))
    };
    own.seen().pieces(Some(seat)).filter_map(line).collect()
}
