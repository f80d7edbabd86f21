//! Training the rankers of terms and of defining words.

use super::sentences::Sentences;
use super::table_size;
use crate::definitions::Span;
use crate::definitions::features::{defining_words, term};
use crate::definitions::model::Rankers;
use crate::definitions::ranker::Learner;
use crate::definitions::weights::Weights;
use crate::definitions::words::ModelWords;
use crate::definitions::workspace::Workspace;
use crate::syntax::Tag;
use crate::{Control, Result};

const EPOCHS: usize = 4;
/// Presumed labels are all alike: beyond this many they cost time and teach nothing.
const MAX_PRESUMED_TERMS: usize = 40_000;
const MAX_PRESUMED_SPANS: usize = 2_000;
/// With fewer marked spans than this, presumed ones make up the number.
const ENOUGH_SPANS: usize = 200;

/// Both rankers, or without `ranks_terms` only that of the defining words. Each goes on from the one in `base`.
pub fn train(
    sentences: &Sentences,
    definitions: &[usize],
    ranks_terms: bool,
    base: &Rankers,
    control: &Control,
) -> Result<Rankers> {
    control.begin("learning spans", 0)?;
    let (terms, definitions) = rayon::join(
        || ranks_terms.then(|| term_ranker(sentences, definitions, base.terms.as_ref(), control)).transpose(),
        || span_ranker(sentences, definitions, base.definitions.as_ref(), control),
    );
    Ok(Rankers { terms: terms?, definitions: Some(definitions?) })
}

/// Visits the chosen sentences in a fixed random order, for some epochs.
fn run(
    sentences: &Sentences,
    mut chosen: Vec<usize>,
    mut learner: Learner,
    control: &Control,
    step: impl Fn(usize, &ModelWords, &mut Workspace, &mut Learner),
) -> Result<Weights> {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut words, mut workspace) = <(ModelWords, Workspace)>::default();
    for _ in 0..EPOCHS {
        random.shuffle(&mut chosen);
        for &example in &chosen {
            control.check()?;
            sentences.read(example, &mut words, &mut workspace);
            step(example, &words, &mut workspace, &mut learner);
        }
    }
    Ok(learner.finish())
}

fn sample(mut examples: Vec<usize>, most: usize) -> Vec<usize> {
    fastrand::Rng::with_seed(2).shuffle(&mut examples);
    examples.truncate(most);
    examples
}

fn term_ranker(
    sentences: &Sentences,
    definitions: &[usize],
    base: Option<&Weights>,
    control: &Control,
) -> Result<Weights> {
    let (mut chosen, presumed): (Vec<usize>, _) =
        definitions.iter().partition(|&&index| sentences.label(index).is_checked);
    chosen.extend(sample(presumed, MAX_PRESUMED_TERMS));
    let slots = table_size(chosen.len(), 16, 1 << 18);
    run(sentences, chosen, Learner::new(base, slots), control, |example, words, workspace, learner| {
        let label = sentences.label(example);
        workspace.list_terms(words);
        let Workspace { candidates, choices, .. } = workspace;
        term::choices(words, candidates, choices);
        let is_term = |index: usize| label.terms.iter().any(|marked| marked.term == candidates[index]);
        for right in (0..candidates.len()).filter(|&index| is_term(index)) {
            learner.learn(choices, right, is_term, label.weight.min(1.0));
        }
    })
}

fn span_ranker(
    sentences: &Sentences,
    definitions: &[usize],
    base: Option<&Weights>,
    control: &Control,
) -> Result<Weights> {
    let has_span = |&&index: &&usize| sentences.label(index).terms.iter().any(|marked| marked.definition.is_some());
    let (mut chosen, unmarked): (Vec<usize>, _) = definitions.iter().partition(has_span);
    if base.is_none() && sentences.blend.is_none() && chosen.len() < ENOUGH_SPANS {
        chosen.extend(sample(unmarked, MAX_PRESUMED_SPANS));
    }
    let slots = table_size(chosen.len(), 32, 1 << 17);
    run(sentences, chosen, Learner::new(base, slots), control, |example, words, workspace, learner| {
        for marked in &sentences.label(example).terms {
            let span = marked.definition.clone().unwrap_or_else(|| presumed_span(words, &marked.term));
            workspace.list_definitions(words, &marked.term);
            defining_words::choices(words, &marked.term, &workspace.candidates, &mut workspace.choices);
            if let Some(right) = workspace.candidates.iter().position(|candidate| *candidate == span) {
                learner.learn(&mut workspace.choices, right, |_| false, 1.0);
            }
        }
    })
}

/// In a first sentence, the defining words are all that follow the title, less the copula and particles.
fn presumed_span(words: &ModelWords, term: &Span) -> Span {
    let links = |position: &usize| matches!(words[*position].tag, Tag::Aux | Tag::Adp | Tag::Punct);
    let start = (words.phrase_end(term.end)..words.len()).find(|position| !links(position)).unwrap_or(0);
    start..(start..words.len()).rfind(|position| !links(position)).map_or(start, |last| last + 1)
}
