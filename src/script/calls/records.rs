//! Calling the functions by which a game writes its own notation, and reads and writes its players' records.

use super::access::Power;
use super::written;
use crate::base::{Error, Result, text};
use crate::rules::Callback;
use crate::script::Runtime;
use crate::script::raw::{Frame, Lent, Out};
use crate::state::{Data, Move, Seat, Viewer};

const LONGEST_SPELLING: usize = 60;

/// What a record says of its game, apart from the moves.
#[derive(Default)]
pub struct Opening {
    /// What would follow `play`, to start it.
    pub play: Option<String>,
    /// The seat that won, or `draw`.
    pub result: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Records<'a>(pub &'a Runtime);

fn text_at(results: Frame, index: usize) -> Result<Option<String>> {
    match results.get(index) {
        Lent::Nil | Lent::Bool(false) => Ok(None),
        Lent::Text(bytes) => Ok(Some(String::from_utf8_lossy(bytes).into_owned())),
        other => {
            Err(Error::script(format!("this function must return a string or nothing, not {}", other.type_name())))
        }
    }
}

/// The first result, unless it is nothing and the second is a reason to refuse.
fn text_or_refusal(results: Frame) -> Result<Result<Option<String>>> {
    Ok(match (text_at(results, 0)?, text_at(results, 1).unwrap_or_default()) {
        (None, Some(reason)) => Err(Error::refused(text::clip(&reason, 1000))),
        (text, _) => Ok(text),
    })
}

impl Records<'_> {
    fn look(self, viewer: Viewer, hook: &Callback, args: &[Out]) -> Result<Option<String>> {
        self.0.begin_work();
        self.0.looking(viewer, Power::Look, || self.0.ask(hook, args, 2, text_or_refusal))?
    }

    /// A move that is about to be made, as the first hook that knows it writes it. A house rule's is asked first.
    pub fn spell(self, action: &Move) -> Result<Option<String>> {
        for hook in self.0.rules().hooks.spell.iter().rev() {
            if let Some(spelt) = self.look(Some(Seat::WATCHER), hook, &[(&self.written(action)).into()])? {
                return Ok(Some(spelt));
            }
        }
        Ok(None)
    }

    /// That spelling, with whatever the position after the move adds to it.
    pub fn spell_after(self, mut spelt: String) -> Result<String> {
        for hook in &self.0.rules().hooks.spell_after {
            spelt += &self.look(Some(Seat::WATCHER), hook, &[])?.unwrap_or_default();
        }
        Ok(text::one_line(&spelt, LONGEST_SPELLING))
    }

    pub fn written(self, action: &Move) -> Data {
        written::of(self.0, action)
    }

    /// The position that a tag sets up, if it does.
    pub fn position_of_tag(self, name: &str, value: &str) -> Result<Option<String>> {
        let Some(hook) = &self.0.rules().record.tag else { return Ok(None) };
        self.look(Some(self.0.mover()), hook, &[name.into(), value.into()])
    }

    /// Has the game set a position up from its own way of writing one.
    pub fn read_position(self, position: &str) -> Result<()> {
        let unknown = || Error::refused("this game has no way to write a position as text; set one up with `put`");
        let hook = self.0.rules().record.read_position.as_ref().ok_or_else(unknown)?;
        let reason = self.0.ask(hook, &[position], 1, |results| text_at(results, 0))?;
        reason.map_or(Ok(()), |reason| Err(Error::refused(text::clip(&reason, 1000))))
    }

    pub fn write_position(self) -> Result<Option<String>> {
        self.0.rules().record.write_position.as_ref().map_or(Ok(None), |hook| self.look(None, hook, &[]))
    }

    /// The text of a file, from what the game's `write` is given.
    pub fn write(self, record: &Data) -> Result<String> {
        let Some(hook) = &self.0.rules().record.write else { return Ok(String::new()) };
        self.look(None, hook, &[record.into()])?
            .ok_or_else(|| hook.blame(Error::script("`write` must return a string")))
    }

    pub fn opening(self, text: &str, tags: &Data) -> Result<Opening> {
        let Some(hook) = &self.0.rules().record.game_for else { return Ok(Opening::default()) };
        let read = |results: Frame| {
            let result = text_at(results, 1)?;
            Ok(text_or_refusal(results)?.map(|play| Opening { play, result }))
        };
        self.0.begin_work();
        self.0.looking(None, Power::Look, || self.0.ask(hook, &[Out::from(text), tags.into()], 2, read))?
    }
}
