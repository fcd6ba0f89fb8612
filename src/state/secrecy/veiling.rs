//! The numbers that stand for a true position under fog.
//!
//! Rules against repetition keep them in public variables, where they would tell of unseen moves. So each has a mark,
//! by which a view leaves it out. It depends on a key too, so that one which a script has disguised says little.

use crate::state::{State, Value, mix};

/// The first decimal digits of each. They outlast a small sum, and being joined to a string.
const MARK: i64 = 739_148;
const AFTER_MARK: i64 = 10_i64.pow(13);

/// The key of a game that was given none.
pub fn own_veil(state: &State) -> u64 {
    mix(&[state.dice.seed(), MARK.cast_unsigned()])
}

pub fn veiled(veil: u64, digest: i64) -> i64 {
    let keyed = mix(&[veil, digest.cast_unsigned()]);
    MARK * AFTER_MARK + (keyed % AFTER_MARK.cast_unsigned()).cast_signed()
}

pub(super) fn is_veiled(value: &Value) -> bool {
    match value {
        Value::Int(whole) => whole / AFTER_MARK == MARK,
        Value::Text(text) => text.contains(&MARK.to_string()),
        _ => false,
    }
}
