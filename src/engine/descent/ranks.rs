//! The values of one set by their ranks in it: sets of ranks, and sets of pairs.

/// The last row of descent.
pub const MAX_DESCENT_N: u32 = 18;
/// A start that can move lacks two values or more, unless n is pinned.
pub const MOST_VALUES: usize = MAX_DESCENT_N as usize - 2;

/// The ranks in a set of ranks.
#[inline(always)]
pub fn members(ranks: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut ranks = ranks.into();
    std::iter::from_fn(move || {
        let rank = (ranks != 0).then(|| ranks.trailing_zeros() as usize);
        ranks &= ranks.wrapping_sub(1);
        rank
    })
}

/// Some unordered pairs of values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pairs([u16; MOST_VALUES]);

impl Pairs {
    /// The neighbours in one order of values.
    #[inline(always)]
    pub fn of_order(order: &[u8]) -> Self {
        let mut pairs = Self::default();
        order.windows(2).for_each(|two| pairs.add([two[0].into(), two[1].into()]));
        pairs
    }

    #[inline(always)]
    pub fn partners(&self, x: usize) -> u32 {
        self.0[x].into()
    }

    #[inline(always)]
    pub fn has(&self, [x, y]: [usize; 2]) -> bool {
        self.0[x] >> y & 1 == 1
    }

    #[inline(always)]
    pub fn add(&mut self, [x, y]: [usize; 2]) {
        self.0[x] |= 1 << y;
        self.0[y] |= 1 << x;
    }

    /// Each of some ranks with each of some others.
    #[inline(always)]
    pub fn between(xs: u16, ys: u16) -> Pairs {
        let if_among = |x: usize, ranks: u16| u16::from(ranks & 1 << x != 0).wrapping_neg();
        Pairs(std::array::from_fn(|x| ys & if_among(x, xs) | xs & if_among(x, ys)))
    }

    #[inline(always)]
    pub fn only_if(&self, is_wanted: bool) -> Pairs {
        Pairs(self.0.map(|partners| partners & u16::from(is_wanted).wrapping_neg()))
    }

    #[inline(always)]
    pub fn without(&self, other: &Pairs) -> Pairs {
        Pairs(std::array::from_fn(|x| self.0[x] & !other.0[x]))
    }

    #[inline(always)]
    pub fn with(&self, other: &Pairs) -> Pairs {
        Pairs(std::array::from_fn(|x| self.0[x] | other.0[x]))
    }

    #[inline(always)]
    pub fn meets(&self, other: &Pairs) -> bool {
        self.0.iter().zip(other.0).fold(0, |any, (ours, theirs)| any | ours & theirs) != 0
    }

    /// Those that are in any pair.
    #[inline(always)]
    pub fn ranks(&self) -> u16 {
        self.0.iter().fold(0, |ranks, partners| ranks | partners)
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|partners| partners.count_ones()).sum::<u32>() / 2
    }
}
