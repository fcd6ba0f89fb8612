//! How the games of one match are played.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::hash;
use crate::bots::Bot;
use crate::state::mix;

/// It hardly looks ahead, and takes no time to learn a game.
pub const NOVICE: Bot = Bot::Search(Some(1));

/// Which of a review's two bots takes the seats that a condition says nothing of.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Strength {
    Stronger,
    Weaker,
}

/// Where one side is singled out, it is the *challenger*. Unless the condition names it, each side takes its turn.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    /// The bots are left to themselves.
    SelfPlay,
    /// The same, with the slip that all other games have too if the bots repeat themselves.
    Slips,
    /// The challenger is this bot.
    Rival(Bot),
    /// The first choice of the game is this move.
    Opening(String),
    /// The challenger does without a move. If that is for sale, the others buy it.
    Denial(DeclaredMove),
    /// Every side does without a move, and the challenger plays at random. This shows if the game can be won without it.
    Abolition(DeclaredMove),
    /// The challenger uses a move or a piece that bots pass over, once, as soon as it can.
    Nudge(String),
    /// The challenger keeps to a habit wherever it can, and plays as a novice elsewhere.
    Habit { habit: Habit, side: Option<usize> },
}

impl Condition {
    /// That from which the match's games have theirs. Self-play has the seeds of a playtest.
    pub fn seed(&self, of_the_run: u64) -> u64 {
        let words = match self {
            Self::SelfPlay | Self::Slips => return of_the_run,
            Self::Rival(bot) => bot.to_string(),
            Self::Opening(words) | Self::Nudge(words) => words.clone(),
            Self::Denial(denied) | Self::Abolition(denied) => format!("without {}", denied.name),
            Self::Habit { habit, side } => format!("{habit} as {side:?}"),
        };
        mix(&[of_the_run, hash::of_text(&words)])
    }

    pub fn challenger(&self, number: u64, sides: usize) -> usize {
        match self {
            Self::Habit { side: Some(side), .. } => *side,
            _ => (number % sides as u64) as usize,
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DeclaredMove {
    /// Its index among the declared moves.
    pub rule: usize,
    pub name: String,
    pub is_special: bool,
}

/// A way to play with no thought.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Habit {
    Mirror(Reflection),
    /// Of one move, as it is spelt.
    Repeat(String),
    /// Of one sort of move, with any arguments.
    Prefer(DeclaredMove),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Reflection {
    Same,
    /// One argument, by its index, is taken from the other end of its range or its list.
    Opposite(usize),
    HalfTurn,
    LeftRight,
    TopBottom,
    Diagonal,
    OtherDiagonal,
}

/// As the subject of a sentence.
impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Repeat(step) => write!(f, "repeating `{step}`"),
            Self::Prefer(sort) => write!(f, "always playing some `{}`", sort.name),
            Self::Mirror(Reflection::Same) => write!(f, "copying the rival's move"),
            Self::Mirror(Reflection::Opposite(0)) => write!(f, "mirroring the rival's choice"),
            Self::Mirror(Reflection::Opposite(index)) => {
                write!(f, "mirroring the rival's choice in argument {}", index + 1)
            }
            Self::Mirror(Reflection::HalfTurn) => write!(f, "mirroring the rival through the centre"),
            Self::Mirror(Reflection::LeftRight) => write!(f, "mirroring the rival left to right"),
            Self::Mirror(Reflection::TopBottom) => write!(f, "mirroring the rival top to bottom"),
            Self::Mirror(Reflection::Diagonal) => write!(f, "mirroring the rival in the rising diagonal"),
            Self::Mirror(Reflection::OtherDiagonal) => write!(f, "mirroring the rival in the falling diagonal"),
        }
    }
}
