//! Moves, pieces and options in a line each, for `help` and `rules`.

use crate::base::text;
use crate::engine::Engine;
use crate::rules::{MoveRule, Setting, Shortcut};
use crate::state::{Kind, PhaseId};
use crate::table::reply::{Described, PieceHelp};

/// The moves and then the shortcuts that are played in one of the wanted phases.
pub fn describe_moves(engine: &Engine, is_wanted: impl Fn(&[PhaseId]) -> bool, with_specials: bool) -> Vec<Described> {
    let rules = engine.rules();
    let moves = rules.moves.iter().filter(|rule| is_wanted(&rule.phases) && (with_specials || rule.special.is_none()));
    let shortcuts = rules.shortcuts.iter().filter(|shortcut| is_wanted(&shortcut.phases));
    moves.map(|rule| describe_move(engine, rule)).chain(shortcuts.map(describe_shortcut)).collect()
}

pub fn describe_move(engine: &Engine, rule: &MoveRule) -> Described {
    let schema = engine.schema();
    let mut facts = Vec::new();
    if let Some(special) = &rule.special {
        facts.push(text::count(special.price as usize, "credit"));
        facts.extend(special.terms());
    }
    if rule.phases != [schema.play] {
        facts.push(format!("phase {}", text::join(rule.phases.iter().map(|&phase| &schema.phase(phase).name), ", ")));
    }
    Described { name: rule.usage(), about: rule.summary(facts) }
}

pub fn describe_shortcut(shortcut: &Shortcut) -> Described {
    Described { name: shortcut.usage(), about: text::single_spaced(&shortcut.help) }
}

pub fn describe_kind(kind: &Kind) -> PieceHelp {
    let mut facts: Vec<String> = kind.rank.iter().map(|rank| format!("rank {rank}")).collect();
    if kind.is_in_army() {
        facts.push(format!("×{}", text::join(text::distinct(&kind.counts), "/")));
    }
    if text::fold(&kind.title) != text::fold(&kind.name) {
        facts.push(format!("also `{}`", kind.name));
    }
    let help = text::single_spaced(&kind.help);
    let about = [facts.join(", "), help].into_iter().filter(|part| !part.is_empty());
    let looks = if kind.seat_looks.is_empty() { vec![kind.look.clone()] } else { kind.seat_looks.clone() };
    PieceHelp { looks, title: kind.title.clone(), about: text::join(about, ". ") }
}

/// An option's value, and its help.
pub fn describe_option(engine: &Engine, option: &Setting) -> (String, String) {
    let is_board_size = option.name == "size" && option.help.is_empty() && option.text().is_some();
    let help = if is_board_size { "Columns by rows." } else { &option.help };
    (engine.state().seen_by(None).spell(&option.value), help.into())
}
