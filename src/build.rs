//! Scripts, variants and the stock's scenarios are built into the binary, so a change to them calls for a new build.
//!
//! It also names the release by a digest of its source, since bots may play differently after any change to that.

use std::path::Path;
use std::{fs, io};

/// FNV-1a, which is the same with every compiler. Line endings are left out, as they differ between checkouts.
fn digest(path: &Path, so_far: u64) -> io::Result<u64> {
    if path.is_dir() {
        let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        entries.retain(|path| path.is_dir() || path.extension().is_some_and(|own| own == "rs" || own == "lua"));
        entries.sort();
        return entries.iter().try_fold(so_far, |so_far, entry| digest(entry, so_far));
    }
    let bytes = fs::read(path)?.into_iter().filter(|&byte| byte != b'\r');
    Ok(bytes.fold(so_far, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
}

fn main() -> io::Result<()> {
    for folder in ["scripts", "variants", "src", "tests/scenarios/stock"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    println!("cargo::rustc-env=SOURCE_DIGEST={:016x}", digest(Path::new("src"), 0xcbf2_9ce4_8422_2325)?);
    Ok(())
}
