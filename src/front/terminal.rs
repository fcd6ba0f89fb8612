//! The REPL at a terminal: line editing, the board after each move, hand-overs and the running save.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use super::hot_seat::{HotSeat, WIPE};
use super::playing::{MOST_BOT_MOVES, bots_paused, told};
use super::session::strip_comment;
use super::{Reply, Session, pipe};
use crate::base::{Error, Result, files, interrupt, text};
use crate::render::wrap;

const BETWEEN_SAVES: Duration = Duration::from_millis(250);

/// A file in the folder where the line history and the last game are kept.
fn state_file(name: &str) -> Result<PathBuf> {
    let standard = || {
        etcetera::choose_base_strategy()
            .ok()
            .map(|folders| folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("houserules"))
    };
    let folder = std::env::var_os("HOUSERULES_STATE").map(PathBuf::from).or_else(standard);
    folder
        .map(|folder| folder.join(name))
        .ok_or_else(|| Error::file("there is no home folder to keep games in; set HOUSERULES_STATE"))
}

pub fn last_game() -> Result<PathBuf> {
    state_file("last-game.save")
}

struct Helper<'a> {
    session: &'a RefCell<Session>,
    is_in_console: bool,
}

impl Completer for Helper<'_> {
    type Candidate = Pair;

    fn complete(&self, line: &str, at: usize, context: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let session = self.session.borrow();
        let is_lua = self.is_in_console || session.unfinished.is_some();
        let found = session.complete(&line[..at], is_lua);
        if found.takes_path && found.words.is_empty() {
            return FilenameCompleter::new().complete(line, at, context);
        }
        let is_word = !is_lua && !line.trim_start_matches([' ', ':']).starts_with("lua ");
        let words: Vec<_> =
            text::tally(found.words.iter().take(2000)).into_iter().map(|(word, _)| text::printable(word)).collect();
        let gap = if is_word && words.len() == 1 { " " } else { "" };
        Ok((
            found.start,
            words.iter().map(|word| Pair { display: word.to_string(), replacement: format!("{word}{gap}") }).collect(),
        ))
    }
}

impl rustyline::Helper for Helper<'_> {}
impl rustyline::highlight::Highlighter for Helper<'_> {}
impl rustyline::validate::Validator for Helper<'_> {}
impl rustyline::hint::Hinter for Helper<'_> {
    type Hint = String;
}

struct Terminal<'a> {
    session: &'a RefCell<Session>,
    editor: Editor<Helper<'a>, DefaultHistory>,
    hot_seat: HotSeat,
    is_in_console: bool,
    /// The seed of the game that the running save holds, and when it was written.
    saved: Option<(u64, Instant)>,
    has_warned: bool,
}

/// Runs until the person leaves. `first` is the answer to what the command line asked for.
pub fn run(session: Session, first: Reply) -> io::Result<()> {
    let session = RefCell::new(session);
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .max_history_size(1000)
        .map_err(io::Error::other)?
        .build();
    let mut editor = Editor::with_config(config).map_err(io::Error::other)?;
    editor.set_helper(Some(Helper { session: &session, is_in_console: false }));
    // Without a history yet there is nothing to load.
    _ = state_file("history").map(|path| editor.load_history(&path));
    interrupt::catch();
    let mut terminal = Terminal {
        session: &session,
        editor,
        hot_seat: HotSeat::default(),
        is_in_console: false,
        saved: None,
        has_warned: false,
    };
    terminal.present(Ok(first))?;
    while !session.borrow().has_quit {
        terminal.take_line()?;
    }
    Ok(())
}

impl Terminal<'_> {
    fn prompt(&self) -> String {
        let session = self.session.borrow();
        let Ok(game) = session.game() else { return "> ".into() };
        let (engine, schema) = (game.engine(), game.engine().schema());
        let who = match engine.to_move() {
            _ if session.unfinished.is_some() => "...",
            _ if self.is_in_console => "lua",
            Some(seat) => &schema.seat(seat).title,
            None => "game over",
        };
        let changed = game
            .changed_files()
            .next()
            .map(|file| format!("({} changed: `reload`) ", file.place.file.rsplit('/').next().unwrap_or("")));
        session.screen.spell(&format!("{}{who}> ", changed.unwrap_or_default()))
    }

    /// `None` after Ctrl-C or Ctrl-D.
    fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let line = self.editor.readline(prompt);
        interrupt::clear();
        let mut session = self.session.borrow_mut();
        if let Some((columns, rows)) = terminal_size::terminal_size() {
            (session.screen.columns, session.screen.rows) = (columns.0.into(), rows.0.into());
        }
        match line {
            Ok(line) => return Ok(Some(line)),
            Err(ReadlineError::Eof) if self.is_in_console || session.unfinished.is_some() => self.is_in_console = false,
            Err(ReadlineError::Eof) => session.has_quit = true,
            Err(ReadlineError::Io(error)) if error.kind() != io::ErrorKind::InvalidData => return Err(error),
            Err(ReadlineError::Interrupted | ReadlineError::Io(_) | ReadlineError::Signal(_)) => {}
            Err(error) => return Err(io::Error::other(error)),
        }
        session.unfinished = None;
        Ok(None)
    }

    fn take_line(&mut self) -> io::Result<()> {
        self.editor.helper_mut().into_iter().for_each(|helper| helper.is_in_console = self.is_in_console);
        let Some(typed) = self.read(&self.prompt())? else { return Ok(()) };
        // A paste may hold several lines.
        typed.lines().try_for_each(|line| if self.session.borrow().has_quit { Ok(()) } else { self.answer(line) })
    }

    fn answer(&mut self, line: &str) -> io::Result<()> {
        let mut session = self.session.borrow_mut();
        let (is_fresh, word) = (session.unfinished.is_none(), strip_comment(line).trim_start_matches(':'));
        let answer = if is_fresh && self.is_in_console && ["quit", "exit"].contains(&word) {
            self.is_in_console = false;
            Ok(Reply::default())
        } else if is_fresh && !self.is_in_console && word == "lua" && session.game.is_some() {
            self.is_in_console = true;
            Ok(Reply::text("A Lua console, with `game`. `quit` or Ctrl-D goes back to the game."))
        } else if is_fresh && self.is_in_console {
            if line.trim().is_empty() { Ok(Reply::default()) } else { session.run(&format!(":lua {line}")) }
        } else {
            session.run(line)
        };
        // A mistyped or refused move can give away as much as one that was played.
        let has_secrets = session.engine().is_ok_and(|engine| engine.rules().has_secrets);
        if answer.as_ref().map_or_else(
            |error| {
                !has_secrets
                    || self.is_in_console
                    || word.starts_with("lua")
                    || !(error.is_refusal() || session.judge(word).is_ok())
            },
            |reply| !reply.is_secret,
        ) {
            // The line history is a convenience, and the game goes on without it.
            _ = self.editor.add_history_entry(line);
            _ = state_file("history")
                .map(|path| files::make_folder_for(&path).map(|()| self.editor.append_history(&path)));
        }
        drop(session);
        self.present(answer)
    }

    fn print(&self, answer: Result<Reply>) -> io::Result<()> {
        pipe::print(&self.session.borrow(), answer).map(drop)
    }

    fn present(&mut self, answer: Result<Reply>) -> io::Result<()> {
        let Some(reply) = answer.as_ref().ok().filter(|reply| reply.has_changed) else { return self.print(answer) };
        let (wakes_bots, is_private) = (reply.wakes_bots, reply.is_private);
        let mut news: Vec<String> = reply.shown(&self.session.borrow().screen).lines().map(String::from).collect();
        self.save(true)?;
        self.hot_seat.next(&self.session.borrow());
        self.hot_seat.has_looked(&self.session.borrow());
        let failure = if wakes_bots { self.let_bots_play(&mut news)? } else { None };
        let next = self.hot_seat.next(&self.session.borrow());
        if let Some(seat) = next {
            let Some(missed) = self.hand_over(seat, &news, is_private)? else { return Ok(()) };
            news = missed;
        }
        let board = self.session.borrow_mut().board_with(&news);
        self.print(board)?;
        failure.map_or(Ok(()), |error| self.print(Err(error)))
    }

    /// Bots that play each other are shown move by move; against people their moves are added to `news`.
    fn let_bots_play(&mut self, news: &mut Vec<String>) -> io::Result<Option<Error>> {
        let (viewer, mut failure) = (
            self.hot_seat
                .holder
                .filter(|_| self.session.borrow().eyes == super::session::Eyes::Mover)
                .or(self.session.borrow().viewer()),
            None,
        );
        for played in 0..=MOST_BOT_MOVES {
            let mut session = self.session.borrow_mut();
            let Some((bot, before)) = session.bot_to_move().zip(session.game().ok().map(|game| game.len())) else {
                break;
            };
            failure =
                if played == MOST_BOT_MOVES { Some(Error::limit(bots_paused())) } else { session.play_bot(bot).err() };
            let (Ok(game), None) = (session.game(), &failure) else { break };
            news.extend(game.log(viewer, Some(before)).iter().flat_map(|line| told(game.engine().schema(), line)));
            let is_spectacle = session.bots.iter().all(Option::is_some) && session.bot_to_move().is_some();
            drop(session);
            if is_spectacle {
                self.print(Ok(Reply::text(std::mem::take(news).join("\n"))))?;
            }
            self.save(false)?;
        }
        interrupt::clear();
        self.save(true).map(|()| failure)
    }

    /// Returns what the next person has missed, or `None` if people have left.
    fn hand_over(
        &mut self,
        seat: crate::state::Seat,
        news: &[String],
        is_private: bool,
    ) -> io::Result<Option<Vec<String>>> {
        if is_private {
            self.print(Ok(Reply::text(news.join("\n"))))?;
            self.read("Press Enter to clear the screen. ")?;
        }
        write!(anstream::AutoStream::always(io::stdout()), "{WIPE}").and_then(|()| io::stdout().flush())?;
        let title =
            self.session.borrow().engine().map_or(String::new(), |engine| engine.schema().seat(seat).title.clone());
        while !self.session.borrow().has_quit {
            if self.read(&format!("Pass the keyboard to {title}, and press Enter. "))?.is_some() {
                return Ok(Some(self.hot_seat.hand_to(seat, &self.session.borrow()).unwrap_or_default()));
            }
        }
        Ok(None)
    }

    /// Keeps the game for `houserules resume`, and the one before it in case that was wanted instead.
    fn save(&mut self, is_urgent: bool) -> io::Result<()> {
        let session = self.session.borrow();
        let Some(game) = session
            .game
            .as_ref()
            .filter(|_| is_urgent || self.saved.is_none_or(|(_, at)| at.elapsed() > BETWEEN_SAVES))
        else {
            return Ok(());
        };
        let written = last_game().and_then(|path| {
            files::make_folder_for(&path)?;
            if self.saved.is_none_or(|(seed, _)| seed != game.seed) {
                _ = std::fs::copy(&path, path.with_file_name("previous-game.save"));
            }
            game.save(&path)
        });
        self.saved = Some((game.seed, Instant::now()));
        match written {
            Err(error) if !std::mem::replace(&mut self.has_warned, true) => {
                self.print(Err(error.context("the game is not being kept for `resume`")))
            }
            _ => Ok(()),
        }
    }
}

impl Session {
    /// The board, then what has just happened, then who is to move.
    fn board_with(&mut self, news: &[String]) -> Result<Reply> {
        let (picture, mut camera, mut screen) = (self.picture()?, self.camera, self.screen);
        let news = text::join(
            news.iter()
                .filter(|line| Some(*line) != picture.outcome.as_ref())
                .map(|line| wrap("", line, screen.text_width())),
            "\n",
        );
        screen.rows -= news.lines().count().saturating_sub(1).min(screen.rows / 4);
        let reply = Reply::default()
            .and_painted(picture.draw(&screen, &mut camera))
            .and(news)
            .and_painted(picture.draw_headline(&screen));
        self.camera = camera;
        Ok(reply)
    }
}
