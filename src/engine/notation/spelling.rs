//! A move's canonical spelling, which reads back as that move and no other.

use crate::base::Result;
use crate::rules::{ArgRule, ArgSort};
use crate::script::Runtime;
use crate::state::{Arg, Move, Word};

/// The words that an argument could be, after these earlier ones.
pub fn offered(runtime: &Runtime, arg: &ArgRule, earlier: &[Arg]) -> Result<Vec<Word>> {
    runtime.judging(|| {
        let computed = match (&arg.spec.sort, &arg.among) {
            (ArgSort::Computed, Some(among)) => runtime.computed(among, earlier)?,
            _ => Vec::new(),
        };
        Ok(arg.spec.offered(&runtime.context(&runtime.state()), &computed))
    })
}

/// A move that could be made now.
pub fn spell(runtime: &Runtime, action: &Move) -> String {
    runtime.rules().spell_with(action, |index| spell_arg(runtime, action, index), spell_path(runtime, action))
}

fn spell_path(runtime: &Runtime, action: &Move) -> Vec<String> {
    action.path().iter().map(|&cell| runtime.schema().grid.name(cell)).collect()
}

pub fn spell_arg(runtime: &Runtime, action: &Move, index: usize) -> Option<String> {
    let arg = &runtime.rules().rule(action).args[index];
    let words = &runtime.schema().words;
    let is_confusable = |word: Word| {
        let is_lookalike = |other: &Word| *other != word && words.plain(*other) == words.plain(word);
        offered(runtime, arg, &action.args()[..index]).map_or(true, |offered| offered.iter().any(is_lookalike))
    };
    spell_plainly_unless(runtime, action, index, is_confusable)
}

/// A move of some other position, where the words on offer are no longer known.
pub fn spell_past(runtime: &Runtime, action: &Move) -> String {
    let spell = |index| spell_plainly_unless(runtime, action, index, |_| true);
    runtime.rules().spell_with(action, spell, spell_path(runtime, action))
}

fn spell_plainly_unless(
    runtime: &Runtime,
    action: &Move,
    index: usize,
    is_confusable: impl FnOnce(Word) -> bool,
) -> Option<String> {
    let schema = runtime.schema();
    let arg = action.args()[index];
    if let Arg::Word(word) = arg
        && schema.words.has_lookalike(word)
        && is_confusable(word)
    {
        return Some(schema.words.exact(word));
    }
    runtime.rules().rule(action).args[index].spec.spell(schema, arg)
}
