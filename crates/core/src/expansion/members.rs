//! Turns ranked terms into members, each with its evidence.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::index::{Index, Passage, Place, TermId, Window};
use crate::terminology::Term;
use crate::terms::Standing;

/// How far from a mention other members are counted, and how many of them are enough.
const REACH: usize = 12;
const ENOUGH_COMPANY: usize = 4;

#[derive(Clone, Debug)]
pub struct Member {
    /// Its score is the chance that it is a member.
    pub term: Term,
    /// What each kind of evidence adds to its log-odds, the most first; empty unless that was asked for.
    pub reasons: Vec<(&'static str, f32)>,
}

/// Of `Smith` and `smith`, keeps the one that comes first in `order`.
pub fn drop_other_senses(index: &Index, terms: &[TermId], order: &mut Vec<usize>) {
    let mut seen = FxHashSet::default();
    order.retain(|&row| match index.words_of(terms[row])[..] {
        [word] => seen.insert(index.key_of(&[word])),
        _ => true,
    });
}

/// Drops `camel` if all its mentions are in `camel hair`, and `camel hair` scores no less or is a member.
/// Unlike `Facts::parts`, this looks at every sense of the shorter term.
pub fn drop_parts(index: &Index, terms: &[TermId], scores: &[f32], order: &mut Vec<usize>) {
    let mut holders = FxHashMap::<TermId, f32>::default();
    for &row in order.iter() {
        let mentions = index.vocabulary.mention_count(terms[row]);
        let words = index.words_of(terms[row]);
        if mentions > 1 && words.len() > 1 {
            let parts = [&words[1..], &words[..words.len() - 1]].map(|part| index.key_of(part));
            for part in parts.into_iter().flat_map(|key| index.vocabulary.senses(key)) {
                if part != terms[row] && index.vocabulary.mention_count(part) == mentions {
                    holders.entry(part).or_insert(scores[row]);
                }
            }
        }
    }
    order.retain(|&row| holders.get(&terms[row]).is_none_or(|&holder| holder < scores[row].min(super::EVEN_ODDS)));
}

/// The stems of the last words of some members. A mention near those is good evidence.
pub struct Company(FxHashSet<u32>);

impl Company {
    pub fn new(index: &Index, terms: &[TermId]) -> Self {
        let last_word = |&term: &TermId| index.words_of(term).last().map(|word| word.stem);
        Self(terms.iter().filter_map(last_word).collect())
    }

    /// Passages from different documents in which a term stands whole among other members.
    pub fn passages(&self, index: &Index, term: TermId, count: usize) -> Vec<Passage> {
        if count == 0 {
            return Vec::new();
        }
        let mut window = Window::default();
        let mut places = index.vocabulary.places(term).to_vec();
        places.sort_by_cached_key(|&place: &Place| {
            index.text.read(place, REACH, &mut window);
            let others = window.all[..window.mention.start].iter().chain(&window.all[window.mention.end..]);
            let company = others.filter(|word| self.0.contains(&word.stem)).count().min(ENOUGH_COMPANY);
            let is_own = !place.standing.has(Standing::COVERED) && !place.is_short_form();
            Reverse((is_own, company, place.standing.has(Standing::WHOLE), window.all.len().min(REACH)))
        });
        index.snippets(places.into_iter(), count)
    }
}
