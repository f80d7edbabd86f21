//! PPMD.
