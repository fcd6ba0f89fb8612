//! The quick mechanics agree with plain walks, on every kind of board.

use std::collections::BTreeSet;
use std::rc::Rc;

use houserules::internals::base::Cancel;
use houserules::internals::board::{Cell, Tiling, Wrap};
use houserules::internals::engine::Engine;
use houserules::internals::mechanics::lines::{self, OpenLines};
use houserules::internals::mechanics::{Traveller, flanking, groups, paths};
use houserules::internals::state::{Generator, Perspective, Seat, SeatSet, State, placing};
use houserules::internals::variant::Recipe;

const FIRST: Seat = Seat(0);
const POSITIONS_ON_EACH_BOARD: u64 = 6;

const GAME: &str = r#"
define {
  name = "sampler", seats = { "a", "b", "c" },
  options = { size = "1x1", grid = "square", wrap = "none" },
  board = function(options)
    local regions = { low = function(_, row) return row == 1 end, high = function(_, row, _, rows) return row == rows end }
    return { grid = options.grid, wrap = options.wrap, regions = regions }
  end,
}
for name, patterns in pairs {
  slider = { slide("any"):capturing(), step("forward") },
  flier = { slide("orthogonal"):over("pieces"), slide({ 1, 2 }):from("low") },
  hopper = { hop("any"):over("enemy"), hop("sideways"):range(2, 9):capturing() },
} do
  piece { name = name, moves = patterns, attacks = patterns }
end
move { name = "wait" }
"#;

/// Runs `test` on random positions, some crowded and some nearly empty.
fn each_position(test: impl Fn(&Engine, Perspective)) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sampler.lua"), GAME).unwrap();
    let shapes = Tiling::NAMES.iter().flat_map(|(grid, _)| Wrap::NAMES.map(|(wrap, _)| (grid, wrap)));
    for ((grid, wrap), size) in
        shapes.flat_map(|shape| ["1x4", "2x2", "3x3", "4x4", "5x3", "4x6", "13x10"].map(|size| (shape, size)))
    {
        let set = vec![format!("grid={grid}"), format!("wrap={wrap}"), format!("size={size}")];
        let recipe = Recipe { set, ..Recipe::named("./sampler.lua") };
        let engine = Engine::load(&recipe, folder.path(), &Cancel::default()).unwrap();
        for seed in 0..POSITIONS_ON_EACH_BOARD {
            println!("{recipe}, seed {seed}");
            let mut state = State::new(Rc::clone(engine.schema()), 0);
            let mut dice = Generator::new(seed);
            for cell in engine.schema().grid.cells().iter() {
                if dice.below(POSITIONS_ON_EACH_BOARD) <= seed {
                    let owner = Some(Seat([0, 0, 0, 1, 1, 2][dice.index(6)]));
                    placing::put(&mut state, cell, owner, dice.below(3) as u8).unwrap();
                }
            }
            test(&engine, state.seen_by(None));
        }
    }
}

/// Every straight stretch of so many different cells.
fn stretches(seen: Perspective, length: usize) -> BTreeSet<BTreeSet<Cell>> {
    let grid = seen.grid();
    let from = |first| {
        let along = move |&axis| [first].into_iter().chain(grid.ray(first, axis)).take(length).collect::<BTreeSet<_>>();
        grid.tiling().axes().iter().map(along)
    };
    grid.cells().iter().flat_map(from).filter(|cells| cells.len() == length).collect()
}

#[test]
fn every_line_is_found() {
    each_position(|_, seen| {
        for length in 2..=5 {
            let all = stretches(seen, length);
            let count =
                |cells: &BTreeSet<Cell>, owner| cells.iter().filter(|&&cell| seen.owner_at(cell) == owner).count();
            let has_line = |&seat: &Seat| all.iter().any(|cells| count(cells, Some(seat)) == length);
            let makers: SeatSet = seen.schema().all_seats().iter().filter(has_line).collect();
            assert_eq!(lines::newly_made(seen.state, length, None), makers, "{length}");

            let is_open = |cells: &BTreeSet<Cell>| {
                count(cells, Some(FIRST)) > 0 && count(cells, Some(FIRST)) + count(cells, None) == length
            };
            let open = OpenLines::new(seen, None, FIRST, None, length);
            let found: Vec<BTreeSet<Cell>> =
                open.fullest_first().map(|(gaps, taken)| gaps.into_iter().chain(taken).collect()).collect();
            let wanted: BTreeSet<_> = all.iter().filter(|cells| is_open(cells)).cloned().collect();
            assert_eq!(found.iter().cloned().collect::<BTreeSet<_>>(), wanted, "{length}");
            // On a board that is narrower, two ways may run through the same cells.
            let extent = seen.grid().extent();
            assert!(found.len() == wanted.len() || extent.columns.min(extent.rows) < 3, "{length}");
        }
    });
}

#[test]
fn every_flank_is_found() {
    each_position(|_, seen| {
        let grid = seen.grid();
        for cell in seen.state.pieces.free().iter() {
            let mut wanted = BTreeSet::new();
            for &step in grid.tiling().neighbours() {
                let is_rivals = |&cell: &Cell| seen.owner_at(cell).is_some_and(|owner| owner != FIRST);
                let run: Vec<Cell> = grid.ray(cell, step).take_while(is_rivals).collect();
                if grid.ray(cell, step).nth(run.len()).is_some_and(|end| seen.owner_at(end) == Some(FIRST)) {
                    wanted.extend(run);
                }
            }
            let mut flanked = flanking::flanked(seen, cell, FIRST).to_vec();
            flanked.sort();
            assert_eq!(flanking::flanks(seen, cell, FIRST), !wanted.is_empty());
            assert_eq!(flanked, Vec::from_iter(wanted));
        }
    });
}

fn plain_group(seen: Perspective, start: Cell) -> BTreeSet<Cell> {
    let mut group = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(cell) = waiting.pop() {
        if seen.owner_at(cell) == seen.owner_at(start) && group.insert(cell) {
            waiting.extend(paths::beside(seen, cell));
        }
    }
    group
}

#[test]
fn groups_liberties_and_connections_are_found() {
    each_position(|_, seen| {
        let regions = [0, 1].map(|index| &seen.schema().regions[index].cells);
        let mut connected = SeatSet::NONE;
        for cell in seen.grid().cells().iter() {
            let group = plain_group(seen, cell);
            let beside = group.iter().flat_map(|&cell| paths::beside(seen, cell));
            let liberties: BTreeSet<Cell> =
                beside.filter(|next| seen.seems_empty(*next) && !group.contains(next)).collect();
            assert_eq!(groups::group(seen, cell).iter().collect::<BTreeSet<_>>(), group);
            assert_eq!(groups::liberties(seen, cell).iter().collect::<BTreeSet<_>>(), liberties);
            assert_eq!(groups::has_liberty(seen, cell), !liberties.is_empty());
            if regions.iter().all(|region| group.iter().any(|&cell| region.contains(cell))) {
                connected = connected.union(SeatSet::of(seen.owner_at(cell)));
            }
        }
        assert_eq!(groups::newly_connected(seen.state, |_| regions), connected);
        let mut edited = seen.state.clone();
        edited.clear_traces();
        edited.order.turn.unjudged = true;
        assert_eq!(groups::newly_connected(&edited, |_| regions), connected);
    });
}

#[test]
fn a_pattern_lists_tests_and_samples_the_same_cells_and_is_seen_from_each_of_them() {
    each_position(|engine, seen| {
        let reaches = &engine.rules().reaches;
        for piece in seen.pieces(None).step_by(1 + seen.grid().area() / 20) {
            let who = Traveller::Piece(piece);
            let from = seen.state.pieces[piece].cell.unwrap();
            for reach in [&reaches.moves, &reaches.attacks] {
                let patterns = reach.of(seen, piece).unwrap();
                let cells = || seen.grid().cells().iter();
                let tested: Vec<Cell> = cells().filter(|&to| patterns.reaches(seen, who, from, to)).collect();
                let mut picked: Vec<Cell> =
                    (0..patterns.slots()).filter_map(|slot| patterns.pick(seen, who, from, slot)).collect();
                let mut listed = Vec::new();
                patterns.each(seen, who, from, |to| listed.push(to));
                let covered = cells().filter(|&to| reach.first_covering(seen, to, |found| found == piece).is_some());
                listed.sort();
                picked.sort();
                assert!(!tested.contains(&from));
                assert_eq!([&listed, &picked, &covered.collect()], [&tested; 3]);
            }
        }
    });
}
