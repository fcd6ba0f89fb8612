//! Finds state that a script keeps in a local, where undo, saves and bots cannot see it. `locals.lua` does the looking.

use crate::base::{Error, Place, Result};
use crate::script::Runtime;
use crate::script::raw::{Frame, Lent, Out};

/// A local that is not as it was.
pub struct ChangedLocal {
    pub name: String,
    /// That of a function which uses it.
    pub place: Option<Place>,
}

impl ChangedLocal {
    pub fn into_error(self) -> Error {
        let message = format!(
            "the local `{}` changes during play, so undo, saves and bots would go wrong; \
             declare it in `vars`, and keep it in `game.vars`",
            self.name
        );
        Error::script(message).at_known(self.place.as_ref())
    }
}

#[derive(Clone, Copy)]
pub struct Locals<'a>(pub &'a Runtime);

impl Locals<'_> {
    /// Takes them as they are now for how they must stay.
    pub fn note(self) -> Result<()> {
        let functions: Vec<Out> = self.0.world().constants.functions.iter().copied().map(Out::Kept).collect();
        self.0.begin_work();
        self.0.call_prelude("note_locals", &[Out::List(&functions)], |_| Ok(()))
    }

    /// One that is not as it was noted.
    pub fn changed(self) -> Result<Option<ChangedLocal>> {
        self.find_changed(false)
    }

    /// Runs a real step, which fails if it changes one. What a trial or a bot has done to them is undone first.
    pub fn watching<T>(self, step: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.0.quirks.overlooks_mistakes {
            return step();
        }
        self.find_changed(true)?;
        let result = step()?;
        self.find_changed(true)?.map_or(Ok(result), |local| Err(local.into_error()))
    }

    /// Lets the setup fill them, as long as it does so alike in every game.
    pub fn accept_setup(self, has_rolled: bool) -> Result<()> {
        let Some(local) = self.changed()? else { return Ok(()) };
        if has_rolled && !self.0.quirks.overlooks_mistakes {
            return Err(local.into_error());
        }
        self.note()
    }

    fn find_changed(self, restores: bool) -> Result<Option<ChangedLocal>> {
        let read = |results: Frame| {
            let (Some(name), Lent::Function(user)) = (results.get(0).text(), results.get(1)) else { return Ok(None) };
            Ok(Some(ChangedLocal { name: name.into(), place: self.0.files.place_of(user.origin()?) }))
        };
        self.0.begin_work();
        self.0.call_prelude("find_changed_local", &[restores.into()], read)
    }
}
