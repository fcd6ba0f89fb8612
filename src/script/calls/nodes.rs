//! A declaration's table as nodes, each on the line where its key seems to be.

use super::convert::{self, DEEPEST_TABLE, make_room, too_deep};
use crate::base::{Error, Place, Result};
use crate::script::Runtime;
use crate::script::errors::doubts::Doubt;
use crate::script::raw::{Lent, OnStack};
use crate::variant::{Item, Node};

const LARGEST_DECLARATION: usize = 100_000;

pub fn read(runtime: &Runtime, lent: Lent, key: &str, place: Option<Place>) -> Result<Node> {
    let text = place.as_ref().map(|place| place.text.clone()).unwrap_or_default();
    NodeReader { runtime, lines: text.lines().collect(), room: LARGEST_DECLARATION, is_in_vars: false }
        .read(lent, key, place, 0)
}

struct NodeReader<'a> {
    runtime: &'a Runtime,
    lines: Vec<&'a str>,
    room: usize,
    /// Whether what is being read is the starting value of a variable.
    is_in_vars: bool,
}

impl NodeReader<'_> {
    fn read(&mut self, lent: Lent, key: &str, place: Option<Place>, depth: usize) -> Result<Node> {
        make_room(&mut self.room)?;
        let item = match lent {
            Lent::Function(function) => Item::Function(function.keep()?.0),
            Lent::Table(_) if depth >= DEEPEST_TABLE => return Err(too_deep()),
            Lent::Table(table) => self.read_table(table, key, place.as_ref(), depth)?,
            _ => Item::Plain(convert::value(self.runtime, lent)?),
        };
        Ok(Node { item, key: key.into(), place })
    }

    fn read_table(&mut self, table: OnStack, own_key: &str, place: Option<&Place>, depth: usize) -> Result<Item> {
        if self.is_in_vars && table.has_own_metatable()? {
            self.runtime.doubts.note(Doubt::MetatableDropped, place);
        }
        let mut list = Vec::new();
        let mut named = Vec::new();
        table.each_entry(|key, value| {
            if depth == 0 {
                self.is_in_vars = matches!(key.text(), Some("vars" | "seat_vars" | "piece_vars" | "values"));
            }
            match (key, key.text()) {
                (Lent::Int(index), _) => list.push((index, self.read(value, own_key, place.cloned(), depth + 1)?)),
                (_, Some(key)) => {
                    let place = place.map(|place| {
                        if depth < 2 && named.len() < 100 { self.line_of(key, place) } else { place.clone() }
                    });
                    self.runtime.guard.charge(key.len())?;
                    named.push((key.to_owned(), self.read(value, key, place, depth + 1)?));
                }
                _ => return Err(Error::script(format!("`{own_key}` has {} for a key", key.type_name()))),
            }
            Ok(())
        })?;
        list.sort_by_key(|(index, _)| *index);
        if !list.iter().map(|(index, _)| *index).eq(1..=list.len() as i64) {
            return Err(Error::script(format!("the list `{own_key}` has a gap; is one of its items nil?")));
        }
        named.sort_by_cached_key(|(key, node): &(String, Node)| {
            (node.place.as_ref().map(|place| place.line), key.clone())
        });
        Ok(Item::Table(list.into_iter().map(|(_, node)| node).collect(), named))
    }

    /// The first line from `start` on that assigns to the key.
    fn line_of(&self, key: &str, start: &Place) -> Place {
        let assigns = |line: &&str| {
            line.match_indices(key).take(8).any(|(at, _)| {
                let after = line[at + key.len()..].trim_start_matches(['"', ']', ' ', '\t']);
                !line[..at].ends_with(|letter: char| letter.is_alphanumeric() || "_.".contains(letter))
                    && after.starts_with('=')
                    && !after.starts_with("==")
            })
        };
        let nearby = self.lines.iter().skip(start.line.saturating_sub(1)).take(200).copied();
        start.at_line(
            start.line + nearby.take_while(|line| line.len() < 1000).position(|line| assigns(&line)).unwrap_or(0),
        )
    }
}
