//! Worth plotted against price, as SVG.

use plotters::prelude::*;

use super::appraisal::Appraisal;
use crate::base::text;
use crate::workshop::lab::plots::{FONT, GREY, MESH, TEAL, plot};
use crate::workshop::lab::statistics::Estimate;

/// In pixels.
const LABEL_HEIGHT: i32 = 17;
const BAR_SPACING: i32 = 9;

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
    plot((600, 420), |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(10)
            .x_label_area_size(48)
            .y_label_area_size(56)
            .build_cartesian_2d(0.0..right, 1.1 * low..1.1 * high)?;
        let whole = |value: &f64| if value.fract() == 0.0 { format!("{:.0}", value + 0.0) } else { String::new() };
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(MESH)
            .x_labels(7)
            .y_labels(8)
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .x_desc("price, in credits")
            .y_desc("worth, in points of win rate")
            .label_style(FONT)
            .draw()?;
        if let Some(rate) = rate {
            let end = right.min(1.1 * high / rate);
            chart.draw_series(LineSeries::new([(0.0, 0.0), (end, end * rate)], GREY))?;
        }
        // Those of one price stand side by side, with their names in a column to the right.
        for alike in measured.chunk_by(|a, b| a.1 == b.1) {
            let mut free_from = i32::MIN;
            for (place, &(name, price, Estimate { points, margin })) in (0..).zip(alike) {
                let pixel = |worth: f64| chart.backend_coord(&(price as f64, worth));
                let (left, y) = pixel(points);
                let x = left + BAR_SPACING * place;
                area.draw(&PathElement::new([(x, pixel(points - margin).1), (x, pixel(points + margin).1)], TEAL))?;
                area.draw(&Circle::new((x, y), 4, TEAL.filled()))?;
                let label = (left + BAR_SPACING * alike.len() as i32 + 6, (y - 6).max(free_from));
                area.draw(&PathElement::new([(x, y), (label.0 - 2, label.1 + 6)], GREY.mix(0.5)))?;
                area.draw(&Text::new(text::one_line(name, 16), label, FONT))?;
                free_from = label.1 + LABEL_HEIGHT;
            }
        }
        Ok(())
    })
}
