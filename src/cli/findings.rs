//! What the commands that check things share.

use super::args::Format;
use super::session::Session;
use super::{Status, console};
use revlist::internal::audit::Finding;
use revlist::internal::games::Answer;
use revlist::internal::report::{read_answers, sheet};
use revlist::{Result, columns};
use std::path::Path;

/// Someone's answers to a game, for positions up to `limit`.
pub fn answers(file: &Path, limit: u64, session: &Session) -> Result<Vec<Answer>> {
    let reading = console::read_items(file, |text| read_answers(text, limit))?;
    session.note(&format!("read as {}", reading.format));
    Ok(reading.items)
}

pub fn marked(answers: &[Answer], fault: impl Fn(&Answer) -> Option<String>) -> Finding {
    Finding::new("rows of the file", answers.len(), answers.iter().filter_map(fault).collect())
}

pub fn print_findings(findings: &[Finding], format: Format) -> Result<Status> {
    console::print(|out| {
        if format != Format::Text {
            let columns = columns![finding: Finding;
                "check" => &*finding.check,
                "checked" => finding.checked,
                "failed" => finding.faults.len(),
                "faults" => finding.faults.join("; "),
            ];
            return sheet::write(out, format.style(), &columns, findings);
        }
        for Finding { check, checked, faults } in findings {
            writeln!(out, "{check}: {checked} checked, {} wrong", faults.len())?;
            faults.iter().try_for_each(|fault| writeln!(out, "  {fault}"))?;
        }
        Ok(())
    })?;
    Ok(Status::yes_if(findings.iter().all(|finding| finding.faults.is_empty())))
}
