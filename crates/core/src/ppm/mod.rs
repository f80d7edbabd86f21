//! Word-level PPMD and the compression ratio.
