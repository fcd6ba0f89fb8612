//! The files that an interpreter has run, and what it collects while they load.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::base::{Error, Place};
use crate::script::raw::Line;
use crate::variant::{Library, Node, Source};

#[derive(Default)]
pub struct Files {
    pub run: RefCell<Vec<Source>>,
    /// `None` once the scripts have loaded.
    pub loading: RefCell<Option<Loading>>,
}

pub struct Loading {
    pub library: Library,
    pub declarations: Vec<Node>,
    /// For each module's key, the files that led to it by `require`, the nearest first.
    pub requirers: FxHashMap<String, Vec<Source>>,
}

impl Loading {
    pub fn new(library: Library) -> Self {
        Self { library, declarations: Vec::new(), requirers: FxHashMap::default() }
    }
}

impl Files {
    pub fn place_of(&self, (chunk, line): Line) -> Option<Place> {
        let name = chunk.strip_prefix('@')?;
        self.run.borrow().iter().find(|file| &*file.place.file == name).map(|file| file.place.at_line(line))
    }

    pub fn places_of(&self, lines: Vec<Line>) -> Vec<Place> {
        lines.into_iter().filter_map(|line| self.place_of(line)).collect()
    }

    pub fn is_bundled(&self, place: &Place) -> bool {
        self.run.borrow().iter().any(|file| file.place.file == place.file && file.is_bundled())
    }

    /// When a bundled script fails, the likely cause is what a user's script gave it. The nearest caller is first.
    #[cold]
    pub fn blame_user(&self, error: Error, callers: &[Place]) -> Error {
        let error = error.at_known(callers.first());
        let within = error.place().filter(|place| self.is_bundled(place)).cloned();
        match within.zip(callers.iter().find(|place| !self.is_bundled(place))) {
            Some((within, own)) => error.with_note(format!("it happened in {within}, which this called")).moved_to(own),
            None => error,
        }
    }
}
