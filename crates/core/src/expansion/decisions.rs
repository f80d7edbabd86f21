//! A classifier for this one class, fitted on the spot to the seeds against the counter-examples and some strangers.

use super::pool::{Pool, Weighted};
use crate::index::Share;
use crate::learn::Table;
use crate::svm::{self, Examples, Settings};
use crate::terms::Vector;
use crate::{Control, Result};

const SETTINGS: Settings = Settings { c: 0.3, tolerance: 0.2 };
/// A stranger may well be a member, so it weighs only this much against a seed or a rival.
const STRANGER_COST: f32 = 0.3;
/// The weight of one fact about how a term stands, beside a view of unit length.
const FACT_WEIGHT: f32 = 0.5;
const MAX_LENGTH: usize = 5;
const MAX_MAGNITUDE: usize = 8;
/// Those facts come first among the classifier's features.
const MEANINGS: usize = Share::ALL.len() + MAX_LENGTH + 1 + MAX_MAGNITUDE + 1;
const FACTS: usize = MEANINGS + 3 * Vector::WIDTH;

pub struct Classifier(Option<svm::Model>);

impl Classifier {
    pub fn fit(pool: &Pool, control: &Control) -> Result<Self> {
        if pool.rivals.is_empty() && pool.strangers.is_empty() {
            return Ok(Self(None));
        }
        let (mut examples, mut features) = (Examples::default(), Vec::new());
        for row in 0..pool.strangers.end {
            describe(pool, row, &mut features);
            let cost = if pool.strangers.contains(&row) { STRANGER_COST } else { 1.0 };
            examples.push(&features, pool.seeds.contains(&row), cost);
        }
        control.check()?;
        // Its own control, so that the progress of the whole call is not replaced by that of one small fit.
        svm::train(&examples, FACTS + pool.feature_count(), &SETTINGS, &Control::default()).map(Some).map(Self)
    }

    pub fn add_features(&self, pool: &Pool, table: &mut Table) {
        let mut features = Vec::new();
        let margin = |row: usize| {
            describe(pool, row, &mut features);
            self.0.as_ref().map_or(0.0, |model| model.margin(&features))
        };
        let margins: Vec<f32> = pool.candidates().map(margin).collect();
        let count = margins.len() as f32;
        let mean = margins.iter().sum::<f32>() / count;
        let deviation = (margins.iter().map(|margin| (margin - mean).powi(2)).sum::<f32>() / count).sqrt().max(1e-3);
        let every = |value: f32| std::iter::repeat_n(value, margins.len());
        table.add("decisions", "margin", margins.iter().copied());
        table.add("decisions", "margin among the candidates", margins.iter().map(|margin| (margin - mean) / deviation));
        let trust = (pool.rivals.len() as f32).ln_1p();
        table.add("decisions", "margin, by how many rivals", margins.iter().map(|margin| trust * (margin - mean)));
        table.add("decisions", "seeds", every((pool.seeds.len() as f32).ln()));
        table.add("decisions", "rivals", every(trust));
    }
}

fn describe(pool: &Pool, row: usize, features: &mut Vec<Weighted>) {
    let example = &pool.rows[row];
    let fact = |feature: usize, value: f32| Weighted { feature: feature as u32, weight: FACT_WEIGHT * value };
    features.clear();
    features.extend(Share::ALL.map(|share| fact(share as usize, example.usage.share(share))));
    let magnitude = (example.usage.mentions.max(1).ilog2() as usize).min(MAX_MAGNITUDE);
    features.push(fact(Share::ALL.len() + example.words.len().min(MAX_LENGTH), 1.0));
    features.push(fact(Share::ALL.len() + MAX_LENGTH + 1 + magnitude, 1.0));
    let meaning = pool.meanings[row].vectors.iter().flat_map(|vector| vector.0);
    features.extend((MEANINGS as u32..).zip(meaning).map(|(feature, weight)| Weighted { feature, weight }));
    features.extend(pool.all_cells(row).iter().map(|cell| Weighted { feature: cell.feature + FACTS as u32, ..*cell }));
}
