//! `revlist merge`

use super::Status;
use super::session::Session;
use revlist::Result;
use revlist::internal::running::merge;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The directory to gather into. It is made if need be
    #[arg(long)]
    dir: PathBuf,
    /// The directories to copy from. They are only read
    #[arg(required = true, value_name = "OTHER_DIR")]
    others: Vec<PathBuf>,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let [added, present] =
            merge(&self.dir, &self.others, &session.control, &session.reporter())?;
        session.note(&format!(
            "{added} records added to {}; {present} were there already",
            self.dir.display()
        ));
        Ok(Status::Done)
    }
}
