//! Cuts a sentence into units: the words, and the unspaced groups of them, that a noun phrase is made of.

use super::Setting;
use crate::syntax::Tag;
use crate::terms::{Role, Shape, Span, Word, Words};

/// A bracket within a word closes within this many words.
const MAX_INSET: usize = 6;

/// What a unit can be in a noun phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Nothing: it ends the phrase.
    Break,
    /// A verb, which is part of a term only where the tagger is wrong or the term is odd.
    Verb,
    Number,
    /// An adjective, or a verb in the place of one.
    Modifier,
    Noun,
    /// A noun that is written as a name.
    Name,
}

impl Kind {
    pub fn is_nominal(self) -> bool {
        matches!(self, Self::Noun | Self::Name)
    }
}

#[derive(Clone, Debug)]
pub struct Unit {
    pub words: Span,
    pub kind: Kind,
    /// Whether it starts a phrase even where one is under way: after a quantity, or at the edge of a link.
    pub starts_anew: bool,
}

impl Unit {
    pub fn all(words: Words, setting: Setting) -> Vec<Self> {
        let mut units: Vec<Self> = Vec::with_capacity(words.len());
        let mut start = 0;
        while start < words.len() {
            let end = unit_end(words, start);
            let before = units.last().map_or(Kind::Break, |unit| unit.kind);
            let kind = match kind_of(words, start, before) {
                kind if end == start + 1 => kind,
                _ if (start..end).any(|at| words.is_name(at)) => Kind::Name,
                Kind::Number if words[start..end].iter().all(|word| !is_wordlike(word) || is_measure(word)) => {
                    Kind::Number
                }
                Kind::Modifier if words[end - 1].tag() == Tag::Adj => Kind::Modifier,
                _ => Kind::Noun,
            };
            let (word, previous) = (&words[start], words.before(start));
            let is_marked_off = word.starts_mark() && previous.marks() != 0 || word.is_code() != previous.is_code();
            let is_spaced_off = word.is_spaced() && word.shape().is_cjk() && previous.shape().is_cjk();
            let starts_anew =
                setting == Setting::Code || is_marked_off || is_spaced_off || follows_measure(words, &units);
            units.push(Self { words: start..end, kind, starts_anew });
            start = end;
        }
        units
    }
}

fn is_wordlike(word: &Word) -> bool {
    !matches!(word.shape(), Shape::Mark | Shape::Number) && word.role() != Role::Possessive
}

fn is_measure(word: &Word) -> bool {
    word.role() == Role::Unit
}

/// Whether the last unit measures what follows, as in "2 cups flour". No compound has a plural modifier.
fn follows_measure(words: Words, units: &[Unit]) -> bool {
    let counts = |unit: &Unit| unit.kind == Kind::Number || words[unit.words.start].role() == Role::Close;
    let [.., number, measure] = units else { return false };
    let is_counted =
        counts(number) || matches!(units, [.., number, Unit { kind: Kind::Modifier, .. }, _] if counts(number));
    let word = &words[measure.words.start];
    is_counted && (is_measure(word) || word.is_plural() && measure.kind == Kind::Noun)
}

fn kind_of(words: Words, at: usize, before: Kind) -> Kind {
    let (word, previous, next) = (&words[at], words.before(at), words.at(at + 1));
    let (tag, role) = (word.tag(), word.role());
    let is_name = words.is_name(at);
    match word.shape() {
        Shape::Mark => Kind::Break,
        _ if word.is_code() && word.shape() != Shape::Number => Kind::Noun,
        Shape::Number => Kind::Number,
        _ if role == Role::Honorific && next.is_capitalised() => Kind::Break,
        Shape::Upper if role.is_grammatical() || role == Role::Of => {
            // `US` is a name, unless the text around it is in capitals too.
            if word.is_noun() && next.shape() != Shape::Upper { Kind::Name } else { Kind::Break }
        }
        // "Vitamin A", "World War I"
        Shape::Initial if role.is_grammatical() && word.is_noun() && before.is_nominal() => Kind::Name,
        Shape::Han if role == Role::Other && word.is_noun() && next.is_noun() && before == Kind::Break => Kind::Noun,
        _ if role.is_grammatical() && !(role == Role::Conjunction && word.is_noun()) => Kind::Break,
        // Treebanks have few sentences that define, so a tagger misses their verbs.
        Shape::Lower
            if role == Role::Meaning && (word.commonness() < 4 || next.tag() == Tag::Det) && before.is_nominal() =>
        {
            Kind::Break
        }
        _ if word.shape().is_cjk() => cjk_kind(word, before, next),
        Shape::Mixed if tag == Tag::Num && previous.tag() == Tag::Det => Kind::Number,
        Shape::Mixed if tag == Tag::Adj && next.is_content() => Kind::Modifier,
        _ if is_name && !matches!(tag, Tag::Adp | Tag::Det | Tag::Pron | Tag::Sconj | Tag::Cconj) => Kind::Name,
        _ if role == Role::Of || is_measure(word) && before == Kind::Number && word.commonness() < 2 => Kind::Break,
        _ => match tag {
            Tag::Noun | Tag::Propn | Tag::X | Tag::Sym => Kind::Noun,
            Tag::Num => Kind::Break,
            // An unknown word is most likely a noun, unless it modifies what follows.
            Tag::Adj | Tag::Adv | Tag::Intj if word.commonness() == 0 && !next.is_content() => Kind::Noun,
            Tag::Adj => Kind::Modifier,
            // A participle such as `marrow-derived` is a modifier too.
            Tag::Verb if (is_attributive(previous, before) || word.commonness() == 0) && next.is_content() => {
                Kind::Modifier
            }
            // No verb but a gerund follows a preposition: "a bolt of boiled wool".
            Tag::Verb
                if previous.tag() == Tag::Adp && !word.ends_in_ing() && !word.is_bare_verb() && next.is_noun() =>
            {
                Kind::Modifier
            }
            Tag::Verb => Kind::Verb,
            _ => Kind::Break,
        },
    }
}

/// Whether a verb after this word stands where an adjective would.
fn is_attributive(previous: &Word, before: Kind) -> bool {
    matches!(previous.role(), Role::Article | Role::Possessive)
        || matches!(before, Kind::Modifier | Kind::Number) && previous.tag() != Tag::Verb
}

fn cjk_kind(word: &Word, before: Kind, next: &Word) -> Kind {
    match word.tag() {
        _ if word.role() == Role::Of => Kind::Break,
        Tag::Propn => Kind::Name,
        _ if word.shape() == Shape::Katakana => Kind::Noun,
        Tag::Noun | Tag::X => Kind::Noun,
        // Chinese treebanks call an affix, such as the 器 of 编译器, a particle.
        Tag::Part if word.shape() == Shape::Han && (before != Kind::Break || next.is_noun()) => Kind::Noun,
        Tag::Num => Kind::Number,
        Tag::Adj if word.shape() == Shape::Han => Kind::Modifier,
        Tag::Verb if word.shape() == Shape::Han && next.tag() == Tag::Part && next.role() == Role::None => {
            Kind::Modifier
        }
        Tag::Verb if word.shape() == Shape::Han => Kind::Verb,
        _ => Kind::Break,
    }
}

/// The end of the unit that starts at a word: `GNU/Linux`, `poly(vinyl alcohol)`, `/etc/hosts`, アン・ベイカー.
fn unit_end(words: Words, start: usize) -> usize {
    let is_tight = |at: usize| !words.at(at).is_spaced();
    let is_solid = |at: usize| {
        let word = words.at(at);
        is_tight(at) && word.shape() != Shape::Mark && !word.shape().is_cjk() && word.role() != Role::Possessive
    };
    let first = &words[start];
    if first.shape() == Shape::Katakana {
        let is_katakana = |at: usize| is_tight(at) && words.at(at).shape() == Shape::Katakana;
        return (start + 1..).find(|&at| !is_katakana(at)).unwrap_or(start + 1);
    }
    let opens_word = first.is_spaced() || start == 0;
    let mut end = match first.role() {
        _ if first.shape().is_cjk() => return start + 1,
        Role::Slash if opens_word && is_solid(start + 1) => start + 2,
        // "(S)-ibuprofen", "[3H]thymidine"
        Role::Open if opens_word => match words.aside(start).filter(|inside| inside.len() <= MAX_INSET) {
            Some(inside) if is_solid(inside.end + 1) || is_tight(inside.end + 1) && is_tie(words, inside.end + 1) => {
                start
            }
            _ => return start + 1,
        },
        _ if first.shape() == Shape::Mark || first.role().is_grammatical() && first.shape() != Shape::Upper => {
            return start + 1;
        }
        _ => start + 1,
    };
    while end - start < super::MAX_WORDS && (is_tight(end) || end == start) {
        let inset = words.aside(end).filter(|inside| inside.len() <= MAX_INSET && is_inset(words, end, inside));
        end = match inset {
            Some(inside) => inside.end + 1 + usize::from(is_solid(inside.end + 1)),
            None if is_tie(words, end) && is_solid(end + 1) => end + 2,
            // `2,2'-bipyridine`
            None if words.role(end) == Role::Quote
                && first.shape() == Shape::Number
                && is_tight(end + 1)
                && is_solid(end + 2) =>
            {
                end + 3
            }
            // `std::vec`
            None if words.role(end) == Role::Colon && words.role(end + 1) == Role::Colon && is_solid(end + 2) => {
                end + 3
            }
            // `Fe3+`
            None if words.role(end) == Role::Plus && words.at(end + 1).shape() != Shape::Number => end + 1,
            None if is_tie(words, end) && words.role(end + 1) == Role::Open && is_tight(end + 1) => end + 1,
            None => break,
        };
    }
    end.max(start + 1)
}

/// Whether a mark with no space beside it ties two words into one. A comma does so between locants: `N,N-dimethyl`.
fn is_tie(words: Words, at: usize) -> bool {
    let (word, previous) = (words.at(at), words.before(at));
    match word.role() {
        Role::Slash | Role::Plus => true,
        Role::Colon => [previous, words.at(at + 1)].iter().all(|it| matches!(it.shape(), Shape::Upper | Shape::Mixed)),
        Role::Comma => previous.has_locant() && words.at(at + 1).has_locant(),
        Role::None => word.shape() == Shape::Mark && word.tag() != Tag::Sym && previous.role() == Role::Close,
        _ => false,
    }
}

/// Whether a bracket with no space before it is part of the word. Empty ones, as in `open()`, are not.
fn is_inset(words: Words, open: usize, inside: &Span) -> bool {
    // Japanese and Chinese put no space before an aside.
    let around = &words[open.saturating_sub(MAX_INSET)..words.len().min(inside.end + MAX_INSET)];
    !inside.is_empty() && !words.before(open).is_code() && !around.iter().any(|word| word.shape().is_cjk())
}
