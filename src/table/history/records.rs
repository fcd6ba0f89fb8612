//! A game as a file of its own players' format, such as PGN: writing one, and opening one.

use std::path::Path;

use super::recording::{play_line, relocated};
use crate::base::{Cancel, Error, Place, Result, files, text};
use crate::engine::{Engine, opening_tags};
use crate::record::Game;
use crate::record::opening::Opened;
use crate::state::{Data, Seat, Slot, State, Value};
use crate::table::flags::Play;
use crate::table::play::pasting;
use crate::variant::{Library, Recipe, Shelf, Variant};

/// A record has no dice of its own, unless it gives a seed.
const USUAL_SEED: u64 = 1;
/// The commands that a record may leave out, since its result says what came of them.
const SETTLEMENTS: [&str; 4] = ["resign", "offer-draw", "decline", "withdraw"];

/// The variant that opens files of this one's extension, if one does.
pub fn variant_for(path: &Path, base: &Path) -> Option<Recipe> {
    let library = Library::new(base);
    let opens_it = |recipe: &Recipe| {
        let variant = Variant::resolve(recipe, &library);
        variant.is_ok_and(|variant| variant.opens.iter().any(|extension| files::has_extension(path, extension)))
    };
    library.names(Shelf::Variants).iter().map(|name| Recipe::named(name)).find(opens_it)
}

/// It also gives a remark, if the rules have ended the game otherwise than the record says.
pub fn open(path: &Path, usual: &Recipe, base: &Path, cancel: &Cancel) -> Result<(Opened, Option<String>)> {
    let file = Place::file(&path.display().to_string(), &files::read(path, files::LARGEST_SOURCE)?);
    if file.text.trim().is_empty() {
        return Err(Error::file("the file is empty").at(&file));
    }
    let blame = |error: Error| if error.is_refusal() { Error::file(error.message()).at(&file) } else { error };
    let (opened, remark) = open_text(&file.text, path, &Engine::load(usual, base, cancel)?, base).map_err(blame)?;
    Ok((Opened { failure: opened.failure.map(blame), ..opened }, remark))
}

/// `reader` is a game that knows the format. The record says which game it is of.
fn open_text(record: &str, path: &Path, reader: &Engine, base: &Path) -> Result<(Opened, Option<String>)> {
    let tags = opening_tags(record);
    let tags = Data::record(tags.iter().map(|(name, value)| (name.as_str(), Data::text(value))));
    let opening = reader.records().opening(record, &tags)?;
    let (recipe, seed) = match &opening.play {
        Some(line) => read_play_line(line, path, base)?,
        None => (reader.edition.recipe.clone(), USUAL_SEED),
    };
    let mut game = Game::start(&recipe, base, seed, &reader.cancel())?;

    let transcript = game.engine().reader().read_transcript(record, usize::MAX);
    for step in &transcript.steps {
        pasting::make_step(&mut game, step)?;
    }
    let moves = text::count(transcript.moves().count(), "move");
    let failure = transcript.failure.map(|error| error.context(format!("the record stops after {moves}")));
    let remark = match opening.result.filter(|_| failure.is_none()) {
        Some(result) => settle(&mut game, &result)?,
        None => None,
    };
    Ok((Opened { game, failure }, remark))
}

/// Paths in a record are relative to its file.
fn read_play_line(line: &str, path: &Path, base: &Path) -> Result<(Recipe, u64)> {
    let play = Play::read(line)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let from_base = |name: &String| relocated(name, folder, &base.join("here"));
    let recipe = Recipe {
        with: play.flags.with.iter().map(from_base).collect(),
        path: play.flags.path.iter().map(from_base).collect(),
        ..play.flags.recipe(&from_base(&play.variant))
    };
    Ok((recipe, play.flags.seed.unwrap_or(USUAL_SEED)))
}

/// Ends a game that the players gave up or agreed to draw, or says that it has ended in another way.
fn settle(game: &mut Game, result: &str) -> Result<Option<String>> {
    let schema = game.engine().schema().clone();
    let winner = if result == "draw" { None } else { Some(schema.find_seat(result)?) };
    let winners = game.engine().state().winners();
    if winners.is_some_and(|winners| winners.only() != winner) {
        let outcome = if winner.is_some() { format!("{result} won") } else { "it was a draw".into() };
        let remark = format!("the record says that {outcome}, but these rules give its last position another result");
        game.note(remark.clone(), None);
        return Ok(Some(remark));
    }
    for seat in schema.all_seats().iter().filter(|&seat| Some(seat) != winner) {
        if !game.engine().is_over() {
            game.command(if winner.is_some() { "resign" } else { "offer-draw" }, &schema.seat(seat).name)?;
        }
    }
    Ok(None)
}

/// The present line, for a file at this path. The game's own paths are relative to `base`.
pub fn text(game: &Game, base: &Path, path: &Path) -> Result<String> {
    let engine = game.engine();
    let edition = &engine.edition;
    let play = play_line(&edition.recipe, edition.depends_on_working_folder(), game.seed, base, path);
    let (position, moves) = position_and_moves(game)?;
    let has_resigned =
        engine.is_over() && game.transcript().next_back().is_some_and(|step| step.starts_with(":resign"));
    let record = Data::record([
        ("play", Data::text(play.trim_start_matches("play "))),
        ("position", position.map_or(Data::NIL, |position| Data::text(&position))),
        ("moves", Data::list(moves)),
        ("resigned", Data::Plain(Value::Bool(has_resigned))),
    ]);
    let written = engine.records().write(&record)?;

    let is_faithful = |(Opened { game: read, failure }, _)| {
        failure.is_none() && is_same_position(&read.engine().state(), &engine.state())
    };
    if !edition.recipe.without.is_empty() || !open_text(&written, path, engine, base).is_ok_and(is_faithful) {
        return Err(Error::refused("such a file would not open as this game; `save` and `record` keep all of it"));
    }
    Ok(written)
}

/// The position before the first move, as the game writes one, and then each move.
fn position_and_moves(game: &Game) -> Result<(Option<String>, Vec<Data>)> {
    let steps: Vec<&str> = game.transcript().collect();
    let mut position = None;
    let mut moves = Vec::new();
    let mut next: Option<(Seat, Data)> = None;
    game.each_position(|past| {
        let engine = past.engine();
        if let Some((seat, written)) = next.take() {
            let notation = past.last_entry().notation.as_deref().map_or(Data::NIL, Data::text);
            let seat = Data::Plain(Value::Seat(seat));
            moves.push(Data::record([("seat", seat), ("written", written), ("spelt", notation)]));
        }
        if moves.is_empty() {
            position = engine.records().write_position()?;
        }
        let Some(step) = steps.get(past.len()) else { return Ok(()) };
        match step.strip_prefix(':').and_then(|command| command.split(' ').next()) {
            None => next = engine.to_move().zip(Some(engine.records().written(&engine.reader().read_move(step)?))),
            Some(command) if moves.is_empty() || SETTLEMENTS.contains(&command) => {}
            Some(command) => {
                return Err(Error::refused(format!(
                    "such a file has no way to say `{command}`; `save` and `record` do"
                )));
            }
        }
        Ok(())
    })?;
    Ok((position, moves))
}

/// Whether the pieces with their values, the piles and the seat to move are the same, under two loadings of the same rules.
fn is_same_position(one: &State, other: &State) -> bool {
    let facts = |state: &State| {
        let seen = state.seen_by(None);
        let values = |id| -> Vec<Data> {
            let slots = (0..state.schema.piece_vars.len()).map(|index| Slot::Piece(id, index));
            slots.map(|slot| state.vars.export(state.vars.get(slot))).collect()
        };
        let pieces: Vec<_> = seen.pieces(None).map(|id| (seen.locate(id), values(id))).collect();
        let piles = (0..state.schema.piles.len()).map(|pile| state.piles.items(pile));
        let piles: Vec<_> =
            piles.map(|items| text::join(items.iter().map(|&item| state.schema.words.text(item)), " ")).collect();
        (pieces, piles, state.to_move(), state.winners())
    };
    facts(one) == facts(other)
}
