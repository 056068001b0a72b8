//! The numbers that tune the engine and the searches from one list. None of them changes any value.
//!
//! Each says its unit. Each part says what measures it: a group of `cargo bench --bench targets`, and the
//! figures to watch there. `revlist table --log-levels` gives the time of every phase and level.
//!
//! A name such as `PAIRS_A_PIVOT` is a ratio: so many pairs for each pivot.

/// What other work costs, in mirror pairs that two dense levels take.
///
/// Measured by the times of the levels and phases in the groups `row14`, `row15` and `capped`.
pub mod cost {
    /// A block, whatever its size.
    pub const PAIRS_A_BLOCK: u64 = 2000;
    /// A pair of the flat store, with its shortcuts, and a sheet, whatever its size.
    pub const PAIRS_A_FLAT_PAIR: u64 = 5;
    pub const PAIRS_A_SHEET: u64 = 200_000;
    /// A pair of a core, with its shortcuts.
    pub const PAIRS_A_CORE_PAIR: u64 = 4;
    /// A list of the queue.
    pub const PAIRS_A_QUEUED_LIST: u64 = 11_000;
    /// Where a gate has cubes behind it, its turn in the queue takes so many times as long.
    pub const CUBE_FACTOR: u64 = 2;
    /// Waking one more thread for each level.
    pub const PAIRS_A_WORKER: u64 = 1 << 25;
    /// A search from a start that a capped flood is slow to reach.
    pub const PAIRS_A_SEARCH: u64 = 100_000;
    /// One from a start of a deep length takes so many times as long.
    pub const DEEP_SEARCH: u64 = 32;
    /// A walk from one candidate of the sieve, against one more flood of the sieve.
    pub const PAIRS_A_CANDIDATE: u64 = 1000;
    /// There, so many unstored pairs count as one, since they make the walks longer too.
    pub const UNSTORED_A_STORED_PAIR: u64 = 4;
}

/// In which order the classes of a row are taken, and what is kept from one stage to the next.
///
/// Measured by the time of the later stages in the groups `row15` and `row15-variants`.
pub mod stages {
    /// Most cells end with a cap of so many more elements than their starts have.
    pub const USUAL_GROWTH: u32 = 3;
    /// The hardest long lists leave out a sum of n up to this much more.
    pub const HARDEST_EXCESS: u32 = 4;
    /// A unit is small if the largest has so many times its starts, or its lists that a capped sweep would hold.
    pub const LARGEST_TO_SMALL: u128 = 100;
    /// A backlog goes to disk if its sweep took one part in so many of the time between checkpoints.
    pub const INTERVALS_A_SWEEP: f64 = 100.0;
}

/// When a flood, the sieve and the walk change their ways.
///
/// Measured by the phases "sweep", "sieve" and "walk" in the groups `row14` and `row15`.
pub mod flood {
    /// A flood counts as growing while two levels multiply its gain by so many hundredths.
    pub const GROWING: u64 = 120;
    /// A capped flood has stalled when a length gains less than one part in so many of its unreached starts.
    pub const STALLED: u64 = 4;
    /// A sign that keeps more than so many tenths of the candidates is the sieve's last.
    pub const USELESS_TENTHS: u64 = 9;
    /// Lists. The walk leaves a larger component to a flood.
    pub const LONGEST_WALK: usize = 1 << 14;
    /// Lists. Up to so many are scanned, and more are hashed. Most unsolvable components have fewer.
    pub const MOST_SCANNED: usize = 32;
}

/// How many pivots a flood gets, and how they are found.
///
/// Measured by the sum of the phases "pivots", "sweep" and "searches" in the groups `row14` and `capped`.
pub mod pivots {
    /// One pivot for so many pairs of the class.
    pub const PAIRS_A_PIVOT: u64 = 32_000;
    /// So many more for the square root of the pairs keep small classes well covered.
    pub const PIVOTS_A_ROOT: u64 = 3;
    /// The share of the shallow starts that stay open grows with the pairs for each pivot. So pivots and
    /// searches cost least with one more for so much of the root of the pairs times those starts.
    pub const SHALLOW_ROOTS_A_PIVOT: u64 = 48;
    /// In a capped flood, so many more for each start that it is likely to miss: a shallow one, and a deep one.
    pub const PIVOTS_A_MISS: f64 = 50.0;
    pub const PIVOTS_A_DEEP_MISS: f64 = 150.0;
    pub const LEAST_PIVOTS: u64 = 100;
    pub const MOST_PIVOTS: u64 = 1 << 22;
    /// The effort for each pivot that is wanted, in lists that searches visit.
    pub const LISTS_A_PIVOT: u64 = 4;
    /// A try gives up after so many lists, and its dives cost as much as so many.
    pub const LISTS_A_TRY: u64 = 300;
    pub const LEAST_LISTS_A_TRY: u64 = 40;
    /// It takes the most symmetric of so many lists.
    pub const DRAWS_A_TRY: u64 = 6;
    /// The moves that it may spend beyond the cuts that must change. From this percentage of the sum of all
    /// values on, each so many more give it two more moves.
    pub const LEAST_SLACK: u32 = 4;
    pub const FIRST_CROWDED_PERCENT: u32 = 50;
    pub const PERCENT_A_DETOUR: u32 = 8;
    pub const TRIES_A_TASK: u64 = 16;
    pub const MOST_TASKS_A_ROUND: u64 = 128;
}

/// The share of its starts that a capped flood misses. It chooses the cap and the number of pivots.
///
/// Measured by the lines "unreached starts searched" of single classes, under each cap in turn.
pub mod misses {
    /// For each step down from a cell's highest sum, it is divided by one plus this much over the unused values.
    pub const SHALLOW_FALL: f64 = 2.35;
    pub const DEEP_FALL: f64 = 4.7;
    /// Each further element under the cap multiplies that by the first, and a deep length's share by the second.
    pub const STEEPENING: f64 = 1.35;
    pub const DEEP_LOWERING: f64 = 0.15;
    /// Long shortcuts count as an element from so many steps down.
    pub const SHORTCUT_STEPS: u32 = 10;
}

/// How the open and the unreached starts are kept and settled.
///
/// Measured by the phase "searches" of all stages in the groups `row14`, `row15` and `capped`.
pub mod settling {
    /// One open start of each length is kept for so many pairs of the class, and so many more.
    pub const PAIRS_AN_OPEN_START: u64 = 4000;
    pub const LEAST_QUOTA: u64 = 25_000;
    /// After a level with so many times the quota, the next is taken to be too large as well, and is not decoded.
    pub const FAR_OVER_QUOTA: u64 = 16;
    /// The deepest starts of each length that a survey tries, to give other classes a floor.
    pub const SAMPLE: usize = 4;
    /// Those may search one list for so many pairs of the flood, within these numbers of lists.
    pub const PAIRS_A_SAMPLED_LIST: u64 = 400;
    pub const LEAST_SAMPLED: u64 = 20_000;
    pub const MOST_SAMPLED: u64 = 50_000_000;
    /// A wave in tendrils begins with so many starts at once, and grows by this factor to all threads.
    pub const FIRST_STARTS: usize = 2;
    pub const GROWTH: usize = 4;
    /// Lists. A start whose search takes more is searched again when no other is.
    pub const SIDE_BY_SIDE_LISTS: u64 = if cfg!(test) { 5000 } else { 1 << 23 };
    /// Moves. With fewer to spare, the flood itself would have come to an unreached start.
    pub const LEAST_SPARE: u32 = 2;
    /// Lists. The search for a reached list near an unreached start gives way to the others after so many.
    pub const NEARBY_LISTS: u64 = 4000;
    /// The unreached starts of a length that are probed for one that fails a cap, and the lists of each probe.
    pub const PROBES: usize = 64;
    pub const PROBE_LISTS: u64 = 10_000;
    /// The starts that are drawn to find those probes where a cap leaves a value stuck.
    pub const STUCK_DRAWS: usize = 4000;
}

/// The searches from one list.
///
/// Measured by the group `solve`, and by the phase "searches" in the groups `published` and `capped`.
pub mod search {
    /// A limit of up to so many moves for each element is for a shallow list, and one of so many or more
    /// for a list in a tendril, where greed fails.
    pub const SHALLOW_MOVES_AN_ELEMENT: u32 = 4;
    pub const DEEP_MOVES_AN_ELEMENT: u32 = 6;
    /// No list outside a tendril needs more than that, and so many moves besides.
    pub const DEEPEST_BESIDES: u32 = 12;
    /// A level of more lists than this has left the tendril, by about so many levels.
    pub const TENDRIL_WIDTH: usize = 192;
    pub const LEVELS_PAST_THE_EXIT: usize = 10;
    /// A scout that has failed is followed by another once the levels are so many times as wide.
    pub const WIDENING_A_SCOUT: usize = 16;
    /// The solution of a tendril's exit is shortened by twice so many moves at a time, while each takes at most so many lists.
    pub const EXIT_STEP: u32 = 4;
    pub const EXIT_LISTS: u64 = 20_000;
    /// Lists. Smaller unsolvable components are cheaper to search again than to remember.
    pub const REMEMBERED_COMPONENT: u64 = 64;
    /// Lists. The component of a frozen list is counted if it has at most so many.
    pub const FROZEN_LISTS: u64 = 100_000;
    /// The dives that are tried before any search, for a shallow list and for a deep one.
    pub const SHALLOW_DIVES: u32 = 4;
    pub const DEEP_DIVES: u32 = 2;
    /// The dives between two looks at the clock, while a shortest solution is sought.
    pub const DIVES_A_ROUND: u32 = 16;
    /// Large values have more splits to choose from. They get a round for so much of n, up to the most.
    pub const VALUES_A_ROUND: u32 = 8;
    pub const MOST_ROUNDS: u32 = 32;
    /// A dive gives up after so many moves for each cut that must change, and so many more.
    pub const DIVE_MOVES_A_CUT: u32 = 3;
    pub const DIVE_SLACK: u32 = 16;
    /// The detours that a dive looks at before it takes one blindly.
    pub const LOOKAHEAD: u32 = 8;
    /// The half-way search visits about 40 lists for the square root of the graph's pairs. Where any
    /// solution will do, the scout gets this many first, and otherwise only the least head start.
    pub const HEAD_START_A_ROOT: u64 = 4;
    pub const LEAST_HEAD_START: u64 = 1000;
    /// After that it gets one list for so many of the half-way search, up to the most.
    pub const EXHAUSTIVE_A_SCOUTED: u64 = 16;
    pub const MOST_SCOUTED: u64 = 1 << 20;
    /// For the scout, putting so many moves into its pools costs as much as expanding one list.
    pub const MOVES_A_LIST: usize = 16;
}

/// How a descent shares out its moves and its work.
///
/// Measured by the phases "sweep", "missed" and "patterns" in the group `descent`.
pub mod descent {
    /// Moves. The longest shortcuts of a core, and of one whose class has hops.
    pub const SHORTCUT_MOVES: u32 = 6;
    pub const HOPPING_MOVES: u32 = 10;
    /// A core takes those once a short crossing gains less than this share of what is reached, or of what is not.
    pub const STALLED_SHARE: f64 = 0.4;
    /// Only the first of so many crossings then does, since short ones gain more for each level.
    pub const CROSSINGS_A_ROUND: u32 = 3;
    /// A core with hops makes so many rounds before it takes its longest shortcuts.
    pub const MEDIUM_ROUNDS: u32 = if cfg!(test) { 1 } else { 5 };
    /// Shortcuts leave it in many parts, so it has so many times the pivots.
    pub const HOPPING_PIVOTS: u64 = if cfg!(test) { 2 } else { 30 };
    /// A crossing of so many gates costs as much as one missed list.
    pub const GATES_A_MISSED_LIST: u64 = 500;
    /// A core is well connected if its unused sum is so much above the least that its gates could have.
    pub const LEAST_EXCESS: u32 = 5;
    /// The values that its gates lack, unless a request says otherwise.
    pub const GAPS: std::ops::RangeInclusive<u32> = 3..=5;
    /// In the rows before it the hardest starts leave too few moves, so a descent must be asked for.
    pub const FIRST_CHOSEN_ROW: u32 = 16;
    /// A survey bets on the starts that lack up to so many values.
    pub const TENDRIL_GAP: u32 = 4;
    /// Moves. It bets on so many for each value up to n. From row 13 on it bets on these, which are a little less than a hunt finds.
    pub const FLOOR_A_VALUE: u32 = 8;
    pub const LIKELY_FLOORS: [(u32, u32); 4] = [(13, 110), (14, 165), (15, 220), (16, 360)];
    /// The most of the limit that the flood takes, and the ladder's share of what it leaves.
    pub const FLOOD_SHARE: f64 = 0.6;
    pub const LADDER_SHARE: f64 = 0.55;
    /// The most that it takes where no start lies above the core, and where the missed ones are searched singly.
    pub const SOLE_FLOOD_SHARE: f64 = 0.8;
    pub const SEARCHED_FLOOD_SHARE: f64 = 0.88;
    /// Lists. The search from a list in a tendril gives up after so many, if its neighbour's bound leaves it closed.
    pub const TENDRIL_LISTS: u64 = 200;
    /// The share of the ladder's height that its lowest set has, and the share of the rest that each further length takes.
    pub const FIRST_RUNG: f64 = 0.5;
    pub const LATER_LENGTH: f64 = 0.15;
    /// States. A branch expands so many before it turns to its joins, and so many to see if a join soon goes down.
    pub const FIRST_STATES: usize = if cfg!(test) { 8 } else { 256 };
    pub const PROBED_STATES: usize = 64;
    /// The first of those for a branch of missed lists. From so many on, each of its lists gets a search of its own.
    pub const FIRST_MISSED_STATES: usize = if cfg!(test) { 8 } else { 1024 };
    pub const SINGLY_STATES: usize = if cfg!(test) { 200 } else { 1 << 17 };
    /// A state is tried on missed lists for as long as it solves one in so many.
    pub const LOOKUPS_A_HIT: usize = 8;
    /// States. From so many on, a branch sees whether all its lists are frozen, or whether it is remembered.
    pub const THAWED_STATES: usize = if cfg!(test) { 1 } else { 2000 };
    pub const LEAST_RECALLED: usize = if cfg!(test) { 1 } else { 250 };
    pub const LEAST_REMEMBERED: usize = if cfg!(test) { 20 } else { 1000 };
    /// The steps of the search for one arrangement.
    pub const STEPS_TO_FIT: u32 = 300;
    /// Frozen lists are left out if at least so many values are free, or at most so many frozen.
    pub const FREE_VALUES: u32 = 11;
    pub const LEAST_FROZEN: u32 = 4;
    /// The lowest set is taken down in one piece for so many of its lists, up to the most.
    pub const LISTS_A_PIECE: usize = if cfg!(test) { 1000 } else { 1 << 28 };
    pub const MOST_PIECES: usize = if cfg!(test) { 3 } else { 128 };
    /// The pairs of a set whose missed lists make one task, up to the most tasks, and the most lists that share their searches.
    pub const PAIRS_A_TASK: usize = if cfg!(test) { 1000 } else { 1 << 27 };
    pub const MOST_TASKS: usize = 8;
    pub const MISSED_A_BATCH: usize = if cfg!(test) { 50 } else { 1 << 24 };
    /// So many tasks of a phase are logged as they begin.
    pub const LOGGED_TASKS: usize = 20;
}

/// How memory is shared out, and what the plans expect of it.
///
/// Measured by the peaks and the plans in the groups `layouts`, `memory-classes` and `estimates`.
pub mod memory {
    /// Sixteenths of what a sweep leaves over. The searches from single lists get the rest.
    pub const WORKERS: u64 = 4;
    pub const QUEUE: u64 = 4;
    pub const PIVOTS: u64 = 2;
    pub const OPEN_STARTS: u64 = 2;
    pub const SHARED_BOUNDS: u64 = 2;
    /// What the searches from single lists and their shared bounds take in a typical class.
    pub const SEARCH_BYTES: u64 = 5 << 20;
    /// They need this much to spare, or in a small class so much for the square root of its pairs.
    pub const LEAST_SPARE_BYTES: u64 = 7 << 20;
    pub const SPARE_BYTES_A_ROOT: u64 = 2000;
    /// A class that does not fit is said to need what it takes with this much to spare. More only buys speed.
    pub const ADVISED_SPARE_BYTES: u64 = 1 << 30;
    /// For one stored block: its place, its state, its index entry, and its edges in two groups.
    pub const BLOCK_BYTES: u64 = 300;
    /// For the state and the places of one sheet, and for the shortcuts of a sheet of gates.
    pub const SHEET_BYTES: u64 = 200;
    pub const SHORTCUT_BYTES: u64 = 7 << 10;
    /// A worker's scratch holds about so many of the largest blocks.
    pub const SCRATCH_BLOCKS: u64 = 6;
    /// A crossing holds at most so many hundredths of the gates for one stretch, and so many of
    /// those whose middle can split.
    pub const HELD_FOR_A_STRETCH: u64 = 3;
    pub const HELD_OF_THE_SPLIT: u64 = 55;
    /// A crossing of a core copies at most so many hundredths of its gates at once.
    pub const COPIED_OF_A_CORE: u64 = 7;
    /// The scalar sweep's frontier holds up to about one list in eight.
    pub const SCALAR_FRONTIER_BYTES_A_PAIR: u64 = 1;
    /// For a start that a sweep has found, and that waits with its solution until its class is done,
    /// with room for the searches beside it.
    pub const HELD_BYTES: f64 = 4000.0;
    /// Beside others, a unit claims so many times its estimate, since its buffers lease room to double.
    pub const ROOM_TO_PEAK: u64 = 2;
    /// The backlogs in memory take at most one part in so many of it.
    pub const ROOM_TO_BACKLOGS: u64 = 8;
}

/// The sizes of the tasks that threads take, and of what they fetch ahead.
///
/// Measured by the group `kernel`, and by the ratios between 1, 2 and 64 threads in `row13` and `row14`.
pub mod tasks {
    /// Cache lines: about what memory delivers in the time of one tile, or of one small move.
    pub const LINES_A_STEP: usize = 16;
    /// Cache lines. What is asked for must stay in the cache until it is used.
    pub const MOST_LINES_AHEAD: usize = 2048;
    /// Fewer blocks are not worth waking a thread for.
    pub const BLOCKS_A_TASK: usize = 512;
    /// Each worker of a sweep gets about so many runs of items, so that all end together. Within a
    /// run, which has at most so many items, memory is fetched ahead.
    pub const RUNS_A_WORKER: usize = 64;
    pub const LONGEST_RUN: usize = 32;
    /// Bytes of a stretch for each worker, to repay waking it. The tests' classes are small, and must
    /// have many stretches too.
    pub const STRETCH_BYTES: u64 = if cfg!(test) { 64 } else { 2 << 20 };
    /// The lists of the queue whose neighbours' cache misses overlap, and how many such chunks make a job.
    pub const QUEUE_CHUNK: usize = 128;
    pub const CHUNKS_A_JOB: usize = 16;
    /// The words of a sheet that one task scans, and the pivots whose cache misses overlap as they enter sheets.
    pub const PART_WORDS: usize = 1024;
    pub const SOURCES_A_TASK: usize = 256;
    /// So many runs of arrangements make a batch of pivots, and so many batches for each thread are
    /// made before any enters.
    pub const RUNS_A_BATCH: usize = 32;
    pub const BATCHES_A_THREAD: usize = 8;
    /// The lists that one task of the scalar sweep takes, and how many of them it expands before it
    /// reads their neighbours' bits.
    pub const SCALAR_CHUNK: usize = 2048;
    pub const SCALAR_BATCH: usize = 32;
    /// The lists that one task of the half-way search expands, and about the number that one deduplicates.
    pub const HALFWAY_CHUNK: usize = 2048;
    /// It expands at least so many for each bucket of a level, so that its buckets are worth keeping.
    pub const PARENTS_A_BUCKET: usize = 16;
    pub const MIN_BUCKETS: usize = 4;
    pub const MAX_BUCKETS: usize = 4096;
    /// Short of memory, it expands a level up to so many times, and keeps a share of the buckets each time.
    pub const MOST_PASSES: usize = 32;
    /// It packs the children of so many lists or more.
    pub const LEAST_PACKED: usize = if cfg!(test) { 3000 } else { 1 << 21 };
    /// The runs of starts in a batch of single searches, for each thread. Batches double, so that the
    /// first answers come soon.
    pub const FIRST_BATCH: usize = 2;
    pub const MOST_BATCH: usize = 512;
    /// A unit claims one thread for so many seconds of its estimate.
    pub const SECONDS_A_THREAD: f64 = 0.05;
}

/// The model of time that chooses approaches and informs the user. Seconds are those of one core of the
/// reference machine.
///
/// Measured by "plan over run" in the groups `estimates`, `row13` to `row15`, `capped` and `explore`.
pub mod model {
    /// The reference machine takes this long for the sample that tells any other its speed.
    pub const SAMPLE_REFERENCE_SECONDS: f64 = 0.18;
    /// For all floods and searches of a unit, by the pairs and the blocks of its sweep.
    pub const STORED_PAIR_SECONDS: f64 = 1.76e-9;
    pub const CROSSED_PAIR_SECONDS: f64 = 1.28e-9;
    pub const HOPPED_PAIR_SECONDS: f64 = 1.12e-9;
    pub const BLOCK_SECONDS: f64 = 4.8e-6;
    pub const FLAT_PAIR_SECONDS: f64 = 8e-9;
    pub const SHEET_SECONDS: f64 = 3e-4;
    /// The longest sheets outgrow the nearer caches, and take so many times as long.
    pub const LONGEST_SHEETS: f64 = 2.5;
    /// For a pair of a core, and for one that its flood misses.
    pub const CORE_PAIR_SECONDS: f64 = 7e-9;
    pub const MISSED_PAIR_SECONDS: f64 = 4e-7;
    /// The share that it misses where the unused sum is n. It falls by the factor with each step from there, down to the least.
    pub const MISSED_SHARE: f64 = 0.13;
    pub const MISSED_FALL: f64 = 0.72;
    pub const LEAST_MISSED_SHARE: f64 = 0.003;
    /// Where the gates lack 5 values, a descent takes twice as long if the unused sum is only so much above the least
    /// that they could have. That factor grows with the eighth power.
    pub const DOUBLING_EXCESS: f64 = 9.0;
    /// Patterns take so long for the lists next above the core to the power of 3/4, times the cube of their
    /// ratio to the gates, where those lack 4 values. It changes by the first factor for each value more,
    /// and by the second where there are hops.
    pub const PATTERN_SECONDS: f64 = 3.5e-12;
    pub const PATTERN_FACTORS: [f64; 2] = [16.0, 70.0];
    pub const SCALAR_PAIR_SECONDS: f64 = 200e-9;
    /// What hops add whatever the size, since their charges leave more starts open.
    pub const HOPS_SECONDS: f64 = 2.0;
    /// The less is unused, the fewer moves a list has and the more levels a sweep. This share is added for
    /// an unused sum of n, and it falls with the cube of that sum. The figures for hops include it.
    pub const CROWDING: f64 = 1.1;
    /// The share of that time that a capped flood takes, since it ends early and needs no sieve.
    pub const CAPPED_FLOOD: f64 = 0.5;
    /// For a start that it misses. A shallow one is harder than most, by this much.
    pub const SHALLOW_MISS_SECONDS: f64 = 15e-6;
    pub const DEEP_MISS_SECONDS: f64 = 150e-6;
    /// For a search from one start: an easy one, and one among many that share their bounds.
    pub const EASY_START_SECONDS: f64 = 2e-6;
    pub const SHARING_START_SECONDS: f64 = 6e-6;
    /// A start is easy up to this percentage of the sum of all values, and each further one costs this factor.
    pub const EASY_PERCENT: u32 = 35;
    pub const FACTOR_A_PERCENT: f64 = 1.122;
    /// For any unit, however small.
    pub const UNIT_SECONDS: f64 = 2e-4;
    /// The share of the time that no further thread shortens.
    pub const SERIAL_SHARE: f64 = 0.01;

    /// The time of a later stage as a share of a fresh search, which its backlog mostly spares. Tightening
    /// is mostly for short lists, so its share rises with the square of the unused sum over n.
    pub const TIGHTENED: f64 = 0.045;
    pub const MOST_TIGHTENED: f64 = 0.45;
    pub const TIGHTENED_DESCENT: f64 = 0.4;
    /// Starts of n − 1 elements get no floor from another class, and their bounds lie far above what they need.
    pub const TIGHTENED_LONGEST: f64 = 5.0;
    pub const SELDOM_NEEDED: f64 = 0.015;
    pub const SWEPT_AGAIN: f64 = 0.1;
    /// The time to find any solution of a start, as a share of that for a short one.
    pub const ANY_SOLUTION: f64 = 0.4;

    /// The longest that a search from each start may take in place of a sweep that does not fit, and the most
    /// times as long unless it is quick. Beyond that, asking for the memory serves the user better.
    pub const FALLBACK_SECONDS: f64 = 600.0;
    pub const FALLBACK_SLOWDOWN: f64 = 20.0;
    pub const QUICK_SECONDS: f64 = 0.3;

    /// For a line of output, and to see that a start has too many cuts to move.
    pub const LINE_SECONDS: f64 = 1.5e-6;
    pub const GLANCE_SECONDS: f64 = 0.1e-6;
    /// A sweep bounds most starts to within so many moves of what they need.
    pub const SWEEP_SLACK: u32 = 10;
    /// For a list of a component: one that cannot move, and any other.
    pub const STILL_SECONDS: f64 = 12e-9;
    pub const MOVING_SECONDS: f64 = 100e-9;
    /// For a pair in searches from many starts at once: to number it, and in each level.
    pub const NUMBERING_SECONDS: f64 = 200e-9;
    pub const LEVEL_SECONDS: f64 = 5e-9;
    /// In a search for a shortest solution: for a list, and for the dives at one limit, by the square of the length.
    pub const LIST_SECONDS: f64 = 60e-9;
    pub const DIVES_SECONDS: f64 = 0.6e-6;
    /// Such a search visits about so many lists for the root of the class's pairs.
    pub const LISTS_A_ROOT: f64 = 40.0;
    /// Beyond the hardest of a sample, the share of starts falls by a factor of e for this much of their spread.
    pub const SPREADS_A_FALL: f64 = 0.9;
}
