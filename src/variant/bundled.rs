//! The scripts and variants that are built into the program.

use include_dir::{Dir, include_dir};

pub(super) static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
pub(super) static VARIANTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/variants");

/// The text of a file that is built in, by a key such as `scripts/specials/NAME.lua`.
pub fn bundled(key: &str) -> Option<&'static str> {
    match key.split_once('/')? {
        ("scripts", rest) => SCRIPTS.get_file(rest)?.contents_utf8(),
        ("variants", rest) => VARIANTS.get_file(rest)?.contents_utf8(),
        _ => None,
    }
}
