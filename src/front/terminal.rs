//! The REPL at a terminal: line editing, the history and the Lua console. The `presenter` shows what comes of a line.

use std::cell::RefCell;
use std::io;

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};

use super::completer::Helper;
use super::history::OpenLines;
use super::presenter::{Presenter, show, show_error};
use super::{Repl, ctrl_c};
use crate::base::Result;
use crate::render::Screen;
use crate::table::{Answer, CommandName, Reply, Request, strip_comment};

const LINES_OF_HISTORY: usize = 1000;

struct Terminal<'a> {
    /// Shared with the line editor, which completes from it.
    repl: &'a RefCell<Repl>,
    editor: Editor<Helper<'a>, DefaultHistory>,
    open_lines: OpenLines,
    presenter: Presenter,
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
    let mut terminal =
        Terminal { repl: &repl, editor, open_lines, presenter: Presenter::default(), is_in_console: false };
    terminal.present(Ok(first))?;
    while !terminal.has_left() {
        terminal.take_line()?;
    }
    terminal.presenter.autosave.failure.as_ref().map_or(Ok(()), |error| show_error(error, &terminal.screen()))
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
        let warning = if self.presenter.autosave.failure.is_some() { "(not saved: autosave fails) " } else { "" };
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
        let screen = self.screen();
        if typed.trim().is_empty() {
            show(&self.presenter.pager.next_page(&screen), &screen)?;
        } else {
            self.presenter.pager.drop_rest();
        }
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
            return show(if self.is_in_console { welcome } else { "" }, &self.screen());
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

    fn present(&mut self, answer: Result<Answer>) -> io::Result<()> {
        self.presenter.present(&mut self.repl.borrow_mut(), answer)?;
        if std::mem::take(&mut self.presenter.has_changed_hands) {
            self.open_lines.offer_in(&mut self.editor);
        }
        Ok(())
    }
}
