//! The table that turns words back into text.

use super::{SpellingId, Word};
use crate::store::stored;
use crate::text::Strings;

/// The distinct spellings of some text. Each is the user's own characters, and then, if normalising changes them, a
/// line feed and the normalised word.
#[derive(Clone, Debug, Default)]
pub struct Spellings(pub(crate) Strings);

impl Spellings {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The user's own characters.
    pub fn written(&self, id: SpellingId) -> &str {
        let both = self.0.get(id.0);
        both.split_once('\n').map_or(both, |(written, _)| written)
    }

    pub fn normalised(&self, id: SpellingId) -> &str {
        let both = self.0.get(id.0);
        both.split_once('\n').map_or(both, |(_, normalised)| normalised)
    }

    /// The text of some words of one block, with single spaces.
    pub fn spell(&self, words: &[Word]) -> String {
        let mut text = String::new();
        for word in words {
            text.extend((word.is_spaced() && !text.is_empty()).then_some(' '));
            text.push_str(self.written(word.spelling));
        }
        text
    }
}

stored!(Spellings { 0 });
