//! Lists, paths and tables as people write them, and all that we export.

use crate::{RESULTS, Sandbox};
use std::io::{BufRead, BufReader, Write};

const STEPS: [&str; 5] = ["9 4", "9 1 3", "4 5 1 3", "4 6 3", "4 9"];

/// The path with each list in `form`, where `§` is its number from `first` and `@` its values.
fn path(form: &str, first: usize, between_values: &str, between_lists: &str) -> String {
    let show = |(step, list): (usize, &str)| {
        form.replace('§', &step.to_string()).replace('@', &list.replace(' ', between_values))
    };
    Vec::from_iter((first..).zip(STEPS).map(show)).join(between_lists)
}

#[test]
fn a_path_is_legal_whatever_stands_around_its_lists() {
    let sandbox = Sandbox::new();
    let forms = [
        "@",
        "[@]",
        "Turn #§: @",
        "§\t@",
        "§) @",
        "§. (@)",
        "[§] @",
        "move § = {@}",
        "State[values=[@]]",
        "§,\"@\"",
        "| § | @ |",
        "- @",
        "INFO step §: [@]",
        "[@]  # after § moves",
        "§ - @",
    ];
    for form in forms {
        for (first, separator) in [(0, " "), (1, ", ")] {
            let text = path(form, first, separator, "\n");
            let out = sandbox.feed("check", &text).out;
            assert!(
                out.starts_with("9 4: legal solution of 4") && out.lines().count() == 1,
                "{text}\n{out}"
            );
            let out = sandbox.feed("check", format!("Run 1\n{text}\n\nRun 2\n{text}\n")).out;
            assert_eq!(out.matches("9 4: legal solution of 4").count(), 2, "{text}\n{out}");
        }
    }
    for between in [" - ", " => ", " → ", "; ", " | ", ", then ", " ==> "] {
        sandbox.feed("check", path("[@]", 0, ", ", between)).exits(0).says("legal solution of 4");
    }
    for title in ["Input: [9, 4]", "A shortest way:", "Moves: 4"] {
        let out =
            sandbox.feed("check", format!("{title}\n{}", path("[@]", 0, ", ", "\n"))).exits(0).out;
        assert!(out.starts_with("9 4: legal solution of 4") && out.lines().count() == 1, "{out}");
    }
    sandbox.feed("check", path("@", 0, " ", "; ")).exits(0).says("legal solution of 4");
}

#[test]
fn only_a_path_that_was_read_without_doubt_is_called_illegal() {
    let (sandbox, good) = (Sandbox::new(), path("@", 0, " ", "\n"));
    sandbox.feed("check", good.replace("4 6 3", "4 7 2")).exits(1).says("illegal at");
    for slip in ["4 b 3", "4 6 e", "4 6.5 3", "4,,6,3"] {
        sandbox.feed("check", good.replace("4 6 3", slip)).exits(2).says("line 4");
    }
}

#[test]
fn what_stands_beside_a_list_is_not_part_of_it() {
    let sandbox = Sandbox::new();
    for text in [
        "1\t9 4 2\n2\t8 1 3\n",
        "n,k,moves,x,y,z\n9,3,6,9,4,2\n8,3,14,8,1,3\n",
        "[1] 9 4 2\n[2] 8 1 3\n",
        "1. 9 4 2\n2. 8 1 3\n",
        "Puzzle 1: 9, 4, 2\nPuzzle 2: 8, 1, 3\n",
        "| id | list |\n|--|--|\n| 1 | 9 4 2 |\n| 2 | 8 1 3 |\n",
        "a,b,c,seconds\n9,4,2,7\n8,1,3,5\n",
        "first = [9, 4, 2]\nsecond = [8, 1, 3]\n",
        "{\"list\": [9, 4, 2], \"moves\": 6}\n{\"list\": [8, 1, 3], \"moves\": 14}\n",
    ] {
        let out = sandbox.feed("solve --file - --format csv", text).exits(0).out;
        let lists = Vec::from_iter(out.lines().skip(1).map(|line| line.split(',').next().unwrap()));
        assert_eq!(lists, ["9 4 2", "8 1 3"], "{text}");
    }
    sandbox.feed("solve --file -", "1,9,4,2\n2,8,1,3\n").exits(2).says("first column");
    sandbox.ok("solve 7. 5. 3.").says("7 5 3: solved");
    sandbox.run("solve 7: 5 3").exits(2).says("not a whole number");
}

#[test]
fn a_program_gets_each_answer_before_it_asks_again() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("solve --file - --format json").spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, list, moves) in [(1, "5", 0), (2, "1 6 3", 14), (3, "9 4", 4)] {
        writeln!(child.stdin.as_ref().unwrap(), "{list}").unwrap();
        let answer: serde_json::Value = answers.next().unwrap().unwrap().parse().unwrap();
        assert_eq!((&answer["line"], &answer["moves"]), (&line.into(), &moves.into()));
    }
    assert!(child.wait().unwrap().success() && answers.next().is_none());
}

#[test]
fn a_table_agrees_in_any_dress() {
    let sandbox = Sandbox::new();
    for (text, verdict) in [
        (
            "%e A1 Triangle M(n,k):\n%e A1  n=6: 0, 6, 14, 6, -1, -1;\n%e A1  n=7: 0, 4, 12;\n%e A1 ...",
            "M: 9",
        ),
        ("C(n,k) begins 1; 1, 0; 1, 0, 0; 1, 0, 0, 0; ...", "C: 10"),
        ("$M(n,k)$ & 2 & 3 \\\\ \\hline\n6 & 6 & \\textbf{14} \\\\\n7 & 4 & 12 \\\\\n", "M: 4"),
        ("M(n,k)\nRow 6: 0 6 14 6\nRow 7: 0 4 12 24\n", "M: 8"),
        ("M = {6: [0, 6, 14, 6],\n     7: [0, 4, 12, 24]}\n", "M: 8"),
        ("C = [[1], [1, 0], [1, 0, 0], [1, 0, 0, 0]]\n", "C: 10"),
        ("M(n,k)\nn=6: 0 6 14 6; n=7: 0 4 12 24\n", "M: 8"),
        ("M(n,k)\nT(7,3) = 12\nT(7,4) = 24\n", "M: 2"),
        ("a(6) = 14, a(7) = 26\na(8) = 74\n", "a: 3"),
        ("n,k,M\n7,3,#N/A\n7,4,24\n", "M: 1"),
    ] {
        sandbox.feed("verify --against -", text).exits(0).says(&format!("{verdict} agree, 0 dis"));
    }
    sandbox.feed("verify --against -", "6 14\n7 26\n9 86\n").exits(0).says("index 8 is missing");
}

#[test]
fn every_table_that_we_export_reads_back() {
    let sandbox = Sandbox::new();
    sandbox
        .shell(&format!("mkdir -p d/records; cp -r {RESULTS}/records/n{{0*,1[0-7]*}} d/records"))
        .exits(0);
    let formats = "triangle csv json pandas markdown latex bfile oeis submission".split(' ');
    let choices = [
        ("a", ""),
        ("C", ""),
        ("M", " -n 6..16"),
        ("L", " -n 9..11"),
        ("M", " -n 6..11 -k 3"),
        ("C", " -n 7..12 -k 2..4"),
        ("M", " -n 7..9 --by sum"),
    ];
    for (format, (table, choice)) in formats.flat_map(|format| choices.map(|it| (format, it))) {
        let export = sandbox.run(&format!("export {table} --dir d{choice} --format {format}"));
        let is_sequence = ["bfile", "oeis", "submission"].contains(&format);
        if is_sequence && (choice.ends_with("sum") || choice.ends_with("2..4")) {
            export.exits(2);
            continue;
        }
        let column = if is_sequence && choice.ends_with("-k 3") { " -k 3" } else { "" };
        let verify = format!("verify --dir d --against - --table {table}{column}");
        let read = sandbox.feed(&verify, &export.out);
        let is_whole = read.out.contains(" agree, 0 disagree") && !read.out.contains("unchecked");
        assert!(read.code == 0 && is_whole, "{table}{choice} {format}\n{}{}", read.out, read.err);
    }
    let column = sandbox.ok("export M --dir d -n 6..11 -k 3 --format bfile").out;
    let bare = column.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n");
    sandbox.feed("verify --against - --table M", bare).exits(2).says("-k");
}

#[test]
fn every_path_that_we_print_reads_back() {
    let sandbox = Sandbox::new();
    for format in ["text", "csv", "json"] {
        for (command, paths) in [
            ("solve 7,5,3 1,6,3".to_string(), 2),
            ("solve 1 2 --max 3".to_string(), 1),
            ("solve 1 6 4 --max 7".to_string(), 1),
            ("strategy 100 98 50".to_string(), 1),
            (format!("export witnesses --dir {RESULTS} -n 7 -k 2..5"), 4),
        ] {
            let printed = sandbox.ok(&format!("{command} --format {format}")).out;
            let out = sandbox.feed("check", &printed).exits(0).out;
            assert_eq!(out.matches(": legal solution").count(), paths, "{printed}\n{out}");
        }
    }
}

#[test]
fn a_larger_n_comes_from_the_file_or_the_flag_and_is_named() {
    let sandbox = Sandbox::new();
    let solved = sandbox.ok("solve 1 2 --max 3 --format json").out;
    sandbox.feed("check", &solved).exits(0).says("legal solution of 2 moves with n = 3");
    sandbox.feed("check --max 3", &solved).exits(0);
    sandbox.feed("check --max 2", &solved).exits(1).says("illegal at step 1");
    sandbox.feed("check", "1 2 -> 3 -> 2 1").exits(1).says("illegal at step 1");
    assert_eq!(sandbox.feed("check -q", "n = 3\n1 2 -> 3 -> 2 1").exits(0).err, "");
    sandbox.feed("check", "n = 3\n9 4").exits(2).says("line 2: the file gives n = 3");
}

#[test]
fn a_blank_never_disagrees_and_a_dash_may() {
    let sandbox = Sandbox::new();
    let against = |text: &str| sandbox.feed("verify --against -", text);
    against("n,k,C,M\n7,4,294,NA\n7,6,0,NA\n").exits(0).says("M: 1 agree, 0 disagree");
    against("n,k,M\n7,3,12\n7,4,-\n").exits(1).says("M(7,4): theirs -, computed 24");
    against("0, 0, 0, 0, 14, 26, 74").exits(2).says("where it begins");
    against("0, 0, 0, 0, 0, 14, 26, 72").exits(1).says("a(8): theirs 72");
}

#[test]
fn a_pipe_gives_what_the_file_gives_however_its_lines_arrive() {
    let sandbox = Sandbox::new();
    for text in
        ["id,a,b,c\n5,9,4,2\n6,8,1,3\n", "[[9, 4,\n2],\n[8, 1, 3]]\n", "1\t9 4 2\n2\t8 1 3\n"]
    {
        std::fs::write(sandbox.path("f"), text).unwrap();
        let slowly = r#"while IFS= read -r line; do echo "$line"; sleep 0.03; done < f | $0 solve --file - --format csv"#;
        assert_eq!(
            sandbox.shell(slowly).exits(0).out,
            sandbox.ok("solve --file f --format csv").out
        );
    }
}

#[test]
fn many_games_and_long_ones_keep_within_the_limits() {
    let sandbox = Sandbox::new();
    let many = "ulimit -v 1500000; yes '7 5 3 -> 7 1 4 3' | head -3000 | $0 check | grep -c 'legal so far'";
    assert_eq!(sandbox.shell(many).out, "3000\n");
    std::fs::write(sandbox.path("long"), "7 5 3\n7 1 4 3\n".repeat(5000)).unwrap();
    sandbox.run("check long --memory 48M").exits(1);
    sandbox.run("check long --memory 48M --format svg").exits(3).says("memory limit");
    sandbox.shell("tr '\\0' 7 < /dev/zero | $0 solve --file -").exits(2).says("limit of 64 MiB");
}
