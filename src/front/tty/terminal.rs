//! The REPL at a terminal: its prompt, and each line from the `keyboard`. The `presenter` shows what comes of a line.

use std::cell::RefCell;
use std::io;

use super::completer::Helper;
use super::keyboard::{self, Keyboard, Typed};
use super::presenter::{Presenter, show, show_error};
use super::{ctrl_c, prompt};
use crate::base::Result;
use crate::front::Repl;
use crate::render::Screen;
use crate::table::{Answer, CommandName, Reply, Request};

struct Terminal<'a> {
    /// Shared with the line editor, which completes from it.
    repl: &'a RefCell<Repl>,
    keyboard: Keyboard<'a>,
    presenter: Presenter,
}

/// Runs until the person leaves. `first` is the answer to what the command line asked for.
pub fn run(repl: Repl, first: Answer) -> io::Result<()> {
    let repl = RefCell::new(repl);
    let complete = |line: &str| {
        let Repl { table, client, input, .. } = &*repl.borrow();
        input.completions(table, client, line)
    };
    let keyboard = Keyboard::new(Helper(Box::new(complete)))?;
    ctrl_c::cancels(&repl.borrow().table.cancel);
    let mut terminal = Terminal { repl: &repl, keyboard, presenter: Presenter::default() };
    terminal.present(Ok(first))?;
    while !terminal.has_left() {
        terminal.take_line()?;
    }
    let failure = repl.borrow().table.keeping.failure.clone();
    failure.map_or(Ok(()), |error| show_error(&error, &terminal.screen()))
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
        let mover = game.engine().to_move().map(|seat| &*game.engine().schema().seat(seat).title);
        let who = repl.input.prompt().or(mover).unwrap_or("game over");
        repl.screen.spell(&format!("{}{who}> ", prompt::warnings(&repl.table, &repl.client)))
    }

    /// `None` after Ctrl-C or Ctrl-D.
    fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let typed = self.keyboard.read(prompt)?;
        let mut repl = self.repl.borrow_mut();
        repl.table.cancel.reset();
        if let Some(size) = keyboard::screen_size() {
            (repl.screen.columns, repl.screen.rows) = size;
        }
        match typed {
            Typed::Text(text) => return Ok(Some(text)),
            Typed::Dropped => repl.input.forget_unfinished(),
            Typed::Ended => repl.client.has_left = !repl.input.escape(),
        }
        Ok(None)
    }

    fn take_line(&mut self) -> io::Result<()> {
        let Some(typed) = self.read(&self.prompt())? else { return Ok(()) };
        let screen = self.screen();
        if typed.trim().is_empty() {
            show(&self.presenter.pager.next_page(&screen), &screen)?;
        } else {
            self.presenter.pager.drop_rest();
        }
        self.repl.borrow_mut().input.has_record_stopped = false;
        for line in typed.lines() {
            if self.has_left() || self.repl.borrow().input.has_record_stopped {
                break;
            }
            self.answer(line)?;
        }
        Ok(())
    }

    fn answer(&mut self, line: &str) -> io::Result<()> {
        let is_lua = self.repl.borrow().input.is_in_lua() || self.is_lua_command(line);
        let steps_before = self.steps();
        let answer = self.repl.borrow_mut().run(line);
        // A mistyped or refused move can give away as much as one that was played.
        let is_harmless = is_lua || answer.as_ref().is_ok_and(|answer| answer.reply.came_of_open_line());
        self.keyboard.remember(line, is_harmless || !self.repl.borrow().table.has_secrets());
        // The moves of a transcript stay played, up to the one that fails.
        if answer.is_err() && self.steps() > steps_before {
            self.present(Ok(Reply::Edited { events: Vec::new(), has_begun_turn: false }.into()))?;
        }
        self.present(answer)
    }

    fn steps(&self) -> usize {
        self.repl.borrow().table.game().map_or(0, |game| game.len())
    }

    /// A game may have a move called `lua`.
    fn is_lua_command(&self, line: &str) -> bool {
        let repl = self.repl.borrow();
        let is_so_spelt = line.trim_start_matches([' ', ':']).starts_with("lua");
        is_so_spelt
            && matches!(Request::read(line.trim(), repl.table.engine().ok()), Ok(Request::Command(CommandName::Lua, _)))
    }

    fn present(&mut self, answer: Result<Answer>) -> io::Result<()> {
        self.presenter.present(&mut self.repl.borrow_mut(), answer)?;
        if std::mem::take(&mut self.presenter.has_changed_hands) {
            self.keyboard.forget_secrets();
        }
        Ok(())
    }
}
