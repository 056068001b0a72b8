//! `revlist merge`

use super::Status;
use super::session::{self, Session};
use revlist::Result;
use revlist::internal::store::Store;
use revlist::internal::tables::{Ledger, Record};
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
        // Everything is checked against everything else before anything is written.
        let mut all = Ledger::default();
        for other in &self.others {
            all.absorb(session::load(other)?)?;
        }
        let records: Vec<Record> = all.records().map(|(_, record)| record.clone()).collect();
        all.absorb(Store::peek(&self.dir)?.ledger)?;

        let rows: std::collections::BTreeSet<u32> =
            records.iter().map(|record| record.class.n).collect();
        let (store, contents) = Store::create(&self.dir, rows)?;
        session::trusted(contents, "it is set aside");
        let mut added = 0;
        for record in &records {
            session.control.check()?;
            added += usize::from(store.import(record)?);
        }
        session.note(&format!(
            "{added} records added to {}; {} were there already",
            self.dir.display(),
            records.len() - added
        ));
        Ok(Status::Done)
    }
}
