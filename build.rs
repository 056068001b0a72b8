//! Names this build, so that a record can be traced to its code and a checkpoint to its writer.

use std::path::Path;
use std::process::Command;

fn main() -> std::io::Result<()> {
    let mut digest = crc32fast::Hasher::new();
    for input in ["src", "Cargo.lock"].map(Path::new).into_iter().filter(|path| path.exists()) {
        println!("cargo::rerun-if-changed={}", input.display());
        absorb(input, &mut digest)?;
    }
    let version = env!("CARGO_PKG_VERSION");
    let commit = commit().map_or(String::new(), |commit| format!(" commit {commit}"));
    println!("cargo::rustc-env=REVLIST_BUILD={version}{commit} source {:08x}", digest.finalize());
    Ok(())
}

fn absorb(path: &Path, digest: &mut crc32fast::Hasher) -> std::io::Result<()> {
    if path.is_file() {
        return std::fs::read(path).map(|bytes| digest.update(&bytes));
    }
    let entries = path.read_dir()?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().try_for_each(|path| absorb(path, digest))
}

/// The checked-out commit, marked if the sources differ from it. A package has none.
fn commit() -> Option<String> {
    let git = |arguments: &[&str]| {
        let output = Command::new("git").arg("--git-dir=.git").args(arguments).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_string())
    };
    let changes = git(&["status", "--porcelain", "src", "Cargo.lock"])?;
    let mark = if changes.is_empty() { "" } else { "-modified" };
    Some(git(&["rev-parse", "--short", "HEAD"])? + mark)
}
