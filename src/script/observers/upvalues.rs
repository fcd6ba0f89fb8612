//! Finds state that a script keeps in a local, where undo, saves and bots cannot see it.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::base::{Place, Result};
use crate::script::Runtime;
use crate::script::calls::show::show;
use crate::script::raw::{Lent, OnStack};

const DEEPEST: usize = 40;

/// A digest of each upvalue of every function that the scripts handed over, by its name and its function's place.
#[derive(Default)]
pub struct Upvalues(BTreeMap<(String, usize, String), (u64, Option<Place>)>);

impl Upvalues {
    pub fn of(runtime: &Runtime) -> Result<Self> {
        let mut walk = Walk { runtime, functions: FxHashSet::default(), found: Self::default() };
        for &function in &runtime.world().constants.functions {
            runtime.vm.with(function, |function| walk.digest(function, 0, &mut FxHashSet::default()))?;
        }
        Ok(walk.found)
    }

    /// The locals that are no longer what they were, each once.
    pub fn changed_since(&self, before: &Self) -> Vec<(&str, Option<&Place>)> {
        let mut seen = FxHashSet::default();
        let changed =
            self.0.iter().filter(|(key, (digest, _))| before.0.get(key).is_some_and(|(earlier, _)| earlier != digest));
        changed
            .filter(|((chunk, _, name), _)| seen.insert((chunk, name)))
            .map(|((.., name), (_, place))| (name.as_str(), place.as_ref()))
            .collect()
    }
}

struct Walk<'a> {
    runtime: &'a Runtime,
    functions: FxHashSet<usize>,
    found: Upvalues,
}

impl Walk<'_> {
    fn function(&mut self, function: OnStack, depth: usize) -> Result<()> {
        let (chunk, line) = function.origin()?;
        if !chunk.starts_with('@') || !self.functions.insert(function.identity()) {
            return Ok(());
        }
        let place = self.runtime.files.place_of((chunk.clone(), line));
        function.each_upvalue(|name, value| {
            if name != "_ENV" {
                let digest = self.digest(value, depth, &mut FxHashSet::default())?;
                let entry = self.found.0.entry((chunk.clone(), line, name.into())).or_insert((0, place.clone()));
                entry.0 = entry.0.wrapping_add(digest);
            }
            Ok(())
        })
    }

    fn digest(&mut self, value: Lent, depth: usize, tables: &mut FxHashSet<usize>) -> Result<u64> {
        Ok(match value {
            Lent::Table(table) if depth < DEEPEST && tables.insert(table.identity()) => {
                // A sum, since the entries come in no fixed order.
                let mut sum = 1u64;
                table.each_entry(|key, value| {
                    let entry = (self.digest(key, depth + 1, tables)?, self.digest(value, depth + 1, tables)?);
                    sum = sum.wrapping_add(FxBuildHasher.hash_one(entry));
                    Ok(())
                })?;
                sum
            }
            Lent::Function(function) if depth < DEEPEST => self.function(function, depth + 1).map(|()| 2)?,
            Lent::Object(object) => FxBuildHasher.hash_one((object.tag as u8, object.id)),
            plain => FxBuildHasher.hash_one((plain.type_name(), show(self.runtime, plain))),
        })
    }
}
