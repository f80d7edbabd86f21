//! The index of a corpus: its text, its terms, and the views in which terms are compared.

mod builder;
mod fold;
mod grammar;
mod lexicon;
mod lookup;
mod passages;
mod polling;
mod rows;
mod terms;
mod text;
mod views;

pub use builder::{Batch, Builder};
pub use fold::fold_term;
pub(crate) use lexicon::Lexicon;
pub use passages::{Counts, Passage};
pub(crate) use rows::Rows;
pub use text::{Block, Document};
pub use views::View;
pub(crate) use views::{Entry, Matrix, SHRINKAGE, length};

use crate::Result;
use crate::store::{Decoder, Encoder, Format, Stored};
use crate::text::Strings;
use text::Text;

/// Positions, sentence ends included, and the cells of a matrix are counted in 32 bits.
const MAX_TOKENS: u64 = 1_000_000_000;
/// An [`Entry`] has 24 bits for a term.
const MAX_FORMS: u64 = 1 << 24;

/// Everything that a query needs; the sources are not.
#[derive(Debug)]
pub struct Index {
    /// The commonest first.
    languages: Strings,
    word_count: u64,
    pub(crate) text: Text,
    pub(crate) lexicon: Lexicon,
    /// In the order of [`View::ALL`].
    views: Vec<Matrix>,
}

impl Index {
    pub const FORMAT: Format = Format { kind: "index", magic: *b"LXMINDEX", version: 1 };

    /// The languages of its text, the commonest first.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.languages.iter()
    }

    /// Words and punctuation marks.
    pub fn token_count(&self) -> u64 {
        self.word_count
    }

    pub fn term_count(&self) -> usize {
        self.lexicon.terms.len()
    }

    pub fn documents(&self) -> &[Document] {
        &self.text.documents
    }

    /// A source, title or anchor.
    pub fn label(&self, label: u32) -> &str {
        self.text.labels.get(label)
    }

    pub(crate) fn view(&self, view: View) -> &Matrix {
        &self.views[view as usize]
    }
}

impl Stored for Index {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.languages.encode(out)?;
        out.value(self.word_count)?;
        self.text.encode(out)?;
        self.lexicon.encode(out)?;
        self.views.iter().try_for_each(|view| view.encode(out))
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let index = Self {
            languages: Strings::decode(input)?,
            word_count: input.value()?,
            text: Text::decode(input)?,
            lexicon: Lexicon::decode(input)?,
            views: View::ALL.iter().map(|_| Matrix::decode(input)).collect::<Result<_>>()?,
        };
        let terms = index.term_count();
        let names_terms = |view| rows::all_below(index.view(view).features.iter().copied(), terms);
        input.require(
            index.lexicon.fits(&index.text)
                && index.views.iter().all(|view| view.rows.count() == terms)
                && [View::Words, View::Neighbours, View::Labels].into_iter().all(names_terms),
        )?;
        Ok(index)
    }
}
