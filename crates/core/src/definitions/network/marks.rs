//! What the network made of a sentence, and what that says of a span.

use super::OUTPUTS;
use crate::definitions::Span;

/// What a word is in a definition. A term comes before its defining words or after them.
#[derive(Clone, Copy)]
enum Role {
    TermBefore = 1,
    DefinitionAfter,
    DefinitionBefore,
    TermAfter,
}

/// The four [`Role`]s, and 0 for any other word.
pub const ROLES: usize = 5;
/// A word's chance of being in a term is kept this far from 0 and from 1.
const DOUBT: f32 = 1e-4;
/// A word adds to a span's score as defining words if its chance is this share of the likeliest word's.
const DEFINING_SHARE: f32 = 0.4;

#[derive(Clone, Debug)]
pub struct Marks {
    /// The log-odds that the sentence is a definition.
    pub odds: f32,
    /// For each word, the probability of each role given that the sentence is a definition.
    pub roles: Vec<[f32; ROLES]>,
}

impl Marks {
    pub(super) fn new(outputs: impl Iterator<Item = [f32; OUTPUTS]>) -> Self {
        let mut evidence = 0.0;
        let roles = outputs.map(|[logits @ .., own]| {
            evidence += own.min(30.0).exp();
            let largest = logits.into_iter().fold(f32::MIN, f32::max);
            let odds = logits.map(|logit| (logit - largest).exp());
            let total: f32 = odds.iter().sum();
            odds.map(|odds| odds / total)
        });
        let roles = roles.collect();
        Self { odds: f32::ln(evidence + f32::MIN_POSITIVE), roles }
    }

    fn chance(&self, word: usize, role: Role) -> f32 {
        self.roles.get(word).map_or(0.0, |roles| roles[role as usize])
    }

    fn in_term(&self, word: usize) -> f32 {
        (self.chance(word, Role::TermBefore) + self.chance(word, Role::TermAfter)).clamp(DOUBT, 1.0 - DOUBT)
    }

    /// The log-probability that these words, and neither of their neighbours, are in a term.
    pub fn term(&self, span: &Span) -> f32 {
        let edges = (1.0 - self.in_term(span.start.wrapping_sub(1))) * (1.0 - self.in_term(span.end));
        (span.clone().map(|word| self.in_term(word)).product::<f32>() * edges + f32::MIN_POSITIVE).ln()
    }

    /// The highest chance of being in a term among these words, over the highest in the sentence: from 0 to 1.
    pub fn share(&self, span: &Span) -> f32 {
        let likeliest = |words: Span| words.map(|word| self.in_term(word)).fold(DOUBT, f32::max);
        likeliest(span.clone()) / likeliest(0..self.roles.len())
    }

    /// A score for each span, which rises with each word that defines `term` and falls with each other word.
    pub fn definitions(&self, term: &Span, spans: &[Span]) -> impl Iterator<Item = f32> {
        let mut chances = vec![0.0; self.roles.len()];
        let mut walk = |words: &mut dyn Iterator<Item = usize>, own: Role, defining: Role| {
            let mut share = term.clone().map(|word| self.chance(word, own) / self.in_term(word)).sum::<f32>();
            let mut passed = 0.0_f32;
            for word in words {
                // Once some defining words have been passed, what follows another term is that term's.
                share *= 1.0 - passed * self.in_term(word);
                passed = passed.max(self.chance(word, defining));
                chances[word] = share * self.chance(word, defining);
            }
        };
        walk(&mut (term.end..self.roles.len()), Role::TermBefore, Role::DefinitionAfter);
        walk(&mut (0..term.start).rev(), Role::TermAfter, Role::DefinitionBefore);
        let likeliest = chances.iter().copied().fold(DOUBT, f32::max);
        let mut sums = vec![0.0];
        for (word, chance) in chances.into_iter().enumerate() {
            sums.push(sums[word] + chance / likeliest - DEFINING_SHARE);
        }
        spans.iter().map(move |span| sums[span.end] - sums[span.start])
    }
}
