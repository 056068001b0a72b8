//! A searcher of the least width that holds its class, for callers whose lists are [`Wide`].

use super::searcher::{Near, Searcher, Verdict};
use crate::Result;
use crate::puzzle::{Cuts, Graph, Moves, Narrow, Wide};
use crate::system::Control;

/// Its methods are those of [`Searcher`].
pub enum Fitted<'a> {
    Narrow(Searcher<'a, 2>),
    Wide(Searcher<'a, 4>),
}

macro_rules! either {
    ($fitted:expr, $searcher:ident => $body:expr) => {
        match $fitted {
            Fitted::Narrow($searcher) => $body,
            Fitted::Wide($searcher) => $body,
        }
    };
}

impl<'a> Fitted<'a> {
    pub fn new(graph: Graph, bytes: u64, control: &'a Control) -> Result<Self> {
        match graph.class.sum <= Narrow::MAX_SUM {
            true => Searcher::new(graph, bytes, control).map(Self::Narrow),
            false => Searcher::new(graph, bytes, control).map(Self::Wide),
        }
    }

    pub fn graph(&self) -> Graph {
        either!(self, searcher => searcher.graph)
    }

    pub fn work(&self) -> u64 {
        either!(self, searcher => searcher.work())
    }

    pub fn forget(&self) {
        either!(self, searcher => searcher.forget())
    }

    pub fn decide(&self, start: Wide, limit: Moves, allowance: u64) -> Result<Verdict<4>> {
        either!(self, searcher => Ok(searcher.decide(start.resized(), limit, allowance)?.map(widened)))
    }

    pub fn within(&self, start: Wide, limit: Moves) -> Result<bool> {
        either!(self, searcher => searcher.within(start.resized(), limit))
    }

    pub fn soon_finds(&self, start: Wide, limit: Moves, allowance: u64) -> Result<bool> {
        either!(self, searcher => searcher.soon_finds(start.resized(), limit, allowance))
    }

    pub fn bound_via(&self, start: Wide, near: Near) -> Result<Option<Moves>> {
        either!(self, searcher => searcher.bound_via(start.resized(), near))
    }

    pub fn is_trapped(&self, start: Wide, limit: Moves, lists: u64) -> Result<bool> {
        either!(self, searcher => searcher.is_trapped(start.resized(), limit, lists))
    }

    pub fn is_near(&self, start: Wide, near: Near) -> Result<bool> {
        either!(self, searcher => searcher.is_near(start.resized(), near))
    }

    /// A shortest solution, if there is any.
    pub fn shortest(&self, start: Wide) -> Result<Option<Vec<Wide>>> {
        either!(self, searcher => {
            Ok(searcher.shortest(start.resized(), u64::MAX, |_, _| ())?.into_path().map(widened))
        })
    }

    pub fn solve(&self, start: Wide, allowance: u64) -> Result<Option<Vec<Wide>>> {
        either!(self, searcher => Ok(searcher.solve(start.resized(), allowance)?.map(widened)))
    }
}

fn widened<const W: usize>(path: Vec<Cuts<W>>) -> Vec<Wide> {
    path.into_iter().map(Cuts::resized).collect()
}
