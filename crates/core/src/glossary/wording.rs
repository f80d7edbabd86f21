//! The words of a definition, by which two are compared.

use crate::terms::{Role, Vector, Vectors, WordKey};
use crate::text::is_cjk;

/// Definitions say the same if they share more than this of the shorter one's words, or if their meanings are this near.
const SAME_WORDS: f32 = 0.5;
const SAME_MEANING: f32 = 0.7;

#[derive(Clone, Debug)]
pub struct Wording {
    /// The role of each word. Japanese and Chinese have a word for each pair of characters.
    pub(super) roles: Vec<Role>,
    /// Those of the words that are not function words: ascending and distinct.
    pub stems: Vec<u32>,
    pub(super) meaning: Vector,
}

impl Wording {
    pub fn new(text: &str, vectors: &Vectors) -> Self {
        let (mut roles, mut stems, mut meaning) = (Vec::new(), Vec::new(), Vector::ZERO);
        let letters: Vec<char> = text.chars().collect();
        let runs = letters.split(|letter| !letter.is_alphanumeric());
        for run in runs.flat_map(|run| run.chunk_by(|&a, &b| is_cjk(a) == is_cjk(b))) {
            for word in run.windows(if is_cjk(run[0]) { run.len().min(2) } else { run.len() }).map(String::from_iter) {
                let (role, stem) = (Role::of(&word), WordKey::new(&word).stem());
                roles.push(role);
                if !role.is_grammatical() && role != Role::Of {
                    stems.push(stem);
                    vectors.get(stem).inspect(|(vector, weight)| meaning.add(vector, *weight));
                }
            }
        }
        stems.sort_unstable();
        stems.dedup();
        Self { roles, stems, meaning: meaning.unit() }
    }

    pub fn shared(&self, other: &Self) -> usize {
        self.stems.iter().filter(|stem| other.stems.binary_search(stem).is_ok()).count()
    }

    /// F1 between the two sets of words.
    pub fn overlap(&self, other: &Self) -> f32 {
        2.0 * self.shared(other) as f32 / (self.stems.len() + other.stems.len()).max(1) as f32
    }

    pub(super) fn says_the_same(&self, other: &Self) -> bool {
        self.shared(other) as f32 > SAME_WORDS * self.stems.len().min(other.stems.len()) as f32
            || self.stems == other.stems
            || self.meaning.dot(&other.meaning) >= SAME_MEANING
    }
}
