//! `play`, and the REPL that it, `load`, `resume` and no command at all lead into.

use std::path::Path;

use super::output::{Done, Output};
use crate::base::Cancel;
use crate::front::{Mode, Repl, learning_bar, pipe, terminal};
use crate::record::Store;
use crate::render::welcome;
use crate::table::{Flags, Reply, Request, catalogue};
use crate::variant::Shelf;

#[derive(clap::Args)]
pub struct Play {
    /// A name, or the path of a .toml or .lua file
    variant: String,
    #[command(flatten)]
    flags: Flags,
}

impl Play {
    pub fn run(self, out: &Output) -> Done {
        open_repl(Some(Request::Start { variant: &self.variant, flags: &self.flags }), out)
    }
}

/// Opens the REPL with no game, under the list of them.
pub fn lobby(out: &Output) -> Done {
    if !out.is_json {
        out.say(&welcome(&catalogue::shelf(Shelf::Variants, &Cancel::default()), &out.screen))?;
    }
    open_repl(None, out)
}

pub fn open_repl(first: Option<Request>, out: &Output) -> Done {
    let mode = out.mode();
    let mut repl = Repl::new(mode, out.screen, Path::new(""));
    if mode != Mode::Json {
        repl.table.thinker.on_learning = Some(learning_bar::listener());
    }
    if mode == Mode::Terminal {
        repl.table.keeping.store = Some(Store::default());
    }
    let first = match first {
        Some(request) => repl.send(request)?,
        None => Reply::Done.into(),
    };
    if mode == Mode::Terminal {
        terminal::run(repl, first)?;
        return Ok(true);
    }
    Ok(pipe::run(&mut repl, first)?)
}
