//! Commands that show the game and change nothing in it.

use serde_json::Value as Json;

use super::playing::no_arguments;
use super::session::{Eyes, Intent};
use super::{Mode, Reply, Session};
use crate::base::{Error, Result, text};
use crate::game::{LogLine, sandbox};
use crate::moves::notation;
use crate::render::{json, table, wrap};
use crate::state::{Direction, Move};

/// With more legal moves than this, people get a summary.
const MOST_LISTED: usize = 80;
const EXAMPLES: usize = 3;

impl Session {
    pub(super) fn show(&mut self, arguments: &str) -> Result<Reply> {
        let (picture, mut camera) = (self.picture()?, self.camera);
        if !arguments.is_empty() {
            camera.aim(picture.schema().grid.xy(sandbox::cell(picture.schema(), arguments)?), &picture);
        }
        let seed = self.viewer().is_none().then_some(self.game()?.seed);
        if self.mode == Mode::Json {
            let mut state = json::state(&picture);
            seed.into_iter().for_each(|seed| state["seed"] = seed.into());
            return Ok(Reply::default().field("state", state));
        }
        let reply = Reply::default()
            .and_painted(picture.draw(&self.screen, &mut camera))
            .and_painted(picture.draw_headline(&self.screen));
        self.camera = camera;
        Ok(seed.into_iter().fold(reply, |reply, seed| reply.and(format!("the referee's view; the seed is {seed}"))))
    }

    pub(super) fn pan(&mut self, arguments: &str) -> Result<Reply> {
        let (words, form) = (notation::words(arguments), "pan DIRECTION [N]");
        let names = [Direction::NAMES, Direction::LONG_NAMES, ["up", "", "right", "", "down", "", "left", ""]];
        let first = words.first().ok_or_else(|| sandbox::usage(form))?;
        let Some(way) = names.iter().find_map(|names| names.iter().position(|name| name == first)) else {
            let is_cell = self.engine()?.schema().grid.parse_xy(first).is_some();
            return if is_cell {
                self.show(arguments)
            } else {
                Err(Error::syntax(text::unknown("direction", first, Direction::NAMES)))
            };
        };
        let cells = words
            .get(1)
            .map(|number| number.parse::<u16>().map_err(|_| sandbox::usage(form)))
            .transpose()?
            .map(i32::from);
        let (picture, mut camera, (east, north)) = (self.picture()?, self.camera, Direction::OFFSETS[way]);
        picture.draw(&self.screen, &mut camera);
        let ((x, y), (across, down)) = (camera.centre.unwrap_or_default(), camera.span);
        camera.aim((x + east * cells.unwrap_or(across / 2), y + north * cells.unwrap_or(down / 2)), &picture);
        self.camera = camera;
        self.show("")
    }

    pub(super) fn overview(&mut self, arguments: &str) -> Result<Reply> {
        no_arguments("overview", arguments)?;
        Ok(Reply::default().and_painted(self.picture()?.overview(&self.screen)))
    }

    /// None unless the viewer is the seat to move or the referee.
    pub(super) fn visible_moves(&self) -> Result<Vec<Move>> {
        if self.sees_moves() { self.engine()?.legal_moves() } else { Ok(Vec::new()) }
    }

    pub(super) fn moves(&mut self, prefix: &str) -> Result<Reply> {
        let (engine, width, prefix) =
            (self.engine()?, self.screen.text_width(), text::fold(&notation::words(prefix).join(" ")));
        let rules = engine.rules();
        let fits = |spelt: &str| {
            spelt.len() >= prefix.len()
                && spelt
                    .bytes()
                    .zip(prefix.bytes())
                    .all(|(own, typed)| own == typed || (typed == b'-' && b" _".contains(&own)))
        };
        let is_cell = engine.schema().grid.parse(&prefix).ok();
        let spelt = self.visible_moves()?.into_iter().map(|action| (action, rules.spell(engine.schema(), &action)));
        let moves: Vec<_> = spelt
            .filter(|(action, spelt)| fits(spelt) || action.cells().next().is_some_and(|cell| Some(cell) == is_cell))
            .collect();
        if self.mode == Mode::Json {
            return Ok(Reply::default().field("moves", moves.into_iter().map(|(_, spelt)| spelt).collect::<Vec<_>>()));
        }
        let unbroken = |spelt: &String| spelt.replace(' ', "\u{a0}");
        if moves.len() <= MOST_LISTED {
            let list = wrap("", &text::join(moves.iter().map(|(_, spelt)| unbroken(spelt)), ", "), width)
                .replace('\u{a0}', " ");
            let nothing = if self.sees_moves() { "no legal move" } else { "it is another seat's move" };
            return Ok(Reply::text(if moves.is_empty() { nothing } else { &list }));
        }
        let summary = |of_rule: &[(Move, String)]| {
            let examples = of_rule.iter().step_by(of_rule.len().div_ceil(EXAMPLES)).map(|(_, spelt)| unbroken(spelt));
            vec![
                rules.rule(&of_rule[0].0).usage(),
                of_rule.len().to_string(),
                text::join(examples, ", ") + if of_rule.len() > EXAMPLES { ", …" } else { "" },
            ]
        };
        let rows: Vec<_> = moves.chunk_by(|a, b| a.0.rule == b.0.rule).map(summary).collect();
        Ok(Reply::text(format!("{} legal moves; `moves PREFIX` or `moves CELL` lists fewer", moves.len()))
            .and(table(&rows, width).replace('\u{a0}', " ")))
    }

    /// Reads and judges a move without playing it.
    pub(super) fn judge(&self, line: &str) -> Result<Vec<Move>> {
        let (Intent::Verb(verb), arguments) = self.intent(line)? else {
            return Err(Error::syntax(format!("`{line}` is a command, not a move")));
        };
        let moves = self.read_verb(verb, arguments)?;
        self.engine()?.insist_on_all(&moves).map(|()| moves)
    }

    pub(super) fn why(&mut self, line: &str) -> Result<Reply> {
        let engine = self.engine()?;
        if line.is_empty() {
            return Err(sandbox::usage("why MOVE"));
        }
        let verdict = if self.sees_moves() || !engine.rules().has_secrets {
            self.judge(line)
        } else {
            Err(self.discreet(Error::refused("")))
        };
        let mut reply = match verdict {
            Ok(moves) => {
                let spelt = text::join(moves.iter().map(|action| engine.rules().spell(engine.schema(), action)), ", ");
                Reply::text(format!("`{spelt}` is legal")).field("legal", true)
            }
            Err(error) if error.is_refusal() => Reply::text(format!("refused: {}", error.message()))
                .field("legal", false)
                .field("reason", error.message()),
            Err(error) => return Err(error),
        };
        reply.is_secret = engine.rules().has_secrets;
        Ok(reply)
    }

    pub(super) fn log(&mut self, arguments: &str) -> Result<Reply> {
        no_arguments("log", arguments)?;
        let (game, viewer, schema) = (self.game()?, self.viewer(), self.engine()?.schema());
        if self.mode == Mode::Json {
            let (steps, start): (Vec<_>, Vec<_>) =
                game.log(viewer, None).into_iter().partition(|line| line.text.is_some());
            let reply =
                Reply::default().field("log", steps.iter().map(|line| json::log_line(schema, line)).collect::<Json>());
            return Ok(start.into_iter().fold(reply, |reply, line| reply.field("start", line.events)));
        }
        let (mut lines, mut number, mut shown) = (Vec::new(), 0, 0);
        for (after, note) in game.notes.iter().map(|(after, note)| (*after, Some(note))).chain([(game.len(), None)]) {
            for LogLine { seat, text, events } in game.log_between(viewer, shown, after + 1) {
                if let Some(text) = text {
                    number += 1;
                    lines.push(format!(
                        "{number:>4}. {}: {text}",
                        seat.map_or("sandbox", |seat| &schema.seat(seat).title)
                    ));
                }
                lines.extend(events.iter().map(|event| format!("        {event}")));
            }
            lines.extend(note.map(|note| format!("      * {note}")));
            shown = shown.max(after + 1);
        }
        Ok(Reply::text(if lines.is_empty() { "nothing has happened yet".into() } else { lines.join("\n") }))
    }

    pub(super) fn look_as(&mut self, who: &str) -> Result<Reply> {
        let (schema, before) = (self.engine()?.schema().clone(), self.viewer());
        self.eyes = match &*text::fold(who) {
            "" => return Err(sandbox::usage("as SEAT|referee|mover")),
            "referee" => Eyes::Fixed(None),
            "mover" => Eyes::Mover,
            _ => {
                let names = schema.seats.iter().map(|seat| &*seat.name).chain(["referee", "mover"]);
                Eyes::Fixed(Some(schema.find_seat(who).map_err(|_| Error::syntax(text::unknown("seat", who, names)))?))
            }
        };
        let name = self.viewer().map_or("referee", |seat| &schema.seat(seat).name);
        if self.viewer() != before && self.eyes != Eyes::Mover {
            self.note(&format!("somebody looked as {name}"));
        }
        Ok(Reply::default().field("viewer", name).changed())
    }
}
