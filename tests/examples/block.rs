//! The fenced blocks of a page of Markdown.

use std::path::Path;

pub struct Block {
    /// That of its opening fence.
    pub line: usize,
    pub language: String,
    pub text: String,
}

impl Block {
    pub fn all_in(markdown: &str) -> Vec<Self> {
        let mut blocks = Vec::new();
        let mut line = 1;
        for (index, part) in markdown.split("```").enumerate() {
            let is_fenced = index % 2 == 1;
            if is_fenced {
                let (language, text) = part.split_once('\n').unwrap_or((part, ""));
                blocks.push(Self { line, language: language.into(), text: text.into() });
            }
            line += part.matches('\n').count();
        }
        blocks
    }

    /// A block is a file if a comment on its first line names one.
    pub fn file_name(&self) -> Option<&str> {
        if !matches!(self.language.as_str(), "lua" | "toml" | "text" | "play") {
            return None;
        }
        let comment = self.text.lines().next()?.strip_prefix(['#', '-'])?;
        let name = comment.trim_start_matches(['-', ' ']);
        let is_file = name.contains('.') && !name.contains(' ') && !name.ends_with('.');
        is_file.then_some(name)
    }

    /// Whether the other block is a file that this one names. The folder and the extension may be left off.
    pub fn names(&self, other: &Self) -> bool {
        let stem = other.file_name().and_then(|name| Path::new(name).file_stem()?.to_str());
        stem.is_some_and(|stem| self.text.contains(stem))
    }
}
