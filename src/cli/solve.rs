//! `revlist solve`

use super::Status;
use super::answers::{Answer, Lists, Question};
use super::args::parse_seconds;
use super::console;
use super::reporter::Reporter;
use super::session::Session;
use rayon::prelude::*;
use revlist::internal::puzzle::Limits;
use revlist::internal::runtime::Progress;
use revlist::internal::solve::solve_reporting;
use revlist::{Limit, Outcome, Result};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    lists: Lists,
    /// Allow no list of more than L elements on the way
    #[arg(long, value_name = "L")]
    max_length: Option<u32>,
    /// Give up on a list after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let questions = self.lists.begin(Limits::SEARCH, session)?;
        let (reporter, mut status) = (session.reporter(), Status::Done);
        if questions.len() > 1 {
            reporter.expect(questions.len() as u64);
        }
        // Answers are printed a batch at a time, which keeps their order and loses little to an interruption.
        for (index, batch) in questions.chunks(64 * rayon::current_num_threads()).enumerate() {
            if index > 0 {
                console::require_reader()?;
            }
            let outcomes: Vec<Result<Outcome>> = batch
                .par_iter()
                .with_max_len(1)
                .map(|question| self.search(question, session, &reporter))
                .collect();
            for (question, mut outcome) in batch.iter().zip(outcomes) {
                if batch.len() > 1
                    && matches!(outcome, Ok(Outcome::GaveUp { limit: Limit::Memory, .. }))
                {
                    outcome = self.search(question, session, &reporter);
                }
                let answer = outcome.map(|outcome| self.in_words(outcome));
                status = status.max(reporter.suspended(|| self.lists.print(question, answer))?);
            }
        }
        Ok(status)
    }

    fn search(
        &self,
        question: &Question,
        session: &Session,
        reporter: &Reporter,
    ) -> Result<Outcome> {
        let control = self
            .timeout
            .map_or(session.control.clone(), |timeout| session.control.with_timeout(timeout));
        let outcome =
            question.ask(|list| solve_reporting(list, self.max_length, &control, reporter));
        reporter.advance(1);
        outcome
    }

    fn in_words(&self, outcome: Outcome) -> Answer {
        match outcome {
            Outcome::Solved(solution) => Answer::Solved(solution),
            Outcome::Unsolvable(reason) => {
                let within =
                    self.max_length.map_or(String::new(), |cap| format!(" within length {cap}"));
                Answer::Unsolvable {
                    text: format!("{within}: {reason}"),
                    reason: reason.to_string(),
                }
            }
            Outcome::GaveUp { limit, at_least, at_most } => {
                let reason = if limit == Limit::Time {
                    "the time limit (--timeout)"
                } else {
                    "the memory limit (--memory)"
                };
                let bounds =
                    at_most.map_or(format!("any solution has at least {at_least} moves"), |most| {
                        format!("it is solvable, in at least {at_least} and at most {most} moves")
                    });
                let text = format!(" at {reason}: {bounds}");
                Answer::GaveUp { text, reason, at_least: Some(at_least), at_most }
            }
        }
    }
}
