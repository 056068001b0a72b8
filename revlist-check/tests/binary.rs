//! The checker alone. This file also makes `cargo test` build the binary, which `revlist`'s tests run.

use std::io::Write;
use std::process::{Command, Stdio};

fn exit_code(certificate: &str) -> Option<i32> {
    let mut checker = Command::new(env!("CARGO_BIN_EXE_revlist-check"));
    let mut child = checker.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(certificate.as_bytes()).unwrap();
    child.wait().unwrap().code()
}

#[test]
fn a_true_a_false_and_a_truncated_certificate_have_their_exit_codes() {
    assert_eq!(exit_code("cell 6 1 1 0 1\ncell 3 2 0 - -\nclass 3 4 3\nend\n"), Some(0));
    assert_eq!(exit_code("cell 3 2 2 4 4 1 3\nclass 3 4 3\nend\n"), Some(1));
    assert_eq!(exit_code("cell 6 1 1 0 1\n"), Some(2));
}
