//! Which part of a large board is shown.

use crate::board::{Cell, Direction, Extent, Spot, Window};
use crate::picture::Picture;
use crate::state::Seat;

/// It stays put until the play comes near the edge of what it shows.
#[derive(Clone, Default)]
pub struct Camera {
    centre: Option<Spot>,
    /// The cells that it last followed, so that `pan` holds until the next move.
    followed: Vec<Cell>,
}

impl Camera {
    pub(super) fn aim(&mut self, centre: Spot, picture: &Picture) {
        *self = Self { centre: Some(centre), followed: picture.cues.focus.clone() };
    }

    /// Moves by that many cells, or by half of what is shown.
    pub(super) fn pan(&mut self, picture: &Picture, size: Extent, way: Direction, cells: Option<i32>) {
        let centre = self.frame(picture, size).centre();
        self.aim(centre.moved(way, cells.map_or(size.halved(), Extent::square)), picture);
    }

    /// The window of that size to show now. Before any move it has the viewer's pieces, and as many others as fit.
    pub(super) fn frame<'a>(&mut self, picture: &'a Picture, size: Extent) -> Window<'a> {
        let grid = picture.grid();
        let focus = &picture.cues.focus;
        let mut window =
            Window::new(grid, picture.shown.bounds, self.centre.unwrap_or(picture.shown.bounds.middle()), size);
        if self.centre.is_none() {
            let own = picture
                .view
                .viewer
                .filter(|&seat| seat != Seat::WATCHER)
                .map(|seat| picture.state().pieces.cells_of(seat));
            let own = own.into_iter().flat_map(|own| own.nth(own.len() / 2).into_iter().chain(own.iter()));
            window = window.following(&own.chain(picture.state().pieces.occupied().iter()).collect::<Vec<_>>());
        }
        if *focus != self.followed {
            window = window.following(focus);
        }
        self.aim(window.centre(), picture);
        window
    }
}
