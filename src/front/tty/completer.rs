//! Tab completion, as the line editor asks for it.

use rustyline::Context;
use rustyline::completion::{Completer, FilenameCompleter, Pair};

use crate::base::text;
use crate::table::completion::Completions;

/// Its function is given the line as far as the cursor.
pub struct Helper<'a>(pub Box<dyn Fn(&str) -> Completions + 'a>);

impl Completer for Helper<'_> {
    type Candidate = Pair;

    fn complete(&self, line: &str, at: usize, context: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let found = self.0(&line[..at]);
        if found.takes_path && found.words.is_empty() {
            let (start, mut names) = FilenameCompleter::new().complete(line, at, context)?;
            if cfg!(unix) {
                for name in &mut names {
                    name.replacement = name.replacement.replace('#', "\\#");
                }
            }
            return Ok((start, names));
        }
        let words: Vec<_> = text::distinct(&found.words).into_iter().map(|word| text::printable(word)).collect();
        let gap = if !found.is_lua && words.len() == 1 { " " } else { "" };
        Ok((
            line.floor_char_boundary(found.start.min(at)),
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
