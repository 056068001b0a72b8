//! Looks for hard starts with no sweep, in rows of any size up to [`MAX_HUNT_N`].
//!
//! A hard start lies at the tip of a long, thin tendril, and a `gauge` measures one in a millisecond.
//! Each `breeder` changes lists of known tendrils a little, and offers what it finds to the `archive`.
//! All that is guesswork. Only the `prover` makes a find, from a replayed solution and an exhaustive search.

mod archive;
mod breeder;
mod chain;
mod changes;
mod gauge;
mod prover;
mod request;
mod rounds;
mod walk;

pub use request::Hunt;
