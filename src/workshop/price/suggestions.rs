//! Whole-number prices at which a credit buys about as much of each special move.

use crate::rules::DEAREST;
use crate::workshop::lab::deals::Ware;
use crate::workshop::lab::worth::Worth;

pub struct Suggestions {
    /// For each special move.
    pub prices: Vec<i64>,
    /// The points that a credit buys; `None` if the games give no ground for changing a price.
    pub rate: Option<f64>,
}

/// A special move whose worth was measured.
#[derive(Clone, Copy)]
struct Measured {
    index: usize,
    price: i64,
    /// A special move that harms its holder is simply not bought, so this is never below 0.
    points: f64,
    margin: f64,
}

/// If all are asked about, they share the list's total. Otherwise they are priced by the others, which stand. A worth
/// that depends on the bot changes no price, its own or another's.
pub fn suggest(wares: &[Ware], worths: &[Worth], is_asked: &[bool], depends_on_bot: &[bool]) -> Suggestions {
    let measure = |(index, worth): (usize, &Worth)| {
        let gain = worth.trusted_gain().filter(|_| !depends_on_bot[index])?;
        Some(Measured { index, price: wares[index].price, points: gain.points.max(0.0), margin: gain.margin })
    };
    let (asked, others): (Vec<_>, Vec<_>) =
        worths.iter().enumerate().filter_map(measure).partition(|special| is_asked[special.index]);
    let standing = |(index, ware): (usize, &Ware)| {
        if is_asked[index] && !depends_on_bot[index] { ware.price.max(1) } else { ware.price }
    };
    let mut prices: Vec<i64> = wares.iter().enumerate().map(standing).collect();
    if !asked.iter().chain(&others).any(|special| worths[special.index].clearly_helps()) {
        return Suggestions { prices, rate: None };
    }
    let rate = if is_asked.contains(&false) {
        let rate = going_rate(&others);
        for (special, rate) in asked.iter().zip(rate.iter().cycle()) {
            prices[special.index] = (special.points / rate).round().clamp(1.0, DEAREST as f64) as i64;
        }
        rate
    } else {
        let total = asked.iter().map(|special| special.price).sum();
        let points = asked.iter().map(|special| special.points);
        let shares = share_out(total, &points.clone().collect::<Vec<_>>());
        for (special, &share) in asked.iter().zip(&shares) {
            prices[special.index] = share.min(DEAREST);
        }
        (asked.len() > 1).then(|| points.sum::<f64>() / shares.iter().sum::<i64>() as f64)
    };
    Suggestions { prices, rate }
}

/// The points that a credit buys of these. If they may be worth nothing, it is as much as could have gone unseen.
fn going_rate(specials: &[Measured]) -> Option<f64> {
    let for_sale = || specials.iter().filter(|special| special.price > 0);
    let credits: i64 = for_sale().map(|special| special.price).sum();
    let points: f64 = for_sale().map(|special| special.points).sum();
    let margin = for_sale().map(|special| special.margin.powi(2)).sum::<f64>().sqrt();
    (credits > 0).then(|| points.max(margin).max(f64::MIN_POSITIVE) / credits as f64)
}

/// Shares credits in proportion to points, by Webster's method, with at least 1 each. Some points must be above 0.
fn share_out(total: i64, points: &[f64]) -> Vec<i64> {
    let total = total.max(points.len() as i64);
    let all_points = points.iter().sum::<f64>();
    let mut shares: Vec<i64> =
        points.iter().map(|own| ((total as f64 * own / all_points).round() as i64).max(1)).collect();
    loop {
        let step = (total - shares.iter().sum::<i64>()).signum();
        // The one with the best claim gains a credit, or the one with the worst loses one.
        let claim = |index: usize| step as f64 * points[index] / (shares[index] as f64 + step as f64 / 2.0);
        let movable = (0..shares.len()).filter(|&index| step != 0 && shares[index] + step >= 1);
        let Some(moved) = movable.max_by(|&a, &b| claim(a).total_cmp(&claim(b))) else { return shares };
        shares[moved] += step;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::Generator;

    #[test]
    fn credits_follow_points() {
        assert_eq!(share_out(12, &[30.0, 20.0, 10.0]), [6, 4, 2]);
        assert_eq!(share_out(6, &[9.0, 4.4, 4.6, 0.0]), [3, 1, 1, 1]);
        assert_eq!(share_out(0, &[9.0, 1.0]), [1, 1]);
    }

    #[test]
    fn the_total_is_kept_and_the_better_is_never_cheaper() {
        let mut dice = Generator::new(1);
        for _ in 0..2000 {
            let mut points: Vec<f64> = (0..1 + dice.index(8)).map(|_| f64::from(dice.fraction()).powi(3)).collect();
            points.sort_by(f64::total_cmp);
            let total = (points.len() + dice.index(40)) as i64;
            let shares = share_out(total, &points);
            assert!(
                shares.iter().sum::<i64>() == total && shares[0] >= 1 && shares.is_sorted(),
                "{points:?} {shares:?}"
            );
        }
    }
}
