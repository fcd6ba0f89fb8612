//! One person at a table.

use crate::record::Stamp;
use crate::state::{Seat, SeatSet, Viewer};

/// What a person may do. Each role may do all that those before it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Looks at the game.
    Watcher,
    /// Makes the moves of the seat whose eyes they have.
    Player,
    /// Plays any seat, changes the rules and the position, and uses this machine's files.
    Owner,
}

/// Whose view a person is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Eyes {
    /// That of whichever person is to move, as when people share a keyboard.
    Mover,
    Fixed(Viewer),
}

/// How somebody is at a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// Types at a terminal, whose screen other people may share.
    Keyboard,
    /// Pipes lines in, and gets text.
    Pipe,
    /// Reads JSON.
    Program,
    /// Gives the same result every time, and has no secrets from its author.
    Scenario,
    /// Has a seat and a screen of their own, while others have theirs.
    Apart,
}

/// What the lines of a record have come to, while more of them may follow.
#[derive(Clone, Copy)]
pub(super) struct RecordSoFar {
    /// That of the step that they have led to.
    pub stamp: Stamp,
    pub moves: usize,
    pub has_result: bool,
}

pub struct Client {
    pub role: Role,
    pub presence: Presence,
    pub eyes: Eyes,
    /// The eyes that they start each game with.
    usual_eyes: Eyes,
    /// At a hosted table, the seat that is theirs.
    pub(super) own_seat: Option<Seat>,
    /// The player for whom they last moved, whose view they keep while a bot moves.
    pub(super) last_player: Option<Seat>,
    /// How many steps of the game they have been told of.
    pub(super) steps_read: usize,
    pub(super) record: Option<RecordSoFar>,
    pub has_left: bool,
}

impl Client {
    fn new(role: Role, presence: Presence, eyes: Eyes) -> Self {
        Self {
            role,
            presence,
            eyes,
            usual_eyes: eyes,
            own_seat: None,
            last_player: None,
            steps_read: 0,
            record: None,
            has_left: false,
        }
    }

    /// The only client of a table.
    pub fn alone(presence: Presence) -> Self {
        Self::new(Role::Owner, presence, if presence == Presence::Scenario { Eyes::Fixed(None) } else { Eyes::Mover })
    }

    /// Somebody at a hosted table. In a new game they have no seat, until they are given one again.
    pub fn seated(role: Role, own_seat: Option<Seat>) -> Self {
        let watching = Self::new(role, Presence::Apart, Eyes::Fixed(Some(Seat::WATCHER)));
        Self { own_seat, eyes: own_seat.map_or(watching.eyes, |seat| Eyes::Fixed(Some(seat))), ..watching }
    }

    /// Somebody who is at the table as this client is, and has only this view.
    pub fn beside(&self, role: Role, viewer: Viewer) -> Self {
        Self::new(role, self.presence, Eyes::Fixed(viewer))
    }

    /// Whether it may use `links` and `hints`.
    pub(super) fn has_guests(&self) -> bool {
        self.role == Role::Owner && self.presence == Presence::Apart
    }

    /// Whether it may use `:again`, `:chat` and `:name`.
    pub(super) fn has_company(&self) -> bool {
        self.presence == Presence::Apart
    }

    /// Whether it acts only for the seat whose view it has, rather than for whichever is to move.
    pub(super) fn keeps_to_a_seat(&self) -> bool {
        self.presence == Presence::Apart
    }

    /// Whether it makes its moves in an independent phase at once, in a preparation.
    pub(super) fn prepares_moves(&self) -> bool {
        self.presence == Presence::Apart
    }

    /// Whether other people must be able to trust it. What it has been shown then goes back only with their consent,
    /// and their logs note all that it does outside the rules.
    pub(super) fn answers_to_others(&self) -> bool {
        self.presence == Presence::Apart
    }

    /// Whether the table may stop to think for it, since nobody else is waiting.
    pub(super) fn may_hold_the_table(&self) -> bool {
        self.presence != Presence::Apart
    }

    /// Whether a change of its own is refused unless it is on the disk, since others will hear of it at once.
    pub(super) fn needs_changes_kept(&self) -> bool {
        self.presence == Presence::Apart
    }

    /// Whether a script's error fails the whole request, and the bots never start unasked. People would rather play on.
    pub(super) fn is_strict(&self) -> bool {
        matches!(self.presence, Presence::Program | Presence::Scenario)
    }

    /// The seats whose eyes they may have in a game that is yet to be opened; none for the referee.
    pub(super) fn usual_audience(&self) -> SeatSet {
        match self.usual_eyes {
            Eyes::Mover => SeatSet::ALL,
            Eyes::Fixed(viewer) => SeatSet::of(viewer),
        }
    }

    /// Gives somebody at a hosted table the seat that their player is in now. Says whether that is another.
    pub fn move_to(&mut self, seat: Seat) -> bool {
        let Some(before) = self.own_seat.filter(|&own| own != seat) else { return false };
        self.own_seat = Some(seat);
        if self.eyes == Eyes::Fixed(Some(before)) {
            self.eyes = Eyes::Fixed(Some(seat));
        }
        true
    }

    pub(super) fn join_new_game(&mut self) {
        self.eyes = self.usual_eyes;
        self.own_seat = None;
        self.last_player = None;
    }

    pub(super) fn has_played_as(&mut self, player: Viewer) {
        if self.eyes == Eyes::Mover {
            self.last_player = player;
        }
    }
}
