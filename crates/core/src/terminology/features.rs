//! The features that tell whether a term is specific to its corpus.

use rustc_hash::FxHashMap;

use super::{Background, Facts};
use crate::index::{Index, TermId, Usage};
use crate::learn::Table;
use crate::terms::{Shape, Vector, Vectors, Word, head_of};

/// The corpus's subject is told by this many of its words, and each term is compared with this many of those.
const KEYWORDS: usize = 200;
const COMPARED: usize = 40;

/// Describes terms to the network.
pub struct Features<'a> {
    index: &'a Index,
    background: &'a Background,
    /// How often the corpus has each word, by stem.
    counts: FxHashMap<u32, u32>,
    pub vectors: &'a Vectors,
    /// The words that most set the corpus apart from plain text, and their mean.
    keywords: Vec<Vector>,
    subject: Vector,
}

impl<'a> Features<'a> {
    pub fn new(index: &'a Index, background: &'a Background, vectors: &'a Vectors) -> Self {
        let (counts, size) = (index.text.stem_counts(), index.token_count() as f32);
        // Each word's part in the divergence of the corpus from plain text.
        let divergence = |(&stem, &count): (&u32, &u32)| {
            let keyness = (count as f32 / size).ln() - background.log_share(stem);
            Some((count as f32 * keyness, stem)).filter(|_| keyness > 1.0)
        };
        let mut key: Vec<(f32, u32)> = counts.iter().filter_map(divergence).collect();
        key.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let (mut subject, mut keywords) = (Vector::ZERO, Vec::new());
        for (weight, (vector, _)) in key.iter().filter_map(|&(it, stem)| Some((it, vectors.get(stem)?))).take(KEYWORDS)
        {
            subject.add(&vector, weight.sqrt());
            keywords.push(vector.unit());
        }
        keywords.truncate(COMPARED);
        Self { index, background, counts, vectors, keywords, subject: subject.unit() }
    }

    /// The logarithm of a word's share of the corpus, and of its share of plain text.
    fn shares(&self, word: &Word) -> [f32; 2] {
        let count = self.counts.get(&word.stem).copied().unwrap_or(1);
        [(count as f32 / self.index.token_count() as f32).ln(), self.background.log_share(word.stem)]
    }

    pub fn of(&self, terms: &[TermId]) -> Table {
        let (words, usages): (Vec<_>, Vec<_>) =
            terms.iter().map(|&term| (self.index.words_of(term), self.index.usage(term))).unzip();
        self.of_phrases(&words, &usages)
    }

    /// The same for any phrases, given the words and the usage of each.
    pub fn of_phrases(&self, words: &[Vec<Word>], usages: &[Usage]) -> Table {
        let (index, mut table) = (self.index, Table::default());
        let facts: Vec<_> = usages.iter().zip(words).map(|(usage, words)| Facts::new(index, usage, words)).collect();
        for (at, name) in Facts::names().enumerate() {
            table.add("use", name, facts.iter().map(|facts| facts.values[at]));
        }
        let size = (index.token_count() as f32).ln();
        table.add("use", "share of the corpus", usages.iter().map(|usage| (usage.mentions.max(1) as f32).ln() - size));

        let is_telling = |word: &&Word| word.shape() != Shape::Mark && (word.is_content() || word.is_code());
        let shares = |words: &Vec<Word>| {
            let telling: Vec<_> = words.iter().filter(is_telling).map(|word| self.shares(word)).collect();
            if telling.is_empty() { vec![self.shares(&words[0])] } else { telling }
        };
        let shares: Vec<Vec<[f32; 2]>> = words.iter().map(shares).collect();
        type Measure = fn(&[f32; 2]) -> f32;
        let measures: [(&str, Measure); 3] = [
            ("keyness", |[own, plain]| own - plain),
            ("commonness here", |[own, _]| *own),
            ("commonness", |[_, plain]| *plain),
        ];
        for (evidence, measure) in measures {
            let values = || shares.iter().map(|shares| shares.iter().map(measure));
            table.add(evidence, "of its first word", values().filter_map(|mut values| values.next()));
            table.add(evidence, "of its last word", values().filter_map(|mut values| values.next_back()));
            table.add(evidence, "the least of its words", values().map(|values| values.fold(f32::MAX, f32::min)));
            table.add(evidence, "the most of its words", values().map(|values| values.fold(f32::MIN, f32::max)));
        }
        // How much oftener it occurs than its words would come together by chance, here and in plain text.
        for (side, name) in ["its words belong together", "it is unlike plain text"].into_iter().enumerate() {
            let lift = |(usage, shares): (&Usage, &Vec<[f32; 2]>)| {
                ((usage.mentions.max(1) as f32).ln() - size - shares.iter().map(|it| it[side]).sum::<f32>())
                    / shares.len() as f32
            };
            table.add("keyness", name, usages.iter().zip(&shares).map(lift));
        }
        self.add_subject(words, &mut table);
        table
    }

    /// How near each term's meaning is to the corpus's subject.
    fn add_subject(&self, terms: &[Vec<Word>], table: &mut Table) {
        let nearness = |words: &[Word]| self.vectors.mean(words).0.dot(&self.subject);
        let meanings: Vec<(Vector, f32)> = terms.iter().map(|words| self.vectors.mean(words)).collect();
        table.add("subject", "how much is known of its meaning", meanings.iter().map(|&(_, known)| known));
        table.add("subject", "nearness", meanings.iter().map(|(vector, _)| vector.dot(&self.subject)));
        table.add("subject", "of its head", terms.iter().map(|words| nearness(std::slice::from_ref(head_of(words)))));
        table.add("subject", "of its first word", terms.iter().map(|words| nearness(&words[..1])));
        let to_keywords = |(vector, _): &(Vector, f32)| {
            let mut nearest = [f32::MIN; 4];
            for keyword in &self.keywords {
                let mut value = keyword.dot(vector);
                nearest.iter_mut().for_each(|kept| (*kept, value) = (kept.max(value), kept.min(value)));
            }
            // The nearest is often the word itself.
            nearest.iter().take(self.keywords.len()).skip(1).sum::<f32>() / 3.0
        };
        table.add("subject", "nearness to a few keywords", meanings.iter().map(to_keywords));
    }
}
