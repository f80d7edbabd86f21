//! A sentence with one candidate replaced by `<term>`, as patterns are mined from it and matched in it.

use super::Span;
use super::lexicon::{END, START, TERM};
use super::words::ModelWords;
use crate::mining::Instance;
use crate::syntax::{ROOT, Tag};

#[derive(Default)]
pub struct Masker {
    symbols: Vec<u32>,
    tags: Vec<u8>,
    heads: Vec<u16>,
}

impl Masker {
    /// The term becomes one node, where its highest word was. The two edges of the sentence hang from the root.
    pub fn mask(&mut self, words: &ModelWords, term: &Span) -> Instance<'_> {
        let node = |position: u16| match usize::from(position) {
            _ if position == ROOT => ROOT,
            position if position < term.start => position as u16 + 1,
            position => (position.max(term.end - 1) + 2 - term.len()) as u16,
        };
        let root = node(words.iter().position(|word| word.head == ROOT).unwrap_or(0) as u16);
        let nodes = |span: Span| words[span].iter().map(|word| (word.lexeme.symbol, word.tag, node(word.head)));
        let masked = std::iter::once((START, Tag::Punct, root))
            .chain(nodes(0..term.start))
            .chain([(TERM, Tag::Noun, node(words[words.head_of(term)].head))])
            .chain(nodes(term.end..words.len()))
            .chain([(END, Tag::Punct, root)]);
        self.symbols.clear();
        self.tags.clear();
        self.heads.clear();
        for (symbol, tag, head) in masked {
            self.symbols.push(symbol);
            self.tags.push(tag as u8);
            self.heads.push(head);
        }
        Instance { symbols: &self.symbols, tags: &self.tags, heads: &self.heads }
    }
}
