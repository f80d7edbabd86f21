//! Searching sorted hashes.

/// Guesses are this near the mark, all but always.
const MARGIN: usize = 32;

/// The first position whose hash is at least `sought`, among `items` that are in the order of their hashes. Hashes are
/// evenly spread, so each is near where its value says, and this reads a few cache lines where bisection reads a dozen.
#[inline]
pub fn first_at_least<T>(items: &[T], sought: u64, hash: impl Fn(&T) -> u64) -> usize {
    let Some(last) = items.len().checked_sub(1) else { return 0 };
    let place = |hash: u64| (((hash >> 32) * items.len() as u64) >> 32) as usize;
    let corrected = |at: usize| (at + place(sought)).saturating_sub(place(hash(&items[at]))).min(last);
    let guess = corrected(corrected(place(sought)));
    let (start, end) = (guess.saturating_sub(MARGIN), last.min(guess + MARGIN));
    let is_near = hash(&items[start]) < sought && sought <= hash(&items[end]);
    let near = if is_near { start..end } else { 0..items.len() };
    near.start + items[near].partition_point(|item| hash(item) < sought)
}

#[test]
fn it_agrees_with_bisection_however_the_hashes_lie() {
    let mut random = fastrand::Rng::with_seed(1);
    for (length, most) in [(0, u64::MAX), (1, u64::MAX), (5000, u64::MAX), (5000, u64::MAX >> 3), (500, 40)] {
        let mut hashes = Vec::from_iter((0..length).map(|_| random.u64(..=most)));
        hashes.sort_unstable();
        for sought in hashes.iter().flat_map(|&hash| [hash, hash.wrapping_add(1)]).chain([0, u64::MAX]) {
            assert_eq!(first_at_least(&hashes, sought, |&hash| hash), hashes.partition_point(|&hash| hash < sought));
        }
    }
}
