//! Reads a whole certificate before anything is searched, so that a broken one fails at once.

use super::list::{LARGEST_N, List, Rules, bit, sum_of};
use crate::input::{Lines, Result, number};
use crate::{error, unproved};
use std::{collections::BTreeMap, fmt};

const MOST_MOVES: u64 = 10_000;

/// What is claimed. Nothing here is known to be true.
pub struct Cell {
    pub n: u8,
    pub k: usize,
    pub c: u64,
    pub m: Option<u16>,
    pub l: Option<usize>,
    pub hardest: Vec<u8>,
    pub forcing: Vec<u8>,
}

/// One that has been replayed.
pub struct Solution {
    start: List,
    pub toggles: Vec<u8>,
}

/// By n, sum and cap.
pub type Classes = BTreeMap<(u8, u32, usize), Vec<Solution>>;

impl Cell {
    /// The last at which a start may be marked. Where M is undefined, none may be.
    pub fn level(&self) -> u16 {
        self.m.unwrap_or(0) / 2
    }

    pub fn bounds(&self) -> String {
        self.m.zip(self.l).map_or("M=- L=-".to_string(), |(m, l)| format!("M={m} L={l}"))
    }

    pub fn misses<T>(&self, start: impl fmt::Display) -> Result<T> {
        unproved!("{self}: {start} is solvable, and is not shown to be so within {}", self.bounds())
    }

    pub fn has_start(&self, set: u16) -> bool {
        set.count_ones() as usize == self.k && set >> (self.n - 1) == bit(1)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "cell ({},{})", self.n, self.k)
    }
}

impl Solution {
    /// Its lists, as far as the moves are legal.
    pub fn lists(&self, rules: Rules) -> impl Iterator<Item = List> {
        let mut toggles = self.toggles.iter();
        std::iter::successors(Some(self.start), move |&list| {
            let (wanted, mut found) = (*toggles.next()?, None);
            rules.neighbours(list, |next, cut| found = found.or((cut == wanted).then_some(next)));
            found
        })
    }
}

pub fn read(lines: &mut Lines) -> Result<(Vec<Cell>, Classes)> {
    let (mut cells, mut classes) = (Vec::<Cell>::new(), Classes::new());
    while let Some(cell) = lines.take("cell", cell)? {
        if cells.iter().any(|other| (other.n, other.k) == (cell.n, cell.k)) {
            error!("{cell} is claimed twice");
        }
        cells.push(cell);
    }
    while let Some(forces) = lines.take("forces", small_numbers)? {
        let is_named = |cell: &&mut Cell| forces.starts_with(&[cell.n, cell.k as u8]);
        cells.iter_mut().filter(is_named).for_each(|cell| cell.forcing = forces[2..].to_vec());
    }
    while let Some((n, sum, cap)) = lines.take("class", class)? {
        let solutions = classes.entry((n, sum, cap)).or_default();
        while let Some(one) = lines.take_inner("s", |it| solution(it, Rules { n, cap }, sum))? {
            solutions.push(one);
        }
    }
    lines.expect("end", |_| Ok(()))?;
    lines.expect_end().map(|()| (cells, classes))
}

fn small_numbers(words: &[&str]) -> Result<Vec<u8>> {
    words.iter().map(|word| Ok(number(word, "a value", 0..=255)? as u8)).collect()
}

fn cell(words: &[&str]) -> Result<Cell> {
    let [n, k, c, m, l, hardest @ ..] = words else { error!("a cell needs N K C M L") };
    let defined = |word: &str, what: &str| {
        (word != "-").then(|| number(word, what, 0..=MOST_MOVES)).transpose()
    };
    let n = number(n, "n", 1..=LARGEST_N.into())?;
    let cell = Cell {
        n: n as u8,
        k: number(k, "k", 1..=n)? as usize,
        c: number(c, "C", 0..=u64::MAX)?,
        m: defined(m, "M")?.map(|moves| moves as u16),
        l: defined(l, "L")?.map(|cap| cap as usize),
        hardest: small_numbers(hardest)?,
        forcing: Vec::new(),
    };
    match (cell.k, cell.c, cell.m, cell.l) {
        (1, 1, Some(0), Some(1)) | (2.., 0, None, None) if hardest.is_empty() => Ok(cell),
        (1, ..) => unproved!("{cell}: its one start is its own reverse, so it must end in 1 0 1"),
        (k, 1.., Some(1..), Some(l)) if (k..=n as usize).contains(&l) => Ok(cell),
        _ => unproved!("{cell}: C = 0 goes with - -, and any other C with M > 0 and L from k to n"),
    }
}

fn class(words: &[&str]) -> Result<(u8, u32, usize)> {
    let [n, sum, cap] = words else { error!("a class needs N SUM CAP") };
    let n = number(n, "n", 1..=LARGEST_N.into())?;
    Ok((n as u8, number(sum, "the sum", 1..=127)? as u32, number(cap, "the cap", 1..=n)? as usize))
}

fn solution(words: &[&str], rules: Rules, sum: u32) -> Result<Solution> {
    let Some(colon) = words.iter().position(|&word| word == ":") else {
        error!("a solution needs a ':'")
    };
    let (values, toggles) = (small_numbers(&words[..colon])?, small_numbers(&words[colon + 1..])?);
    let class = || format!("class n={} sum={sum} under cap {}", rules.n, rules.cap);
    let Some(start) = rules.list(values).filter(|start| sum_of(start.set) == sum) else {
        unproved!("the solution does not begin with a list of {}", class());
    };
    let solution = Solution { start, toggles };
    match solution.lists(rules).enumerate().last() {
        Some((moves, last)) if moves < solution.toggles.len() => {
            unproved!("move {} of the solution, from {last}, is illegal in {}", moves + 1, class())
        }
        Some((_, last)) if last == start.reversed() => Ok(solution),
        _ => unproved!("the moves do not reverse {start}, in {}", class()),
    }
}
