//! What scripts have got wrong or have printed, on its way to the table's owner.
//!
//! A script sees every secret, and its error may name one. So before the owner is shown an error that did not come of
//! their own view, everybody's log says so.

use super::trouble_list::{Trouble, TroubleList};
use crate::base::Error;
use crate::engine::{Engine, Fault};
use crate::state::{Seat, Viewer};
use crate::table::{Client, Presence, Table};

const MOST_STANDING: usize = 20;

fn follow_rules(table: &mut Table) {
    let fingerprint = table.engine().map_or(0, |engine| engine.fingerprint());
    table.troubles.follow_rules(fingerprint);
}

/// Whether what was seen through these eyes may be kept from the owner.
fn is_anothers(table: &Table, owner: &Client, viewer: Viewer) -> bool {
    let own = table.viewer(owner);
    table.has_secrets() && own.is_some() && viewer != own && viewer != Some(Seat::WATCHER)
}

/// At one keyboard, what came of another person's view waits for that person.
fn may_be_shown(table: &Table, owner: &Client, trouble: &Trouble) -> bool {
    let is_persons = trouble.viewer.is_some_and(|seat| table.is_person(seat));
    !(owner.presence == Presence::Keyboard && is_persons && is_anothers(table, owner, trouble.viewer))
}

/// Of the errors at one line only the first is kept, and one that tells no secret comes first.
pub(in crate::table) fn add_faults(table: &mut Table, owner: &Client, mut faults: Vec<Fault>) {
    if faults.is_empty() {
        return;
    }
    follow_rules(table);
    faults.sort_by_key(|fault| is_anothers(table, owner, fault.viewer));
    for Fault { error, viewer, .. } in faults {
        let is_same = |known: &Trouble| known.error.is_at_same_line(&error) && may_be_shown(table, owner, known);
        if table.troubles.standing.len() < MOST_STANDING && !table.troubles.standing.iter().any(is_same) {
            table.troubles.standing.push(Trouble { error, viewer, is_told: false });
        }
    }
}

/// Passes on an error that a guest has met, and may not read.
pub fn report(table: &mut Table, owner: &Client, error: Error) {
    if error.is_scripts_fault() {
        add_faults(table, owner, vec![Fault { error, viewer: None, rule: None }]);
    } else {
        table.troubles.passing.push(error);
    }
}

/// For an error that the owner is about to be shown as an answer.
pub(in crate::table) fn note_showing(table: &mut Table, owner: &Client, error: &Error) {
    if error.is_scripts_fault() && is_anothers(table, owner, None) {
        note_error(table, owner);
    }
}

fn note_error(table: &mut Table, owner: &Client) {
    table.note_deed(owner, "was shown a script's error, which may tell a secret");
}

/// The errors that the owner has not been told of yet, and now must be.
pub fn take_new(table: &mut Table, owner: &Client) -> Vec<Error> {
    let mut faults = table.engine().map(Engine::take_faults).unwrap_or_default();
    let in_preparations =
        table.game_mut().map(|game| std::mem::take(&mut game.preparation_failures)).unwrap_or_default();
    faults.extend(in_preparations.into_iter().map(|error| Fault { error, viewer: None, rule: None }));
    add_faults(table, owner, faults);
    if !table.troubles.standing.is_empty() {
        follow_rules(table);
    }
    let mut standing = std::mem::take(&mut table.troubles.standing);
    let mut errors = Vec::new();
    let mut may_tell_secret = false;
    for trouble in standing.iter_mut().filter(|trouble| !trouble.is_told && may_be_shown(table, owner, trouble)) {
        trouble.is_told = true;
        may_tell_secret |= is_anothers(table, owner, trouble.viewer);
        errors.push(trouble.error.clone());
    }
    table.troubles.standing = standing;
    if may_tell_secret {
        note_error(table, owner);
        table.keep();
    }
    errors.append(&mut table.troubles.passing);
    errors.extend(table.keeping.take_new_failure());
    errors
}

/// Those that the owner has been told of, and that have not been mended.
pub fn standing<'a>(table: &'a Table, owner: &'a Client) -> impl Iterator<Item = &'a Error> {
    let TroubleList { rules, standing, .. } = &table.troubles;
    let is_of_these_rules = !standing.is_empty() && table.engine().is_ok_and(|engine| engine.fingerprint() == *rules);
    let is_shown =
        move |trouble: &&Trouble| is_of_these_rules && trouble.is_told && may_be_shown(table, owner, trouble);
    standing.iter().filter(is_shown).map(|trouble| &trouble.error)
}

/// What scripts have printed since this was last asked.
pub fn take_printed(table: &mut Table, owner: &Client) -> Vec<String> {
    let printed = table.engine().map(Engine::take_printed).unwrap_or_default();
    if printed.is_empty() || !owner.answers_to_others() || !is_anothers(table, owner, None) {
        return printed;
    }
    follow_rules(table);
    if !std::mem::replace(&mut table.troubles.are_prints_noted, true) {
        table.note_deed(owner, "is shown what the scripts print, which may tell secrets");
        table.keep();
    }
    printed
}
