//! Threads besides the main one.

use std::sync::LazyLock;
use std::thread::Builder;

/// Scripts may nest deeply, and a new thread's usual stack is small.
pub fn for_scripts() -> Builder {
    Builder::new().stack_size(8 << 20)
}

/// How many threads can run at once. A browser shares no memory between its workers, so there it is one.
pub fn cores() -> usize {
    if cfg!(target_family = "wasm") {
        return 1;
    }
    static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}
