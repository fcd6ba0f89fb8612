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
use crate::workshop::review::judge::limits::{FEWEST_TO_SUSPECT, Verdict};
use crate::workshop::review::judge::question::Question;

type Reading<'a> = Box<dyn Fn(&Record) -> Option<f64> + 'a>;

/// Something that each game of one match may have a value of.
struct Measure<'a> {
    name: String,
    series: Option<&'a Match>,
    value: Reading<'a>,
    is_share: bool,
    /// One opening or habit among many is shown only if it is a flaw of one variant.
    is_notable: bool,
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
    changes: Vec<Change>,
}

impl Comparison {
    pub fn of(after: Evidence, before: Evidence) -> Self {
        let headlines = |evidence: Evidence| -> Vec<String> {
            Finding::all(evidence, &Answer::all(evidence)).into_iter().map(|finding| finding.headline).collect()
        };
        let only_in = |one: Evidence, other: Evidence| {
            let others = headlines(other);
            headlines(one).into_iter().filter(|headline| !others.contains(headline)).collect()
        };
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
        Self { gone: only_in(before, after), new: only_in(after, before), changes }
    }

    pub fn chapter(&self, earlier: &Recipe) -> Chapter {
        let mut gist = vec![format!("Against {earlier}, on the same seeds.")];
        gist.extend(self.gone.iter().map(|headline| format!("No longer found: {headline}.")));
        gist.extend(self.new.iter().map(|headline| format!("Newly found: {headline}.")));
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
            clear: effective_games >= FEWEST_GAMES,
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

fn measures(evidence: Evidence) -> Vec<Measure> {
    let dossier = evidence.dossier;
    let sides = evidence.sides();
    let series = |condition: &Condition| dossier.find(condition, Strength::Stronger);
    let mut questions: Vec<_> =
        Answer::all(evidence).into_iter().map(|answer| (answer.question, answer.verdict)).collect();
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
            value: Box::new(move |record| question.score(record, sides)),
        });
    }
    let of_usual_games = |name: &str, value: fn(&Record) -> Option<f64>| Measure {
        name: name.into(),
        series: series(&dossier.subject.usual_condition()),
        value: Box::new(value),
        is_share: false,
        is_notable: true,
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
