//! What somebody is told who follows a game from a page or a socket, whether a host has the table or a browser does.
//!
//! A `feed` finds what is new in one view, and the `company` says who is at the table. `answers` has what a page asks
//! in order to draw. The `asides` travel with the news, and are no part of the game.

pub mod answers;
pub mod asides;
pub mod company;
pub mod feed;
