//! What must be true of every kind of board, on every small size.

use std::collections::BTreeSet;

use super::*;

/// Each shape in each size up to 6×6, and in one that is too large for bits; whole, and with holes.
fn boards() -> impl Iterator<Item = Grid> {
    let shapes = Tiling::NAMES
        .into_iter()
        .flat_map(|(_, tiling)| Wrap::NAMES.map(|(_, wrap)| Shape { tiling, wrap, skips_i: false }));
    let sizes = || (1..=6).flat_map(|columns| (1..=6).map(move |rows| (columns, rows))).chain([(13, 10)]);
    let sized = shapes.flat_map(move |shape| sizes().map(move |(columns, rows)| (shape, Extent { columns, rows })));
    sized.flat_map(|(shape, extent)| [u32::MAX, 7].map(|every| Grid::new(extent, shape, 1, |cell| cell.0 % every == 5)))
}

fn whole_boards() -> impl Iterator<Item = Grid> {
    boards().filter(|grid| grid.holes().next().is_none())
}

fn each_cell(boards: impl Iterator<Item = Grid>, test: impl Fn(&Grid, Cell)) {
    for grid in boards {
        println!("{} {:?}", grid.extent(), grid.shape());
        for cell in grid.cells().iter() {
            test(&grid, cell);
        }
    }
}

/// The number of steps from neighbour to neighbour that each cell is away.
fn steps_from(grid: &Grid, start: Cell) -> Vec<i32> {
    let mut steps = vec![-1; grid.area()];
    let mut waiting = std::collections::VecDeque::from([start]);
    steps[start.index()] = 0;
    while let Some(cell) = waiting.pop_front() {
        for next in grid.neighbours(cell) {
            if steps[next.index()] < 0 {
                steps[next.index()] = steps[cell.index()] + 1;
                waiting.push_back(next);
            }
        }
    }
    steps
}

#[test]
fn a_step_and_its_opposite_cancel() {
    each_cell(boards(), |grid, cell| {
        for &step in grid.tiling().neighbours().iter().chain(&[Offset::new(1, 2), Offset::new(-7, 3)]) {
            if let Some(next) = grid.step(cell, step) {
                assert_ne!(next, cell);
                assert_eq!(grid.step(next, step.reversed()), Some(cell));
            }
        }
    });
}

#[test]
fn distance_is_symmetric_and_counts_the_fewest_steps() {
    each_cell(whole_boards(), |grid, cell| {
        let steps = steps_from(grid, cell);
        for other in grid.cells().iter() {
            assert_eq!(grid.distance(cell, other), steps[other.index()]);
            assert_eq!(grid.distance(other, cell), steps[other.index()]);
        }
    });
}

#[test]
fn an_area_has_each_cell_within_its_radius_once_and_one_number_for_each() {
    each_cell(boards(), |grid, centre| {
        for radius in [0, 1, 2, 3, 7] {
            let mut near: Vec<Cell> =
                grid.cells().iter().filter(|&cell| grid.distance(centre, cell) <= radius).collect();
            assert_eq!(grid.around(centre, radius).collect::<Vec<_>>(), near);
            let numbers = 0..Grid::most_around(radius) as i32;
            let mut numbered: Vec<Cell> =
                numbers.filter_map(|number| grid.nth_around(centre, radius, number)).collect();
            numbered.sort();
            near.retain(|&cell| cell != centre);
            assert_eq!(numbered, near);
        }
        assert_eq!(grid.neighbours(centre).count() + 1, grid.around(centre, 1).count());
    });
}

#[test]
fn a_ray_repeats_no_cell_and_stops_only_at_an_edge_a_hole_or_its_start() {
    each_cell(boards(), |grid, start| {
        for &step in grid.tiling().neighbours() {
            let ray: Vec<Cell> = grid.ray(start, step).take(grid.area() + 1).collect();
            let distinct: BTreeSet<Cell> = ray.iter().copied().chain([start]).collect();
            assert_eq!(distinct.len(), ray.len() + 1);
            assert!(ray.len() <= grid.longest_ray() as usize);
            assert!(grid.step(*ray.last().unwrap_or(&start), step).is_none_or(|next| next == start));
            assert!((1..).zip(&ray).all(|(steps, &cell)| grid.steps_between(start, cell, step) == Some(steps)));
        }
    });
}

#[test]
fn the_direction_to_a_cell_is_the_shortest_straight_way_there() {
    each_cell(whole_boards().filter(|grid| grid.area() < 40), |grid, from| {
        for to in grid.cells().iter() {
            let rays = grid.tiling().neighbours().iter();
            let fewest = rays.filter_map(|&step| grid.ray(from, step).position(|cell| cell == to)).min();
            assert_eq!(grid.between(from, to).map(Iterator::count), fewest);
        }
    });
}

#[test]
fn hexagons_have_their_directions_as_drawn() {
    let shape = Shape { tiling: Tiling::Hex, ..Shape::default() };
    let grid = Grid::new(Extent::square(3), shape, 1, |_| false);
    let middle = grid.parse("b2").unwrap();
    let canvas = Canvas(&grid);
    let expected = [
        ("ne", "b3", 1, -1),
        ("e", "c2", 1, 0),
        ("se", "c1", 1, 1),
        ("sw", "b1", -1, 1),
        ("w", "a2", -1, 0),
        ("nw", "a3", -1, -1),
    ];
    for (way, name, right, down) in expected {
        let next = grid.step(middle, Tiling::Hex.offset(Direction::parse(way).unwrap()).unwrap()).unwrap();
        let from = canvas.centre(middle);
        let to = canvas.centre(next);
        assert_eq!((&*grid.name(next), (to.x - from.x).signum(), (to.y - from.y).signum()), (name, right, down));
        assert_eq!(canvas.sides_between(middle, next).len(), 1);
    }
}
