//! Spherical k-means over the words on either side of a word (after Lamar, Maron, Johnson and Bienenstock 2010).

use rayon::prelude::*;

use super::FINE_CLUSTERS;
use super::neighbours::Neighbours;
use crate::simd::vectorised;
use crate::{Control, Result};

pub const ITERATIONS: usize = 8;

/// As neighbours, the commonest words count as themselves, and the others as their cluster.
const LANDMARKS: usize = 300;
/// The kinds of neighbour on one side: the landmarks, the clusters, and words too rare for a cluster.
const KINDS: usize = LANDMARKS + FINE_CLUSTERS + 1;

/// A unit vector, as its dimensions that are not 0 and their values.
type Profile = Vec<(u32, f32)>;

fn profile(contexts: &[[u32; 2]], earlier: &[u8]) -> Profile {
    let kind = |rank: usize| match earlier.get(rank) {
        Some(_) if rank < LANDMARKS => rank,
        Some(&cluster) => LANDMARKS + usize::from(cluster),
        None => KINDS - 1,
    };
    let dimensions = contexts.iter().flat_map(|&[left, right]| [kind(left as usize), KINDS + kind(right as usize)]);
    let mut dimensions: Vec<usize> = dimensions.collect();
    dimensions.sort_unstable();
    // Square roots of shares keep the commonest neighbour from deciding alone.
    let value = |count: usize| (count as f32 / dimensions.len() as f32).sqrt();
    dimensions.chunk_by(usize::eq).map(|run| (run[0] as u32, value(run.len()))).collect()
}

/// Puts each word in one of `count` clusters, at most [`FINE_CLUSTERS`]. `earlier` is any clustering of the same words.
pub fn cluster(neighbours: &Neighbours, earlier: &[u8], count: usize, control: &Control) -> Result<Vec<u8>> {
    let profiles: Vec<Profile> = neighbours.contexts.par_iter().map(|contexts| profile(contexts, earlier)).collect();
    // The seeds are spread over the commoner words, whose profiles are reliable.
    let stride = (profiles.len() / 8 / count).max(1);
    let mut centroids = Centroids::of(profiles.iter().step_by(stride).zip(0..count).map(|it| (it.0, it.1, 1.0)), count);
    let mut clusters = Vec::new();
    for _ in 0..ITERATIONS {
        clusters = profiles.par_iter().map(|profile| centroids.nearest(profile)).collect();
        let weights = neighbours.contexts.iter().map(|contexts| (contexts.len() as f32).sqrt());
        let members = profiles.iter().zip(&clusters).zip(weights);
        centroids = Centroids::of(members.map(|((profile, &cluster), weight)| (profile, cluster, weight)), count);
        control.advance(1)?;
    }
    Ok(clusters.into_iter().map(|cluster| cluster as u8).collect())
}

/// Unit vectors, stored dimension by dimension so that a profile meets all of them in one pass.
struct Centroids {
    values: Vec<f32>,
    count: usize,
}

impl Centroids {
    /// The directions of the sums of profiles, each of which comes with its cluster and weight.
    fn of<'a>(members: impl Iterator<Item = (&'a Profile, usize, f32)>, count: usize) -> Self {
        let mut values = vec![0.0; 2 * KINDS * count];
        for (profile, cluster, weight) in members {
            for &(dimension, value) in profile {
                values[dimension as usize * count + cluster] += weight * value;
            }
        }
        for cluster in 0..count {
            let length = values[cluster..].iter().step_by(count).map(|value| value * value).sum::<f32>().sqrt();
            values[cluster..].iter_mut().step_by(count).for_each(|value| *value /= length.max(f32::EPSILON));
        }
        Self { values, count }
    }

    fn nearest(&self, profile: &Profile) -> usize {
        let mut cosines = [0.0; FINE_CLUSTERS];
        let cosines = &mut cosines[..self.count];
        vectorised(
            #[inline(always)]
            || {
                for &(dimension, value) in profile {
                    let row = &self.values[dimension as usize * self.count..][..cosines.len()];
                    for cluster in 0..cosines.len() {
                        cosines[cluster] += value * row[cluster];
                    }
                }
            },
        );
        (1..self.count).fold(0, |best, cluster| if cosines[cluster] > cosines[best] { cluster } else { best })
    }
}
