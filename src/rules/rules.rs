//! All that the scripts declared, checked and ready to run.

use std::sync::Arc;

use super::notation::LEFT_OUT;
use super::{
    ArgRule, ArgSort, Callback, Change, Ending, Goal, Hooks, MoveRule, PhaseHooks, RecordFormat, Shop, Shortcut,
    Special,
};
use crate::base::{Error, Result, text};
use crate::mechanics::Reaches;
use crate::mechanics::lines::OpenLines;
use crate::state::{
    Arg, Data, KindId, Move, Perspective, PhaseId, PileId, PileSpec, Schema, Seat, Value, Visibility, Word,
};

/// The named check that `:unprotected()` makes.
pub const PROTECTION: &str = "protection";

/// The option that gives each seat its purse.
pub const CREDITS: &str = "credits";

pub struct NamedCheck {
    pub name: String,
    pub help: String,
    pub test: Test,
    pub waived: bool,
}

pub enum Test {
    Script(Callback),
    /// On the position that any move of `play` would leave.
    Ensure(Callback),
    /// The one that `:unprotected()` makes.
    Protection,
    /// In how many turns running a piece may cross one boundary; 0 for any number.
    Shuttling(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScriptSort {
    Game,
    Special,
    Rule,
}

/// What a game, special move or house rule says about itself.
#[derive(Clone)]
pub struct ScriptInfo {
    pub sort: ScriptSort,
    pub name: String,
    pub help: String,
    pub text: String,
    /// The file that declares it.
    pub file: Option<Arc<str>>,
}

pub struct Setting {
    pub name: String,
    pub value: Data,
    pub help: String,
}

impl Setting {
    pub fn text(&self) -> Option<&str> {
        if let Data::Plain(Value::Text(text)) = &self.value { Some(text) } else { None }
    }
}

/// How the seats came by their special moves. Every seat knows this much.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Baskets {
    #[default]
    Bought,
    /// At random, whatever they cost.
    Dealt,
}

/// Where a seat keeps its special moves.
pub struct SpecialPiles {
    pub held: PileId,
    pub spent: PileId,
}

pub struct Rules {
    pub scripts: Vec<ScriptInfo>,
    pub options: Vec<Setting>,
    /// The seats that have other credits than the option gives.
    pub handicaps: Vec<(Seat, Value)>,
    pub moves: Vec<MoveRule>,
    /// The listed moves of each phase.
    pub by_phase: Vec<Vec<usize>>,
    pub shortcuts: Vec<Shortcut>,
    pub checks: Vec<NamedCheck>,
    /// Each verb's name and help.
    pub verbs: Vec<(String, String)>,
    /// Whether a script wraps `destroy`, or listens for what it does.
    pub is_destroy_wrapped: bool,
    pub goals: Vec<Goal>,
    /// Whether a move that meets a goal for the mover and for a rival wins for the mover alone.
    pub does_mover_win_ties: bool,
    pub do_lines_follow_links: bool,
    /// Every way to end that has a name, the goals first.
    pub endings: Vec<Ending>,
    pub changes: Vec<Change>,
    pub record: RecordFormat,
    pub hooks: Hooks,
    pub phases: Vec<PhaseHooks>,
    pub reaches: Reaches,
    /// Every name that may be typed for a kind or a special move.
    pub aliases: Vec<(String, Word)>,
    pub shop: Option<Shop>,
    /// For each seat; empty in a game without special moves.
    pub special_piles: Vec<SpecialPiles>,
    /// The budget of plain `search`, if a script or the variant sets one.
    pub simulations: Option<u32>,
    pub has_hidden_pieces: bool,
    /// Whether one seat can ever know what another does not, as far as the declarations tell.
    pub has_secrets: bool,
}

impl Rules {
    /// What pieces reach, if their protection closes cells.
    pub fn protection(&self) -> Option<&Reaches> {
        self.checks.iter().any(|check| check.name == PROTECTION && !check.waived).then_some(&self.reaches)
    }

    /// The lines that a seat could still finish under these rules.
    pub fn open_lines<'a>(
        &'a self,
        seen: Perspective<'a>,
        seat: Seat,
        kind: Option<KindId>,
        length: usize,
    ) -> Result<OpenLines<'a>> {
        let straight = OpenLines::new(seen, self.protection(), seat, kind, length);
        if self.do_lines_follow_links { straight.with_links(self.protection(), kind) } else { Ok(straight) }
    }

    #[inline]
    pub fn rule(&self, action: &Move) -> &MoveRule {
        &self.moves[action.rule as usize]
    }

    /// So much of a move, with the value of its next argument or the next cell of its path.
    pub fn followed_by(&self, start: &Move, value: Arg) -> Move {
        match self.rule(start).path_after(start).and(value.cell()) {
            Some(cell) => start.extended_to(cell),
            None => start.with(value),
        }
    }

    /// Whether a pile's items are played. One that only its owner sees is taken to be so too, unless moves take
    /// their cards from another such pile.
    pub fn is_hand(&self, schema: &Schema, pile: PileId) -> bool {
        let spec = &schema.piles[pile];
        let sorts = self.moves.iter().flat_map(|rule| &rule.args).map(|arg| &arg.spec.sort);
        let arguments: Vec<PileId> =
            sorts.flat_map(|sort| if let ArgSort::Item(piles) = sort { &piles[..] } else { &[] }).copied().collect();
        let holds_specials = self.special_piles.iter().any(|piles| piles.held == pile);
        let may_hold = |rule: &MoveRule| schema.words.find(&rule.name).is_some_and(|word| spec.holds.contains(&word));
        let has_other_hand = arguments.iter().any(|&other| schema.piles[other].visible == Visibility::Owner);
        let is_likely = spec.visible == Visibility::Owner && (!has_other_hand || self.moves.iter().any(may_hold));
        arguments.contains(&pile) || holds_specials || is_likely
    }

    pub fn specials(&self) -> impl Iterator<Item = (&MoveRule, &Special)> + Clone {
        self.moves.iter().filter_map(|rule| Some((rule, rule.special.as_ref()?)))
    }

    /// The index among the moves of a special move, by any of its names.
    pub fn find_special(&self, name: &str) -> Result<usize> {
        let find = |is_name: &dyn Fn(&String) -> bool| {
            self.moves.iter().position(|rule| rule.special.is_some() && rule.names().any(is_name))
        };
        let unknown = || {
            let names = self.specials().map(|(rule, _)| &rule.name);
            Error::syntax(text::unknown("special move in this game called", name, names))
        };
        find(&|own| own == name).or_else(|| find(&|own| text::fold(own) == text::fold(name))).ok_or_else(unknown)
    }

    /// Whether a move that declares no secret may yet be kept from the other seats.
    pub fn may_hide_any_move(&self) -> bool {
        !self.hooks.sight.is_empty() || !self.hooks.defer.is_empty()
    }

    /// Whether people who share a screen must each have it to themselves in this phase. What a seat holds plays no
    /// part, since the answer would give that away.
    pub fn needs_private_screen(&self, schema: &Schema, phase: PhaseId) -> bool {
        let is_for_specials = |pile: PileId| self.special_piles.iter().any(|piles| piles.held == pile);
        let is_private =
            |(pile, spec): (PileId, &PileSpec)| spec.visible == Visibility::Owner && !is_for_specials(pile);
        self.has_hidden_pieces
            || !self.hooks.sight.is_empty()
            || schema.marks.iter().any(|mark| mark.visible == Visibility::Owner)
            || schema.piles.iter().enumerate().any(is_private)
            || self.moves.iter().any(|rule| rule.has_secret() && rule.phases.contains(&phase))
            || (phase == schema.play && !self.hooks.defer.is_empty())
    }

    /// The credits that a seat begins with.
    pub fn purse(&self, seat: Seat) -> Option<&Value> {
        self.handicaps.iter().find(|(own, _)| *own == seat).map(|(_, credits)| credits).or(self.usual_purse())
    }

    /// What a seat with no handicap may spend in the shop.
    pub fn credits(&self) -> Option<i64> {
        self.usual_purse()?.whole()
    }

    fn usual_purse(&self) -> Option<&Value> {
        match &self.options.iter().find(|option| option.name == CREDITS)?.value {
            Data::Plain(credits) => Some(credits),
            Data::Table(_) => None,
        }
    }

    pub fn named_check(&self, name: &str) -> Result<&NamedCheck> {
        let unknown = || Error::script(text::unknown("check", name, self.checks.iter().map(|check| &check.name)));
        self.checks.iter().find(|check| check.name == name).ok_or_else(unknown)
    }

    /// A move's name, what `spell` makes of each argument, which it is given by its index, and the words of its path.
    pub fn spell_with(&self, action: &Move, spell: impl Fn(usize) -> Option<String>, path: Vec<String>) -> String {
        let rule = self.rule(action);
        let mut words: Vec<Option<String>> = (0..action.args().len()).map(spell).collect();
        // Arguments that are left out at the end need no word, unless a default would take their place.
        let needs_no_word = |arg: &ArgRule| arg.default.is_none() || !arg.spec.conditions.is_empty();
        while words.last() == Some(&None) && needs_no_word(&rule.args[words.len() - 1]) {
            words.pop();
        }
        let words = words.into_iter().map(|word| word.unwrap_or_else(|| LEFT_OUT.into()));
        text::join([rule.name.to_lowercase()].into_iter().chain(words).chain(path), " ")
    }
}
