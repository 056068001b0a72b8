//! What the floods of a class have proved.

use super::search::Proved;
use crate::puzzle::{Length, Moves};
use crate::sweep::{ByLength, Plan};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Tally {
    /// Reached starts, counting a list and its reverse as two.
    pub starts: ByLength<u64>,
    /// The weakest bound that a flood gave to any of them.
    pub flooded: ByLength<Moves>,
    /// The weakest bound of any start that the judge did not settle.
    pub open: ByLength<Moves>,
}

impl Tally {
    /// Given the limit that the judge ended with.
    pub fn proved(&self, k: Length, limit: Moves) -> Proved {
        Proved { solvable: self.starts[k], moves: self.flooded[k].min(limit.max(self.open[k])) }
    }

    /// Joins the tally of other components.
    pub fn plus(mut self, other: Tally) -> Tally {
        for (k, starts) in other.starts.iter() {
            self.starts[k] += starts;
            self.flooded[k] = self.flooded[k].max(other.flooded[k]);
            self.open[k] = self.open[k].max(other.open[k]);
        }
        self
    }

    /// An unstored start is within a known distance of a gate, so the gates' bounds give its own.
    pub fn add_unstored(&mut self, plan: &Plan, pairs: u64) {
        let Some(gate) = plan.gate.filter(|_| pairs > 0) else { return };
        let (k, distance) = (gate.longer(), plan.farthest_start());
        self.starts[k] = 2 * pairs;
        self.flooded[k] = self.flooded[gate].via(distance);
        if self.open[gate] > Moves(0) {
            self.open[k] = self.open[gate].via(distance);
        }
    }
}
