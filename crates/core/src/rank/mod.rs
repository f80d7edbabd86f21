//! PageRank with priors (White and Smyth 2003) over a petgraph `Csr`.

mod edges;
mod graph;
mod walk;

pub use edges::EdgeBatch;
pub use graph::Graph;
pub use walk::Walk;
