//! What a change has done to each measure. Games of one seed are compared with each other, which takes out some luck.

use serde::Serialize;

use super::chapters::Chapter;
use crate::base::text;
use crate::variant::Recipe;
use crate::workshop::lab::page::{Section, row};
use crate::workshop::lab::plots::{self, Bar, GREY, TEAL};
use crate::workshop::lab::sides::{Sides, share_of};
use crate::workshop::lab::statistics::{Estimate, FEWEST_GAMES, rounded};
use crate::workshop::review::condition::{Condition, Strength};
use crate::workshop::review::dossier::{Match, Record};
use crate::workshop::review::judge::answer::Answer;
use crate::workshop::review::judge::evidence::{Evidence, mean};
use crate::workshop::review::judge::findings::Finding;
use crate::workshop::review::judge::kind::Kind;
use crate::workshop::review::judge::limits::{FEWEST_TO_SUSPECT, Verdict};
use crate::workshop::review::judge::question::Question;

const NOTE_ON_TASTE: &str = "The bots learn each variant by itself, which alone can change how often they use a move. \
    So no such change is called clear.";

type Reading<'a> = Box<dyn Fn(&Record) -> Option<f64> + 'a>;

/// Something that each game of one match may have a value of.
struct Measure<'a> {
    name: String,
    series: Option<&'a Match>,
    value: Reading<'a>,
    is_share: bool,
    /// One opening or habit among many is shown only if it is a flaw of one variant.
    is_notable: bool,
    is_matter_of_taste: bool,
}

#[derive(Serialize)]
struct Change {
    measure: String,
    before: f64,
    after: f64,
    change: Estimate,
    clear: bool,
    games: usize,
    #[serde(skip)]
    is_share: bool,
}

#[derive(Serialize)]
pub struct Comparison {
    /// The headlines of the findings that only the earlier variant has, and of those that only the later one has.
    gone: Vec<String>,
    new: Vec<String>,
    /// Those that one has, and that are not ruled out in the other.
    in_doubt: Vec<String>,
    changes: Vec<Change>,
    #[serde(skip)]
    have_bots_learned: bool,
}

/// One of the two that are compared.
#[derive(Clone, Copy)]
struct Variant<'a> {
    evidence: Evidence<'a>,
    answers: &'a [Answer],
}

impl Variant<'_> {
    /// The headlines of the findings that the other lacks: those that it surely lacks, and those that it may have.
    fn findings_beyond(self, other: Self) -> (Vec<String>, Vec<String>) {
        let mut sure = Vec::new();
        let mut in_doubt = Vec::new();
        for finding in Finding::all(self.evidence, self.answers) {
            let is_same = |answer: &&Answer| other.topic(&answer.question) == self.topic(&finding.question);
            let is_sure = match other.answers.iter().find(is_same) {
                Some(answer) if answer.verdict == Verdict::Flawed => continue,
                Some(answer) => other.rules_out(&finding, answer),
                // Only a sample of the openings is tried.
                None => finding.kind() != Kind::Opening && other.evidence.usual_games().count() as u64 >= FEWEST_GAMES,
            };
            if is_sure { sure.push(finding.headline) } else { in_doubt.push(finding.headline) }
        }
        (sure, in_doubt)
    }

    /// What a question is about, in words that another variant has too.
    fn topic(self, question: &Question) -> String {
        let sides = self.evidence.sides();
        match question {
            Question::Behind(side) => format!("{} is behind", sides.name(*side)),
            _ => name_of(question, sides).unwrap_or_default(),
        }
    }

    fn rules_out(self, finding: &Finding, answer: &Answer) -> bool {
        if answer.verdict == Verdict::Withheld || is_matter_of_taste(self.evidence, &answer.question) {
            return false;
        }
        let (low, high) = answer.share.interval();
        let (other_low, other_high) = finding.share.interval();
        let are_apart = high < other_low || other_high < low;
        answer.verdict == Verdict::Sound || (answer.verdict == Verdict::Open && are_apart)
    }
}

/// Bots learn each variant by itself, and two lessons can leave them fond of different moves that are equally good.
fn is_matter_of_taste(evidence: Evidence, question: &Question) -> bool {
    question.kind() == Kind::Unused && evidence.dossier.subject.bot.may_learn()
}

impl Comparison {
    /// `answers` are those of the later variant.
    pub fn of(after: Evidence, answers: &[Answer], before: Evidence) -> Self {
        let after = Variant { evidence: after, answers };
        let before = Variant { evidence: before, answers: &Answer::all(before) };
        let earlier = measures(before);
        let with_earlier = |later: &Measure| {
            let earlier = earlier.iter().find(|earlier| earlier.name == later.name)?;
            Change::of(earlier, later).filter(|_| earlier.is_notable || later.is_notable)
        };
        let mut changes: Vec<Change> = measures(after).iter().filter_map(with_earlier).collect();
        let count = changes.len();
        for change in &mut changes {
            change.clear &= change.change.is_clear_among(count);
        }
        let (gone, perhaps_gone) = before.findings_beyond(after);
        let (new, perhaps_new) = after.findings_beyond(before);
        let have_bots_learned = after.evidence.dossier.subject.bot.may_learn();
        Self { gone, new, in_doubt: [perhaps_gone, perhaps_new].concat(), changes, have_bots_learned }
    }

    pub fn chapter(&self, earlier: &Recipe) -> Chapter {
        let mut gist = vec![format!("Against {earlier}. Only the seeds that both played are counted here.")];
        gist.extend(self.gone.iter().map(|headline| format!("No longer found: {headline}.")));
        gist.extend(self.new.iter().map(|headline| format!("Newly found: {headline}.")));
        let in_doubt = |headline| format!("Found in one, and not ruled out in the other: {headline}.");
        gist.extend(self.in_doubt.iter().map(in_doubt));
        if self.have_bots_learned {
            gist.push(NOTE_ON_TASTE.into());
        }
        let line = |own: &Change| {
            let value = |value: f64| if own.is_share { format!("{value:.0}%") } else { format!("{value:.1}") };
            let change = format!("{:+}{}", own.change, if own.clear { ", a clear change" } else { "" });
            row([&own.measure, &value(own.before), &value(own.after), &change])
        };
        let bar = |own: &Change| {
            let span = own.change.into();
            Bar { label: own.measure.replace('`', ""), span, color: if own.clear { TEAL } else { GREY } }
        };
        let bars: Vec<Bar> = self.changes.iter().filter(|own| own.is_share).map(bar).collect();
        let section =
            Section::new("What has changed", &["measure", "before", "now", "change"], self.changes.iter().map(line));
        Chapter {
            section: section.with_gist(text::join(gist, " ")),
            plot: plots::bars(&bars, "change in points", None),
        }
    }
}

impl Change {
    /// It goes by the seeds on which both variants have a value, unless those are very few.
    fn of(before: &Measure, after: &Measure) -> Option<Self> {
        let scale = if after.is_share { 100.0 } else { 1.0 };
        let mut pairs = Vec::new();
        for (number, later) in &after.series?.records {
            let Some(earlier) = before.series?.records.get(number) else { continue };
            if let (Some(old), Some(new)) = (before.value_of(earlier), after.value_of(later)) {
                pairs.push(((&earlier.result, scale * old), (&later.result, scale * new)));
            }
        }
        let old = share_of(pairs.iter().map(|(old, _)| *old));
        let new = share_of(pairs.iter().map(|(_, new)| *new));
        let effective_games = old.effective_games.min(new.effective_games);
        let differences: Vec<f64> = pairs.iter().map(|((_, old), (_, new))| new - old).collect();
        (old.games >= FEWEST_TO_SUSPECT).then(|| Self {
            measure: after.name.clone(),
            before: rounded(old.mean),
            after: rounded(new.mean),
            change: Estimate::of_samples(&differences, scale).widened(old.games, effective_games),
            clear: effective_games >= FEWEST_GAMES && !after.is_matter_of_taste,
            games: pairs.len(),
            is_share: after.is_share,
        })
    }
}

impl Measure<'_> {
    fn value_of(&self, record: &Record) -> Option<f64> {
        (self.value)(record).filter(|_| !record.notes.is_void)
    }
}

fn measures(Variant { evidence, answers }: Variant) -> Vec<Measure> {
    let dossier = evidence.dossier;
    let sides = evidence.sides();
    let series = |condition: &Condition| dossier.find(condition, Strength::Stronger);
    let mut questions: Vec<_> = answers.iter().map(|answer| (answer.question.clone(), answer.verdict)).collect();
    let weaker_bot = Question::Luck(dossier.subject.bot_of(Strength::Weaker));
    if questions.iter().all(|(question, _)| *question != weaker_bot) {
        questions.push((weaker_bot, Verdict::Sound));
    }
    questions.sort_by_key(|(question, _)| question.kind());

    let mut measures = Vec::new();
    for (question, verdict) in questions {
        let Some(name) = name_of(&question, sides) else { continue };
        measures.push(Measure {
            name,
            series: series(&question.condition(&dossier.subject)),
            is_share: true,
            is_notable: verdict == Verdict::Flawed
                || !matches!(question, Question::Opening(_) | Question::Habit { .. }),
            is_matter_of_taste: is_matter_of_taste(evidence, &question),
            value: Box::new(move |record| question.score(record, sides)),
        });
    }
    let of_usual_games = |name: &str, value: fn(&Record) -> Option<f64>| Measure {
        name: name.into(),
        series: series(&dossier.subject.usual_condition()),
        value: Box::new(value),
        is_share: false,
        is_notable: true,
        is_matter_of_taste: false,
    };
    measures.extend([
        of_usual_games("changes of the lead", |record| Some(record.lead.changes as f64)),
        of_usual_games("legal moves in a turn", |record| mean(record.notes.choices.iter().map(|own| own.legal.into()))),
        of_usual_games("real choices in a turn", |record| mean(record.notes.choices.iter().map(|own| own.real()))),
        of_usual_games("length in moves", |record| Some(record.moves as f64)),
    ]);
    measures
}

fn name_of(question: &Question, sides: &Sides) -> Option<String> {
    Some(match question {
        Question::Ahead(side) => format!("{} scores", sides.name(*side)),
        Question::Behind(_) => return None,
        Question::Draws => "drawn or cut off".into(),
        Question::Luck(bot) => format!("{bot} wins"),
        Question::Opening(step) => format!("opening `{step}` scores"),
        Question::DecidedEarly => "the early leader wins".into(),
        Question::Unused(name) => format!("{name} is used"),
        Question::Dominant(denied) => format!("score without `{}`", denied.name),
        Question::Habit { habit, side } => format!("{habit}, as {}", side.map_or("any seat", |side| sides.name(side))),
    })
}
