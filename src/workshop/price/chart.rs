//! Worth plotted against price, as SVG.

use super::appraisal::Appraisal;
use crate::base::text;
use crate::workshop::lab::plot::{Axis, GREY, Plot, TEAL};
use crate::workshop::lab::plots::{BELOW, BESIDE};
use crate::workshop::lab::statistics::Estimate;

/// In pixels.
const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 420.0;
const LABEL_HEIGHT: f64 = 17.0;
const BAR_SPACING: f64 = 9.0;

/// With a `rate`, a line shows the worth that is fair at each price. It is empty if no worth was measured.
pub fn worth_against_price(appraisals: &[Appraisal], rate: Option<f64>) -> String {
    let mut measured: Vec<(&str, i64, Estimate)> = (appraisals.iter().filter(|appraisal| !appraisal.depends_on_bot))
        .filter_map(|Appraisal { ware, worth, .. }| Some((ware.name.as_str(), ware.price, worth.trusted_gain()?)))
        .collect();
    measured.sort_by(|a, b| a.1.cmp(&b.1).then(b.2.points.total_cmp(&a.2.points)));
    let Some(&(_, dearest, _)) = measured.last() else { return String::new() };
    let right = 1.4 * dearest.max(1) as f64;
    let low = measured.iter().fold(0.0, |low, (.., gain)| (gain.points - gain.margin).min(low));
    let high = measured.iter().fold(1.0, |high, (.., gain)| (gain.points + gain.margin).max(high));
    let label = &|value: &f64| if value.fract() == 0.0 { format!("{:.0}", value + 0.0) } else { String::new() };
    let x = Axis { values: 0.0..right, pixels: BESIDE..WIDTH - 10.0, title: "price, in credits", most_ticks: 7, label };
    let title = "worth, in points of win rate";
    let y = Axis { values: 1.1 * low..1.1 * high, pixels: HEIGHT - BELOW..10.0, title, most_ticks: 8, label };

    let mut plot = Plot::new(WIDTH, HEIGHT);
    plot.axes(&x, &y);
    if let Some(rate) = rate {
        let end = right.min(1.1 * high / rate);
        plot.line(&[(x.at(0.0), y.at(0.0)), (x.at(end), y.at(end * rate))], GREY, 1.0);
    }
    // Those of one price stand side by side, with their names in a column to the right.
    for alike in measured.chunk_by(|a, b| a.1 == b.1) {
        let left = x.at(alike[0].1 as f64);
        let names_left = left + BAR_SPACING * alike.len() as f64 + 6.0;
        let mut free_from = f64::MIN;
        for (place, &(name, _, Estimate { points, margin })) in (0..).zip(alike) {
            let pixel = |worth: f64| (left + BAR_SPACING * f64::from(place), y.at(worth));
            let names_height = y.at(points).max(free_from);
            plot.line(&[pixel(points), (names_left - 2.0, names_height)], GREY, 0.5);
            plot.interval([points - margin, points, points + margin].map(pixel), TEAL);
            plot.text((names_left, names_height), &text::one_line(name, 16));
            free_from = names_height + LABEL_HEIGHT;
        }
    }
    plot.svg()
}
