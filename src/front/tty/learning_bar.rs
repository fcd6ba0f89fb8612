//! Shows how far a bot has got with learning a game. It draws only on a terminal, and leaves nothing behind.

use std::cell::RefCell;

use indicatif::{ProgressBar, ProgressStyle};

const STEPS: u64 = 100;

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("the bot is learning this game by playing itself {bar:20} {pos}%");
    ProgressBar::new(STEPS).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// A function that takes the share that is done, from 0 to 1.
pub fn listener() -> Box<dyn Fn(f32)> {
    let bar = RefCell::new(None);
    Box::new(move |done| {
        if done < 1.0 {
            bar.borrow_mut().get_or_insert_with(new_bar).set_position((done * STEPS as f32) as u64);
        } else if let Some(finished) = bar.take() {
            finished.finish_and_clear();
        }
    })
}
