use crate::evidence::{store_verdict, verdict};
use crate::publishing::with_rows_to_8;
use crate::{RESULTS, Sandbox};

#[test]
fn the_oeis_forms_stop_at_the_first_unknown_cell() {
    let sandbox = with_rows_to_8();
    sandbox.ok("table -n 9 -k 1..3 --dir d");
    let b_file = sandbox.ok("export M --dir d --format bfile").says("M(9,4)").out;
    assert!(
        b_file.starts_with("1 0\n2 0\n3 -1\n4 0\n")
            && b_file.ends_with("\n39 8\n")
            && b_file.is_ascii()
            && !b_file.contains('\r')
    );
    assert_eq!(
        sandbox.ok("export a --dir d --format oeis").says("a(9)").out,
        "0, 0, 0, 0, 0, 14, 26, 74\nOFFSET 1,6\n"
    );
    sandbox
        .ok("export M --dir d --format markdown")
        .says("| 6 | 0 | 6 | 14 | 6 | - | - |")
        .says("| 9 | 0 | 4 | 8 | ? |");
    sandbox.ok("export L --dir d --format latex").says("6 & 4 & 4 & 4 & -- & --");
    assert!(!sandbox.ok("export a --dir d --format csv").out.contains("\n9,"));
}

#[test]
fn every_data_format_reads_back() {
    let sandbox = with_rows_to_8();
    sandbox.ok("table -n 1..8 --by sum --dir d");
    let mut commands = vec![
        "table -n 6..8".to_string(),
        "table -n 6..8 -k 3,5".to_string(),
        "table -n 6..7 --by sum".to_string(),
    ];
    for format in ["triangle", "csv", "json", "pandas", "markdown", "bfile", "oeis"] {
        let tables: &[&str] = if matches!(format, "bfile" | "oeis") {
            &["C", "M", "L", "a"]
        } else {
            &["C", "M", "L", "L_any", "a", "M --by sum"]
        };
        commands
            .extend(tables.iter().map(|table| format!("export {table} --dir d --format {format}")));
    }
    commands.extend(
        [
            "cells --format csv",
            "cells --format json",
            "witnesses --format csv",
            "witnesses --format json",
        ]
        .map(|what| format!("export {what} --dir d")),
    );
    for command in commands {
        let compared =
            sandbox.feed("verify --against - --dir d --format csv", sandbox.ok(&command).out);
        assert!(
            compared.code == 0
                && compared.out.matches(",agrees").count() >= 8
                && !compared.out.contains("unchecked"),
            "{command}: {}{}",
            compared.out,
            compared.err
        );
    }
    sandbox
        .feed(
            "verify --against - --table L_any",
            sandbox.ok("export L_any --dir d --format bfile").out,
        )
        .exits(0)
        .says("L_any: 37 agree");
    for format in ["text", "json"] {
        let checked = sandbox
            .feed("check", sandbox.ok(&format!("export witnesses --dir d --format {format}")).out)
            .exits(0);
        assert_eq!(checked.out.matches("it is a shortest one").count(), 20);
    }
}

#[test]
fn only_what_is_new_is_marked() {
    let sandbox = with_rows_to_8();
    let marks = |arguments: &str, mark: &str| {
        sandbox.ok(&format!("export {arguments} --dir d")).out.matches(mark).count()
    };
    let frames = |table: &str| marks(&format!("{table} --format svg"), "stroke-dasharray");
    assert_eq!(["C", "M", "L", "a"].map(frames), [0; 4]);
    sandbox.ok("table -n 11 -k 7 --dir d");
    // One is in the legend.
    assert_eq!(["L", "M", "L --no-marks", "L -k 1..6"].map(frames), [2, 0, 0, 0]);
    let bold = |table: &str| marks(&format!("{table} --format latex"), "\\textbf");
    assert_eq!(["L", "M", "L --no-marks"].map(bold), [1, 0, 0]);

    sandbox.ok("table -n 11 -k 7 --dir again --variant 1");
    for (table, word, other, symbol) in [
        ("L", "one run", "two runs", "dagger"),
        ("L --second-run again", "two runs", "one run", "circ"),
    ] {
        for format in ["svg", "latex"] {
            let words =
                [word, other].map(|it| marks(&format!("{table} --format {format}"), it) > 0);
            assert_eq!(words, [true, false], "{table} {format}");
        }
        assert_eq!(marks(&format!("{table} --format latex"), symbol), 2);
    }
}

#[test]
fn rows_and_lengths_can_be_chosen() {
    let sandbox = with_rows_to_8();
    let export = |arguments: &str| sandbox.run(&format!("export {arguments} --dir d"));
    assert_eq!(
        export("M -n 7..8 -k 3,4").out,
        "M(n,k)\n     k=3 k=4\nn=7:  12  24\nn=8:  14  32\n"
    );
    assert_eq!(export("M -n 6..8 -k 3 --format bfile").out, "6 14\n7 12\n8 14\n");
    assert!(export("C -n 7 --format bfile").out.starts_with("7 1\n8 12\n"));
    assert_eq!(export("a -n 7,8 --format csv").out, "n,a\n7,26\n8,74\n");
    export("M -n 20").exits(2).says("none of these cells");
    export("M -k 2,3 --format bfile").exits(2).says("several lengths");
    sandbox.ok("table -n 9 --dir late");
    sandbox.ok("export a --dir late --format bfile").says("Later terms are stored, such as a(9)");
    export("M -n 6,8 --format bfile")
        .says("at row 7, which is not chosen")
        .says("no gaps: choose rows that follow one another");
    export("a -k 3").exits(2).says("a(n) is the largest M of any length");
    sandbox.ok("table -n 9 -k 3 --dir d");
    export("a -n 9").exits(2).says("no chosen row of d has that");
    export("M -n 7..8 --format submission").says("n >= 7, 1 <= k <= n");
}

#[test]
fn a_submission_says_how_each_term_was_checked() {
    let sandbox = Sandbox::new();
    sandbox.ok("table -n 11 -k 7 --dir d");
    let facts =
        |more: &str| sandbox.run(&format!("export L -n 11 -k 7 --dir d --format submission{more}"));
    facts("").exits(0).says("OFFSET\n11,1\n").says("has no solution of at most");
    facts("").says("- one run: n=11 k=7\n").says("\"one run\" means: it was computed once");
    sandbox.shell("cp -r d copy").exits(0);
    facts(" --second-run copy").says("- one run: n=11 k=7\n");
    sandbox.ok("table -n 11 -k 7 --dir d/second-runs/other --variant 2");
    facts("").says("- two runs: n=11 k=7\n");
    store_verdict(&sandbox, &verdict("proved: n=11 k=7 C=1039174 M=90 L=10"));
    facts("")
        .says("- certified: n=11 k=7\n")
        .says("- certificate for n=11 k=7, with SHA-256 c0c0")
        .says("c0c0: revlist-check 0.1.0 commit 3f2a9c1, 2027-01-01");
}

#[test]
fn a_submission_is_short_and_has_the_facts_that_an_editor_asks_for() {
    let facts = |table: &str| {
        let written =
            Sandbox::new().ok(&format!("export {table} --dir {RESULTS} --format submission"));
        assert!(written.out.lines().count() < 90, "{}", written.out);
        written
    };
    facts("a -n 1..16")
        .says("new, 4 of the 16 terms: a(13)-a(16)\n")
        .says("a(13) = 136: 3,12,11,1,2,7,6,13,9,10,4\n");
    facts("a").says("- a(24) >= ").says("A372008");
    facts("M")
        .says("M(n,k): the most moves that a solvable start needs")
        .says("- -1: no start with this n and k is solvable")
        .says("M(n,4) = 12 for even n and 10 for odd n, for n >= 12 (theorem)")
        .says("Arthur O'Dwyer")
        .says("A372008: the row maxima of M");
    facts("C").says("C(n,3) = 3! * binomial(n-1, 2), for n >= 9 (theorem)");
    facts("L_any").says("L_any(n,4) = 6, for n >= 12 (the lower bound rests on a lemma");
}

#[test]
fn the_largest_tables_fit_where_they_go() {
    let export =
        |arguments: &str| Sandbox::new().ok(&format!("export {arguments} --dir {RESULTS}"));
    let line = export("C --format oeis").says("A b-file holds them all").out;
    assert!((250..=260).contains(&line.find('\n').unwrap()));
    let total = |format: &str| {
        export(&format!("cells -n 30 -k 30 --format {format}")).json()[0]["total"].clone()
    };
    assert!(total("json").is_number() && total("pandas").is_string());
    assert!(export("C --format latex").out.matches("\\begin{tabular}").count() > 2);
}

#[test]
fn the_offset_the_keywords_and_the_b_file_follow_the_style_sheet() {
    for (chosen, offset, keywords, first_lines) in [
        ("C", "1,17", "nonn,tabl", "1 1\n2 1\n3 0\n"),
        ("M -n 6..16", "6,2", "sign,tabf", "6 0\n7 6\n8 14\n"),
        ("L -n 1..5", "1,1", "sign,tabl,more", "1 1\n2 1\n3 -1\n"),
        ("M -k 3", "3,4", "sign,more", "3 -1\n4 -1\n"),
        ("M -k 3 -n 6..11", "6,1", "nonn,more", "6 14\n7 12\n"),
        ("a -n 4..16", "4,3", "nonn,more", "4 0\n5 0\n6 14\n"),
    ] {
        let export = |format: &str| {
            Sandbox::new().ok(&format!("export {chosen} --dir {RESULTS} --format {format}"))
        };
        export("submission")
            .says(&format!("\nOFFSET\n{offset}\n\nKEYWORDS\n{keywords}\n"))
            .says("https://oeis.org/wiki/Use_of_AI");
        assert!(export("bfile").out.starts_with(first_lines));
    }
}

#[test]
fn the_cells_say_which_rows_are_complete_and_the_library_reads_them() {
    let cells = revlist::stored_cells(crate::RESULTS, &revlist::Control::default()).unwrap();
    let exported =
        Sandbox::new().ok(&format!("export cells --dir {} --format json", crate::RESULTS)).json();
    assert_eq!(exported.as_array().unwrap().len(), cells.len());
    for (row, cell) in exported.as_array().unwrap().iter().zip(cells) {
        assert_eq!(
            (row["M"].as_u64(), &row["row_complete"]),
            (cell.m.exact(), &(cell.n <= 17).into())
        );
    }
    assert!(revlist::stored_cells("nowhere", &revlist::Control::default()).is_err());
}
