//! What the corpus calls a class. No name is better than a wrong one, so only what the text states outright counts.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::index::{Index, Label, TermId, Window, labels_of};
use crate::terms::Word;

/// A label names a class only if it is stated of this many of its members, and of one in this many.
const LEAST_MEMBERS: usize = 3;
const ONE_IN: usize = 3;
/// It must be stated in one place, and in one more for every so many uses of the commonest seed, up to
/// [`LEAST_MEMBERS`]. The caption of one list says little about terms that are everywhere.
const USES_A_STATEMENT: usize = 20;
const REACH: usize = 24;

#[derive(Default)]
struct Votes {
    seeds: usize,
    members: usize,
    /// Where it is stated.
    places: FxHashSet<usize>,
    /// How it is written: a plural in lower case, if it ever is one.
    word: Word,
}

/// The label that is stated of the most seeds and members, if that is enough of them and at least one seed.
pub fn class_name(index: &Index, [seeds, members]: &[Vec<TermId>; 2]) -> Option<String> {
    let (mut votes, mut window) = (FxHashMap::<u32, Votes>::default(), Window::default());
    for (number, &term) in seeds.iter().chain(members).enumerate() {
        let of_lists = index.lists.of(term).map(|(list, ..)| index.lists.labels[list] as usize).filter(|&at| at != 0);
        let mut labels: Vec<_> = of_lists.map(|position| (index.text.word_at(position), position)).collect();
        for &place in index.vocabulary.places(term) {
            index.text.read(place, REACH, &mut window);
            let stated = |label: Label| labels.extend(label.is_stated.then(|| (window.all[label.at], place.start())));
            labels_of(window.words(), &window.mention, stated);
        }
        let mut voted = FxHashSet::default();
        for (label, position) in labels {
            let votes = votes.entry(label.stem).or_insert(Votes { word: label, ..Votes::default() });
            let rank = |word: &Word| (word.is_plural(), !word.is_capitalised());
            votes.word = if rank(&label) > rank(&votes.word) { label } else { votes.word };
            votes.places.insert(position);
            if voted.insert(label.stem) {
                votes.members += 1;
                votes.seeds += usize::from(number < seeds.len());
            }
        }
    }
    let least = LEAST_MEMBERS.max((seeds.len() + members.len()).div_ceil(ONE_IN));
    let uses = seeds.iter().map(|&seed| index.frequency(seed) as usize).max().unwrap_or(0);
    let least_places = LEAST_MEMBERS.min(1 + uses / USES_A_STATEMENT);
    let is_name = |votes: &&Votes| {
        let name = index.text.spellings.normalised(votes.word.spelling);
        let names_kind = if votes.word.shape().is_cjk() { name.chars().count() > 1 } else { votes.word.is_plural() };
        votes.members >= least && votes.places.len() >= least_places && 2 * votes.seeds >= seeds.len() && names_kind
    };
    let best = votes.values().filter(is_name).max_by_key(|votes| (votes.members, votes.seeds, votes.word.stem))?;
    Some(index.text.spellings.written(best.word.spelling).into())
}
