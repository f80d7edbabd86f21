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

/// A label must be plainly said of this many members. So many labels are tried, and so far around a mention.
const STATED: usize = 2;
const LABELS_TRIED: usize = 4;
const REACH: usize = 12;

/// The label that the most of these members have, and have most strongly. The first `seeds` of them are certain, so a
/// label counts by how many of those have it; if the rest are doubtful, half of those must.
pub fn class_label(index: &Index, members: &[u32], seeds: usize, is_doubtful: bool) -> Option<u32> {
    let (lexicon, labels) = (&index.lexicon, index.view(View::Labels));
    let mut votes = FxHashMap::<u32, (f32, usize, usize)>::default();
    for (number, &term) in members.iter().enumerate() {
        for entry in labels.rows.get(term) {
            let (sum, voters, certain) = votes.entry(labels.features[entry.id() as usize]).or_default();
            *sum += entry.weight();
            *voters += 1;
            *certain += usize::from(number < seeds || seeds == 0);
        }
    }
    let least = (members.len() / SHARED_ONE_IN).max(2);
    let least_certain = if is_doubtful { seeds.div_ceil(2) } else { 1 };
    let worth = |(label, (sum, voters, certain)): (u32, (f32, usize, usize))| {
        let sum = sum * (certain + 1) as f32;
        let is_noun = plural(index, label).is_some() || lexicon.key(label).starts_with(is_cjk);
        let may_name =
            voters >= least && certain >= least_certain && !lexicon.is_name(label) && !members.contains(&label);
        may_name.then_some((label, if is_noun { sum } else { WITHOUT_PLURAL * sum }))
    };
    let mut ranked: Vec<(u32, f32)> = votes.into_iter().filter_map(worth).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    let is_stated = |&(label, _): &(u32, f32)| {
        let stated = members.iter().filter(|&&member| is_called(index, member, label));
        stated.take(STATED).count() == STATED || lexicon.key(label).starts_with(is_cjk)
    };
    let ranked = &ranked[ranked.iter().take(LABELS_TRIED).position(is_stated)?..];
    let &(best, most) = ranked.first()?;
    let narrows =
        |&&(label, sum): &&(u32, f32)| sum >= SPECIFIC_SHARE * most && lexicon.key(label).ends_with(lexicon.key(best));
    Some(ranked[1..].iter().find(narrows).map_or(best, |&(label, _)| label))
}

/// Whether the text says that a member is a `label`. "A version of A" and "the A version" do not; "versions such as A"
/// and "A is a version" do, and so does a label that never stands beside it, which came from a heading or its own name.
fn is_called(index: &Index, member: u32, label: u32) -> bool {
    let (lexicon, units, labels) = (&index.lexicon, &index.text.units, index.view(View::Labels));
    if labels.rows.get(member).iter().all(|entry| labels.features[entry.id() as usize] != label) {
        return false;
    }
    let key = |at: usize| units.get(at).map_or("", |&unit| lexicon.key(lexicon.term_of(unit)));
    let mut is_only_beside = false;
    for mention in lexicon.mentions(member).iter().map(|&at| at as usize) {
        let around = index.text.sentence_around(mention, REACH);
        for at in around.filter(|&at| at != mention && key(at).ends_with(lexicon.key(label))) {
            let is_stated = if at < mention {
                lexicon.is_plural(units[at]) && !matches!(key(at + 1), "of" | "for" | "in")
            } else {
                matches!(key(mention + 1), "is" | "was" | "are") && key(at + 1) != "for" || key(at - 1) == "other"
            };
            if is_stated {
                return true;
            }
            is_only_beside = true;
        }
    }
    !is_only_beside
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
