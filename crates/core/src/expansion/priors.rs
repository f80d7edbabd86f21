//! What counts against a term however like the class it is. Every figure is added to a logarithmic score.

use super::likeness::Class;
use super::pool::Pool;
use crate::index::{Index, View};
use crate::text::is_cjk;

/// The seeds that every case is taken to have, so that none is ruled out.
const CASE_SMOOTHING: f32 = 0.3;
/// A term in fewer documents than this is often cut wrongly, and loses `RARITY` times the logarithm of the shortfall.
const ATTESTED: u32 = 4;
const RARITY: f32 = 0.7;
/// A term loses this much times the share of the class that has it as a label, beyond a chance share.
const OWN_NAME: f32 = 4.0;
const CHANCE_LABEL: f32 = 0.15;
/// The share of the class that must have a label for its owners to be looked up.
const USUAL_LABEL: f32 = 0.5;
/// How many seeds, and how many of the best candidates, each term's spelling is compared with.
const LEADERS: usize = 30;
/// What a term loses for being made from another, or for being what the class belongs to.
const OVERLAP: f32 = 2.0;
/// Endings that make an adjective of a noun, and how many of the best candidates are searched for that noun.
const DERIVING: [&str; 12] = ["ish", "ular", "ical", "ian", "al", "ar", "an", "ic", "ist", "like", "shaped", "ese"];
const KIN: usize = 100;

/// What a term's case, rarity and use as a modifier say, by row.
pub fn of_terms(index: &Index, pool: &Pool) -> Vec<f32> {
    let (lexicon, seeds) = (&index.lexicon, || pool.terms[pool.seeds.clone()].iter().flatten());
    let (known, names) = (seeds().count() as f32, seeds().filter(|&&term| lexicon.is_name(term)).count() as f32);
    // Where the seeds are themselves in few documents, so is the class.
    let attested = seeds().map(|&term| lexicon.term(term).documents).max().unwrap_or(1).clamp(1, ATTESTED);
    // How often a term ends its phrase, smoothed towards what is usual for a noun.
    let finality = |term: u32| {
        let term = lexicon.term(term);
        ((term.final_mentions as f32 + 1.5) / (term.frequency as f32 + 2.0)).ln()
    };
    let usual = seeds().map(|&term| finality(term) / known).sum::<f32>();
    let prior = |term: u32| {
        let modifies = if known > 0.0 { (usual - finality(term)).max(0.0) } else { 0.0 };
        let alike = if lexicon.is_name(term) { names } else { known - names };
        let documents = lexicon.term(term).documents.clamp(1, attested) as f32;
        ((alike + CASE_SMOOTHING) / (known + CASE_SMOOTHING)).ln() + RARITY * documents.ln() - modifies
    };
    pool.terms.iter().map(|term| term.map_or(0.0, prior)).collect()
}

/// `fabric` is much like `tweed` in every view, but it is what tweed is called. Nor is Doe a town for having towns.
pub fn demote_labels(index: &Index, pool: &Pool, class: &Class, scores: &mut [f32]) {
    let (table, total) = (pool.table(View::Labels), class.weights.iter().sum::<f32>());
    let mut shares = vec![0.0; table.features.len()];
    for (cells, weight) in table.rows.iter().zip(&class.weights) {
        cells.iter().for_each(|cell| shares[cell.feature as usize] += weight / total);
    }
    for (label, share) in table.features.iter().zip(shares) {
        if let Some(&row) = pool.rows.get(label) {
            scores[row] -= OWN_NAME * (share - CHANCE_LABEL).max(0.0);
        }
        if share >= USUAL_LABEL {
            let mut rows: Vec<usize> =
                owners(index, *label).filter_map(|owner| pool.rows.get(&owner).copied()).collect();
            rows.sort_unstable();
            rows.dedup();
            if !rows.iter().any(|row| pool.seeds.contains(row)) {
                rows.into_iter().for_each(|row| scores[row] -= OVERLAP);
            }
        }
    }
}

/// The names that have things called `label`: "the `towns` of Doe", "Doe's `towns`".
fn owners(index: &Index, label: u32) -> impl Iterator<Item = u32> {
    let (lexicon, units) = (&index.lexicon, &index.text.units);
    let key = move |at: usize| units.get(at).map_or("", |&unit| lexicon.key(lexicon.term_of(unit)));
    let owner = move |at: usize| {
        let follows = key(at + 1) == "of" && !lexicon.role_of(*units.get(at + 3)?).separates();
        let owner = *units.get(if follows {
            at + 2
        } else if key(at - 1) == "'s" {
            at.checked_sub(2)?
        } else {
            return None;
        })?;
        (lexicon.is_plural(units[at]) && lexicon.is_name_at(owner)).then(|| lexicon.term_of(owner))
    };
    lexicon.mentions(label).iter().filter_map(move |&at| owner(at as usize))
}

/// `tweedish` is listed beside `tweed` and its siblings, but is only made from one of them.
pub fn demote_derivatives(index: &Index, pool: &Pool, scores: &mut [f32]) {
    let rows = pool.seeds.clone().take(LEADERS).chain(pool.order(scores).into_iter().take(KIN));
    let keys: Vec<_> = rows.filter_map(|row| Some((row, index.lexicon.key(pool.terms[row]?)))).collect();
    for &(row, key) in &keys {
        let Some(stem) = DERIVING.iter().find_map(|ending| key.strip_suffix(ending)) else { continue };
        // The seeds come first. If one has such an ending, the class may be one of adjectives, as languages are.
        if pool.seeds.contains(&row) {
            return;
        }
        // The stem may have gained a letter, and the noun lost up to three.
        let is_source = |&(_, noun): &(usize, &str)| {
            let shared = stem.bytes().zip(noun.bytes()).take_while(|(a, b)| a == b).count();
            shared >= 3 && shared + 1 >= stem.len() && shared + 3 >= noun.len() && !noun.starts_with(key)
        };
        if keys.iter().any(is_source) {
            scores[row] -= OVERLAP;
        }
    }
}

/// `tweed jacket` holds a better member, and `wool` is held by several: neither is their sibling unless a list says so.
pub fn demote_overlaps(index: &Index, pool: &Pool, scores: &mut [f32]) {
    let (table, order) = (pool.table(View::Neighbours), pool.order(scores));
    let named = |row: usize| pool.terms[row].map(|term| (term, index.lexicon.name(term)));
    let leaders: Vec<_> =
        pool.seeds.clone().take(LEADERS).chain(order.iter().copied().take(LEADERS)).filter_map(named).collect();

    for (rank, row) in order.into_iter().enumerate() {
        let Some((_, name)) = named(row) else { continue };
        let is_apart =
            |other: u32| table.rows.get(row as u32).iter().all(|cell| table.features[cell.feature as usize] != other);
        let mut better = leaders.iter().take(pool.seeds.len().min(LEADERS) + rank);
        let holders = leaders.iter().filter(|&&(other, whole)| holds(whole, name) && is_apart(other));
        if better.any(|&(other, part)| holds(name, part) && is_apart(other)) || holders.count() > 2 {
            scores[row] -= OVERLAP;
        }
    }
}

/// Whether `part` is some of the words at one end of `whole`.
fn holds(whole: &str, part: &str) -> bool {
    let parts_words = |c: char| matches!(c, ' ' | '-' | '/') || is_cjk(c);
    whole.strip_prefix(part).is_some_and(|rest| rest.starts_with(parts_words))
        || whole.strip_suffix(part).is_some_and(|rest| rest.ends_with(parts_words))
}
