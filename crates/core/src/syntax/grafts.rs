//! More sentences from a treebank, by putting long noun phrases in the place of subjects.
//!
//! Definitions often hold a whole clause between the subject and its verb ("Cells that lack a nucleus are…"). A
//! treebank has such phrases mostly at the ends of sentences, and a greedy parser learns to expect them only there.

use std::ops::Range;

use fastrand::Rng;

use super::tagger::MAX_FINE_TAGS;
use super::treebank::Example;
use super::{MAX_WORDS, Relation, Tag};

/// A noun with its modifiers, less the words that tie it into its sentence.
struct Phrase<'a> {
    example: &'a Example,
    noun: usize,
    words: Range<usize>,
}

/// Longer phrases are left alone, which also keeps the search linear.
const MAX_REACH: usize = 20;

impl<'a> Phrase<'a> {
    fn of(example: &'a Example, noun: usize) -> Option<Self> {
        use Relation::{Acl, AclRelcl, Amod, Clf, Compound, Det, Flat, Nmod, NmodPoss, Nummod};
        let is_inside = |word: usize| {
            let mut path = std::iter::successors(Some(word), |&word| example.head(word)).take(MAX_REACH);
            let modifier = path.find(|&word| example.head(word) == Some(noun)).map(|word| example.relations[word]);
            matches!(modifier, Some(Acl | AclRelcl | Amod | Clf | Compound | Det | Flat | Nmod | NmodPoss | Nummod))
        };
        let before = (0..noun).rev().take(MAX_REACH).take_while(|&word| is_inside(word)).count();
        let after = (noun + 1..example.heads.len()).take(MAX_REACH).take_while(|&word| is_inside(word)).count();
        let words = noun - before..noun + after + 1;
        // An arc that crosses others may lead out of the phrase.
        let is_closed =
            words.clone().all(|word| word == noun || example.head(word).is_some_and(|it| words.contains(&it)));
        (is_closed && before.max(after) < MAX_REACH).then_some(Self { example, noun, words })
    }

    fn has_clause(&self) -> bool {
        let is_clause = |word: usize| matches!(self.example.relations[word], Relation::Acl | Relation::AclRelcl);
        self.words.clone().any(|word| word != self.noun && is_clause(word))
    }

    /// This phrase's sentence, with `scion` in its place.
    fn replaced_by(&self, scion: &Phrase) -> Example {
        let (stock, start) = (self.example, self.words.start);
        let in_scion = |word: usize| start + word - scion.words.start;
        let in_stock = |word: usize| match word {
            _ if word < start => word,
            _ if word < self.words.end => in_scion(scion.noun),
            _ => word + scion.words.len() - self.words.len(),
        };
        let mut graft = Example::default();
        let mut push = |source: &Example, word: usize, head: Option<usize>, relation: Relation| {
            graft.push(source.spans[word].clone(), source.fine_tags[word], head, relation);
        };
        (0..start).for_each(|word| push(stock, word, stock.head(word).map(in_stock), stock.relations[word]));
        for word in scion.words.clone() {
            let source = scion.example;
            if word == scion.noun {
                push(source, word, stock.head(self.noun).map(in_stock), stock.relations[self.noun]);
            } else {
                push(source, word, source.head(word).map(in_scion), source.relations[word]);
            }
        }
        let rest = self.words.end..stock.heads.len();
        rest.for_each(|word| push(stock, word, stock.head(word).map(in_stock), stock.relations[word]));
        graft
    }
}

/// A new sentence for every second one that has a noun as a subject. The subject (the *stock*) gives way to a phrase
/// with a clause (the *scion*). Their nouns share a fine tag, so the verb still agrees.
pub fn grafts<'a>(examples: impl Iterator<Item = &'a Example>, tags: &[Tag]) -> Vec<Example> {
    let mut scions: [Vec<Phrase>; MAX_FINE_TAGS] = std::array::from_fn(|_| Vec::new());
    let mut stocks = Vec::new();
    for example in examples.filter(|example| example.heads.len() + 2 * MAX_REACH <= MAX_WORDS) {
        let nouns = (0..example.heads.len()).filter(|&word| tags[usize::from(example.fine_tags[word])] == Tag::Noun);
        let is_subject = |&word: &usize| matches!(example.relations[word], Relation::Nsubj | Relation::NsubjPass);
        stocks.extend(nouns.clone().find(is_subject).and_then(|noun| Phrase::of(example, noun)));
        for phrase in nouns.filter_map(|noun| Phrase::of(example, noun)).filter(Phrase::has_clause) {
            scions[usize::from(example.fine_tags[phrase.noun])].push(phrase);
        }
    }
    let mut random = Rng::with_seed(1);
    let graft = |stock: Phrase| {
        let scions = &scions[usize::from(stock.example.fine_tags[stock.noun])];
        (!scions.is_empty()).then(|| stock.replaced_by(&scions[random.u32(..scions.len() as u32) as usize]))
    };
    stocks.into_iter().step_by(2).filter_map(graft).collect()
}
