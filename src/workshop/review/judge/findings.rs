//! The flaws that a dossier shows, in words, the gravest first.

use super::answer::Answer;
use super::evidence::{Evidence, mean};
use super::kind::Kind;
use super::limits::{FEWEST_TO_SUSPECT, Limits, Verdict};
use super::question::Question;
use crate::base::text;
use crate::bots::Bot;
use crate::workshop::lab::album::KeptGame;
use crate::workshop::lab::share::Share;
use crate::workshop::review::condition::{Condition, Strength};

const MOST_OF_A_KIND: usize = 5;
const MOST_OPENINGS_NAMED: usize = 4;

pub struct Finding<'a> {
    pub question: Question,
    pub headline: String,
    /// The evidence, and whether it holds at two strengths.
    pub details: String,
    pub share: Share,
    pub to_weaker_bot: Share,
    /// `None` if the weaker bot has had too few games.
    pub holds_for_weaker_bot: Option<bool>,
    pub game: Option<&'a KeptGame>,
    /// What was unusual about who played that game, as the end of a sentence.
    pub cast: String,
}

impl<'a> Finding<'a> {
    pub fn all(evidence: Evidence<'a>, answers: &[Answer]) -> Vec<Self> {
        let gravity = |answer: &Answer| answer.question.kind().gravity() * answer.limits.extent(answer.share.mean);
        let mut flaws: Vec<&Answer> = answers.iter().filter(|answer| answer.verdict == Verdict::Flawed).collect();
        flaws.sort_by(|a, b| gravity(b).total_cmp(&gravity(a)));

        // Where one side is ahead the others are behind, and where random play does well so does a novice.
        let is_any_ahead = flaws.iter().any(|answer| matches!(answer.question, Question::Ahead(_)));
        let is_random_good = flaws.iter().any(|answer| answer.question == Question::Luck(Bot::Random));
        flaws.retain(|answer| match answer.question {
            Question::Behind(_) => !is_any_ahead,
            Question::Luck(bot) => bot == Bot::Random || !is_random_good,
            _ => true,
        });

        let mut findings: Vec<Self> = Vec::new();
        for answer in &flaws {
            let kind = answer.question.kind();
            let most = if matches!(kind, Kind::Opening | Kind::SimpleStrategy) { 1 } else { MOST_OF_A_KIND };
            if findings.iter().filter(|earlier| earlier.kind() == kind).count() < most {
                findings.push(Self::new(evidence, answer, &flaws));
            }
        }
        findings
    }

    fn new(evidence: Evidence<'a>, answer: &Answer, flaws: &[&Answer]) -> Self {
        let Answer { question, share, limits, .. } = answer;
        let weaker = evidence.of_weaker_bot();
        let to_weaker_bot = weaker.share(question);
        let holds_for_weaker_bot = weaker.limits(question).confirms(to_weaker_bot);
        let weaker_bot = evidence.dossier.subject.bot_of(Strength::Weaker);

        let example = example(evidence, question, *limits);

        let mut details = vec![figures(evidence, question, *share)];
        details.extend(share.remark_on_repeats());
        details.push(match holds_for_weaker_bot {
            Some(true) => format!("It holds for the weaker {weaker_bot} too, with {to_weaker_bot}."),
            Some(false) => format!("It does not hold for the weaker {weaker_bot}, with {to_weaker_bot}."),
            None if to_weaker_bot.games < FEWEST_TO_SUSPECT => {
                format!("The weaker {weaker_bot} had too few games to say whether it holds at two strengths.")
            }
            None => format!(
                "With the weaker {weaker_bot} it is {to_weaker_bot}, which leaves open whether it holds at two strengths."
            ),
        });
        Self {
            question: question.clone(),
            headline: headline(evidence, question, flaws),
            details: details.join(" "),
            share: *share,
            to_weaker_bot,
            holds_for_weaker_bot,
            game: example.map(|(game, _)| game),
            cast: example.map_or(String::new(), |(_, side)| cast(question, evidence.sides().name(side))),
        }
    }

    pub fn kind(&self) -> Kind {
        self.question.kind()
    }

    pub fn text(&self) -> String {
        format!("{}. {}", self.headline, self.details)
    }
}

fn headline(evidence: Evidence, question: &Question, flaws: &[&Answer]) -> String {
    let sides = evidence.sides();
    match question {
        Question::Ahead(side) => format!("The seat {} is ahead", sides.name(*side)),
        Question::Behind(side) => format!("The seat {} is behind", sides.name(*side)),
        Question::Draws => "Most games have no winner".into(),
        Question::Luck(Bot::Random) => "Skill hardly beats random play".into(),
        Question::Luck(_) => "A stronger bot hardly beats a much weaker one".into(),
        Question::Opening(_) => {
            let steps = flaws.iter().filter_map(|answer| match &answer.question {
                Question::Opening(step) => Some(format!("`{step}`")),
                _ => None,
            });
            format!("Opening with {} decides the game", text::join(steps.take(MOST_OPENINGS_NAMED), " or "))
        }
        Question::DecidedEarly => "The winner is known long before the end".into(),
        Question::Unused(name) => format!("Good play almost never wants {name}"),
        Question::Dominant(denied) => format!("A seat that may not use `{}` can hardly win", denied.name),
        Question::Habit { habit, .. } => format!("Just {habit} does as well as thinking"),
    }
}

fn figures(evidence: Evidence, question: &Question, share: Share) -> String {
    let bot = evidence.dossier.subject.bot;
    let games = text::count(share.games as usize, "game");
    let usual = |side| format!("{:.0}%", 100.0 * evidence.usual_score(side));
    match question {
        Question::Ahead(_) | Question::Behind(_) => {
            format!("It scored {share} in {games} between equal bots, where {} would be fair.", usual(None))
        }
        Question::Draws => {
            let cut_off = 100.0
                * mean(evidence.games(&Condition::SelfPlay).map(|record| record.result.was_cut_off.into()))
                    .unwrap_or(0.0);
            let how = match cut_off {
                0.0 => "drawn".into(),
                100.0 => "cut off, as they had not ended".into(),
                _ => format!("drawn or cut off, {cut_off:.0}% being cut off"),
            };
            format!("Of {games} between equal bots, {share} were {how}.")
        }
        Question::Luck(rival) => {
            format!(
                "Against {bot}, {rival} won {share} of {games} that were decided, where an equal wins {}.",
                usual(None)
            )
        }
        Question::Opening(step) => {
            let (count, others) = evidence.other_openings(step);
            let rest = text::count(count, "other first move");
            format!("The seat that opened with `{step}` scored {share} in {games}, and with {rest} {others}.")
        }
        Question::DecidedEarly => {
            let won_games = evidence.usual_games().filter(|record| !record.result.winners.is_empty());
            let changes = mean(won_games.map(|record| record.lead.late_changes as f64)).unwrap_or(0.0);
            format!(
                "The seat that led after a third of the game went on to win {share} of {games}. After that the lead \
                 changed {changes:.1} times a game."
            )
        }
        Question::Unused(_) => {
            format!("Of the seats that could use it while the game was still open, {share} ever did, in {games}.")
        }
        Question::Dominant(_) => {
            format!("It scored {share} in {games}, where it would otherwise score {}.", usual(None))
        }
        Question::Habit { side, .. } => {
            let seat = side.map_or("A seat".into(), |side| format!("The seat {}", evidence.sides().name(side)));
            format!("{seat} scored {share} by that in {games} against {bot}, and {} by thinking.", usual(*side))
        }
    }
}

fn cast(question: &Question, challenger: &str) -> String {
    match question {
        Question::Luck(rival) => format!(", with {rival} playing {challenger}"),
        Question::Dominant(denied) => format!(", with {challenger} doing without `{}`", denied.name),
        Question::Habit { .. } => format!(", with {challenger} playing so"),
        _ => String::new(),
    }
}

/// The first of the games that are kept whole which shows the flaw best, with its challenger.
fn example<'a>(evidence: Evidence<'a>, question: &Question, limits: Limits) -> Option<(&'a KeptGame, usize)> {
    let played = evidence.dossier.find(&question.condition(&evidence.dossier.subject), evidence.strength)?;
    let reach = |game: &'a KeptGame| {
        let record = played.records.get(&game.merits.number).filter(|record| !record.notes.is_void)?;
        Some((limits.reach(question.score(record, evidence.sides())?), (game, record.notes.side)))
    };
    let best = played.album.sample().filter_map(reach).min_by(|(a, _), (b, _)| b.total_cmp(a));
    best.filter(|(reach, _)| *reach > 1.0).map(|(_, example)| example)
}
