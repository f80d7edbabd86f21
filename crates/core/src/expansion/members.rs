//! Turns ranked terms into members: variants folded into one, each with its evidence.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Member;
use crate::index::{Index, Passage, View, fold_term};
use crate::text::is_cjk;

const MAX_VARIANTS: usize = 8;
/// How far from a mention other members are counted.
const REACH: usize = 12;
/// How many mentions are weighed for each passage.
const MENTIONS_WEIGHED: usize = 16;
/// Shares of the rarer name's lists and documents.
const MOST_SHARED_LISTS: f32 = 0.05;
const LEAST_SHARED_DOCUMENTS: f32 = 0.2;

/// Terms that are one member; the first gives it its name.
pub struct Group {
    pub terms: Vec<u32>,
    pub score: f32,
}

/// Groups `ranked` terms, best first, and drops the variants of `examples`. `label` is the class's.
pub fn fold(index: &Index, examples: &[u32], label: Option<u32>, ranked: &[(u32, f32)], limit: usize) -> Vec<Group> {
    let lexicon = &index.lexicon;
    let mut groups: Vec<Group> = Vec::new();
    // A key, or that of a name's first or last words, to the groups that have it whole or as such a part.
    let (mut wholes, mut parts) = (FxHashMap::<String, usize>::default(), FxHashMap::<String, Vec<usize>>::default());
    for (number, (term, score)) in examples.iter().map(|&term| (term, 1.0)).chain(ranked.iter().copied()).enumerate() {
        if groups.len() >= limit.saturating_add(examples.len()) {
            break;
        }
        let (key, own_parts) = (lexicon.key(term), name_parts(index, term));
        let shorter = own_parts.iter().filter_map(|part| wholes.get(part));
        let longer = parts.get(key).into_iter().flatten();
        let alias = || shorter.chain(longer).find(|&&group| are_aliases(index, groups[group].terms[0], term));
        let labelled = || wholes.get(&without_label(index, term, label?)?);
        let known = wholes.get(key).or_else(labelled).or_else(alias).copied().filter(|_| number >= examples.len());
        let group = known.unwrap_or(groups.len());
        match groups.get_mut(group) {
            Some(group) => group.terms.push(term),
            None => groups.push(Group { terms: vec![term], score }),
        }
        wholes.entry(key.into()).or_insert(group);
        own_parts.into_iter().for_each(|part| parts.entry(part).or_default().push(group));
    }
    groups.split_off(examples.len())
}

/// The key of `tweed` for `tweed fabric`, among fabrics.
fn without_label(index: &Index, term: u32, label: u32) -> Option<String> {
    let rest = index.lexicon.key(term).strip_suffix(index.lexicon.key(label))?;
    let name = index.lexicon.name(term);
    (name.contains(' ') || rest.ends_with(is_cjk) && index.lexicon.key(label).chars().count() > 1).then(|| rest.into())
}

/// The keys of the shorter names within a name.
fn name_parts(index: &Index, term: u32) -> Vec<String> {
    let (name, key) = (index.lexicon.name(term), index.lexicon.key(term));
    if key.starts_with(is_cjk) {
        let cuts = || key.char_indices().map(|(at, _)| at);
        let without_suffix = cuts().next_back().filter(|_| cuts().count() > 2).map(|last| &key[..last]);
        let without_family_name = cuts().nth(2).filter(|_| cuts().count() == 4).map(|cut| &key[cut..]);
        return without_suffix.into_iter().chain(without_family_name).map(String::from).collect();
    }
    if !index.lexicon.is_name(term) {
        return Vec::new();
    }
    let words: Vec<&str> = name.split(' ').collect();
    let ends = (1..words.len()).flat_map(|cut| [words[..cut].concat(), words[cut..].concat()]);
    let without_middle = (words.len() > 2).then(|| [words[0], words[words.len() - 1]].concat());
    ends.chain(without_middle).map(|part| fold_term(&part)).collect()
}

/// Two names, one within the other, are the same thing if they share documents and no list holds both.
fn are_aliases(index: &Index, a: u32, b: u32) -> bool {
    let shared = |view: View| {
        let [a, b] = [a, b].map(|term| index.view(view).rows.get(term));
        let in_a: FxHashSet<u32> = a.iter().map(|entry| entry.id()).collect();
        (b.iter().filter(|entry| in_a.contains(&entry.id())).count() as f32, a.len().min(b.len()) as f32)
    };
    let ((lists, all_lists), (documents, all_documents)) = (shared(View::Lists), shared(View::Documents));
    index.lexicon.is_name(a) == index.lexicon.is_name(b)
        && lists <= MOST_SHARED_LISTS * all_lists
        && documents >= LEAST_SHARED_DOCUMENTS * all_documents
}

/// `class` holds the terms whose company makes a mention good evidence.
pub fn describe(index: &Index, group: &Group, class: &FxHashSet<u32>, evidence: usize) -> Member {
    let term = index.lexicon.name(group.terms[0]);
    let mut seen = FxHashSet::from_iter([term]);
    let spellings = group.terms.iter().flat_map(|&term| index.lexicon.variants(term));
    let variants = spellings.map(|(spelling, _)| spelling).filter(|&spelling| seen.insert(spelling));
    Member {
        term: term.into(),
        score: group.score,
        variants: variants.take(MAX_VARIANTS).map(String::from).collect(),
        evidence: best_passages(index, group.terms[0], class, evidence),
    }
}

/// Passages from different documents in which the term stands among other members.
fn best_passages(index: &Index, term: u32, class: &FxHashSet<u32>, count: usize) -> Vec<Passage> {
    let (text, mentions) = (&index.text, index.lexicon.mentions(term));
    let worth = |&at: &u32| {
        let around = &text.units[text.sentence_around(at as usize, REACH)];
        let others = around.iter().map(|&unit| index.lexicon.term_of(unit)).filter(|&other| other != term);
        (
            std::cmp::Reverse((others.filter(|other| class.contains(other)).count().min(4), around.len().min(REACH))),
            at as usize,
        )
    };
    let weighed = count.saturating_mul(MENTIONS_WEIGHED);
    let mut ranked: Vec<_> =
        mentions.iter().step_by(1 + mentions.len() / weighed.max(1)).take(weighed).map(worth).collect();
    ranked.sort_unstable();
    let mut documents = FxHashSet::default();
    let is_new = |&at: &usize| documents.insert(text.document_at(at).0);
    ranked.into_iter().map(|(_, at)| at).filter(is_new).take(count).map(|at| index.snippet(at)).collect()
}
