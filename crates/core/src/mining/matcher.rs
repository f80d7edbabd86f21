//! Finds the patterns in a sentence. Mining and extraction share this code, so they cannot disagree.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::automaton::{Automaton, pack};
use super::counts::Counts;
use super::dataset::Instance;
use super::subtree::{self, Cutter};

/// Working memory for matching. One serves any number of sentences and pattern sets, and soon stops growing.
#[derive(Debug, Default)]
pub struct Scratch {
    /// The distinct n-grams of the sentence.
    hits: Vec<Hit>,
    /// Each n-gram's index in `hits`. Never cleared: an entry counts only if that hit names the n-gram.
    slots: Vec<u32>,
    /// The n-gram and end of every occurrence after an n-gram's first.
    repeats: Vec<(u32, u32)>,
    /// The hits that may be the right half of a subsequence: all, and the anchored ones.
    rights: [Vec<Hit>; 2],
    /// The spans of the matched subsequences that subtrees are cut for.
    spans: Vec<[Range<usize>; 2]>,
    cutter: Cutter,
    fingerprints: FxHashSet<u64>,
}

#[derive(Clone, Copy, Debug)]
struct Hit {
    id: u32,
    role: Role,
    first_end: u32,
    last_start: u32,
}

/// What an n-gram can be in a subsequence.
#[derive(Clone, Copy, Debug)]
struct Role {
    len: u32,
    is_left: bool,
    is_right: bool,
    /// A subsequence needs one half with this.
    is_anchored: bool,
}

#[derive(Clone, Copy, Debug)]
struct Subsequence {
    id: u32,
    has_subtrees: bool,
}

/// The indexes over a set of patterns. Ids run through the n-grams, then the subsequences, then the subtrees.
#[derive(Clone, Debug, Default)]
pub(super) struct Matcher {
    automaton: Automaton,
    roles: Vec<Role>,
    subsequences: FxHashMap<u64, Subsequence>,
    subtrees: FxHashMap<u64, u32>,
}

impl Matcher {
    /// Finds exactly these patterns. `sources` says which subsequences a subtree may come from.
    pub fn new([ngrams, subsequences, subtrees]: &[Counts; 3], anchor: Option<u32>, sources: &[bool]) -> Self {
        let mut this = Self::open(ngrams, anchor, false);
        this.subsequences.reserve(subsequences.len());
        let mut ids = ngrams.len() as u32..;
        for ((&[left, right], &has_subtrees), id) in
            subsequences.keys.items.as_chunks().0.iter().zip(sources).zip(&mut ids)
        {
            this.roles[left as usize].is_left = true;
            this.roles[right as usize].is_right = true;
            this.subsequences.insert(pack(left, right), Subsequence { id, has_subtrees });
        }
        this.subtrees = subtrees.keys.iter().map(subtree::fingerprint).zip(ids).collect();
        this
    }

    /// Finds n-grams and, if `pairs`, every subsequence that they could form.
    pub fn open(ngrams: &Counts, anchor: Option<u32>, pairs: bool) -> Self {
        let role = |ngram: &[u32]| Role {
            len: ngram.len() as u32,
            is_left: pairs,
            is_right: pairs,
            is_anchored: anchor.is_none_or(|anchor| ngram.contains(&anchor)),
        };
        Self {
            automaton: Automaton::new(&ngrams.keys),
            roles: ngrams.keys.iter().map(role).collect(),
            ..Self::default()
        }
    }

    /// Appends the distinct ids of the patterns in `instance`.
    pub fn matches(&self, instance: Instance, scratch: &mut Scratch, out: &mut Vec<u32>) {
        self.scan(instance, scratch);
        out.extend(scratch.hits.iter().map(|hit| hit.id));
        self.find_subsequences(scratch, |id| out.push(id));
        scratch.cut(instance, |fingerprint, _| out.extend(self.subtrees.get(&fingerprint)));
    }

    /// Calls `found` once with each candidate subsequence: its two n-grams, packed.
    pub fn pairs(&self, instance: Instance, scratch: &mut Scratch, mut found: impl FnMut(u64)) {
        self.scan(instance, scratch);
        each_pair(&scratch.hits, &mut scratch.rights, |left, right| found(pack(left.id, right.id)));
    }

    /// Calls `found` once with each candidate subtree: its fingerprint and key.
    pub fn subtrees(&self, instance: Instance, scratch: &mut Scratch, found: impl FnMut(u64, &[u32])) {
        self.scan(instance, scratch);
        self.find_subsequences(scratch, drop);
        scratch.cut(instance, found);
    }

    fn scan(&self, instance: Instance, Scratch { hits, slots, repeats, .. }: &mut Scratch) {
        hits.clear();
        repeats.clear();
        slots.resize(slots.len().max(self.roles.len()), 0);
        self.automaton.scan(instance.symbols, |id, end| {
            let (role, slot) = (self.roles[id as usize], &mut slots[id as usize]);
            if let Some(hit) = hits.get_mut(*slot as usize).filter(|hit| hit.id == id) {
                hit.last_start = end - role.len;
                repeats.push((id, end));
            } else {
                *slot = hits.len() as u32;
                hits.push(Hit { id, role, first_end: end, last_start: end - role.len });
            }
        });
    }

    /// A subsequence stands at the first occurrence of its left half, and the first of its right half after that.
    fn find_subsequences(
        &self,
        Scratch { hits, repeats, rights, spans, .. }: &mut Scratch,
        mut found: impl FnMut(u32),
    ) {
        spans.clear();
        each_pair(hits, rights, |left, right| {
            let Some(subsequence) = self.subsequences.get(&pack(left.id, right.id)) else { return };
            found(subsequence.id);
            if subsequence.has_subtrees {
                let later = repeats.iter().filter(|&&(id, _)| id == right.id).map(|&(_, end)| end);
                let mut ends = std::iter::once(right.first_end).chain(later);
                let span = |hit: &Hit, end: u32| (end - hit.role.len) as usize..end as usize;
                let end = ends.find(|end| end - right.role.len >= left.first_end);
                spans.extend(end.map(|end| [span(left, left.first_end), span(right, end)]));
            }
        });
    }
}

impl Scratch {
    /// Calls `found` once with each distinct subtree that covers one of `spans`.
    fn cut(&mut self, instance: Instance, mut found: impl FnMut(u64, &[u32])) {
        if self.spans.is_empty() || !self.cutter.load(instance) {
            return;
        }
        self.fingerprints.clear();
        for spans in self.spans.drain(..) {
            let Some(key) = self.cutter.cut(instance, spans) else { continue };
            let fingerprint = subtree::fingerprint(key);
            if self.fingerprints.insert(fingerprint) {
                found(fingerprint, key);
            }
        }
    }
}

/// Visits the pairs of hits where the first occurs wholly before the second, and one is anchored.
fn each_pair(hits: &[Hit], [all, anchored]: &mut [Vec<Hit>; 2], mut visit: impl FnMut(&Hit, &Hit)) {
    all.clear();
    all.extend(hits.iter().filter(|hit| hit.role.is_right));
    anchored.clear();
    anchored.extend(all.iter().filter(|hit| hit.role.is_anchored));
    for left in hits.iter().filter(|hit| hit.role.is_left) {
        let rights = if left.role.is_anchored { &*all } else { &*anchored };
        rights.iter().filter(|right| right.last_start >= left.first_end).for_each(|right| visit(left, right));
    }
}
