//! One flood from pivots, with the tally of what it reaches.

use super::Search;
use super::pivots::Pivots;
use super::tally::Tally;
use crate::Result;
use crate::runtime::Lease;
use crate::sweep::{Advance, Flood, Pace, Sources, Sweep, Watcher};
use serde::{Deserialize, Serialize};

/// The state of a flood from pivots.
#[derive(Default, Serialize, Deserialize)]
pub struct Spread {
    flood: Option<Flood>,
    pub tally: Tally,
}

/// Runs a [`Spread`]. It lists the pivots only when it needs them, since they are many.
pub struct Spreader<'a> {
    search: &'a Search<'a>,
    pivots: &'a Pivots,
    pace: Pace,
    sources: Option<(Sources, Lease<'a>)>,
}

impl<'a> Spreader<'a> {
    pub fn new(search: &'a Search, pivots: &'a Pivots, pace: Pace) -> Self {
        Self { search, pivots, pace, sources: None }
    }

    pub fn advance(
        &mut self,
        spread: &mut Spread,
        sweep: &mut dyn Sweep,
        watcher: &dyn Watcher,
    ) -> Result<Advance> {
        let Search { control, watch, .. } = *self.search;
        let (sources, _) = match &mut self.sources {
            Some(listed) => listed,
            none => {
                none.insert(watch.time("pivots", || self.pivots.sources(sweep.plan(), control))?)
            }
        };
        let flood = spread.flood.get_or_insert_with(|| {
            sweep.clear();
            Flood::new(sources, self.pace)
        });
        let advance = watch.time("sweep", || flood.advance(sweep, sources, watcher, watch))?;
        for (k, &pairs) in advance.gain.starts.iter().filter(|(_, pairs)| **pairs > 0) {
            spread.tally.starts[k] += 2 * pairs;
            spread.tally.flooded[k] = advance.level.bound();
        }
        self.sources.take_if(|_| advance.reached.is_some());
        Ok(advance)
    }
}
