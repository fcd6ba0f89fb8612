//! What each special move is worth, by a regression of who won on what was dealt.
//!
//! Each seat of each game is a row. Its win is explained by which seat it is, by its own copies of each special move,
//! and by the other seats' copies. The slope of its own copies is the worth. The seats of one game are not independent,
//! so the margins come from the jackknife over whole games: how far an estimate moves when each game is left out.

use nalgebra::{DMatrix, DVector};

use super::deals::{Deal, Deals, Ware};
use super::statistics::{Estimate, FEWEST_GAMES};

/// Bots seldom played a special move if they played less than this share of its copies.
const SELDOM: f64 = 0.2;
/// The variance is at least what this many games would give that were unlike all the others, so that equal results do
/// not look certain. With none unusual in N games, that gives a margin of about 3/N.
const SURPRISES: f64 = 2.0;
/// Below this, a pivot is an error of rounding, and the games do not settle the estimates.
const LEAST_PIVOT: f64 = 1e-5;

/// What the dealt games say of one special move.
pub struct Worth {
    /// The points of win rate that one more copy gives. `None` if no copy was dealt.
    pub gain: Option<Estimate>,
    gain_with_repeats: Option<Estimate>,
    /// How much more the second copy gives than the first, if two can be dealt.
    pub second_over_first: Option<Estimate>,
    /// The share of the dealt copies that were played.
    pub played: f64,
    /// The share of their games that seats won with no copy, and with the most that are dealt.
    pub wins_without: f64,
    pub wins_with_most: f64,
    games: u64,
    /// Whether the bots played the same few games over and over.
    pub is_from_repeats: bool,
}

impl Worth {
    pub fn of_each(deals: &Deals, wares: &[Ware]) -> Vec<Self> {
        let results = deals.results();
        let terms = terms(results.first().map_or(0, |(deal, _)| deal.has_won.len()), wares);
        let fit = Fit::new(&terms, &results, deals.games);
        let estimate = |term: Term, scale: f64| {
            let index = terms.iter().position(|other| *other == term)?;
            let fitted = |fit: &Fit| Estimate::new(scale * fit.slopes[index], scale * scale * fit.variances[index]);
            Some(fit.as_ref().map(fitted).map_or(Estimate::UNKNOWN, Estimate::or_unknown))
        };
        let is_from_repeats = deals.games >= FEWEST_GAMES && deals.variety.is_poorer_than(FEWEST_GAMES, deals.games);
        let effective_games = if is_from_repeats { deals.variety.effective(deals.games) } else { deals.games };
        let widened = |gain: Estimate| gain.widened(deals.games, effective_games).or_unknown();
        let worth = |(special, ware): (usize, &Ware)| {
            let holders = Holders::count(&results, special);
            let gain = estimate(Term::Own(special), 1.0).filter(|_| deals.games > 0);
            Self {
                gain: gain.map(widened),
                gain_with_repeats: gain,
                second_over_first: estimate(Term::JustOne(special), -2.0),
                played: deals.usage[special].copies_played as f64 / holders.copies().max(1) as f64,
                wins_without: holders.win_rate(0),
                wins_with_most: holders.win_rate(ware.most_dealt.into()),
                games: deals.games,
                is_from_repeats,
            }
        };
        wares.iter().enumerate().map(worth).collect()
    }

    /// The gain, if there were games enough to trust its margin.
    pub fn trusted_gain(&self) -> Option<Estimate> {
        self.gain.filter(|gain| self.games >= FEWEST_GAMES && !self.is_from_repeats && *gain != Estimate::UNKNOWN)
    }

    /// The gain as if every repeated game counted, if there were games enough.
    pub fn gain_with_repeats(&self) -> Option<Estimate> {
        let gain = self.gain_with_repeats.filter(|gain| *gain != Estimate::UNKNOWN);
        gain.filter(|_| self.games >= FEWEST_GAMES)
    }

    /// A run stops by this margin, since more repeats would not narrow that of the gain.
    pub fn margin_with_repeats(&self) -> Option<f64> {
        self.gain_with_repeats.map(|gain| gain.margin)
    }

    pub fn clearly_helps(&self) -> bool {
        self.trusted_gain().is_some_and(|gain| gain.is_clear() && gain.points > 0.0)
    }

    pub fn was_seldom_played(&self) -> bool {
        self.trusted_gain().is_some() && self.played < SELDOM
    }
}

/// For 0, 1 and 2 copies of one special move: how many seats were dealt so many, and how many of those won.
#[derive(Default)]
struct Holders {
    seats: [u64; 3],
    winners: [u64; 3],
}

impl Holders {
    fn count(results: &[(&Deal, u64)], special: usize) -> Self {
        let mut holders = Self::default();
        for (deal, games) in results {
            for (copies, &has_won) in deal.copies_of(special).zip(&deal.has_won) {
                holders.seats[usize::from(copies)] += games;
                holders.winners[usize::from(copies)] += games * u64::from(has_won);
            }
        }
        holders
    }

    fn copies(&self) -> u64 {
        self.seats[1] + 2 * self.seats[2]
    }

    fn win_rate(&self, copies: usize) -> f64 {
        self.winners[copies] as f64 / self.seats[copies].max(1) as f64
    }
}

/// A column of the regression. All but the first sort name a special move.
#[derive(Clone, Copy, PartialEq)]
enum Term {
    Seat(usize),
    Own(usize),
    Others(usize),
    /// Whether the seat has exactly one copy, which lets the two copies differ in worth.
    JustOne(usize),
}

impl Term {
    fn value(self, deal: &Deal, seat: usize) -> f64 {
        let own = |special| deal.copies_of(special).nth(seat).unwrap_or(0);
        match self {
            Self::Seat(wanted) => u8::from(seat == wanted),
            Self::Own(special) => own(special),
            Self::Others(special) => deal.copies_of(special).sum::<u8>() - own(special),
            Self::JustOne(special) => u8::from(own(special) == 1),
        }
        .into()
    }
}

fn terms(seats: usize, wares: &[Ware]) -> Vec<Term> {
    let mut terms: Vec<Term> = (0..seats).map(Term::Seat).collect();
    for (special, ware) in wares.iter().enumerate().filter(|(_, ware)| ware.most_dealt > 0) {
        terms.push(Term::Own(special));
        if seats > 1 {
            terms.push(Term::Others(special));
        }
        if ware.most_dealt > 1 {
            terms.push(Term::JustOne(special));
        }
    }
    terms
}

/// Least squares, with a slope and its variance for each term.
struct Fit {
    slopes: DVector<f64>,
    variances: DVector<f64>,
}

fn inverse(matrix: DMatrix<f64>) -> Option<DMatrix<f64>> {
    let factors = matrix.cholesky()?;
    factors.l_dirty().diagonal().iter().all(|&pivot| pivot > LEAST_PIVOT).then(|| factors.inverse())
}

impl Fit {
    /// `None` if the games are too few to settle every slope, with any one of them left out.
    fn new(terms: &[Term], results: &[(&Deal, u64)], games: u64) -> Option<Self> {
        let rows_of = |deal: &Deal| {
            let seats = deal.has_won.len();
            let rows = DMatrix::from_fn(seats, terms.len(), |seat, term| terms[term].value(deal, seat));
            (rows, DVector::from_fn(seats, |seat, _| f64::from(deal.has_won[seat])))
        };
        let mut squares = DMatrix::zeros(terms.len(), terms.len());
        let mut products = DVector::zeros(terms.len());
        for &(deal, alike) in results {
            let (rows, wins) = rows_of(deal);
            squares.gemm_tr(alike as f64, &rows, &rows, 1.0);
            products.gemv_tr(alike as f64, &rows, &wins, 1.0);
        }
        let inverted = inverse(squares)?;
        let slopes = &inverted * products;

        let mut variances = DVector::<f64>::zeros(terms.len());
        for &(deal, alike) in results {
            let (rows, wins) = rows_of(deal);
            let influence = &inverted * rows.transpose();
            let without_leverage = inverse(DMatrix::identity(wins.len(), wins.len()) - &rows * &influence)?;
            let shift = influence * (without_leverage * (wins - rows * &slopes));
            variances += shift.component_mul(&shift) * alike as f64;
        }
        let least = SURPRISES / (games as f64).powi(2);
        Some(Self { slopes, variances: variances.map(|variance| variance.max(least)) })
    }
}

#[cfg(test)]
mod tests {
    use super::super::deals::DealtGame;
    use super::*;
    use crate::state::Generator;

    const RUNS: usize = 400;

    /// Gives the mean error of the first special move's worth, and how many runs' intervals hold the truth.
    fn study(seats: usize, games: usize, truth: f64, winners: fn(&[u8], &mut Generator) -> Vec<bool>) -> (f64, usize) {
        let wares = ["first", "idle"].map(|name| Ware { name: name.into(), price: 1, most_dealt: 2 });
        let mut dice = Generator::new(1);
        let mut error = 0.0;
        let mut covered = 0;
        for _ in 0..RUNS {
            let mut deals = Deals::new(&wares);
            for _ in 0..games {
                let copies: Vec<u8> = (0..2 * seats).map(|_| dice.below(3) as u8).collect();
                let has_won = winners(&copies.iter().copied().step_by(2).collect::<Vec<_>>(), &mut dice);
                let deal = Deal { copies, has_won };
                let signature = Default::default();
                deals.count(DealtGame { deal, played: vec![0, 0], was_cut_off: false, signature, work: 0 });
            }
            let gain = Worth::of_each(&deals, &wares)[0].gain.unwrap();
            error += (gain.points - truth) / RUNS as f64;
            covered += usize::from((gain.points - truth).abs() <= gain.margin);
        }
        (error, covered)
    }

    #[track_caller]
    fn assert_honest((error, covered): (f64, usize)) {
        assert!(error.abs() < 0.6 && (368..=392).contains(&covered), "off by {error}; {covered} of {RUNS} covered");
    }

    #[test]
    fn intervals_are_honest_where_one_seat_wins() {
        // Each copy takes 5 of 90 tickets from each rival.
        assert_honest(study(3, 100, 100.0 * 10.0 / 90.0, |copies, dice| {
            let total: u8 = copies.iter().sum();
            let tickets = |seat: usize| vec![seat; usize::from(30 + 15 * copies[seat] - 5 * total)];
            let winner = (0..3).flat_map(tickets).nth(dice.index(90));
            (0..3).map(|seat| Some(seat) == winner).collect()
        }));
    }

    #[test]
    fn intervals_are_honest_where_all_seats_win_or_lose_together() {
        // The seats' rows are one observation, and the interval would be too narrow if they counted as four.
        assert_honest(study(4, 100, 10.0, |copies, dice| vec![dice.below(10) <= copies.iter().sum::<u8>().into(); 4]));
    }

    #[test]
    fn intervals_are_honest_where_most_games_are_drawn() {
        assert_honest(study(2, 200, 2.0, |copies, dice| {
            copies.iter().map(|&copies| dice.below(50) <= copies.into()).collect()
        }));
    }
}
