//! A linked table at a terminal. What others do is printed above the line that is being typed.

use std::cell::OnceCell;
use std::io;
use std::rc::Rc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use rustyline::ExternalPrinter;

use super::link::{Conversation, Heard, Link};
use crate::front::print;
use crate::front::protocol::Display;
use crate::front::tty::completer::Helper;
use crate::front::tty::ctrl_c;
use crate::front::tty::keyboard::{self, Keyboard, Typed};
use crate::front::tty::pager::Pager;
use crate::render::Screen;

const TIME_TO_PRINT: Duration = Duration::from_millis(100);

struct Terminal<'a> {
    table: &'a Conversation,
    keyboard: Keyboard<'static>,
    screen: Screen,
    pager: Pager,
    prompt: String,
    has_left: bool,
}

pub fn run(link: Link, screen: Screen) -> io::Result<bool> {
    // The editor completes from the conversation, which in turn prints through the editor.
    let table: Rc<OnceCell<Conversation>> = Rc::default();
    let shared = table.clone();
    let complete = move |line: &str| shared.get().map(|table| table.complete(line)).unwrap_or_default();
    let mut keyboard = Keyboard::new(Helper(Box::new(complete)))?;
    let mut conversation = link.begin(show_above_prompt(keyboard.printer())?)?;
    if let Some(interrupt) = conversation.interrupt.take() {
        ctrl_c::calls(interrupt);
    }
    let table = table.get_or_init(|| conversation);
    let pager = Pager::default();
    let mut terminal = Terminal { table, keyboard, screen, pager, prompt: "> ".into(), has_left: false };
    terminal.show(table.set_display(Display { screen, is_terminal: true })?)?;
    while !terminal.has_left {
        terminal.take_line()?;
    }
    Ok(true)
}

/// The editor prints nothing while it waits for a completion, whose answer may be queued behind the text. So a thread
/// of its own hands the text over, and is waited for only briefly.
fn show_above_prompt(mut printer: Option<impl ExternalPrinter + Send + 'static>) -> io::Result<impl FnMut(String)> {
    let (texts, waiting) = mpsc::channel::<(String, Sender<()>)>();
    std::thread::Builder::new().spawn(move || {
        for (text, _done) in waiting {
            match &mut printer {
                Some(printer) => _ = printer.print(text + "\n"),
                None => _ = print::text(&text),
            }
        }
    })?;
    Ok(move |text| {
        let (done, finished) = mpsc::channel();
        _ = texts.send((text, done));
        _ = finished.recv_timeout(TIME_TO_PRINT);
    })
}

impl Terminal<'_> {
    fn take_line(&mut self) -> io::Result<()> {
        let typed = self.keyboard.read(&self.prompt)?;
        if let Some((columns, rows)) =
            keyboard::screen_size().filter(|&size| size != (self.screen.columns, self.screen.rows))
        {
            self.screen = Screen { columns, rows, ..self.screen };
            self.show(self.table.set_display(Display { screen: self.screen, is_terminal: true })?)?;
        }
        match typed {
            Typed::Text(text) if text.trim().is_empty() => {
                print::text(&self.pager.next_page(&self.screen))?;
                // The answer has nothing but a fresh prompt, which says whether a file has been edited.
                self.show(self.table.ask("")?).map(drop)
            }
            Typed::Text(text) => self.run_lines(&text),
            Typed::Ended if !self.table.is_hosts => {
                self.has_left = true;
                Ok(())
            }
            Typed::Ended | Typed::Dropped => {
                let before = self.prompt.clone();
                self.show(self.table.ask(":escape")?)?;
                let is_puzzled = self.table.is_hosts && self.prompt == before;
                print::text(if is_puzzled { "the game is still being hosted; `quit` stops that" } else { "" })
            }
        }
    }

    /// The rest of a paste is dropped after a line that fails.
    fn run_lines(&mut self, text: &str) -> io::Result<()> {
        self.pager.drop_rest();
        for line in text.lines() {
            let heard = self.table.ask_typed(line)?;
            self.keyboard.remember(line, heard.said().painted.is_open);
            if !self.show(heard)? || self.has_left {
                break;
            }
        }
        Ok(())
    }

    /// Says whether it was a success.
    fn show(&mut self, heard: Heard) -> io::Result<bool> {
        let said = heard.said();
        match said.painted.screen {
            text if !said.ok => print::error(&text)?,
            text if said.painted.is_long => print::text(&self.pager.first_page(&text, &self.screen))?,
            text => print::text(&text)?,
        }
        if let Some(prompt) = said.painted.prompt {
            self.prompt = prompt;
        }
        self.has_left |= said.left;
        Ok(said.ok)
    }
}
