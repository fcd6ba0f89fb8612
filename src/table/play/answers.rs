//! `agree`, `decline` and `withdraw`, for an undo, a draw or another game.

use super::{consent, playing, rematch};
use crate::base::{Error, Result, text};
use crate::state::Seat;
use crate::table::{Client, CommandName, Reply, Table};

#[derive(Clone, Copy, PartialEq)]
enum Matter {
    Undo,
    Draw,
    Again,
}

impl Matter {
    const ALL: [Self; 3] = [Self::Undo, Self::Draw, Self::Again];

    fn word(self) -> &'static str {
        match self {
            Self::Undo => "undo",
            Self::Draw => "draw",
            Self::Again => "again",
        }
    }
}

/// Its arguments are `[undo|draw|again] [SEAT]`. The matter is needed only when two are open.
pub fn answer(table: &mut Table, client: &mut Client, name: CommandName, arguments: &str) -> Result<Reply> {
    let word = name.command().word();
    let (first, rest) = arguments.split_once(char::is_whitespace).unwrap_or((arguments, ""));
    let (matters, seat_name) = match Matter::ALL.into_iter().find(|matter| matter.word() == text::fold(first)) {
        Some(matter) => (vec![matter], rest.trim()),
        None => (Matter::ALL.into(), arguments),
    };
    let has_no_seats_view = client.keeps_to_a_seat() && seat_name.is_empty() && table.seat_of(client).is_none();
    let seat = if has_no_seats_view { client.own_seat } else { playing::acting_seat(table, client, word, seat_name)? };
    let open: Vec<Matter> = matters.into_iter().filter(|&matter| is_open_to(table, matter, name, seat)).collect();
    let reply = match (&open[..], name, seat) {
        ([one, other], ..) => Err(Error::refused(format!(
            "two requests are open; say `{word} {}` or `{word} {}`",
            one.word(),
            other.word()
        ))),
        ([Matter::Draw], CommandName::Agree, _) => return playing::act_for(table, client, "offer-draw", seat),
        ([Matter::Draw], ..) => return playing::act_for(table, client, word, seat),
        ([Matter::Undo], CommandName::Agree, Some(seat)) => consent::agree(table, client, seat),
        ([Matter::Undo], CommandName::Decline, Some(seat)) => consent::decline(table, client, seat),
        ([Matter::Undo], ..) => Ok(consent::withdraw(table, client, seat)),
        ([Matter::Again], CommandName::Agree, _) => rematch::agree(table, seat),
        ([Matter::Again], CommandName::Decline, _) => rematch::decline(table, client, seat),
        ([Matter::Again], ..) => Ok(rematch::withdraw(table, seat)),
        (_, CommandName::Withdraw, _) => Err(Error::refused("you have no request to withdraw")),
        _ => Err(Error::refused("no request is waiting for your answer")),
    }?;
    playing::note_standing_in(table, client, seat);
    Ok(reply)
}

/// Whether this seat can answer so. `None` is a host who has no seat.
fn is_open_to(table: &Table, matter: Matter, answer: CommandName, seat: Option<Seat>) -> bool {
    let is_withdrawing = answer == CommandName::Withdraw;
    match (matter, &table.undo_request, table.engine()) {
        (Matter::Undo, Some(request), _) if is_withdrawing => {
            request.asker == seat || seat.is_some_and(|seat| request.agreed.contains(seat))
        }
        (Matter::Undo, Some(request), _) => seat.is_some_and(|seat| consent::awaited(table, request).contains(seat)),
        (Matter::Draw, _, Ok(engine)) if !engine.is_over() => {
            let offering = engine.state().turn().offering_draw;
            !offering.is_empty() && seat.is_some_and(|seat| offering.contains(seat) == is_withdrawing)
        }
        (Matter::Again, ..) if is_withdrawing => table
            .again_request
            .as_ref()
            .is_some_and(|request| request.asker == seat || seat.is_some_and(|seat| request.agreed.contains(seat))),
        (Matter::Again, ..) => seat.is_some_and(|seat| rematch::awaited(table).contains(seat)),
        _ => false,
    }
}
