//! Seeds and counter-examples, as the index knows them.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Query, Reading};
use crate::index::{Index, Place, Profile, TermId, Usage, View, Window};
use crate::terms::{Setting, Standing, Word, find_mentions};
use crate::{Control, Result};

/// How far from a word the term that holds it may start, and in how many of its places that is looked for.
const REACH: usize = 12;
const PLACES_READ: usize = 16;
/// The views by which the sense of an ambiguous seed is chosen.
const TELLING: [View; 5] = [View::Slots, View::Words, View::Neighbours, View::Labels, View::Documents];

/// A term, or a phrase that the index has in its text only.
#[derive(Clone, Debug)]
pub struct Example<'a> {
    pub term: Option<TermId>,
    pub(super) profile: Profile<'a>,
    pub(super) usage: Usage,
    /// Its usual spelling.
    pub(super) words: Vec<Word>,
    /// Some of its mentions.
    pub(super) places: Cow<'a, [Place]>,
}

impl<'a> Example<'a> {
    pub fn of_term(index: &'a Index, term: TermId) -> Self {
        let words = index.words_of(term);
        Self {
            term: Some(term),
            profile: index.profile(term),
            usage: index.usage(term),
            words,
            places: index.vocabulary.places(term).into(),
        }
    }

    fn of_phrase(index: &'a Index, places: &[Place]) -> Self {
        let (words, usage) = (index.text.words_at(places[0]), Usage::of(&index.text, places));
        Self { term: None, profile: index.profile_at(places), usage, words, places: places.to_vec().into() }
    }
}

pub struct Resolved<'a> {
    /// Each term once.
    pub seeds: Vec<Example<'a>>,
    pub rivals: Vec<Example<'a>>,
    /// Every sense of every term of the query.
    pub excluded: FxHashSet<TermId>,
    pub readings: Vec<Reading>,
}

pub fn resolve<'a>(index: &'a Index, query: &Query, control: &Control) -> Result<Resolved<'a>> {
    let phrases: Vec<&str> = query.seeds.iter().chain(&query.not).map(String::as_str).collect();
    let senses: Vec<Vec<TermId>> = phrases.iter().map(|phrase| index.senses(phrase)).collect();
    let others = phrases.iter().zip(&senses).filter(|(_, senses)| senses.is_empty()).map(|(&phrase, _)| phrase);
    let mut in_text = index.occurrences(&Vec::from_iter(others), control)?.into_iter();
    let skipped = query.skip.iter().flat_map(|phrase| index.senses(phrase));
    let excluded = senses.iter().flatten().copied().chain(skipped).collect();
    let mut resolved = Resolved { seeds: Vec::new(), rivals: Vec::new(), excluded, readings: Vec::new() };
    let (seed_senses, mut used) = (&senses[..query.seeds.len()], FxHashMap::default());
    let fit = seed_senses.iter().any(|senses| senses.len() > 1).then(|| Fit::new(index, seed_senses));

    for (position, (phrase, senses)) in phrases.iter().zip(&senses).enumerate() {
        control.check()?;
        let is_seed = position < query.seeds.len();
        let term = choose(index, phrase, senses, fit.as_ref().filter(|_| is_seed));
        let mut places = term.map_or_else(|| in_text.next().unwrap_or_default(), |_| Vec::new());
        places.retain(|&place| index.text.words_at(place).iter().any(|word| !word.role().is_grammatical()));
        let covered = term.filter(|&term| index.usage(term).frequency == 0).map(|term| index.vocabulary.places(term));
        let longer = if is_seed { longer_term(index, covered.unwrap_or(&places)) } else { None };
        let (reading, example) = match (longer, term) {
            (Some(longer), _) => (Reading::Within(longer), Example::of_term(index, longer)),
            (None, Some(term)) => (Reading::Term(term), Example::of_term(index, term)),
            (None, None) if !places.is_empty() => (Reading::Phrase, Example::of_phrase(index, &places)),
            (None, None) => {
                resolved.readings.push(Reading::Missing(index.near_spellings(phrase)));
                continue;
            }
        };
        if example.term.is_none() {
            // The words of a phrase have its contexts, and are no answers.
            resolved.excluded.extend(phrase.split(' ').flat_map(|word| index.senses(word)));
        }
        resolved.excluded.extend(example.term);
        let earlier = example.term.and_then(|term| used.get(&term).copied());
        used.extend(example.term.filter(|_| earlier.is_none()).map(|term| (term, is_seed)));
        resolved.readings.push(if earlier == Some(true) && !is_seed { Reading::AlsoSeed } else { reading });
        if earlier.is_none() {
            if is_seed { &mut resolved.seeds } else { &mut resolved.rivals }.push(example);
        }
    }
    Ok(resolved)
}

/// Chooses among senses by how well each fits the other seeds, how common it is, and whether it is spelled as typed.
fn choose(index: &Index, phrase: &str, senses: &[TermId], fit: Option<&Fit>) -> Option<TermId> {
    if senses.len() < 2 {
        return senses.first().copied();
    }
    let likelihood = |term: TermId| {
        let as_typed =
            if index.spellings(term).iter().take(2).any(|&it| index.spell(it) == phrase) { 4.0 } else { 1.0 };
        let fit = fit.map_or(0.0, |fit| fit.of(index, term, senses));
        as_typed * (index.usage(term).mentions as f32).powf(0.3) * (0.01 + fit).powi(2)
    };
    senses.iter().map(|&term| (term, likelihood(term))).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(term, _)| term)
}

/// The commonest term that holds a phrase, if one does in each of these places.
fn longer_term(index: &Index, places: &[Place]) -> Option<TermId> {
    let (mut window, mut mentions) = (Window::default(), Vec::new());
    let mut holder = |&place: &Place| {
        index.text.read(place, REACH, &mut window);
        find_mentions(window.words(), Setting::Within, &mut mentions);
        let own = &window.mention;
        let whole = mentions.iter().filter(|it| it.standing.has(Standing::WHOLE) && it.words.len() > own.len());
        let holders = whole.filter(|it| it.words.start <= own.start && own.end <= it.words.end);
        holders.filter_map(|it| index.vocabulary.senses(index.key_of(&window.all[it.words.clone()])).next()).min()
    };
    places.iter().take(PLACES_READ).map(&mut holder).collect::<Option<Vec<_>>>()?.into_iter().min()
}

/// Tells how well a sense fits the seeds, from the summed features of all their senses.
struct Fit {
    sums: FxHashMap<u32, f32>,
    seed_count: usize,
}

impl Fit {
    fn new(index: &Index, senses: &[Vec<TermId>]) -> Self {
        Self { sums: Self::sum(index, senses.iter().flatten()), seed_count: senses.len() }
    }

    fn sum<'a>(index: &Index, terms: impl Iterator<Item = &'a TermId>) -> FxHashMap<u32, f32> {
        let mut sums = FxHashMap::default();
        for profile in terms.map(|&term| index.profile(term)) {
            for (feature, weight) in TELLING.into_iter().flat_map(|view| profile.unit_row(view)) {
                *sums.entry(feature).or_default() += weight;
            }
        }
        sums
    }

    /// The mean likeness of one of a seed's `own` senses to the other seeds.
    fn of(&self, index: &Index, term: TermId, own: &[TermId]) -> f32 {
        let (own, profile) = (Self::sum(index, own.iter()), index.profile(term));
        let others = |feature| self.sums.get(&feature).unwrap_or(&0.0) - own.get(&feature).unwrap_or(&0.0);
        let row = TELLING.into_iter().flat_map(|view| profile.unit_row(view));
        row.map(|(feature, weight)| weight * others(feature)).sum::<f32>().max(0.0) / self.seed_count as f32
    }
}
