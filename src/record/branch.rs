//! The lines of play that have been tried.

use std::iter::successors;
use std::rc::Rc;

use super::tree::Tree;

/// How many of a branch's steps a glimpse of it has.
const GLIMPSE: usize = 4;

/// A line of play that nothing follows.
pub struct Branch {
    pub is_current: bool,
    /// How many steps lead to its end, and how many of them the present line shares.
    pub len: usize,
    pub shared: usize,
    /// Its last step, and the last of the first few that the present line does not share.
    tip: usize,
    glimpse_end: usize,
    /// Every step's parent and title. Branches share this, as they share most of their steps.
    outline: Rc<[(usize, String)]>,
}

impl Branch {
    /// The `count` steps that end with this one.
    fn steps_to(&self, end: usize, count: usize) -> Vec<&str> {
        let back = successors(Some(end), |&step| Some(self.outline[step].0)).take(count);
        let mut titles: Vec<&str> = back.map(|step| self.outline[step].1.as_str()).collect();
        titles.reverse();
        titles
    }

    pub fn steps(&self) -> Vec<&str> {
        self.steps_to(self.tip, self.len)
    }

    pub fn last_steps(&self, count: usize) -> Vec<&str> {
        self.steps_to(self.tip, count.min(self.len))
    }

    /// The first few steps that the present line does not share.
    pub fn first_own_steps(&self) -> Vec<&str> {
        self.steps_to(self.glimpse_end, GLIMPSE.min(self.len - self.shared))
    }

    /// As much as gives no secret away: that it exists.
    pub fn without_steps(self) -> Self {
        Self { len: 0, shared: 0, outline: Rc::new([]), ..self }
    }
}

/// What a branch would be, if it ended with some step.
#[derive(Clone, Copy, Default)]
struct Standing {
    len: usize,
    shared: usize,
    glimpse_end: usize,
}

pub fn of(tree: &Tree, here: usize) -> Vec<Branch> {
    let line = tree.path_to(here);
    let mut standings = vec![Standing::default()];
    for (number, step) in tree.iter() {
        let before = standings[step.parent];
        let len = before.len + 1;
        let is_shared = line.get(before.len) == Some(&number);
        let shared = if is_shared { len } else { before.shared };
        let glimpse_end = if len - shared <= GLIMPSE { number } else { before.glimpse_end };
        standings.push(Standing { len, shared, glimpse_end });
    }
    let current = tree.redo_end(here);
    let outline: Rc<[_]> = tree.outline().into();
    let branch = |tip: usize| {
        let Standing { len, shared, glimpse_end } = standings[tip];
        Branch { is_current: tip == current, len, shared, tip, glimpse_end, outline: outline.clone() }
    };
    tree.tips().into_iter().map(branch).collect()
}
