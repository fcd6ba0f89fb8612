//! The REPL at a terminal: line editing, the board after each move, and hand-overs.

use std::cell::RefCell;
use std::io::{self, Write};

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};

use super::autosave::Autosave;
use super::completer::Helper;
use super::history::OpenLines;
use super::hot_seat::{HotSeat, WIPE};
use super::{Repl, ctrl_c, enter_key, print};
use crate::base::{Error, Result};
use crate::render::{Screen, text};
use crate::state::Seat;
use crate::table::{Answer, BotsStopped, CommandName, Eyes, Reply, Request, Table, bots_paused, strip_comment};

const LINES_OF_HISTORY: usize = 1000;

struct Terminal<'a> {
    /// Shared with the line editor, which completes from it.
    repl: &'a RefCell<Repl>,
    editor: Editor<Helper<'a>, DefaultHistory>,
    open_lines: OpenLines,
    hot_seat: HotSeat,
    autosave: Autosave,
    is_in_console: bool,
}

/// Runs until the person leaves. `first` is the answer to what the command line asked for.
pub fn run(repl: Repl, first: Answer) -> io::Result<()> {
    let repl = RefCell::new(repl);
    let config = Config::builder().completion_type(CompletionType::List).max_history_size(LINES_OF_HISTORY);
    let config = config.map_err(io::Error::other)?.build();
    let open_lines = OpenLines::load(&config);
    let mut editor = Editor::with_config(config).map_err(io::Error::other)?;
    editor.set_helper(Some(Helper { repl: &repl, is_in_console: false }));
    open_lines.offer_in(&mut editor);
    ctrl_c::cancels(&repl.borrow().table.cancel);
    let mut terminal = Terminal {
        repl: &repl,
        editor,
        open_lines,
        hot_seat: HotSeat::default(),
        autosave: Autosave::default(),
        is_in_console: false,
    };
    terminal.present(Ok(first))?;
    while !terminal.has_left() {
        terminal.take_line()?;
    }
    terminal.autosave.failure.as_ref().map_or(Ok(()), |error| print::error(error, &terminal.screen()))
}

impl Terminal<'_> {
    fn has_left(&self) -> bool {
        self.repl.borrow().client.has_left
    }

    fn screen(&self) -> Screen {
        self.repl.borrow().screen
    }

    fn prompt(&self) -> String {
        let repl = self.repl.borrow();
        let Ok(game) = repl.table.game() else { return "> ".into() };
        let (engine, schema) = (game.engine(), game.engine().schema());
        let who = match engine.to_move() {
            _ if repl.is_continuing() => "...",
            _ if self.is_in_console => "lua",
            Some(seat) => &schema.seat(seat).title,
            None => "game over",
        };
        let changed = game
            .changed_files()
            .next()
            .map(|file| format!("({} changed: `reload`) ", file.place.file.rsplit('/').next().unwrap_or("")));
        let warning = if self.autosave.failure.is_some() { "(not saved: autosave fails) " } else { "" };
        repl.screen.spell(&format!("{warning}{}{who}> ", changed.unwrap_or_default()))
    }

    /// `None` after Ctrl-C or Ctrl-D.
    fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let line = self.editor.readline(prompt);
        let mut repl = self.repl.borrow_mut();
        repl.table.cancel.reset();
        if let Some((columns, rows)) = terminal_size::terminal_size() {
            (repl.screen.columns, repl.screen.rows) = (columns.0.into(), rows.0.into());
        }
        match line {
            Ok(line) => return Ok(Some(line)),
            Err(ReadlineError::Eof) if self.is_in_console || repl.is_continuing() => self.is_in_console = false,
            Err(ReadlineError::Eof) => repl.client.has_left = true,
            Err(ReadlineError::Io(error)) if error.kind() != io::ErrorKind::InvalidData => return Err(error),
            Err(ReadlineError::Interrupted | ReadlineError::Io(_) | ReadlineError::Signal(_)) => {}
            Err(error) => return Err(io::Error::other(error)),
        }
        repl.forget_unfinished();
        Ok(None)
    }

    fn take_line(&mut self) -> io::Result<()> {
        if let Some(helper) = self.editor.helper_mut() {
            helper.is_in_console = self.is_in_console;
        }
        let Some(typed) = self.read(&self.prompt())? else { return Ok(()) };
        // A paste may hold several lines.
        self.repl.borrow_mut().has_record_stopped = false;
        for line in typed.lines() {
            if self.has_left() || self.repl.borrow().has_record_stopped {
                break;
            }
            self.answer(line)?;
        }
        Ok(())
    }

    fn answer(&mut self, line: &str) -> io::Result<()> {
        if self.switches_console(line) {
            self.is_in_console = !self.is_in_console;
            self.remember(line, true);
            let welcome = "A Lua console, with `game`. `quit` or Ctrl-D goes back to the game.";
            return print::text(if self.is_in_console { welcome } else { "" });
        }
        let is_lua = self.is_in_console || self.repl.borrow().is_in_lua() || self.is_lua_command(line);
        let (steps_before, answer) = (self.steps(), self.run(line));
        // A mistyped or refused move can give away as much as one that was played.
        let is_harmless = is_lua || answer.as_ref().is_ok_and(|answer| answer.reply.came_of_open_line());
        self.remember(line, is_harmless || !self.repl.borrow().table.has_secrets());
        // The moves of a transcript stay played, up to the one that fails.
        if answer.is_err() && self.steps() > steps_before {
            self.present(Ok(Reply::Edited { events: Vec::new(), has_begun_turn: false }.into()))?;
        }
        self.present(answer)
    }

    fn steps(&self) -> usize {
        self.repl.borrow().table.game().map_or(0, |game| game.len())
    }

    /// Whether a line opens the Lua console, or leaves it.
    fn switches_console(&self, line: &str) -> bool {
        let (repl, word) = (self.repl.borrow(), strip_comment(line).trim_start_matches(':'));
        match self.is_in_console {
            _ if repl.is_continuing() => false,
            true => ["quit", "exit"].contains(&word),
            false => word == "lua" && self.is_lua_command(line) && repl.table.game().is_ok(),
        }
    }

    fn run(&self, line: &str) -> Result<Answer> {
        let mut repl = self.repl.borrow_mut();
        if !self.is_in_console || repl.is_continuing() {
            repl.run(line)
        } else if line.trim().is_empty() {
            Ok(Reply::Done.into())
        } else {
            repl.run(&format!(":lua {line}"))
        }
    }

    /// A game may have a move called `lua`.
    fn is_lua_command(&self, line: &str) -> bool {
        let repl = self.repl.borrow();
        let is_so_spelt = line.trim_start_matches([' ', ':']).starts_with("lua");
        is_so_spelt
            && matches!(Request::read(line.trim(), repl.table.engine().ok()), Ok(Request::Command(CommandName::Lua, _)))
    }

    fn remember(&mut self, line: &str, is_open: bool) {
        _ = self.editor.add_history_entry(line);
        if is_open {
            self.open_lines.add(line);
        }
    }

    /// Shows an answer. If the game has changed, bots reply, the keyboard may change hands, and the board is shown.
    fn present(&mut self, answer: Result<Answer>) -> io::Result<()> {
        if let Ok(answer) = &answer {
            self.notice_another_game(&answer.reply);
        }
        // Even a line that fails may have left a note in the log.
        self.save()?;
        let (reply, text) = match &answer {
            Ok(answer) => (&answer.reply, self.repl.borrow_mut().as_text(answer)),
            Err(error) => return print::error(error, &self.screen()),
        };
        if !reply.has_changed_game() {
            return print::text(&text);
        }
        let mut news: Vec<String> = text.lines().map(String::from).collect();
        self.hot_seat.next(&self.repl.borrow());
        self.hot_seat.has_looked(&self.repl.borrow());
        let failure = if reply.wakes_bots() { self.let_bots_play(&mut news)? } else { None };
        let next = self.hot_seat.next(&self.repl.borrow());
        if let Some(seat) = next {
            let Some(missed) = self.hand_over(seat, &news, reply.is_private())? else { return Ok(()) };
            news = missed;
            if reply.is_for_everybody() {
                news.extend(text::of_reply(reply, &self.screen()).lines().map(String::from));
            }
        }
        let board = self.repl.borrow_mut().board_with(&news);
        match board {
            Ok(board) => print::text(&board)?,
            Err(error) => print::error(&error, &self.screen())?,
        }
        failure.map_or(Ok(()), |error| print::error(&error, &self.screen()))
    }

    fn notice_another_game(&mut self, reply: &Reply) {
        let source = match reply {
            Reply::Started { .. } => None,
            Reply::Loaded { path, .. } => Some(path.as_path()),
            _ => return,
        };
        let repl = self.repl.borrow();
        self.hot_seat = HotSeat::new(&repl, source.is_some());
        self.open_lines.offer_in(&mut self.editor);
        if let Ok(game) = repl.table.game() {
            self.autosave.begin(game, source);
        }
    }

    /// Bots that play each other are shown move by move; against people their moves are added to `news`.
    fn let_bots_play(&mut self, news: &mut Vec<String>) -> io::Result<Option<Error>> {
        let Repl { table, client, screen, .. } = &mut *self.repl.borrow_mut();
        let viewer = self.hot_seat.holder.filter(|_| client.eyes == Eyes::Mover).or(table.viewer(client));
        let stopped = table.let_bots_play(|table| {
            news.extend(table.update(client, viewer).lines);
            if table.people() == 0 && table.bot_to_move().is_some() {
                print::text(&screen.spell(&std::mem::take(news).join("\n")))?;
            }
            if self.autosave.is_due() { save(&mut self.autosave, table, screen) } else { Ok(()) }
        })?;
        table.cancel.reset();
        save(&mut self.autosave, table, screen)?;
        Ok(match stopped {
            BotsStopped::Done => None,
            BotsStopped::Paused => Some(Error::limit(bots_paused())),
            BotsStopped::Failed(error) => Some(error),
        })
    }

    /// Returns what the next person has missed, or `None` if people have left.
    fn hand_over(&mut self, seat: Seat, news: &[String], is_private: bool) -> io::Result<Option<Vec<String>>> {
        if is_private {
            print::text(&self.screen().spell(&news.join("\n")))?;
            enter_key::wait("Press Enter to clear the screen. ")?;
        }
        write!(anstream::AutoStream::always(io::stdout()), "{WIPE}").and_then(|()| io::stdout().flush())?;
        self.open_lines.offer_in(&mut self.editor);
        let mut repl = self.repl.borrow_mut();
        let title = repl.table.engine().map_or(String::new(), |engine| engine.schema().seat(seat).title.clone());
        let is_taken =
            enter_key::wait(&repl.screen.spell(&format!("Pass the keyboard to {title}, and press Enter. ")))?;
        repl.table.cancel.reset();
        repl.client.has_left |= !is_taken;
        Ok(is_taken.then(|| self.hot_seat.hand_to(seat, &repl).unwrap_or_default()))
    }

    fn save(&mut self) -> io::Result<()> {
        let repl = self.repl.borrow();
        save(&mut self.autosave, &repl.table, &repl.screen)
    }
}

/// The game goes on even if it cannot be saved.
fn save(autosave: &mut Autosave, table: &Table, screen: &Screen) -> io::Result<()> {
    let Ok(game) = table.game() else { return Ok(()) };
    autosave.keep(game).or_else(|error| print::error(&error, screen))
}
