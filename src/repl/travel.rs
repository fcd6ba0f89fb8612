//! Moving through a game's history, keeping it, and changing its rules.

use std::path::Path;

use serde_json::{Value as Json, json};

use super::playing::no_arguments;
use super::session::unquoted;
use super::{Reply, Session};
use crate::base::{Error, Result, files, text};
use crate::game::{Game, sandbox};
use crate::render::table;

fn how_many(arguments: &str, form: &str) -> Result<usize> {
    if arguments.is_empty() {
        Ok(1)
    } else {
        arguments.parse().ok().filter(|&count| count > 0).ok_or_else(|| sandbox::usage(form))
    }
}

impl Session {
    /// Whether a step was a bot's in a game that people play too.
    fn is_reply(&self, seat: Option<crate::state::Seat>) -> bool {
        seat.is_some_and(|seat| !self.is_person(seat)) && self.bots.iter().any(Option::is_none)
    }

    pub(super) fn undo(&mut self, arguments: &str) -> Result<Reply> {
        let (count, game) = (how_many(arguments, "undo [N]")?, self.game()?);
        let mut own = game.movers().enumerate().rev().filter(|(_, seat)| !self.is_reply(*seat));
        let too_many = || {
            Error::refused(if count == 1 {
                "there is nothing to undo".into()
            } else {
                format!("there are not {count} moves to undo")
            })
        };
        let (len, _) = own.nth(count - 1).ok_or_else(too_many)?;
        drop(own);
        self.game_mut()?.rewind_to(len);
        self.note("moves were undone");
        Ok(Reply::default().changed())
    }

    pub(super) fn redo(&mut self, arguments: &str) -> Result<Reply> {
        let (count, before) = (how_many(arguments, "redo [N]")?, self.game()?.len());
        let redo_one = |session: &mut Self| {
            session.game_mut()?.redo()?;
            while session.game()?.can_redo() && session.is_reply(session.engine()?.to_move()) {
                session.game_mut()?.redo()?;
            }
            Ok(())
        };
        if let Err(error) = (0..count).try_for_each(|_| redo_one(self)) {
            self.game_mut()?.rewind_to(before);
            return Err(error);
        }
        Ok(Reply::default().changed())
    }

    /// In a game with secrets only the referee is told what a branch holds, or how long it is.
    pub(super) fn branches(&mut self, arguments: &str) -> Result<Reply> {
        no_arguments("branches", arguments)?;
        let is_open = self.viewer().is_none() || !self.engine()?.rules().has_secrets;
        let (mut rows, mut list) = (Vec::new(), Vec::new());
        for (id, branch) in (1..).zip(self.game()?.branches()) {
            let own =
                &branch.steps[if branch.is_current { branch.steps.len().saturating_sub(3) } else { branch.shared }..];
            let moves = format!("{}{}", text::join(own.iter().take(4), ", "), if own.len() > 4 { ", …" } else { "" });
            let summary = match branch.is_current {
                _ if !is_open => "(`as referee` shows its moves)".into(),
                true => format!("{}, ending {moves}", text::count(branch.steps.len(), "move")),
                false => {
                    format!("{}, from move {}: {moves}", text::count(branch.steps.len(), "move"), branch.shared + 1)
                }
            };
            rows.push(vec![format!("{} {id}", if branch.is_current { "*" } else { " " }), summary]);
            list.push(json!({ "id": id, "current": branch.is_current, "moves": is_open.then_some(branch.steps) }));
        }
        Ok(Reply::text(table(&rows, self.screen.text_width())).field("branches", Json::Array(list)))
    }

    pub(super) fn goto(&mut self, id: &str) -> Result<Reply> {
        self.game_mut()?.goto(id.parse().map_err(|_| sandbox::usage("goto ID"))?)?;
        self.note("play went to another branch");
        Ok(Reply::default().changed())
    }

    /// A path to write to that is not one of the rules' own files.
    pub(super) fn output_path(&self, argument: &str, form: &str) -> Result<std::path::PathBuf> {
        let path = self.path(argument, form)?;
        let is_this =
            |other: &Path| other.canonicalize().ok().is_some_and(|other| Some(other) == path.canonicalize().ok());
        if (files::has_extension(&path, "lua") && path.exists())
            || self.engine()?.edition.sources.iter().any(|source| source.path().is_some_and(is_this))
        {
            return Err(Error::file(format!(
                "{} holds rules, and is left as it is; choose another name",
                path.display()
            )));
        }
        Ok(path)
    }

    pub(super) fn save(&mut self, argument: &str) -> Result<Reply> {
        let path = self.output_path(argument, "save FILE")?;
        self.game()?.save(&path)?;
        self.note("the game was saved, secrets and all");
        Ok(Reply::text(format!("saved {}", path.display())).field("file", path.display().to_string()))
    }

    pub(super) fn load(&mut self, argument: &str) -> Result<Reply> {
        self.open(&self.path(argument, "load FILE")?)
    }

    pub fn open(&mut self, path: &Path) -> Result<Reply> {
        self.take_up(Game::load(path)?)?;
        self.engine()?.printed.replace(Some(Vec::new()));
        let mut reply = Reply::default().field("variant", self.engine()?.variant.name.as_str()).changed();
        reply.wakes_bots = !self.game()?.can_redo();
        Ok(reply)
    }

    pub(super) fn reload(&mut self, how: &str) -> Result<Reply> {
        let (base, seats) =
            (self.base.clone(), self.engine()?.schema().seats.iter().map(|seat| seat.name.clone()).collect::<Vec<_>>());
        let done = match &*text::fold(how) {
            "" => self.game_mut()?.reload(&base).map(|()| "the game has been replayed under the rules as they are now"),
            "here" => self.game_mut()?.reload_here(&base).map(|()| "the rules as they are now hold from this move on"),
            _ => Err(sandbox::usage("reload [here]")),
        };
        let done = done.map_err(|error| {
            if how.is_empty() && error.is_refusal() {
                error.with_note("the game is as it was; `reload here` would keep the position")
            } else {
                error
            }
        })?;
        let game = self.game_mut()?;
        if !game.engine().schema().seats.iter().map(|seat| &seat.name).eq(&seats) {
            game.bots.clear();
            self.game.take().map_or(Ok(()), |game| self.take_up(game))?;
        }
        Ok(Reply::text(done).changed())
    }

    pub(super) fn with(&mut self, argument: &str) -> Result<Reply> {
        let base = self.path(argument, "with NAME|PATH").map(|_| self.base.clone())?;
        let specials = |session: &Self| {
            session
                .engine()
                .map(|engine| engine.rules().specials().map(|(rule, _)| rule.name.clone()).collect::<Vec<_>>())
        };
        let (before, len) = (specials(self)?, self.game()?.len());
        self.game_mut()?.add_rule(unquoted(argument), &base)?;
        let events = self.game()?.log(self.viewer(), Some(len)).into_iter().flat_map(|line| line.events).collect();
        let advice = specials(self)?
            .into_iter()
            .find(|name| !before.contains(name))
            .map(|name| format!("; `give SEAT {name}` hands one out"));
        Ok(Reply::text(format!("{argument} is in the game{}", advice.unwrap_or_default())).events(events).changed())
    }
}
