//! Legal moves at random, without listing them all. Bots and `bench` spend most of their time here.

pub mod journeys;
pub mod playouts;
pub mod sampler;
