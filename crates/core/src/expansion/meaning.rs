//! How like the examples each candidate is, by the vectors of its own words and of those around its mentions.

use super::pool::Pool;
use crate::index::{Index, Place, Window};
use crate::learn::{Table, best_first, logistic};
use crate::terms::{Vector, Vectors, Word, head_of};

/// A term's setting is read from this many mentions, and this many words on each side of each.
const MENTIONS: usize = 8;
const REACH: usize = 12;
/// So many examples are compared one by one, and so many of the best candidates.
const MAX_COMPARED: usize = 48;
/// How sharply a nearer neighbour outvotes a farther one.
const SHARPNESS: f32 = 12.0;

/// All of a term's words, its head, and the words around it.
const ASPECTS: [&str; 3] = ["meaning", "head", "setting"];

/// By aspect.
#[derive(Clone, Debug)]
pub struct Meaning {
    pub vectors: [Vector; ASPECTS.len()],
    /// How much of each is known, from 0 to 1.
    known: [f32; ASPECTS.len()],
}

impl Meaning {
    pub fn new(index: &Index, vectors: &Vectors, words: &[Word], places: &[Place]) -> Self {
        let (all, head) = (vectors.mean(words), vectors.mean(std::slice::from_ref(head_of(words))));
        let (mut setting, mut known) = (Vector::ZERO, [all.1, head.1, 0.0]);
        let mut window = Window::default();
        for &place in places.iter().step_by(places.len().div_ceil(MENTIONS).max(1)) {
            index.text.read(place, REACH, &mut window);
            let before = window.all[..window.mention.start].iter().rev().enumerate();
            for (distance, word) in before.chain(window.all[window.mention.end..].iter().enumerate()) {
                if let Some((vector, weight)) = word.is_content().then(|| vectors.get(word.stem)).flatten() {
                    setting.add(&vector, weight / (3.0 + distance as f32));
                    known[2] += weight;
                }
            }
        }
        known[2] /= known[2] + 8.0;
        Self { vectors: [all.0, head.0, setting.unit()], known }
    }
}

/// The unit sum of some rows' vectors, each with its weight.
fn centre(pool: &Pool, aspect: usize, rows: impl Iterator<Item = (usize, f32)>) -> Vector {
    let mut sum = Vector::ZERO;
    rows.for_each(|(row, weight)| sum.add(&pool.meanings[row].vectors[aspect], weight));
    sum.unit()
}

/// In deviations from the mean of the candidates of which anything is known.
fn standardised(values: &[f32]) -> impl Iterator<Item = f32> {
    let known = || values.iter().filter(|&&value| value != 0.0);
    let count = known().count().max(1) as f32;
    let mean = known().sum::<f32>() / count;
    let deviation = (known().map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt().max(0.02);
    values.iter().map(move |&value| if value == 0.0 { 0.0 } else { (value - mean) / deviation })
}

pub fn add_features(pool: &Pool, table: &mut Table) {
    for (aspect, name) in ASPECTS.into_iter().enumerate() {
        let vector = |row: usize| &pool.meanings[row].vectors[aspect];
        let to = |other: Vector| Vec::from_iter(pool.candidates().map(|row| vector(row).dot(&other)));
        let centre_of = |rows: &std::ops::Range<usize>| centre(pool, aspect, rows.clone().map(|row| (row, 1.0)));
        let compared = |rows: &std::ops::Range<usize>| {
            let known = rows.clone().filter(|&row| pool.meanings[row].known[aspect] > 0.0);
            Vec::from_iter(known.step_by(rows.len().div_ceil(MAX_COMPARED).max(1)))
        };
        let extremes = |others: &[usize]| -> (Vec<f32>, Vec<f32>) {
            let of = |row: usize| {
                let all = others.iter().map(|&other| vector(row).dot(vector(other)));
                all.map(|it| (it, it)).reduce(|a, b| (a.0.max(b.0), a.1.min(b.1))).unwrap_or_default()
            };
            pool.candidates().map(of).unzip()
        };
        let (seeds, to_seeds) = (compared(&pool.seeds), to(centre_of(&pool.seeds)));
        let (nearest, farthest) = extremes(&seeds);
        table.add(name, "likeness to the seeds", to_seeds.iter().copied());
        table.add(name, "the same, among the candidates", standardised(&to_seeds));
        table.add(name, "likeness to the nearest seed", nearest);
        table.add(name, "likeness to the farthest seed", farthest);
        table.add(name, "likeness to the rivals", to(centre_of(&pool.rivals)));
        table.add(name, "likeness to the nearest rival", extremes(&compared(&pool.rivals)).0);
        table.add(name, "likeness to any term", to(centre_of(&pool.strangers)));
        table.add(name, "how much is known of it", pool.candidates().map(|row| pool.meanings[row].known[aspect]));
        let pairs =
            seeds.iter().flat_map(|&a| seeds.iter().filter(move |&&b| a < b).map(move |&b| vector(a).dot(vector(b))));
        let coherence = pairs.sum::<f32>() / (seeds.len() * seeds.len().saturating_sub(1) / 2).max(1) as f32;
        table.add(name, "how alike the seeds are", to_seeds.iter().map(|_| coherence));
        let known =
            pool.seeds.clone().map(|row| pool.meanings[row].known[aspect]).sum::<f32>() / pool.seeds.len() as f32;
        table.add(name, "how much is known of the seeds", to_seeds.iter().map(|_| known));
    }
}

/// `scores` are the first network's log-odds.
pub fn add_feedback(pool: &Pool, scores: &[f32], table: &mut Table) {
    let (first, order) = (pool.candidates().start, best_first(scores));
    let leaders = || order.iter().take(MAX_COMPARED).map(|&at| (first + at, logistic(scores[at])));
    let others = order.iter().skip(MAX_COMPARED).step_by(order.len().div_ceil(MAX_COMPARED).max(1));
    let voters: Vec<_> = leaders().chain(others.map(|&at| (first + at, logistic(scores[at])))).collect();
    for (aspect, name) in ASPECTS.into_iter().enumerate() {
        let vector = |row: usize| &pool.meanings[row].vectors[aspect];
        let mut sum = Vector::ZERO;
        let weighted = || leaders().zip(0..).map(|((row, chance), rank)| (row, chance * (-rank as f32 / 12.0).exp2()));
        weighted().for_each(|(row, weight)| sum.add(vector(row), weight));
        let mut likeness: Vec<f32> = pool.candidates().map(|row| vector(row).dot(&sum)).collect();
        // A leader's own part in the sum is taken out.
        weighted().for_each(|(row, weight)| likeness[row - first] -= weight * vector(row).dot(vector(row)));
        let total = weighted().map(|(_, weight)| weight).sum::<f32>().max(1e-6);
        likeness.iter_mut().for_each(|sum| *sum /= total);
        table.add(name, "likeness to the leaders", likeness.iter().copied());
        table.add(name, "that among the candidates", standardised(&likeness));
        let vote = |row: usize| {
            let (mut inside, mut all) = (0.0, 0.0);
            for &(other, chance) in voters.iter().filter(|(other, _)| *other != row) {
                let weight = (1.0 + SHARPNESS / 16.0 * vector(row).dot(vector(other))).powi(16);
                (inside, all) = (inside + weight * chance, all + weight);
            }
            (inside / all.max(1e-6) + 0.01).ln()
        };
        table.add(name, "how well those like it fare", pool.candidates().map(vote));
    }
}
