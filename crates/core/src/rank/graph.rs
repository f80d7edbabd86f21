//! A directed graph, laid out for a walk that gathers along incoming edges.

use petgraph::csr::Csr;

use super::edges::{EdgeBatch, sorted_edges};
use crate::{BadArgument, Control, Result};

/// 8 bytes an edge and 16 a node.
#[derive(Debug)]
pub struct Graph {
    /// Each node's row holds the sources and weights of the edges that enter it.
    pub(super) incoming: Csr<(), f32>,
    /// One over the weight that leaves each node; 0 for a dead end.
    pub(super) inverse_out_weights: Vec<f64>,
}

impl Graph {
    /// The batches must have been made for the same `node_count`.
    pub fn new(node_count: u32, batches: Vec<EdgeBatch>, control: &Control) -> Result<Self> {
        let edges = sorted_edges(node_count, &batches, control)?;
        let (incoming, out_weights) = rayon::join(
            || Csr::from_sorted_edges(&edges),
            || {
                drop(batches);
                let mut sums = vec![0.0; node_count as usize];
                edges.iter().for_each(|edge| sums[edge.source as usize] += f64::from(edge.weight));
                sums
            },
        );
        if out_weights.iter().any(|weight| weight.is_infinite()) {
            return Err(BadArgument::WeightOverflow.into());
        }
        let mut incoming = incoming.map_err(|_| BadArgument::Inconsistent { what: "the edges' number of nodes" })?;
        for _ in incoming.node_count()..node_count as usize {
            incoming.add_node(());
        }
        let inverse = |weight: f64| if weight > 0.0 { weight.recip() } else { 0.0 };
        Ok(Self { incoming, inverse_out_weights: out_weights.into_iter().map(inverse).collect() })
    }

    pub fn node_count(&self) -> usize {
        self.inverse_out_weights.len()
    }
}
