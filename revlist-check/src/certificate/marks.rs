//! One bit for each order of a set of values, in lexicographic order.
//!
//! So the lists that begin alike lie together, and j further elements give them a run of j! bits.
//! From j = 4 on that is whole bytes.

use super::list::{List, bit};

/// The orders of so many values.
pub const ORDERS: [usize; 17] = {
    let (mut orders, mut count) = ([1; 17], 1);
    while count < 17 {
        (orders[count], count) = (count * orders[count - 1], count + 1);
    }
    orders
};
/// So many bytes share a stamp.
pub const CHUNK: usize = ORDERS[6] / 8;

pub struct Marks {
    pub set: u16,
    pub bytes: memmap2::MmapMut,
    /// For each chunk, the last level that marked a list in it, or 0.
    pub stamps: Vec<u16>,
}

impl Marks {
    pub fn bytes_for(set: u16) -> usize {
        ORDERS[set.count_ones() as usize].div_ceil(8 * CHUNK) * (CHUNK + 2)
    }

    pub fn new(set: u16) -> Self {
        let chunks = Self::bytes_for(set) / (CHUNK + 2);
        Self { set, bytes: crate::pages::zeros(chunks * CHUNK), stamps: vec![0; chunks] }
    }

    pub fn has(&self, rank: usize) -> bool {
        self.bytes[rank / 8] >> (rank % 8) & 1 == 1
    }

    pub fn mark(&mut self, rank: usize, level: u16) {
        self.bytes[rank / 8] |= 1 << (rank % 8);
        self.stamps[rank / 8 / CHUNK] = level;
    }
}

/// The place of a list among the orders of its set.
pub fn rank(list: List) -> usize {
    let mut left = list.set;
    list.values().fold(0, |rank, value| {
        left ^= bit(value);
        rank + (left & (bit(value) - 1)).count_ones() as usize * ORDERS[left.count_ones() as usize]
    })
}

/// The list of this rank, among the orders of an increasing list.
pub fn order(mut left: List, mut rank: usize) -> List {
    let mut list = List::default();
    for &orders in ORDERS[..left.length()].iter().rev() {
        let (index, value) = (rank / orders, [left.at(rank / orders)]);
        (left, list) = (left.spliced(index, &value, &[]), list.spliced(list.length(), &[], &value));
        rank %= orders;
    }
    list
}
