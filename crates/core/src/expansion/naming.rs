//! What the corpus calls a class.

use rustc_hash::FxHashMap;

use crate::index::{Index, View};
use crate::text::is_cjk;

/// A label names a class only if one in this many of its members has it.
const SHARED_ONE_IN: usize = 5;
/// The worth of a label that the corpus never puts in the plural, which is then seldom a noun for a kind of thing.
const WITHOUT_PLURAL: f32 = 0.3;
/// A longer label is taken for its last word if it has this share of that word's votes.
const SPECIFIC_SHARE: f32 = 0.6;

/// The label that the most of these members have, and have most strongly.
pub fn class_label(index: &Index, members: &[u32]) -> Option<u32> {
    let (lexicon, labels) = (&index.lexicon, index.view(View::Labels));
    let mut votes = FxHashMap::<u32, (f32, usize)>::default();
    for entry in members.iter().flat_map(|&term| labels.rows.get(term)) {
        let (sum, voters) = votes.entry(labels.features[entry.id() as usize]).or_default();
        *sum += entry.weight();
        *voters += 1;
    }
    let least = (members.len() / SHARED_ONE_IN).max(2);
    let worth = |(label, (sum, voters)): (u32, (f32, usize))| {
        let is_noun = plural(index, label).is_some() || lexicon.key(label).starts_with(is_cjk);
        let may_name = voters >= least && !lexicon.is_name(label) && !members.contains(&label);
        may_name.then_some((label, if is_noun { sum } else { WITHOUT_PLURAL * sum }))
    };
    let mut ranked: Vec<(u32, f32)> = votes.into_iter().filter_map(worth).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    let &(best, most) = ranked.first()?;
    let narrows =
        |&&(label, sum): &&(u32, f32)| sum >= SPECIFIC_SHARE * most && lexicon.key(label).ends_with(lexicon.key(best));
    Some(ranked[1..].iter().find(narrows).map_or(best, |&(label, _)| label))
}

/// A label as a name for all its members.
pub fn class_name(index: &Index, label: u32) -> String {
    let name = plural(index, label).unwrap_or(index.lexicon.name(label));
    // A longer one is mostly a stock phrase that ends in the noun.
    name.rsplit_once(' ').filter(|(rest, _)| rest.contains(' ')).map_or(name, |(_, last)| last).into()
}

/// A term's commonest plural, in lower case if the corpus has that.
fn plural(index: &Index, term: u32) -> Option<&str> {
    let key = index.lexicon.key(term);
    let is_plural =
        |&(spelling, _): &(&str, u32)| spelling.ends_with('s') && (!key.ends_with('s') || spelling.ends_with("ses"));
    let rank = |&(spelling, count): &(&str, u32)| (spelling.starts_with(char::is_lowercase), count);
    index.lexicon.variants(term).filter(is_plural).max_by_key(rank).map(|(spelling, _)| spelling)
}
