//! The line history. Everybody shares its file, so a line that could tell a secret lasts only until the next hand-over.

use rustyline::history::{FileHistory, History};
use rustyline::{Config, Editor, Helper};

use crate::base::files;
use crate::record::kept_games::state_file;

const FILE: &str = "history";

/// The lines that anybody may see. The history is a convenience, and the game goes on if it cannot be read or written.
pub struct PublicLines(FileHistory);

impl PublicLines {
    pub fn load(config: &Config) -> Self {
        let mut lines = FileHistory::with_config(config);
        _ = state_file(FILE).map(|path| lines.load(&path));
        Self(lines)
    }

    pub fn add(&mut self, line: &str) {
        _ = self.0.add(line);
        if let Ok(path) = state_file(FILE)
            && files::make_folder_for(&path).is_ok()
        {
            _ = self.0.append(&path);
        }
    }

    /// Has the editor offer these lines, and no others.
    pub fn offer_in<H: Helper>(&self, editor: &mut Editor<H, FileHistory>) {
        _ = editor.clear_history();
        for line in self.0.iter() {
            _ = editor.add_history_entry(line);
        }
    }
}
