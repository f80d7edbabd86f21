//! The index of a corpus: its tagged text, its terms, and the views in which terms are compared.
//!
//! Everything but the [`Text`] and the user's dictionary is derived from those two, so an index that is brought up to
//! date is the same as one that is built anew.
//!
//! Each module uses only those in the groups above its own, and none uses [`Index`].

mod labels;
mod text;

mod forms;
mod list_finder;
mod passages;
mod surnames;
mod usage;
mod variants;

mod builder;
mod format_1;
mod vocabulary;

mod occurrences;

mod lists;
mod lookup;
mod numbering;
mod short_forms;

mod views;

use std::path::Path;
use std::sync::Arc;

pub use builder::{Batch, BatchBlock, Builder};
pub use format_1::OldIndex;
pub(crate) use labels::{Label, labels_of};
pub use lookup::Counts;
pub use passages::{Passage, Quoted};
pub use text::{Block, BlockKind, Document, DocumentId};
pub(crate) use text::{Place, Text, Window};
pub use usage::{Share, Usage};
pub use variants::Spelling;
pub use views::View;
pub(crate) use views::{Cell, Profile};
pub use vocabulary::TermId;

use crate::store::{self, Decoder, Encoder, Format, Mapping, Stored};
use crate::terms::{Key, Word, WordKey};
use crate::text::Strings;
use crate::{Control, Error, Lists, Result};
use lists::{Item, TermLists};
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

    /// Finds the terms of the builder's text, and leaves the builder empty. Each term of the `dictionary` is its names,
    /// with tabs between. Without views it is a third quicker to build, but finds no term like another.
    pub fn build(
        builder: &Builder,
        documents: &[Document],
        labels: &Strings,
        dictionary: Strings,
        has_views: bool,
        control: &Control,
    ) -> Result<Self> {
        let text = builder.finish(documents, labels, control)?;
        let mut found = occurrences::find(&text, &dictionary, control)?;
        let aliases = short_forms::resolve(&mut found, &dictionary);
        let (names, count) = numbering::number_terms(&mut found, aliases, control)?;
        let (places, lists) = rayon::join(|| numbering::places(&found, count), || TermLists::new(&found, count));
        drop(found);
        let none = Lists::default();
        // Each has steps for one thread, during which the other goes on.
        let (views, vocabulary) = rayon::join(
            || Views::new(&text, &lists, if has_views { &places } else { &none }, control),
            || Vocabulary::new(&text, names, &places, control),
        );
        let (views, vocabulary) = (views?, vocabulary?);
        Ok(Self { text, dictionary, vocabulary, lists, views, mapping: None })
    }

    pub fn open(path: &Path) -> Result<Opened> {
        store::load_with(Self::FORMAT, path, |input| match input.version() {
            1 => Ok(Opened::Old(Box::new(OldIndex::decode(input)?))),
            _ => Ok(Opened::Current(Box::new(Self::decode(input)?))),
        })
    }

    /// Gives some documents to a builder as they were analysed.
    pub fn copy_into(&self, builder: &Builder, documents: &[DocumentId], control: &Control) -> Result<()> {
        builder.keep(&self.text, documents, control)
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
    pub fn words(&self) -> impl Iterator<Item = (Word, &str, u32)> {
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
        self.vocabulary.name(&self.text, term)
    }

    /// The words of that spelling; never none.
    pub fn words_of(&self, term: TermId) -> Vec<Word> {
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

    /// The profile of a phrase that is no term.
    pub(crate) fn profile_at(&self, places: &[Place]) -> Profile<'static> {
        self.views.read(&self.text, &self.lists, None, places)
    }

    /// The list that a feature of [`View::Lists`] stands for.
    pub(crate) fn list_of(&self, feature: u32) -> &[Item] {
        self.lists.get(Cell::value_of(feature) as usize)
    }

    pub(crate) fn key_of(&self, words: &[Word]) -> Key {
        Key::of_words(words, |word| WordKey::new(self.text.spellings.normalised(word.spelling)))
    }

    /// The terms that fold like `phrase`, or that it is short for, the commonest first.
    pub fn senses(&self, phrase: &str) -> Vec<TermId> {
        self.vocabulary.senses_of(phrase)
    }

    pub(crate) fn occurrences(&self, phrases: &[&str], control: &Control) -> Result<Vec<Vec<Place>>> {
        lookup::places_of(&self.text, phrases, control)
    }

    pub fn counts(&self, phrases: &[String], control: &Control) -> Result<Vec<Counts>> {
        lookup::counts(&self.text, &self.vocabulary, phrases, control)
    }

    pub fn search(&self, seeds: &[String], limit: usize, control: &Control) -> Result<Vec<DocumentId>> {
        lookup::search(&self.text, seeds, limit, control)
    }

    pub fn near_spellings(&self, phrase: &str) -> Vec<String> {
        lookup::near_spellings(&self.text, &self.vocabulary, phrase)
    }

    pub(crate) fn snippet(&self, place: Place) -> Passage {
        passages::snippet(&self.text, place)
    }

    pub(crate) fn snippets(&self, places: impl Iterator<Item = Place>, count: usize) -> Vec<Passage> {
        passages::snippets(&self.text, places, count)
    }

    pub fn blocks(&self, document: DocumentId) -> Vec<Quoted> {
        passages::blocks(&self.text, document)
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
