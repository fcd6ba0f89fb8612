//! What the scripts declared, checked and ready to run.

use super::raw::Kept;
use crate::base::{Error, Place, Result, text};
use crate::moves::{ArgSpec, Reaches};
use crate::state::{Arg, Data, KindId, Move, PhaseId, PileId, Schema, Value, Word};
use crate::variant::Item;

/// The named check that `:unprotected()` makes.
pub const PROTECTION: &str = "protection";

#[derive(Clone)]
pub struct Callback {
    pub(super) function: Kept,
    pub place: Option<Place>,
    /// What it is, for people: `nuke: check`.
    pub label: String,
    /// The game, special move or house rule that it belongs to.
    pub book: String,
}

pub struct ArgRule {
    pub spec: ArgSpec,
    /// Lists the values to choose from.
    pub among: Option<Callback>,
    /// Supplies the value when a person leaves it out.
    pub default: Option<Callback>,
}

/// A function that goes with a move: a check, or something that happens after it.
#[derive(Clone)]
pub struct Rider {
    pub callback: Callback,
    /// False for one declared for `any` move.
    pub takes_args: bool,
    /// What a refusal is credited to.
    pub credit: Option<String>,
}

pub struct Special {
    pub word: Word,
    pub price: i64,
    pub limit: Option<i64>,
}

pub struct MoveRule {
    pub name: String,
    pub title: String,
    pub aliases: Vec<String>,
    pub help: String,
    pub place: Option<Place>,
    pub phases: Vec<PhaseId>,
    pub args: Vec<ArgRule>,
    /// A check that needs no arguments, and so is made once for all candidates.
    pub precheck: Option<Callback>,
    pub shuttle_limit: Option<ShuttleLimit>,
    pub checks: Vec<Rider>,
    pub apply: Option<Callback>,
    pub after: Vec<Rider>,
    pub special: Option<Special>,
    /// The moves that this special answers.
    pub answers: Vec<usize>,
    pub is_answered: bool,
    /// Whether it takes a piece of the mover's where its own patterns lead.
    pub is_journey: bool,
    pub free: bool,
    pub secret: bool,
    pub listed: bool,
    pub idle: bool,
    pub main: bool,
    pub repeats: bool,
}

pub struct Shortcut {
    pub name: String,
    pub help: String,
    pub phases: Vec<PhaseId>,
    pub arg_name: Option<String>,
    /// The words that its argument may be, besides a file.
    pub words: Vec<String>,
    pub expand: Callback,
}

pub struct NamedCheck {
    pub name: String,
    pub help: String,
    pub test: Test,
    pub waived: bool,
}

pub enum Test {
    Script(Callback),
    /// The one that `:unprotected()` makes.
    Protection,
    /// In how many turns running a piece may cross one boundary; 0 for any number.
    Shuttling(usize),
}

/// A limit on going back and forth, for a move whose first two arguments say from where to where.
pub struct ShuttleLimit {
    pub turns: usize,
    pub credit: String,
}

pub enum Goal {
    Line {
        length: usize,
        kind: Option<KindId>,
    },
    /// The region for each seat.
    Region(Vec<usize>),
    Survival,
    FullBoard,
}

/// Each list is in the order in which its scripts were loaded.
#[derive(Default)]
pub struct Hooks {
    pub setup: Vec<Callback>,
    pub start: Vec<Callback>,
    pub turn_start: Vec<Callback>,
    pub turn_end: Vec<Callback>,
    pub round_end: Vec<Callback>,
    pub enter: Vec<Callback>,
    pub leave: Vec<Callback>,
    pub destroyed: Vec<Callback>,
    pub finish: Vec<Callback>,
    pub ending: Vec<Callback>,
    pub standstill: Vec<Callback>,
    pub sight: Vec<Callback>,
    pub status: Vec<Callback>,
    pub describe: Vec<Callback>,
    pub imagine: Vec<Callback>,
    pub evaluate: Vec<Callback>,
    pub promising: Vec<Callback>,
}

#[derive(Default)]
pub struct PhaseHooks {
    pub finish: Option<Callback>,
    pub bot: Option<Callback>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BookSort {
    Game,
    Special,
    Rule,
}

/// What a game, special move or house rule says about itself.
#[derive(Clone)]
pub struct Book {
    pub sort: BookSort,
    pub name: String,
    pub help: String,
    pub text: String,
}

pub struct Setting {
    pub name: String,
    pub value: Data,
    pub help: String,
}

pub struct Rules {
    pub books: Vec<Book>,
    pub options: Vec<Setting>,
    pub moves: Vec<MoveRule>,
    /// The listed moves of each phase.
    pub by_phase: Vec<Vec<usize>>,
    pub shortcuts: Vec<Shortcut>,
    pub checks: Vec<NamedCheck>,
    /// Each verb's name and help.
    pub verbs: Vec<(String, String)>,
    pub goals: Vec<Goal>,
    pub hooks: Hooks,
    pub phases: Vec<PhaseHooks>,
    pub reaches: Reaches,
    /// Every name that may be typed for a kind or a special move.
    pub aliases: Vec<(String, Word)>,
    /// Each seat's piles of special moves: those held, and those played. Empty without a shop.
    pub special_piles: Vec<(PileId, PileId)>,
    pub answer_phase: Option<PhaseId>,
    pub simulations: u32,
    pub has_hidden_pieces: bool,
    /// Whether one seat can ever know what another does not, as far as the declarations tell.
    pub has_secrets: bool,
    pub(super) options_table: Kept,
    pub(super) traits: Vec<Kept>,
    pub(super) terrain_words: Vec<Word>,
    pub(super) phase_words: Vec<Word>,
    /// Every function that the scripts handed over.
    pub(super) functions: Vec<Kept>,
}

impl Rules {
    #[inline]
    pub fn rule(&self, action: &Move) -> &MoveRule {
        &self.moves[action.rule as usize]
    }

    pub fn specials(&self) -> impl Iterator<Item = (&MoveRule, &Special)> + Clone {
        self.moves.iter().filter_map(|rule| Some((rule, rule.special.as_ref()?)))
    }

    /// The index among the moves of a special move, by any of its names.
    pub fn find_special(&self, name: &str) -> Result<usize> {
        let is_called = |rule: &MoveRule, is_name: &dyn Fn(&String) -> bool| {
            rule.special.is_some() && [&rule.name, &rule.title].into_iter().chain(&rule.aliases).any(is_name)
        };
        let exact = self.moves.iter().position(|rule| is_called(rule, &|own| own == name));
        let found = exact
            .or_else(|| self.moves.iter().position(|rule| is_called(rule, &|own| text::fold(own) == text::fold(name))));
        found.ok_or_else(|| {
            Error::syntax(text::unknown(
                "special move in this game called",
                name,
                self.specials().map(|(rule, _)| &rule.name),
            ))
        })
    }

    pub fn named_check(&self, name: &str) -> Result<&NamedCheck> {
        let unknown = || Error::script(text::unknown("check", name, self.checks.iter().map(|check| &check.name)));
        self.checks.iter().find(|check| check.name == name).ok_or_else(unknown)
    }

    /// The canonical spelling of a move.
    pub fn spell(&self, schema: &Schema, action: &Move) -> String {
        self.spell_hiding(schema, action, |_, _| false)
    }

    pub fn spell_hiding(&self, schema: &Schema, action: &Move, is_hidden: impl Fn(&ArgSpec, Arg) -> bool) -> String {
        let rule = self.rule(action);
        let mut text = rule.name.to_lowercase();
        for (ArgRule { spec, .. }, &arg) in rule.args.iter().zip(action.args()) {
            if let Some(word) = if is_hidden(spec, arg) { Some("?".into()) } else { spec.spell(schema, arg) } {
                text.push(' ');
                text.push_str(&word);
            }
        }
        text
    }
}

impl MoveRule {
    /// `arrow CELL FACING`.
    pub fn usage(&self) -> String {
        let arg = |arg: &ArgRule| {
            let name = arg.spec.name.to_uppercase();
            if arg.spec.optional || arg.default.is_some() { format!(" [{name}]") } else { format!(" {name}") }
        };
        format!("{}{}{}", self.name, self.args.iter().map(arg).collect::<String>(), if self.repeats { "…" } else { "" })
    }
}

impl Shortcut {
    pub fn usage(&self) -> String {
        let choices: Vec<String> =
            self.words.iter().cloned().chain(self.arg_name.as_ref().map(|name| name.to_uppercase())).collect();
        format!("{} {}", self.name, choices.join("|")).trim_end().into()
    }
}

impl Setting {
    pub(super) fn item(&self) -> Item {
        Item::Plain(if let Data::Plain(value) = &self.value { value.clone() } else { Value::Nil })
    }

    pub fn text(&self) -> Option<&str> {
        if let Data::Plain(Value::Text(text)) = &self.value { Some(text) } else { None }
    }
}
