//! How the authors of a corpus set phrases off. An index samples a common term's mentions, which would miss the one
//! that is in bold, so these are counted in a pass of their own.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::index::{BlockKind, Document, DocumentId, Index, Place};
use crate::terms::{Key, MAX_WORDS, Role, Shape, Span, Standing, Word, Words};
use crate::text::flag;

/// A way to set a phrase off.
#[derive(Clone, Copy, Debug)]
pub enum Sign {
    /// In bold, or marked as being defined, among other words.
    Bold,
    Italic,
    /// In bold or italics, and all of its sentence or followed by a colon.
    Label,
    Link,
    Heading,
    /// A heading has it beside `and`, a comma, a colon or a bracket.
    PartOfHeading,
    /// It is a document's title or first heading.
    Title,
    /// A document's file or folder is named after it.
    Path,
}

const SIGNS: usize = Sign::Path as usize + 1;

#[derive(Clone, Copy, Debug, Default)]
pub struct Signs {
    counts: [u32; SIGNS],
    /// Its first mention in bold or italics.
    pub stressed: Option<Place>,
}

impl Signs {
    pub fn count(&self, sign: Sign) -> u32 {
        self.counts[sign as usize]
    }

    pub fn add(&mut self, other: &Self) {
        self.counts.iter_mut().zip(other.counts).for_each(|(count, more)| *count += more);
        self.stressed = self.stressed.or(other.stressed);
    }
}

type Seen = (Key, Sign, Option<Place>);

/// The signs of every phrase that has any.
pub fn prominence(index: &Index) -> FxHashMap<Key, Signs> {
    let root = shared_folders(index);
    let documents = (0..index.documents().len()).into_par_iter().map(DocumentId::new);
    let seen: Vec<Seen> = documents.flat_map_iter(|document| seen_in(index, document, root)).collect();
    let mut by_key = FxHashMap::<Key, Signs>::default();
    for (key, sign, place) in seen {
        let signs = by_key.entry(key).or_default();
        signs.counts[sign as usize] += 1;
        signs.stressed = signs.stressed.or(place);
    }
    by_key
}

/// The key of a document's title, less any remark in brackets that tells it from a namesake.
pub fn title_key(index: &Index, document: DocumentId) -> Option<Key> {
    let title = index.label(index.documents()[document.index()].title).split(['(', '（']).next()?.trim();
    (!title.is_empty()).then(|| Key::of(title))
}

fn path_of<'a>(index: &'a Index, document: &Document) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
    index.label(document.source).split(['/', '\\'])
}

/// How many folders all the documents are in. Those say where the user keeps them, not what they are about.
fn shared_folders(index: &Index) -> usize {
    let [first, ..] = index.documents() else { return 0 };
    let shared = |other: &Document| {
        let same = path_of(index, first).zip(path_of(index, other)).take_while(|(a, b)| a == b).count();
        same.min(path_of(index, other).count() - 1)
    };
    index.documents().iter().map(shared).min().unwrap_or(0)
}

/// `root` is the number of [`shared_folders`].
fn seen_in(index: &Index, document: DocumentId, root: usize) -> Vec<Seen> {
    let (text, mut seen) = (&index.text, Vec::new());
    let names = path_of(index, &index.documents()[document.index()]).skip(root);
    let stems = names.filter_map(|name| name.split(['.', ':', '#']).next());
    seen.extend(stems.filter(|stem| !stem.is_empty()).map(|stem| (Key::of(&stem.replace('_', " ")), Sign::Path, None)));
    let mut title = title_key(index, document);
    for block in text.blocks_of(document).filter(|&block| text.blocks[block].kind != BlockKind::CODE) {
        let is_heading = text.blocks[block].kind == BlockKind::HEADING;
        text.sentences(text.block_range(block), |words, positions| {
            let mut see = |span: Span, sign: Sign| {
                let Some(span) = trimmed(words, span) else { return };
                let (key, codes) = (index.key_of(&words[span.clone()]), positions[span.start]..positions[span.end]);
                let place = Place::new(codes, Standing::WHOLE | Standing::SET_OFF);
                seen.push((key, sign, matches!(sign, Sign::Bold | Sign::Italic).then_some(place)));
                title = title.or(matches!(sign, Sign::Heading).then_some(key));
            };
            if is_heading {
                see(0..words.len(), Sign::Heading);
                let parts = parts(words, 0..words.len(), |role| role.separates() || role == Role::Colon);
                return parts.filter(|part| part.len() < words.len()).for_each(|part| see(part, Sign::PartOfHeading));
            }
            let marks = [
                (flag::STRONG | flag::DEFINITION, Sign::Bold),
                (flag::EMPHASIS, Sign::Italic),
                (flag::LINK, Sign::Link),
            ];
            let all = words.iter().fold(0, |all, word| all | word.flags);
            for (mark, sign) in marks.into_iter().filter(|(mark, _)| all & mark != 0) {
                for run in runs(words, mark) {
                    let after = [run.end - 1, run.end].map(|at| words.at(at));
                    let is_label = run.start == 0 && after.iter().any(|it| it.is_edge() || it.role() == Role::Colon);
                    let sign = if is_label && mark != flag::LINK { Sign::Label } else { sign };
                    parts(words, run, |_| false).for_each(|part| see(part, sign));
                }
            }
        });
    }
    seen.extend(title.map(|key| (key, Sign::Title, None)));
    seen
}

/// The runs of words that have one of some marks.
fn runs(words: Words, mark: u8) -> impl Iterator<Item = Span> {
    let goes_on = move |last: &Word, next: &Word| last.flags & mark == next.flags & mark && !next.starts_mark();
    let spans = words.0.chunk_by(goes_on).scan(0, |end, run| Some(std::mem::replace(end, *end + run.len())..*end));
    spans.filter(move |span| words[span.start].flags & mark != 0)
}

/// Cuts a span at its brackets, and at each word whose role `separates`.
fn parts(words: Words, span: Span, separates: impl Fn(Role) -> bool) -> impl Iterator<Item = Span> {
    let is_cut = move |word: &Word| matches!(word.role(), Role::Open | Role::Close) || separates(word.role());
    let parts = words.0[span.clone()].split(is_cut);
    parts.scan(span.start, |start, part| {
        let first = std::mem::replace(start, *start + part.len() + 1);
        Some(first..first + part.len())
    })
}

/// Without the numbering before it and the punctuation after it.
fn trimmed(words: Words, span: Span) -> Option<Span> {
    let start = span.clone().find(|&at| !matches!(words[at].shape(), Shape::Mark | Shape::Number))?;
    let end = span.clone().rfind(|&at| words[at].shape() != Shape::Mark || words[at].role() == Role::Plus)? + 1;
    (end - start <= MAX_WORDS).then_some(start..end)
}
