//! Numbers the lists of a class, giving a list and its reverse one number.
//!
//! Each value of a list has a digit: how many smaller ones stand before it. For the j-th smallest,
//! from 0, that is at most j and counts j! times. The k! orders of a set then have the ranks below k!.
//! Reversal turns each digit d into j − d, and so the rank r into k! − 1 − r. The lower one stands for both.

use super::list::{List, Rules, members};
use std::ops::Range;

/// The lists of one set of values.
pub struct Block {
    pub set: u16,
    /// Their numbers, which begin at a multiple of 64.
    pub numbers: Range<u64>,
}

/// What the numbers of one set's lists are made of.
#[derive(Clone, Default)]
struct Scale {
    first: u64,
    highest_rank: u64,
    /// By value − 1, how many times its digit counts.
    weights: [u64; 16],
}

pub struct Index {
    pub blocks: Vec<Block>,
    /// By set.
    scales: Vec<Scale>,
}

impl Index {
    pub fn new(rules: Rules, sum: u32) -> Self {
        let (mut blocks, mut scales, mut first) = (vec![], vec![Scale::default(); 1 << rules.n], 0);
        for set in rules.sets(sum) {
            let (mut weights, mut orders) = ([0; 16], 1);
            for (count, value) in (1..).zip(members(set)) {
                (weights[usize::from(value - 1)], orders) = (orders, orders * count);
            }
            scales[usize::from(set)] = Scale { first, highest_rank: orders - 1, weights };
            blocks.push(Block { set, numbers: first..first + orders / 2 });
            first = (first + orders / 2).next_multiple_of(64);
        }
        Self { blocks, scales }
    }

    #[inline]
    pub fn number(&self, list: List) -> u64 {
        let scale = &self.scales[usize::from(list.set)];
        // In 4 bits for each value, how many smaller ones have passed.
        let (mut rank, mut smaller) = (0, 0u64);
        for place in list.values().map(|value| usize::from(value - 1)) {
            rank += (smaller >> (4 * place) & 15) * scale.weights[place];
            smaller += 0x1111_1111_1111_1110 << (4 * place);
        }
        scale.first + rank.min(scale.highest_rank - rank)
    }
}

impl Block {
    /// One of the two lists with this number.
    #[inline]
    pub fn list(&self, number: u64) -> List {
        let (mut list, mut rank) = (List::default(), number - self.numbers.start);
        for (base, value) in (1..).zip(members(self.set)) {
            (list, rank) = (list.spliced((rank % base) as usize, &[], &[value]), rank / base);
        }
        list
    }

    /// The numbers are kept 64 to a word.
    pub fn words(&self) -> Range<usize> {
        self.numbers.start as usize / 64..self.numbers.end.div_ceil(64) as usize
    }
}
