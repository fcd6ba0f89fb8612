//! Which part of a large board is shown.

use crate::board::{Cell, Direction, Extent, Spot, Window};
use crate::picture::Picture;

/// It stays put until the play comes near the edge of what it shows.
#[derive(Clone, Copy, Default)]
pub struct Camera {
    centre: Option<Spot>,
    /// The last move that it followed, so that `pan` holds until the next one.
    followed: Option<Cell>,
}

impl Camera {
    pub(super) fn aim(&mut self, centre: Spot, picture: &Picture) {
        *self = Self { centre: Some(centre), followed: picture.focus };
    }

    /// Moves by that many cells, or by half of what is shown.
    pub(super) fn pan(&mut self, picture: &Picture, size: Extent, way: Direction, cells: Option<i32>) {
        let centre = self.frame(picture, size).centre();
        self.aim(centre.moved(way, cells.map_or(size.halved(), Extent::square)), picture);
    }

    /// The window of that size to show now. At first it is on the last move, or else among the viewer's pieces.
    pub(super) fn frame<'a>(&mut self, picture: &'a Picture, size: Extent) -> Window<'a> {
        let grid = picture.grid();
        let own = picture.view.viewer.map(|seat| picture.state().pieces.cells_of(seat));
        let first = picture.focus.or(own.and_then(|own| own.nth(own.len() / 2)));
        let mut centre = self.centre.or(first.map(|cell| grid.spot(cell))).unwrap_or(grid.extent().middle());
        if let Some(target) = picture.focus.filter(|_| picture.focus != self.followed) {
            centre = Window::follow(centre, size, grid.spot(target));
        }
        let window = Window::new(grid, centre, size);
        self.aim(window.centre(), picture);
        window
    }
}
