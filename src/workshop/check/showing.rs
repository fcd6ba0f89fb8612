//! What a move shows to one seat, and which of two showings' differences are leaks.

use std::collections::BTreeSet;

use crate::base::{Place, Result};
use crate::engine::{Deed, Engine, Entry};
use crate::state::{Event, Move, Seat, State, View};

/// The most deeds of one move that are looked at one by one, the latest first.
const MOST_TRACED: usize = 2000;

/// What a move shows to a seat, apart from what a script chooses to `tell` it.
pub struct Shown {
    text: Option<String>,
    said: Vec<String>,
    values: Vec<(Subject, String)>,
    view: View,
}

#[derive(Clone, PartialEq)]
enum Subject {
    Words,
    Marks,
    Variable(String),
}

fn said(events: &[Event], seat: Seat) -> Vec<String> {
    events
        .iter()
        .filter(|event| !event.is_private)
        .filter_map(|event| event.text(Some(seat)))
        .map(String::from)
        .collect()
}

/// The marks and the variables that a view has.
fn values(view: &View) -> Vec<(Subject, String)> {
    let marks = (Subject::Marks, format!("{:?}", view.seen().marks().collect::<Vec<_>>()));
    let spelt = |(name, value)| (Subject::Variable(name), view.seen().spell(&view.state.vars.export(value)));
    [marks].into_iter().chain(view.vars().map(spelt)).collect()
}

impl Shown {
    pub fn of(engine: &Engine, action: &Move, seat: Seat) -> Result<Self> {
        engine.trying(|| {
            let entry = engine.play_aloud(action)?;
            let view = engine.view(Some(seat));
            let text = entry.text.text(Some(seat)).map(String::from);
            Ok(Self { text, said: said(&entry.events, seat), values: values(&view), view })
        })
    }

    /// What differs although the board is the same. A move that changes the board is meant to show what it shows.
    ///
    /// So is one that lays a mark, if `may_mark`.
    pub fn differences(&self, other: &Self, may_mark: bool) -> Differences {
        let values = self.values.iter().zip(&other.values).filter(|(ours, theirs)| ours != theirs);
        let mut subjects: Vec<Subject> = (self.said != other.said).then_some(Subject::Words).into_iter().collect();
        subjects.extend(values.map(|((subject, _), _)| subject.clone()));
        let is_meant = self.text != other.text
            || !self.view.has_same_board(&other.view)
            || (may_mark && subjects.contains(&Subject::Marks));
        Differences(if is_meant { Vec::new() } else { subjects })
    }
}

pub struct Differences(Vec<Subject>);

/// One thing that a deed said, or one value as it left it.
struct Sign {
    subject: Subject,
    text: String,
    /// The index of the deed.
    deed: usize,
}

/// A move's deeds, and the signs that they gave to one seat, in order.
pub struct Trace {
    deeds: Vec<Deed>,
    signs: Vec<Sign>,
    revealed: Vec<String>,
}

impl Trace {
    pub fn of(engine: &Engine, action: &Move, seat: Seat) -> Result<Self> {
        engine.trying(|| {
            let (entry, deeds) = engine.tracing_deeds(|| engine.play_aloud(action));
            let signs = signs(&deeds, &entry?, engine.state().clone(), seat);
            let revealed = deeds.iter().filter_map(|deed| deed.revealed.clone()).filter(|(_, to)| to.contains(seat));
            Ok(Self { revealed: revealed.map(|(secret, _)| secret).collect(), deeds, signs })
        })
    }

    fn announcing_effects(&self) -> impl Iterator<Item = &String> {
        self.deeds.iter().filter(|deed| deed.is_announcement).map(|deed| &deed.effect)
    }

    /// The signs of the effects that announce, and those of the others.
    fn partition(&self, announcing: &BTreeSet<&String>) -> (Vec<&Sign>, Vec<&Sign>) {
        self.signs.iter().partition(|sign| announcing.contains(&self.deeds[sign.deed].effect))
    }

    fn first_deed_of(&self, effects: &BTreeSet<&String>) -> usize {
        self.deeds.iter().position(|deed| effects.contains(&deed.effect)).unwrap_or(self.deeds.len())
    }
}

/// Goes back through a position deed by deed, to see what each changed.
fn signs(deeds: &[Deed], entry: &Entry, mut state: State, seat: Seat) -> Vec<Sign> {
    let mut signs = Vec::new();
    let mut after = values(&View::of(&state, Some(seat)));
    let mut said_after = entry.events.len();
    for (index, deed) in deeds.iter().enumerate().rev().take(MOST_TRACED) {
        let sign = |(subject, text)| Sign { subject, text, deed: index };
        state.roll_back(deed.before);
        let before = values(&View::of(&state, Some(seat)));
        signs.extend(after.into_iter().filter(|value| !before.contains(value)).map(sign));
        let words = said(&entry.events[deed.said..said_after], seat);
        signs.extend(words.into_iter().rev().map(|text| sign((Subject::Words, text))));
        after = before;
        said_after = deed.said;
    }
    signs.reverse();
    signs
}

/// How a secret leaks, and the effect and the line by which it does.
pub struct Leak {
    pub how: String,
    pub effect: Option<String>,
    pub place: Option<Place>,
}

impl Leak {
    pub fn without_culprit(how: String) -> Self {
        Self { how, effect: None, place: None }
    }
}

impl Differences {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first difference that no script has made on purpose, by revealing or announcing.
    pub fn leak(&self, traces: [&Trace; 2]) -> Option<Leak> {
        if traces[0].revealed != traces[1].revealed {
            return None;
        }
        let announcing: BTreeSet<&String> = traces.iter().flat_map(|trace| trace.announcing_effects()).collect();
        let [(announced, mut ours), (also_announced, mut theirs)] = traces.map(|trace| trace.partition(&announcing));
        let changes = |signs: &[&Sign]| {
            let changes = signs.iter().filter(|sign| sign.subject != Subject::Words);
            changes.map(|sign| sign.text.clone()).collect::<Vec<_>>()
        };
        // Once an announcing effect has left something different in sight, all that follows may come of that.
        if changes(&announced) != changes(&also_announced) {
            ours.retain(|sign| sign.deed < traces[0].first_deed_of(&announcing));
            theirs.retain(|sign| sign.deed < traces[1].first_deed_of(&announcing));
        }
        self.0.iter().find_map(|subject| {
            let [ours, theirs] = [&ours, &theirs].map(|signs| about(subject, signs));
            let index = (0..ours.len().max(theirs.len()))
                .find(|&index| ours.get(index).map(|sign| &sign.text) != theirs.get(index).map(|sign| &sign.text))?;
            // What one game says and the other does not is the fault of the one that says it.
            let is_ours = ours.len() >= theirs.len();
            let deed = if is_ours { &traces[0].deeds[ours[index].deed] } else { &traces[1].deeds[theirs[index].deed] };
            Some(Leak {
                how: how(subject, [&ours, &theirs]),
                effect: Some(deed.effect.clone()),
                place: deed.place.clone(),
            })
        })
    }
}

/// All that was said or, of a value, only how it was left.
fn about<'a>(subject: &Subject, signs: &[&'a Sign]) -> Vec<&'a Sign> {
    let mut found: Vec<&Sign> = signs.iter().copied().filter(|sign| sign.subject == *subject).collect();
    if *subject == Subject::Words { found } else { found.pop().into_iter().collect() }
}

fn how(subject: &Subject, signs: [&[&Sign]; 2]) -> String {
    let [ours, theirs] = signs.map(|signs| signs.iter().map(|sign| sign.text.as_str()).collect::<Vec<_>>().join("; "));
    match subject {
        Subject::Words => format!("it says \"{ours}\" in one game and \"{theirs}\" in the other"),
        Subject::Marks => "it leaves a mark that others see".into(),
        Subject::Variable(name) => format!("the variable `{name}` depends on it; make it `private` or `secret`"),
    }
}
