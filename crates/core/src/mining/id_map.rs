//! A hash table for lookups that come in batches and miss about as often as they hit.
//!
//! A lookup reads one cache line and takes no branch that depends on the answer, so the processor overlaps the cache
//! misses of a whole batch. A general-purpose map would stall on each.

use std::hint::select_unpredictable;

/// The value of a key that is absent.
pub(super) const ABSENT: u32 = u32::MAX;

const SLOTS: usize = 5;
/// About one bucket in 60 overflows at this load.
const KEYS_PER_BUCKET: usize = 2;

/// Two ids as one key.
#[inline]
pub(super) fn pack(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// Spreads every bit of a key over the result.
#[inline]
pub(super) fn scramble(key: u64) -> u64 {
    let product = u128::from(key) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Bucket {
    keys: [u64; SLOTS],
    /// `ABSENT` in a free slot. Slots fill from the front.
    values: [u32; SLOTS],
    /// Whether some key went on to the next bucket.
    has_overflowed: bool,
}

/// A map from 64-bit keys to ids, at 32 bytes a key.
#[derive(Clone, Debug)]
pub(super) struct IdMap {
    buckets: Vec<Bucket>,
}

impl IdMap {
    /// A table that may be given up to `capacity` keys.
    pub fn with_capacity(capacity: usize) -> Self {
        let empty = Bucket { keys: [0; SLOTS], values: [ABSENT; SLOTS], has_overflowed: false };
        Self { buckets: vec![empty; capacity / KEYS_PER_BUCKET + 1] }
    }

    /// Adds a key, and does nothing if it is there already. Returns the value that it then has.
    pub fn insert(&mut self, key: u64, value: u32) -> u32 {
        let mut index = self.home(key);
        loop {
            let Bucket { keys, values, has_overflowed } = &mut self.buckets[index];
            if let Some(slot) = (0..SLOTS).find(|&slot| values[slot] == ABSENT || keys[slot] == key) {
                if values[slot] == ABSENT {
                    (keys[slot], values[slot]) = (key, value);
                }
                return values[slot];
            }
            *has_overflowed = true;
            index = (index + 1) % self.buckets.len();
        }
    }

    /// The key's value, or [`ABSENT`].
    #[inline]
    pub fn get(&self, key: u64) -> u32 {
        let mut index = self.home(key);
        loop {
            let Bucket { keys, values, has_overflowed } = &self.buckets[index];
            let mut value = ABSENT;
            for slot in 0..SLOTS {
                value &= select_unpredictable(keys[slot] == key, values[slot], ABSENT);
            }
            if value & u32::from(*has_overflowed).wrapping_neg() != ABSENT {
                return value;
            }
            index = (index + 1) % self.buckets.len();
        }
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        ((u128::from(scramble(key)) * self.buckets.len() as u128) >> 64) as usize
    }
}

/// Keeps the items that `keep` approves, with no branch on its answer.
///
/// Do lookups in a loop before this one: here, where an item is stored would wait on the lookups before it.
#[inline]
pub(super) fn sift<T: Copy>(items: &mut Vec<T>, mut keep: impl FnMut(&T) -> bool) {
    let (slice, mut kept) = (items.as_mut_slice(), 0);
    for index in 0..slice.len() {
        let item = slice[index];
        let is_kept = keep(&item);
        slice[kept] = item;
        kept += usize::from(is_kept);
    }
    items.truncate(kept);
}
