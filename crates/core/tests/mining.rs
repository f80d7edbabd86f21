//! What the JavaScript API does not reach: pruning and storing patterns.

#![allow(clippy::unwrap_used)]

use lexmine_core::Control;
use lexmine_core::mining::{Dataset, Instance, Kind, Patterns, ROOT, Scratch, Settings, Threshold, mine};
use lexmine_core::store::{self, Format};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FORMAT: Format = Format { kind: "patterns", magic: *b"patterns", version: 1 };

/// Random sentences of four words.
fn dataset(seed: u64) -> Dataset {
    let (mut random, mut set) = (fastrand::Rng::with_seed(seed), Dataset::default());
    for _ in 0..12 {
        let len = random.u16(1..8);
        let symbols: Vec<u32> = (0..len).map(|_| random.u32(..4)).collect();
        let tags: Vec<u8> = (0..len).map(|_| random.u8(..2)).collect();
        let heads: Vec<u16> = (0..len).map(|at| if at + 1 == len { ROOT } else { random.u16(at + 1..len) }).collect();
        set.push(Instance { symbols: &symbols, tags: &tags, heads: &heads });
    }
    set
}

fn mined(seed: u64) -> Patterns {
    let any = Threshold { support: 0.0, growth: 1.0 };
    let settings = Settings {
        ngram: any,
        subsequence: Some(any),
        subtree: Some(any),
        min_count: 2,
        max_ngram: 3,
        anchor: Some(0),
    };
    mine(&dataset(seed), &dataset(!seed), &settings, &Control::default()).unwrap()
}

fn matches(patterns: &Patterns, set: &Dataset) -> Vec<Vec<u32>> {
    let mut scratch = Scratch::default();
    let row = |index| {
        let mut ids = Vec::new();
        patterns.matches(set.get(index), &mut scratch, &mut ids);
        ids.sort_unstable();
        ids
    };
    (0..set.len()).map(row).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn retained_patterns_match_where_they_did(seed: u64) {
        let (patterns, set, mut random) = (mined(seed), dataset(seed), fastrand::Rng::with_seed(seed));
        let keep: Vec<bool> = (0..patterns.len()).map(|_| random.u8(..10) == 0).collect();
        let (retained, old_ids) = patterns.retain(&keep);
        prop_assert!((0..patterns.len()).all(|id| !keep[id] || old_ids.contains(&(id as u32))));
        prop_assert!(patterns.retain(&[]).0.is_empty());
        for (mut before, after) in matches(&patterns, &set).into_iter().zip(matches(&retained, &set)) {
            before.retain(|id| old_ids.contains(id));
            prop_assert_eq!(before, after.iter().map(|&id| old_ids[id as usize]).collect::<Vec<_>>());
        }
    }

    #[test]
    fn stored_patterns_match_alike(seed: u64) {
        let (patterns, set) = (mined(seed), dataset(seed));
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        store::save(&patterns, FORMAT, &file, &Control::default()).unwrap();
        let loaded: Patterns = store::load(FORMAT, &file).unwrap();
        prop_assert_eq!(loaded.symbols(), patterns.symbols());
        prop_assert_eq!(matches(&loaded, &set), matches(&patterns, &set));
    }
}

#[test]
fn altered_files_with_a_right_checksum_are_refused_or_harmless() {
    let (patterns, set, mut random) = (mined(1), dataset(1), fastrand::Rng::with_seed(1));
    assert_eq!(patterns.kind(patterns.len() as u32 - 1), Kind::Subtree);
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    store::save(&patterns, FORMAT, &file, &Control::default()).unwrap();
    let (original, mut outcomes) = (std::fs::read(&file).unwrap(), [0; 2]);
    for _ in 0..500 {
        let mut bytes = original[..original.len() - 4].to_vec();
        let at = 4 * random.usize(..bytes.len() / 4) + random.usize(..2);
        bytes[at] = random.u8(..6);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        std::fs::write(&file, bytes).unwrap();
        let loaded = store::load::<Patterns>(FORMAT, &file);
        outcomes[usize::from(loaded.is_ok())] += 1;
        let Ok(loaded) = loaded else { continue };
        assert!(matches(&loaded, &set).concat().iter().all(|&id| (id as usize) < loaded.len()));
        assert!((0..loaded.len() as u32).all(|id| loaded.describe(id, |_| "w", |_| "T").contains(['w', 'T'])));
    }
    assert!(outcomes.iter().all(|&times| times > 50), "{outcomes:?}");
}
