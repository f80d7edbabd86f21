//! A statement as one of those that compete to define a term.

use std::ops::Range;

use super::headword::Headword;
use super::prominence::title_key;
use super::statement::{Origin, SENTENCE_REACH, Statement};
use super::survey::Survey;
use super::wording::Wording;
use crate::index::{BlockKind, Index, Place, Text, Usage, Window};
use crate::terms::{Shape, Standing, Vector, Vectors, Word};

/// Only so many of a term's statements compete, those that score most, and as many declared ones. Comparing them
/// costs the square of this.
const MAX_CANDIDATES: usize = 48;
/// A heading is looked for so many blocks back.
const HEADING_REACH: usize = 40;
/// Mentions within about this many words after a statement show that it opened a passage on the term.
const SOON: usize = 400;
const NEAR_BLOCKS: usize = 8;

pub struct Candidate {
    /// A position among the survey's statements, or after them among the answers.
    pub number: usize,
    pub statement: Statement,
    pub wording: Wording,
    /// Its sentence, if it has a place.
    pub(super) window: Window,
    pub(super) setting: Setting,
    pub(super) among: Among,
    /// The defining words, and the others of their sentence that come before and after them.
    pub(super) defining: Vec<Word>,
    pub(super) around: [Vec<Word>; 2],
    pub(super) usage: Usage,
    /// The term as it is usually spelled.
    pub(super) usual: Vec<Word>,
    /// The share of the term's words that the definition has, and how near their meanings are.
    pub(super) repeats_term: f32,
    pub(super) nearness: f32,
}

/// Where a statement stands.
#[derive(Default)]
pub(super) struct Setting {
    pub opens_block: bool,
    pub under_its_heading: bool,
    pub blocks_since_heading: usize,
    /// It opens the first paragraph of a document that has the term as its title.
    pub is_lead: bool,
    pub is_first_in_document: bool,
    /// Shares of the term's mentions.
    pub mentions_before: f32,
    pub mentions_in_document: f32,
    pub mentions_soon_after: f32,
    /// The share of code among the words around it, and of list terms among the blocks.
    pub code_nearby: f32,
    pub terms_nearby: f32,
    pub heading_is_code: bool,
}

/// How a statement compares with the others of its term.
#[derive(Default)]
pub(super) struct Among {
    pub count: usize,
    pub better: usize,
    pub best: f32,
    pub overlap: f32,
    pub nearness: f32,
}

impl Candidate {
    /// The statements that may define a headword, less those that only spell it out. `answers` have their numbers.
    pub fn all(survey: &Survey, headword: &Headword, answers: &[(usize, &Statement)], vectors: &Vectors) -> Vec<Self> {
        let said = headword.statements.iter().map(|&number| number as usize).zip(headword.said(survey));
        let mut statements: Vec<_> = said.chain(answers.iter().copied()).collect();
        statements.retain(|(_, it)| it.origin != Origin::Abbreviation);
        statements.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
        let (text, meaning) = (&survey.index.text, vectors.mean(&headword.words).0);
        let candidate = |(number, statement): (usize, &Statement)| {
            let (wording, mut window) = (Wording::new(&statement.definition, vectors), Window::default());
            statement.place.inspect(|&place| text.read(place, SENTENCE_REACH, &mut window));
            let repeated = headword.words.iter().filter(|word| wording.stems.contains(&word.stem)).count();
            Self {
                number,
                setting: statement.place.map(|it| Setting::new(&survey.index, headword, it)).unwrap_or_default(),
                statement: statement.clone(),
                among: Among::default(),
                defining: text.words(statement.defining.clone()).collect(),
                around: around(text, &statement.defining),
                usage: headword.usage,
                usual: headword.words.clone(),
                repeats_term: repeated as f32 / headword.words.len() as f32,
                nearness: wording.meaning.dot(&meaning),
                wording,
                window,
            }
        };
        let mut declared = 0;
        let competes = |(place, (_, it)): &(usize, (usize, &Statement))| {
            declared += usize::from(it.origin.is_declared());
            *place < MAX_CANDIDATES || it.origin.is_declared() && declared <= MAX_CANDIDATES
        };
        let mut all: Vec<Self> =
            statements.into_iter().enumerate().filter(competes).map(|(_, it)| candidate(it)).collect();
        for at in 0..all.len() {
            let (own, others) = (&all[at].wording, all[..at].iter().chain(&all[at + 1..]));
            let mut mean = Vector::ZERO;
            others.clone().for_each(|it| mean.add(&it.wording.meaning, it.statement.score.max(0.05)));
            all[at].among = Among {
                count: all.len(),
                better: at,
                best: others.clone().next().map_or(0.0, |it| it.statement.score),
                overlap: others.map(|it| it.wording.overlap(own)).fold(0.0, f32::max),
                nearness: mean.unit().dot(&own.meaning),
            };
        }
        all
    }

    pub(super) fn starts_with(&self, test: impl Fn(&Word) -> bool) -> f32 {
        f32::from(self.defining.first().is_some_and(test))
    }

    /// Whether a test holds of a word at one of some distances from the term, whose first word is at 0.
    pub(super) fn near<const N: usize>(&self, distances: [isize; N], test: impl Fn(&Word) -> bool) -> f32 {
        let (words, term) = (self.window.words(), &self.window.mention);
        let at = |distance: isize| match distance {
            ..=0 => term.start.wrapping_add_signed(distance),
            _ => words.skip_asides(term.end).wrapping_add_signed(distance - 1),
        };
        f32::from(distances.into_iter().any(|distance| test(words.at(at(distance)))))
    }
}

fn around(text: &Text, defining: &Range<usize>) -> [Vec<Word>; 2] {
    let start = text.sentence_start(Place::new(defining.clone(), Standing::WHOLE));
    let after = text.words_from(defining.end).map(|(_, word)| word).take_while(|word| !word.is_edge());
    [text.words(start..defining.start).collect(), after.filter(|_| !defining.is_empty()).collect()]
}

impl Setting {
    fn new(index: &Index, headword: &Headword, place: Place) -> Self {
        let (text, start) = (&index.text, index.text.sentence_start(place));
        let (block, document) = (text.block_at(start), text.document_at(start));
        let (earlier, range) = (text.blocks_of(document).start..block, text.document_range(document));
        let is = |kind: BlockKind| move |block: &usize| text.blocks[*block].kind == kind;
        let heading = earlier.clone().rev().take(HEADING_REACH).find(is(BlockKind::HEADING));
        let holds_term = |heading: usize| {
            let stems: Vec<u32> = text.words(text.block_range(heading)).map(|word| word.stem).collect();
            headword.words.iter().all(|word| stems.contains(&word.stem))
        };
        let in_prose = || headword.places.iter().filter(|it| !it.standing.has(Standing::IN_HEADING));
        let share = |range: Range<usize>| {
            in_prose().filter(|it| range.contains(&it.start())).count() as f32 / headword.places.len().max(1) as f32
        };
        let nearby = start.saturating_sub(SOON / 2).max(range.start)..(start + SOON / 2).min(range.end);
        let opens_block = text.blocks[block].start as usize == start;
        Self {
            opens_block,
            code_nearby: text.words(nearby).filter(Word::is_code).count() as f32 / SOON as f32,
            terms_nearby: earlier.clone().rev().take(NEAR_BLOCKS).filter(is(BlockKind::TERM)).count() as f32
                / NEAR_BLOCKS as f32,
            heading_is_code: heading.is_some_and(|it| {
                text.words(text.block_range(it)).any(|word| word.is_code() || word.shape() == Shape::Mixed)
            }),
            under_its_heading: heading.is_some_and(holds_term),
            blocks_since_heading: heading.map_or(earlier.len().min(HEADING_REACH), |heading| block - heading - 1),
            is_lead: opens_block
                && title_key(index, document).is_some_and(|key| headword.keys.contains(&key))
                && !earlier.clone().any(|block| is(BlockKind::PARAGRAPH)(&block)),
            is_first_in_document: share(range.start..start) == 0.0,
            mentions_before: share(0..start),
            mentions_in_document: share(range),
            mentions_soon_after: share(place.end()..place.end() + SOON),
        }
    }
}
