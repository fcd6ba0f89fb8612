//! What a table answers. Text and JSON are two renderings of these.

use std::path::PathBuf;
use std::rc::Rc;

use super::catalogue::Catalogue;
use super::commands::Command;
use super::thinking::{Hint, Task};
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
    Started {
        variant: String,
        events: Vec<String>,
    },
    Loaded {
        path: PathBuf,
        variant: String,
        has_moves_to_redo: bool,
        /// Whether it stands before a step that does not replay.
        is_partial: bool,
    },
    Played(Played),
    /// The command was `resign` or `offer-draw`.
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
    Reloaded {
        has_kept_position: bool,
        has_new_seats: bool,
    },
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
    Moves {
        by_sort: Vec<MovesOfSort>,
        is_viewers_move: bool,
        /// Whether special moves are left out, for the room's sake.
        hides_specials: bool,
    },
    Hint(Hint),
    /// A hosted table does not stop to think. The front end has this done elsewhere, and answers with the hint.
    HintTask(Box<Task>),
    /// The move's canonical spelling if it is legal, or else why it is not.
    Why(Result<String, String>),
    Log {
        schema: Rc<Schema>,
        items: Vec<LogItem>,
        /// Whether programs are given the notes too.
        is_hosted: bool,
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

impl Reply {
    /// Whether the client's picture of the game is out of date.
    pub fn has_changed_game(&self) -> bool {
        match self {
            Self::Evaluated { has_changed_position, .. } => *has_changed_position,
            Self::Loaded { .. } | Self::Edited { .. } | Self::Travelled { .. } | Self::Viewer(_) => true,
            Self::Reloaded { .. } | Self::RulesChanged { .. } => true,
            _ => self.wakes_bots(),
        }
    }

    /// Whether a bot that is to move should now do so. After `undo`, for one, it waits.
    pub fn wakes_bots(&self) -> bool {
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
        matches!(self, Self::Started { .. } | Self::Loaded { .. } | Self::Reloaded { has_new_seats: true, .. })
    }

    /// Whether, in a game with secrets, any seat may read the line that asked for it.
    pub fn came_of_open_line(&self) -> bool {
        match self {
            Self::Played(played) => !played.is_secret,
            Self::Started { .. } | Self::Loaded { .. } | Self::Conceded { .. } | Self::BotsMayGo => true,
            Self::Travelled { .. } | Self::Reloaded { .. } | Self::RulesChanged { .. } | Self::Viewer(_) => true,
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
            || matches!(self, Self::Reloaded { .. } | Self::RulesChanged { .. })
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
