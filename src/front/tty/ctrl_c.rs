//! Ctrl-C as a request to stop.

use crate::base::Cancel;

/// From now on Ctrl-C cancels this work instead of ending the process.
pub fn cancels(cancel: &Cancel) {
    let cancel = cancel.clone();
    calls(move || cancel.cancel());
}

pub fn calls(stop: impl Fn() + Send + 'static) {
    // This fails only if a handler is in place already, and then that one stays.
    ctrlc::set_handler(stop).ok();
}
