//! What a review has measured, whatever it has found. The JSON has these as they are.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::bots::Bot;
use crate::workshop::lab::lead::STAGES;
use crate::workshop::lab::share::Share;
use crate::workshop::lab::sides::Sides;
use crate::workshop::lab::statistics::rounded;
use crate::workshop::review::agenda::by_frequency;
use crate::workshop::review::condition::{Condition, Strength};
use crate::workshop::review::dossier::Record;
use crate::workshop::review::judge::answer::{Answer, is_essential, is_seldom_kept_to};
use crate::workshop::review::judge::evidence::{Evidence, mean};
use crate::workshop::review::judge::question::{Question, leaders_win};
use crate::workshop::review::play::position::MOST_COUNTED;

/// Where no opening was tried out, so many of the bots' own are listed.
const MOST_FAVOURITES: usize = 8;

#[derive(Serialize)]
pub struct Figures<'a> {
    #[serde(skip)]
    pub sides: &'a Sides,
    pub bot: Bot,
    pub weaker_bot: Bot,
    pub seats: Vec<SeatFigures<'a>>,
    pub draws: ByStrength,
    pub ladder: Vec<Rung>,
    /// The best first.
    pub openings: Vec<OpeningFigures>,
    /// Whether the openings are those that the bots chose, since too few games were played to try others.
    #[serde(skip)]
    pub has_untried_openings: bool,
    pub lead: LeadFigures,
    pub choices: Option<ChoiceFigures>,
    pub moves: Vec<MoveFigures>,
    /// The best first.
    pub habits: Vec<HabitFigures<'a>>,
    pub lengths: Option<Lengths>,
    #[serde(skip)]
    pub games_by_length: BTreeMap<u64, u64>,
}

#[derive(Clone, Copy, Serialize)]
pub struct ByStrength {
    pub score: Share,
    pub by_weaker_bot: Share,
}

#[derive(Serialize)]
pub struct SeatFigures<'a> {
    pub seat: &'a str,
    #[serde(flatten)]
    pub scores: ByStrength,
}

/// What another bot scores in one seat, against the review's own in the others.
#[derive(Serialize)]
pub struct Rung {
    pub bot: Bot,
    pub score: Share,
    /// Of the games that were decided.
    pub wins: Share,
}

#[derive(Serialize)]
pub struct OpeningFigures {
    #[serde(rename = "move")]
    pub step: String,
    /// In what percentage of their games the bots chose it.
    pub chosen: f64,
    pub score: Share,
}

#[derive(Serialize)]
pub struct LeadFigures {
    /// After each twelfth of the game. A stage at which nobody ever leads has no games.
    pub leader_wins: Vec<Share>,
    pub changes: Option<f64>,
}

#[derive(Serialize)]
pub struct ChoiceFigures {
    /// How many were sampled from games that were still open.
    pub positions: usize,
    /// The mean numbers of moves.
    pub legal: f64,
    pub real: f64,
    /// The percentage of the positions that have only one.
    pub forced: f64,
    /// Whether some had more moves than are counted.
    #[serde(skip)]
    pub are_capped: bool,
}

#[derive(Default, Serialize)]
pub struct MoveFigures {
    pub name: String,
    pub used: Option<Share>,
    pub score_without: Option<Share>,
    /// Whether the rivals of the seat that went without it were made to buy it.
    #[serde(skip)]
    pub was_bought: bool,
}

#[derive(Serialize)]
pub struct HabitFigures<'a> {
    pub habit: String,
    pub seat: Option<&'a str>,
    pub score: Share,
}

#[derive(Clone, Copy, Serialize)]
pub struct Lengths {
    pub shortest: usize,
    pub lower_quartile: usize,
    pub median: usize,
    pub upper_quartile: usize,
    pub longest: usize,
}

impl<'a> Figures<'a> {
    pub fn of(evidence: Evidence<'a>, answers: &[Answer]) -> Self {
        let subject = &evidence.dossier.subject;
        let sides = &subject.sides;
        let by_strength = |question: Question| ByStrength {
            score: evidence.share(&question),
            by_weaker_bot: evidence.of_weaker_bot().share(&question),
        };
        let seat = |side: usize| SeatFigures { seat: sides.name(side), scores: by_strength(Question::Ahead(side)) };
        let mut games_by_length = BTreeMap::new();
        for record in evidence.usual_games() {
            *games_by_length.entry(record.moves as u64).or_default() += 1;
        }
        let openings = openings(evidence);
        Self {
            sides,
            bot: subject.bot,
            weaker_bot: subject.bot_of(Strength::Weaker),
            seats: (0..sides.count()).map(seat).collect(),
            draws: by_strength(Question::Draws),
            ladder: ladder(evidence),
            has_untried_openings: evidence.openings().is_empty() && !openings.is_empty(),
            openings,
            lead: lead(evidence),
            choices: choices(evidence),
            moves: moves(evidence, answers),
            habits: habits(evidence, answers),
            lengths: lengths(evidence),
            games_by_length,
        }
    }
}

fn own_score(sides: &Sides, record: &Record) -> f64 {
    sides.score(&record.result, record.notes.side)
}

fn ladder(evidence: Evidence) -> Vec<Rung> {
    let mut rungs = Vec::new();
    for played in evidence.dossier.matches.iter().filter(|played| played.strength == evidence.strength) {
        if let Condition::Rival(bot) = played.condition {
            let score = evidence.share_in(&played.condition, |record| Some(own_score(evidence.sides(), record)));
            rungs.push(Rung { bot, score, wins: evidence.share(&Question::Luck(bot)) });
        }
    }
    rungs.retain(|rung| rung.score.games > 0);
    rungs
}

fn openings(evidence: Evidence) -> Vec<OpeningFigures> {
    let usual = evidence.dossier.subject.usual_condition();
    let has_opened = |record: &Record, step: &String| record.notes.opening.as_ref() == Some(step);
    let figures = |step: &String, score: Share| {
        let chosen = mean(evidence.games(&usual).map(|record| has_opened(record, step).into()));
        OpeningFigures { step: step.clone(), chosen: rounded(100.0 * chosen.unwrap_or(0.0)), score }
    };
    let mut openings: Vec<_> = evidence.openings().into_iter().map(|(step, score)| figures(step, score)).collect();
    if openings.is_empty() {
        let favourites = by_frequency(evidence.games(&usual).filter_map(|record| record.notes.opening.clone()));
        for step in favourites.iter().take(MOST_FAVOURITES) {
            let score = |record: &Record| has_opened(record, step).then(|| own_score(evidence.sides(), record));
            openings.push(figures(step, evidence.share_in(&usual, score)));
        }
    }
    openings.sort_by(|a, b| b.score.mean.total_cmp(&a.score.mean));
    openings
}

fn lead(evidence: Evidence) -> LeadFigures {
    let usual = evidence.dossier.subject.usual_condition();
    let after = |stage| {
        let has_leaders = evidence.usual_games().any(|record| record.lead.leader_after(stage).is_some());
        evidence.share_in(&usual, |record| leaders_win(record, evidence.sides(), stage).filter(|_| has_leaders))
    };
    let changes = mean(evidence.usual_games().map(|record| record.lead.changes as f64));
    LeadFigures { leader_wins: (1..STAGES).map(after).collect(), changes: changes.map(rounded) }
}

fn choices(evidence: Evidence) -> Option<ChoiceFigures> {
    let counts = || evidence.usual_games().flat_map(|record| &record.notes.choices);
    Some(ChoiceFigures {
        positions: counts().count(),
        legal: rounded(mean(counts().map(|choices| choices.legal.into()))?),
        real: rounded(mean(counts().map(|choices| choices.real()))?),
        forced: rounded(100.0 * mean(counts().map(|choices| (choices.legal == 1).into()))?),
        are_capped: counts().any(|choices| choices.legal as usize >= MOST_COUNTED),
    })
}

fn moves(evidence: Evidence, answers: &[Answer]) -> Vec<MoveFigures> {
    let mut moves: BTreeMap<String, MoveFigures> = BTreeMap::new();
    for Answer { question, share, .. } in answers.iter().filter(|answer| answer.share.games > 0) {
        let name = match question {
            Question::Unused(name) => name.replace('`', ""),
            Question::Dominant(denied) if is_essential(evidence, denied) != Some(true) => denied.name.clone(),
            _ => continue,
        };
        let figures = moves.entry(name.clone()).or_insert(MoveFigures { name, ..MoveFigures::default() });
        if let Question::Dominant(denied) = question {
            figures.score_without = Some(*share);
            figures.was_bought = denied.is_special;
        } else {
            figures.used = Some(*share);
        }
    }
    moves.into_values().collect()
}

fn habits<'a>(evidence: Evidence<'a>, answers: &[Answer]) -> Vec<HabitFigures<'a>> {
    let mut habits = Vec::new();
    for Answer { question, share, .. } in answers {
        if let Question::Habit { habit, side } = question
            && share.games > 1
            && !is_seldom_kept_to(evidence, question)
        {
            let seat = side.map(|side| evidence.sides().name(side));
            habits.push(HabitFigures { habit: habit.to_string(), seat, score: *share });
        }
    }
    habits.sort_by(|a, b| b.score.mean.total_cmp(&a.score.mean));
    habits
}

fn lengths(evidence: Evidence) -> Option<Lengths> {
    let mut lengths: Vec<usize> = evidence.usual_games().map(|record| record.moves).collect();
    lengths.sort_unstable();
    let last = lengths.len().checked_sub(1)?;
    let [shortest, lower_quartile, median, upper_quartile, longest] =
        [0, 1, 2, 3, 4].map(|quarters| lengths[last * quarters / 4]);
    Some(Lengths { shortest, lower_quartile, median, upper_quartile, longest })
}
