//! A read-only hash table whose look-up reads one cache line and never branches.

use crate::store::stored;

const VALUE_BITS: u32 = 18;
const WAYS: usize = 4;

/// Maps hashes to values from 1 to [`LossyMap::MAX_VALUE`], at 8 bytes an entry. It is lossy: the 4% of entries that
/// come last to a full bucket are left out, and about one absent key in 4,000 finds another's value.
#[derive(Debug)]
pub struct LossyMap {
    /// Never empty. A slot has a fingerprint, which is not 0, in its high bits and a value in the rest. A free one is 0.
    buckets: Vec<[u32; WAYS]>,
}

impl LossyMap {
    pub const MAX_VALUE: u32 = (1 << VALUE_BITS) - 1;

    pub fn with_capacity(entries: usize) -> Self {
        Self { buckets: vec![[0; WAYS]; 2 * entries / WAYS + 1] }
    }

    /// Whether the key found room. Insert the most useful keys first.
    pub fn insert(&mut self, key: u32, value: u32) -> bool {
        let (bucket, fingerprint) = self.locate(key);
        let is_new = self.get(key) == 0;
        let free = self.buckets[bucket].iter_mut().find(|slot| is_new && **slot == 0);
        free.map(|slot| *slot = fingerprint | value).is_some()
    }

    /// The key's value, or 0.
    #[inline(always)]
    pub fn get(&self, key: u32) -> u32 {
        let (bucket, fingerprint) = self.locate(key);
        let [a, b, c, d] = self.buckets[bucket];
        let least = (a ^ fingerprint).min(b ^ fingerprint).min((c ^ fingerprint).min(d ^ fingerprint));
        std::hint::select_unpredictable(least <= Self::MAX_VALUE, least, 0)
    }

    /// No look-up gives more than this.
    pub fn max_value(&self) -> u32 {
        self.buckets.as_flattened().iter().fold(0, |most, slot| most.max(slot & Self::MAX_VALUE))
    }

    #[inline(always)]
    fn locate(&self, key: u32) -> (usize, u32) {
        let hash = u64::from(key).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let bucket = ((hash >> 32) * self.buckets.len() as u64) >> 32;
        (bucket as usize, (hash as u32 & !Self::MAX_VALUE) | 1 << VALUE_BITS)
    }
}

stored!(LossyMap { buckets }, |it| !it.buckets.is_empty() && u32::try_from(it.buckets.len()).is_ok());
