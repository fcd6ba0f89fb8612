//! The files that an interpreter has run, and what it collects while they load.

use std::cell::RefCell;

use crate::base::Place;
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
}

impl Files {
    /// The place that Lua knows as a chunk's name and a line.
    pub fn place_of(&self, (chunk, line): (String, usize)) -> Option<Place> {
        let name = chunk.strip_prefix('@')?;
        self.run.borrow().iter().find(|file| &*file.place.file == name).map(|file| file.place.at_line(line))
    }
}
