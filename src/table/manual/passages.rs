//! Makes the `rules` text of a game or a house rule say what holds, now that other rules are laid over it.
//!
//! In such a text, `{OPTION}` stands for an option's value, and `{NAME: words}` is a passage about one ending, check or
//! verb. Braces that name nothing are only braces.

use crate::base::text;
use crate::engine::Engine;
use crate::rules::{Change, ChangeSort};
use crate::state::Data;

/// A house rule that wraps one of these may change what any ending comes to.
const VERBS_OF_ENDING: [&str; 3] = ["win", "tie", "eliminate"];
const WORDS_OF_ENDING: [&str; 7] = [" win ", " wins ", " won ", " winner ", " lose ", " loses ", " a draw "];
const PRECEDENCE: &str = "Where this text differs from the house rules or the ways to end that are listed, those hold.";
const NUMBERS: [&str; 13] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// The changes that some text's author has not reckoned with.
pub struct Reviser<'a> {
    engine: &'a Engine,
    changes: Vec<&'a Change>,
}

impl<'a> Reviser<'a> {
    pub fn new(engine: &'a Engine, is_reckoned_with: impl Fn(&Change) -> bool) -> Self {
        Self { engine, changes: engine.rules().changes.iter().filter(|change| !is_reckoned_with(change)).collect() }
    }

    fn is_ending(&self, name: &str) -> bool {
        self.engine.rules().endings.iter().any(|ending| text::fold(&ending.name) == name)
    }

    pub fn has_changed_endings(&self) -> bool {
        self.changes.iter().any(|change| self.is_ending(&change.subject)) || self.reservation_on_endings().is_some()
    }

    /// An ending's own help is listed as it now is, so other words about it may go when it is declared anew.
    fn is_void(&self, change: &Change) -> bool {
        change.sort == ChangeSort::Waived || (change.sort == ChangeSort::Redeclared && self.is_ending(&change.subject))
    }

    /// The rules that have taken an ending away, or may have turned one round.
    pub fn upsetters(&self) -> Vec<&'a str> {
        text::distinct(self.changes.iter().filter(|change| self.upsets_an_ending(change)).map(|change| &*change.by))
    }

    fn upsets_an_ending(&self, change: &Change) -> bool {
        VERBS_OF_ENDING.contains(&&*change.subject) || (self.is_void(change) && self.is_ending(&change.subject))
    }

    /// For a line of help, which has no passages and may be all that is said of its subject.
    pub fn help(&self, help: &str) -> String {
        let revise = |sentence: String| match speaks_of_ending(&sentence) {
            true => with_reservation(&sentence, self.reservation(|change| self.upsets_an_ending(change))),
            false => sentence,
        };
        text::join(sentences(help).into_iter().map(revise), " ")
    }

    fn reservation(&self, is_about: impl Fn(&Change) -> bool) -> Option<String> {
        let changes = self.changes.iter().filter(|change| change.sort != ChangeSort::Added && is_about(change));
        let rules = text::distinct(changes.map(|change| format!("`{}`", change.by)));
        (!rules.is_empty()).then(|| format!(" (unless {} says otherwise)", rules.join(" or ")))
    }

    fn reservation_on_endings(&self) -> Option<String> {
        self.reservation(|change| VERBS_OF_ENDING.contains(&&*change.subject))
    }

    /// For the help of an ending that is in force.
    pub fn ending(&self, help: &str) -> String {
        with_reservation(help, self.reservation_on_endings())
    }

    /// For the text of a game. If that has no passage about an ending, nothing shows which of its words still hold. So
    /// only an opening that just gives the aim may go, and all the rest yields to the endings that are listed.
    pub fn game(&self, prose: &str) -> String {
        let has_passage = |name: &String| text::fold(prose).contains(&format!("{{{}:", text::fold(name)));
        let is_marked = self.engine.rules().endings.iter().any(|ending| has_passage(&ending.name));
        let revised = self.rule(prose);
        if is_marked || revised.is_empty() || !self.has_changed_endings() {
            return revised;
        }
        let is_void = self.changes.iter().any(|change| self.is_void(change) && self.is_ending(&change.subject));
        let (aim, details) = revised.split_once("\n\n").unwrap_or((&revised, ""));
        let mut kept = sentences(aim);
        if is_void && kept.first().is_some_and(|opening| gives_only_the_aim(opening)) {
            kept.remove(0);
        }
        let aim = format!("{} {PRECEDENCE}", self.help(&kept.join(" ")));
        format!("{}\n\n{details}", aim.trim_start())
    }

    /// For the text of a special move or a house rule.
    pub fn rule(&self, prose: &str) -> String {
        let mut revised = String::new();
        // What came before each brace that is still open.
        let mut outer: Vec<String> = Vec::new();
        for letter in prose.trim().chars() {
            if letter == '{' {
                outer.push(std::mem::take(&mut revised));
            } else if let Some(before) = outer.pop_if(|_| letter == '}') {
                let braced = std::mem::replace(&mut revised, before);
                let replacement = self.in_place_of(&braced, begins_sentence(&outer, &revised));
                revised += &replacement.unwrap_or_else(|| format!("{{{braced}}}"));
            } else {
                revised.push(letter);
            }
        }
        outer.push(revised);
        outer.join("{")
    }

    fn in_place_of(&self, braced: &str, begins_sentence: bool) -> Option<String> {
        match braced.split_once(':') {
            Some((name, words)) => self.passage(&text::fold(name), words.trim()),
            None => self.option(braced).map(|value| if begins_sentence { text::capitalised(&value) } else { value }),
        }
    }

    fn option(&self, name: &str) -> Option<String> {
        let option = self.engine.rules().options.iter().find(|option| text::fold(&option.name) == text::fold(name))?;
        let Data::Plain(value) = &option.value else { return None };
        let in_words = value.whole().and_then(|number| NUMBERS.get(usize::try_from(number).ok()?));
        Some(in_words.map_or_else(|| value.spell_plain(), ToString::to_string))
    }

    fn passage(&self, name: &str, words: &str) -> Option<String> {
        let rules = self.engine.rules();
        let mut others = rules.checks.iter().map(|check| &check.name).chain(rules.verbs.iter().map(|(verb, _)| verb));
        if !self.is_ending(name) && !others.any(|other| text::fold(other) == name) {
            return None;
        }
        if self.changes.iter().any(|change| change.subject == name && self.is_void(change)) {
            return Some(String::new());
        }
        let is_about_it = |change: &Change| {
            change.subject == name || (self.is_ending(name) && VERBS_OF_ENDING.contains(&&*change.subject))
        };
        Some(with_reservation(words, self.reservation(is_about_it)))
    }
}

/// Whether a sentence begins after this text, which lies in the passages that `outer` has opened.
fn begins_sentence(outer: &[String], before: &str) -> bool {
    let words = if outer.is_empty() { before } else { before.split_once(':').map_or(before, |(_, words)| words) };
    match outer.split_last() {
        Some((around, further_out)) if words.trim().is_empty() => begins_sentence(further_out, around),
        _ => words.trim_end().chars().last().is_none_or(|end| end == '.'),
    }
}

fn with_reservation(words: &str, reservation: Option<String>) -> String {
    let open = words.trim_end_matches(['.', ',', ';']);
    format!("{open}{}{}", reservation.unwrap_or_default(), &words[open.len()..])
}

pub fn sentences(paragraph: &str) -> Vec<String> {
    text::single_spaced(paragraph).split_inclusive(". ").map(|sentence| sentence.trim().to_owned()).collect()
}

/// A further clause may hold some other rule, unless it is only an alternative.
fn gives_only_the_aim(sentence: &str) -> bool {
    let has_more = sentence.replace(", or ", " or ").contains([',', ';', ':']) || sentence.contains(" and ");
    speaks_of_ending(sentence) && !has_more
}

fn speaks_of_ending(sentence: &str) -> bool {
    let words = format!(" {} ", sentence.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), " "));
    WORDS_OF_ENDING.iter().any(|word| words.contains(word))
}
