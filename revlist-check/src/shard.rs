//! The share of the work that one process takes.

use crate::input::Failure;
use std::str::FromStr;

#[derive(Clone, Copy)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn has(self, turn: usize) -> bool {
        turn % self.count + 1 == self.index
    }

    pub fn unfinished(part: &str) -> Failure {
        let advice = "run the other shards, or this command without --shard";
        Failure::Open(format!("{part} is not checked yet: {advice}"))
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => {
                Ok(Self { index, count })
            }
            _ => Err("write one such as 2/4, with I from 1 to COUNT"),
        }
    }
}
