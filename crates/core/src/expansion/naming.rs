//! What the corpus calls a class.

use rustc_hash::FxHashMap;

use crate::index::{Index, View};

/// The label that the most of these members have, and have most strongly.
pub fn class_label(index: &Index, members: &[u32]) -> Option<u32> {
    let labels = index.view(View::Labels);
    let mut votes = FxHashMap::<u32, (f32, u32)>::default();
    for entry in members.iter().flat_map(|&term| labels.rows.get(term)) {
        let (sum, voters) = votes.entry(labels.features[entry.id() as usize]).or_default();
        *sum += entry.weight();
        *voters += 1;
    }
    let shared =
        votes.into_iter().filter(|(label, (_, voters))| *voters > 1 && *label != 0 && !members.contains(label));
    shared.max_by(|a, b| a.1.0.total_cmp(&b.1.0).then(b.0.cmp(&a.0))).map(|(label, _)| label)
}

/// A label in its commonest plural, if the corpus has one.
pub fn plural(index: &Index, label: u32) -> String {
    let name = index.lexicon.name(label);
    let is_plural = |&(spelling, _): &(&str, u32)| spelling.len() > name.len() && spelling.ends_with('s');
    index
        .lexicon
        .variants(label)
        .filter(is_plural)
        .max_by_key(|&(_, count)| count)
        .map_or(name, |(spelling, _)| spelling)
        .into()
}
