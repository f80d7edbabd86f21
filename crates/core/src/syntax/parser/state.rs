//! The arc-hybrid transition system (Kuhlmann, Gómez-Rodríguez and Satta 2011) and its dynamic oracle.

use crate::syntax::words::Word;
use crate::syntax::{ROOT, Reading, Relation, Tag};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transition {
    /// Moves the buffer's first word onto the stack.
    Shift,
    /// Pops the stack's top, as a dependent of the buffer's first word.
    Left,
    /// Pops the stack's top, as a dependent of the word under it.
    Right,
}

impl Transition {
    pub const ALL: [Self; 3] = [Self::Shift, Self::Left, Self::Right];
}

/// A dependent, as its head remembers it. All zeros where there is none.
#[derive(Clone, Copy, Default)]
pub struct Child {
    pub key: u32,
    pub tag: u32,
    pub relation: u32,
}

/// A word with the dependents that it has so far. All zeros beyond the sentence.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub word: Word,
    /// Its fine tag, plus 1.
    pub tag: u32,
    /// Its fine tag's close rival plus 1, or 0.
    pub rival: u32,
    /// The outermost two dependents on each side, outermost first.
    pub left: [Child; 2],
    pub right: [Child; 2],
    /// One bit for each relation among its dependents that makes it a clause or a marked phrase.
    pub frame: u32,
    /// What lies after it: how far the next verb is and how many follow, and the next punctuation mark.
    pub verbs_ahead: u32,
    pub stop_ahead: u32,
    /// The punctuation marks up to and including it.
    pub stops: u32,
}

/// A parse in progress. Words leave the stack with their head, and the last one left is the root.
#[derive(Default)]
pub struct State {
    /// One for each word, then one that stands for no word.
    nodes: Vec<Node>,
    stack: Vec<u16>,
    /// The buffer's first word.
    next: usize,
}

/// A distance on a scale that coarsens as it grows.
#[inline(always)]
pub fn coarse(distance: usize) -> u32 {
    if distance < 6 { distance as u32 } else { (distance * distance).ilog2().min(10) + 1 }
}

impl State {
    pub fn reset(&mut self, words: &[Word], readings: &[Reading], tags: &[Tag]) {
        self.stack.clear();
        self.next = 0;
        self.nodes.clear();
        let mut stops = 0;
        self.nodes.extend(words.iter().zip(readings).zip(tags).map(|((&word, reading), &tag)| {
            stops += u32::from(tag == Tag::Punct);
            let rival = if reading.rival == reading.best { 0 } else { u32::from(reading.rival) + 1 };
            Node { word, tag: u32::from(reading.best) + 1, rival, stops, ..Node::default() }
        }));
        let (mut verb, mut verbs, mut stop, mut stop_key, mut verb_in_clause) = (0usize, 0, 0usize, 0, false);

        for (at, (node, &tag)) in self.nodes.iter_mut().zip(tags).enumerate().rev() {
            node.verbs_ahead = coarse(verb.saturating_sub(at)) << 3 | verbs.min(3) << 1 | u32::from(verb_in_clause);
            node.stop_ahead = coarse(stop.saturating_sub(at)).wrapping_add(stop_key);

            match tag {
                Tag::Verb | Tag::Aux => (verb, verbs, verb_in_clause) = (at, verbs + u32::from(verb != at + 1), true),
                Tag::Punct => (stop, stop_key, verb_in_clause) = (at, node.word.key, false),
                _ => {}
            }
        }
        self.nodes.push(Node::default());
    }

    fn len(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The node of a word, or the empty one for any index beyond the sentence.
    #[inline(always)]
    pub fn node(&self, word: usize) -> &Node {
        &self.nodes[word.min(self.len())]
    }

    /// The word `depth` places under the stack's top, or an index beyond the sentence.
    #[inline(always)]
    pub fn stacked(&self, depth: usize) -> usize {
        self.stack.get(self.stack.len().wrapping_sub(depth + 1)).copied().unwrap_or(ROOT).into()
    }

    pub fn next(&self) -> usize {
        self.next
    }

    /// Shifts while there is no choice, and says whether an arc is still to be made.
    pub fn advance(&mut self) -> bool {
        if self.stack.is_empty() && self.allows(Transition::Shift) {
            self.shift();
        }
        self.allows(Transition::Shift) || self.allows(Transition::Right)
    }

    pub fn allows(&self, transition: Transition) -> bool {
        if transition == Transition::Right { self.stack.len() > 1 } else { self.next < self.len() }
    }

    pub fn shift(&mut self) {
        self.stack.push(self.next as u16);
        self.next += 1;
    }

    /// The dependent and the head that `Left` or `Right` would link.
    pub fn arc(&self, transition: Transition) -> (usize, usize) {
        (self.stacked(0), if transition == Transition::Left { self.next } else { self.stacked(1) })
    }

    /// Takes `Left` or `Right`.
    pub fn attach(&mut self, transition: Transition, relation: Relation) {
        let (dependent, head) = self.arc(transition);
        self.stack.pop();
        let Node { word, tag, .. } = self.nodes[dependent];
        let head = &mut self.nodes[head];
        let side = if transition == Transition::Left { &mut head.left } else { &mut head.right };
        *side = [Child { key: word.key, tag, relation: relation as u32 + 1 }, side[0]];
        head.frame |= match relation {
            Relation::Nsubj | Relation::NsubjPass | Relation::Csubj | Relation::Expl => 1,
            Relation::Obj | Relation::Ccomp | Relation::Xcomp => 2,
            Relation::Cop => 4,
            Relation::Mark => 8,
            Relation::Case => 16,
            Relation::Cc => 32,
            Relation::Conj => 64,
            _ => 0,
        };
    }

    /// How many right arcs an allowed transition puts out of reach (Goldberg and Nivre 2013).
    pub fn cost(&self, transition: Transition, heads: &[u16]) -> usize {
        // The root's head counts as one more word at the end of the buffer.
        let head = |word: usize| usize::from(heads[word]);
        let top = self.stacked(0);
        if transition == Transition::Shift {
            let orphans = self.stack.iter().filter(|&&word| head(word.into()) == self.next).count();
            let out_of_reach = match heads[self.next] {
                ROOT => true,
                head => usize::from(head) != top && self.stack.contains(&head),
            };
            return orphans + usize::from(out_of_reach);
        }
        let orphans = heads[self.next..].iter().filter(|&&head| usize::from(head) == top).count();
        let within_reach = match heads[top] {
            ROOT => self.stack.len() == 1,
            _ => head(top) >= self.next || head(top) == self.stacked(1),
        };
        orphans + usize::from(within_reach && head(top) != self.arc(transition).1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The heads that `choose` gives to `len` words by picking among the allowed transitions.
    fn walk(len: usize, mut choose: impl FnMut(&State, &[Transition]) -> Transition) -> Vec<u16> {
        let (mut state, mut heads) = (State::default(), vec![ROOT; len]);
        state.reset(&vec![Word::default(); len], &vec![Reading::default(); len], &vec![Tag::X; len]);
        while state.advance() {
            match choose(&state, &Vec::from_iter(Transition::ALL.into_iter().filter(|&it| state.allows(it)))) {
                Transition::Shift => state.shift(),
                transition => {
                    let (dependent, head) = state.arc(transition);
                    heads[dependent] = head as u16;
                    state.attach(transition, Relation::Dep);
                }
            }
        }
        heads
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_costs_of_any_walk_add_up_to_its_wrong_heads(len in 1..20usize, seed: u64) {
            let mut random = fastrand::Rng::with_seed(seed);
            let right = walk(len, |_, allowed| allowed[random.usize(..allowed.len())]);
            let mut total = 0;
            let found = walk(len, |state, allowed| {
                let transition = allowed[random.usize(..allowed.len())];
                total += state.cost(transition, &right);
                transition
            });
            prop_assert_eq!(total, found.iter().zip(&right).filter(|(found, right)| found != right).count());
        }
    }
}
