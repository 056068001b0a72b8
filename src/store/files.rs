//! Reading files that may be absent, and writing files that must be whole.

use crate::text::normalise;
use crate::{Error, Result};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

pub fn tolerate_absence<T>(result: std::io::Result<T>) -> std::io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// The text of a file, which is empty unless it is UTF-8, or `None` if it does not exist.
pub fn read_text(path: &Path) -> Result<Option<String>> {
    let bytes = tolerate_absence(fs::read(path)).map_err(Error::at(path))?;
    Ok(bytes.map(|bytes| normalise(&String::from_utf8(bytes).unwrap_or_default())))
}

/// The paths in a folder, in order. A folder that does not exist has none.
pub fn entries(folder: &Path) -> Result<BTreeSet<PathBuf>> {
    let listing = tolerate_absence(fs::read_dir(folder)).map_err(Error::at(folder))?;
    listing
        .into_iter()
        .flatten()
        .map(|entry| Ok(entry.map_err(Error::at(folder))?.path()))
        .collect()
}

pub fn synced_temporary(folder: &Path, bytes: &[u8]) -> std::io::Result<tempfile::NamedTempFile> {
    let mut file = tempfile::Builder::new()
        .permissions(fs::Permissions::from_mode(0o666))
        .tempfile_in(folder)?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// After a crash at any moment, `path` is either absent or whole.
pub fn write_atomically(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().expect("the path is inside the store");
    let write = || {
        synced_temporary(folder, text.as_bytes())?.persist(path)?;
        File::open(folder)?.sync_all()
    };
    write().map_err(Error::at(path))
}

/// Makes a folder that git ignores, whatever the directory around it says.
pub fn make_untracked(folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    let rules = folder.join(".gitignore");
    if rules.metadata().is_ok_and(|rules| rules.len() > 0) {
        Ok(())
    } else {
        fs::write(rules, "*\n")
    }
}
