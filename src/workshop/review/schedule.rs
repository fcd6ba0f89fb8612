//! Shares a part of the budget among the matches, by how much each has still to tell.

use std::mem::discriminant;

use super::condition::{Condition, Strength};
use super::dossier::{Dossier, Match};
use super::judge::evidence::{Answer, Evidence};
use super::judge::limits::{FEWEST_TO_SUSPECT, Verdict};
use super::judge::question::Question;
use super::play::experiment::TIMES_THE_TURNS;
use crate::workshop::lab::budget::Budget;

/// The `most` games of a match are for a review of this size, and grow with a larger one, up to so many times.
const USUAL_MINUTES: f64 = 2.0;
const USUAL_GAMES: f64 = 3000.0;
const MOST_GROWTH: f64 = 50.0;
/// A part of the budget has at least so many games, to keep some threads busy.
const SMALLEST_ROUND: usize = 4;

/// One game of a match.
pub struct Fixture {
    /// The match's index in the dossier.
    pub series: usize,
    pub number: u64,
}

/// What a match asks of the budget.
struct Claim {
    /// Against the other matches of its sort, and then against all.
    weight: f64,
    most: f64,
}

impl Claim {
    /// `verdict` is the gravest of those on the questions that it bears on.
    fn of(played: &Match, verdict: Verdict, is_usual: bool) -> Self {
        let claim = |weight: f64, most: f64| Self { weight, most };
        let (weight, most, most_if_sound) = match (&played.condition, played.strength) {
            (Condition::SelfPlay | Condition::Slips, Strength::Stronger) if is_usual => return claim(0.42, 3000.0),
            (Condition::SelfPlay | Condition::Slips, Strength::Stronger) => return claim(0.08, 200.0),
            (Condition::SelfPlay | Condition::Slips, Strength::Weaker) => return claim(0.05, 400.0),
            (Condition::Abolition(_), _) => (0.04, 12.0, 0.0),
            (_, Strength::Weaker) => (0.03, 100.0, 0.0),
            // These are played on for the tables of the report.
            (Condition::Rival(_), _) => (0.2, 800.0, 150.0),
            (Condition::Opening(_), _) => (0.2, 200.0, 40.0),
            (Condition::Denial(_), _) => (0.14, 400.0, 40.0),
            (Condition::Habit { .. }, _) => (0.1, 400.0, 0.0),
        };
        match verdict {
            Verdict::Suspect => claim(4.0 * weight, most),
            Verdict::Flawed => claim(2.0 * weight, most),
            Verdict::Open => claim(weight, most),
            Verdict::Sound => claim(0.4 * weight, most_if_sound),
        }
    }
}

/// Opens the matches that a suspicion calls for, and gives the games to play next, for a share of the budget.
pub fn next_games(dossier: &mut Dossier, budget: Budget, share: f64) -> Vec<Fixture> {
    let answers = Evidence::of(dossier).answers();
    follow_up(dossier, &answers);
    let claims = claims(dossier, &answers);
    let costs: Vec<f64> =
        dossier.matches.iter().map(|played| budget.share_for(work_of_a_game(dossier, played))).collect();
    let growth = budget
        .games
        .map_or(budget.minutes() / USUAL_MINUTES, |games| games as f64 / USUAL_GAMES)
        .clamp(1.0, MOST_GROWTH);

    let mut counts: Vec<u64> = dossier.matches.iter().map(|played| played.records.len() as u64).collect();
    let mut fixtures = Vec::new();
    let mut spent = 0.0;
    while spent < share || (share > 0.0 && fixtures.len() < SMALLEST_ROUND) {
        // A game or two would tell nothing, so a match waits until it has earned several.
        let owed = |&series: &usize| {
            (counts[series] + 1).max(FEWEST_TO_SUSPECT) as f64 * costs[series] / claims[series].weight
        };
        let hungry = (0..counts.len()).filter(|&series| (counts[series] as f64) < claims[series].most * growth);
        let Some(series) = hungry.min_by(|a, b| owed(a).total_cmp(&owed(b))) else { break };
        fixtures.push(Fixture { series, number: counts[series] });
        counts[series] += 1;
        spent += costs[series];
    }
    fixtures
}

/// Whatever may become a finding is tried with the weaker bot too, and a move that may be dominant is abolished.
fn follow_up(dossier: &mut Dossier, answers: &[Answer]) {
    for Answer { question, .. } in answers.iter().filter(|answer| is_worrying(answer)) {
        dossier.open(question.condition(&dossier.subject), Strength::Weaker);
        if let Question::Dominant(denied) = question
            && !denied.is_special
        {
            dossier.open(Condition::Abolition(denied.clone()), Strength::Stronger);
        }
    }
}

fn is_worrying(Answer { share, limits, verdict, .. }: &Answer) -> bool {
    *verdict != Verdict::Sound && share.games >= FEWEST_TO_SUSPECT && limits.leans_to_flaw(share.mean)
}

fn claims(dossier: &Dossier, answers: &[Answer]) -> Vec<Claim> {
    let subject = &dossier.subject;
    let claim = |played: &Match| {
        let condition = match &played.condition {
            Condition::Abolition(abolished) => Condition::Denial(abolished.clone()),
            condition => condition.clone(),
        };
        let verdicts = answers
            .iter()
            .filter(|answer| answer.question.condition(subject) == condition)
            .map(|answer| answer.verdict);
        Claim::of(played, verdicts.min().unwrap_or(Verdict::Sound), condition == subject.usual_condition())
    };
    let claims: Vec<Claim> = dossier.matches.iter().map(claim).collect();

    // The matches of one sort share its weight. One that has had its fill takes no share.
    let shared = |(played, claim): (&Match, &Claim)| {
        let is_alike = |other: &Match| {
            discriminant(&other.condition) == discriminant(&played.condition) && other.strength == played.strength
        };
        let rivals = dossier
            .matches
            .iter()
            .zip(&claims)
            .filter(|(other, claim)| is_alike(other) && (other.records.len() as f64) < claim.most);
        Claim { weight: claim.weight / rivals.count().max(1) as f64, most: claim.most }
    };
    dossier.matches.iter().zip(&claims).map(shared).collect()
}

/// For a match that has not begun, it is guessed from self-play.
fn work_of_a_game(dossier: &Dossier, played: &Match) -> u64 {
    let self_play = dossier.find(&Condition::SelfPlay, Strength::Stronger);
    let usual = self_play.and_then(|played| played.expense.of_a_game()).unwrap_or(0);
    let times = if matches!(played.condition, Condition::Abolition(_)) { TIMES_THE_TURNS / 2 } else { 1 };
    played.expense.of_a_game().unwrap_or(usual * u64::from(times))
}
