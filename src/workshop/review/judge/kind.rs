//! The eight things that may be wrong with a game.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Seat,
    Draws,
    Luck,
    Opening,
    DecidedEarly,
    Unused,
    Dominant,
    SimpleStrategy,
}

impl Kind {
    pub const ALL: [Self; 8] = [
        Self::Seat,
        Self::Draws,
        Self::Luck,
        Self::Opening,
        Self::DecidedEarly,
        Self::Unused,
        Self::Dominant,
        Self::SimpleStrategy,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Seat => "seat",
            Self::Draws => "draws",
            Self::Luck => "luck",
            Self::Opening => "opening",
            Self::DecidedEarly => "decided-early",
            Self::Unused => "unused",
            Self::Dominant => "dominant",
            Self::SimpleStrategy => "simple-strategy",
        }
    }

    /// What a game would have that had this flaw.
    pub fn flaw(self) -> &'static str {
        match self {
            Self::Seat => "an unfair seat",
            Self::Draws => "too many draws",
            Self::Luck => "too little room for skill",
            Self::Opening => "a decisive opening",
            Self::DecidedEarly => "an early decision",
            Self::Unused => "a useless move or piece",
            Self::Dominant => "a dominant move",
            Self::SimpleStrategy => "a simple strategy",
        }
    }

    /// How grave it is at its worst. A cause, such as an opening that wins, comes before its usual effects.
    pub fn gravity(self) -> f64 {
        match self {
            Self::Opening => 1.1,
            Self::Seat | Self::Draws | Self::DecidedEarly => 1.0,
            Self::SimpleStrategy => 0.95,
            Self::Dominant => 0.9,
            Self::Luck => 0.6,
            Self::Unused => 0.3,
        }
    }

    /// What designers usually try.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Seat => {
                "Give the seats that trail some points, credits or a head start, and let `houserules balance` find how \
                 much. Or weaken the first turn, or let the second player change seats, as the house rule `pie` does."
            }
            Self::Draws => {
                "Break ties by a count of pieces or land, make the goal easier to reach, forbid repeating a position, \
                 or let something run out so that the game must end."
            }
            Self::Luck => {
                "Roll before a player chooses and not after, let many small rolls count in place of one large one, or \
                 give the choices more lasting effects."
            }
            Self::Opening => {
                "Forbid or weaken that move on the first turn, vary the starting position, or let the second player \
                 change seats, as the house rule `pie` does."
            }
            Self::DecidedEarly => {
                "End the game sooner, raise the stakes as it goes on, stop a lead from earning more lead, or give \
                 those who trail a risky way back."
            }
            Self::Unused => {
                "Make it stronger or cheaper, let it be played without using up the turn, or take it out. If it has a \
                 use that bots miss, show them that with a `promising` hook."
            }
            Self::Dominant => {
                "Weaken it, raise its price, limit how often it is played, or add a counter to it. If it is meant to \
                 be the heart of the game, give it to every seat."
            }
            Self::SimpleStrategy => {
                "Against mirroring, make the board or the start uneven, or let a move spoil its own image. Against \
                 repeating, make the move yield less each time, or give rivals a way to punish it."
            }
        }
    }
}
