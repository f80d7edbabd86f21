//! The index of a corpus: its tagged text, its terms, and the views in which terms are compared.
//!
//! Everything but the [`Text`] and the user's dictionary is derived from those two, so an index that is brought up to
//! date is the same as one that is built anew.

mod text;

mod builder;
mod format_1;
mod labels;
mod lists;
mod occurrences;
mod short_forms;
mod surnames;
mod usage;
mod vocabulary;

mod views;

mod lookup;
mod passages;

use std::path::Path;
use std::sync::Arc;

pub use builder::{Batch, BatchBlock, Builder};
pub use format_1::OldIndex;
pub(crate) use labels::{Label, labels_of};
pub use passages::{Counts, Passage, Quoted};
pub use text::{Block, BlockKind, Document, DocumentId};
pub(crate) use text::{Place, Text, Window};
pub use usage::{Share, Spelling, Usage};
pub use views::View;
pub(crate) use views::{Cell, Profile};
pub use vocabulary::TermId;

use crate::store::{self, Decoder, Encoder, Format, Mapping, Stored};
use crate::text::Strings;
use crate::{Control, Error, Result};
use lists::TermLists;
use views::Views;
use vocabulary::Vocabulary;

/// Everything that a query needs; the sources are not.
#[derive(Debug)]
pub struct Index {
    pub(crate) text: Text,
    /// The user's terms: each is its names, with tabs between.
    dictionary: Strings,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) lists: TermLists,
    pub(crate) views: Views,
    /// The file, if the arrays above still lie in it.
    mapping: Option<Arc<Mapping>>,
}

/// What a saved index holds.
pub enum Opened {
    Current(Box<Index>),
    /// Only the text of format 1 is of use, and it must be analysed again.
    Old(Box<OldIndex>),
}

impl Index {
    pub const FORMAT: Format = Format { kind: "index", magic: *b"LXMINDEX", version: 2 };

    /// Finds the terms of a text, and compares them.
    fn derive(text: Text, dictionary: Strings, control: &Control) -> Result<Self> {
        let mut found = occurrences::find(&text, &dictionary, control)?;
        let aliases = short_forms::resolve(&mut found, &dictionary);
        let (names, places) = vocabulary::name(&mut found, aliases, control)?;
        let lists = TermLists::new(&found, places.len());
        drop(found);
        let views = Views::new(&text, &lists, &places, control)?;
        let vocabulary = Vocabulary::new(&text, names, places, control)?;
        Ok(Self { text, dictionary, vocabulary, lists, views, mapping: None })
    }

    pub fn open(path: &Path) -> Result<Opened> {
        store::load_with(Self::FORMAT, path, |input| match input.version() {
            1 => Ok(Opened::Old(Box::new(OldIndex::decode(input)?))),
            _ => Ok(Opened::Current(Box::new(Self::decode(input)?))),
        })
    }

    /// Fails if another program has written into the file from which the index is read.
    pub fn check_file(&self) -> Result<()> {
        if self.mapping.as_ref().is_none_or(|mapping| mapping.is_intact()) { Ok(()) } else { Err(Error::Overwritten) }
    }

    /// The languages of its text, the commonest first.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.text.languages.iter()
    }

    /// Words and punctuation marks.
    pub fn token_count(&self) -> u64 {
        self.text.word_count
    }

    pub fn term_count(&self) -> usize {
        self.vocabulary.len()
    }

    pub fn terms(&self) -> impl Iterator<Item = TermId> + use<> {
        (0..self.term_count()).map(TermId::new)
    }

    pub fn documents(&self) -> &[Document] {
        &self.text.documents
    }

    pub fn dictionary(&self) -> &Strings {
        &self.dictionary
    }

    /// An origin, source, title or anchor.
    pub fn label(&self, label: u32) -> &str {
        self.text.labels.get(label)
    }

    /// About how many bytes it takes.
    pub fn size(&self) -> usize {
        self.text.size() + self.vocabulary.size() + self.lists.size() + self.views.size()
    }

    /// Each distinct word with its tag and marks, normalised, and how often it occurs so; the commonest first.
    pub fn words(&self) -> impl Iterator<Item = (crate::terms::Word, &str, u32)> {
        self.text.form_counts().map(|(word, count)| (word, self.text.spellings.normalised(word.spelling), count))
    }

    pub fn usage(&self, term: TermId) -> Usage {
        self.vocabulary.usage(&self.text, term)
    }

    /// [`Usage::frequency`], without reading the text.
    pub fn frequency(&self, term: TermId) -> u32 {
        self.vocabulary.frequency(term)
    }

    /// A term's spellings, the usual one first. Never empty.
    pub fn spellings(&self, term: TermId) -> std::borrow::Cow<'_, [Spelling]> {
        self.vocabulary.spellings(&self.text, term)
    }

    /// A term's usual spelling.
    pub fn name(&self, term: TermId) -> String {
        self.spell(self.spellings(term)[0])
    }

    /// The words of that spelling; never none.
    pub fn words_of(&self, term: TermId) -> Vec<crate::terms::Word> {
        self.text.words_at(self.spellings(term)[0].place)
    }

    pub(crate) fn block_of(&self, place: Place) -> Block {
        self.text.blocks[self.text.block_at(place.start())]
    }

    pub fn spell(&self, spelling: Spelling) -> String {
        self.text.spell(spelling.place)
    }

    pub(crate) fn profile(&self, term: TermId) -> Profile<'_> {
        self.views.profile(&self.text, &self.lists, term, self.vocabulary.places(term))
    }
}

impl Stored for Index {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.text.encode(out)?;
        self.dictionary.encode(out)?;
        self.vocabulary.encode(out)?;
        self.lists.encode(out)?;
        self.views.encode(out)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let (text, dictionary, vocabulary) =
            (Text::decode(input)?, Strings::decode(input)?, Vocabulary::decode(input)?);
        let lists = TermLists::decode(input, vocabulary.len())?;
        let views = Views::decode(input, vocabulary.len())?;
        Ok(Self { text, dictionary, vocabulary, lists, views, mapping: input.mapping() })
    }
}
