//! How a game ends: a win, a draw, or seats being put out.

use std::sync::Arc;

use super::{Seat, SeatSet, State, Verdict};

impl State {
    /// Adds the seat and its allies to the winners. A win outweighs a tie in the same move.
    pub fn win(&mut self, seat: Seat, reason: Arc<str>) {
        let team = self.teams().of(seat);
        let verdict = match self.order.verdict().filter(|earlier| !earlier.winners.is_empty()) {
            Some(earlier) => Verdict::new(earlier.winners.union(team), earlier.reason.clone()),
            None => Verdict::new(team, reason),
        };
        self.order.set_verdict(Some(verdict));
    }

    pub fn tie(&mut self, reason: Arc<str>) {
        if self.order.verdict().is_none() {
            self.leave_no_winner(reason);
        }
    }

    /// Draws the game of a mover that has no legal move, unless it is decided already.
    pub fn tie_in_stalemate(&mut self) {
        if self.order.verdict().is_some() {
            return;
        }
        let mover = &self.schema.seat(self.turn().mover).title;
        let reason = format!("{mover} has no legal move, and the rules do not say what happens then");
        self.order.set_verdict(Some(Verdict { winners: SeatSet::NONE, reason: reason.into(), is_stalemate: true }));
    }

    /// Takes a seat out of the game, which ends when at most one team is left.
    pub fn eliminate(&mut self, seat: Seat, reason: Arc<str>) {
        self.order.turn.out = self.turn().out.with(seat);
        let playing = self.order.in_play();
        match playing.iter().next() {
            None => self.leave_no_winner("every seat is out".into()),
            Some(last) if self.teams().of(last).covers(playing) => self.win(last, reason),
            Some(_) => {}
        }
    }

    /// Who has won, or will have when the move is done. When every seat wins, nobody does, unless all are allies.
    pub fn winners(&self) -> Option<SeatSet> {
        let named = self.order.verdict()?.winners;
        let winners = named.iter().fold(named, |all, seat| all.union(self.teams().of(seat)));
        let are_at_odds = winners.iter().any(|seat| !self.teams().of(seat).covers(winners));
        Some(if winners.covers(self.order.in_play()) && are_at_odds { SeatSet::NONE } else { winners })
    }

    /// Ends the game if the move has decided it.
    pub fn conclude(&mut self) {
        let Some((winners, verdict)) = self.winners().zip(self.order.verdict()) else { return };
        let reason = &verdict.reason;
        if winners.is_empty() && !verdict.winners.is_empty() {
            self.leave_no_winner(format!("every seat won at once ({reason})").into());
        } else if winners != verdict.winners {
            self.order.set_verdict(Some(Verdict::new(winners, reason.clone())));
        }
        self.order.turn.close_question();
        self.order.turn.over = true;
    }

    fn leave_no_winner(&mut self, reason: Arc<str>) {
        self.order.set_verdict(Some(Verdict::new(SeatSet::NONE, reason)));
    }

    /// `black wins: 4 in a line`, once the game is over.
    pub fn outcome(&self) -> Option<String> {
        let verdict = self.order.final_verdict()?;
        let winners: Vec<&str> = verdict.winners.iter().map(|seat| &*self.schema.seat(seat).title).collect();
        Some(match winners[..] {
            [] => format!("the game is a draw: {}", verdict.reason),
            [winner] => format!("{winner} wins: {}", verdict.reason),
            _ => format!("{} win: {}", winners.join(" and "), verdict.reason),
        })
    }
}
