//! Randomness from the operating system, for what nobody must be able to guess.

use super::{Error, Result};

pub fn unguessable<const BYTES: usize>() -> Result<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(|cause| Error::file(format!("the system gives no random numbers: {cause}")))?;
    Ok(bytes)
}
