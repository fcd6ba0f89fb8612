//! What a review has found, as text, as `json`, and as a `page`.
//!
//! The findings come first. The `chapters` describe the game whatever was found, and the `comparison` says what a change
//! has done.

mod chapters;
mod comparison;
mod figures;
mod json;
mod page;

use chapters::Chapter;
use comparison::Comparison;
use figures::Figures;
pub use page::REVIEW_PAGE;

use super::Inquiry;
use super::condition::{Condition, Strength};
use super::judge::answer::{Answer, score_if_overlooked, swap_against};
use super::judge::evidence::Evidence;
use super::judge::findings::Finding;
use super::judge::kind::Kind;
use super::judge::limits::Verdict;
use super::judge::question::Question;
use crate::base::text::{self, wrap};
use crate::bots::Bot;
use crate::workshop::lab::exhibits::{self, Exhibit, USUAL_NAMES};

/// Of the games that most reviews might keep.
pub fn names_of_games() -> Vec<String> {
    USUAL_NAMES.into_iter().chain(Kind::ALL.map(Kind::name)).map(String::from).collect()
}

pub struct ReviewReport<'a> {
    inquiry: &'a Inquiry,
    answers: Vec<Answer>,
    /// Each with the name of the game that shows it.
    findings: Vec<(Finding<'a>, Option<String>)>,
    figures: Figures<'a>,
    comparison: Option<Comparison>,
    pub exhibits: Vec<Exhibit<'a>>,
}

impl<'a> ReviewReport<'a> {
    pub fn of(inquiry: &'a Inquiry) -> Self {
        let dossier = &inquiry.dossier;
        let sides = &dossier.subject.sides;
        let evidence = Evidence::of(dossier);
        let answers = Answer::all(evidence);
        let figures = Figures::of(evidence, &answers);
        let album = dossier.find(&dossier.subject.usual_condition(), Strength::Stronger).map(|played| &played.album);
        let median = figures.lengths.map_or(0, |lengths| lengths.median);
        let mut exhibits = album.map_or(Vec::new(), |album| Exhibit::usual(album, median, sides));

        let mut findings: Vec<(Finding, Option<String>)> = Vec::new();
        for finding in Finding::all(evidence, &answers) {
            let kind = finding.kind().name();
            let name = match findings.iter().filter(|(earlier, _)| earlier.kind() == finding.kind()).count() {
                0 => kind.into(),
                earlier => format!("{kind}-{}", earlier + 1),
            };
            let exhibit = finding.game.map(|game| Exhibit::new(&name, &finding.headline, game, sides));
            exhibits.extend(exhibit.map(|exhibit| Exhibit { caption: exhibit.caption + &finding.cast, ..exhibit }));
            let name = finding.game.map(|_| name);
            findings.push((finding, name));
        }
        let comparison =
            inquiry.earlier.as_ref().map(|earlier| Comparison::of(evidence, &answers, Evidence::of(earlier)));
        Self { inquiry, answers, findings, figures, comparison, exhibits }
    }

    fn games(&self) -> usize {
        self.inquiry.dossier.count_games()
    }

    fn heading(&self) -> String {
        let Inquiry { plan, dossier, coverage, .. } = self.inquiry;
        let stopped = if coverage.was_interrupted { " (interrupted)" } else { "" };
        let games = text::count(self.games(), "game");
        format!("{games}{stopped}, most of them by {}, seed {}", dossier.subject.bot, plan.terms.seed)
    }

    /// The gravest of the verdicts on the questions of a kind. `None` if the game has nothing of that kind to test.
    fn verdict_on(&self, kind: Kind) -> Option<Verdict> {
        let answers = self.answers.iter().filter(|answer| answer.question.kind() == kind);
        let has_too_few_openings = kind == Kind::Opening && self.figures.has_untried_openings;
        let is_untested = has_too_few_openings || !self.has_agenda();
        answers.map(|answer| answer.verdict).min().or(is_untested.then_some(Verdict::Open))
    }

    /// Whether the review has got as far as seeing what there is to test.
    fn has_agenda(&self) -> bool {
        let dossier = &self.inquiry.dossier;
        self.games() > 0 && dossier.find(&Condition::Rival(Bot::Random), Strength::Stronger).is_some()
    }

    fn kinds_that_are(&self, verdicts: &[Verdict]) -> Vec<Kind> {
        let is_wanted = |&kind: &Kind| self.verdict_on(kind).is_some_and(|verdict| verdicts.contains(&verdict));
        Kind::ALL.into_iter().filter(is_wanted).collect()
    }

    fn unsettled(&self) -> Vec<Kind> {
        self.kinds_that_are(&[Verdict::Suspect, Verdict::Open, Verdict::Withheld])
    }

    fn verdict(&self) -> String {
        let suspect = self.kinds_that_are(&[Verdict::Suspect]);
        let open = self.kinds_that_are(&[Verdict::Open]);
        let is_little_known = self.kinds_that_are(&[Verdict::Sound]).len() < open.len();
        let is_any_withheld = !self.kinds_that_are(&[Verdict::Withheld]).is_empty();
        let mut sentences = vec![match self.findings.len() {
            0 if is_little_known || !suspect.is_empty() => "No findings yet.".into(),
            0 if is_any_withheld => "No findings.".into(),
            0 if open.is_empty() => "No findings: by every test here, this is a sound game.".into(),
            0 => "No findings: as far as these games show, it is sound.".into(),
            1 => "There is one finding.".into(),
            count => format!("There are {count} findings, the gravest first."),
        }];
        if !suspect.is_empty() {
            sentences.push(format!("The games hint at {}, but that may be chance.", flaws(&suspect)));
        }
        if !open.is_empty() {
            sentences.push(format!("The games were too few to rule out {}.", flaws(&open)));
        }
        if !suspect.is_empty() || !open.is_empty() {
            sentences.push("More `--minutes` would tell.".into());
        }
        sentences.extend(self.missed_swap());
        sentences.extend(self.blind_spots());
        sentences.join(" ")
    }

    fn missed_swap(&self) -> Option<String> {
        let evidence = Evidence::of(&self.inquiry.dossier);
        let answer = self.answers.iter().find(|answer| answer.verdict == Verdict::Withheld)?;
        let swap = swap_against(evidence, &answer.question)?;
        Some(format!(
            "These games cannot show whether there is {}. The bots misjudge when to play {}, by which {} could take \
             away its rival's lead.",
            flaws(&self.kinds_that_are(&[Verdict::Withheld])),
            swap.name,
            evidence.sides().name(swap.side)
        ))
    }

    /// Of the moves and pieces that the bots are wrong to pass over, a sentence each.
    fn blind_spots(&self) -> Vec<String> {
        let evidence = Evidence::of(&self.inquiry.dossier);
        let blind_spot = |answer: &Answer| {
            let Question::Unused(name) = &answer.question else { return None };
            let score = score_if_overlooked(evidence, name)?;
            Some(format!(
                "The bots overlook {name}: a seat that was made to use it did better than they do, with {score}. So a \
                 finding may come of that, and not of the game."
            ))
        };
        self.answers.iter().filter_map(blind_spot).collect()
    }

    fn caveat(&self) -> String {
        let mut sentences = vec![
            "These are bots' games. People plan, bluff and err in other ways, so try a finding at the table.",
            "A bot such as search:40 thinks four times as long as search:10.",
            "A draw is shared in the scores, and the figures in brackets are 95% intervals.",
        ];
        if self.inquiry.dossier.subject.has_slips {
            sentences.push(
                "Left to themselves the bots played the same few games over and over. So they made one early move of \
                 each game at random, except in the games for the figure on draws.",
            );
        }
        sentences.join(" ")
    }

    fn chapters(&self) -> Vec<Chapter> {
        let earlier = self.inquiry.plan.against.as_ref();
        let comparison = self.comparison.iter().zip(earlier).map(|(comparison, earlier)| comparison.chapter(earlier));
        comparison.chain(chapters::all(&self.figures)).collect()
    }

    pub fn text(&self, width: usize) -> String {
        let mut parts = vec![
            wrap("", &format!("{}: {}", self.inquiry.plan.recipe, self.heading()), width),
            wrap("", &self.verdict(), width),
        ];
        for (number, (finding, game)) in (1..).zip(&self.findings) {
            let shown_by = game.as_ref().map_or(String::new(), |name| format!(" The game `{name}` shows it."));
            let text = wrap(&format!("{number}. "), &format!("{}{shown_by}", finding.text()), width);
            parts.push(format!("{text}\n{}", wrap("   Try: ", finding.kind().advice(), width)));
        }
        parts.push(wrap("", &self.caveat(), width));
        parts.extend(self.chapters().iter().map(|chapter| chapter.section.text(width)));
        if !self.exhibits.is_empty() {
            let how = "`--html FILE` writes a page on which to step through them, and `--games-to FOLDER` saves them.";
            parts.push(exhibits::section(&self.exhibits).with_gist(how).text(width));
        }
        parts.join("\n\n")
    }
}

fn flaws(kinds: &[Kind]) -> String {
    text::join(kinds.iter().map(|kind| kind.flaw()), ", or ")
}
