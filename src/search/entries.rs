//! One level of a half-way search. A large one keeps each list by its values, which take fewer bytes than its cuts.

use crate::puzzle::{Cuts, Graph};
use std::borrow::Cow;
use std::ops::Range;

/// Lists, each with a flag in its bit 0.
pub enum Entries<const W: usize> {
    Plain(Vec<Cuts<W>>),
    Packed(Packing, Vec<u8>),
}

/// The flag comes first, and then the values, in the low bits of a `u128`.
#[derive(Clone, Copy)]
pub struct Packing {
    value_bits: u32,
    bytes: usize,
}

impl Packing {
    /// For the lists of a graph, if that saves any memory.
    pub fn of<const W: usize>(graph: Graph) -> Option<Self> {
        let value_bits = graph.class.n.ilog2() + 1;
        let bytes = (1 + value_bits * graph.longest().0).div_ceil(8) as usize;
        (bytes <= size_of::<u128>() && bytes < size_of::<Cuts<W>>())
            .then_some(Self { value_bits, bytes })
    }

    #[inline(always)]
    fn pack<const W: usize>(self, entry: Cuts<W>) -> [u8; 16] {
        let (mut values, mut shift) = (u128::from(entry.has(0)), 1);
        unflagged(entry).for_each_element(|_, value| {
            (values, shift) = (values | u128::from(value) << shift, shift + self.value_bits)
        });
        values.to_le_bytes()
    }

    #[inline(always)]
    fn unpack<const W: usize>(self, packed: &[u8]) -> Cuts<W> {
        let mut bytes = [0; 16];
        bytes[..self.bytes].copy_from_slice(packed);
        let (mut entry, mut values, mut end) = (Cuts::EMPTY, u128::from_le_bytes(bytes) >> 1, 0);
        entry.insert((bytes[0] & 1).into(), 0);
        while values != 0 {
            end += values as u32 & ((1 << self.value_bits) - 1);
            (entry, values) = (entry.toggled(end), values >> self.value_bits);
        }
        entry
    }
}

impl<const W: usize> Entries<W> {
    pub const NONE: Self = Self::Plain(Vec::new());

    pub fn new(entries: &[Cuts<W>], packing: Option<Packing>) -> Self {
        let Some(packing) = packing else { return Self::Plain(entries.to_vec()) };
        let mut bytes = Vec::with_capacity(entries.len() * packing.bytes);
        entries.iter().for_each(|&it| bytes.extend_from_slice(&packing.pack(it)[..packing.bytes]));
        Self::Packed(packing, bytes)
    }

    /// They must all be packed as it is.
    pub fn append(&mut self, parts: Vec<Self>) {
        let more: usize = parts.iter().map(Self::len).sum();
        match self {
            Self::Plain(entries) => entries.reserve_exact(more),
            Self::Packed(packing, bytes) => bytes.reserve_exact(more * packing.bytes),
        }
        for part in parts {
            match (&mut *self, part) {
                (Self::Plain(entries), Self::Plain(part)) => entries.extend(part),
                (Self::Packed(_, bytes), Self::Packed(_, part)) => bytes.extend(part),
                _ => unreachable!("a level has one packing"),
            }
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        match self {
            Self::Plain(entries) => entries.len(),
            Self::Packed(packing, bytes) => bytes.len() / packing.bytes,
        }
    }

    pub fn bytes(&self) -> u64 {
        match self {
            Self::Plain(entries) => size_of_val(&entries[..]) as u64,
            Self::Packed(_, bytes) => bytes.len() as u64,
        }
    }

    #[inline(always)]
    fn get(&self, index: usize) -> Cuts<W> {
        match self {
            Self::Plain(entries) => entries[index],
            Self::Packed(packing, bytes) => {
                packing.unpack(&bytes[index * packing.bytes..][..packing.bytes])
            }
        }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Cuts<W>> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Those of some indices, as far as it has them.
    pub fn slice(&self, indices: Range<usize>) -> Cow<'_, [Cuts<W>]> {
        let indices = indices.start..indices.end.min(self.len());
        match self {
            Self::Plain(entries) => Cow::Borrowed(&entries[indices]),
            Self::Packed(..) => indices.map(|index| self.get(index)).collect(),
        }
    }
}

#[inline(always)]
pub fn unflagged<const W: usize>(mut entry: Cuts<W>) -> Cuts<W> {
    entry.remove(0);
    entry
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Class, Wide};

    #[test]
    fn packed_entries_read_back_with_their_flags() {
        let (mut rng, mut packed) = (fastrand::Rng::with_seed(3), 0);
        for n in (2..=21).chain([31, 32, 63, 64]).flat_map(|n| [n; 20]) {
            let mut values = Vec::from_iter(1..=n);
            rng.shuffle(&mut values);
            values.truncate(rng.usize(1..=if n > 21 { 4 } else { values.len() }));
            let graph = Graph::uncapped(Class { n, sum: values.iter().sum() });
            let list = Wide::from_values(values);
            let given = [list, list.toggled(0), graph.mirror(list)];
            let packing = Packing::of::<4>(graph);
            let mut entries = Entries::new(&given[..1], packing);
            entries.append(vec![Entries::new(&[], packing), Entries::new(&given[1..], packing)]);
            assert_eq!(Vec::from_iter(entries.iter()), given);
            assert_eq!(*entries.slice(1..9), given[1..]);
            packed += usize::from(entries.bytes() < 3 * 16);
        }
        assert!(packed > 400);
    }
}
