//! The smallest subtree that covers some words of a parsed sentence.
//!
//! A subtree's key has two numbers for each node, in the order of the sentence: its label, and a link that holds the
//! index of its parent (its own, at the root) and whether the label is a symbol or a tag.

use std::ops::Range;

use super::dataset::Instance;
use super::id_map::{pack, scramble};

/// A set of positions in a sentence.
type Mask = u128;

/// Longer sentences have no subtrees.
pub(super) const MAX_LENGTH: usize = Mask::BITS as usize;

/// Set in the link of a node that is labelled with its symbol.
pub(super) const WORD: u32 = 1 << 8;

/// A node of a subtree's key.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub label: u32,
    pub is_word: bool,
    pub parent: usize,
}

pub(super) fn nodes(key: &[u32]) -> impl Iterator<Item = Node> + Clone {
    let node = |&[label, link]: &[u32; 2]| Node { label, is_word: link & WORD != 0, parent: (link & !WORD) as usize };
    key.as_chunks().0.iter().map(node)
}

pub(super) fn words(key: &[u32]) -> impl Iterator<Item = u32> {
    nodes(key).filter(|node| node.is_word).map(|node| node.label)
}

/// Whether `key` is one tree, with tags that fit a byte.
pub(super) fn is_valid(key: &[u32]) -> bool {
    let len = key.len() / 2;
    let parent = |node: usize| (key[2 * node + 1] & !WORD) as usize;
    let root = |start| (0..len).fold(start, |node, _| parent(node));
    key.len().is_multiple_of(2)
        && (1..=MAX_LENGTH).contains(&len)
        && nodes(key).all(|node| node.parent < len && (node.is_word || node.label <= u8::MAX.into()))
        && (0..len).all(|node| root(node) == root(0))
}

/// Stands for a key in hash tables. Among ten million subtrees, two share one with probability 3 in a million.
#[inline]
pub(super) fn fingerprint(key: &[u32]) -> u64 {
    key.as_chunks().0.iter().fold(0x243f_6a88_85a3_08d3, |hash, &[label, link]| scramble(hash ^ pack(link, label)))
}

/// Cuts subtrees out of one sentence.
#[derive(Debug, Default)]
pub(super) struct Cutter {
    /// Each position with all its ancestors.
    paths: Vec<Mask>,
    key: Vec<u32>,
}

impl Cutter {
    /// Prepares for `instance`, and says whether it has subtrees.
    pub fn load(&mut self, instance: Instance) -> bool {
        let heads = instance.heads;
        if !instance.is_parsed() || heads.len() > MAX_LENGTH {
            return false;
        }
        self.paths.clear();
        for start in 0..heads.len() {
            let (mut path, mut node): (Mask, _) = (0, start);
            // Stops at the root, at a known path, or on closing a cycle.
            while node >= start && node < heads.len() && path >> node & 1 == 0 {
                path |= 1 << node;
                node = heads[node].into();
            }
            self.paths.push(path | self.paths.get(node).unwrap_or(&0));
        }
        true
    }

    /// The key of the smallest subtree of the loaded instance that covers two disjoint spans.
    pub fn cut(&mut self, instance: Instance, spans: [Range<usize>; 2]) -> Option<&[u32]> {
        let (mut any, mut all) = (0, Mask::MAX);
        for path in spans.iter().flat_map(|span| &self.paths[span.clone()]) {
            any |= path;
            all &= path;
        }
        // Of the ancestors that all words share, only the lowest belongs to the subtree.
        let below = any & !all;
        let lowest = positions(all).find(|&node| self.paths[node] == all).filter(|_| below != 0)?;
        let members = below | 1 << lowest;

        let mut ranks = [0u8; MAX_LENGTH];
        self.key.clear();
        for (node, rank) in positions(members).zip(0..) {
            ranks[node] = rank;
            let is_word = spans[0].contains(&node) | spans[1].contains(&node);
            let label = if is_word { instance.symbols[node] } else { instance.tags[node].into() };
            let parent = if node == lowest { node as u32 } else { instance.heads[node].into() };
            self.key.extend([label, (parent % MAX_LENGTH as u32) | (u32::from(is_word) * WORD)]);
        }
        for [_, link] in self.key.as_chunks_mut().0 {
            *link = *link & WORD | u32::from(ranks[*link as usize % MAX_LENGTH]);
        }
        Some(&self.key)
    }
}

fn positions(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(position)
    })
}
