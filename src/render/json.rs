//! Positions, logs and errors as JSON.

use serde_json::{Map, Value as Json, json};

use super::Picture;
use crate::base::Error;
use crate::game::LogLine;
use crate::state::{Data, EdgeSort, Schema, Seat, Value, View, Word};

pub fn error(error: &Error) -> Json {
    let mut details = json!({ "kind": error.kind(), "message": error.message() });
    if let Some(place) = error.place() {
        details["file"] = json!(*place.file);
        if place.line > 0 {
            (details["line"], details["source"]) =
                (json!(place.line), json!(place.source_line().map(|line| crate::base::text::clip(line, 200))));
        }
    }
    json!({ "ok": false, "error": details })
}

pub fn seat(schema: &Schema, seat: Option<Seat>) -> Json {
    json!(seat.map(|seat| &schema.seat(seat).name))
}

pub fn log_line(schema: &Schema, line: &LogLine) -> Json {
    json!({ "seat": seat(schema, line.seat), "move": line.text, "events": line.events })
}

fn data(view: &View, value: &Data) -> Json {
    match value {
        Data::Plain(Value::Nil) => Json::Null,
        Data::Plain(Value::Int(whole)) => json!(whole),
        Data::Plain(Value::Real(real)) => json!(real.0),
        Data::Plain(Value::Bool(truth)) => json!(truth),
        Data::Plain(Value::Piece(id)) => {
            json!({ "piece_at": view.state.piece(*id).cell.map(|cell| view.state.grid().name(cell)) })
        }
        Data::Plain(_) => json!(view.state.spell(view.viewer, value)),
        Data::Table(entries) if Data::is_list(entries) => entries.iter().map(|(_, item)| data(view, item)).collect(),
        Data::Table(entries) => {
            let key = |key: &Value| match key {
                Value::Piece(id) => format!(
                    "piece at {}",
                    view.state.piece(*id).cell.map_or("?".into(), |cell| view.state.grid().name(cell))
                ),
                _ => view.state.spell(view.viewer, &Data::Plain(key.clone())),
            };
            let mut entries: Vec<_> = entries.iter().map(|(name, item)| (key(name), data(view, item))).collect();
            entries.sort_by(|a, b| a.0.cmp(&b.0));
            Json::Object(entries.into_iter().collect())
        }
    }
}

pub fn piece(view: &View, id: crate::state::PieceId) -> Json {
    let (state, schema, piece) = (&view.state, &view.state.schema, view.state.piece(id));
    let attrs: Map<_, _> =
        view.values(id).map(|(name, value)| (name.into(), data(view, &state.export(value)))).collect();
    let kind = state.known_kind(view.viewer, id).map(|kind| &schema.kind(kind).name);
    json!({ "at": piece.cell.map(|cell| schema.grid.name(cell)), "owner": seat(schema, piece.owner), "kind": kind, "attrs": attrs })
}

pub fn state(picture: &Picture) -> Json {
    let (view, state, schema, viewer) = (&picture.view, picture.state(), picture.schema(), picture.view.viewer);
    let (turn, grid) = (state.turn(), &schema.grid);
    let verdict = state.verdict().filter(|_| turn.over);
    let result = verdict.map(|verdict| json!({ "winners": verdict.winners.iter().map(|winner| seat(schema, Some(winner))).collect::<Json>(), "reason": *verdict.reason }));
    let item = |&word: &Word| json!((word != Word::HIDDEN).then(|| schema.words.text(word).to_string()));
    let pile = |pile| json!(state.seen_items(viewer, pile).map(|items| items.iter().map(item).collect::<Json>()));
    let terrain = grid
        .cells()
        .iter()
        .filter(|&cell| state.terrain(cell) != 0)
        .map(|cell| (grid.name(cell), json!(schema.terrains[state.terrain(cell) as usize].name)));
    let marks = state.marks(viewer).map(|key| json!({ "at": grid.name(key.cell), "name": schema.marks[key.mark as usize].name, "owner": seat(schema, key.owner) }));
    let edges = |sort| state.edges(viewer, sort).map(|(a, b)| json!([grid.name(a), grid.name(b)])).collect::<Json>();
    let holes = (0..grid.area() as u32).map(crate::state::Cell).filter(|&cell| !grid.cells().contains(cell));
    json!({
        "variant": picture.variant,
        "viewer": viewer.map_or("referee", |seat| &schema.seat(seat).name),
        "seats": schema.seats.iter().map(|seat| &seat.name).collect::<Vec<_>>(),
        "phase": schema.phase(turn.phase).name,
        "round": turn.round,
        "to_move": seat(schema, (!turn.over).then_some(turn.mover)),
        "result": result,
        "board": {
            "columns": grid.width,
            "rows": grid.height,
            "first_row": grid.first_row,
            "holes": holes.map(|cell| grid.name(cell)).collect::<Json>(),
            "terrain": terrain.collect::<Map<_, _>>(),
            "walls": edges(EdgeSort::Wall),
            "links": edges(EdgeSort::Link),
        },
        "pieces": state.seen_pieces(viewer, None).map(|id| piece(view, id)).collect::<Json>(),
        "marks": marks.collect::<Json>(),
        "piles": schema.piles.iter().enumerate().map(|(index, spec)| (spec.name.clone(), pile(index))).collect::<Map<_, _>>(),
        "vars": view.vars().map(|(name, value)| (name, data(view, &state.export(value)))).collect::<Map<_, _>>(),
        "status": picture.status,
    })
}
