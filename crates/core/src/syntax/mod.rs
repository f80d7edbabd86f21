//! Segmenter, tagger and parser.
