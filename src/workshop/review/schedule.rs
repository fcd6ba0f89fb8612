//! Shares a part of the budget among the matches, by how much each has still to tell.

use std::mem::discriminant;

use super::condition::{Condition, NOVICE, Strength};
use super::dossier::{Dossier, Match, Subject, TIMES_FOR_AN_EXPERT};
use super::judge::answer::Answer;
use super::judge::evidence::Evidence;
use super::judge::limits::{FEWEST_TO_SUSPECT, Verdict};
use super::play::experiment::TIMES_THE_TURNS;
use crate::bots::Bot;
use crate::workshop::lab::budget::{Budget, USUAL_MINUTES};

/// The most games of a match are for a review of the usual minutes or of so many games.
/// They grow with a larger one, up to so many times.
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
#[derive(Clone, Copy)]
struct Claim {
    weight: f64,
    most_games: f64,
}

impl Claim {
    /// `verdict` is the most pressing of those on the questions that it bears on.
    fn of(played: &Match, subject: &Subject, verdict: Verdict) -> Self {
        let claim = |weight: f64, most_games: f64| Self { weight, most_games };
        let is_usual = played.condition == subject.usual_condition();
        // Once its question is settled, a match is played on only for the tables of the report.
        let (weight, most_games, games_for_tables) = match (&played.condition, played.strength) {
            (_, Strength::Stronger) if is_usual => {
                let weight = match verdict {
                    Verdict::Suspect => 0.6,
                    Verdict::Open => 0.36,
                    Verdict::Flawed | Verdict::Withheld | Verdict::Sound => 0.2,
                };
                return claim(weight, 3000.0);
            }
            (Condition::SelfPlay, Strength::Stronger) => return claim(0.06, 200.0),
            (Condition::SelfPlay | Condition::Slips, Strength::Weaker) => return claim(0.04, 400.0),
            (_, Strength::Weaker) => (0.02, 100.0, 0.0),
            (Condition::Rival(Bot::Random | NOVICE), _) => (0.08, 800.0, 150.0),
            (Condition::Rival(_), _) => (0.08, 200.0, 100.0),
            (Condition::Opening(_), _) => (0.16, 200.0, 40.0),
            (Condition::Denial(_), _) => (0.12, 400.0, 40.0),
            (Condition::Habit { .. }, _) => (0.1, 400.0, 0.0),
            (Condition::Nudge(_), _) => (0.03, 60.0, 0.0),
            _ => (0.04, 12.0, 0.0),
        };
        match verdict {
            Verdict::Suspect => claim(4.0 * weight, most_games),
            Verdict::Flawed | Verdict::Open => claim(weight, most_games),
            Verdict::Withheld | Verdict::Sound => claim(0.4 * weight, games_for_tables),
        }
    }
}

/// Opens the matches that a suspicion calls for, and gives the games to play next, for a share of the budget.
pub fn next_games(dossier: &mut Dossier, budget: Budget, share: f64) -> Vec<Fixture> {
    let answers = Answer::all(Evidence::of(dossier));
    follow_up(dossier, &answers);
    let claims = claims(dossier, &answers, budget);
    let costs: Vec<f64> =
        dossier.matches.iter().map(|played| budget.share_for(work_of_a_game(dossier, played))).collect();

    let mut counts: Vec<u64> = dossier.matches.iter().map(|played| played.records.len() as u64).collect();
    let mut fixtures = Vec::new();
    let mut spent = 0.0;
    while spent < share || (share > 0.0 && fixtures.len() < SMALLEST_ROUND) {
        // A game or two would tell nothing, so a match waits until it has earned several.
        let games_wanted = |series: usize| (counts[series] + 1).max(FEWEST_TO_SUSPECT) as f64;
        let place_in_queue = |&series: &usize| games_wanted(series) * costs[series] / claims[series].weight;
        let waiting = (0..counts.len()).filter(|&series| (counts[series] as f64) < claims[series].most_games);
        let Some(series) = waiting.min_by(|a, b| place_in_queue(a).total_cmp(&place_in_queue(b))) else { break };
        fixtures.push(Fixture { series, number: counts[series] });
        counts[series] += 1;
        spent += costs[series];
    }
    fixtures
}

/// Whatever may become a finding is tried with the weaker bot too, and some findings have a test of their own.
fn follow_up(dossier: &mut Dossier, answers: &[Answer]) {
    for Answer { question, .. } in answers.iter().filter(|answer| answer.is_worrying()) {
        dossier.open(question.condition(&dossier.subject), Strength::Weaker);
        if let Some(condition) = question.cross_check(&dossier.subject) {
            dossier.open(condition, Strength::Stronger);
        }
    }
}

/// The most pressing of those on the questions that a match bears on. What only leans to a flaw counts as suspect.
fn verdict_for(played: &Match, subject: &Subject, answers: &[Answer]) -> Verdict {
    let bears_on = |answer: &&Answer| {
        let is_cross_check =
            answer.is_worrying() && answer.question.cross_check(subject).as_ref() == Some(&played.condition);
        is_cross_check || answer.question.condition(subject) == played.condition
    };
    let verdict = |answer: &Answer| match answer.verdict {
        Verdict::Open if answer.is_worrying() => Verdict::Suspect,
        verdict => verdict,
    };
    let verdicts: Vec<Verdict> = answers.iter().filter(bears_on).map(verdict).collect();
    let by_urgency = [Verdict::Suspect, Verdict::Open, Verdict::Flawed];
    by_urgency.into_iter().find(|verdict| verdicts.contains(verdict)).unwrap_or(Verdict::Sound)
}

fn claims(dossier: &Dossier, answers: &[Answer], budget: Budget) -> Vec<Claim> {
    let Dossier { subject, matches } = dossier;
    let size = budget.games.map_or(budget.minutes() / USUAL_MINUTES, |games| games as f64 / USUAL_GAMES);
    let claim = |played: &Match| {
        let claim = Claim::of(played, subject, verdict_for(played, subject, answers));
        Claim { most_games: claim.most_games * size.clamp(1.0, MOST_GROWTH), ..claim }
    };
    let claims: Vec<Claim> = matches.iter().map(claim).collect();

    // The many matches of one sort share its weight, as far as they want games. The likeliest flaws come first among
    // them, so one that has not begun takes nothing from those before it.
    let shared = |own: usize| {
        let is_rival = |&other: &usize| {
            let games = matches[other].records.len();
            let is_wanting = (games as f64) < claims[other].most_games && (games > 0 || other < own);
            other != own && is_wanting && are_of_one_sort(&matches[own], &matches[other])
        };
        let rivals = (0..matches.len()).filter(is_rival).count();
        Claim { weight: claims[own].weight / (1 + rivals) as f64, ..claims[own] }
    };
    (0..matches.len()).map(shared).collect()
}

fn are_of_one_sort(one: &Match, other: &Match) -> bool {
    let is_rung = matches!(one.condition, Condition::Rival(_));
    !is_rung && one.strength == other.strength && discriminant(&one.condition) == discriminant(&other.condition)
}

/// For a match that has not begun, it is guessed from self-play.
fn work_of_a_game(dossier: &Dossier, played: &Match) -> u64 {
    let usual = dossier.work_of_a_game().unwrap_or(0);
    let guess = match played.condition {
        Condition::Abolition(_) => usual * u64::from(TIMES_THE_TURNS) / 2,
        Condition::Rival(bot) if Some(bot) == dossier.subject.expert() => usual * u64::from(TIMES_FOR_AN_EXPERT) / 2,
        Condition::Rival(Bot::Random) | Condition::Habit { .. } => usual / 2,
        _ => usual,
    };
    played.expense.of_a_game().unwrap_or(guess)
}
