//! The folders that `tests/harness` reaches into. Tests inside the crate would have it compiled a second time.

pub mod base {
    pub use crate::base::*;
}

pub mod board {
    pub use crate::board::*;
}

pub mod bots {
    pub use crate::bots::*;
}

pub mod engine {
    pub use crate::engine::*;
}

pub mod front {
    pub use crate::front::*;
}

pub mod mechanics {
    pub use crate::mechanics::*;
}

pub mod picture {
    pub use crate::picture::*;
}

pub mod record {
    pub use crate::record::*;
}

pub mod render {
    pub use crate::render::*;
}

pub mod rules {
    pub use crate::rules::*;
}

pub mod state {
    pub use crate::state::*;
}

pub mod table {
    pub use crate::table::*;
}

pub mod variant {
    pub use crate::variant::*;
}

pub mod workshop {
    pub use crate::workshop::*;
}
