//! Catches an effect that reads a hidden piece's kind, title or rank, and then gives that to `game:say`.
//!
//! A Lua string does not know where it came from, so what is said is matched against what the effect has read. Whether
//! it was a slip is known only when the step is over, since the piece may yet be revealed.

use std::cell::{Cell, RefCell};

use crate::base::{Error, Place, Result};
use crate::script::Runtime;
use crate::script::raw::{Lent, Line};
use crate::state::{Arg, PieceId, SeatSet, State};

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
    /// The move that was being made.
    culprit: Option<String>,
}

#[derive(Default)]
pub struct Slips {
    is_watching: Cell<bool>,
    /// What the running effect has read and said, and whether it gives secrets away on purpose.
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
        let culprit = self.culprit.map_or(String::new(), |name| format!(" in `{name}`"));
        let message = format!(
            "a secret leaks{culprit}: {} could learn it, since this says what a hidden piece is; \
             give `say` the piece itself, or use `game:announce` if everybody is meant to know",
            state.schema.viewer_name(learner)
        );
        Error::script(message).at_known(self.place.as_ref())
    }
}

impl Slips {
    /// Runs a step that people hear of, which fails if it lets a secret slip.
    pub fn watching(&self, runtime: &Runtime, step: impl FnOnce() -> Result<()>) -> Result<()> {
        self.is_watching.set(runtime.rules().has_hidden_pieces && !runtime.quirks.overlooks_mistakes);
        let result = step();
        self.is_watching.set(false);
        self.begin_effect();
        let slips = self.of_earlier_effects.take();
        result?;

        let state = runtime.state();
        let slip = slips.into_iter().find(|slip| !state.turn().over && slip.is_still_secret(&state));
        slip.map_or(Ok(()), |slip| Err(slip.into_error(&state)))
    }

    #[inline(always)]
    pub(in crate::script) fn is_watching(&self) -> bool {
        self.is_watching.get()
    }

    #[cold]
    pub(in crate::script) fn begin_effect(&self) {
        self.read.take();
        let slips = self.of_this_effect.take();
        if !self.has_announced.take() {
            self.of_earlier_effects.borrow_mut().extend(slips);
        }
    }

    pub(in crate::script) fn note_reading(&self, piece: PieceId, fact: Fact) {
        self.read.borrow_mut().push((piece, fact));
    }

    pub(in crate::script) fn note_announcement(&self) {
        self.has_announced.set(true);
    }

    /// Takes the arguments of `say`. The last of them goes with the latest reading that it matches, and so on back.
    pub(in crate::script) fn note_saying(&self, runtime: &Runtime, values: &[Lent]) {
        let Some(call) = runtime.files.places_of(runtime.vm.running_lines(1)).pop() else { return };
        for text in values.iter().rev().filter_map(|&value| as_text(value)) {
            for (piece, fact) in self.take_readings_in(&text) {
                if fact.can_only_be_read(&call) {
                    self.suspect(runtime, piece);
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

    fn suspect(&self, runtime: &Runtime, piece: PieceId) {
        let schema = runtime.schema();
        let mut hearers = schema.all_seats();
        let mut culprit = None;
        if let Some((action, mover)) = &*runtime.current.borrow() {
            // A move that names a kind, as a guess does, has made that word public already.
            let word = schema.kind(runtime.state().pieces[piece].kind).word;
            if action.args().contains(&Arg::Word(word)) {
                return;
            }
            let rule = runtime.rules().rule(action);
            culprit = Some(rule.name.clone());
            if rule.secret {
                hearers = SeatSet::of(Some(*mover));
            }
        }
        self.of_this_effect.borrow_mut().push(Slip { piece, hearers, place: runtime.running_place(), culprit });
    }
}

fn as_text(value: Lent) -> Option<String> {
    match value {
        Lent::Int(whole) => Some(whole.to_string()),
        Lent::Real(real) => Some(real.to_string()),
        other => other.text().map(String::from),
    }
}
