//! PageRank with priors.

use std::sync::Arc;

use lexmine_core::rank;
use napi::bindgen_prelude::{Float32Array, Float64Array};
use napi_derive::napi;

use crate::job::{Job, Promised};

/// A stretch of a graph's edges, held until the graph is built from it.
#[napi]
pub struct EdgeBatch(Option<rank::EdgeBatch>);

#[napi(ts_return_type = "Promise<EdgeBatch>")]
pub fn batch_edges(
    job: &Job,
    node_count: u32,
    sources: &[u32],
    targets: &[u32],
    weights: Option<Float32Array>,
) -> Promised<EdgeBatch> {
    let (sources, targets, weights) = (sources.to_vec(), targets.to_vec(), weights.map(|weights| weights.to_vec()));
    job.spawn(move |_| Ok(EdgeBatch(Some(rank::EdgeBatch::new(node_count, &sources, &targets, weights.as_deref())?))))
}

/// Empties the batches.
#[napi(ts_return_type = "Promise<Graph>")]
pub fn build_graph(job: &Job, node_count: u32, batches: Vec<&mut EdgeBatch>) -> Promised<Graph> {
    let batches = batches.into_iter().filter_map(|batch| batch.0.take()).collect();
    job.spawn(move |control| Ok(Graph(rank::Graph::new(node_count, batches, control)?.into())))
}

#[napi]
pub struct Graph(Arc<rank::Graph>);

#[napi]
impl Graph {
    #[napi(ts_return_type = "Promise<Float64Array>")]
    pub fn page_rank(&self, job: &Job, priors: &[f64], restart: f64, tolerance: f64) -> Promised<Float64Array> {
        let (graph, priors) = (Arc::clone(&self.0), priors.to_vec());
        job.spawn(move |control| Ok(rank::Walk::new(restart, tolerance)?.page_rank(&graph, priors, control)?.into()))
    }
}
