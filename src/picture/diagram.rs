//! Where a kind of piece moves, attacks and protects, as small boards with the piece in the middle.

use serde::Serialize;

use crate::base::text;
use crate::board::{Cell, Direction, Extent, Grid, Offset, Shape, Window};
use crate::mechanics::{Heading, Hurdle, Ray, Reaches};
use crate::state::{Data, Kind, KindId, Schema, Seat};

/// How many cells are drawn each way from the piece: at least, for a slide, and at most.
const LEAST_RADIUS: i32 = 2;
const SLIDE_RADIUS: i32 = 3;
const MOST_RADIUS: i32 = 7;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Sign {
    /// It is too far for a diagram of hexagons.
    Outside,
    Nothing,
    Piece,
    Reached,
    /// These three are for moves that do not end just anywhere, or not always.
    OnlyEmpty,
    OnlyEnemy,
    Sometimes,
}

#[derive(PartialEq, Serialize)]
pub struct Diagram {
    /// `moves`, `attacks` or `protects`.
    pub title: &'static str,
    /// From the top down, each with how many half cells it stands to the right.
    pub rows: Vec<(usize, Vec<Sign>)>,
    /// What the picture cannot show, in sentences.
    pub notes: Vec<String>,
}

/// One for each sort of pattern that the kind has, as this seat's piece would face.
pub fn all_of(schema: &Schema, reaches: &Reaches, kind: KindId, seat: Seat) -> Vec<Diagram> {
    let sorts = [("moves", &reaches.moves), ("attacks", &reaches.attacks), ("protects", &reaches.protects)];
    let rays = sorts
        .into_iter()
        .map(|(title, reach)| (title, reach.of_kind(kind).rays()))
        .filter(|(_, rays)| !rays.is_empty());
    if schema.grid.points().is_some() {
        return rays
            .map(|(title, _)| Diagram { title, rows: Vec::new(), notes: vec![format!("It {title} along one link.")] })
            .collect();
    }
    let shape = Shape { tiling: schema.grid.tiling(), ..Shape::default() };
    let paper = Grid::new(Extent::square(2 * MOST_RADIUS + 1), shape, 1, |_| false);
    let Some(centre) = paper.at(paper.extent().middle()) else { return Vec::new() };
    let drawing = Drawing { schema, kind: schema.kind(kind), seat, paper, centre };
    rays.map(|(title, rays)| drawing.draw(title, rays)).collect()
}

struct Drawing<'a> {
    schema: &'a Schema,
    kind: &'a Kind,
    seat: Seat,
    /// An empty board with no edge near.
    paper: Grid,
    centre: Cell,
}

impl Drawing<'_> {
    fn draw(&self, title: &'static str, rays: &[Ray]) -> Diagram {
        let radius = rays.iter().map(|ray| self.radius_for(ray)).fold(LEAST_RADIUS, i32::max);
        let window =
            Window::new(&self.paper, self.paper.bounds(), self.paper.spot(self.centre), Extent::square(2 * radius + 1));
        let sign = |cell: Option<Cell>| match cell {
            Some(cell) if cell == self.centre => Sign::Piece,
            Some(cell) if self.paper.distance(self.centre, cell) <= radius => self.sign_on(cell, rays),
            _ => Sign::Outside,
        };
        let row = |row| (window.lean(row), window.row(row).map(|(_, cell)| sign(cell)).collect());
        let notes = text::distinct(rays.iter().flat_map(|ray| self.notes_on(title, ray, radius)));
        Diagram { title, rows: window.rows_from_top().map(row).collect(), notes }
    }

    fn facing(&self, index: usize) -> Option<Direction> {
        let Data::Plain(start) = &self.kind.values[index] else { return None };
        start.text().and_then(Direction::parse)
    }

    fn step(&self, ray: &Ray) -> Option<Offset> {
        match ray.heading {
            Heading::Compass => Some(ray.offset),
            Heading::Forward => Some(self.schema.seat(self.seat).ahead.turn(ray.offset)),
            Heading::Facing(index) => self.paper.tiling().offset(self.facing(index)?),
        }
    }

    fn landings(&self, ray: &Ray) -> Vec<Cell> {
        let cells = self.step(ray).into_iter().flat_map(|step| self.paper.ray(self.centre, step));
        cells.take(ray.most as usize).skip((ray.least as usize).saturating_sub(1)).collect()
    }

    fn radius_for(&self, ray: &Ray) -> i32 {
        let distances: Vec<i32> = self.landings(ray).iter().map(|&to| self.paper.distance(self.centre, to)).collect();
        let (Some(&nearest), Some(&furthest)) = (distances.first(), distances.last()) else { return 0 };
        furthest.min(nearest.max(SLIDE_RADIUS))
    }

    fn sign_on(&self, cell: Cell, rays: &[Ray]) -> Sign {
        let (sure, conditional): (Vec<_>, Vec<_>) =
            rays.iter().filter(|ray| self.landings(ray).contains(&cell)).partition(|ray| ray.start.is_none());
        match (sure.iter().any(|ray| ray.onto_empty), sure.iter().any(|ray| ray.onto_enemy)) {
            (true, true) => Sign::Reached,
            (true, false) => Sign::OnlyEmpty,
            (false, true) => Sign::OnlyEnemy,
            (false, false) if conditional.is_empty() => Sign::Nothing,
            (false, false) => Sign::Sometimes,
        }
    }

    fn notes_on(&self, title: &str, ray: &Ray, radius: i32) -> Vec<String> {
        let is_leap = !self.step(ray).is_none_or(|step| self.paper.tiling().neighbours().contains(&step));
        let is_cut_short = self.landings(ray).last().is_none_or(|&to| self.paper.distance(self.centre, to) > radius);
        let range = match ray.most {
            most if most > 1 && most >= self.schema.grid.longest_ray() => Some("at any distance".into()),
            most if is_cut_short && most > 1 => Some(format!("up to {most} steps away")),
            _ => is_cut_short.then(|| "further than is drawn".into()),
        };
        let way = match ray.hurdle {
            Some(Hurdle::Any) => Some("by hopping over one piece"),
            Some(Hurdle::Enemy) => Some("by hopping over one enemy"),
            None if is_leap || (ray.most > 1 && ray.over_pieces) => Some("over any piece between"),
            None => (ray.most > 1).then_some("unless a piece is between"),
        };
        let manner = text::join(range.into_iter().chain(way.map(String::from)), ", ");
        let mut notes = Vec::new();
        if self.kind.size != Extent::ONE {
            notes.push(format!("It covers {} cells, and one of them is drawn.", self.kind.size));
        }
        if let Some(start) = &ray.start {
            let region = start.regions.get(self.seat.index()).map(|&region| self.schema.regions[region].title());
            notes.extend(region.map(|region| format!("Some of these cells it reaches only from {region}.")));
            if start.must_be_unmoved {
                notes.push("Some of these cells it reaches only on its first move.".into());
            }
        } else if !manner.is_empty() {
            notes.push(format!("It {title} {manner}."));
        }
        notes.extend(match ray.heading {
            Heading::Compass => None,
            Heading::Forward => Some(format!("It is drawn as {}'s piece.", self.schema.seat(self.seat).title)),
            Heading::Facing(index) => self.facing(index).map(|way| format!("It is drawn facing {}.", way.name())),
        });
        notes
    }
}
