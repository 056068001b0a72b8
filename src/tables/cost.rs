//! Estimates of time and memory. They choose methods and inform the user, and affect no value.
//!
//! The constants are fitted to the runs in docs/benchmarks.md.

use super::Method;
use super::pivots::{PIVOT_BYTES, room};
use crate::puzzle::{Class, triangular};
use crate::runtime::{Control, Isa};
use crate::solve::Graph;
use crate::sweep::MAX_SWEEP_N;

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub method: Method,
    /// On one core of the reference machine.
    pub seconds: f64,
    pub bytes: u64,
    /// The lists that are searched.
    pub lists: u128,
}

impl Estimate {
    /// With the threads and the kernel in use.
    pub fn wall_seconds(&self) -> f64 {
        let threads = rayon::current_num_threads() as f64;
        let kernel = if Isa::best().name() == "portable" { 1.6 } else { 1.0 };
        self.seconds * kernel * (SERIAL_SHARE + (1.0 - SERIAL_SHARE) / threads)
    }

    /// The peak memory of the whole process.
    pub fn process_bytes(&self) -> u64 {
        self.bytes.saturating_add(Control::overhead())
    }
}

const SERIAL_SHARE: f64 = 0.02;

/// The cheapest way to settle the starts of `lengths` in a graph, or the `forced` way.
pub fn cheapest(graph: Graph, lengths: &[u32], forced: Option<Method>) -> Estimate {
    let single = estimate(graph, lengths, Method::Single);
    match forced {
        Some(method) => estimate(graph, lengths, method),
        None if graph.class.n > MAX_SWEEP_N => single,
        None => Some(estimate(graph, lengths, Method::Matrix))
            .filter(|matrix| matrix.seconds < single.seconds)
            .unwrap_or(single),
    }
}

pub fn estimate(graph: Graph, lengths: &[u32], method: Method) -> Estimate {
    let class = graph.class;
    if method == Method::Single {
        let lists = lengths.iter().map(|&k| class.starts(k)).fold(0, u128::saturating_add);
        return Estimate {
            method,
            seconds: 2e-4 + lists as f64 / 2.0 * search_seconds(class),
            bytes: SEARCH_BYTES,
            lists,
        };
    }
    let pairs = if method == Method::Matrix { matrix_pairs(graph) } else { graph.pairs() };
    let helpers = room(pairs) * PIVOT_BYTES / 3 + SEARCH_BYTES;
    let (seconds, bytes) = if method == Method::Matrix {
        let blocks = blocks(graph) as f64;
        (
            pairs as f64 * 6.5e-9 + blocks * 18e-6 + 3f64.powi(class.n as i32) * 2e-9,
            (pairs as f64 * 0.14 + blocks * 300.0) as u64,
        )
    } else {
        (pairs as f64 * 500e-9, pairs)
    };
    Estimate { method, seconds, bytes: bytes + helpers, lists: 2 * u128::from(pairs) }
}

/// Memory for the searches from single lists, in a typical class.
const SEARCH_BYTES: u64 = 5 << 20;

/// One start's search. The more of all values a list uses, the fewer moves it has and the harder it is.
fn search_seconds(class: Class) -> f64 {
    let crowding = f64::from(class.sum) / f64::from(triangular(class.n));
    4.4e-6 * 10f64.powf(5.0 * (crowding - 0.35).max(0.0))
}

/// Where n is pinned, the matrix holds only the lists with n at the centre: about one in 4n.
fn matrix_pairs(graph: Graph) -> u64 {
    graph.pairs() / if graph.class.pins_n() { 4 * u64::from(graph.class.n) } else { 1 }
}

/// A set of k values has about 2^k / 4 · √k stored blocks.
fn blocks(graph: Graph) -> u64 {
    let of_length = |k: u32| {
        (graph.class.lists(k) / crate::puzzle::factorial(k)) as f64 * 2f64.powi(k as i32) / 4.0
            * f64::from(k).sqrt()
    };
    graph.class.lengths().filter(|&k| k <= graph.cap).map(of_length).sum::<f64>() as u64
}
