//! Emerging patterns.
