//! Catches an effect that reads a hidden piece's kind, title or rank, and then gives that to `game:say`.
//!
//! A Lua string does not know where it came from, so what is said is matched against what the effect has read. Whether
//! it was a slip is known only when the step is over, since the piece may yet be revealed.

use std::cell::{Cell, RefCell};

use crate::base::{Error, Place, Result};
use crate::rules::Callback;
use crate::script::raw::{Lent, Line};
use crate::state::{Kind, PieceId, SeatSet, State};

/// How many lines a call of `say` is taken to run over.
const LINES_OF_A_CALL: usize = 3;

/// What has been read of a piece.
pub(in crate::script) enum Fact {
    Word(String),
    /// A number may be said for many reasons, so it counts only if it is read in the call itself.
    Rank(f64, Option<Line>),
}

struct Slip {
    piece: PieceId,
    hearers: SeatSet,
    place: Option<Place>,
    script: String,
}

/// One call of `say`.
pub(in crate::script) struct Saying<'a> {
    pub values: &'a [Lent<'a>],
    pub call: Place,
    /// The line to blame, which is the user's if a bundled script made the call.
    pub place: Option<Place>,
    pub hearers: SeatSet,
    /// Words that the move has made public already, as a guess does.
    pub named: Vec<String>,
}

#[derive(Default)]
pub struct Slips {
    is_watching: Cell<bool>,
    /// The running effect's script, what it has read and said, and whether it gives secrets away on purpose.
    script: RefCell<String>,
    read: RefCell<Vec<(PieceId, Fact)>>,
    of_this_effect: RefCell<Vec<Slip>>,
    has_announced: Cell<bool>,
    of_earlier_effects: RefCell<Vec<Slip>>,
}

fn has_word(text: &str, word: &str) -> bool {
    let text = text.to_lowercase();
    let word = word.to_lowercase();
    text.match_indices(&word).any(|(start, _)| {
        !text[..start].ends_with(char::is_alphanumeric)
            && !text[start + word.len()..].starts_with(char::is_alphanumeric)
    })
}

impl Fact {
    /// Whoever has read a kind's name can look its title up, and the other way round.
    pub fn names_of(kind: &Kind) -> Vec<Self> {
        let title = Some(&kind.title).filter(|title| title.to_lowercase() != kind.name.to_lowercase());
        [&kind.name].into_iter().chain(title).cloned().map(Self::Word).collect()
    }

    fn as_word(&self) -> String {
        match self {
            Self::Word(word) => word.clone(),
            Self::Rank(rank, _) => rank.to_string(),
        }
    }

    /// Whether a call on this line could have got the fact from nowhere but the piece.
    fn can_only_be_read(&self, call: &Place) -> bool {
        let lines = call.line..call.line + LINES_OF_A_CALL;
        let is_written = |line| call.at_line(line).source_line().is_some_and(|code| has_word(code, &self.as_word()));
        match self {
            Self::Word(_) => !lines.into_iter().any(is_written),
            Self::Rank(_, line) => line.as_ref().is_some_and(|(_, line)| lines.contains(line)),
        }
    }
}

impl Slip {
    fn is_still_secret(&self, state: &State) -> bool {
        let piece = &state.pieces[self.piece];
        let word = state.schema.kind(piece.kind).word;
        let shows_it =
            |pile| state.piles.audience(pile).covers(self.hearers) && state.piles.items(pile).contains(&word);
        let has_fallen_openly = piece.cell.is_none() && (0..state.schema.piles.len()).any(shows_it);
        !piece.known.covers(self.hearers) && !piece.could_be.is_power_of_two() && !has_fallen_openly
    }

    fn into_error(self, state: &State) -> Error {
        let learner = self.hearers.minus(state.pieces[self.piece].known).iter().next();
        let message = format!(
            "a secret leaks in `{}`: {} could learn it, since this says what a hidden piece is; \
             give `say` the piece itself, or use `game:announce` if everybody is meant to know",
            self.script,
            state.schema.viewer_name(learner)
        );
        Error::script(message).at_known(self.place.as_ref())
    }
}

impl Slips {
    /// Call it before a step that people hear of.
    pub fn watch(&self) {
        self.is_watching.set(true);
    }

    /// Fails if the step has let a secret slip.
    pub fn stop_watching(&self, state: &State) -> Result<()> {
        self.is_watching.set(false);
        self.end_effect();
        let mut slips = self.of_earlier_effects.take().into_iter();
        let slip = slips.find(|slip| !state.turn().over && slip.is_still_secret(state));
        slip.map_or(Ok(()), |slip| Err(slip.into_error(state)))
    }

    #[inline(always)]
    pub(in crate::script) fn is_watching(&self) -> bool {
        self.is_watching.get()
    }

    #[cold]
    pub(in crate::script) fn begin_effect(&self, effect: &Callback) {
        self.end_effect();
        self.script.replace(effect.script.clone());
    }

    fn end_effect(&self) {
        self.read.take();
        let slips = self.of_this_effect.take();
        if !self.has_announced.take() {
            self.of_earlier_effects.borrow_mut().extend(slips);
        }
    }

    pub(in crate::script) fn note_reading(&self, piece: PieceId, facts: Vec<Fact>) {
        self.read.borrow_mut().extend(facts.into_iter().map(|fact| (piece, fact)));
    }

    pub(in crate::script) fn note_announcement(&self) {
        self.has_announced.set(true);
    }

    /// The last value goes with the latest reading that it matches, and so on back.
    pub(in crate::script) fn note_saying(&self, saying: &Saying) {
        for text in saying.values.iter().rev().filter_map(|&value| as_text(value)) {
            for (piece, fact) in self.take_readings_in(&text) {
                let is_named = saying.named.iter().any(|named| has_word(named, &fact.as_word()));
                if !is_named && fact.can_only_be_read(&saying.call) {
                    let script = self.script.borrow().clone();
                    let slip = Slip { piece, hearers: saying.hearers, place: saying.place.clone(), script };
                    self.of_this_effect.borrow_mut().push(slip);
                }
            }
        }
    }

    /// The latest reading of each word that the text has.
    fn take_readings_in(&self, text: &str) -> Vec<(PieceId, Fact)> {
        let mut read = self.read.borrow_mut();
        let mut taken: Vec<(PieceId, Fact)> = Vec::new();
        for index in (0..read.len()).rev() {
            let word = read[index].1.as_word();
            if has_word(text, &word) && taken.iter().all(|(_, fact)| fact.as_word() != word) {
                taken.push(read.remove(index));
            }
        }
        taken
    }
}

fn as_text(value: Lent) -> Option<String> {
    match value {
        Lent::Int(whole) => Some(whole.to_string()),
        Lent::Real(real) => Some(real.to_string()),
        other => other.text().map(String::from),
    }
}
