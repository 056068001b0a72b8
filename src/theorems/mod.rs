//! Statements about every n: the scaffold, templates, and the search for those. docs/theorems.md has
//! the proofs. No table reads anything here.

mod bounds;
mod form;
mod proof;
mod prove;
mod scaffold;
mod shipped;
mod statement;
mod strategy;
mod template;

pub use bounds::{Bounds, settled};
pub use prove::{Proving, prove};
pub use scaffold::{scaffold, threshold};
pub use statement::{Rows, Statement};
pub use strategy::strategy;

#[cfg(test)]
mod tests;
