//! Emerging patterns (Yan, Hashimoto and Torisawa, section 3.2): n-grams, subsequences and dependency subtrees that
//! are frequent in one set of sentences and rare in the other.
//!
//! Every `[T; 2]` here holds the definitions' value, then the others'.

mod automaton;
mod batch;
mod counts;
mod dataset;
mod describe;
mod id_map;
mod matcher;
mod miner;
mod ngrams;
mod patterns;
pub mod shards;
mod subtree;
mod tally;
mod workers;

pub use batch::{NgramCounts, count_ngrams};
pub use counts::Threshold;
pub(crate) use dataset::is_tree;
pub use dataset::{Dataset, Instance, ROOT};
pub use matcher::Scratch;
pub use miner::{Settings, mine};
pub use patterns::{Kind, Patterns};
