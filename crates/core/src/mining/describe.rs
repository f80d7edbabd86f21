//! Patterns as people read them.

use super::patterns::{Kind, Patterns};
use super::subtree::{self, Node};

impl Patterns {
    /// A pattern as text: `<term> is a`, `<term> is * which was *` or `[[<term>] [is] NOUN [[which] [was] VERB]]`.
    /// In a subtree, each pair of brackets holds a head between its dependents.
    pub fn describe<'a>(&self, id: u32, word: impl Fn(u32) -> &'a str, tag: impl Fn(u8) -> &'a str) -> String {
        let ngram = |id| self.key(id).iter().map(|&symbol| word(symbol)).collect::<Vec<_>>().join(" ");
        match self.kind(id) {
            Kind::Ngram => ngram(id),
            Kind::Subsequence => self.key(id).iter().map(|&half| ngram(half) + " *").collect::<Vec<_>>().join(" "),
            Kind::Subtree => {
                let nodes: Vec<Node> = subtree::nodes(self.key(id)).collect();
                let label = |node: &Node| if node.is_word { word(node.label) } else { tag(node.label as u8) };
                let labels: Vec<&str> = nodes.iter().map(label).collect();
                let root = (0..nodes.len()).find(|&index| nodes[index].parent == index);
                root.map_or_else(String::new, |root| bracket(&nodes, &labels, root))
            }
        }
    }
}

fn bracket(nodes: &[Node], labels: &[&str], head: usize) -> String {
    let part = |index: usize| match index == head {
        true => Some(labels[index].to_owned()),
        false => (nodes[index].parent == head).then(|| bracket(nodes, labels, index)),
    };
    format!("[{}]", (0..nodes.len()).filter_map(part).collect::<Vec<_>>().join(" "))
}
