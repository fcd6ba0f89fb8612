//! A hash that is the same on every machine and in every release, so that files may keep it.

use std::hash::Hasher;

use fnv::FnvHasher;

pub fn of_bytes(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

pub fn of_text(text: &str) -> u64 {
    of_bytes(text.as_bytes())
}
