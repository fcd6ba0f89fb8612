//! What the games say of each special move, in plain words.

use crate::base::text;
use crate::workshop::lab::deals::Ware;
use crate::workshop::lab::statistics::Estimate;
use crate::workshop::lab::worth::Worth;

/// A special move decides the game if seats without it win less than this share as often as those with most of it.
const OUTCLASSED: f64 = 0.4;
/// One copy is worth much less than the other if it is worth less than this share of it.
const MUCH_LESS: f64 = 0.5;
const NUMBERS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// One special move's line in the price list.
pub struct Appraisal<'a> {
    pub ware: &'a Ware,
    pub worth: Worth,
    /// Its worth to the stronger bots, if they have played games enough.
    pub checked_gain: Option<Estimate>,
    pub depends_on_bot: bool,
    pub suggested: i64,
    pub is_asked: bool,
}

impl Appraisal<'_> {
    /// `meteor is worth 9 ± 2 points, about as much as two smileys. It costs 1; charge 2.`
    pub fn sentence(&self, list: &[Self]) -> String {
        let Ware { name, price, most_dealt } = self.ware;
        if let (true, Some(usual), Some(stronger)) = (self.depends_on_bot, self.worth.gain, self.checked_gain) {
            return format!(
                "The worth of {name} depends on who plays: {usual} points to these bots, and {stronger} to ones that \
                 think ten times as long. No price is suggested from that. It costs {price}."
            );
        }
        let Some(gain) = self.worth.trusted_gain() else {
            let reason = if *most_dealt == 0 {
                "its limit is 0"
            } else if self.worth.is_from_repeats {
                "the bots played the same few games over and over"
            } else {
                "there were too few games"
            };
            return format!("The worth of {name} is unknown, as {reason}. It costs {price}.");
        };
        let remark = if self.worth.clearly_helps() {
            self.comparison(gain, list).unwrap_or_default()
        } else if gain.is_clear() {
            ", so it harms its holder".into()
        } else {
            ", which may be nothing".into()
        };
        let advice = if self.suggested == *price { "keep that".into() } else { format!("charge {}", self.suggested) };
        format!("{name} is worth {gain} points{remark}. It costs {price}; {advice}.")
    }

    pub fn helps_any_bot(&self) -> bool {
        self.worth.clearly_helps() && !self.depends_on_bot
    }

    /// With whichever of the others, of those that are clearly worth something, goes into it most evenly.
    fn comparison(&self, gain: Estimate, list: &[Self]) -> Option<String> {
        let others = list.iter().filter(|other| other.ware != self.ware && other.helps_any_bot());
        let ratios = others.filter_map(|other| Some((&other.ware.name, gain.points / other.worth.gain?.points)));
        let remainder = |times: f64| (times - times.round()).abs();
        let (name, times) =
            ratios.filter(|&(_, times)| times > 0.75).min_by(|a, b| remainder(a.1).total_cmp(&remainder(b.1)))?;
        let times = times.round() as usize;
        let number = NUMBERS.get(times - 1).map_or(times.to_string(), |word| word.to_string());
        let plural = if times > 1 && !name.ends_with('s') { "s" } else { "" };
        Some(format!(", about as much as {number} {name}{plural}"))
    }

    pub fn warnings(&self, seats: usize, credits: Option<i64>) -> Vec<String> {
        [self.decisive(seats), self.uneven_copies(), self.seldom_played(), self.unaffordable(credits)]
            .into_iter()
            .flatten()
            .map(|warning| format!("{} {warning}.", self.ware.name))
            .collect()
    }

    fn decisive(&self, seats: usize) -> Option<String> {
        let Worth { wins_without, wins_with_most, .. } = self.worth;
        // Where nearly every game is drawn, a few more wins decide nothing.
        let wins_often = wins_with_most > 1.0 / seats.max(2) as f64;
        (self.worth.clearly_helps() && wins_often && wins_without < OUTCLASSED * wins_with_most).then(|| {
            format!(
                "decides the game: seats with none won {:.0}% of their games, and seats with {} won {:.0}%",
                100.0 * wins_without,
                NUMBERS[usize::from(self.ware.most_dealt) - 1],
                100.0 * wins_with_most
            )
        })
    }

    fn uneven_copies(&self) -> Option<String> {
        let gain = self.worth.trusted_gain()?;
        let difference = self.worth.second_over_first?;
        let first = gain.points - difference.points / 2.0;
        let second = gain.points + difference.points / 2.0;
        let how = if second > first { "more" } else { "less" };
        let whole = |points: f64| points.round() as i64;
        let are_far_apart = difference.is_clear_among(1) && first.min(second) < MUCH_LESS * first.max(second);
        (self.worth.clearly_helps() && are_far_apart).then(|| {
            format!(
                "is worth much {how} as a second copy: about {} points, against {} for the first",
                whole(second),
                whole(first)
            )
        })
    }

    fn seldom_played(&self) -> Option<String> {
        self.worth.was_seldom_played().then(|| {
            format!(
                "was seldom played, only {:.0}% of its copies: either it is of little use, or the bots miss its use",
                100.0 * self.worth.played
            )
        })
    }

    fn unaffordable(&self, credits: Option<i64>) -> Option<String> {
        let credits = credits.filter(|&credits| self.suggested > credits && self.suggested != self.ware.price)?;
        Some(format!("would cost more than the {} that a seat has", text::count(credits as usize, "credit")))
    }
}
