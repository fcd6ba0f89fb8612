//! How far a share must go to be a flaw, and when the games show that it has.
//!
//! A finding must be both large and sure. So a flaw too small to matter is not found however many games are played.

use crate::workshop::lab::share::Share;

/// The most often that chance alone may give a finding of one kind.
const FALSE_ALARMS: f64 = 0.002;
/// A question is dropped once its games would be this unlikely if the flaw were plainly there.
const MISSES: f64 = 0.01;
/// The most often that chance alone may confirm a finding, or deny it.
const SECOND_OPINION: f64 = 0.05;
/// With fewer games, a share is no ground even for suspicion.
pub const FEWEST_TO_SUSPECT: u64 = 6;

/// The gravest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Flawed,
    /// It looks flawed, but that may be chance.
    Suspect,
    Open,
    /// It looks flawed only because the bots play badly, so no number of games would tell.
    Withheld,
    Sound,
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// The share must be surely beyond this, and is nothing to speak of up to it.
    pub sound: f64,
    /// And it must be measured to be beyond this, which may be higher or lower.
    pub flawed: f64,
    /// The worst that it could be.
    pub extreme: f64,
}

impl Limits {
    /// How far a share has gone, from 0 at the sound limit to 1 at the flawed one.
    pub fn reach(self, share: f64) -> f64 {
        (share - self.sound) / (self.flawed - self.sound)
    }

    /// From 0 at the sound limit to 1 at the worst.
    pub fn extent(self, share: f64) -> f64 {
        ((share - self.sound) / (self.extreme - self.sound)).min(1.0)
    }

    /// Whether a share is nearer to the flawed limit than to the sound one.
    pub fn leans_to_flaw(self, share: f64) -> bool {
        self.reach(share) > 0.5
    }

    /// Whether a flaw that is found already is in other games too. `None` if they leave that open.
    pub fn confirms(self, share: Share) -> Option<bool> {
        let is_there = self.leans_to_flaw(share.mean);
        let otherwise = if is_there { self.sound } else { self.flawed };
        (share.games >= FEWEST_TO_SUSPECT && share.chance_if(otherwise) < SECOND_OPINION).then_some(is_there)
    }

    /// `questions` is how many of the same kind are asked, which Bonferroni's correction allows for.
    pub fn judge(self, share: Share, questions: usize) -> Verdict {
        let plain_flaw = self.flawed + (self.flawed - self.sound) / 2.0;
        let is_beyond = self.reach(share.mean) > 1.0;
        if is_beyond && share.chance_if(self.sound) < FALSE_ALARMS / questions as f64 {
            Verdict::Flawed
        } else if !is_beyond && share.chance_if(plain_flaw) < MISSES {
            Verdict::Sound
        } else if share.games >= FEWEST_TO_SUSPECT && is_beyond {
            Verdict::Suspect
        } else {
            Verdict::Open
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::Generator;

    const RUNS: usize = 2000;
    const LIMITS: Limits = Limits { sound: 0.5, flawed: 0.56, extreme: 1.0 };

    /// In how many runs some one of so many coins is found to be flawed.
    fn findings(percent: u64, games: u64, coins: usize) -> usize {
        let mut dice = Generator::new(games);
        let mut is_flawed = || {
            let heads = (0..games).filter(|_| dice.below(100) < percent).count();
            let share = Share { mean: heads as f64 / games as f64, games, effective_games: games };
            LIMITS.judge(share, coins) == Verdict::Flawed
        };
        (0..RUNS).filter(|_| (0..coins).any(|_| is_flawed())).count()
    }

    #[test]
    fn chance_seldom_gives_a_finding_however_many_questions_are_asked() {
        for (games, coins) in [(10, 1), (40, 1), (300, 1), (40, 20)] {
            assert!(findings(50, games, coins) <= 10, "{coins} coins, {games} games");
        }
    }

    #[test]
    fn a_finding_is_confirmed_or_denied_only_by_games_enough() {
        let confirms = |mean, games| LIMITS.confirms(Share { mean, games, effective_games: games });
        assert_eq!([confirms(0.55, 100), confirms(0.51, 100)], [None, None]);
        assert_eq!([confirms(0.55, 1000), confirms(0.51, 1000)], [Some(true), Some(false)]);
    }

    #[test]
    fn a_large_flaw_is_found_and_a_tiny_one_is_not() {
        assert!(findings(65, 300, 1) > RUNS * 95 / 100);
        assert_eq!(findings(52, 3000, 1), 0);
    }
}
