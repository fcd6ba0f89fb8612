pub mod experiment;
pub mod means;
pub mod mirror;
pub mod notes;
pub mod observer;
pub mod position;
