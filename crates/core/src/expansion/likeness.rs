//! How like the seeds, the counter-examples and any term at all each candidate is, view by view.

use super::pool::Pool;
use crate::index::View;
use crate::learn::Table;

/// Each view is put on one scale by the mean of this many of its best similarities.
const TYPICAL: usize = 20;
/// The share of that scale below which similarities are not told apart.
const RESOLUTION: f32 = 0.05;

/// The vectors that a candidate is compared with. The first three are the means of every third seed.
const THIRDS: usize = 3;
const AGREED: usize = 3;
const ANY_SEED: usize = 4;
const RIVALS: usize = 5;
const ANY_RIVAL: usize = 6;
const STRANGERS: usize = 7;

pub fn add_features(pool: &Pool, table: &mut Table) {
    let (vectors, seeds) = (vectors(pool), pool.seeds.len());
    let thirds = seeds.min(THIRDS);
    for view in View::ALL {
        let dots: Vec<[f32; 8]> = pool.candidates().map(|row| pool.dots(row, view, &vectors)).collect();
        let mean = |dots: &[f32; 8]| dots[..thirds].iter().sum::<f32>() / thirds as f32;
        let means: Vec<f32> = dots.iter().map(mean).collect();
        let typical = typical_best(&means);
        let scaled = |similarity: f32| scaled(similarity, typical);
        let lane = |lane: usize| dots.iter().map(move |dots| dots[lane]);
        let mut add = |name, values: &mut dyn Iterator<Item = f32>| table.add(view.name(), name, values);

        add("likeness to the seeds", &mut means.iter().map(|&mean| scaled(mean)));
        add("what it has that several seeds have", &mut lane(AGREED).map(scaled));
        add("what it has that any seed has", &mut lane(ANY_SEED).map(f32::sqrt));
        let contrast = |own: f32, other: f32| if pool.rivals.is_empty() { 0.0 } else { scaled(own) - scaled(other) };
        add("more like the seeds than the rivals", &mut dots.iter().map(|dots| contrast(mean(dots), dots[RIVALS])));
        add("what it has that any rival has", &mut lane(ANY_RIVAL).map(f32::sqrt));
        add("likeness to any term", &mut lane(STRANGERS).map(scaled));
        add("how much is known of it", &mut pool.candidates().map(|row| pool.length(row, view).ln_1p()));

        // Each seed's likeness to the others, which says whether this view would have found them.
        let to_others = |row: usize| seeds as f32 * mean(&pool.dots(row, view, &vectors)) - pool.norm(row, view);
        let coherence = pool.seeds.clone().map(to_others).sum::<f32>().max(0.0) / (seeds * (seeds - 1)).max(1) as f32;
        add("how alike the seeds are", &mut std::iter::repeat_n(scaled(coherence), means.len()));
    }
}

/// A similarity on a logarithmic scale, relative to its view's [`typical_best`].
pub fn scaled(similarity: f32, typical: f32) -> f32 {
    (similarity.max(0.0) / typical / RESOLUTION).ln_1p()
}

fn vectors(pool: &Pool) -> Vec<[f32; 8]> {
    let mut vectors = vec![[0.0f32; 8]; pool.feature_count()];
    let seeds = pool.seeds.len();
    for row in pool.seeds.clone() {
        let (third, size) = (row % THIRDS, (seeds - row % THIRDS).div_ceil(THIRDS));
        for cell in pool.all_cells(row) {
            let vector = &mut vectors[cell.feature as usize];
            vector[third] += cell.weight / size as f32;
            vector[AGREED] += cell.weight / seeds as f32;
            vector[ANY_SEED] = vector[ANY_SEED].max(cell.weight);
        }
    }
    // Each feature's strongest seed is left out, so a feature that only one seed has counts for nothing.
    vectors.iter_mut().for_each(|vector| vector[AGREED] -= vector[ANY_SEED] / seeds as f32);
    for cell in pool.rivals.clone().flat_map(|row| pool.all_cells(row)) {
        let vector = &mut vectors[cell.feature as usize];
        vector[RIVALS] += cell.weight / pool.rivals.len() as f32;
        vector[ANY_RIVAL] = vector[ANY_RIVAL].max(cell.weight);
    }
    for cell in pool.strangers.clone().flat_map(|row| pool.all_cells(row)) {
        vectors[cell.feature as usize][STRANGERS] += cell.weight / pool.strangers.len() as f32;
    }
    vectors
}

/// The mean of the greatest few values, and never 0.
pub fn typical_best(values: &[f32]) -> f32 {
    let mut best: Vec<f32> = values.iter().copied().filter(|&value| value > 0.0).collect();
    if best.len() > TYPICAL {
        best.select_nth_unstable_by(TYPICAL, |a, b| b.total_cmp(a));
        best.truncate(TYPICAL);
    }
    best.sort_unstable_by(f32::total_cmp);
    (best.iter().sum::<f32>() / best.len().max(1) as f32).max(1e-4)
}
