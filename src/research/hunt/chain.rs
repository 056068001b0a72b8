//! A list as the neighbours of each value, on which a move costs the same however long the list is.
//!
//! A hunt makes billions of moves on long lists that have only a few. No bound rests on these.

use super::request::MAX_HUNT_N;

/// One for each value, and place 0 for both ends.
const PLACES: usize = MAX_HUNT_N as usize + 1;

/// A well-mixed word for each value before each other.
static PAIR_KEYS: [[u64; 32]; 32] = {
    let (mut keys, mut index, mut word) = ([[0; 32]; 32], 0, 1u64);
    while index < 32 * 32 {
        word = (word ^ word >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1);
        keys[index / 32][index % 32] = word;
        index += 1;
    }
    keys
};

#[inline(always)]
fn key_of(first: u8, second: u8) -> u64 {
    PAIR_KEYS[usize::from(first) % 32][usize::from(second) % 32]
}

#[derive(Clone, Copy)]
pub struct Chain {
    after: [u8; PLACES],
    before: [u8; PLACES],
    /// Bit v is set for each unused v.
    pub free: u32,
    /// Stands for the list: two with one key are taken to be the same.
    pub key: u64,
}

/// Two adjacent values that merge or come of a split, between their neighbours.
#[derive(Clone, Copy)]
pub struct Splice([u8; 4]);

impl Chain {
    pub fn new(n: u32, values: &[u32]) -> Self {
        let mut chain =
            Self { after: [0; PLACES], before: [0; PLACES], free: (2 << n) - 2, key: 0 };
        let mut last = 0;
        for value in values.iter().map(|&value| value as u8).chain([0]) {
            chain.link(last, value);
            (chain.free, chain.key) = (chain.free & !(1 << value), chain.key ^ key_of(last, value));
            last = value;
        }
        chain
    }

    pub fn values(&self) -> Vec<u32> {
        let next = |&value: &u8| Some(self.after[usize::from(value)]).filter(|&next| next > 0);
        std::iter::successors(next(&0), next).map(u32::from).collect()
    }

    pub fn reversed(&self) -> Self {
        let values = self.values().into_iter().chain([0]).map(|value| value as u8);
        let key = values.fold(0, |key, value| key ^ key_of(value, self.before[usize::from(value)]));
        Self { after: self.before, before: self.after, key, ..*self }
    }

    #[inline(always)]
    pub fn has(&self, value: u32) -> bool {
        self.free >> value & 1 == 0
    }

    #[inline(always)]
    fn link(&mut self, first: u8, second: u8) {
        (self.after[usize::from(first)], self.before[usize::from(second)]) = (second, first);
    }

    /// Calls `visit` with each legal move, and the key that it leads to.
    #[inline(always)]
    pub fn for_each_step(&self, n: u32, mut visit: impl FnMut(Splice, u64)) {
        let mut step = |[left, a, b, right]: [u8; 4]| {
            let apart = key_of(left, a) ^ key_of(a, b) ^ key_of(b, right);
            visit(
                Splice([left, a, b, right]),
                self.key ^ apart ^ key_of(left, a + b) ^ key_of(a + b, right),
            )
        };
        let (used, mut merging) = (((2 << n) - 2) ^ self.free, 0);
        for value in 1..PLACES as u32 {
            let sum = value + u32::from(self.after[value as usize]);
            merging |= (self.free.unbounded_shr(sum) & 1) << value;
        }
        for a in bits(merging & used) {
            let b = self.after[usize::from(a)];
            step([self.before[usize::from(a)], a, b, self.after[usize::from(b)]]);
        }
        for a in bits(self.free & ((1 << n.div_ceil(2)) - 1)) {
            for b in bits(self.free & used >> a & !1 << a) {
                let [left, right] = [self.before, self.after].map(|side| side[usize::from(a + b)]);
                step([left, a, b, right]);
                step([left, b, a, right]);
            }
        }
    }

    /// Makes one of its moves.
    #[inline(always)]
    pub fn make(&mut self, Splice([left, a, b, right]): Splice, key: u64) {
        let is_merge = self.has(a.into());
        let [first, last] = std::hint::select_unpredictable(is_merge, [a + b; 2], [a, b]);
        self.link(a, b);
        self.link(left, first);
        self.link(last, right);
        (self.free, self.key) = (self.free ^ (1 << a | 1 << b | 1 << (a + b)), key);
    }
}

#[inline(always)]
fn bits(mut mask: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as u8);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::neighbours;
    use std::collections::BTreeSet;

    #[test]
    fn random_walks_have_the_moves_of_the_plain_rules() {
        let mut rng = fastrand::Rng::with_seed(4);
        for n in (3..=MAX_HUNT_N).cycle().take(400) {
            let mut values = Vec::from_iter(1..=n);
            rng.shuffle(&mut values);
            let mut chain = Chain::new(n, &values[..rng.usize(1..n as usize)]);
            for _ in 0..20 {
                let mut next = Vec::new();
                chain.for_each_step(n, |step, key| {
                    next.push(chain);
                    next.last_mut().unwrap().make(step, key);
                });
                let mut values = chain.values();
                let expected = BTreeSet::from_iter(neighbours(&values, n));
                assert_eq!(BTreeSet::from_iter(next.iter().map(Chain::values)), expected);
                assert!(next.len() == expected.len() && chain.key == Chain::new(n, &values).key);
                values.reverse();
                assert_eq!(chain.reversed().key, Chain::new(n, &values).key);
                chain = rng.choice(next).unwrap_or(chain);
            }
        }
    }
}
