//! The verdict on each question: by its share, and by whether other games explain that share away.

use super::evidence::{Evidence, mean};
use super::limits::{FEWEST_TO_SUSPECT, Limits, Verdict};
use super::question::{Question, SHORTEST_LONG_GAME};
use crate::base::text;
use crate::bots::Bot;
use crate::workshop::lab::lead::EARLY_STAGE;
use crate::workshop::lab::share::Share;
use crate::workshop::review::condition::{Condition, DeclaredMove};
use crate::workshop::review::dossier::{Match, Record, Swap};

/// A side that scores this much wins by its seat, whoever plays it. One alone that scores this little cannot win.
const OVERWHELMING: f64 = 0.85;
const HOPELESS: f64 = 0.05;
/// Skill tells if the expert wins this many times its share, and chance would seldom give that. Its games are dear, so
/// only so many are waited for.
const LEAD_OF_AN_EXPERT: f64 = 1.16;
const SELDOM: f64 = 0.004;
const RARELY: f64 = 0.02;
const NOT_OFTEN: f64 = 0.1;
const GAMES_OF_AN_EXPERT: usize = 20;
/// The simulations of a strong bot.
const STRONG: u32 = 40;
/// A move is of use if a side gains this much by it, and chance would seldom give that.
const NOTABLE_GAIN: f64 = 0.1;
/// So many games are waited for of a nudge that seems to pay, and of one that can seldom be made.
const GAMES_OF_A_NUDGE: u64 = 20;
const MOST_VAIN_NUDGES: usize = 24;
/// A decisive opening scores this much more than the other openings do.
const LEAD_OF_AN_OPENING: f64 = 0.25;
/// In a game that is decided early, the lead changes less often than this after the early stage.
const MOST_LATE_CHANGES: f64 = 0.5;
/// A habit must give this share of its side's moves, and score this share of a fair score more than random play.
const LEAST_HABITUAL: f64 = 0.8;
const LEAD_OF_A_HABIT: f64 = 0.3;
/// A game can do without a move if this share of the games without it have a winner.
const LEAST_WON_WITHOUT: f64 = 0.3;

pub struct Answer {
    pub question: Question,
    pub share: Share,
    pub limits: Limits,
    pub verdict: Verdict,
}

impl Answer {
    pub fn all(evidence: Evidence) -> Vec<Self> {
        let questions = evidence.questions();
        let answer = |question: &Question| {
            let share = evidence.share(question);
            let limits = evidence.limits(question);
            let alike = questions.iter().filter(|other| other.kind() == question.kind()).count();
            let verdict = match limits.judge(share, alike) {
                Verdict::Sound => Verdict::Sound,
                Verdict::Flawed | Verdict::Suspect if swap_against(evidence, question).is_some() => Verdict::Withheld,
                verdict => match is_explained(evidence, question, share) {
                    Some(true) => Verdict::Sound,
                    Some(false) => verdict,
                    None => verdict.max(Verdict::Suspect),
                },
            };
            Self { question: question.clone(), share, limits, verdict }
        };
        questions.iter().map(answer).collect()
    }

    /// Whether it may yet become a finding, or is one.
    pub fn is_worrying(&self) -> bool {
        let has_games = self.share.games >= FEWEST_TO_SUSPECT;
        self.verdict != Verdict::Sound && has_games && self.limits.leans_to_flaw(self.share.mean)
    }
}

/// Whether other games show that a share does not mean what its question asks. `None` until they have been played.
fn is_explained(evidence: Evidence, question: &Question, share: Share) -> Option<bool> {
    let sides = evidence.sides().count();
    let has_games = evidence.usual_games().count() as u64 >= FEWEST_TO_SUSPECT;
    let is_hopeless = has_games && evidence.usual_score(None) < HOPELESS;
    let is_overwhelming = |side| has_games && sides > 1 && evidence.usual_score(Some(side)) >= OVERWHELMING;
    match question {
        Question::Luck(_) | Question::Dominant(_) if is_hopeless => Some(true),
        Question::Luck(bot) if *bot != Bot::Random && (0..sides).any(is_overwhelming) => Some(true),
        Question::Luck(rival) => does_more_skill_tell(evidence, *rival),
        Question::Opening(step) => is_like_other_openings(evidence, step, share),
        Question::DecidedEarly => Some(does_doubt_last(evidence)),
        Question::Dominant(denied) => is_essential(evidence, denied),
        Question::Habit { .. } if is_seldom_kept_to(evidence, question) => Some(true),
        Question::Habit { side, .. } => is_random_as_good(evidence, *side, share),
        Question::Unused(name) => is_of_use(evidence, name),
        Question::Ahead(_) | Question::Behind(_) | Question::Draws => Some(false),
    }
}

/// A move that the bots misjudge, by which the rival of a side could take away its lead, or what an opening gains it.
pub fn swap_against(evidence: Evidence, question: &Question) -> Option<Swap> {
    let leader = match question {
        Question::Ahead(side) => *side,
        Question::Opening(step) => evidence.games(&Condition::Opening(step.clone())).next()?.notes.side,
        _ => return None,
    };
    // Even by tossing a coin for a swap of seats, the rival would draw level.
    let of_seats = evidence.dossier.subject.swap.clone();
    let overlooked = evidence.dossier.matches.iter().filter_map(|played| overlooked_swap(evidence, played));
    of_seats.into_iter().chain(overlooked).find(|swap| swap.side != leader)
}

/// The move of a nudge, if only one of two sides has it, and that side draws level when it is made to play it.
fn overlooked_swap(evidence: Evidence, played: &Match) -> Option<Swap> {
    let Condition::Nudge(name) = &played.condition else { return None };
    let [side] = text::distinct(played.games().map(|record| record.notes.side))[..] else { return None };
    let score = score_if_overlooked(evidence, name)?;
    let is_level = evidence.limits(&Question::Behind(side)).reach(score.mean) <= 1.0;
    (evidence.sides().count() == 2 && is_level).then(|| Swap { side, name: name.clone() })
}

/// Then it is the review's own bot that is too weak to show what skill can do.
fn does_more_skill_tell(evidence: Evidence, rival: Bot) -> Option<bool> {
    let Some(expert) = evidence.dossier.subject.expert() else { return Some(false) };
    let wins = evidence.share(&Question::Luck(expert));
    let usual = evidence.usual_score(None);
    let looks_better = wins.mean > LEAD_OF_AN_EXPERT * usual;
    if looks_better && wins.chance_if(usual) < SELDOM {
        return Some(true);
    }
    // Where a strong bot does no better than random play, there is little hope of a stronger one.
    let is_damning = rival == Bot::Random && evidence.dossier.subject.bot.simulations() >= Some(STRONG);
    let has_games = is_damning || evidence.games(&Condition::Rival(expert)).count() >= GAMES_OF_AN_EXPERT;
    let unlikely = if is_damning { RARELY } else { NOT_OFTEN };
    let is_in_doubt = looks_better && wins.chance_if(usual) < unlikely;
    (has_games && !is_in_doubt).then_some(false)
}

/// If most openings win, it is the seat that decides the game.
fn is_like_other_openings(evidence: Evidence, step: &String, share: Share) -> Option<bool> {
    let is_high = evidence.limits(&Question::Opening(step.clone())).reach(share.mean) > 1.0;
    if !is_high || share.games < FEWEST_TO_SUSPECT {
        return Some(false);
    }
    let (count, others) = evidence.other_openings(step);
    let tried = evidence.openings().len();
    if tried > 1 && (2 * count < tried || others.mean > share.mean - LEAD_OF_AN_OPENING) {
        return Some(true);
    }
    (others.interval().1 < share.interval().0).then_some(false)
}

fn does_doubt_last(evidence: Evidence) -> bool {
    let mean_of_won = |evidence: Evidence, value: fn(&Record) -> f64| {
        mean(evidence.usual_games().filter(|record| !record.result.winners.is_empty()).map(value)).unwrap_or(0.0)
    };
    let early = Question::DecidedEarly;
    let is_wrong_often = |leader_wins: Share| {
        leader_wins.games >= FEWEST_TO_SUSPECT && evidence.limits(&early).reach(leader_wins.mean) < 0.0
    };
    let are_games_short = mean_of_won(evidence, |record| (record.lead.length < SHORTEST_LONG_GAME).into()) > 0.5;
    let is_lead_restless = mean_of_won(evidence, |record| record.lead.late_changes as f64) > MOST_LATE_CHANGES;
    let are_most_undecided = evidence.share(&Question::Draws).mean > 0.5;

    // A bot that can solve a small game knows its winner at once, and players do not.
    let weaker = evidence.of_weaker_bot();
    let has_opinions = mean_of_won(weaker, |record| record.lead.leader_after(EARLY_STAGE).is_some().into()) > 0.5;
    let is_weaker_bot_misled = has_opinions && is_wrong_often(weaker.share(&early));

    let without_slips = evidence.share_in(&Condition::SelfPlay, |record| early.score(record, evidence.sides()));
    are_games_short || is_lead_restless || are_most_undecided || is_weaker_bot_misled || is_wrong_often(without_slips)
}

/// Whether a side is mostly forced to make a move, or the game is no game without it. It is then not optional.
pub fn is_essential(evidence: Evidence, denied: &DeclaredMove) -> Option<bool> {
    if denied.is_special {
        return Some(false);
    }
    let denials = evidence.games(&Condition::Denial(denied.clone()));
    if mean(denials.map(|record| record.notes.has_broken_ban.into())).is_some_and(|share| share > 0.5) {
        return Some(true);
    }
    let games = evidence.games(&Condition::Abolition(denied.clone()));
    let is_played_out =
        |record: &Record| !record.result.winners.is_empty() && record.moves > 2 * evidence.sides().count();
    let won = mean(games.clone().map(|record| is_played_out(record).into()))?;
    (games.count() as u64 >= FEWEST_TO_SUSPECT).then_some(won < LEAST_WON_WITHOUT)
}

/// Whether something that the bots pass over is good for all that. `None` until they have been nudged to use it, and
/// while that looks as if it may pay.
fn is_of_use(evidence: Evidence, name: &str) -> Option<bool> {
    if is_missed(evidence, name) || score_if_overlooked(evidence, name).is_some() {
        return Some(true);
    }
    let nudges = evidence.dossier.find(&Condition::Nudge(name.into()), evidence.strength)?;
    let has_games = nudges.games().count() as u64 >= FEWEST_TO_SUSPECT || nudges.records.len() >= MOST_VAIN_NUDGES;
    let is_in_doubt = gain_by_nudge(evidence, name).is_some_and(|(score, _)| score.games < GAMES_OF_A_NUDGE);
    (has_games && !is_in_doubt).then_some(false)
}

/// Whether a side clearly suffers without a move. Bots may keep such a one for the end, when the game looks decided.
fn is_missed(evidence: Evidence, name: &str) -> bool {
    let usual = evidence.usual_score(None);
    let suffers = |denied: &DeclaredMove| {
        let score = evidence.share(&Question::Dominant(denied.clone()));
        score.mean < usual - NOTABLE_GAIN && score.chance_if(usual) < SELDOM
    };
    let is_its_denial = |played: &Match| match &played.condition {
        Condition::Denial(denied) => name.trim_matches('`') == denied.name && suffers(denied),
        _ => false,
    };
    evidence.dossier.matches.iter().any(is_its_denial)
}

/// What a side scores that is made to use a move or a piece, if that is clearly more than bots score who pass it over.
pub fn score_if_overlooked(evidence: Evidence, name: &str) -> Option<Share> {
    let (score, usual) = gain_by_nudge(evidence, name)?;
    (score.chance_if(usual) < SELDOM).then_some(score)
}

/// What a nudged side scores and what it usually does, if the first is notably more.
fn gain_by_nudge(evidence: Evidence, name: &str) -> Option<(Share, f64)> {
    let nudge = Condition::Nudge(name.into());
    evidence.games(&nudge).next()?;
    let sides = evidence.sides();
    let usual_scores: Vec<f64> = (0..sides.count()).map(|side| evidence.usual_score(Some(side))).collect();
    let usual = mean(evidence.games(&nudge).map(|record| usual_scores[record.notes.side]))?;
    let score = evidence.share_in(&nudge, |record| Some(sides.score(&record.result, record.notes.side)));
    (score.mean > usual + NOTABLE_GAIN).then_some((score, usual))
}

pub fn is_seldom_kept_to(evidence: Evidence, habit: &Question) -> bool {
    let games = evidence.games(&habit.condition(&evidence.dossier.subject));
    let moves: f64 = games.clone().map(|record| f64::from(record.notes.own_moves)).sum();
    let habitual: f64 = games.clone().map(|record| f64::from(record.notes.habitual_moves)).sum();
    games.count() >= 2 && habitual < LEAST_HABITUAL * moves.max(1.0)
}

/// Then it is luck or the seat that a habit has to thank.
fn is_random_as_good(evidence: Evidence, side: Option<usize>, habit: Share) -> Option<bool> {
    let sides = evidence.sides();
    let in_that_seat = |record: &Record| {
        let challenger = record.notes.side;
        side.is_none_or(|side| side == challenger).then(|| sides.score(&record.result, challenger))
    };
    let random = evidence.share_in(&Condition::Rival(Bot::Random), in_that_seat);
    if random.games < FEWEST_TO_SUSPECT {
        return None;
    }
    // Random play may be near to thinking, and a habit that beats both is still worth knowing of.
    let is_near =
        |score: f64| random.mean > evidence.usual_score(side).max(score) - LEAD_OF_A_HABIT * sides.fair_share();
    let is_as_good = is_near(habit.mean);
    (is_as_good == is_near(habit.interval().0 / 100.0)).then_some(is_as_good)
}
