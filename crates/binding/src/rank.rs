//! PageRank with priors.
