//! The questions that a dossier bears on, and what its games say of each.

use super::limits::{FEWEST_TO_SUSPECT, Limits, Verdict};
use super::question::{Question, SHORTEST_LONG_GAME};
use crate::base::text;
use crate::bots::Bot;
use crate::workshop::lab::lead::EARLY_STAGE;
use crate::workshop::lab::share::Share;
use crate::workshop::lab::sides::{Sides, share_of};
use crate::workshop::review::condition::{Condition, DeclaredMove, NOVICE, Strength};
use crate::workshop::review::dossier::{Dossier, Record};

/// A side that scores this much wins by its seat, whoever plays it.
const OVERWHELMING: f64 = 0.85;
/// A decisive opening scores this much more than the other openings do.
const LEAD_OF_AN_OPENING: f64 = 0.25;
/// In a game that is decided early, the lead changes less often than this after the early stage.
const MOST_LATE_CHANGES: f64 = 0.5;
/// A habit must give this share of its side's moves, and score this share of a fair score more than random play.
const LEAST_HABITUAL: f64 = 0.6;
const LEAD_OF_A_HABIT: f64 = 0.3;
/// A game can do without a move if this share of the games without it have a winner.
const LEAST_WON_WITHOUT: f64 = 0.3;

pub struct Answer {
    pub question: Question,
    pub share: Share,
    pub limits: Limits,
    pub verdict: Verdict,
}

#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub dossier: &'a Dossier,
    pub strength: Strength,
}

pub fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, total) = values.fold((0.0, 0.0), |(count, total), value| (count + 1.0, total + value));
    (count > 0.0).then(|| total / count)
}

impl<'a> Evidence<'a> {
    pub fn of(dossier: &'a Dossier) -> Self {
        Self { dossier, strength: Strength::Stronger }
    }

    pub fn of_weaker_bot(self) -> Self {
        Self { strength: Strength::Weaker, ..self }
    }

    pub fn sides(self) -> &'a Sides {
        &self.dossier.subject.sides
    }

    pub fn games(self, condition: &Condition) -> impl Iterator<Item = &'a Record> + Clone + use<'a> {
        self.dossier.games(condition, self.strength)
    }

    /// The mean of a score, over those of a match's games that have one.
    pub fn share_in(self, condition: &Condition, score: impl Fn(&Record) -> Option<f64>) -> Share {
        share_of(self.games(condition).filter_map(|record| Some((&record.result, score(record)?))))
    }

    pub fn share(self, question: &Question) -> Share {
        self.share_in(&question.condition(&self.dossier.subject), |record| question.score(record, self.sides()))
    }

    /// What a side scores against its equals, or any side in turn.
    pub fn usual_score(self, side: Option<usize>) -> f64 {
        match side {
            None if self.sides().count() > 1 => self.sides().fair_share(),
            _ => self.share(&Question::Ahead(side.unwrap_or(0))).mean,
        }
    }

    pub fn questions(self) -> Vec<Question> {
        let sides = self.sides().count();
        let mut questions = vec![Question::Draws];
        if sides > 1 {
            questions.push(Question::DecidedEarly);
            questions.extend((0..sides).map(Question::Ahead));
        }
        if sides > 2 {
            questions.extend((0..sides).map(Question::Behind));
        }
        for played in self.dossier.matches.iter().filter(|played| played.strength == Strength::Stronger) {
            questions.extend(match played.condition.clone() {
                Condition::Rival(bot @ (Bot::Random | NOVICE)) if self.is_far_weaker(bot) => Some(Question::Luck(bot)),
                Condition::Opening(step) => Some(Question::Opening(step)),
                Condition::Denial(denied) => Some(Question::Dominant(denied)),
                Condition::Habit { habit, side } => Some(Question::Habit { habit, side }),
                _ => None,
            });
        }
        let usable = self.dossier.usual_games().flat_map(|record| record.notes.usage.keys());
        questions.extend(text::distinct(usable).into_iter().cloned().map(Question::Unused));
        questions
    }

    fn is_far_weaker(self, bot: Bot) -> bool {
        bot == Bot::Random || bot != self.dossier.subject.bot_of(Strength::Weaker)
    }

    pub fn limits(self, question: &Question) -> Limits {
        let fair = self.sides().fair_share();
        let limits = |sound: f64, flawed: f64, extreme: f64| Limits { sound, flawed, extreme };
        let of_usual = |sound: f64, flawed: f64, extreme: f64| {
            let usual = self.usual_score(None).max(f64::EPSILON);
            limits(sound * usual, flawed * usual, extreme * usual)
        };
        let notable_lead = (0.12 * fair).max(0.04);
        match question {
            Question::Ahead(_) => limits(fair, fair + notable_lead, 1.0),
            Question::Behind(_) => limits(fair, fair - notable_lead, 0.0),
            Question::Draws => limits(0.42, 0.5, 1.0),
            Question::Luck(Bot::Random) => of_usual(0.66, 0.84, 1.0),
            Question::Luck(_) => of_usual(0.76, 0.9, 1.0),
            Question::Opening(_) => limits(fair + 0.24 * (1.0 - fair), fair + 0.56 * (1.0 - fair), 1.0),
            Question::DecidedEarly => limits(0.8, 0.88, 1.0),
            Question::Unused(_) => limits(0.2, 0.1, 0.0),
            Question::Dominant(_) => of_usual(0.6, 0.4, 0.0),
            Question::Habit { side, .. } => {
                // In a seat that hardly ever wins, it is no feat to do as well as thinking.
                let usual = self.usual_score(*side).max(0.8 * fair);
                limits(usual - 0.34 * fair, usual - 0.12 * fair, usual)
            }
        }
    }

    pub fn answers(self) -> Vec<Answer> {
        let questions = self.questions();
        let answer = |question: &Question| {
            let share = self.share(question);
            let limits = self.limits(question);
            let alike = questions.iter().filter(|other| other.kind() == question.kind()).count();
            let verdict = match limits.judge(share, alike) {
                Verdict::Sound => Verdict::Sound,
                _ if self.is_no_flaw(question, share) => Verdict::Sound,
                Verdict::Flawed if self.awaits_other_games(question) => Verdict::Suspect,
                verdict => verdict,
            };
            Answer { question: question.clone(), share, limits, verdict }
        };
        questions.iter().map(answer).collect()
    }

    /// Whether other games show that the share, whatever it is, does not mean what the question asks.
    fn is_no_flaw(self, question: &Question, share: Share) -> bool {
        let is_hopeless =
            self.dossier.usual_games().count() as u64 >= FEWEST_TO_SUSPECT && self.usual_score(None) < 0.05;
        match question {
            Question::Luck(_) | Question::Dominant(_) if is_hopeless => true,
            Question::Luck(bot) => *bot != Bot::Random && self.has_overwhelming_side(),
            Question::Opening(step) => share.games >= FEWEST_TO_SUSPECT && !self.stands_out(step, share),
            Question::DecidedEarly => self.does_doubt_last(),
            Question::Dominant(denied) => self.is_essential(denied) == Some(true),
            Question::Habit { side, .. } => {
                self.is_seldom_kept_to(question) || self.is_random_as_good(*side, share) == Some(true)
            }
            _ => false,
        }
    }

    fn awaits_other_games(self, question: &Question) -> bool {
        match question {
            Question::Dominant(denied) => self.is_essential(denied).is_none(),
            Question::Habit { side, .. } => self.is_random_as_good(*side, self.share(question)).is_none(),
            Question::Opening(step) => {
                let share = self.share(question);
                self.other_openings(step).1.interval().1 >= share.interval().0
            }
            _ => false,
        }
    }

    fn has_overwhelming_side(self) -> bool {
        let sides = self.sides().count();
        sides > 1 && (0..sides).any(|side| self.usual_score(Some(side)) >= OVERWHELMING)
    }

    /// Each that has been tried, with its score.
    pub fn openings(self) -> Vec<(&'a String, Share)> {
        let of_this_bot = self.dossier.matches.iter().filter(|played| played.strength == self.strength);
        let steps = of_this_bot.filter_map(|played| match &played.condition {
            Condition::Opening(step) => Some(step),
            _ => None,
        });
        let scored = steps.map(|step| (step, self.share(&Question::Opening(step.clone()))));
        scored.filter(|(_, share)| share.games > 0).collect()
    }

    /// How many openings score less than a decisive one must, other than this one, and their score together.
    pub fn other_openings(self, step: &String) -> (usize, Share) {
        let limits = self.limits(&Question::Opening(step.clone()));
        let mut others = self.openings();
        others.retain(|(other, share)| *other != step && limits.reach(share.mean) <= 1.0);
        let games = others.iter().flat_map(|(other, _)| self.games(&Condition::Opening((*other).clone())));
        let pooled =
            share_of(games.map(|record| (&record.result, self.sides().score(&record.result, record.notes.side))));
        (others.len(), pooled)
    }

    /// If most openings win, it is the seat that decides the game.
    fn stands_out(self, step: &String, share: Share) -> bool {
        let (count, others) = self.other_openings(step);
        let is_high = self.limits(&Question::Opening(step.clone())).reach(share.mean) > 1.0;
        !is_high || (2 * count >= self.openings().len() && others.mean <= share.mean - LEAD_OF_AN_OPENING)
    }

    /// Whether games are too short to be decided early, or their leads change late. Or else only the stronger bot can
    /// tell the winner, as in any game that is small enough for it to solve.
    fn does_doubt_last(self) -> bool {
        let won_games =
            |evidence: Self| evidence.games(&Condition::SelfPlay).filter(|record| !record.result.winners.is_empty());
        let mean_of = |evidence: Self, value: fn(&Record) -> f64| mean(won_games(evidence).map(value)).unwrap_or(0.0);
        let are_short = mean_of(self, |record| (record.lead.length < SHORTEST_LONG_GAME).into()) > 0.5;
        let is_restless = mean_of(self, |record| record.lead.late_changes as f64) > MOST_LATE_CHANGES;

        let weaker = self.of_weaker_bot();
        let has_opinion = mean_of(weaker, |record| record.lead.leader_after(EARLY_STAGE).is_some().into()) > 0.5;
        let to_weaker = weaker.share(&Question::DecidedEarly);
        let misleads =
            to_weaker.games >= FEWEST_TO_SUSPECT && self.limits(&Question::DecidedEarly).reach(to_weaker.mean) < 0.0;
        are_short || is_restless || (has_opinion && misleads)
    }

    /// Whether the game is no game without a move, which is then not optional. `None` until that has been tried.
    pub fn is_essential(self, denied: &DeclaredMove) -> Option<bool> {
        if denied.is_special {
            return Some(false);
        }
        let games = self.games(&Condition::Abolition(denied.clone()));
        let is_played_out =
            |record: &Record| !record.result.winners.is_empty() && record.moves > 2 * self.sides().count();
        let won = mean(games.clone().map(|record| is_played_out(record).into()))?;
        (games.count() as u64 >= FEWEST_TO_SUSPECT).then_some(won < LEAST_WON_WITHOUT)
    }

    pub fn is_seldom_kept_to(self, habit: &Question) -> bool {
        let games = self.games(&habit.condition(&self.dossier.subject));
        let moves: f64 = games.clone().map(|record| f64::from(record.notes.own_moves)).sum();
        let habitual: f64 = games.clone().map(|record| f64::from(record.notes.habitual_moves)).sum();
        games.count() >= 2 && habitual < LEAST_HABITUAL * moves.max(1.0)
    }

    /// Then it is luck or the seat that a habit has to thank. `None` until both have had games enough.
    fn is_random_as_good(self, side: Option<usize>, habit: Share) -> Option<bool> {
        let in_that_seat = |record: &Record| {
            side.is_none_or(|side| side == record.notes.side)
                .then(|| self.sides().score(&record.result, record.notes.side))
        };
        let random = self.share_in(&Condition::Rival(Bot::Random), in_that_seat);
        let least_lead = LEAD_OF_A_HABIT * self.sides().fair_share();
        let to_beat = self.usual_score(side);
        (random.games.min(habit.games) >= FEWEST_TO_SUSPECT)
            .then_some(random.mean > to_beat.max(habit.mean) - least_lead)
    }
}
