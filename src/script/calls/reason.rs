//! What a check gives for refusing a move. Most refusals are read by nobody, so the words are put together on demand.

use super::show::show;
use crate::base::{Error, Result};
use crate::script::Runtime;
use crate::script::raw::{Frame, Lent, Out};

/// A text, and the values that go where it has `%s` or `%d`.
pub struct Reason<'a> {
    runtime: &'a Runtime,
    results: Frame<'a>,
}

impl<'a> Reason<'a> {
    /// The text and four values.
    pub(in crate::script) const MOST_RESULTS: usize = 5;

    /// `None` if the check allows the move.
    #[inline]
    pub(in crate::script) fn read(runtime: &'a Runtime, results: Frame<'a>) -> Result<Option<Self>> {
        match results.get(0) {
            Lent::Nil | Lent::Bool(false) => Ok(None),
            Lent::Text(_) => Ok(Some(Self { runtime, results })),
            other => Err(Error::script(format!(
                "a check returns nothing to allow a move, or the reason to refuse it; this one returned {}",
                other.type_name()
            ))),
        }
    }

    /// A place that has no value stays as it is written. A value that is a function is called now, with the game and
    /// the value after it.
    pub fn spell(self) -> Result<String> {
        let text = String::from_utf8_lossy(self.results.bytes(0).unwrap_or_default());
        let mut spelt = String::new();
        let mut rest = &*text;
        for index in (1..Self::MOST_RESULTS).take_while(|&index| !self.results.is_nil(index)) {
            let Some(place) = ["%s", "%d"].iter().filter_map(|sign| rest.find(sign)).min() else { break };
            spelt += &rest[..place];
            spelt += &self.value(index)?;
            rest = &rest[place + 2..];
        }
        Ok(spelt + rest)
    }

    fn value(&self, index: usize) -> Result<String> {
        match self.results.get(index) {
            Lent::Function(function) => {
                let next = if index + 1 < Self::MOST_RESULTS { self.results.get(index + 1) } else { Lent::Nil };
                self.runtime.protected(Out::Lent(function), &[Out::Game, next.into()], 1, |results| {
                    Ok(show(self.runtime, results.get(0)))
                })
            }
            value => Ok(show(self.runtime, value)),
        }
    }
}
