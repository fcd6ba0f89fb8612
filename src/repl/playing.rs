//! Starting games, making moves, and letting bots make theirs.

use super::flags::{Flags, Play};
use super::session::{Eyes, unquoted};
use super::{Mode, Reply, Session};
use crate::base::{Error, Result, interrupt, text};
use crate::bots::Bot;
use crate::game::{Game, LogLine, Verb, sandbox};
use crate::moves::notation;
use crate::state::{Move, Schema, Viewer};

/// So that a scenario without `--seed` gives the same result every time.
const SCENARIO_SEED: u64 = 1;
/// Bots that play each other stop after this many moves, in case the game never ends.
pub(super) const MOST_BOT_MOVES: usize = 20_000;

pub(super) fn no_arguments(command: &str, arguments: &str) -> Result<()> {
    if arguments.is_empty() { Ok(()) } else { Err(Error::syntax(format!("`{command}` takes no arguments"))) }
}

/// A step of the log as lines for people: who did what, and what came of it.
pub(super) fn told(schema: &Schema, line: &LogLine) -> Vec<String> {
    let step = line.text.as_ref().map(|text| match line.seat {
        Some(seat) if text == "?" => format!("{} moves unseen", schema.seat(seat).title),
        Some(seat) => format!("{} plays {text}", schema.seat(seat).title),
        None => format!("({text})"),
    });
    step.into_iter().chain(line.events.iter().cloned()).collect()
}

impl Session {
    pub(super) fn play(&mut self, arguments: &str) -> Result<Reply> {
        let play = Play::read(arguments)?;
        self.start(&play.variant, &play.flags)
    }

    pub fn start(&mut self, variant: &str, flags: &Flags) -> Result<Reply> {
        let seed =
            if self.mode == Mode::Scenario { flags.seed.unwrap_or(SCENARIO_SEED) } else { flags.seed_or_drawn() };
        let mut game = Game::start(&flags.recipe(variant), &self.base, seed)?;
        let schema = game.engine().schema().clone();
        let bots = schema.seats.iter().zip(Bot::assign(&schema, &flags.bot)?);
        game.bots = bots.filter_map(|(seat, bot)| Some((seat.name.clone(), bot?.to_string()))).collect();
        self.take_up(game)?;
        let events = self.game()?.log(self.viewer(), None).into_iter().flat_map(|line| line.events).collect();
        Ok(Reply::default().field("variant", self.engine()?.variant.name.as_str()).events(events).waking_bots())
    }

    pub(super) fn take_up(&mut self, game: Game) -> Result<()> {
        let flags: Vec<String> = game.bots.iter().map(|(seat, bot)| format!("{seat}={bot}")).collect();
        self.bots = Bot::assign(game.engine().schema(), &flags)?;
        self.eyes = if self.mode == Mode::Scenario { Eyes::Fixed(None) } else { Eyes::Mover };
        (self.game, self.person, self.camera) = (Some(game), None, Default::default());
        Ok(())
    }

    pub(super) fn read_verb(&self, verb: Verb, arguments: &str) -> Result<Vec<Move>> {
        let (game, engine) = (self.game()?, self.engine()?);
        match verb {
            Verb::Move(rule) => engine.read_moves(rule, &notation::words(arguments)),
            Verb::Shortcut(index) => {
                let dice = game.dice(engine.state().turn().mover);
                engine.read_shortcut(&engine.rules().shortcuts[index], unquoted(arguments), &self.base, dice)
            }
        }
    }

    /// The reason for refusing another seat's move could name that seat's secrets.
    pub(super) fn discreet(&self, error: Error) -> Error {
        match self.engine().ok().filter(|engine| engine.rules().has_secrets && error.is_refusal() && !self.sees_moves())
        {
            Some(engine) => {
                let mover = &engine.schema().seat(engine.state().turn().mover).name;
                Error::refused(format!("it is {mover}'s move, and this is not {mover}'s view; see `as`"))
            }
            None => error,
        }
    }

    pub(super) fn play_verb(&mut self, verb: Verb, arguments: &str) -> Result<Reply> {
        let (viewer, before) = (self.viewer(), self.game()?.len());
        let moves = self.read_verb(verb, arguments).map_err(|error| self.discreet(error))?;
        self.game_mut()?.play(&moves).map_err(|error| self.discreet(error))?;
        self.person = if self.eyes == Eyes::Mover { viewer } else { self.person };
        let (log, rules) = (self.game()?.log(viewer, Some(before)), self.engine()?.rules());
        let played: Vec<&str> = log.iter().filter_map(|line| line.text.as_deref()).collect();
        let spelt = match verb {
            _ if played.is_empty() => None,
            Verb::Shortcut(index) => Some(format!("{} {arguments}", rules.shortcuts[index].name).trim_end().to_owned()),
            Verb::Move(_) => Some(played[1..].iter().fold(played[0].to_owned(), |line, more| {
                format!("{line} {}", more.split_once(' ').map_or("", |(_, rest)| rest))
            })),
        };
        let is_secret =
            |action: &Move| rules.rule(action).secret || rules.rule(action).args.iter().any(|arg| arg.spec.secret);
        let events = |log: &[LogLine]| log.iter().flat_map(|line| line.events.clone()).collect::<Vec<_>>();
        let mut reply = Reply::default().field("move", spelt).events(events(&log));
        let others = self
            .engine()?
            .schema()
            .all_seats()
            .iter()
            .map(|seat| self.game().map(|game| game.log(Some(seat), Some(before))));
        reply.is_private =
            others.flatten().any(|theirs| events(&log).iter().any(|event| !events(&theirs).contains(event)));
        reply.is_secret = moves.iter().any(is_secret) || !rules.hooks.sight.is_empty();
        Ok(reply.waking_bots())
    }

    pub(super) fn concede(&mut self, command: &str, arguments: &str) -> Result<Reply> {
        no_arguments(command, arguments)?;
        let (viewer, before) = (self.viewer(), self.game()?.len());
        self.game_mut()?.command(command, "")?;
        self.person = if self.eyes == Eyes::Mover { viewer } else { self.person };
        Ok(self.events_since(viewer, before)?.field("move", command).waking_bots())
    }

    fn events_since(&self, viewer: Viewer, before: usize) -> Result<Reply> {
        Ok(Reply::default()
            .events(self.game()?.log(viewer, Some(before)).into_iter().flat_map(|line| line.events).collect()))
    }

    pub(super) fn edit(&mut self, command: &str, arguments: &str) -> Result<Reply> {
        let before = self.game()?.len();
        self.game_mut()?.command(command, &sandbox::split(arguments).join(" "))?;
        self.note(&format!("the sandbox command `{command}` was used"));
        let mut reply = self.events_since(self.viewer(), before)?.changed();
        reply.wakes_bots = command == "turn";
        Ok(reply)
    }

    pub(super) fn lua(&mut self, code: &str) -> Result<Reply> {
        if code.trim().is_empty() {
            return Err(sandbox::usage("lua CODE"));
        }
        if self.mode != Mode::Json && self.engine()?.is_unfinished(code) {
            self.unfinished = Some(code.into());
            return Ok(Reply::default());
        }
        let before = self.game()?.len();
        let values = self.game_mut()?.command("lua", code.trim())?;
        self.note("the sandbox command `lua` was used");
        let mut reply = self.events_since(self.viewer(), before)?.and(values.join("\t")).field("values", values);
        reply.has_changed = self.game()?.len() > before && self.engine()?.state().turn().unjudged;
        Ok(reply)
    }

    pub(super) fn hint(&mut self, arguments: &str) -> Result<Reply> {
        let (game, engine) = (self.game()?, self.engine()?);
        let bot = if arguments.is_empty() { Bot::Search(None) } else { format!("search:{arguments}").parse()? };
        let mover = engine.to_move().ok_or_else(|| Error::refused("the game is over"))?;
        if !self.sees_moves() {
            return Err(self.discreet(Error::refused("a hint is for the seat to move; see `as`")));
        }
        let action = bot.choose(engine, game.dice(mover))?.ok_or_else(|| Error::refused("there is no legal move"))?;
        let spelt = engine.rules().spell(engine.schema(), &action);
        Ok(Reply::text(format!("try: {spelt}")).field("move", spelt))
    }

    pub(super) fn go(&mut self, arguments: &str) -> Result<Reply> {
        no_arguments("go", arguments)?;
        self.engine()?;
        self.bot_to_move().map(|_| Reply::default().waking_bots()).ok_or_else(|| Error::refused("no bot is to move"))
    }

    pub(super) fn quit(&mut self, _: &str) -> Result<Reply> {
        self.has_quit = true;
        Ok(Reply::default())
    }

    pub(super) fn bot_to_move(&self) -> Option<Bot> {
        *self.bots.get(self.engine().ok()?.to_move()?.index())?
    }

    /// Has the bot that is to move make one move.
    pub(super) fn play_bot(&mut self, bot: Bot) -> Result<()> {
        let (game, engine) = (self.game()?, self.engine()?);
        let mover = engine.state().turn().mover;
        let failed = format!("{}'s bot stopped (`go` lets it try again)", engine.schema().seat(mover).title);
        // What a script prints while a bot thinks would show the bot's secrets.
        let printed = engine.printed.take();
        let choice = interrupt::check().and_then(|()| bot.choose(engine, game.dice(mover)));
        engine.printed.replace(printed);
        let action = choice.and_then(|action| action.ok_or_else(|| Error::refused("it has no legal move")));
        action.and_then(|action| self.game_mut()?.play(&[action])).map_err(|error| error.context(failed))
    }

    pub(super) fn with_bots(&mut self, reply: Reply) -> Result<Reply> {
        if !reply.wakes_bots || self.mode == Mode::Terminal || self.bot_to_move().is_none() {
            return Ok(reply);
        }
        let (viewer, before) = (self.viewer(), self.game()?.len());
        for _ in 0..MOST_BOT_MOVES {
            let Some(bot) = self.bot_to_move() else { break };
            self.play_bot(bot)?;
        }
        let schema = self.engine()?.schema();
        let mut events: Vec<String> =
            self.game()?.log(viewer, Some(before)).iter().flat_map(|line| told(schema, line)).collect();
        events.extend(self.bot_to_move().map(|_| bots_paused()));
        Ok(reply.events(events))
    }
}

pub(super) fn bots_paused() -> String {
    format!("the bots have stopped after {}; `go` lets them play on", text::count(MOST_BOT_MOVES, "move"))
}
