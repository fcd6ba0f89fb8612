//! A picture of a piece that shows its patterns: a pip for each cell that it reaches, and an arrow for each slide.

use maud::html;

use crate::board::Tiling;
use crate::mechanics::Ray;
use crate::state::SeatSpec;

/// The picture is 100 wide, round its centre. The furthest pips are this far out.
const REACH: f64 = 34.0;
/// So many cells are drawn each way, unless a leap goes further. A longer ray is an arrow.
const LEAST_RADIUS: i32 = 2;
const INK: &str = "#fff";

pub fn draw(tiling: Tiling, seat: &SeatSpec, rays: &[Ray]) -> String {
    let way = |ray: &Ray| tiling.as_drawn(ray.step_for(seat));
    let length = |ray: &Ray| way(ray).0.abs().max(way(ray).1.abs());
    let radius = rays.iter().map(|ray| length(ray) * f64::from(ray.least)).fold(f64::from(LEAST_RADIUS), f64::max);
    let pitch = REACH / radius;
    let fitting = |ray: &Ray| (radius / length(ray)) as u32;
    let (slides, leaps): (Vec<&Ray>, Vec<&Ray>) = rays.iter().partition(|ray| ray.most > fitting(ray));
    let tenths = |length: f64| format!("{length:.1}");
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100" {
            rect x="-47" y="-45" width="94" height="94" rx="14" fill="#0005" {}
            rect x="-47" y="-48" width="94" height="94" rx="14" fill="currentColor" stroke="#000a" stroke-width="2" {}
            g fill=(INK) stroke="#0007" {
                @for ray in leaps {
                    @let (right, down) = way(ray);
                    @for steps in (ray.least..=ray.most).map(f64::from) {
                        circle cx=(tenths(right * steps * pitch)) cy=(tenths(down * steps * pitch))
                            r=(tenths(pitch / 3.0)) {}
                    }
                }
                @for ray in slides {
                    @let (right, down) = way(ray);
                    @let neck = tenths(REACH * right.hypot(down) / length(ray) - 5.0);
                    path d={ "M17 -2.5H" (neck) "v-5l12 7.5l-12 7.5v-5H17z" }
                        transform={ "rotate(" (tenths(down.atan2(right).to_degrees())) ")" } {}
                }
            }
        }
    };
    picture.into_string()
}
