//! What the prelude's string functions need from Rust: the rehearsal of a pattern match, and reading CSV.

use crate::base::{Error, Result};
use crate::script::limits::rehearsal::{Abort, Rehearsal};
use crate::script::raw::{Call, Given, Out};

/// Takes the function's name, the text, the pattern, and two further arguments, and gives the end of the match.
pub fn rehearse(call: &Call) -> Result<Given> {
    let (Some(text), Some(pattern)) = (call.args.bytes(1), call.args.bytes(2)) else { return Given::NOTHING };
    let number = call.args.get(3).whole();
    let further = call.args.get(4);
    let from = match number.unwrap_or(1) {
        first @ 1.. => first as usize - 1,
        0 => 0,
        from_end => text.len().saturating_sub(from_end.unsigned_abs() as usize),
    };
    let is_plain = || further.is_true() || !pattern.iter().any(|byte| b"^$*+?.([%-".contains(byte));
    let mut rehearsal = Rehearsal::new(text, pattern);
    let outcome = match call.text(0)? {
        "find" if is_plain() => rehearsal.find_plain(from),
        "gmatch" => rehearsal.find_next(from, further.whole().map(|end| end as usize)),
        "gsub" => rehearsal.find_all(number.map_or(usize::MAX, |most| most.max(0) as usize)),
        _ => rehearsal.find(from),
    };
    match outcome {
        Ok(end) => call.give(end),
        Err(Abort::Malformed) => call.give(Out::Nil),
        Err(Abort::TooLong) => Err(Error::limit(format!(
            "the script was stopped: this pattern takes too long on a string of {} bytes",
            text.len()
        ))),
    }
}

/// Takes one line and its separator, and gives its cells.
pub fn csv(call: &Call) -> Result<Given> {
    let line = call.text(0)?;
    let [separator] = *call.text(1)?.as_bytes() else { return Err(call.wrong(1, "one character")) };
    let mut reader = csv::ReaderBuilder::new().has_headers(false).delimiter(separator).from_reader(line.as_bytes());
    let cells = reader.records().next().transpose().map_err(|cause| Error::script(cause.to_string()))?;
    call.give_list(cells.iter().flatten())
}
