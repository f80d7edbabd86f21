//! Seven ways in which two terms can be alike. Each is weak alone, and they fail in different places.

pub(super) mod features;
mod labels;
mod lists;
mod matrix;
mod sentence;

pub use matrix::{Entry, Matrix};

use super::lexicon::Lexicon;
use super::text::Text;
use crate::{Control, Result};
use lists::Lists;

/// What the features of a [`Matrix`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum View {
    /// The skip-grams that a term fills, hashed.
    Slots,
    /// The terms near it in a sentence.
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
}

impl View {
    pub const ALL: [Self; 7] =
        [Self::Slots, Self::Words, Self::Neighbours, Self::Lists, Self::Documents, Self::Labels, Self::Shape];
}

/// One matrix a view.
pub(super) fn build(text: &Text, lexicon: &Lexicon, control: &Control) -> Result<Vec<Matrix>> {
    let lists = Lists::find(text, lexicon, control)?;
    let reach = crate::index::knobs::knob("reach", 8.0) as usize;
    let features = |view: View, term: u32, out: &mut Vec<u32>| {
        let places = lists.places.get(term).iter();
        match view {
            View::Neighbours => places.for_each(|&[list, place]| {
                let (items, place) = (lists.items.get(list), place as usize);
                out.extend(&items[place.saturating_sub(reach)..items.len().min(place + reach + 1)]);
            }),
            View::Lists => out.extend(places.map(|&[list, _]| list)),
            View::Shape if lexicon.role(term).is_term() => features::of_spelling(lexicon.name(term), out),
            _ => {
                for &at in lexicon.mentions(term) {
                    features::of_mention(view, text, lexicon, at as usize..at as usize + 1, out);
                }
                if view == View::Labels {
                    out.extend(places.map(|&[list, _]| lists.labels[list as usize]).filter(|&label| label != 0));
                }
            }
        }
    };
    let terms = lexicon.terms.len();
    control.begin("reading contexts", terms * View::ALL.len())?;
    View::ALL
        .into_iter()
        .map(|view| Matrix::build(&format!("{view:?}"), terms, control, |term, out| features(view, term, out)))
        .collect()
}
