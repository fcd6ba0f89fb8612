//! The questions that a dossier bears on, and what its games say of each.

use super::limits::Limits;
use super::question::Question;
use crate::base::text;
use crate::bots::Bot;
use crate::workshop::lab::share::Share;
use crate::workshop::lab::sides::{Sides, share_of};
use crate::workshop::review::condition::{Condition, NOVICE, Strength};
use crate::workshop::review::dossier::{Dossier, Record};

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

    /// The games between equals by which most is judged.
    pub fn usual_games(self) -> impl Iterator<Item = &'a Record> + Clone {
        self.games(&self.dossier.subject.usual_condition())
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
        let usable = self.usual_games().flat_map(|record| record.notes.usage.keys());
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
}
