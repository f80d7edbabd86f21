//! The code length under a model that starts blank and adapts: the denominator of the compression ratio.

use super::code::{MAX_ORDER, Settings, escape_bits, token_bits};
use super::trie::Trie;
use crate::{Control, Result};

/// A set of positions in a short sequence, one bit each.
type Positions = u32;

pub(super) fn code_length(sequence: &[u32], settings: Settings, control: &Control) -> Result<f64> {
    if sequence.len() <= Positions::BITS as usize {
        Ok(short_code_length(sequence, settings))
    } else {
        Trie::new(settings).code(sequence, control)
    }
}

/// Building a trie for a dozen tokens would be most of a ratio's cost. Here `n`, `c` and `d` are the sizes of sets of
/// earlier positions instead.
fn short_code_length(sequence: &[u32], Settings { order, literal_bits }: Settings) -> f64 {
    // For each order, the earlier positions that have this position's context. Empty from order `seen` up.
    let mut same_context: [Positions; MAX_ORDER + 2] = [0; _];
    let mut seen = 1;
    // For each order, the positions whose token had followed their context before.
    let mut repeats: [Positions; MAX_ORDER + 1] = [0; _];
    let mut total = 0.0;
    for (at, &token) in sequence.iter().enumerate() {
        let same_token = sequence[..at].iter().rfold(0, |set, &earlier| set << 1 | Positions::from(earlier == token));
        same_context[0] = (1 << at) - 1;
        let (mut bits, mut coded_at) = (0.0, None);
        for k in (0..seen).rev() {
            let (occasions, hits) = (same_context[k], same_context[k] & same_token);
            if hits != 0 {
                repeats[k] |= 1 << at;
            }
            same_context[k + 1] = hits << 1;
            if coded_at.is_some() {
                continue;
            }
            if hits == 0 {
                bits += escape_bits((occasions & !repeats[k]).count_ones(), occasions.count_ones());
            } else {
                bits += token_bits(hits.count_ones(), occasions.count_ones());
                coded_at = Some(k);
            }
        }
        total += if coded_at.is_some() { bits } else { bits + literal_bits };
        seen = coded_at.map_or(0, |k| order.min(k + 1)) + 1;
    }
    total
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn sets_of_positions_agree_with_the_trie(
            sequence in prop::collection::vec(0u32..3, 0..=Positions::BITS as usize),
            order in 0..=MAX_ORDER,
        ) {
            let settings = Settings::new(order, 10.0).unwrap();
            let by_trie = Trie::new(settings).code(&sequence, &Control::default()).unwrap();
            prop_assert!((short_code_length(&sequence, settings) - by_trie).abs() < 1e-9);
        }
    }
}
