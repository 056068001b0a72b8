//! Bit matrices in raw memory, and the vector code that moves them. It knows nothing of the puzzle.
//!
//! This is the only module in which the compiler allows `unsafe`, and all that it exports is safe.

pub mod allocator;
mod bits;
mod cpu;
mod lanes;
mod rows;
mod shape;
pub mod signals;
mod transpose;
mod words;

pub use bits::{AtomicBits, BitStore, SharedBits, Words};
pub use cpu::{Isa, prefetch, prefetch_all};
pub use rows::{Gaps, RowMove};
pub use shape::{MAX_SIDE, ORDERS, Shape, WIDTH, column_of, order_of};
