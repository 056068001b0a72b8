//! What the runs in a directory have asked for, so that its status can say what is left.

use super::Store;
use super::files::{entries, make_untracked, read_text, write_atomically};
use crate::model::{Request, Selection};
use crate::{Error, Result};

const FOLDER: &str = "requests";
/// Release 0.1.0 kept each selection in the log instead, after these words.
const IN_OLD_LOGS: &str = " selection: ";

impl Store {
    pub fn note_request(&self, selection: &Selection) -> Result<()> {
        let text = serde_json::to_string(selection).expect("a selection is plain data") + "\n";
        let folder = self.root.join(FOLDER);
        let path = folder.join(format!("{:08x}.json", crc32fast::hash(text.as_bytes())));
        make_untracked(&folder).map_err(Error::at(&folder))?;
        if path.exists() { Ok(()) } else { write_atomically(&path, &text) }
    }

    /// The selections that runs here were started with. Other files in their folder are passed over.
    pub fn requests(&self) -> Result<Vec<Selection>> {
        let log = read_text(&self.log_path())?.unwrap_or_default();
        let mut texts: Vec<String> = log
            .lines()
            .filter_map(|line| Some(line.split_once(IN_OLD_LOGS)?.1.to_string()))
            .collect();
        for path in entries(&self.root.join(FOLDER))?.into_iter().filter(|path| path.is_file()) {
            texts.extend(read_text(&path)?);
        }
        let selections =
            texts.iter().filter_map(|text| serde_json::from_str::<Selection>(text).ok());
        Ok(selections
            .filter(|selection| Request::from(selection.clone()).validate().is_ok())
            .collect())
    }
}
