//! Scripts, variants and the stock's scenarios are built into the binary, so a change to them calls for a new build.
//!
//! It also names the release by a digest of its source, since bots may play differently after any change to that.

use std::hash::Hasher;
use std::path::Path;
use std::{fs, io};

use fnv::FnvHasher;

/// Line endings are left out, as they differ between checkouts.
fn hash_sources(path: &Path, hasher: &mut FnvHasher) -> io::Result<()> {
    if path.is_dir() {
        let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        for entry in entries {
            hash_sources(&entry, hasher)?;
        }
    } else if path.extension().is_some_and(|own| own == "rs" || own == "lua") {
        let mut bytes = fs::read(path)?;
        bytes.retain(|&byte| byte != b'\r');
        hasher.write(&bytes);
    }
    Ok(())
}

fn main() -> io::Result<()> {
    for folder in ["scripts", "variants", "src", "tests/scenarios/stock"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    let mut hasher = FnvHasher::default();
    hash_sources(Path::new("src"), &mut hasher)?;
    println!("cargo::rustc-env=SOURCE_DIGEST={:016x}", hasher.finish());
    Ok(())
}
