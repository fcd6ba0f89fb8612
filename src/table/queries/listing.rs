//! `moves`: the legal moves, spelt out.

use crate::base::{Result, text};
use crate::board::Cell;
use crate::engine::Engine;
use crate::rules::{MoveRule, notation};
use crate::state::Move;
use crate::table::bots::thinking::Task;
use crate::table::reply::{Finding, Listing, MovesOfSort};
use crate::table::{Client, Reply, Table};

/// To list more candidates than this would keep other clients waiting.
const MOST_AT_THE_TABLE: u64 = 50_000;

/// Which moves are asked for.
struct Wish {
    /// What their spelling begins with. `a3a4` may be two cells, or one word.
    prefixes: [String; 2],
    /// What their first cell may be, if the prefix is a cell.
    cells: Vec<Cell>,
    /// A room is shown a special move only when it is asked for by name.
    hides_specials: bool,
}

impl Wish {
    fn is_for_sort(&self, rule: &MoveRule) -> bool {
        !self.hides_specials || rule.special.is_none() || self.prefixes[1].starts_with(&text::fold(&rule.name))
    }

    fn is_for(&self, action: &Move, spelt: &str) -> bool {
        let spelt = spelt.to_lowercase();
        let is_same_letter = |(own, typed): (u8, u8)| own == typed || (typed == b'-' && b" _".contains(&own));
        let begins_with =
            |prefix: &String| spelt.len() >= prefix.len() && spelt.bytes().zip(prefix.bytes()).all(is_same_letter);
        self.prefixes.iter().any(begins_with) || action.cells().next().is_some_and(|first| self.cells.contains(&first))
    }
}

/// The legal moves whose spelling begins so or, if that is a cell, whose first cell it is.
pub fn moves(table: &Table, client: &Client, prefix: &str) -> Result<Reply> {
    let engine = table.engine()?;
    let hides_specials = table.hides_specials_from(client);
    if !table.shows_moves_to(client) {
        return Ok(Reply::Moves(Listing { hides_specials, ..Listing::default() }));
    }
    let prefixes = [notation::words(&engine.schema().grid, prefix), notation::typed(prefix)]
        .map(|words| text::fold(&words.join(" ")));
    let cell = engine.schema().grid.parse(&prefixes[0]).ok();
    let cells = cell.map_or(Vec::new(), |cell| with_its_piece(engine, cell));
    let wish = Wish { cells, prefixes, hides_specials };
    let candidates = engine.moves().phase_rules().iter().filter_map(|&rule| engine.moves().most_candidates(rule));
    if !client.may_hold_the_table() && candidates.fold(0, u64::saturating_add) > MOST_AT_THE_TABLE {
        return Ok(Reply::Later(Task::new(engine, true, move |engine, _| list(engine, &wish).map(Finding::Moves))));
    }
    table.showing(client, || list(engine, &wish)).map(Reply::Moves)
}

/// A cell, and the one from which a large piece on it moves.
fn with_its_piece(engine: &Engine, cell: Cell) -> Vec<Cell> {
    let state = engine.state();
    let piece = state.seen_by(engine.to_move()).piece_at(cell);
    [cell].into_iter().chain(piece.and_then(|id| state.pieces[id].cell)).collect()
}

fn list(engine: &Engine, wish: &Wish) -> Result<Listing> {
    let mut listing = Listing { is_viewers_move: true, hides_specials: wish.hides_specials, ..Listing::default() };
    let is_wanted = |&index: &usize| wish.is_for_sort(&engine.rules().moves[index]);
    let sorts: Vec<usize> = engine.moves().phase_rules().iter().copied().filter(is_wanted).collect();
    let mut playable = Vec::new();
    for &index in &sorts {
        if engine.about_move(index, || engine.moves().is_playable(index))? == Some(true) {
            engine.moves().insist_on_listable(index)?;
            playable.push(index);
        }
    }
    for index in playable {
        let mut legal = Vec::new();
        engine.about_move(index, || engine.moves().add_legal(index, &mut legal))?;
        let mut moves = Vec::new();
        for action in legal {
            engine.check_cancelled()?;
            moves.extend(Some(engine.reader().spell(&action)).filter(|spelt| wish.is_for(&action, spelt)));
        }
        if !moves.is_empty() {
            listing.by_sort.push(MovesOfSort { usage: engine.rules().moves[index].usage(), moves });
        }
    }
    let failed = sorts.into_iter().filter(|&index| engine.has_lost_move(index));
    listing.failed = failed.map(|index| engine.rules().moves[index].name.clone()).collect();
    Ok(listing)
}
