//! Words that may define a term, and where in an index they stand.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::index::{DocumentId, Index, Passage, Place, Window};
use crate::terms::{SpellingId, Standing};

/// No sentence that is judged has more words on one side of its term.
pub(super) const SENTENCE_REACH: usize = 200;

/// In the order of `DEFINITION_ORIGINS` in `src/definitions/definition.ts`, and then the answers to [`Question`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Sentence,
    List,
    Glossary,
    Clause,
    Abbreviation,
    Answer,
}

impl Origin {
    pub const ALL: [Self; 6] =
        [Self::Sentence, Self::List, Self::Glossary, Self::Clause, Self::Abbreviation, Self::Answer];

    /// Whether the text itself says that this is a definition.
    pub fn is_declared(self) -> bool {
        matches!(self, Self::Glossary | Self::Clause)
    }
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// The term and its other name, or an empty one; normalised.
    pub names: [String; 2],
    pub language: String,
    pub origin: Origin,
    /// The probability that it is a definition, and whether that passes its model's threshold.
    pub score: f32,
    pub is_sure: bool,
    /// The text before the term, the term as written, and the rest.
    pub sentence: [String; 3],
    pub definition: String,
    /// Whether the defining words come after the term.
    pub follows: bool,
    /// The kind of thing that it says the term is, or nothing; normalised.
    pub hypernym: String,
    /// Where its term stands, once it has been [`locate`]d, if its text is one sentence of the index.
    pub(super) place: Option<Place>,
}

/// A mention whose sentence might define its term, though no statement says so. The definition model is to judge it.
#[derive(Clone, Debug)]
pub struct Question {
    /// A position among the headwords that were asked about.
    pub headword: usize,
    pub language: String,
    /// The sentence, and the UTF-16 offsets of the term in it.
    pub passage: Passage,
    pub term: [u32; 2],
    pub(super) place: Place,
}

impl Question {
    pub(super) fn new(index: &Index, headword: usize, place: Place) -> Self {
        let (text, mut window) = (&index.text, Window::default());
        text.read(place, SENTENCE_REACH, &mut window);
        let length = |words| text.spellings.spell(words).encode_utf16().count() as u32;
        let end = length(&window.all[..window.mention.end]);
        let block = text.blocks[text.block_at(place.start())];
        Self {
            headword,
            language: text.languages.get(block.language.into()).into(),
            passage: Passage {
                document: text.document_at(place.start()),
                block,
                text: text.spellings.spell(&window.all),
            },
            term: [end - length(window.own()), end],
            place,
        }
    }

    /// `answer` is what the model made of it.
    pub fn answered(&self, answer: Statement) -> (usize, Statement) {
        (self.headword, Statement { origin: Origin::Answer, place: Some(self.place), ..answer })
    }
}

/// A polynomial hash of some text without its spaces, which two texts make of theirs when they are joined.
#[derive(Clone, Copy)]
struct Letters {
    hash: u64,
    power: u64,
    count: usize,
}

impl Letters {
    const NONE: Self = Self { hash: 0, power: 1, count: 0 };

    fn of(text: &str) -> Self {
        let letter = |letter: char| Self { hash: letter.into(), power: 0x9e37_79b9_7f4a_7c15, count: 1 };
        text.chars().filter(|it| !it.is_whitespace()).map(letter).fold(Self::NONE, Self::then)
    }

    fn then(self, next: Self) -> Self {
        let hash = self.hash.wrapping_add(self.power.wrapping_mul(next.hash));
        Self { hash, power: self.power.wrapping_mul(next.power), count: self.count + next.count }
    }
}

impl Statement {
    /// Reads what `src/glossary/statements.ts` packs: for each, eight texts that end in a NUL, and four numbers.
    pub fn unpack(texts: &str, numbers: &[f32]) -> Vec<Self> {
        let mut texts = texts.split('\0').map(String::from);
        let mut next = || texts.next().unwrap_or_default();
        let statement = |&[origin, score, is_sure, follows]: &[f32; 4]| Self {
            names: [next(), next()],
            hypernym: next(),
            language: next(),
            sentence: [next(), next(), next()],
            definition: next(),
            origin: Origin::ALL.get(origin as usize).copied().unwrap_or(Origin::Sentence),
            score,
            is_sure: is_sure != 0.0,
            follows: follows != 0.0,
            place: None,
        };
        numbers.as_chunks().0.iter().map(statement).collect()
    }
}

/// Gives each statement the place of its term in the first sentence that has its letters. It costs one pass.
pub(super) fn locate(index: &Index, statements: &mut [Statement]) {
    let text = &index.text;
    let parts: Vec<[Letters; 3]> =
        statements.par_iter().map(|it| it.sentence.each_ref().map(|it| Letters::of(it))).collect();
    let mut sought = FxHashMap::<u64, Vec<usize>>::default();
    for (number, [before, term, after]) in parts.iter().enumerate() {
        sought.entry(before.then(*term).then(*after).hash).or_default().push(number);
    }
    let spelled = |id| Letters::of(text.spellings.written(SpellingId::new(id)));
    let letters: Vec<Letters> = (0..text.spellings.len()).into_par_iter().map(spelled).collect();
    let search = |documents: std::ops::Range<usize>| {
        let (start, mut found) = (|document| text.document_range(DocumentId::new(document)).start, Vec::new());
        text.sentences(start(documents.start)..start(documents.end), |words, positions| {
            let own = || words.iter().map(|word| letters[word.spelling.index()]);
            for &number in sought.get(&own().fold(Letters::NONE, Letters::then).hash).into_iter().flatten() {
                let [before, term, _] = parts[number].map(|part| part.count);
                let ends =
                    || own().scan(0, |count, word| Some(std::mem::replace(count, *count + word.count) + word.count));
                let first = ends().take_while(|&end| end <= before).count();
                let last = ends().take_while(|&end| end < before + term).count();
                let codes = positions.get(last + 1).map(|&end| positions[first]..end);
                found.extend(codes.map(|codes| (number, Place::new(codes, Standing::WHOLE))));
            }
        });
        found
    };
    let found: Vec<_> = text.portions().into_par_iter().flat_map_iter(search).collect();
    found.into_iter().for_each(|(number, place)| _ = statements[number].place.get_or_insert(place));
}
