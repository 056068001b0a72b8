//! `revlist strategy`

use super::Status;
use super::answers::{Answer, Lists};
use super::session::Session;
use revlist::internal::puzzle::Limits;
use revlist::internal::theorems::strategy;
use revlist::{Result, Solution};

const NONE: &str = "neither a template nor the scaffold fits, since n is small for so many elements. \
                    The list may still be solvable: `revlist solve` searches";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    lists: Lists,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let mut status = Status::Done;
        for question in self.lists.begin(Limits::REPLAY, session)? {
            session.control.check()?;
            status = status.max(self.lists.print(&question, question.ask(strategy).map(in_words))?);
        }
        Ok(status)
    }
}

fn in_words(solution: Option<Solution>) -> Answer {
    let none = || Answer::GaveUp {
        text: format!(": {NONE}"),
        reason: NONE,
        at_least: None,
        at_most: None,
    };
    solution.map_or_else(none, Answer::Solved)
}
