//! Blocks: the lists that share a left set, a middle and a right set, as a matrix of bits.

use crate::solve::Narrow;

/// A set of values from 1 to 16, with bit v − 1 for v.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Set(pub u16);

impl Set {
    #[inline(always)]
    pub fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn has(self, value: u32) -> bool {
        (u32::from(self.0) << 1).checked_shr(value).is_some_and(|bits| bits & 1 == 1)
    }

    /// Adds or removes `value`. The value 0 stands for none.
    #[inline(always)]
    pub fn toggled(self, value: u32) -> Set {
        Set(self.0 ^ (1u32 << value >> 1) as u16)
    }

    /// How many members are below `value`.
    #[inline(always)]
    pub fn rank(self, value: u32) -> usize {
        (u32::from(self.0) & ((1 << (value - 1)) - 1)).count_ones() as usize
    }

    #[inline(always)]
    pub fn values(self) -> impl Iterator<Item = u32> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let value = (bits != 0).then(|| bits.trailing_zeros() + 1);
            bits &= bits.wrapping_sub(1);
            value
        })
    }

    pub fn sum(self) -> u32 {
        self.values().sum()
    }
}

/// The most elements on one side: the values 1 to 11 already add up to more than half of any sum.
pub const MAX_SIDE: usize = 10;

/// The orders of a side, by its size.
pub const ORDERS: [usize; MAX_SIDE + 1] =
    [1, 1, 2, 6, 24, 120, 720, 5040, 40_320, 362_880, 3_628_800];

/// The 32-bit words of a row with one bit for each order of a side: 1, 4 or a multiple of 8.
pub const WIDTH: [usize; MAX_SIDE + 1] = [1, 1, 1, 1, 1, 4, 24, 160, 1264, 11_344, 113_400];

/// The word and the bit of a row that stand for one order of a side of `size` elements.
///
/// Wide rows deal each run of 128 orders to four words in turn. A transposition then finds the
/// same bit of four words in four consecutive rows, and moves 128 bits at a time.
#[inline(always)]
pub fn column_of(order: usize, size: usize) -> (usize, u32) {
    if WIDTH[size] == 1 {
        (0, order as u32)
    } else {
        (order / 128 * 4 + order % 4, (order / 4 % 32) as u32)
    }
}

/// The inverse of [`column_of`].
#[inline(always)]
pub fn order_of(word: usize, bit: u32, size: usize) -> usize {
    if WIDTH[size] == 1 { bit as usize } else { word / 4 * 128 + bit as usize * 4 + word % 4 }
}

/// The lists with the elements of `left`, then the middle, then the elements of `right`.
///
/// The middle is the element that covers the centre of the sum, or the two that meet on it. Rows
/// are the orders of `left` and columns those of `right`. An order is ranked from the middle
/// outwards, the innermost element most significant, so reversal is transposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    pub left: Set,
    pub right: Set,
    /// The second is 0 where one element covers the centre.
    pub middle: [u8; 2],
}

impl Block {
    #[inline(always)]
    pub fn mirrored(self) -> Block {
        let [first, second] = self.middle;
        Block {
            left: self.right,
            right: self.left,
            middle: if second == 0 { [first, 0] } else { [second, first] },
        }
    }

    /// Of a block and its mirror image only one is stored: the one with the wider rows.
    /// The sides are never equal, since both are empty only in a list of one element.
    #[inline(always)]
    pub fn is_stored(self) -> bool {
        (self.left.size(), self.left) < (self.right.size(), self.right)
    }

    /// The block as one word, for hashing.
    #[inline(always)]
    pub fn key(self) -> u64 {
        u64::from(self.left.0)
            | u64::from(self.right.0) << 16
            | u64::from(u16::from_le_bytes(self.middle)) << 32
    }

    #[inline(always)]
    pub fn elements(self) -> Set {
        Set(self.left.0 | self.right.0)
            .toggled(self.middle[0].into())
            .toggled(self.middle[1].into())
    }

    #[inline(always)]
    pub fn length(self) -> u32 {
        self.elements().size() as u32
    }

    #[inline(always)]
    pub fn lists(self) -> u32 {
        (ORDERS[self.left.size()] * ORDERS[self.right.size()]) as u32
    }

    #[inline(always)]
    pub fn words(self) -> usize {
        ORDERS[self.left.size()] * WIDTH[self.right.size()]
    }

    /// The stored block of the mirror pair of `list`, and the pair's word and bit within it.
    #[inline(always)]
    pub fn locate(list: Narrow, mirror: Narrow, sum: u32) -> (Block, usize, u32) {
        let (left, row, first) = outer_half(list, sum);
        let (right, column, last) = outer_half(mirror, sum);
        let block = Block { left, right, middle: [first, if first == last { 0 } else { last }] };
        let (block, row, column) =
            if block.is_stored() { (block, row, column) } else { (block.mirrored(), column, row) };
        let (word, bit) = column_of(column, block.right.size());
        (block, row * WIDTH[block.right.size()] + word, bit)
    }

    /// The list at one bit of this block.
    #[inline(always)]
    pub fn list_at(self, word: usize, bit: u32, sum: u32) -> Narrow {
        let width = WIDTH[self.right.size()] as u32;
        let (row, word) = (word as u32 / width, word as u32 % width);
        let column = order_of(word as usize, bit, self.right.size()) as u32;
        let mut list = Narrow::EMPTY.toggled(sum);
        if self.middle[1] != 0 {
            list = list.toggled(sum / 2);
        }
        for_each_cut(self.left, row, |cut| list = list.toggled(cut));
        for_each_cut(self.right, column, |cut| list = list.toggled(sum - cut));
        list
    }
}

/// The set left of the middle, the rank of its order, and the first element of the middle.
#[inline(always)]
fn outer_half(list: Narrow, sum: u32) -> (Set, usize, u8) {
    // Half of any sum is below 64, so the cuts left of the centre are all in the first word.
    let mut cuts = list.window(0) & ((1 << sum.div_ceil(2)) - 1);
    let (mut set, mut rank, mut begin, mut size) = (Set::default(), 0, 0, 0);
    while cuts != 0 {
        let end = cuts.trailing_zeros();
        cuts &= cuts - 1;
        rank += set.rank(end - begin) * ORDERS[size];
        (set, begin, size) = (set.toggled(end - begin), end, size + 1);
    }
    (set, rank, (list.window(begin + 1).trailing_zeros() + 1) as u8)
}

/// Calls `visit` with the distance from the outer end to each cut of one order of a side.
#[inline(always)]
fn for_each_cut(mut side: Set, mut rank: u32, mut visit: impl FnMut(u32)) {
    let mut cut = side.sum();
    for outer in (0..side.size()).rev() {
        visit(cut);
        let orders = ORDERS[outer] as u32;
        let value = side.values().nth((rank / orders) as usize).expect("the rank is in range");
        (side, rank, cut) = (side.toggled(value), rank % orders, cut - value);
    }
}
