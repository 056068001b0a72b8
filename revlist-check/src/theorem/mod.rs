//! Statements about every n. Each becomes questions of linear integer arithmetic that ask for a
//! counterexample, and is proved if the solver answers `unsat` to them all.

mod linear;
mod lower;
mod solver;
mod statement;
mod upper;

use crate::input::{Lines, Result};
use crate::unproved;
use rayon::prelude::*;
use statement::Statement;

pub struct Theorem {
    /// In words.
    claim: String,
    questions: Vec<Question>,
}

/// Puts the values of a counterexample into words.
type Explanation = Box<dyn Fn(&[i64]) -> String + Sync>;

struct Question {
    /// Declarations and assertions, which a counterexample would satisfy.
    assertions: String,
    /// The terms whose values describe one.
    terms: Vec<String>,
    explain: Explanation,
}

pub fn read(lines: &mut Lines) -> Result<Theorem> {
    let theorem = match lines.take("upper", Statement::read)? {
        Some(statement) => upper::read(&statement, lines)?,
        None => lower::read(&lines.expect("lower", Statement::read)?, lines)?,
    };
    lines.expect_end().map(|()| theorem)
}

impl Question {
    fn script(&self) -> String {
        format!("(set-logic QF_LIA)\n{}(check-sat)\n", self.assertions)
    }
}

impl Theorem {
    pub fn script(&self) -> String {
        let (claim, count) = (&self.claim, self.questions.len());
        let scripts: Vec<String> = self.questions.iter().map(Question::script).collect();
        format!(
            "; {claim}\n; That is proved by {count} answers of unsat.\n{}",
            scripts.join("(reset)\n")
        )
    }

    pub fn prove(&self, timeout: u32) -> Result<String> {
        let ask = |question: &Question| match solver::counterexample(
            &question.script(),
            &question.terms,
            timeout,
        )? {
            Some(values) => unproved!("{}\n{}", self.claim, (question.explain)(&values)),
            None => Ok(()),
        };
        let failure = self.questions.par_iter().with_max_len(1).find_map_first(|it| ask(it).err());
        failure.map_or(Ok(format!("proved: {}", self.claim)), Err)
    }
}

fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// The constants keep these well formed for any number of terms.
fn all(terms: impl IntoIterator<Item = String>) -> String {
    format!("(and true true {})", spaced(terms))
}

fn any(terms: impl IntoIterator<Item = String>) -> String {
    format!("(or false false {})", spaced(terms))
}
