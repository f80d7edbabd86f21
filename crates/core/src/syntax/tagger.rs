//! Tags each word from its spelling, its neighbours and the two tags before it.

use super::learner::{self, Network, Schedule, join, vectorised};
use super::treebank::Example;
use super::words::{Word, near};
use super::{Reading, Tag};
use crate::store::{Decoder, Encoder, Stored};
use crate::{Control, Result};

const WIDTH: usize = 64;
pub const SCHEDULE: Schedule =
    Schedule { epochs: 8, rate: 0.03, min_count: 2, max_features: 26_000, dropout: 0.15, rarity: 1.0, decay: 0.0 };

/// The most fine tags. Each costs a dot product a word.
pub const MAX_FINE_TAGS: usize = 64;

/// A runner-up is passed on to the parser when it is within this many nats of the best tag.
const CLOSE: i32 = 2;

#[derive(Debug)]
pub struct Tagger {
    network: Network<WIDTH>,
    /// The universal tag of each fine tag; never empty.
    tags: Vec<Tag>,
}

/// `before` holds the two previous fine tags, nearest first.
#[inline(always)]
#[rustfmt::skip]
fn features(words: &[Word], at: usize, before: [u32; 2]) -> [u32; 24] {
    let (word, left, right) = (&words[at], near(words, at, -1), near(words, at, 1));
    let (far_left, far_right) = (near(words, at, -2), near(words, at, 2));
    [
        word.key, join(word.shape, u32::from(at == 0)), word.length,
        word.prefixes[0], word.prefixes[1], word.prefixes[2],
        word.suffixes[0], word.suffixes[1], word.suffixes[2], word.suffixes[3],
        left.key, left.shape, left.ending, far_left.key,
        right.key, right.shape, right.ending, right.prefixes[0], far_right.key, far_right.shape, far_right.ending,
        before[0], before[1], 0,
    ]
}

impl Tagger {
    pub fn train(tags: &[Tag], examples: &[(&Example, &[Word])], control: &Control) -> Result<Self> {
        let network =
            learner::train(SCHEDULE.knobs("T"), tags.len(), examples, control, |learner, (example, words)| {
                let mut before = [u32::MAX; 2];
                for (at, &right) in example.fine_tags.iter().enumerate() {
                    learner.read(&features(words, at, before));
                    before = [learner.learn(0..tags.len(), |tag| Some(tag == usize::from(right))) as u32, before[0]];
                }
            })?;
        Ok(Self { network, tags: tags.to_vec() })
    }

    /// Replaces `readings` with those of `words`.
    pub fn read(&self, words: &[Word], readings: &mut Vec<Reading>) {
        readings.clear();
        vectorised(
            #[inline(always)]
            || {
                let mut before = [u32::MAX; 2];
                for at in 0..words.len() {
                    let hidden = self.network.read(&features(words, at, before));
                    // A score above its tag in one number, so that ranking needs no branch.
                    let (mut best, mut second) = (i64::MIN, i64::MIN);
                    for tag in 0..self.tags.len() {
                        let ranked = i64::from(self.network.score(&hidden, tag)) << 8 | tag as i64;
                        (best, second) = (best.max(ranked), second.max(best.min(ranked)));
                    }
                    let is_close = (best >> 8) - (second >> 8) < i64::from(CLOSE) * i64::from(self.network.nat());
                    readings.push(Reading { best: best as u8, rival: if is_close { second } else { best } as u8 });
                    before = [u32::from(best as u8), before[0]];
                }
            },
        );
    }

    /// The universal tag of one of this tagger's readings.
    pub fn tag(&self, reading: Reading) -> Tag {
        self.tags[usize::from(reading.best)]
    }
}

impl Stored for Tagger {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.network.encode(out)?;
        out.slice(&self.tags.iter().map(|&tag| tag as u8).collect::<Vec<_>>())
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let (network, numbers) = (Network::decode(input)?, input.vec::<u8>()?);
        let tags: Vec<Tag> = numbers.iter().filter_map(|&number| Tag::ALL.get(usize::from(number)).copied()).collect();
        input.require((1..=MAX_FINE_TAGS).contains(&tags.len()) && tags.len() == network.class_count())?;
        Ok(Self { network, tags })
    }
}
