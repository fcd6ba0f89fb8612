//! Every step that has been made in a game, on every branch.

use std::iter::successors;
use std::ops::{Index, IndexMut};

use crate::state::Roll;

#[derive(Clone, Default)]
pub struct Step {
    pub parent: usize,
    /// A move in its canonical spelling, or a command with `:` before it.
    pub text: String,
    pub rolls: Vec<Roll>,
    /// The rules that it changes to, if it does.
    pub edition: Option<usize>,
    /// That of the position which it leads to. A step that has never been made under the present rules has none.
    pub digest: Option<u32>,
    /// Whether it was typed on one line with its parent. Saves do not keep this.
    pub continues_line: bool,
    children: Vec<usize>,
    /// The child that `redo` goes to.
    pub next: Option<usize>,
}

impl Step {
    pub fn new(parent: usize, text: String, rolls: Vec<Roll>, edition: Option<usize>) -> Self {
        Self { parent, text, rolls, edition, ..Self::default() }
    }

    pub fn is_command(&self) -> bool {
        self.text.starts_with(':')
    }

    /// The first word of a command.
    pub fn command(&self) -> Option<&str> {
        self.text.strip_prefix(':')?.split(' ').next()
    }

    /// As people are shown it.
    pub fn title(&self) -> &str {
        self.text.trim_start_matches(':')
    }
}

/// How far a game had got, so that the steps made since can be forgotten.
#[derive(Clone, Copy, PartialEq)]
pub struct Moment {
    /// The length of the present line, and of the tree.
    pub len: usize,
    pub known: usize,
    pub here: usize,
    /// Where `redo` went from there.
    pub next: Option<usize>,
}

/// Steps by number. Number 0 is the start of the game, and each other comes after its parent.
#[derive(Clone)]
pub struct Tree(Vec<Step>);

impl Tree {
    /// Only the start, which has these chance outcomes.
    pub fn new(rolls: Vec<Roll>) -> Self {
        Self(vec![Step { rolls, ..Step::default() }])
    }

    /// The start counts as one.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Each step but the start, with its number.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &Step)> {
        self.0.iter().enumerate().skip(1)
    }

    /// Adds a step, which `redo` will go to, and gives its number.
    pub fn push(&mut self, step: Step) -> usize {
        let number = self.len();
        let parent = &mut self.0[step.parent];
        parent.children.push(number);
        parent.next = Some(number);
        self.0.push(step);
        number
    }

    /// As `push`, but a step that has been made here before, and has led to the same position, is taken again.
    pub fn follow(&mut self, step: Step) -> usize {
        let parent = &self[step.parent];
        let is_same = |&child: &usize| {
            let known = &self[child];
            known.text == step.text && known.edition == step.edition && known.digest.or(step.digest) == step.digest
        };
        let Some(known) = parent.next.into_iter().chain(parent.children.iter().copied()).find(is_same) else {
            return self.push(step);
        };
        self[step.parent].next = Some(known);
        self[known].rolls = step.rolls;
        self[known].digest = step.digest;
        known
    }

    /// The same steps, for rules under which they may lead elsewhere.
    pub fn without_digests(&self) -> Self {
        Self(self.0.iter().map(|step| Step { digest: None, ..step.clone() }).collect())
    }

    /// Whether it has every line of play that the other has.
    pub fn covers(&self, other: &Self) -> bool {
        let mut counterparts = vec![0];
        for (_, step) in other.iter() {
            let siblings = &self[counterparts[step.parent]].children;
            match siblings.iter().find(|&&own| self[own].text == step.text) {
                Some(&own) => counterparts.push(own),
                None => return false,
            }
        }
        true
    }

    /// Forgets the steps that were added since it had that length.
    pub fn truncate(&mut self, len: usize) {
        if len >= self.len() {
            return;
        }
        self.0.truncate(len);
        for step in &mut self.0 {
            step.children.retain(|&child| child < len);
            step.next = step.next.filter(|&next| next < len).or(step.children.last().copied());
        }
    }

    /// The steps that lead from the start to this one.
    pub fn path_to(&self, step: usize) -> Vec<usize> {
        let mut path: Vec<usize> =
            successors(Some(step), |&step| Some(self[step].parent)).take_while(|&step| step != 0).collect();
        path.reverse();
        path
    }

    /// Where `redo` would lead in the end.
    pub fn redo_end(&self, from: usize) -> usize {
        successors(Some(from), |&step| self[step].next).last().unwrap_or(from)
    }

    pub fn lead_redo_to(&mut self, end: usize) {
        for step in self.path_to(end) {
            let parent = self[step].parent;
            self[parent].next = Some(step);
        }
    }

    /// Each step's parent and title.
    pub fn outline(&self) -> Vec<(usize, String)> {
        self.0.iter().map(|step| (step.parent, step.title().into())).collect()
    }

    /// The ends of the lines, in the order in which they branched off, so that a branch keeps its number.
    pub fn tips(&self) -> Vec<usize> {
        let is_new_line = |&step: &usize| step == 0 || self[self[step].parent].children[0] != step;
        let tip = |start| successors(Some(start), |&step: &usize| self[step].children.first().copied()).last();
        (0..self.len()).filter(is_new_line).filter_map(tip).collect()
    }
}

impl Index<usize> for Tree {
    type Output = Step;

    fn index(&self, step: usize) -> &Step {
        &self.0[step]
    }
}

impl IndexMut<usize> for Tree {
    fn index_mut(&mut self, step: usize) -> &mut Step {
        &mut self.0[step]
    }
}
