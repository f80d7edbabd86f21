//! The corpus index.
