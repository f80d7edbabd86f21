//! The adaptive model: counts in a trie that is one flat vector.

use rustc_hash::FxHashMap;

use super::code::{Settings, escape_bits, token_bits};
use crate::{Control, Error, Lists, Result};

/// Tokens between two looks at the [`Control`].
const POLL_TOKENS: usize = 1 << 16;
/// Keeps node ids and doubled counts within 32 bits at any order.
const MAX_TOKENS: usize = 1 << 28;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct NodeId(u32);

impl NodeId {
    /// The empty context.
    pub const ROOT: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A run of up to `order + 1` tokens that has occurred: 20 bytes, and about 15 more for the edge that leads to it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    /// How often the run occurred: the paper's `c` for its last token.
    pub count: u32,
    /// How often a token followed it: `n`.
    pub total: u32,
    /// How many different tokens did: `d`.
    pub distinct: u32,
    /// The same run without its first token, where an escape leads.
    pub suffix: NodeId,
    length: u32,
}

/// A PPMD model that learns.
#[derive(Debug)]
pub struct Trie {
    pub(super) settings: Settings,
    pub(super) nodes: Vec<Node>,
    /// A context and a token lead to the run that they make together.
    pub(super) children: FxHashMap<(NodeId, u32), NodeId>,
}

impl Trie {
    pub fn new(settings: Settings) -> Self {
        Self { settings, nodes: vec![Node::default()], children: FxHashMap::default() }
    }

    pub fn learn(&mut self, sequences: &Lists, control: &Control) -> Result<()> {
        (0..sequences.len()).try_for_each(|index| self.code(sequences.get(index), control).map(drop))
    }

    /// The code length of a sequence, each token being learned once it is coded.
    pub(super) fn code(&mut self, sequence: &[u32], control: &Control) -> Result<f64> {
        let tokens = self.nodes[NodeId::ROOT.index()].total as usize + sequence.len();
        Error::check_limit("a PPM model's tokens", tokens, MAX_TOKENS)?;
        let (mut context, mut bits) = (NodeId::ROOT, 0.0);
        for stretch in sequence.chunks(POLL_TOKENS) {
            control.check()?;
            for &token in stretch {
                let (run, cost) = self.update(context, token);
                bits += cost;
                context = self.context_after(run);
            }
        }
        Ok(bits)
    }

    /// The longest context that a run leaves for the next token.
    pub(super) fn context_after(&self, run: NodeId) -> NodeId {
        let node = &self.nodes[run.index()];
        if node.length as usize > self.settings.order { node.suffix } else { run }
    }

    /// Counts `token` in `context` and every shorter one. Returns the longest run made, and the token's cost before.
    fn update(&mut self, context: NodeId, token: u32) -> (NodeId, f64) {
        let Node { total, distinct, suffix, length, .. } = self.nodes[context.index()];
        let (shorter, escaped_bits) =
            if context == NodeId::ROOT { (context, self.settings.literal_bits) } else { self.update(suffix, token) };
        let run = *self.children.entry((context, token)).or_insert_with(|| {
            self.nodes.push(Node { suffix: shorter, length: length + 1, ..Node::default() });
            NodeId(self.nodes.len() as u32 - 1)
        });
        let count = self.nodes[run.index()].count;
        self.nodes[run.index()].count += 1;
        self.nodes[context.index()].total += 1;
        self.nodes[context.index()].distinct += u32::from(count == 0);
        (run, if count == 0 { escape_bits(distinct, total) + escaped_bits } else { token_bits(count, total) })
    }
}
