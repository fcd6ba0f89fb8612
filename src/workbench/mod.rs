//! The core as a browser runs it, for the workbench in `page`.
//!
//! Each of that page's workers has a copy of this, and a `folder` in memory with the person's files. One worker keeps
//! the `desk`, which is a table behind a `screen` that people may share. It takes in `edits`, and reports its
//! `standing`. Others do the bots' `errands`, share `runs`, draw the `gallery`, or do the work of `authoring`. A
//! `request` says which is wanted, and comes by `post`.
//!
//! A worker hears nothing while it is busy, so work is stopped by ending its worker.

mod authoring;
mod desk;
mod edits;
mod errands;
mod folder;
mod gallery;
mod post;
mod request;
mod runs;
mod screen;
mod standing;

use std::cell::RefCell;

use request::Worker;

thread_local! {
    static WORKER: RefCell<Worker> = RefCell::default();
}

/// Answers the request that is waiting.
pub fn attend() {
    let answer = post::take().and_then(|request| WORKER.with_borrow_mut(|worker| worker.answer(request)));
    post::send(&answer.unwrap_or_else(|error| post::failure(&error)));
    WORKER.with_borrow_mut(Worker::follow_up);
}
