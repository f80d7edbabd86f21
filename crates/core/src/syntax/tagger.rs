//! Tags each word from its spelling, its neighbours and the tags before it.

use super::learner::{self, Columns, Network, Schedule, join};
use super::treebank::Described;
use super::word_classes::FINE_CLUSTERS;
use super::words::{Word, near};
use super::{Reading, Tag};
use crate::simd::vectorised;
use crate::store::{Decoder, Encoder, Stored};
use crate::{Control, Result};

const WIDTH: usize = 64;
pub const SCHEDULE: Schedule =
    Schedule { epochs: 14, rate: 0.04, min_count: 2, max_features: 22_000, dropout: 0.25, rarity: 1.0 };

/// The most fine tags.
pub const MAX_FINE_TAGS: usize = Columns::CLASSES;

/// A runner-up is passed on to the parser when it is within this many nats of the best tag.
const CLOSE: i32 = 2;

#[derive(Debug)]
pub struct Tagger {
    network: Network<WIDTH>,
    columns: Columns,
    /// The universal tag of each fine tag; never empty.
    tags: Vec<Tag>,
    verbal: Verbal,
}

/// What the tagger remembers of its earlier decisions in a sentence.
#[derive(Clone, Copy, Default)]
struct History {
    /// The two previous fine tags plus 1, nearest first.
    before: [u32; 2],
    /// The fine tag of the last verb plus 1, or 0.
    verb: u32,
}

impl History {
    #[inline(always)]
    fn push(&mut self, fine_tag: usize, tags: &[Tag]) {
        self.before = [fine_tag as u32 + 1, self.before[0]];
        self.verb = if is_verb(tags[fine_tag]) { self.before[0] } else { self.verb };
    }
}

fn is_verb(tag: Tag) -> bool {
    matches!(tag, Tag::Verb | Tag::Aux)
}

/// For each fine cluster, 1 if over three quarters of its words in the treebank are verbs.
type Verbal = [u8; FINE_CLUSTERS + 1];

fn verbal_clusters(tags: &[Tag], examples: &[&Described]) -> Verbal {
    let mut leads = [0i64; FINE_CLUSTERS + 1];
    for Described { example, words } in examples {
        for (word, &tag) in words.iter().zip(&example.fine_tags) {
            leads[word.entry.fine() as usize] += if is_verb(tags[usize::from(tag)]) { 1 } else { -3 };
        }
    }
    leads.map(|lead| u8::from(lead > 0))
}

/// Where the last likely verb stands. With none behind or ahead, `stores` is more likely a verb than a noun.
fn last_verb(verbal: &Verbal, words: &[Word]) -> usize {
    words.iter().rposition(|word| verbal[word.entry.fine() as usize] != 0).unwrap_or(0)
}

#[inline(always)]
#[rustfmt::skip]
fn features(words: &[Word], at: usize, History { before, verb }: History, last_verb: usize) -> [u32; 37] {
    let (word, left, right) = (&words[at], near(words, at, -1), near(words, at, 1));
    let (far_left, far_right) = (near(words, at, -2), near(words, at, 2));
    let (is_first, other_verbs) = (u32::from(at == 0), u32::from(verb == 0) << 1 | u32::from(last_verb > at));
    [
        word.key, join(word.shape, is_first), word.length, word.prefixes[0], word.prefixes[1], word.prefixes[2],
        word.suffixes[0], word.suffixes[1], word.suffixes[2], word.suffixes[3],
        word.entry.fine(), word.entry.broad(), word.stem.fine(), word.stem.broad(),
        join(word.entry.case(), join(word.is_capitalised.into(), is_first)),
        left.key, left.shape, left.ending, left.entry.fine(), left.entry.broad(), far_left.key,
        right.key, right.shape, right.ending, right.prefixes[0], right.entry.fine(), right.entry.broad(),
        far_right.key, far_right.shape, far_right.ending, far_right.entry.fine(), far_right.entry.broad(),
        before[0], before[1], join(before[0], word.ending), verb, join(other_verbs, words[words.len() - 1].shape),
    ]
}

impl Tagger {
    /// Whether most words of a fine cluster are verbs.
    pub fn is_verbal(&self, cluster: u8) -> bool {
        self.verbal.get(usize::from(cluster)) == Some(&1)
    }

    pub fn train(tags: &[Tag], examples: &[&Described], control: &Control) -> Result<Self> {
        let verbal = verbal_clusters(tags, examples);
        let network =
            learner::train(SCHEDULE, tags.len(), examples, control, |learner, Described { example, words }| {
                let (mut history, last_verb) = (History::default(), last_verb(&verbal, words));
                for (at, &right) in example.fine_tags.iter().enumerate() {
                    learner.read(&features(words, at, history, last_verb));
                    history.push(learner.learn(0..tags.len(), |tag| Some(tag == usize::from(right))), tags);
                }
            })?;
        Ok(Self { columns: Columns::new(&network), network, tags: tags.to_vec(), verbal })
    }

    /// Replaces `readings` with those of `words`.
    pub fn read(&self, words: &[Word], readings: &mut Vec<Reading>) {
        readings.clear();
        vectorised(
            #[inline(always)]
            || {
                let (mut history, last_verb) = (History::default(), last_verb(&self.verbal, words));
                for at in 0..words.len() {
                    let hidden = self.network.read(&features(words, at, history, last_verb));
                    let [(best, score), (second, lesser)] = self.columns.best_two(&hidden);
                    let is_close =
                        i64::from(score) - i64::from(lesser) < i64::from(CLOSE) * i64::from(self.network.nat());
                    // A damaged file's sums may wrap, and then even a tag that it lacks could win.
                    let [best, rival] =
                        [best, if is_close { second } else { best }].map(|tag| tag.min(self.tags.len() - 1));
                    readings.push(Reading { best: best as u8, rival: rival as u8 });
                    history.push(best, &self.tags);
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
        out.value(self.verbal)?;
        out.slice(&self.tags.iter().map(|&tag| tag as u8).collect::<Vec<_>>())
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let (network, verbal, numbers) = (Network::decode(input)?, input.value()?, input.vec::<u8>()?);
        let tags: Vec<Tag> = numbers.iter().filter_map(|&number| Tag::ALL.get(usize::from(number)).copied()).collect();
        input.require((1..=MAX_FINE_TAGS).contains(&tags.len()) && tags.len() == network.class_count())?;
        Ok(Self { columns: Columns::new(&network), network, tags, verbal })
    }
}
