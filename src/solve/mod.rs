mod cuts; mod dive; mod graph; mod halfway; mod searcher;
pub use cuts::{Cuts, Narrow}; pub use graph::Graph; pub use searcher::*;
