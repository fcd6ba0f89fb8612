//! The log with its notes, for a viewer who follows a game as it goes on, and who may look back to any point of it.

use super::note::Note;
use super::{Game, LogLine};
use crate::base::Image;
use crate::engine::{Engine, Entry};
use crate::state::Viewer;

#[derive(Clone)]
pub enum LogItem {
    Step(LogLine),
    Note(String),
}

impl LogItem {
    /// Makes it fit for a guest to read.
    pub fn redact(&mut self) {
        if let Self::Step(line) = self {
            line.redact();
        }
    }
}

/// How much of the chronicle a viewer has been given.
#[derive(Default)]
pub struct Bookmark {
    /// The start counts as a step.
    steps: usize,
    notes: usize,
    items: usize,
}

/// The items that take the place of all but the first `kept`.
pub struct Sequel {
    pub kept: usize,
    pub items: Vec<LogItem>,
    /// The notes at the end of the log that the viewer has not been given before.
    pub new_notes: Vec<String>,
}

/// How many steps, with the start, have not been taken back since this was last asked.
pub fn take_unchanged(game: &mut Game) -> usize {
    std::mem::replace(&mut game.unchanged, game.line.len())
}

fn is_read_by(game: &Game, note: &Note, viewer: Viewer) -> bool {
    note.is_for(viewer.into(), game.engine().schema())
}

/// Each item with the number of its step, from some step and some note on. A step that tells the viewer nothing has no
/// item, so that counting them gives no secret away.
fn items(game: &Game, viewer: Viewer, steps: usize, notes: usize) -> impl Iterator<Item = (usize, LogItem)> {
    let mut notes = game.notes[notes..].iter().filter(move |note| is_read_by(game, note, viewer)).peekable();
    (steps.saturating_sub(1)..game.line.len()).flat_map(move |step| {
        let lines = if step < steps { Vec::new() } else { game.log_between(viewer, step, step + 1) };
        let mut found: Vec<_> = lines.into_iter().map(|line| (step, LogItem::Step(line))).collect();
        while let Some(note) = notes.next_if(|note| note.after <= step) {
            found.push((step, LogItem::Note(note.text.clone())));
        }
        found
    })
}

impl Bookmark {
    /// What is new. `unchanged` is what [`take_unchanged`] has said.
    pub fn read_on(&mut self, game: &Game, viewer: Viewer, unchanged: usize) -> Sequel {
        let is_read = |note: &&Note| is_read_by(game, note, viewer);
        let unread = game.notes.iter().skip(self.notes).filter(is_read);
        let new_notes = unread.filter(|note| note.after == game.len()).map(|note| note.text.clone()).collect();
        if unchanged < self.steps {
            // The notes on the steps that are gone have moved to the last step that is left.
            let notes = game.notes.iter().take_while(|note| note.after + 1 < unchanged).count();
            let is_kept_step = |(step, item): &(usize, LogItem)| *step < unchanged && matches!(item, LogItem::Step(_));
            let kept_steps = items(game, viewer, 0, 0).filter(is_kept_step).count();
            let kept_notes = game.notes[..notes].iter().filter(is_read).count();
            *self = Self { steps: unchanged, notes, items: kept_steps + kept_notes };
        }
        let new: Vec<LogItem> = items(game, viewer, self.steps, self.notes).map(|(_, item)| item).collect();
        let kept = self.items;
        *self = Self { steps: game.line.len(), notes: game.notes.len(), items: kept + new.len() };
        Sequel { kept, items: new, new_notes }
    }
}

/// A picture of the present rules, or of any that the game has been played under.
pub fn image<'a>(game: &'a Game, id: &str) -> Option<&'a Image> {
    game.engines.iter().flat_map(|engine| &engine.schema().images).map(|image| &**image).find(|image| image.id == id)
}

/// Lets `look` see the position after a viewer's first so many items, under the rules of that time, with the step that
/// led to it.
pub fn looking_back<T>(game: &Game, viewer: Viewer, count: usize, look: impl FnOnce(&Engine, &Entry) -> T) -> T {
    let steps = items(game, viewer, 0, 0).take(count).filter(|(_, item)| matches!(item, LogItem::Step(_)));
    let step = steps.last().map_or(0, |(step, _)| step);
    let changes = game.line[..=step].iter().filter(|played| game.tree[played.step].edition.is_some()).count();
    let engine = &game.engines[changes];
    let mut position = engine.state().clone();
    if let Some(next) = game.line.get(step + 1) {
        position.roll_back(next.before);
    }
    engine.imagining(position, || look(engine, &game.line[step].entry))
}
