//! The REPL at a terminal: the keyboard, what is shown after each line, and handing the screen over.

pub mod completer;
pub mod ctrl_c;
pub mod enter_key;
pub mod history;
pub mod hot_seat;
pub mod keyboard;
pub mod learning_bar;
pub mod pager;
pub mod presenter;
pub mod prompt;
pub mod terminal;
