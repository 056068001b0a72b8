//! Results on their way out and other people's on their way in: formats, comparisons and pictures.

pub mod compare;
pub mod grid;
pub mod oeis;
pub mod published;
pub mod read;
pub mod sheet;
pub mod svg;

use crate::Solution;
use crate::puzzle::notation::VERDICTS;

/// A solution as `solve` prints it and `check` reads it.
pub fn solution_text(solution: &Solution) -> String {
    let (lists, moves) = (solution.lists(), solution.moves());
    let width = lists.iter().map(|list| list.to_string().len()).max().unwrap_or(0);
    let digits = moves.len().to_string().len();
    let steps = (1..)
        .zip(&lists[1..])
        .zip(moves)
        .map(|((step, list), made_by)| format!("{step:>digits$}: {list:<width$}  # {made_by}\n"));
    format!(
        "{}{}{} moves\n{:>digits$}: {}\n{}",
        lists[0],
        VERDICTS[0],
        moves.len(),
        0,
        lists[0],
        steps.collect::<String>()
    )
}

/// Increasing numbers in the notation of ranges: `1..4,7`.
pub fn ranges(numbers: impl IntoIterator<Item = u32>) -> String {
    let numbers: Vec<u32> = numbers.into_iter().collect();
    let describe = |run: &[u32]| {
        if let [first, .., last] = run { format!("{first}..{last}") } else { run[0].to_string() }
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(describe).collect::<Vec<_>>().join(",")
}
