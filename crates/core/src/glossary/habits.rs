//! How a corpus defines its terms, going by its sure statements.

use rustc_hash::FxHashMap;

use super::prominence::Sign;
use super::statement::{SENTENCE_REACH, Statement};
use crate::index::{Index, Window};
use crate::terms::Key;
use crate::text::flag;

/// Shares are drawn towards 0 as if there were this many more statements, so that a few make no habit.
const DOUBT: f32 = 3.0;
/// Authors who stress their key terms have stressed at least this share of the terms that are found defined.
const HABITUAL: f32 = 0.15;

#[derive(Debug)]
pub struct Habits {
    /// The share of them that the text declares.
    pub declared: f32,
    /// Bold, or italics where bold is seldom used, and from 0 to 1 how much of a habit it is to give terms that stress.
    pub stress: Sign,
    pub stressed: f32,
    /// From 0 for a corpus with no code to 1 for one that is a tenth code, as a manual is.
    pub code: f32,
    /// How often their sentences have each word, by stem; how many have each hypernym; and how many are in each block.
    pub words: FxHashMap<u32, u32>,
    pub hypernyms: FxHashMap<Key, u32>,
    pub blocks: FxHashMap<usize, u32>,
}

impl Habits {
    pub fn new(index: &Index, statements: &[Statement]) -> Self {
        let sure = || statements.iter().filter(|it| it.defines());
        let (mut words, mut hypernyms, mut blocks) = <(FxHashMap<_, _>, FxHashMap<_, _>, FxHashMap<_, _>)>::default();
        sure().for_each(|it| *hypernyms.entry(Key::of(&it.hypernym)).or_default() += 1);
        let (mut window, mut bold, mut italic) = (Window::default(), 0, 0);
        for place in sure().filter_map(|it| it.place) {
            index.text.read(place, SENTENCE_REACH, &mut window);
            let others = window.all[..window.mention.start].iter().chain(&window.all[window.mention.end..]);
            others.for_each(|word| *words.entry(word.stem).or_default() += 1);
            *blocks.entry(index.text.block_at(place.start())).or_default() += 1;
            bold += usize::from(window.own()[0].flags & (flag::STRONG | flag::DEFINITION) != 0);
            italic += usize::from(window.own()[0].flags & flag::EMPHASIS != 0);
        }
        let count = sure().count();
        let share = |some: usize| some as f32 / (count as f32 + DOUBT);
        let code: u32 = index.text.form_counts().filter(|(word, _)| word.is_code()).map(|(_, count)| count).sum();
        let code = (10.0 * code as f32 / index.token_count() as f32).min(1.0).sqrt();
        let (stress, stressed) = if 4 * bold >= italic { (Sign::Bold, bold) } else { (Sign::Italic, italic) };
        Self {
            declared: share(sure().filter(|it| it.origin.is_declared()).count()),
            stress,
            // Manuals stress labels and warnings as much as terms.
            stressed: (share(stressed) / HABITUAL).min(1.0) * (1.0 - code),
            code,
            words,
            hypernyms,
            blocks,
        }
    }
}
