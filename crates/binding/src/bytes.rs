//! Decoding and decompression.
