//! Aligns each defined term with its sentence's mentions, so that it has the same bounds as in the index.

use super::request::{Request, Verdicts};
use super::{Span, overlap};
use crate::syntax::{Analyser, Sentence, Tag, Tagged};
use crate::terms::{
    Abbreviation, Analysis, Mention, Role, Setting, Standing, Support, Word, Words, find_abbreviations, find_mentions,
};

/// The sentences that have a defined term.
#[derive(Default)]
pub(super) struct Sentences {
    /// In the batch: ascending.
    numbers: Vec<usize>,
    tagged: Tagged,
}

impl Sentences {
    pub fn push(&mut self, number: usize, sentence: &Sentence) {
        self.numbers.push(number);
        self.tagged.items.extend(sentence.tagged());
        self.tagged.close();
    }
}

/// Fills in every term of the verdicts. One that the caller gave keeps its bounds.
pub(super) fn complete(verdicts: &mut Verdicts, parts: Vec<Sentences>, request: &Request, analyser: &Analyser) {
    let numbers: Vec<usize> = parts.iter().flat_map(|part| &part.numbers).copied().collect();
    let tagged = Tagged::concat(parts.into_iter().map(|part| part.tagged).collect());
    let (analysis, mut mentions) = (Analysis::new(&request.tokens, analyser, &tagged), Vec::new());
    let found = verdicts.found.iter_mut().map(|it| {
        (it.sentence, &mut it.term, Some(&it.definition).filter(|_| !request.terms.contains_key(&it.sentence)))
    });
    for (sentence, term, definition) in found.chain(verdicts.stated.iter_mut().map(|(at, term)| (*at, term, None))) {
        let Ok(number) = numbers.binary_search(&sentence) else { continue };
        let (words, mut span) = (analysis.sentence(number), analysis.words_of(number, &term.span));
        let pairs = find_abbreviations(words, &analysis.spellings);
        if let Some(definition) = definition {
            span = nearest_mention(words, span, &analysis.words_of(number, definition), &pairs, &mut mentions);
            term.span = analysis.tokens_of(number, &span);
        }
        let alias = pairs.iter().find_map(|pair| other_form(pair, &span, words));
        term.alias = alias.map(|alias| analysis.tokens_of(number, alias));
        term.tags = words.get(span).unwrap_or_default().iter().map(|word| word.tag()).collect();
    }
}

/// `term` if it is a mention. Otherwise the nearest one outside the defining words: `term` less its leading function
/// words, or a longer name that `term` was cut from.
fn nearest_mention(
    words: Words,
    term: Span,
    definition: &Span,
    pairs: &[Abbreviation],
    mentions: &mut Vec<Mention>,
) -> Span {
    // The letters of an abbreviation show where its long form starts.
    let is_cut = |long: &&Span| long.start <= term.start && long.end == term.end && !overlap(long, definition);
    if let Some(long) = pairs.iter().map(|pair| &pair.long).find(is_cut) {
        return long.clone();
    }
    find_mentions(words, Setting::Within, mentions);
    mentions.extend(pairs.iter().flat_map(Abbreviation::mentions));
    let shared = |span: &Span| span.end.min(term.end).saturating_sub(span.start.max(term.start));
    let is_tied = |at: usize| !words.at(at).is_spaced() && !words.at(at).shape().is_cjk();
    // "where P" and "Such lighting" start with what is no part of a term.
    let is_lead = |word: &Word| !word.shape().is_cjk() && (word.role().is_grammatical() || word.tag() == Tag::Num);
    // "Iron" is no term of "Iron(III) oxide", but `DNS` is one of "DNS(Domain Name System)".
    let is_inset = |at: usize| is_tied(at) && words.role(at) == Role::Open;
    let is_before_inset = is_inset(term.end) && !pairs.iter().any(|pair| pair.short == term || pair.long == term);
    let closes = |back: usize| words.role(term.start.wrapping_sub(back)) == Role::Close;
    let is_after_inset = closes(1) || is_tied(term.start) && closes(2);
    let holds_term =
        |it: &&Mention| it.standing.has(Standing::WHOLE) && shared(&it.words) == term.len() && it.words != term;
    if (is_before_inset || is_after_inset)
        && let Some(whole) = mentions.iter().filter(holds_term).find(|it| !overlap(&it.words, definition))
    {
        return whole.words.clone();
    }
    let is_near = |span: &&Span| match (span.start < term.start, term.end < span.end) {
        (false, false) => span.end == term.end && words[term.start..span.start].iter().all(is_lead),
        (before, after) => {
            shared(span) == term.len() && (!before || is_tied(term.start)) && (!after || is_tied(term.end))
        }
    };
    let spans = mentions
        .iter()
        .filter(|it| it.support > Support::Echo || it.words == term && it.standing.has(Standing::CLOSES));
    let near = spans.map(|it| &it.words).filter(|span| !overlap(span, definition)).filter(is_near);
    near.min_by_key(|span| span.len().abs_diff(term.len())).unwrap_or(&term).clone()
}

fn other_form<'a>(Abbreviation { short, long }: &'a Abbreviation, term: &Span, words: Words) -> Option<&'a Span> {
    // Where a Japanese or Chinese name starts is a guess, which the term overrules.
    let is_long = long.end == term.end && (long.start == term.start || words[long.start].shape().is_cjk());
    if short == term { Some(long) } else { is_long.then_some(short) }
}
