//! Eight ways in which two terms can be alike. Each is weak alone, and they fail in different places.

mod counter;
mod features;
mod labels;
mod lists;
mod matrix;
mod sentence;

use std::ops::Range;

use rayon::prelude::*;

pub(super) use features::Features;
pub use matrix::{Entry, Matrix, SHRINKAGE, length};

use super::lexicon::Lexicon;
use super::polling::map_polling;
use super::rows::Rows;
use super::text::Text;
use crate::{Control, Result};
use counter::Counter;
use lists::Lists;

/// Terms are shared among threads this many at a time.
const CHUNK: usize = 1024;
/// Items further apart in a list than this are not neighbours.
const NEIGHBOURHOOD: usize = 8;

/// What the features of a [`Matrix`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum View {
    /// The skip-grams that a term fills, hashed.
    Slots,
    /// The common words near it in a sentence.
    Words,
    /// The terms near it in a list, and itself.
    Neighbours,
    /// The lists that hold it.
    Lists,
    Documents,
    /// The terms that the text calls it.
    Labels,
    /// The parts of its spelling, hashed.
    Shape,
    /// How often each function word adjoins it, and how often it is plural or code: a soft part of speech.
    Syntax,
}

impl View {
    pub const COUNT: usize = 8;
    pub const ALL: [Self; Self::COUNT] = [
        Self::Slots,
        Self::Words,
        Self::Neighbours,
        Self::Lists,
        Self::Documents,
        Self::Labels,
        Self::Shape,
        Self::Syntax,
    ];
}

/// One matrix a view.
pub(super) fn build(text: &Text, lexicon: &Lexicon, control: &Control) -> Result<Vec<Matrix>> {
    let terms = lexicon.terms.len();
    let lists = Lists::find(text, lexicon, control)?;
    let heads = map_polling(terms, control, |term| labels::heads(lexicon, term as u32))?;
    let reader = Reader { text, lexicon, lists, heads };
    control.begin("reading contexts", terms)?;
    let read = |start: usize| {
        let chunk = start as u32..terms.min(start + CHUNK) as u32;
        control.advance(chunk.len()).and_then(|()| reader.count(chunk, control))
    };
    let mut counts: [Vec<_>; View::COUNT] = Default::default();
    for chunk in (0..terms).into_par_iter().step_by(CHUNK).map(read).collect::<Result<Vec<_>>>()? {
        counts.iter_mut().zip(chunk).for_each(|(all, rows)| all.push(rows));
    }
    drop(reader);
    control.begin("weighing contexts", terms * View::COUNT)?;
    View::ALL
        .into_par_iter()
        .zip(counts)
        .with_max_len(1)
        .map(|(view, counts)| Matrix::new(view, counts, control))
        .collect()
}

/// Reads every view of a term at once, since most of the cost is in fetching its mentions from memory.
struct Reader<'a> {
    text: &'a Text,
    lexicon: &'a Lexicon,
    lists: Lists,
    /// By term.
    heads: Vec<[Option<u32>; 2]>,
}

impl Reader<'_> {
    fn count(&self, terms: Range<u32>, control: &Control) -> Result<[Rows<Entry>; View::COUNT]> {
        let (mut features, mut counter) = (Features::new(self.text, self.lexicon), Counter::default());
        let mut counts: [Rows<Entry>; View::COUNT] = Default::default();
        for term in terms {
            control.check()?;
            if self.lexicon.role(term).is_term() {
                self.read(term, &mut features);
            }
            for (rows, seen) in counts.iter_mut().zip(&mut features.seen) {
                rows.push(counter.count(seen).iter().copied());
                seen.clear();
            }
        }
        Ok(counts)
    }

    fn read(&self, term: u32, features: &mut Features) {
        let mentions = self.lexicon.mentions(term);
        // Independent loads, which the processor overlaps.
        std::hint::black_box(mentions.iter().fold(0, |sum, &at| sum ^ self.text.units[at as usize].form()));
        mentions.iter().for_each(|&at| features.add_mention(at as usize..at as usize + 1));
        features.add_spelling(self.lexicon.name(term));
        for &[list, place] in self.lists.places.get(term) {
            let (items, place) = (self.lists.items.get(list), place as usize);
            features
                .of(View::Neighbours)
                .extend(&items[place.saturating_sub(NEIGHBOURHOOD)..items.len().min(place + NEIGHBOURHOOD + 1)]);
            features.of(View::Lists).push(list % (1 << 24));
            features.of(View::Labels).push(self.lists.labels[list as usize]);
        }
        let labels = features.of(View::Labels);
        for at in 0..labels.len() {
            labels.extend(self.heads[labels[at] as usize][0]);
        }
        labels.extend(self.heads[term as usize].into_iter().flatten());
        labels.retain(|&label| label != term && label != 0);
    }
}
