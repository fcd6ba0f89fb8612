//! Numbers that stand for a position. Saves depend on them, so no release may change them.

pub mod digest;
pub mod digest_parts;
pub mod occupancy;
pub mod whole_digest;
