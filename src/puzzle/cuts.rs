//! A list as the set of its partial sums.

use super::list::List;
use super::quantities::Length;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A list as one bit for each partial sum, in `W` words. The sum must be below `64 * W`.
///
/// ```text
/// list        3     1 2
/// position  0 1 2 3 4 5 6
/// bit       0 0 0 1 1 0 1      bit 0 is clear, and the bit of the whole sum is set
/// ```
///
/// A move toggles one bit, so the number of bits in which two lists differ bounds their distance
/// from below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cuts<const W: usize>([u64; W]);

/// Evaluates `$body` with `$name` as the first of some widths whose [`Cuts`] hold a sum, or as the last.
macro_rules! by_width {
    ($sum:expr, [$last:literal], $name:ident => $body:expr) => {{
        const $name: usize = $last;
        $body
    }};
    ($sum:expr, [$first:literal, $($wider:literal),+], $name:ident => $body:expr) => {
        match $sum < 64 * $first {
            true => by_width!($sum, [$first], $name => $body),
            false => by_width!($sum, [$($wider),+], $name => $body),
        }
    };
}
pub(crate) use by_width;

/// For sums below 128, where it is the fastest.
pub type Narrow = Cuts<2>;
/// What the parts of the engine hand to each other. Their hot loops take the least width that will do.
pub type Wide = Cuts<4>;

impl Wide {
    /// The cut at a position, or none at 0. It comes from a table, so that a vector register can gather many.
    #[inline(always)]
    pub fn one_cut(position: u8) -> Self {
        static CUTS: [Wide; 256] = {
            let (mut cuts, mut position) = ([Wide::EMPTY; 256], 1);
            while position < 256 {
                cuts[position].0[position / 64] = 1 << (position % 64);
                position += 1;
            }
            cuts
        };
        CUTS[usize::from(position)]
    }
}

impl<const W: usize> Cuts<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const MAX_SUM: u32 = 64 * W as u32 - 1;

    /// The same list at another width, or as many of its cuts as that holds.
    #[inline(always)]
    pub fn resized<const V: usize>(self) -> Cuts<V> {
        Cuts(std::array::from_fn(|index| self.0.get(index).copied().unwrap_or(0)))
    }

    #[inline(always)]
    pub fn from_values(values: impl IntoIterator<Item = u32>) -> Self {
        let (mut cuts, mut position) = (Self::EMPTY, 0);
        for value in values {
            position += value;
            cuts = cuts.toggled(position);
        }
        cuts
    }

    pub fn from_list(list: &List) -> Self {
        Self::from_values(list.values().iter().copied())
    }

    pub fn to_list(self) -> List {
        let mut values = Vec::new();
        self.for_each_element(|_, value| values.push(value));
        List(values)
    }

    /// Calls `visit` with each set position, in increasing order.
    #[inline(always)]
    pub fn for_each_position(&self, mut visit: impl FnMut(u32)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(index as u32 * 64 + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }

    /// Clears the first set position, and returns it.
    #[inline(always)]
    pub fn take_first(&mut self) -> u32 {
        if W == 2 {
            let bits = self.to_u128();
            *self = Self::from_u128(bits & (bits - 1));
            return bits.trailing_zeros();
        }
        // Without a branch or an index, so that the words stay in registers.
        let (mut first, mut is_found) = (0, false);
        for word in &mut self.0 {
            first += if is_found { 0 } else { word.trailing_zeros() };
            (*word, is_found) =
                (*word & word.wrapping_sub((!is_found).into()), is_found | (*word != 0));
        }
        first
    }

    /// Calls `visit` with the position at which each element begins, and its value.
    #[inline(always)]
    pub fn for_each_element(&self, mut visit: impl FnMut(u32, u32)) {
        let mut begin = 0;
        self.for_each_position(
            #[inline(always)]
            |end| {
                visit(begin, end - begin);
                begin = end;
            },
        );
    }

    /// Joins a mask for each element, which `mask_of` makes from its value, and whose bit 0 lands
    /// where the element begins. No value may exceed 63, nor any mask reach the end of its element.
    #[inline(always)]
    pub fn by_element(&self, mut mask_of: impl FnMut(u32) -> u64) -> Self {
        let (mut joined, mut begin) = (Self::EMPTY, 0);
        for (index, mut word) in self.0.into_iter().enumerate() {
            let mut next = |word: &mut u64| {
                let end = index as u32 * 64 + word.trailing_zeros();
                let placed = (mask_of(end - begin), begin % 64);
                (begin, *word) = (end, *word & (*word - 1));
                placed
            };
            // Only the first element that ends in a word begins in the one before.
            if index > 0 && word != 0 {
                let (mask, shift) = next(&mut word);
                joined.0[index - 1] |= mask << shift;
                joined.0[index] = mask >> 1 >> (63 - shift);
            }
            while word != 0 {
                let (mask, shift) = next(&mut word);
                joined.0[index] |= mask << shift;
            }
        }
        joined
    }

    /// The distance from `position` up to the next set one.
    #[inline(always)]
    pub fn gap_after(&self, position: u32) -> u32 {
        let (mut index, shift) = (position as usize / 64, position % 64);
        let mut word = self.0[index] & (u64::MAX - 1) << shift;
        if W == 2 {
            let (near, far) = (word.trailing_zeros(), self.0[1].trailing_zeros());
            return near + std::hint::select_unpredictable(word == 0, far, 0) - shift;
        }
        while word == 0 {
            index += 1;
            word = self.0[index];
        }
        index as u32 * 64 + word.trailing_zeros() - position
    }

    /// The set position with `rank` others below it.
    #[inline(always)]
    pub fn select(&self, mut rank: u32) -> u32 {
        for (index, mut word) in self.0.into_iter().enumerate() {
            if rank < word.count_ones() {
                for _ in 0..rank {
                    word &= word - 1;
                }
                return index as u32 * 64 + word.trailing_zeros();
            }
            rank -= word.count_ones();
        }
        unreachable!("the rank is below the count")
    }

    #[inline(always)]
    pub fn toggled(mut self, position: u32) -> Self {
        // An index would keep the words out of registers.
        if W <= 4 {
            let is_in = |index: usize| u64::from(position as usize / 64 == index).wrapping_neg();
            return self
                .xor(Self(std::array::from_fn(|index| 1 << (position % 64) & is_in(index))));
        }
        self.0[position as usize / 64] ^= 1 << (position % 64);
        self
    }

    /// Sets the bits of `mask`, moved up to `position`.
    #[inline(always)]
    pub fn insert(&mut self, mask: u64, position: u32) {
        if W == 2 {
            *self = Self::from_u128(self.to_u128() | u128::from(mask) << position);
            return;
        }
        let (index, shifted) = (position as usize / 64, u128::from(mask) << (position % 64));
        self.0[index] |= shifted as u64;
        if index + 1 < W {
            self.0[index + 1] |= (shifted >> 64) as u64;
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, position: u32) {
        self.0[position as usize / 64] &= !(1 << (position % 64));
    }

    #[inline(always)]
    pub fn has(&self, position: u32) -> bool {
        self.0[position as usize / 64] >> (position % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn length(&self) -> Length {
        Length(self.count())
    }

    /// The number of set bits.
    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn xor(mut self, other: Self) -> Self {
        for index in 0..W {
            self.0[index] ^= other.0[index];
        }
        self
    }

    #[inline(always)]
    pub fn and(mut self, other: Self) -> Self {
        for index in 0..W {
            self.0[index] &= other.0[index];
        }
        self
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        self.xor(self.and(other))
    }

    #[inline(always)]
    pub fn hamming(self, other: Self) -> u32 {
        self.xor(other).count()
    }

    /// The reversed list. `sum` is the sum of this one.
    #[inline(always)]
    pub fn mirrored(self, sum: u32) -> Self {
        if W == 2 {
            return Self::from_u128((self.to_u128() | 1).reverse_bits() >> (127 - sum) & !1);
        }
        if W == 4 && sum <= Narrow::MAX_SUM {
            return self.resized::<2>().mirrored(sum).resized();
        } else if W == 4 {
            let half = |first: usize| Cuts([self.0[first], self.0[first + 1]]).to_u128();
            let (high, low) = ((half(0) | 1).reverse_bits(), half(2).reverse_bits());
            let shift = Self::MAX_SUM - sum;
            let halves = [(low >> shift | high << 1 << (127 - shift)) & !1, high >> shift];
            return Self(std::array::from_fn(|word| {
                (halves[word / 2] >> (64 * (word % 2))) as u64
            }));
        }
        let mut mirror = Self::EMPTY;
        self.for_each_element(|begin, _| mirror.insert(1, sum - begin));
        mirror
    }

    /// A fixed total order, used to pick one list of each mirror pair.
    #[inline(always)]
    pub fn precedes(&self, other: &Self) -> bool {
        if W == 2 {
            self.to_u128() < other.to_u128()
        } else {
            self.0.iter().rev().lt(other.0.iter().rev())
        }
    }

    /// A hash whose high bits are well mixed. It ignores bit 0.
    #[inline(always)]
    pub fn fingerprint(&self) -> u64 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let mut hash = self.0[0] | 1;
        for word in &self.0[1..] {
            let product = u128::from(hash) * u128::from(ODD);
            hash = (product >> 64) as u64 ^ product as u64 ^ word;
        }
        hash.wrapping_mul(ODD)
    }

    #[inline(always)]
    fn to_u128(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }

    #[inline(always)]
    fn from_u128(bits: u128) -> Self {
        Self::from_words(bits as u64, (bits >> 64) as u64)
    }

    #[inline(always)]
    fn from_words(low: u64, high: u64) -> Self {
        let mut cuts = Self::EMPTY;
        (cuts.0[0], cuts.0[1]) = (low, high);
        cuts
    }
}

impl Narrow {
    /// The cuts before `position`.
    #[inline(always)]
    pub fn before(self, position: u32) -> Self {
        Self::from_u128(self.to_u128() & ((1 << position) - 1))
    }
}

impl Serialize for Wide {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Wide {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastrand::Rng;
    use std::collections::BTreeSet;

    #[test]
    fn a_list_of_any_sum_is_mirrored_and_is_built_from_its_cuts() {
        let mut rng = Rng::with_seed(0);
        for sum in 2..=u8::MAX {
            let cuts = BTreeSet::from_iter((0..16).map(|_| rng.u8(..sum)).chain([0, sum]));
            let cuts = Vec::from_iter(cuts);
            let values = || cuts.windows(2).map(|two| u32::from(two[1] - two[0]));
            let list = Wide::from_values(values());
            assert_eq!(cuts.iter().map(|&cut| Wide::one_cut(cut)).reduce(Wide::xor), Some(list));
            assert_eq!(list.mirrored(sum.into()), Wide::from_values(values().rev()));
        }
    }
}
