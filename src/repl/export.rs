//! `export`: the viewer's view as a picture or a replay.

use super::playing::told;
use super::{Reply, Session};
use crate::base::{Error, Result, files, interrupt};
use crate::game::Game;
use crate::render::Picture;
use crate::render::replay::Replay;
use crate::state::Viewer;

/// A frame for the start, for each step that the viewer knows of, and for the present.
fn replay(game: &Game, viewer: Viewer) -> Result<String> {
    let (mut replay, mut shown, mut last) = (Replay::default(), 0, None);
    game.each_position(|past| {
        interrupt::check()?;
        let lines = past.log_between(viewer, shown, past.len() + 1);
        let is_known = past.len() == 0
            || past.log_between(viewer, past.len(), past.len() + 1).iter().any(|line| line.text.is_some());
        if is_known || past.len() == game.len() {
            let picture = Picture::new(past.engine(), viewer, past.last_cells(viewer))?;
            let words: Vec<String> = lines.iter().flat_map(|line| told(picture.schema(), line)).collect();
            if is_known || last.as_ref() != Some(&picture.view) {
                replay.add(
                    &picture,
                    &if words.is_empty() {
                        if past.len() == 0 { "the start" } else { "now" }.into()
                    } else {
                        words.join("\n")
                    },
                );
            }
            (shown, last) = (past.len() + 1, Some(picture.view));
        }
        Ok(())
    })?;
    Ok(replay.page())
}

impl Session {
    pub(super) fn export(&mut self, argument: &str) -> Result<Reply> {
        let path = self.output_path(argument, "export FILE.svg|FILE.html")?;
        let text = match ["svg", "html", "htm"].into_iter().find(|extension| files::has_extension(&path, extension)) {
            Some("svg") => self.picture()?.svg(),
            Some(_) => replay(self.game()?, self.viewer())?,
            None => {
                return Err(Error::syntax(
                    "the file's name must end in .svg, for a picture, or in .html, for a replay",
                ));
            }
        };
        files::replace(&path, &text)?;
        Ok(Reply::text(format!("wrote {}", path.display())).field("file", path.display().to_string()))
    }
}
