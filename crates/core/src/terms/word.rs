//! A word of a sentence, with all that is known of it there.

use bytemuck::{Pod, Zeroable};

use super::{Role, Span, WordKey};
use crate::ids::id;
use crate::syntax::{Analyser, Tag};
use crate::text::{flag, is_cjk, is_hiragana, is_katakana};

id! {
    /// A spelling's number in its [`Spellings`](super::Spellings).
    SpellingId
}

/// How a word is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Shape {
    /// Punctuation or a symbol.
    Mark,
    /// `12`, `3.5` or `10mg`.
    Number,
    Lower,
    /// A capital that may only be there because a sentence starts.
    Initial,
    Upper,
    /// `iPod`, `p53`, `snake_case`.
    Mixed,
    Katakana,
    Hiragana,
    Han,
}

impl Shape {
    const ALL: [Self; 9] = {
        use Shape::{Han, Hiragana, Initial, Katakana, Lower, Mark, Mixed, Number, Upper};
        [Mark, Number, Lower, Initial, Upper, Mixed, Katakana, Hiragana, Han]
    };

    fn of(word: &str) -> Self {
        let unit = word.trim_start_matches(|c: char| c.is_numeric() || matches!(c, '.' | ',' | '-' | '⁄' | '/'));
        let is_odd = |c: char| c.is_numeric() || c.is_uppercase() || matches!(c, '_' | '+' | '#');
        match word.chars().next() {
            _ if word.contains(is_cjk) && word.chars().all(is_hiragana) => Self::Hiragana,
            Some(first) if is_katakana(first) => Self::Katakana,
            _ if word.contains(is_cjk) => Self::Han,
            _ if !word.contains(char::is_alphanumeric) => Self::Mark,
            Some(first) if first.is_numeric() && Role::of(unit) == Role::Unit => Self::Number,
            _ if !word.contains(char::is_alphabetic) => Self::Number,
            _ if !word.contains(char::is_lowercase) && word.chars().filter(|c| c.is_uppercase()).count() > 1 => {
                Self::Upper
            }
            Some(first) if first.is_uppercase() => {
                // `Jean-Paul` and `O'Brien` have a capital for each part.
                let is_plain = word.split(['-', '\'', '.']).all(|part| !part.chars().skip(1).any(is_odd));
                if is_plain { Self::Initial } else { Self::Mixed }
            }
            _ if word.contains(is_odd) || word.starts_with(['-', '.']) => Self::Mixed,
            _ => Self::Lower,
        }
    }

    pub fn is_cjk(self) -> bool {
        matches!(self, Self::Katakana | Self::Hiragana | Self::Han)
    }
}

/// Sixteen bytes, which an index stores once for each distinct value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub struct Word {
    pub spelling: SpellingId,
    /// A hash that its spellings share, in any case and number; 0 for [`Word::EDGE`].
    pub stem: u32,
    tag: u8,
    /// The [`flag`]s of its first token.
    pub flags: u8,
    shape: u8,
    role: u8,
    /// Its fine and broad cluster of words that have like neighbours in plain text; 0 if it is unknown there.
    pub cluster: u8,
    pub broad_cluster: u8,
    /// Its commonness in the low four bits, and how often it has a capital above them.
    habits: u8,
    traits: u8,
}

const PLURAL: u8 = 1;
const ENDS_IN_ING: u8 = 2;
const UNTAGGED: u8 = 4;
const BARE_VERB: u8 = 8;
const LOCANT: u8 = 16;

impl Word {
    /// Stands before a sentence's first word and after its last.
    pub const EDGE: Self = Self {
        spelling: SpellingId(0),
        stem: 0,
        tag: Tag::Punct as u8,
        flags: flag::SPACE_BEFORE,
        shape: Shape::Mark as u8,
        role: Role::Stop as u8,
        cluster: 0,
        broad_cluster: 0,
        habits: 0,
        traits: 0,
    };

    /// Describes a normalised word out of context. Without an analyser, every word of letters is taken for a noun.
    pub fn new(spelling: u32, word: &str, key: WordKey, analyser: Option<&Analyser>) -> Self {
        let ([cluster, broad_cluster, case], shape) = (analyser.map_or([0; 3], |it| it.classes(word)), Shape::of(word));
        let role = if analyser.is_some() { Role::of(word) } else { Role::of_foreign(word) };
        let tag = match (shape, role) {
            (_, Role::Conjunction) => Tag::Cconj,
            (Shape::Mark, _) => Tag::Punct,
            (Shape::Number, _) => Tag::Num,
            (Shape::Lower, Role::Of) => Tag::Adp,
            _ => Tag::Noun,
        };
        let is_verb = cluster != 0 && analyser.is_some_and(|it| it.is_verbal(cluster));
        let is_participle = ["ed", "en", "ing"].iter().any(|ending| word.ends_with(ending));
        let bit = |holds: bool, bit: u8| if holds { bit } else { 0 };
        Self {
            spelling: SpellingId(spelling),
            stem: key.stem(),
            tag: tag as u8,
            flags: 0,
            shape: shape as u8,
            role: role as u8,
            cluster,
            broad_cluster,
            habits: case << 4 | analyser.map_or(0, |it| it.commonness(word)),
            traits: bit(key.is_inflected() && !word.ends_with("ie"), PLURAL)
                | bit(word.ends_with("ing"), ENDS_IN_ING)
                | bit(is_verb && !is_participle, BARE_VERB)
                | bit(matches!(word.as_bytes(), [b'A'..=b'Z'] | [b'A'..=b'Z', b'-', ..]), LOCANT)
                | bit(analyser.is_none(), UNTAGGED),
        }
    }

    pub fn with_tag(self, tag: Tag) -> Self {
        Self { tag: tag as u8, ..self }
    }

    pub fn with_flags(self, flags: u8) -> Self {
        Self { flags, ..self }
    }

    pub fn with_spelling(self, spelling: SpellingId) -> Self {
        Self { spelling, ..self }
    }

    #[inline]
    pub fn tag(&self) -> Tag {
        Tag::ALL.get(usize::from(self.tag)).copied().unwrap_or(Tag::X)
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        Shape::ALL.get(usize::from(self.shape)).copied().unwrap_or(Shape::Mark)
    }

    #[inline]
    pub fn role(&self) -> Role {
        Role::from_number(self.role)
    }

    /// How common it is in plain text, from 1 to 4; 0 if it is unknown there.
    pub fn commonness(&self) -> u8 {
        self.habits & 15
    }

    /// How often plain text gives it a capital within a sentence, from 1 (seldom) to 4 (always); 0 if unknown.
    pub fn capital_habit(&self) -> u8 {
        self.habits >> 4
    }

    pub fn is_plural(&self) -> bool {
        self.traits & PLURAL != 0
    }

    pub fn ends_in_ing(&self) -> bool {
        self.traits & ENDS_IN_ING != 0
    }

    /// Whether plain text uses it as a verb, and it is no participle. Before a noun it then makes a compound.
    pub fn is_bare_verb(&self) -> bool {
        self.traits & BARE_VERB != 0
    }

    /// Whether it is, or opens with, a lone capital: both words of `N,N-dimethyl` do.
    pub fn has_locant(&self) -> bool {
        self.traits & LOCANT != 0
    }

    /// Whether its language has no analyser, so that its tag is a guess.
    pub fn is_untagged(&self) -> bool {
        self.traits & UNTAGGED != 0
    }

    pub fn is_edge(&self) -> bool {
        self.stem == 0
    }

    pub fn is_spaced(&self) -> bool {
        self.flags & flag::SPACE_BEFORE != 0
    }

    pub fn is_code(&self) -> bool {
        self.flags & flag::CODE != 0
    }

    /// The flags of the emphasis, code and links that hold it.
    pub fn marks(&self) -> u8 {
        self.flags & !(flag::SPACE_BEFORE | flag::MARK_START)
    }

    pub fn starts_mark(&self) -> bool {
        self.flags & flag::MARK_START != 0
    }

    pub fn is_capitalised(&self) -> bool {
        matches!(self.shape(), Shape::Initial | Shape::Upper)
    }

    pub fn is_noun(&self) -> bool {
        matches!(self.tag(), Tag::Noun | Tag::Propn | Tag::X) && self.shape() != Shape::Mark
    }

    /// Whether it is a noun, a name, an adjective or a verb.
    pub fn is_content(&self) -> bool {
        (self.is_noun() || matches!(self.tag(), Tag::Adj | Tag::Verb)) && !self.role().is_grammatical()
    }
}

/// The words of a sentence. Any position may be asked about: count down with `wrapping_sub`.
#[derive(Clone, Copy, Debug)]
pub struct Words<'a>(pub &'a [Word]);

impl std::ops::Deref for Words<'_> {
    type Target = [Word];

    fn deref(&self) -> &[Word] {
        self.0
    }
}

/// An aside in brackets is recognised if it closes within this many words.
const MAX_ASIDE: usize = 24;

impl<'a> Words<'a> {
    #[inline]
    pub fn at(self, position: usize) -> &'a Word {
        self.0.get(position).unwrap_or(&Word::EDGE)
    }

    #[inline]
    pub fn before(self, position: usize) -> &'a Word {
        self.at(position.wrapping_sub(1))
    }

    #[inline]
    pub fn role(self, position: usize) -> Role {
        self.at(position).role()
    }

    /// Whether any word would have a capital here, as at the start of a sentence.
    pub fn is_opening(self, position: usize) -> bool {
        let before = self.before(position);
        matches!(before.role(), Role::Stop | Role::Colon | Role::Quote | Role::Bullet)
            || position == 1 && matches!(before.shape(), Shape::Mark | Shape::Number)
    }

    /// Whether the word here is written as a name.
    pub fn is_name(self, position: usize) -> bool {
        let word = self.at(position);
        match word.shape() {
            Shape::Initial => !self.is_opening(position) || word.tag() == Tag::Propn && word.capital_habit() != 1,
            Shape::Upper | Shape::Mixed => true,
            _ => false,
        }
    }

    /// The words inside the bracket that opens here.
    pub fn aside(self, open: usize) -> Option<Span> {
        if self.role(open) != Role::Open {
            return None;
        }
        let mut depth = 0;
        let close = self.0[open..].iter().take(MAX_ASIDE).position(|word| {
            depth += i32::from(word.role() == Role::Open) - i32::from(word.role() == Role::Close);
            depth == 0
        })?;
        Some(open + 1..open + close)
    }

    /// The first position from `at` on that is not a closing quote or an aside.
    pub fn skip_asides(self, at: usize) -> usize {
        let at = at + usize::from(self.role(at) == Role::Quote);
        self.aside(at).map_or(at, |inside| inside.end + 1)
    }
}

/// The word that says what kind of thing some words name: the last, or `Bank` in "Bank of England".
pub fn head_of(words: &[Word]) -> &Word {
    let link = words.iter().position(|word| word.role() == Role::Of && !word.shape().is_cjk());
    link.and_then(|of| words.get(of.checked_sub(1)?)).or(words.last()).unwrap_or(&Word::EDGE)
}
