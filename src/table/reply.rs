//! What a table answers. Text and JSON are two renderings of these.

use std::path::PathBuf;
use std::rc::Rc;

use super::bots::thinking::Task;
use super::commands::Command;
use super::manual::catalogue::Catalogue;
use crate::board::{Cell, Direction};
use crate::picture::Picture;
use crate::picture::diagram::Diagram;
use crate::record::Branch;
use crate::record::chronicle::LogItem;
use crate::state::{Look, Schema};

/// A reply, with what followed it before the client could speak again.
pub struct Answer {
    pub reply: Reply,
    /// The moves of the bots, if any was to move.
    pub bots: Option<Update>,
    /// What scripts printed.
    pub printed: Vec<String>,
}

impl From<Reply> for Answer {
    fn from(reply: Reply) -> Self {
        Self { reply, bots: None, printed: Vec::new() }
    }
}

/// Steps that others have made, as lines for people.
#[derive(Default)]
pub struct Update {
    pub lines: Vec<String>,
}

/// Wherever there are `events`, they are what the game said to the client meanwhile.
pub enum Reply {
    /// It is done, and there is nothing to say.
    Done,
    /// It is done, and this is all that there is to say.
    Said(String),
    /// The host wants the links, which only the front end has.
    Links,
    /// What somebody says to the table, and what they want to be called. The front end knows who is there.
    Chat(String),
    Name(String),
    Started {
        variant: String,
        events: Vec<String>,
    },
    Loaded {
        variant: String,
        has_moves_to_redo: bool,
        /// Whether it stands before a step that does not replay.
        is_partial: bool,
        /// How a record's own result differs from the one that its moves lead to.
        remark: Option<String>,
    },
    Played(Played),
    /// The command was `resign`, or one about a draw.
    Conceded {
        command: &'static str,
        events: Vec<String>,
    },
    Edited {
        events: Vec<String>,
        has_begun_turn: bool,
    },
    Evaluated {
        values: Vec<String>,
        events: Vec<String>,
        has_changed_position: bool,
    },
    BotsMayGo,
    /// Who plays some seats, a line for each.
    Seated {
        summary: String,
        has_changed: bool,
    },
    /// The game stands at another step of its history, and perhaps under other rules.
    Travelled {
        rule_changes_undone: Vec<String>,
        rule_changes_redone: Vec<String>,
    },
    Reloaded(Reloaded),
    RulesChanged {
        summary: String,
        events: Vec<String>,
    },
    Saved(PathBuf),
    Recorded(PathBuf),
    Exported(PathBuf),
    /// The name of whoever's view is shown from now on.
    Viewer(String),
    /// Only the referee is told the seed.
    Board {
        picture: Box<Picture>,
        aim: Aim,
        seed: Option<u64>,
    },
    Preview(Preview),
    Overview(Box<Picture>),
    Holdings(Vec<String>),
    Cell(CellReport),
    Moves(Listing),
    Hint(Hint),
    /// A table does not stop to think for somebody in company. The front end has this done, and then finishes it.
    Later(Task<Finding>),
    /// The move's canonical spelling if it is legal, or else why it is not.
    Why(Result<String, String>),
    Log {
        schema: Rc<Schema>,
        items: Vec<LogItem>,
    },
    /// In a game with secrets only the referee is told what a branch holds, or how long it is.
    Branches {
        branches: Vec<Branch>,
        shows_moves: bool,
    },
    Rules(RulesReport),
    /// The moves of the present phase, and the commands that the client may use.
    Help {
        moves: Vec<Described>,
        commands: Vec<&'static Command>,
    },
    Topics(Vec<Topic>),
    Catalogue(Catalogue),
}

pub enum Reloaded {
    /// The files are as they were.
    Unchanged,
    FromHere,
    Replayed {
        /// What is different now, in a sentence. It is empty if nothing is.
        changes: String,
        has_new_seats: bool,
    },
}

/// The replies that may be worked out on another thread.
pub enum Finding {
    Moves(Listing),
    Hint(Hint),
}

impl From<Finding> for Reply {
    fn from(finding: Finding) -> Self {
        match finding {
            Finding::Moves(listing) => Self::Moves(listing),
            Finding::Hint(hint) => Self::Hint(hint),
        }
    }
}

impl Reply {
    /// For a game that had these changes of rules behind it, and now has those. Each has its step's number.
    pub(super) fn travelled(before: &[(usize, String)], after: &[(usize, String)]) -> Self {
        let shared = before.iter().zip(after).take_while(|(before, after)| before == after).count();
        let titles = |changes: &[(usize, String)]| changes[shared..].iter().map(|(_, title)| title.clone()).collect();
        Self::Travelled { rule_changes_undone: titles(before), rule_changes_redone: titles(after) }
    }

    /// Whether the client's picture of the game is out of date.
    pub fn has_changed_game(&self) -> bool {
        match self {
            Self::Evaluated { has_changed_position, .. } => *has_changed_position,
            Self::Loaded { .. } | Self::Edited { .. } | Self::Travelled { .. } | Self::Viewer(_) => true,
            Self::Reloaded(_) | Self::RulesChanged { .. } => true,
            _ => self.wakes_bots(),
        }
    }

    /// Whether a bot that is to move should now do so, whoever has asked.
    pub(super) fn wakes_bots(&self) -> bool {
        match self {
            Self::Started { .. } | Self::Played(_) | Self::Conceded { .. } | Self::BotsMayGo => true,
            Self::Loaded { has_moves_to_redo, .. } => !has_moves_to_redo,
            Self::Edited { has_begun_turn, .. } => *has_begun_turn,
            Self::Seated { has_changed, .. } => *has_changed,
            _ => false,
        }
    }

    /// Whether what a front end remembers of the game, such as where it was looking, no longer applies.
    pub fn is_another_game(&self) -> bool {
        matches!(
            self,
            Self::Started { .. } | Self::Loaded { .. } | Self::Reloaded(Reloaded::Replayed { has_new_seats: true, .. })
        )
    }

    /// Whether, in a game with secrets, any seat may read the line that asked for it.
    pub fn came_of_open_line(&self) -> bool {
        match self {
            Self::Played(played) => !played.is_secret,
            Self::Started { .. } | Self::Loaded { .. } | Self::Conceded { .. } | Self::BotsMayGo => true,
            Self::Travelled { .. } | Self::Reloaded(_) | Self::RulesChanged { .. } | Self::Viewer(_) => true,
            Self::Saved(_) | Self::Recorded(_) | Self::Exported(_) | Self::Catalogue(_) => true,
            Self::Log { .. } | Self::Branches { .. } | Self::Rules(_) | Self::Help { .. } => true,
            Self::Seated { .. } | Self::Holdings(_) => true,
            // Even what somebody looked at, or asked about, tells what they have in mind.
            _ => false,
        }
    }

    /// Whether its text is about the game as a whole, and so is for whoever takes the keyboard next.
    pub fn is_for_everybody(&self) -> bool {
        matches!(self, Self::Loaded { .. } | Self::Travelled { .. } | Self::Seated { .. })
            || matches!(self, Self::Reloaded(_) | Self::RulesChanged { .. })
    }

    /// Whether it tells the mover something that another seat must not see.
    pub fn is_private(&self) -> bool {
        matches!(self, Self::Played(Played { has_private_events: true, .. }) | Self::Holdings(_) | Self::Hint(_))
    }

    /// Whether it is for reading from the top, so that a small screen should show it a page at a time.
    pub fn is_reading_matter(&self) -> bool {
        matches!(self, Self::Rules(_) | Self::Help { .. } | Self::Topics(_) | Self::Catalogue(_))
    }
}

pub struct Played {
    /// As the client may know it; `None` for another seat's secret move.
    pub spelt: Option<String>,
    pub events: Vec<String>,
    pub is_secret: bool,
    pub has_private_events: bool,
}

pub struct Preview {
    pub picture: Box<Picture>,
    pub spelt: String,
    /// False if the move goes on to a die or a secret, and is shown only as far as that.
    pub is_whole: bool,
}

/// Which part of a large board is asked for.
#[derive(Clone, Copy)]
pub enum Aim {
    AsBefore,
    At(Cell),
    /// By that many cells, or by half a screen.
    Pan(Direction, Option<i32>),
}

pub struct CellReport {
    pub picture: Box<Picture>,
    pub cell: Cell,
    /// The kinds that a hidden piece on it could be.
    pub could_be: Option<Vec<String>>,
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Listing {
    pub by_sort: Vec<MovesOfSort>,
    /// The names of the moves that a script's error has cost, in whole or in part.
    pub failed: Vec<String>,
    pub is_viewers_move: bool,
    /// Whether special moves are left out, for the room's sake.
    pub hides_specials: bool,
}

pub struct Hint {
    pub best: RatedMove,
    pub next_best: Option<RatedMove>,
}

pub struct RatedMove {
    pub spelt: String,
    /// From 0 for a loss to 100 for a win; `None` for a move that was not searched.
    pub rating: Option<u8>,
    /// Whether that is the result under best play, and no estimate.
    pub is_sure: bool,
}

/// Legal moves of one declared move.
pub struct MovesOfSort {
    pub usage: String,
    pub moves: Vec<String>,
}

/// A name, or how something is written, and what it means.
pub struct Described {
    pub name: String,
    pub about: String,
}

impl Described {
    pub fn in_a_line(&self) -> String {
        if self.about.is_empty() { self.name.clone() } else { format!("{}: {}", self.name, self.about) }
    }
}

pub struct PieceHelp {
    /// One for all seats, or one for each.
    pub looks: Vec<Look>,
    pub title: String,
    pub about: String,
}

pub enum Topic {
    Words(String),
    Piece { piece: PieceHelp, lines: Vec<String>, diagrams: Vec<Diagram> },
}

pub struct RulesReport {
    pub parts: Vec<RulesPart>,
    pub prices: Vec<(String, i64)>,
}

/// One that is empty is left out.
pub enum RulesPart {
    Prose(String),
    List(&'static str, Vec<Described>),
    Pieces(Vec<PieceHelp>),
}
