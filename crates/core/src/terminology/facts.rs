//! The features that tell a term from a fragment of one. Every ranker reads these.

use crate::index::{Index, Share, TermId, Usage};
use crate::syntax::Tag;
use crate::terms::{Role, Shape, Word};

/// A term as the table below sees it.
struct Subject<'a> {
    usage: &'a Usage,
    words: &'a [Word],
    first: &'a Word,
    last: &'a Word,
    letters: usize,
    /// The logarithm of the mentions of the term without its first word, and without its last; its own if it has none.
    part_mentions: [f32; 2],
}

impl Subject<'_> {
    fn mentions(&self) -> f32 {
        (self.usage.mentions.max(1) as f32).ln()
    }

    fn has(&self, test: impl Fn(&Word) -> bool) -> f32 {
        f32::from(self.words.iter().any(test))
    }

    /// How many mentions have this share.
    fn count(&self, share: Share) -> f32 {
        (self.usage.share(share) * self.usage.mentions as f32).ln_1p()
    }
}

type Fact = (&'static str, fn(&Subject) -> f32);

const FACTS: [Fact; 28] = [
    ("mentions", |it| it.mentions()),
    ("mentions for each document", |it| (it.usage.frequency.max(1) as f32 / it.usage.documents.max(1) as f32).ln()),
    ("whole mentions", |it| it.count(Share::Whole)),
    ("listed mentions", |it| it.count(Share::Listed)),
    ("mentions that introduce it", |it| it.count(Share::Introduced)),
    ("it has a short form", |it| f32::from(it.usage.share(Share::ShortForm) > 0.0)),
    ("words", |it| (it.words.len() as f32).ln()),
    ("it is one word", |it| f32::from(it.words.len() == 1)),
    ("letters", |it| (it.letters.max(1) as f32).ln()),
    ("its ending is commoner", |it| it.part_mentions[0] - it.mentions()),
    ("its beginning is commoner", |it| it.part_mentions[1] - it.mentions()),
    ("it starts with an adjective", |it| f32::from(it.first.tag() == Tag::Adj)),
    ("it starts with a capital", |it| f32::from(it.first.is_capitalised())),
    ("it has a verb", |it| it.has(|word| word.tag() == Tag::Verb)),
    ("it has a conjunction", |it| it.has(|word| word.role() == Role::Conjunction)),
    ("it has `of`", |it| it.has(|word| word.role() == Role::Of)),
    ("it has another function word", |it| {
        it.has(|word| word.role().is_grammatical() && word.role() != Role::Conjunction)
    }),
    ("it has a mark", |it| it.has(|word| word.shape() == Shape::Mark)),
    ("it has a number", |it| it.has(|word| word.shape() == Shape::Number)),
    ("it has a word in capitals", |it| it.has(|word| word.shape() == Shape::Upper)),
    ("it has a word of mixed case or with digits", |it| it.has(|word| word.shape() == Shape::Mixed)),
    ("it mixes names and common words", |it| {
        it.has(|word| word.tag() == Tag::Propn) * it.has(|word| word.tag() == Tag::Noun)
    }),
    ("it is Japanese or Chinese", |it| it.has(|word| word.shape().is_cjk())),
    ("it is in katakana", |it| f32::from(it.last.shape() == Shape::Katakana)),
    ("its first word is common", |it| it.first.commonness().into()),
    ("its last word is common", |it| it.last.commonness().into()),
    ("its first word is usually a name", |it| name_habit(it.first)),
    ("its last word is usually a name", |it| name_habit(it.last)),
];

/// From −1 to 1, and 0 for a word that plain text lacks.
fn name_habit(word: &Word) -> f32 {
    if word.capital_habit() == 0 { 0.0 } else { (f32::from(word.capital_habit()) - 2.5) / 1.5 }
}

#[derive(Clone, Debug)]
pub struct Facts {
    /// In the order of [`Facts::names`].
    pub values: [f32; FACTS.len() + Share::ALL.len()],
    /// The terms within it: all but its first word, all but its last, and from three words on its last and its first.
    pub parts: [Option<TermId>; 4],
}

impl Facts {
    pub fn names() -> impl Iterator<Item = &'static str> {
        FACTS.iter().map(|(name, _)| *name).chain(Share::ALL.map(Share::name))
    }

    /// `words` are never empty.
    pub fn new(index: &Index, usage: &Usage, words: &[Word]) -> Self {
        let count = words.len();
        let term = |part: &[Word]| index.vocabulary.senses(index.key_of(part)).next();
        let parts = match count {
            1 => [None; 4],
            2 => [term(&words[1..]), term(&words[..1]), None, None],
            _ => [&words[1..], &words[..count - 1], &words[count - 1..], &words[..1]].map(term),
        };
        let mentions = |part: Option<TermId>| part.map_or(usage.mentions, |it| index.vocabulary.mention_count(it));
        let subject = Subject {
            usage,
            words,
            first: &words[0],
            last: &words[count - 1],
            letters: words.iter().map(|word| index.text.spellings.normalised(word.spelling).chars().count()).sum(),
            part_mentions: [parts[0], parts[1]].map(|part| (mentions(part).max(1) as f32).ln()),
        };
        let value = |at: usize| match FACTS.get(at) {
            Some((_, fact)) => fact(&subject),
            None => usage.share(Share::ALL[at - FACTS.len()]).sqrt(),
        };
        Self { values: std::array::from_fn(value), parts }
    }
}
