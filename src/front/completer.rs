//! Tab completion, as the line editor asks for it.

use std::cell::RefCell;

use rustyline::Context;
use rustyline::completion::{Completer, FilenameCompleter, Pair};

use super::Repl;
use crate::base::text;
use crate::table::completion;

pub struct Helper<'a> {
    pub repl: &'a RefCell<Repl>,
    pub is_in_console: bool,
}

impl Completer for Helper<'_> {
    type Candidate = Pair;

    fn complete(&self, line: &str, at: usize, context: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let repl = self.repl.borrow();
        let is_lua = self.is_in_console || repl.is_in_lua();
        let found = if is_lua {
            completion::of_lua(&repl.table, &line[..at])
        } else {
            completion::of_line(&repl.table, &repl.client, &line[..at])
        };
        if found.takes_path && found.words.is_empty() {
            let (start, mut names) = FilenameCompleter::new().complete(line, at, context)?;
            if cfg!(unix) {
                names.iter_mut().for_each(|name| name.replacement = name.replacement.replace('#', "\\#"));
            }
            return Ok((start, names));
        }
        let is_word = !is_lua && !line.trim_start_matches([' ', ':']).starts_with("lua ");
        let words: Vec<_> =
            text::distinct(found.words.iter().take(2000)).into_iter().map(|word| text::printable(word)).collect();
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
