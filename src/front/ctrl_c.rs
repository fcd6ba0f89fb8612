//! Ctrl-C as a request to stop.

use crate::base::Cancel;

/// From now on Ctrl-C cancels this work instead of ending the process.
pub fn cancels(cancel: &Cancel) {
    cancels_all(vec![cancel.clone()]);
}

pub fn cancels_all(work: Vec<Cancel>) {
    // This fails only if a handler is in place already, and then that one stays.
    ctrlc::set_handler(move || work.iter().for_each(Cancel::cancel)).ok();
}
