//! The ways into the REPL: `play`, `load`, `resume`, and no command at all.

use std::path::Path;

use super::output::{Done, Output};
use crate::base::{Error, Result};
use crate::repl::flags::Flags;
use crate::repl::{Mode, Reply, Session, catalogue, pipe, terminal};

#[derive(clap::Args)]
pub struct Play {
    /// A name, or the path of a .toml or .lua file
    variant: String,
    #[command(flatten)]
    flags: Flags,
}

fn repl(out: &Output, open: impl FnOnce(&mut Session) -> Result<Reply>) -> Done {
    let mode = match (out.is_json, out.is_interactive) {
        (true, _) => Mode::Json,
        (_, true) => Mode::Terminal,
        _ => Mode::Piped,
    };
    let mut session = Session::new(mode, out.screen, Path::new(""));
    let first = open(&mut session);
    let first = session.complete_answer(first)?;
    if mode == Mode::Terminal {
        return Ok(terminal::run(session, first).map(|()| true)?);
    }
    if mode == Mode::Piped {
        pipe::print(&session, Ok(first))?;
    }
    Ok(pipe::run(&mut session)?)
}

impl Play {
    pub fn run(self, out: &Output) -> Done {
        repl(out, |session| session.start(&self.variant, &self.flags))
    }
}

pub fn lobby(out: &Output) -> Done {
    repl(out, |_| Ok(if out.is_json { Reply::default() } else { catalogue::welcome(out.screen.text_width()) }))
}

pub fn load(file: &Path, out: &Output) -> Done {
    repl(out, |session| session.open(file))
}

pub fn resume(out: &Output) -> Done {
    let file = terminal::last_game()?;
    if file.exists() {
        load(&file, out)
    } else {
        Err(Error::file("no game has been played at a terminal yet, so there is none to resume").into())
    }
}
