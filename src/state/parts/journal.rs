//! Undo: each change notes what it replaced.

use std::collections::BTreeMap;
use std::ops::Deref;

/// A part of a position that can go back to how it was.
pub trait Undo {
    /// How many changes it has had.
    fn changes(&self) -> usize;

    /// Takes back all changes but that many.
    fn roll_back(&mut self, changes: usize);
}

/// What a part's changes replaced, oldest first.
#[derive(Clone)]
pub struct Journal<C>(Vec<C>);

impl<C> Journal<C> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn note(&mut self, change: C) {
        self.0.push(change);
    }

    /// The changes after the first `kept`.
    pub fn since(&self, kept: usize) -> &[C] {
        &self.0[kept..]
    }

    /// Takes out the latest change, unless only `kept` are left.
    #[inline]
    pub fn take_after(&mut self, kept: usize) -> Option<C> {
        if self.0.len() > kept { self.0.pop() } else { None }
    }
}

/// Positions are equal whatever the way that led to them.
impl<C> PartialEq for Journal<C> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A value that is replaced whole.
#[derive(Clone, PartialEq)]
pub struct Journalled<T> {
    value: T,
    journal: Journal<T>,
}

impl<T> Journalled<T> {
    pub fn new(value: T) -> Self {
        Self { value, journal: Journal::new() }
    }

    #[inline(always)]
    pub fn get(&self) -> &T {
        &self.value
    }

    /// What it was after that many changes, if it has had more.
    pub fn value_after(&self, changes: usize) -> Option<&T> {
        self.journal.since(changes).first()
    }

    pub fn set(&mut self, value: T) {
        self.journal.note(std::mem::replace(&mut self.value, value));
    }
}

impl<T> Undo for Journalled<T> {
    fn changes(&self) -> usize {
        self.journal.len()
    }

    fn roll_back(&mut self, changes: usize) {
        while let Some(value) = self.journal.take_after(changes) {
            self.value = value;
        }
    }
}

/// A list whose length never changes.
#[derive(Clone, PartialEq)]
pub struct JournalledList<T> {
    items: Vec<T>,
    journal: Journal<(usize, T)>,
}

impl<T> JournalledList<T> {
    pub fn new(items: Vec<T>) -> Self {
        Self { items, journal: Journal::new() }
    }

    pub fn changed_since(&self, changes: usize) -> impl Iterator<Item = usize> {
        self.journal.since(changes).iter().map(|(index, _)| *index)
    }

    pub fn set(&mut self, index: usize, item: T) {
        self.journal.note((index, std::mem::replace(&mut self.items[index], item)));
    }
}

impl<T> Deref for JournalledList<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> Undo for JournalledList<T> {
    fn changes(&self) -> usize {
        self.journal.len()
    }

    fn roll_back(&mut self, changes: usize) {
        while let Some((index, item)) = self.journal.take_after(changes) {
            self.items[index] = item;
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct JournalledMap<K, V> {
    entries: BTreeMap<K, V>,
    journal: Journal<(K, Option<V>)>,
}

impl<K: Ord + Copy, V> JournalledMap<K, V> {
    pub fn new(entries: BTreeMap<K, V>) -> Self {
        Self { entries, journal: Journal::new() }
    }

    pub fn changed_since(&self, changes: usize) -> impl Iterator<Item = K> {
        self.journal.since(changes).iter().map(|(key, _)| *key)
    }

    /// The entries that have been changed or removed after that many changes, as they were.
    pub fn replaced_since(&self, changes: usize) -> impl Iterator<Item = (&K, &V)> {
        self.journal.since(changes).iter().filter_map(|(key, before)| Some((key, before.as_ref()?)))
    }

    /// `None` removes the entry.
    pub fn set(&mut self, key: K, value: Option<V>) {
        self.journal.note((key, set_or_remove(&mut self.entries, key, value)));
    }
}

impl<K, V> Deref for JournalledMap<K, V> {
    type Target = BTreeMap<K, V>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

impl<K: Ord, V> Undo for JournalledMap<K, V> {
    fn changes(&self) -> usize {
        self.journal.len()
    }

    fn roll_back(&mut self, changes: usize) {
        while let Some((key, value)) = self.journal.take_after(changes) {
            set_or_remove(&mut self.entries, key, value);
        }
    }
}

/// Returns what was there before.
pub fn set_or_remove<K: Ord, V>(map: &mut BTreeMap<K, V>, key: K, value: Option<V>) -> Option<V> {
    match value {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    }
}
