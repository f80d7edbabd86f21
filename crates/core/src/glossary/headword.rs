//! A term that may head an entry.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::prominence::Signs;
use super::statement::{Question, Statement};
use super::survey::Survey;
use crate::index::{BlockKind, Index, Place, TermId, Usage, Window};
use crate::terms::{Key, Role, Shape, Standing, Word};

/// A term that nothing defines needs this many mentions to be an entry.
const MIN_FREQUENCY: u32 = 3;
/// A shorter sentence explains nothing.
const MIN_CONTEXT_WORDS: usize = 4;

#[derive(Clone, Debug)]
pub struct Headword {
    /// Absent for a phrase that is no term of the index.
    pub term: Option<TermId>,
    /// A position among the index's languages. A term that is defined in two has two headwords.
    pub language: u16,
    /// The words of its usual spelling; never none.
    pub(super) words: Vec<Word>,
    /// Those of its spellings and short forms.
    pub keys: Vec<Key>,
    pub(super) usage: Usage,
    /// Its mentions, or a sample of them, in the order of the text.
    pub(super) places: Vec<Place>,
    /// Positions among the survey's statements.
    pub statements: Vec<u32>,
    pub(super) signs: Signs,
}

pub(super) fn is_capitals(name: &str) -> bool {
    name.contains(char::is_uppercase) && !name.contains(char::is_lowercase)
}

impl Headword {
    pub(super) fn of_term(index: &Index, term: TermId) -> Self {
        let spellings = index.spellings(term);
        let keys: Vec<Key> = spellings.iter().map(|it| index.key_of(&index.text.words_at(it.place))).collect();
        let places = index.vocabulary.places(term).to_vec();
        Self {
            term: Some(term),
            words: index.words_of(term),
            usage: index.usage(term),
            ..Self::new(index, keys, places)
        }
    }

    /// `places` may be none. A phrase in capitals keeps only those in capitals, if it has any.
    pub(super) fn of_phrase(index: &Index, phrase: &str, mut places: Vec<Place>) -> Self {
        let has_capitals = |&place: &Place| is_capitals(&index.text.spell(place));
        if is_capitals(phrase) && places.iter().any(has_capitals) {
            places.retain(has_capitals);
        }
        let usage = Usage::of(&index.text, &places);
        let words = places.first().map_or(vec![Word::EDGE], |&place| index.text.words_at(place));
        Self { usage, words, ..Self::new(index, vec![Key::of(phrase)], places) }
    }

    /// Its language is that of most of its mentions.
    fn new(index: &Index, keys: Vec<Key>, places: Vec<Place>) -> Self {
        let mut counts = vec![0; index.text.languages.len()];
        if counts.len() > 1 {
            places.iter().for_each(|&place| counts[usize::from(index.block_of(place).language)] += 1);
        }
        let language = (0..counts.len()).rev().max_by_key(|&language| counts[language]).unwrap_or(0) as u16;
        let (words, statements, signs) = Default::default();
        Self { term: None, language, words, keys, usage: bytemuck::Zeroable::zeroed(), places, statements, signs }
    }

    pub(super) fn said<'a>(&'a self, survey: &'a Survey) -> impl Iterator<Item = &'a Statement> + Clone {
        self.statements.iter().map(|&number| &survey.statements[number as usize])
    }

    pub(super) fn is_declared(&self, survey: &Survey) -> bool {
        self.said(survey).any(|it| it.origin.is_declared())
    }

    pub(super) fn is_defined(&self, survey: &Survey) -> bool {
        self.said(survey).any(Statement::defines)
    }

    pub(super) fn is_in_use(&self) -> bool {
        self.usage.frequency >= MIN_FREQUENCY || self.signs.stressed.is_some()
    }

    /// Up to `most` of its mentions in sentences that no statement has, those that look like an introduction first.
    pub(super) fn questions(&self, survey: &Survey, number: usize, most: usize) -> Vec<Question> {
        let (index, mut window) = (&*survey.index, Window::default());
        let mut places: Vec<Place> = self.signs.stressed.iter().chain(&self.places).copied().collect();
        let first = self.places.first().copied();
        places.sort_by_key(|&place| {
            let has = |standing| place.standing.has(standing);
            let is_first = Some(place) == first || Some(place) == self.signs.stressed;
            Reverse((!has(Standing::COVERED), is_first, has(Standing::INTRODUCED), has(Standing::WHOLE)))
        });
        let mut asked: FxHashSet<usize> =
            self.said(survey).filter_map(|it| it.place).map(|it| index.text.sentence_start(it)).collect();
        let is_new = |place: &Place| {
            let (block, start) = (index.block_of(*place), index.text.sentence_start(*place));
            index.text.read(*place, MIN_CONTEXT_WORDS, &mut window);
            let is_prose = !matches!(block.kind, BlockKind::HEADING | BlockKind::CODE)
                && window.all.len() - window.mention.len() >= MIN_CONTEXT_WORDS;
            is_prose && block.language == self.language && asked.insert(start)
        };
        places.into_iter().filter(is_new).take(most).map(|place| Question::new(index, number, place)).collect()
    }

    /// The English that follows a Japanese or Chinese term in brackets, as in `コンポーザブル（composable）`.
    pub(super) fn gloss(&self, survey: &Survey) -> Option<String> {
        let (text, mut window) = (&survey.index.text, Window::default());
        let places = self.said(survey).filter_map(|it| it.place).chain(self.places.iter().copied());
        places.filter(|_| self.words.iter().any(|word| word.shape().is_cjk())).find_map(|place| {
            text.read(place, 8, &mut window);
            let words = window.words();
            let is_quoted = words.role(window.mention.end) == Role::Quote;
            let inside = &words[words.aside(window.mention.end + usize::from(is_quoted))?];
            let is_word = |word: &Word| matches!(word.shape(), Shape::Lower | Shape::Initial) && !word.is_code();
            let gloss = text.spellings.spell(inside);
            let is_gloss = gloss.len() > 1 && gloss.is_ascii() && !gloss.contains('.') && inside.iter().all(is_word);
            (is_gloss && place.standing.has(Standing::WHOLE) && !place.is_short_form()).then_some(gloss)
        })
    }
}
