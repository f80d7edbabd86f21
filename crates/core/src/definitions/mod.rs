//! The definition classifier.
