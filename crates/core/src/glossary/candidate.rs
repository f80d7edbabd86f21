//! A statement as one of those that compete to define a term.

use super::headword::Headword;
use super::prominence::title_key;
use super::statement::{Origin, SENTENCE_REACH, Statement};
use super::survey::Survey;
use super::wording::Wording;
use crate::index::{BlockKind, Index, Place, Window};
use crate::terms::{Vector, Vectors, Word};

/// Only so many of a term's statements compete, those that score most. Comparing them costs the square of this.
const MAX_CANDIDATES: usize = 48;
/// A heading is looked for so many blocks back.
const HEADING_REACH: usize = 40;
/// Mentions within about this many words after a statement show that it opened a passage on the term.
const SOON: usize = 400;

pub struct Candidate {
    /// A position among the survey's statements, or after them among the answers.
    pub number: usize,
    pub statement: Statement,
    pub wording: Wording,
    /// Its sentence, if it has a place.
    pub(super) window: Window,
    pub(super) setting: Setting,
    pub(super) among: Among,
    /// The term's mentions, the share of its words that the definition has, and how near their meanings are.
    pub(super) mentions: u32,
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
        let meaning = vectors.mean(&headword.words).0;
        let candidate = |(number, statement): (usize, &Statement)| {
            let (wording, mut window) = (Wording::new(&statement.definition, vectors), Window::default());
            statement.place.inspect(|&place| survey.index.text.read(place, SENTENCE_REACH, &mut window));
            let repeated = headword.words.iter().filter(|word| wording.stems.contains(&word.stem)).count();
            Self {
                number,
                setting: statement.place.map(|it| Setting::new(&survey.index, headword, it)).unwrap_or_default(),
                statement: statement.clone(),
                among: Among::default(),
                mentions: headword.usage.mentions,
                repeats_term: repeated as f32 / headword.words.len() as f32,
                nearness: wording.meaning.dot(&meaning),
                wording,
                window,
            }
        };
        let mut all: Vec<Self> = statements.into_iter().take(MAX_CANDIDATES).map(candidate).collect();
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
        let in_prose = || headword.places.iter().filter(|it| !it.standing.has(crate::terms::Standing::IN_HEADING));
        let share = |range: std::ops::Range<usize>| {
            in_prose().filter(|it| range.contains(&it.start())).count() as f32 / headword.places.len().max(1) as f32
        };
        let opens_block = text.blocks[block].start as usize == start;
        Self {
            opens_block,
            under_its_heading: heading.is_some_and(holds_term),
            blocks_since_heading: heading.map_or(earlier.len().min(HEADING_REACH), |heading| block - heading - 1),
            is_lead: opens_block
                && !earlier.clone().any(|block| is(BlockKind::PARAGRAPH)(&block))
                && title_key(index, document).is_some_and(|key| headword.keys.contains(&key)),
            is_first_in_document: share(range.start..start) == 0.0,
            mentions_before: share(0..start),
            mentions_in_document: share(range),
            mentions_soon_after: share(place.end()..place.end() + SOON),
        }
    }
}
