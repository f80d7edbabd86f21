//! Reads the text once for everything that could be a term: its mentions, its lists and its short forms.

use std::ops::Range;

use rayon::prelude::*;

use super::list_finder::{FoundLists, Sentence, Structure};
use super::surnames::NameEvidence;
use super::text::{BlockKind, DocumentId, Place, Text};
use super::vocabulary::TermId;
use crate::terms::{
    Dictionary, Key, Mention, Setting, Shape, SpellingId, Standing, Support, Word, WordKey, Words, find_abbreviations,
    find_mentions,
};
use crate::text::Strings;
use crate::{Control, Result};

/// Which of a key's senses a mention belongs to. Only a term of one word has more than the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    Common,
    Name,
    /// `Windows` and `Roberts` keep their number.
    PluralName,
    /// A heading or the start of a sentence may explain its capital.
    Unknown,
}

/// A mention with its key: 24 bytes.
#[derive(Clone, Copy, Debug)]
pub struct Occurrence {
    pub key: Key,
    pub place: Place,
    pub support: Support,
    pub sense: Sense,
    /// Its term's number plus 1, once terms are numbered and if it has a term.
    pub term: Option<std::num::NonZeroU32>,
    /// Whether it is written as a name from end to end. In Japanese and Chinese, every mention counts as one.
    pub is_name: bool,
    /// Whether a noun or a verb modifies it.
    pub is_compounded: bool,
    /// Whether the user's dictionary has it.
    pub is_given: bool,
}

impl Occurrence {
    pub fn term(&self) -> Option<TermId> {
        self.term.map(|number| TermId(number.get() - 1))
    }
}

/// A place where the text gives a term a short form.
#[derive(Clone, Copy, Debug)]
pub struct Introduction {
    pub document: DocumentId,
    pub short: Key,
    pub long: Key,
    /// An abbreviation is spelled out. A surname only follows its full name, and may be another word.
    pub is_spelled_out: bool,
}

/// What was found in one run of documents, which is the unit of work of a thread.
#[derive(Debug, Default)]
pub struct Portion {
    /// In the order of the text, and the longer first.
    pub occurrences: Vec<Occurrence>,
    /// Each document with its occurrences.
    pub documents: Vec<(DocumentId, Range<usize>)>,
    pub introductions: Vec<Introduction>,
    pub lists: FoundLists,
}

/// By spelling: what it adds to a key.
pub fn word_keys(text: &Text) -> Vec<WordKey> {
    let key = |id: usize| WordKey::new(text.spellings.normalised(SpellingId::new(id)));
    (0..text.spellings.len()).into_par_iter().map(key).collect()
}

pub fn find(text: &Text, dictionary: &Strings, control: &Control) -> Result<Vec<Portion>> {
    control.begin("finding terms", text.documents.len())?;
    let names: Vec<&str> = dictionary.iter().flat_map(|names| names.split('\t')).collect();
    let (evidence, keys) = rayon::join(|| NameEvidence::new(text), || word_keys(text));
    let reader = Reader {
        text,
        keys,
        names: evidence,
        dictionary: Dictionary::new(names.iter().copied()),
        given_keys: names.iter().map(|name| Key::of(name)).collect(),
    };
    let read = |documents: Range<usize>| {
        let (mut portion, mut mentions) = (Portion::default(), Vec::new());
        for document in documents.clone().map(DocumentId::new) {
            control.check()?;
            reader.read_document(document, &mut mentions, &mut portion);
        }
        portion.occurrences.shrink_to_fit();
        control.advance(documents.len()).map(|()| portion)
    };
    text.portions().into_par_iter().map(read).collect()
}

struct Reader<'a> {
    text: &'a Text,
    /// By spelling.
    keys: Vec<WordKey>,
    names: NameEvidence,
    dictionary: Dictionary,
    /// By name of the dictionary.
    given_keys: Vec<Key>,
}

impl Reader<'_> {
    fn read_document(&self, document: DocumentId, mentions: &mut Vec<Mention>, portion: &mut Portion) {
        let (text, first) = (self.text, portion.occurrences.len());
        let mut structure = Structure::default();
        for number in text.blocks_of(document) {
            let (block, range) = (&text.blocks[number], text.block_range(number));
            text.sentences(range.clone(), |words, positions| {
                let opens = positions[0] == range.start;
                let setting = match (opens, positions[words.len()] + 1 == range.end) {
                    _ if block.kind == BlockKind::CODE => Setting::Code,
                    (true, true) => Setting::Alone,
                    (true, false) => Setting::Opening,
                    (false, _) => Setting::Within,
                };
                find_mentions(words, setting, mentions);
                let given = self.add_given(words, mentions);
                self.add_short_forms(document, words, mentions, &mut portion.introductions);
                let sentence = Sentence { words, positions, mentions, first: portion.occurrences.len() };
                let in_heading = Standing::IN_HEADING.when(block.kind == BlockKind::HEADING);
                portion.occurrences.extend(mentions.iter().map(|mention| {
                    let codes = positions[mention.words.start]..positions[mention.words.end];
                    let found = self.occurrence(words, mention, Place::new(codes, mention.standing | in_heading));
                    let given = given.iter().find(|(it, _)| it.words == mention.words);
                    given.map_or(found, |&(_, key)| Occurrence { key, is_given: true, ..found })
                }));
                portion.lists.add_running(sentence);
                if opens {
                    structure.add_block(block, sentence, setting, &mut portion.lists);
                }
            });
        }
        structure.finish(&mut portion.lists);
        portion.documents.push((document, first..portion.occurrences.len()));
    }

    fn key(&self, words: &[Word]) -> Key {
        Key::of_words(words, |word| self.keys[word.spelling.index()])
    }

    /// Adds the dictionary's names, and returns them with their keys.
    fn add_given(&self, words: Words, mentions: &mut Vec<Mention>) -> Vec<(Mention, Key)> {
        let mut given = Vec::new();
        if self.dictionary.is_empty() {
            return given;
        }
        let mut reach = 0;
        for start in 0..words.len() {
            let (first, key_of) = (given.len(), |word: &Word| self.keys[word.spelling.index()]);
            self.dictionary.each_at(words, start, key_of, |found| {
                let mention = Mention { words: found.span, standing: Standing::INSIDE, support: Support::Sure };
                given.push((mention, self.given_keys[found.name]));
            });
            // A name that no longer one holds stands whole, whatever the grammar made of it.
            if let Some((longest, _)) = given[first..].last_mut().filter(|(it, _)| it.words.end > reach) {
                (longest.standing, reach) = (Standing::WHOLE, longest.words.end);
            }
        }
        mentions.extend(given.iter().map(|(mention, _)| mention.clone()));
        Mention::merge(mentions);
        given
    }

    fn add_short_forms(
        &self,
        document: DocumentId,
        words: Words,
        mentions: &mut Vec<Mention>,
        out: &mut Vec<Introduction>,
    ) {
        let pairs = find_abbreviations(words, &self.text.spellings);
        for pair in &pairs {
            let (short, long) = (self.key(&words[pair.short.clone()]), self.key(&words[pair.long.clone()]));
            out.push(Introduction { document, short, long, is_spelled_out: true });
            mentions.extend(pair.mentions());
        }
        if !pairs.is_empty() {
            Mention::merge(mentions);
        }
        for mention in mentions.iter().filter(|mention| self.names.is_full_name(words, mention)) {
            let name = &words[mention.words.clone()];
            let (short, long) = (self.key(&name[name.len() - 1..]), self.key(name));
            out.push(Introduction { document, short, long, is_spelled_out: false });
        }
    }

    fn occurrence(&self, words: Words, mention: &Mention, place: Place) -> Occurrence {
        let Range { start, end } = mention.words;
        let (first, before) = (&words[start], words.before(start));
        let sense = match first.shape() {
            _ if end > start + 1 => Sense::Common,
            Shape::Initial if !words.is_name(start) || place.standing.has(Standing::IN_HEADING) => Sense::Unknown,
            Shape::Initial if first.is_plural() => Sense::PluralName,
            Shape::Initial | Shape::Upper | Shape::Mixed => Sense::Name,
            _ => Sense::Common,
        };
        let is_modified = !mention.standing.has(Standing::OPENS);
        Occurrence {
            key: self.key(&words[start..end]),
            place,
            support: mention.support,
            sense,
            term: None,
            is_name: first.shape().is_cjk() || first.is_capitalised() && words.is_name(end - 1),
            is_compounded: is_modified && (before.is_noun() || before.is_bare_verb()),
            is_given: false,
        }
    }
}
