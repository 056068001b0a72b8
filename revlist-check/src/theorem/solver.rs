//! Asks z3. Only a clean `unsat` counts as a no.

use super::spaced;
use crate::error;
use crate::input::{Result, shown};
use std::io::Write;
use std::process::{Command, Stdio};

/// The values of `terms` in a model of `script`, or `None` if it has no model.
pub fn counterexample(script: &str, terms: &[String], timeout: u32) -> Result<Option<Vec<i64>>> {
    match run(script, timeout)?.as_str() {
        "unsat" => return Ok(None),
        "sat" => {}
        other => error!("z3 answered {}, which proves nothing", shown(other)),
    }
    // Asking for values is an error after unsat, so it takes a run of its own.
    let answer = run(
        &format!("{script}{}", spaced(terms.iter().map(|term| format!("(get-value ({term}))")))),
        timeout,
    )?;
    let value = |line: &str| line.trim_end_matches(')').rsplit(' ').next()?.parse().ok();
    match answer.lines().skip(1).map(value).collect::<Option<Vec<i64>>>() {
        Some(values) if values.len() == terms.len() => Ok(Some(values)),
        _ => error!("z3 found a counterexample, and described it as {}", shown(&answer)),
    }
}

fn run(script: &str, timeout: u32) -> Result<String> {
    let mut command = Command::new("z3");
    command.args(["-in", "-smt2", &format!("-T:{timeout}")]);
    let mut solver = match command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn() {
        Ok(solver) => solver,
        Err(cause) => error!("cannot run z3 ({cause}): install it, as by `apt-get install z3`"),
    };
    let mut input = solver.stdin.take().expect("it is piped");
    let (written, output) = std::thread::scope(|scope| {
        let writer = scope.spawn(move || input.write_all(script.as_bytes()));
        let output = solver.wait_with_output();
        (writer.join().expect("writing does not panic"), output)
    });
    let output = output?;
    let answer = String::from_utf8_lossy(&output.stdout).trim().to_string();
    if answer.ends_with("timeout") {
        error!("z3 gave no answer in {timeout} seconds: raise --timeout");
    } else if !output.status.success() || written.is_err() {
        error!("z3 failed ({}) with the answer {}", output.status, shown(&answer));
    }
    Ok(answer)
}
