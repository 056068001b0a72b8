//! Numbers the lists of a class, giving a list and its reverse one number.
//!
//! Each value of a list has a digit: how many smaller ones stand before it. For the j-th smallest,
//! from 0, that is at most j and counts j! times. The k! orders of a set then have the ranks below k!.
//! Reversal turns each digit d into j − d, and so the rank r into k! − 1 − r. The lower one stands for both.

use super::list::{List, Rules, bit, members};
use std::ops::Range;

/// The lists of one set of values.
pub struct Block {
    pub set: u16,
    /// Their numbers, which begin at a multiple of 64.
    pub numbers: Range<u64>,
}

pub struct Index {
    pub blocks: Vec<Block>,
    /// By set, its first number and its size.
    firsts: Vec<u64>,
    sizes: Box<[u8; 1 << 16]>,
    factorials: [u64; 17],
}

impl Index {
    pub fn new(rules: Rules, sum: u32) -> Self {
        let factorials = std::array::from_fn(|count| (1..=count as u64).product::<u64>());
        let sizes = Box::new(std::array::from_fn(|set| set.count_ones() as u8));
        let (mut blocks, mut firsts, mut next) = (Vec::new(), Vec::new(), 0);
        for set in 0..=u16::MAX >> (16 - rules.n) {
            let size = set.count_ones() as usize;
            firsts.push(next);
            if size <= rules.cap && members(set).map(u32::from).sum::<u32>() == sum {
                blocks.push(Block { set, numbers: next..next + factorials[size] / 2 });
                next = (next + factorials[size] / 2).next_multiple_of(64);
            }
        }
        Self { blocks, firsts, sizes, factorials }
    }

    #[inline]
    pub fn number(&self, list: List, set: u16) -> u64 {
        let size = |set: u16| usize::from(self.sizes[usize::from(set)]);
        let (mut rank, mut before) = (0, 0);
        for value in list.values() {
            let smaller = bit(value) - 1;
            rank += size(before & smaller) as u64 * self.factorials[size(set & smaller)];
            before |= bit(value);
        }
        self.firsts[usize::from(set)] + rank.min(self.factorials[size(set)] - 1 - rank)
    }
}

impl Block {
    /// One of the two lists with this number.
    #[inline]
    pub fn list(&self, number: u64) -> List {
        let (mut list, mut rank) = (List::default(), number - self.numbers.start);
        for (base, value) in (1..).zip(members(self.set)) {
            (list, rank) = (list.spliced((rank % base) as usize, 0, &[value]), rank / base);
        }
        list
    }

    /// The numbers are kept 64 to a word.
    pub fn words(&self) -> Range<usize> {
        self.numbers.start as usize / 64..self.numbers.end.div_ceil(64) as usize
    }
}
