//! Which lists a sweep stores, when it crosses the others, and the memory that this takes.
//!
//! Most lists of a class have its greatest length, and are mere passages between shorter ones. A
//! stepping sweep stores none of them, nor any of n − 2 elements. Its longest stored lists are the
//! **gates**, and a **crossing** leads from gates through the longer lists to other gates.
//!
//! A plan is plain data. The estimates read the same one that the sweep runs.

use super::set::Set;
use crate::engine::kernel::{MAX_SHEET, MAX_SIDE, Shape, sheet_words};
use crate::puzzle::{Class, Graph, Length, Wide, factorial, triangular};
use crate::results::Storage;
use crate::tuning::cost::{
    PAIRS_A_BLOCK, PAIRS_A_CORE_PAIR, PAIRS_A_FLAT_PAIR, PAIRS_A_SHEET, PAIRS_A_WORKER,
};
use crate::tuning::descent::{HOPPING_MOVES, SHORTCUT_MOVES};
use crate::tuning::memory::{
    BLOCK_BYTES, COPIED_OF_A_CORE, HELD_FOR_A_STRETCH, HELD_OF_THE_SPLIT, SCRATCH_BLOCKS,
    SHEET_BYTES, SHORTCUT_BYTES,
};
use crate::tuning::tasks::{PART_WORDS, STRETCH_BYTES};
use serde::{Deserialize, Serialize};

/// The last row of the matrix sweep.
pub const MAX_SWEEP_N: u32 = 20;
/// The highest sum of a class that needs a search.
pub const MAX_SWEEP_SUM: u32 = triangular(MAX_SWEEP_N) - (MAX_SWEEP_N - 1);

const _: () = {
    assert!(MAX_SWEEP_N <= Set::MAX_VALUE && MAX_SWEEP_SUM <= Wide::MAX_SUM);
    // A side has less than half of the sum.
    assert!(2 * triangular(MAX_SIDE as u32 + 1) >= MAX_SWEEP_SUM);
    assert!(usize::BITS >= 64, "a block can have more than 2^32 bits");
};

/// Below this row the longest lists are so short that a few moves among them can reverse one.
const FIRST_STEPPING_ROW: u32 = 6;

/// How long the crossings of a flood may wait. Either way, no list is reached before its true level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    /// A crossing at every second level keeps depths exact, hops aside.
    Exact,
    /// None while the flood still grows. Most ways through long lists have a twin through short
    /// ones, so it grows almost as fast without them, at a third of the cost.
    Quick,
}

/// How far a crossing goes through the lists of n − 1 elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hops {
    One,
    /// One at a time until nothing changes, so that the levels are charged only for those that gain.
    Counted,
    /// As far in half the time, for the most that a pocket can be charged.
    All,
}

impl Hops {
    pub fn leaves_nothing(self) -> bool {
        self != Hops::One
    }
}

/// How far a crossing goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    /// Through the unstored lists of the graph. Without hops, that is by the shortcuts of two moves.
    Pockets(Hops),
    /// By longer shortcuts too, which pass the graph's cap.
    LongShortcuts,
    /// In the core with hops, by those that are as long as in any other core. They cost fewer levels.
    MediumShortcuts,
}

impl Crossing {
    /// By the shortcuts of two moves.
    pub const SHORT: Crossing = Crossing::Pockets(Hops::All);

    pub fn passes_cap(self) -> bool {
        !matches!(self, Crossing::Pockets(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub storage: Storage,
    /// The legal lists.
    pub graph: Graph,
    /// The length of the gates, if any longer lists are legal and not stored.
    pub gate: Option<Length>,
    /// The longest lists that long shortcuts pass through, if it takes any.
    pub shortcut_cap: Option<Length>,
    /// Whether it is the core of a descent, which crosses by shortcuts and knows nothing of longer starts.
    pub is_core: bool,
}

impl Plan {
    /// A class with nothing to step across stores all its lists.
    pub fn new(graph: Graph, storage: Storage) -> Self {
        let class = graph.class;
        let gate = match storage {
            Storage::Full => None,
            Storage::Stepping => {
                Some(Length((graph.longest().0 + 2).min(class.n).saturating_sub(3)))
                    .filter(|_| class.n >= FIRST_STEPPING_ROW)
            }
            Storage::Flat => (graph.longest() == graph.cap).then(|| Length(graph.cap.0 - 1)),
        };
        let gate = gate.filter(|&gate| graph.lengths().any(|k| k == gate));
        Self { storage, graph, gate, shortcut_cap: None, is_core: false }
    }

    /// The core of a descent, which stores the lists up to `gate`. That is at most n − 3.
    pub fn core(class: Class, gate: Length) -> Self {
        let graph = Graph { class, cap: gate.longer() };
        let shortcut_cap = Some(Graph::uncapped(class).longest());
        Self { storage: Storage::Stepping, graph, gate: Some(gate), shortcut_cap, is_core: true }
    }

    /// Whether a flat store can hold a capped graph.
    pub fn can_be_flat(graph: Graph) -> bool {
        let longest = Plan::new(graph, Storage::Flat).stored().longest();
        graph.is_capped() && longest.0 as usize <= MAX_SHEET && !graph.class.pins_n()
    }

    /// The same with long shortcuts under `cap`, if its store takes any, and if that allows more lists.
    pub fn with_shortcuts_under(self, cap: Length) -> Plan {
        let cap = Graph::uncapped(self.graph.class).under(cap).longest();
        let takes_any =
            self.storage == Storage::Flat && self.gate.is_some() && cap > self.graph.cap;
        Plan { shortcut_cap: takes_any.then_some(cap).or(self.shortcut_cap), ..self }
    }

    /// Whether it is the core of the class with hops, which is the worst connected of its row.
    pub fn is_hopping_core(&self) -> bool {
        self.is_core && self.graph.class.unused() == self.graph.class.n
    }

    /// The graph that a crossing passes through, and the most moves of its shortcuts. Sheets go up to the cap and back.
    pub fn shortcuts(&self, crossing: Crossing) -> (Graph, u32) {
        let long = self.shortcut_cap.filter(|_| crossing.passes_cap());
        let graph = Graph { cap: long.unwrap_or(self.graph.cap), ..self.graph };
        match long {
            Some(_) if self.is_hopping_core() && crossing == Crossing::LongShortcuts => {
                (graph, HOPPING_MOVES)
            }
            Some(_) if self.is_core => (graph, SHORTCUT_MOVES),
            _ => (graph, 2 * (graph.longest().0 - self.stored().longest().0)),
        }
    }

    /// The plan of its lists of at most `cap` elements.
    pub fn under(&self, cap: Length) -> Plan {
        Plan { graph: self.graph.under(cap), gate: self.gate.filter(|&gate| gate < cap), ..*self }
    }

    /// The graph of the stored lists alone.
    pub fn stored(&self) -> Graph {
        Graph { cap: self.gate.unwrap_or(self.graph.cap), ..self.graph }
    }

    #[inline(always)]
    pub fn stores(&self, length: Length) -> bool {
        length <= self.gate.unwrap_or(self.graph.cap)
    }

    /// The length of the unstored lists next to the gates, if the sweep answers for them.
    pub fn behind_gates(&self) -> Option<Length> {
        self.gate.filter(|_| !self.is_core).map(Length::longer)
    }

    /// The lengths of the starts in its pockets. Lists of n − 1 elements hold n only where that is pinned.
    pub fn unstored_starts(&self) -> impl Iterator<Item = Length> + use<> {
        let longest = self.behind_gates().filter(|_| self.has_hops() && self.graph.class.pins_n());
        self.behind_gates().into_iter().chain(longest.map(Length::longer))
    }

    /// Whether lists of n − 1 elements are legal and not stored. They exist only where the unused sum is at most n.
    pub fn has_hops(&self) -> bool {
        self.behind_gates().is_some_and(|length| self.graph.longest() > length)
    }

    /// No unstored start is farther than this from a gate, if it is connected to any.
    ///
    /// Without hops, all its neighbours are gates. With them, some merge of two values d and e leads
    /// out. Split the unused sum, turn round the pairs that hold d and e, merge a pair to that sum, and merge d and e.
    pub fn farthest_start(&self) -> u32 {
        if self.has_hops() { 1 + 2 * 2 + 1 + 1 } else { 1 }
    }

    /// The stored mirror pairs. Where n is pinned, only about one list in 4n has it at the centre.
    pub fn stored_pairs(&self) -> u64 {
        self.stored().pairs() / self.thinning()
    }

    pub fn unstored_pairs(&self) -> u64 {
        (self.graph.pairs() - self.stored().pairs()) / self.thinning()
    }

    /// What two dense levels cost, in pairs. A crossed pair costs about as much as a stored one.
    pub fn cost_in_pairs(&self) -> u64 {
        match self.storage {
            _ if self.is_core => {
                PAIRS_A_CORE_PAIR * self.stored_pairs() + PAIRS_A_BLOCK * self.blocks()
            }
            Storage::Flat => {
                PAIRS_A_FLAT_PAIR * self.stored_pairs() + PAIRS_A_SHEET * self.sheets()
            }
            _ => self.stored_pairs() + self.unstored_pairs() + PAIRS_A_BLOCK * self.blocks(),
        }
    }

    fn thinning(&self) -> u64 {
        if self.graph.class.pins_n() { 4 * u64::from(self.graph.class.n) } else { 1 }
    }

    /// The sets of the stored lists.
    pub fn sheets(&self) -> u64 {
        self.stored().lengths().map(|k| self.sets(k)).sum()
    }

    fn sets(&self, Length(k): Length) -> u64 {
        (self.graph.class.lists(k) / factorial(k)) as u64
    }

    /// A set of k values has about 2^k / 4 · √k blocks, counting one of each mirror pair.
    pub fn blocks(&self) -> u64 {
        let of_length =
            |k: Length| self.sets(k) as f64 * f64::from(1u32 << k.0) / 4.0 * f64::from(k.0).sqrt();
        let graph = if self.is_core { self.stored() } else { self.graph };
        graph.lengths().map(of_length).sum::<f64>() as u64 / self.thinning()
    }

    /// About the most memory that a crossing holds aside.
    fn held_bytes(&self) -> u64 {
        let (Some(gate), class) = (self.gate, self.graph.class) else { return 0 };
        let all = self.bytes_of_length(gate);
        if self.has_hops() {
            return all;
        } else if self.is_core {
            return (2 * all).min(all / 100 * COPIED_OF_A_CORE + 4 * self.stretch_bytes());
        }
        // An unstored list has about length · unused / n² merges, and each split comes in two orders.
        // The middle is a given element about 0.8 · n / sum of the time.
        let unstored = class.lists(gate.0 + 1) as f64 / class.lists(gate.0) as f64;
        let merges = f64::from(gate.0 * class.unused()) / f64::from(class.n * class.n);
        let split = (unstored * merges * 0.4 * f64::from(class.n) / f64::from(class.sum)).min(1.0);
        let hundredths = HELD_FOR_A_STRETCH + (HELD_OF_THE_SPLIT as f64 * split) as u64;
        all.min(all / 100 * hundredths + 2 * self.stretch_bytes())
    }

    pub fn stretch_bytes(&self) -> u64 {
        STRETCH_BYTES * self.workers()
    }

    fn bytes_of_length(&self, length: Length) -> u64 {
        bytes_of_bits(length, (self.graph.class.lists(length.0) / 2) as u64 / self.thinning())
    }

    /// The memory without which the sweep cannot run.
    pub fn bytes(&self) -> u64 {
        self.bytes_by_part().iter().sum()
    }

    /// Its bits, what a level holds aside, and its blocks or sheets with the scratch of one worker.
    pub fn bytes_by_part(&self) -> [u64; 3] {
        if self.storage == Storage::Flat {
            let of_length = |k: Length| self.sets(k) * 4 * sheet_words(k.0 as usize) as u64;
            let bits = self.stored().lengths().map(of_length).sum();
            let shortcuts = self.gate.map_or(0, |gate| self.sets(gate)) * SHORTCUT_BYTES;
            return [bits, bits, shortcuts + self.sheet_table_bytes() + self.scratch_bytes()];
        }
        let bits = self.stored().lengths().map(|k| self.bytes_of_length(k)).sum();
        [bits, self.held_bytes(), self.blocks() * BLOCK_BYTES + self.scratch_bytes()]
    }

    /// What a flat store knows of its sheets and their parts, and the kernel's tables, which take half of the largest.
    pub fn sheet_table_bytes(&self) -> u64 {
        let largest = 4 * sheet_words(self.stored().longest().0 as usize) as u64;
        self.sheets() * (SHEET_BYTES + largest / PART_WORDS as u64 * 8) + largest / 2
    }

    /// The threads that a level keeps busy for long enough to repay waking them.
    pub fn workers(&self) -> u64 {
        (self.cost_in_pairs() / PAIRS_A_WORKER + 2).min(rayon::current_num_threads() as u64)
    }

    /// About the scratch of one worker.
    pub fn scratch_bytes(&self) -> u64 {
        if self.storage == Storage::Flat {
            return self.gate.map_or(0, |gate| 4 * sheet_words(gate.0 as usize - 1) as u64);
        }
        let graph = if self.is_core { self.stored() } else { self.graph };
        let sides = graph.lengths().next_back().map_or(0, |k| k.0 as usize - 1);
        let fits = |&left: &usize| 2 * triangular(left as u32) < self.graph.class.sum;
        let left = (0..=sides.min(MAX_SIDE)).rfind(fits).unwrap_or(0);
        SCRATCH_BLOCKS * 4 * Shape { left, right: (sides - left).min(left) }.words() as u64
    }
}

/// The most memory for the bits of so many pairs of one length. The longer side gives the columns,
/// and rows are padded to whole words.
fn bytes_of_bits(length: Length, pairs: u64) -> u64 {
    let padded = |right: usize| {
        let row = Shape { left: 0, right };
        (u128::from(pairs) * 4 * row.words() as u128).div_ceil(row.bits() as u128) as u64
    };
    let sides = length.0 as usize - 1;
    (sides / 2..=sides.min(MAX_SIDE)).map(padded).max().unwrap_or(0)
}
