//! Platt scaling, by Newton's method with backtracking (Lin, Lin and Weng 2007).

use crate::store::stored;

const MAX_STEPS: usize = 100;
const MAX_HALVINGS: i32 = 30;
/// Keeps the Hessian invertible when all margins are equal.
const RIDGE: f64 = 1e-9;

/// The probability of the positive class as 1 / (1 + exp(−(slope × margin + intercept))).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sigmoid {
    /// Positive if higher margins are more often positive.
    pub slope: f32,
    /// The log-odds at margin 0.
    pub intercept: f32,
}

impl Sigmoid {
    /// The best fit to labelled margins. Platt's softened targets keep it finite when they are separable.
    pub fn fit(margins: &[f32], labels: &[bool]) -> Self {
        let positives = labels.iter().filter(|&&label| label).count() as f64;
        let negatives = labels.len() as f64 - positives;
        let targets = [1.0 / (negatives + 2.0), (positives + 1.0) / (positives + 2.0)];
        let points = || margins.iter().zip(labels).map(|(&x, &label)| (f64::from(x), targets[usize::from(label)]));
        let loss = |[slope, intercept]: [f64; 2]| -> f64 {
            let entropy = |z: f64, target: f64| z.max(0.0) + (-z.abs()).exp().ln_1p() - target * z;
            points().map(|(x, target)| entropy(slope * x + intercept, target)).sum()
        };

        let mut at = [0.0, ((positives + 1.0) / (negatives + 1.0)).ln()];
        let mut least = loss(at);
        for _ in 0..MAX_STEPS {
            let (mut g, mut h) = ([0.0; 2], [RIDGE, 0.0, RIDGE]);
            for (x, target) in points() {
                let p = logistic(at[0] * x + at[1]);
                let (error, curve) = (p - target, p * (1.0 - p));
                g = [g[0] + error * x, g[1] + error];
                h = [h[0] + curve * x * x, h[1] + curve * x, h[2] + curve];
            }
            let determinant = h[0] * h[2] - h[1] * h[1];
            let step = [(h[2] * g[0] - h[1] * g[1]) / determinant, (h[0] * g[1] - h[1] * g[0]) / determinant];
            if step[0].abs().max(step[1].abs()) < 1e-6 {
                break;
            }
            let trials = (0..MAX_HALVINGS).map(|halvings| [0, 1].map(|i| at[i] - step[i] * 0.5f64.powi(halvings)));
            let Some(better) = trials.map(|next| (next, loss(next))).find(|&(_, loss)| loss < least) else { break };
            (at, least) = better;
        }
        Self { slope: at[0] as f32, intercept: at[1] as f32 }
    }

    #[inline]
    pub fn log_odds(&self, margin: f32) -> f32 {
        self.slope * margin + self.intercept
    }

    /// The probability that a row with this margin is positive.
    pub fn probability(&self, margin: f32) -> f32 {
        logistic(f64::from(self.log_odds(margin))) as f32
    }
}

stored!(Sigmoid { slope, intercept }, |it| it.slope.is_finite() && it.intercept.is_finite());

/// In double precision, unlike `learn::logistic`.
fn logistic(z: f64) -> f64 {
    1.0 / (1.0 + (-z).exp())
}
