//! Threads besides the main one.

use std::thread::Builder;

/// Scripts may nest deeply, and a new thread's usual stack is small.
pub fn for_scripts() -> Builder {
    Builder::new().stack_size(8 << 20)
}
