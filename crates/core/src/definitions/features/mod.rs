//! Hashed features. A model stores their weights by hash, so a change here is a change of the model format.

pub mod context;
pub mod defining_words;
pub mod gate;
pub mod term;

/// FNV-1a, which is the same on every platform and can run at compile time.
pub const fn hash(text: &str) -> u32 {
    let (bytes, mut hash, mut at) = (text.as_bytes(), 0x811c_9dc5_u32, 0);
    while at < bytes.len() {
        hash = (hash ^ bytes[at] as u32).wrapping_mul(0x0100_0193);
        at += 1;
    }
    hash
}

/// The [`hash`] of each word, in an array.
macro_rules! hashes {
    ($($word:literal)*) => { [$($crate::definitions::features::hash($word)),*] };
}
pub(super) use hashes;

/// Adds a value to a hash. The high bits, which pick a weight's slot, depend on every bit of both.
#[inline(always)]
fn mix(hash: u32, value: u32) -> u32 {
    (hash.rotate_left(15) ^ value).wrapping_mul(0x9e37_79b1)
}

/// A count on a coarse scale: 0, 1, 2, 3–4, 5–8 and so on.
fn bucket(count: usize) -> u32 {
    count.checked_sub(1).map_or(0, |rest| usize::BITS - rest.leading_zeros() + 1)
}

/// `emit!(out, "name", values...)` adds the feature that is this conjunction of values.
macro_rules! emit {
    ($out:expr, $name:literal $(, $value:expr)*) => {{
        let feature = const { $crate::definitions::features::hash($name) };
        $(let feature = $crate::definitions::features::mix(feature, $value as u32);)*
        $out.push(feature);
    }};
}
use emit;
