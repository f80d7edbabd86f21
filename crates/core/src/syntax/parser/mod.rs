//! A greedy dependency parser. One hidden layer a step serves both the transition and, for an arc, its relation.

mod features;
mod state;

use std::ops::Range;

pub use state::State;

use self::features::features;
use self::state::Transition;
use super::learner::{self, Learner, Network, Schedule};
use super::words::Word;
use super::{ROOT, Relation, Sentence};
use crate::simd::vectorised;
use crate::store::{Decoder, Encoder, Stored};
use crate::{Control, Result};

const WIDTH: usize = 128;
pub const SCHEDULE: Schedule =
    Schedule { epochs: 20, rate: 0.02, min_count: 5, max_features: 16_000, dropout: 0.2, rarity: 10.0 };

#[derive(Debug)]
pub struct Parser {
    /// Its classes are the transitions, then the relations of `Left`, then those of `Right`.
    network: Network<WIDTH>,
    /// The relations that the treebank has for `Left` and for `Right`; neither is empty.
    relations: Relations,
}

#[derive(Debug)]
struct Relations([Vec<Relation>; 2]);

impl Relations {
    fn of(examples: &[TaggedTree]) -> Self {
        let mut seen = [[false; Relation::ALL.len()]; 2];
        for TaggedTree { sentence: example, .. } in examples {
            for (word, (&head, &relation)) in example.heads.iter().zip(&example.relations).enumerate() {
                seen[usize::from(usize::from(head) < word)][relation as usize] = true;
            }
        }
        let is_used = |seen: &[bool], r: Relation| r == Relation::Dep || r != Relation::Root && seen[r as usize];
        Self(seen.map(|seen| Relation::ALL.into_iter().filter(|&relation| is_used(&seen, relation)).collect()))
    }

    /// The relations of `Left` or `Right`, and their classes.
    fn of_arc(&self, transition: Transition) -> (&[Relation], Range<usize>) {
        let [left, right] = &self.0;
        let (relations, skipped) = if transition == Transition::Left { (left, 0) } else { (right, left.len()) };
        let first = Transition::ALL.len() + skipped;
        (relations, first..first + relations.len())
    }

    fn class_count(&self) -> usize {
        self.of_arc(Transition::Right).1.end
    }
}

/// A sentence with the tree to learn, as the parser will meet it: with a tagger's readings, mistakes included.
#[derive(Clone)]
pub struct TaggedTree {
    pub words: Vec<Word>,
    pub sentence: Sentence,
}

/// Follows the learner's own choices, so that it learns to go on well after a mistake.
fn teach(learner: &mut Learner<WIDTH>, relations: &Relations, state: &mut State, example: &Sentence) {
    while state.advance() {
        let costs = Transition::ALL.map(|it| state.allows(it).then(|| state.cost(it, &example.heads)));
        let least = costs.into_iter().flatten().min();
        learner.read(&features(state));
        let chosen = Transition::ALL[learner.learn(0..costs.len(), |class| costs[class].map(|it| Some(it) == least))];
        if chosen == Transition::Shift {
            state.shift();
            continue;
        }
        let ((dependent, head), (relations, classes)) = (state.arc(chosen), relations.of_arc(chosen));
        let right = Some(example.relations[dependent]).filter(|_| usize::from(example.heads[dependent]) == head);
        // A wrong arc has no right relation: with all of them right, the learner only answers.
        let relation = learner.learn(classes, |class| Some(right.is_none_or(|right| relations[class] == right)));
        state.attach(chosen, relations[relation]);
    }
}

impl Parser {
    pub fn train(examples: &[TaggedTree], control: &Control) -> Result<Self> {
        let relations = Relations::of(examples);
        let mut state = State::default();
        let network = learner::train(SCHEDULE, relations.class_count(), examples, control, |learner, tagged| {
            state.reset(&tagged.words, &tagged.sentence.readings, &tagged.sentence.tags);
            teach(learner, &relations, &mut state, &tagged.sentence);
        })?;
        Ok(Self { network, relations })
    }

    /// Fills the heads and relations of a tagged sentence.
    pub fn parse(&self, words: &[Word], sentence: &mut Sentence, state: &mut State) {
        state.reset(words, &sentence.readings, &sentence.tags);
        sentence.heads.clear();
        sentence.heads.resize(words.len(), ROOT);
        sentence.relations.clear();
        sentence.relations.resize(words.len(), Relation::Root);
        vectorised(
            #[inline(always)]
            || {
                while state.advance() {
                    let hidden = self.network.read(&features(state));
                    let chosen = self.best(&hidden, 0..Transition::ALL.len(), |it| state.allows(Transition::ALL[it]));
                    let chosen = Transition::ALL[chosen];
                    if chosen == Transition::Shift {
                        state.shift();
                        continue;
                    }
                    let ((dependent, head), (relations, classes)) = (state.arc(chosen), self.relations.of_arc(chosen));
                    sentence.heads[dependent] = head as u16;
                    sentence.relations[dependent] = relations[self.best(&hidden, classes, |_| true)];
                    state.attach(chosen, sentence.relations[dependent]);
                }
            },
        );
    }

    /// The offset in `classes` of the best allowed one.
    #[inline(always)]
    fn best(&self, hidden: &[i16; WIDTH], classes: Range<usize>, is_allowed: impl Fn(usize) -> bool) -> usize {
        let mut best = i64::MIN;
        for (offset, class) in classes.enumerate() {
            if is_allowed(offset) {
                best = best.max(i64::from(self.network.score(hidden, class)) << 8 | offset as i64);
            }
        }
        usize::from(best as u8)
    }
}

impl Stored for Parser {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.network.encode(out)?;
        self.relations.0.iter().try_for_each(|side| out.slice(&side.iter().map(|&it| it as u8).collect::<Vec<_>>()))
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let network = Network::decode(input)?;
        let mut side = || {
            let numbers = input.vec::<u8>()?;
            let is_listed = |&relation: &Relation| relation != Relation::Root && numbers.contains(&(relation as u8));
            let relations: Vec<Relation> = Relation::ALL.into_iter().filter(is_listed).collect();
            input.require(!relations.is_empty()).map(|()| relations)
        };
        let relations = Relations([side()?, side()?]);
        input.require(relations.class_count() == network.class_count())?;
        Ok(Self { network, relations })
    }
}
