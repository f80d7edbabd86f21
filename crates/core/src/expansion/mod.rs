//! Set expansion over an index.
