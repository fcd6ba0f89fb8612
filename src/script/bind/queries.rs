//! `game`: questions about the whole board and about the rules.

use smallvec::SmallVec;

use crate::base::{Error, Result, text};
use crate::board::{Cell, CellSet};

use crate::mechanics::lines::OpenLines;
use crate::mechanics::{paths, protection, shuttling};
use crate::rules::{MoveContext, MoveRule, Test};
use crate::script::calls::convert;
use crate::script::raw::{Call, Given, Member, Out};
use crate::script::{Reason, cost};
use crate::state::{Data, PieceId, Real, Seat, State, Value};

pub const METHODS: &[Member] = &[
    ("pieces", |call| call.give_list(pieces(call, &call.state())?)),
    ("count", count),
    ("attacked", attacked),
    ("marked", super::marks::marked_cells),
    ("is_full", |call| call.give(call.seen(&call.state()).seems_full())),
    ("open_lines", open_lines),
    ("around", around),
    ("distances", distances),
    ("unseen", unseen),
    ("could_be", could_be),
    ("can_move", can_move),
    ("all_can_move", all_can_move),
    ("moves", |call| give_moves(call, &named_moves(call, 0)?)),
    ("free_moves", |call| give_moves(call, &|rule| rule.free)),
    ("ends_by", ends_by),
    ("has_rule", has_rule),
    ("refuses", refuses),
];

fn pieces<'a>(call: &Call, state: &'a State) -> Result<impl Iterator<Item = PieceId> + use<'a>> {
    let viewer = call.viewer();
    let owner = call.optional(0, Call::seat)?;
    let kinds = call.optional(1, Call::kinds)?;
    if let Some(kinds) = kinds {
        let may_be_hidden = || {
            call.runtime.rules().has_hidden_pieces
                && kinds & state.schema.kinds_where(|kind| state.schema.kind(kind).hidden) != 0
        };
        call.stop_trial_unless(|seen| !may_be_hidden() || seen.pieces(owner).all(|id| seen.knows_truth_of(id)))?;
    }
    if state.grid().area() > 10_000 {
        call.runtime.check_deadline()?;
    }
    call.runtime
        .meter
        .add(owner.map_or(state.pieces.occupied(), |seat| state.pieces.cells_of(seat)).len() * cost::ITEM / 2);
    let is_wanted = move |&id: &PieceId| {
        kinds.is_none_or(|kinds| state.seen_by(viewer).known_kind(id).is_some_and(|kind| kinds >> kind & 1 != 0))
    };
    Ok(state.seen_by(viewer).pieces(owner).filter(is_wanted))
}

fn count(call: &Call) -> Result<Given> {
    let state = call.state();
    let do_cells_tell = state.pieces.is_plain() && !call.seen(&state).is_foggy();
    match call.optional(0, Call::seat)? {
        Some(seat) if call.args.len() == 1 && do_cells_tell => call.give(state.pieces.cells_of(seat).len()),
        None if call.args.len() == 0 && do_cells_tell => call.give(state.pieces.occupied().len()),
        owner if do_cells_tell && !call.runtime.rules().has_hidden_pieces => {
            let kinds = call.optional(1, Call::kinds)?.unwrap_or(!0);
            call.runtime.meter.add(state.pieces.occupied().len() * cost::ITEM / 8);
            call.give(state.pieces.count_of(owner, kinds))
        }
        _ => call.give(pieces(call, &state)?.count()),
    }
}

/// The first of a seat's pieces, or of those of some kind, that a rival attacks.
fn attacked(call: &Call) -> Result<Given> {
    let seat = call.seat(0)?;
    let state = call.state();
    let seen = call.seen(&state);
    let attacks = &call.runtime.rules().reaches.attacks;
    let is_attacked = |&piece: &PieceId| {
        let is_covered = |cell| attacks.is_covered_by_rival(seen, cell, seat);
        let piece = &state.pieces[piece];
        if piece.is_large() {
            state.pieces.cells(piece).into_iter().any(is_covered)
        } else {
            piece.cell.is_some_and(is_covered)
        }
    };
    call.give(pieces(call, &state)?.find(is_attacked))
}

fn open_lines(call: &Call) -> Result<Given> {
    call.insist_on_grid()?;
    let seat = call.seat(0)?;
    let length = call.steps(1)?.max(1);
    let kind = call.kind(2)?;
    let most = call.steps(3)? as usize;
    let state = call.state();
    let lines = match call.args.get(4).is_true() {
        true => OpenLines::new(call.seen(&state), None, seat, Some(kind), length as usize),
        false => call.runtime.rules().open_lines(call.seen(&state), seat, Some(kind), length as usize)?,
    };
    call.runtime.meter.add((state.pieces.cells_of(seat).len() + lines.count()) * cost::ITEM);
    call.runtime.check_deadline()?;
    let list = |cells: &[Cell]| cells.iter().map(|&cell| cell.into()).collect::<SmallVec<[Out; 4]>>();
    let lists: SmallVec<[_; 3]> =
        lines.fullest_first().take(most).map(|(gaps, taken)| (list(&gaps), list(&taken))).collect();
    let records: SmallVec<[_; 3]> =
        lists.iter().map(|(gaps, taken)| [("gaps", Out::List(gaps)), ("taken", Out::List(taken))]).collect();
    call.give_list(records.iter().map(|fields| Out::Fields(fields)))
}

fn cell_list(call: &Call) -> Result<Vec<Cell>> {
    let cell = |data: &Data| match data {
        Data::Plain(Value::Cell(cell)) => Ok(*cell),
        _ => Err(call.wrong(0, "a list of cells")),
    };
    convert::list(call.runtime, call.args.get(0), "the cells")?.iter().map(cell).collect()
}

fn around(call: &Call) -> Result<Given> {
    let grid = &call.runtime.schema().grid;
    let radius = call.steps(1)?;
    let mut near = CellSet::new(grid.area());
    for centre in cell_list(call)? {
        for cell in grid.around(centre, radius) {
            near.set(cell, true);
        }
        if radius > 10 {
            call.runtime.check_deadline()?;
        }
    }
    call.give_list(near.iter())
}

fn distances(call: &Call) -> Result<Given> {
    let targets = cell_list(call)?;
    let mut passable = CellSet::new(call.runtime.schema().grid.area());
    for listed in convert::list(call.runtime, call.args.get(1), "the pieces")? {
        let Data::Plain(Value::Piece(id)) = listed else { return Err(call.wrong(1, "a list of pieces")) };
        let state = call.state();
        if call.seen(&state).sees_piece(&state.pieces[id]) {
            state.pieces.cells(&state.pieces[id]).into_iter().for_each(|cell| passable.set(cell, true));
        }
    }
    let found = paths::distances(call.seen(&call.state()), &targets, &passable);
    call.runtime.check_deadline()?;
    call.give(&Data::Table(
        found.into_iter().map(|(cell, steps)| (Value::Cell(cell), Data::Plain(Value::Int(steps.into())))).collect(),
    ))
}

fn unseen(call: &Call) -> Result<Given> {
    let owner = call.optional(0, Call::seat)?;
    let state = call.state();
    let left = call.seen(&state).unseen(owner).0.into_iter().filter(|(_, count)| *count > 0);
    let entry =
        |(word, count): (_, u32)| (Value::Text(state.schema.words.text(word)), Data::Plain(Value::Int(count.into())));
    call.give(&Data::Table(left.map(entry).collect()))
}

fn could_be(call: &Call) -> Result<Given> {
    let id = call.piece(0)?;
    let state = call.state();
    let seen = call.seen(&state);
    let chances = match seen.known_kind(id) {
        Some(kind) => vec![(kind, 1.0)],
        None if seen.sees_piece(&state.pieces[id]) => seen.chances(id),
        None => Vec::new(),
    };
    call.runtime.meter.add(chances.len() * 3 * cost::ENTRY);
    let name = |kind| Value::Text(state.schema.words.text(state.schema.kind(kind).word));
    let entries = chances.into_iter().map(|(kind, chance)| (name(kind), Data::Plain(Value::Real(Real(chance)))));
    call.give(&Data::Table(entries.collect()))
}

/// The moves named from `first` on or, if none is, those that are neither idle nor special.
fn named_moves<'a>(call: &Call<'a>, first: usize) -> Result<impl Fn(&MoveRule) -> bool + use<'a>> {
    let known = call.runtime.rules().moves.iter().map(|rule| &rule.name);
    let mut names = SmallVec::<[&str; 4]>::new();
    for index in first..call.args.len() {
        let name = call.text(index)?;
        if known.clone().all(|known| known != name) {
            return Err(Error::script(text::unknown("move", name, known)));
        }
        names.push(name);
    }
    Ok(move |rule: &MoveRule| if names.is_empty() { rule.is_ordinary() } else { names.contains(&&*rule.name) })
}

/// Whether a seat would have a move, were its turn starting now.
fn could_move(call: &Call, seat: Seat, counts: &dyn Fn(&MoveRule) -> bool) -> Result<bool> {
    call.runtime.supposing(seat, || call.runtime.world().umpire.has_move(call.runtime, counts))
}

fn can_move(call: &Call) -> Result<Given> {
    call.give(could_move(call, call.seat(0)?, &named_moves(call, 1)?)?)
}

fn all_can_move(call: &Call) -> Result<Given> {
    let playing = call.state().order.in_play();
    let counts = named_moves(call, 0)?;
    for seat in playing.iter() {
        if !could_move(call, seat, &counts)? {
            return call.give(false);
        }
    }
    call.give(true)
}

fn give_moves(call: &Call, counts: &dyn Fn(&MoveRule) -> bool) -> Result<Given> {
    let runtime = call.runtime;
    let found = runtime.world().umpire.legal_moves(runtime, counts)?;
    let paths: Vec<Vec<Out>> =
        found.iter().map(|action| action.path().iter().map(|&cell| cell.into()).collect()).collect();
    let mut lists = Vec::new();
    for (action, path) in found.iter().zip(&paths) {
        let name = Out::from(runtime.rules().rule(action).name.as_str());
        let args = action.args().iter().map(|&arg| arg.into());
        let path = (!path.is_empty()).then_some(Out::List(path));
        lists.push([name].into_iter().chain(args).chain(path).collect::<Vec<Out>>());
    }
    call.give_list(lists.iter().map(|parts| Out::List(parts)))
}

fn ends_by(call: &Call) -> Result<Given> {
    let name = call.text(0)?;
    let endings = &call.runtime.rules().endings;
    let names = endings.iter().map(|ending| &*ending.name);
    let index =
        text::position(names.clone(), name).ok_or_else(|| Error::script(text::unknown("ending", name, names)))?;
    call.give(endings[index].is_in_force())
}

fn has_rule(call: &Call) -> Result<Given> {
    let names = call.runtime.rules().scripts.iter().map(|script| &*script.name);
    call.give(text::position(names, call.text(0)?).is_some())
}

fn refuses(call: &Call) -> Result<Given> {
    let runtime = call.runtime;
    let check = runtime.rules().named_check(call.text(0)?)?;
    let reason = runtime.judging(|| match &check.test {
        _ if check.waived => Ok(None),
        Test::Shuttling(turns) => {
            let path = (call.cell(1)?, call.cell(2)?);
            Ok(shuttling::refusal(call.seen(&runtime.state()), runtime.mover(), path, *turns))
        }
        Test::Script(refuse) | Test::Ensure(refuse) => {
            runtime.ask(refuse, &call.rest(1), Reason::MOST_RESULTS, |results| {
                Reason::read(runtime, results)?.map(Reason::spell).transpose()
            })
        }
        Test::Protection => {
            let cell = call.cell(1)?;
            let state = runtime.state();
            let MoveContext { seen, reaches, mover } = runtime.context(&state);
            Ok(protection::refusal(seen, reaches, mover, cell))
        }
    })?;
    call.give(reason.as_deref())
}
