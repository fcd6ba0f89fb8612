//! A move as each seat sees it.

use crate::board::Cell;
use crate::engine::notation::spelling;
use crate::script::Runtime;
use crate::state::{Event, Move, Schema, Seat, SeatSet, Viewer};

/// What the log has for a move, or an argument, that a seat knows of and does not see.
const UNSEEN: &str = "?";

/// Who did what, given the move as the reader is shown it.
pub fn sentence(schema: &Schema, mover: Seat, shown: &str) -> String {
    let mover = &schema.seat(mover).title;
    if shown == UNSEEN { format!("{mover} moves unseen") } else { format!("{mover} plays {shown}") }
}

/// A move that is about to be made.
pub fn of(runtime: &Runtime, action: &Move, mover: Seat) -> Event {
    let words: Vec<_> = (0..action.args().len()).map(|index| spelling::spell_arg(runtime, action, index)).collect();
    let rules = runtime.rules();
    let schema = runtime.schema();
    let state = runtime.state();
    let rule = rules.rule(action);
    let own = SeatSet::of(Some(mover));
    let audience = |is_secret: bool, cell: Option<Cell>| {
        let sees = |&seat: &Seat| cell.is_none_or(|cell| state.seen_by(Some(seat)).sees_cell(cell));
        let readers = schema.all_seats().iter().chain([Seat::WATCHER]);
        let others = readers.filter(|_| !rule.secret && !is_secret).filter(sees);
        others.collect::<SeatSet>().union(own)
    };
    let of_arg = |index: usize| audience(rule.args[index].spec.secret, action.args()[index].cell());
    let path: Vec<_> = action.path().iter().map(|&cell| (cell, audience(rule.has_secret_path(), Some(cell)))).collect();
    let args = action.args().iter().enumerate().filter_map(|(index, arg)| Some((arg.cell()?, of_arg(index))));
    let cells: Vec<_> = args.chain(path.iter().copied()).collect();

    let spelt = |viewer: Viewer| {
        let arg = |index| if of_arg(index).admits(viewer) { words[index].clone() } else { Some(UNSEEN.into()) };
        let step = |&(cell, seats): &(Cell, SeatSet)| match seats.admits(viewer) {
            true => schema.grid.name(cell),
            false => UNSEEN.into(),
        };
        // How many cells are unseen is a secret too.
        let mut steps: Vec<String> = path.iter().map(step).collect();
        steps.dedup_by(|later, earlier| later == UNSEEN && earlier == UNSEEN);
        rules.spell_with(action, arg, steps)
    };
    let may_go_unseen = state.seen_by(Some(mover)).is_foggy() && rule.special.is_none() && !cells.is_empty();
    let text = Event::for_each_viewer(schema, |viewer| {
        if rule.secret && !own.admits(viewer) {
            None
        } else if may_go_unseen && cells.iter().all(|(_, seats)| !seats.admits(viewer)) {
            Some(UNSEEN.into())
        } else {
            Some(spelt(viewer))
        }
    });
    text.naming(cells)
}

/// A move of which the other seats are shown no more than that there was one.
pub fn kept_by(schema: &Schema, mover: Seat, shown: &Event) -> Event {
    let own = SeatSet::of(Some(mover));
    let text = |viewer| if own.admits(viewer) { shown.text(viewer) } else { Some(UNSEEN) }.map(String::from);
    Event::for_each_viewer(schema, text).naming(shown.cells_shown_to(None).map(|cell| (cell, own)).collect())
}

/// A move that a script is about to perform, as something that is said in the course of another.
pub fn as_news(runtime: &Runtime, action: &Move, mover: Seat) -> Event {
    let schema = runtime.schema();
    let shown = of(runtime, action, mover);
    Event::for_each_viewer(schema, |viewer| shown.text(viewer).map(|text| sentence(schema, mover, text)))
        .naming(shown.cells)
}
