//! Finds the patterns in a sentence. Mining and extraction share this code, so they cannot disagree.

use rustc_hash::FxHashSet;

use super::automaton::{Automaton, Walk};
use super::counts::Counts;
use super::dataset::Instance;
use super::id_map::{ABSENT, IdMap, pack, sift};
use super::subtree::{self, Cutter};

/// The roles of an n-gram: the left or the right half of some subsequence, which needs one anchored half.
const LEFT: u8 = 1;
const RIGHT: u8 = 2;
const ANCHORED: u8 = 4;

/// Set beside the id of a subsequence that subtrees are cut for.
const HAS_SUBTREES: u32 = 1 << 31;

/// Working memory for matching. One serves any number of sentences and pattern sets, and soon stops growing.
#[derive(Debug, Default)]
pub struct Scratch {
    walks: Vec<Walk>,
    /// The distinct n-grams of the sentence.
    hits: Vec<Hit>,
    /// Each n-gram's index in `hits`. Never cleared: an entry counts only if that hit names the n-gram.
    slots: Vec<u32>,
    /// The n-gram and start of every occurrence after an n-gram's first.
    repeats: Vec<(u32, u32)>,
    /// The last start and the index of the hits that may be a right half: all, and the anchored ones.
    rights: [Vec<(u32, u32)>; 2],
    pairs: Vec<Pair>,
    cutter: Cutter,
    /// Fingerprints of subtrees, or their ids.
    subtrees: Vec<u64>,
    seen: FxHashSet<u64>,
}

#[derive(Clone, Copy, Debug)]
struct Hit {
    id: u32,
    len: u32,
    first_start: u32,
    last_start: u32,
    roles: u8,
}

/// Two hits, by index, of which the first occurs wholly before the second.
#[derive(Clone, Copy, Debug)]
struct Pair {
    left: u32,
    right: u32,
    /// Once looked up, the subsequence's id and `HAS_SUBTREES`.
    entry: u32,
}

/// The indexes over a set of patterns. Ids run through the n-grams, then the subsequences, then the subtrees.
#[derive(Clone, Debug)]
pub(super) struct Matcher {
    automaton: Automaton,
    /// By n-gram.
    roles: Vec<u8>,
    subsequences: IdMap,
    subtrees: IdMap,
}

impl Matcher {
    /// Finds exactly these patterns. `sources` says which subsequences a subtree may come from.
    pub fn new([ngrams, subsequences, subtrees]: &[Counts; 3], anchor: Option<u32>, sources: &[bool]) -> Self {
        let mut this = Self::blank(ngrams, anchor, 0);
        this.subsequences = IdMap::with_capacity(subsequences.len());
        let mut ids = ngrams.len() as u32..;
        let halves = subsequences.keys.items.as_chunks().0;
        for ((&[left, right], &is_source), id) in halves.iter().zip(sources).zip(&mut ids) {
            this.roles[left as usize] |= LEFT;
            this.roles[right as usize] |= RIGHT;
            this.subsequences.insert(pack(left, right), if is_source { id | HAS_SUBTREES } else { id });
        }
        this.subtrees = IdMap::with_capacity(subtrees.len());
        for (key, id) in subtrees.keys.iter().zip(ids) {
            this.subtrees.insert(subtree::fingerprint(key), id);
        }
        this
    }

    /// Finds every subsequence that these n-grams can form, for [`pairs`](Self::pairs).
    pub fn of_candidates(ngrams: &Counts, anchor: Option<u32>) -> Self {
        Self::blank(ngrams, anchor, LEFT | RIGHT)
    }

    fn blank(ngrams: &Counts, anchor: Option<u32>, roles: u8) -> Self {
        let is_anchored = |ngram: &[u32]| anchor.is_none_or(|anchor| ngram.contains(&anchor));
        let roles = ngrams.keys.iter().map(|ngram| if is_anchored(ngram) { roles | ANCHORED } else { roles }).collect();
        let [subsequences, subtrees] = [0, 0].map(IdMap::with_capacity);
        Self { automaton: Automaton::new(&ngrams.keys), roles, subsequences, subtrees }
    }

    /// Appends the distinct ids of the patterns in `instance`.
    pub fn matches(&self, instance: Instance, scratch: &mut Scratch, out: &mut Vec<u32>) {
        self.find_subsequences(instance, scratch);
        out.extend(scratch.hits.iter().map(|hit| hit.id));
        out.extend(scratch.pairs.iter().map(|pair| pair.entry & !HAS_SUBTREES));
        scratch.cut(instance, |_, _| ());
        scratch.subtrees.iter_mut().for_each(|subtree| *subtree = self.subtrees.get(*subtree).into());
        sift(&mut scratch.subtrees, |&id| id != ABSENT.into());
        out.extend(scratch.distinct_subtrees().map(|id| id as u32));
    }

    /// Appends each candidate subsequence once: its two n-grams, packed.
    pub fn pairs(&self, instance: Instance, scratch: &mut Scratch, out: &mut Vec<u64>) {
        self.find_pairs(instance, scratch);
        out.extend(scratch.pairs.iter().map(|pair| pair.key(&scratch.hits)));
    }

    /// Appends the fingerprint of each candidate subtree once.
    pub fn fingerprints(&self, instance: Instance, scratch: &mut Scratch, out: &mut Vec<u64>) {
        self.subtrees(instance, scratch, |_, _| ());
        out.extend(scratch.distinct_subtrees());
    }

    /// Calls `found` at least once with each candidate subtree: its fingerprint and key.
    pub fn subtrees(&self, instance: Instance, scratch: &mut Scratch, found: impl FnMut(u64, &[u32])) {
        self.find_subsequences(instance, scratch);
        scratch.cut(instance, found);
    }

    fn find_ngrams(&self, instance: Instance, Scratch { walks, hits, slots, repeats, .. }: &mut Scratch) {
        hits.clear();
        repeats.clear();
        if slots.len() < self.roles.len() {
            *slots = vec![0; self.roles.len()];
        }
        self.automaton.scan(instance.symbols, walks, |id, start, len| {
            let slot = &mut slots[id as usize];
            let index = (*slot as usize).min(hits.len().saturating_sub(1));
            if let Some(hit) = hits.get_mut(index).filter(|hit| hit.id == id) {
                hit.last_start = start;
                repeats.push((id, start));
            } else {
                *slot = hits.len() as u32;
                hits.push(Hit { id, len, first_start: start, last_start: start, roles: self.roles[id as usize] });
            }
        });
    }

    fn find_pairs(&self, instance: Instance, scratch: &mut Scratch) {
        self.find_ngrams(instance, scratch);
        let Scratch { hits, rights, pairs, .. } = scratch;
        for (rights, roles) in rights.iter_mut().zip([RIGHT, RIGHT | ANCHORED]) {
            rights.clear();
            rights.extend(hits.iter().zip(0..).map(|(hit, index)| (hit.last_start, index)));
            sift(rights, |&(_, index)| hits[index as usize].roles & roles == roles);
        }
        pairs.clear();
        for (hit, left) in hits.iter().zip(0..).filter(|(hit, _)| hit.roles & LEFT != 0) {
            let rights = &rights[usize::from(hit.roles & ANCHORED == 0)];
            let later = rights.iter().filter(|&&(start, _)| start >= hit.first_start + hit.len);
            later.for_each(|&(_, right)| pairs.push(Pair { left, right, entry: ABSENT }));
        }
    }

    fn find_subsequences(&self, instance: Instance, scratch: &mut Scratch) {
        self.find_pairs(instance, scratch);
        scratch.pairs.iter_mut().for_each(|pair| pair.entry = self.subsequences.get(pair.key(&scratch.hits)));
        sift(&mut scratch.pairs, |pair| pair.entry != ABSENT);
    }
}

impl Pair {
    #[inline]
    fn key(&self, hits: &[Hit]) -> u64 {
        pack(hits[self.left as usize].id, hits[self.right as usize].id)
    }
}

impl Scratch {
    /// Lists the fingerprint of each subsequence's subtree, and shows it to `found` with its key. A subsequence stands
    /// at the first occurrence of its left half, and the first of its right half after that.
    fn cut(&mut self, instance: Instance, mut found: impl FnMut(u64, &[u32])) {
        self.subtrees.clear();
        sift(&mut self.pairs, |pair| pair.entry & HAS_SUBTREES != 0);
        if self.pairs.is_empty() || !self.cutter.load(instance) {
            return;
        }
        for pair in &self.pairs {
            let (left, right) = (self.hits[pair.left as usize], self.hits[pair.right as usize]);
            let later = self.repeats.iter().filter(|&&(id, _)| id == right.id).map(|&(_, start)| start);
            let mut starts = std::iter::once(right.first_start).chain(later);
            let start = starts.find(|&start| start >= left.first_start + left.len).unwrap_or(right.last_start);
            let span = |start: u32, len: u32| start as usize..(start + len) as usize;
            if let Some(key) = self.cutter.cut(instance, [span(left.first_start, left.len), span(start, right.len)]) {
                let fingerprint = subtree::fingerprint(key);
                self.subtrees.push(fingerprint);
                found(fingerprint, key);
            }
        }
    }

    fn distinct_subtrees(&mut self) -> impl Iterator<Item = u64> {
        self.seen.clear();
        self.subtrees.iter().copied().filter(|&subtree| self.seen.insert(subtree))
    }
}
