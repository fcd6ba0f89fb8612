//! Who knows what: the questions that are put to a `perspective`, and the copies that have the secrets erased.

pub mod changing_seats;
pub mod copier;
pub mod disclosure;
pub mod inventory;
pub mod parcel;
pub mod perspective;
pub mod trial;
pub mod veiling;
pub mod view;
pub mod wording;
