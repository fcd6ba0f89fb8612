//! `api`.

use serde::Serialize;

use super::output::{Done, Output};
use crate::base::Error;
use crate::base::text::{self, wrap};
use crate::script::api::{self, Definition};

#[derive(Serialize)]
struct Reference<'a> {
    entries: &'a [Definition],
}

pub fn run(word: Option<&str>, out: &Output) -> Done {
    let entries = word.map_or_else(api::entries, api::search);
    if entries.is_empty() {
        let suggestion = text::suggestion(word.unwrap_or(""), api::entries().iter().map(Definition::word));
        return Err(
            Error::syntax(format!("the Lua interface has nothing about `{}`{suggestion}", word.unwrap_or(""))).into()
        );
    }
    let entry = |entry: &Definition| {
        format!("  {}{}\n{}", entry.name, entry.shape, wrap("      ", &entry.help, out.screen.text_width()))
    };
    let section =
        |entries: &[Definition]| format!("{}\n{}", entries[0].section, text::join(entries.iter().map(entry), "\n"));
    out.print(
        &text::join(entries.chunk_by(|a, b| a.section == b.section).map(section), "\n\n"),
        &Reference { entries: &entries },
    )
}
