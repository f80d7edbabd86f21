//! Definitions that need the sentence before or after their term's, and those that only point elsewhere.

use super::Span;
use super::candidates::{self, is_demonstrative};
use super::features::{hash, hashes};
use super::lexicon::Lexeme;
use super::model::Model;
use super::reader::{Cursor, MAX_TOKENS, Reader};
use super::request::{Found, Named, Request};
use super::words::{ModelWord, ModelWords, Shape};
use super::workspace::Workspace;
use super::{extent, hypernym::hypernym};
use crate::learn::logistic;
use crate::syntax::{Relation, Tag};
use crate::text::flag;

/// The score of "This is called X". It is fixed, because a model sees only that sentence, in which nothing defines X.
const NAMED_SCORE: f32 = 0.8;
/// A phrase with more nouns, adjectives and verbs than this is a description, and no mere pointer.
const MAX_POINTER_WORDS: usize = 2;
/// The sentence before must be this long to serve as a definition.
const MIN_ANTECEDENT_TOKENS: usize = 5;
/// From this rarity, a word is likelier a new name than a common noun.
const UNFAMILIAR: u8 = 6;

/// Words that pick a thing out by its place in the text.
const PLACES: &[u32] = &hashes!(
    "first" "second" "third" "fourth" "fifth" "last" "final" "next" "previous" "preceding" "former" "latter" "following"
    "above" "below" "foregoing" "aforementioned" "same" "other" "another"
);
/// The stems of the verbs that give a name.
const NAMING: &[u32] = &hashes!(
    "called" "call" "known" "refer" "referred" "称" "称为" "称作" "叫" "叫做" "叫作" "呼ぶ" "呼ば" "呼び" "いう" "いい" "言う" "言い"
);
/// What stands between such a verb and the name.
const LINKS: &[u32] = &hashes!("as" "为" "作" "做" "と");
/// The pronouns and verbs with which a sentence goes on to explain what the last one named.
const PRONOUNS: [&str; 2] = ["It", "They"];
const EXPLAINING: [&str; 5] = ["is", "are", "means", "refers", "refer"];

/// Where some defining words send the reader.
#[derive(PartialEq, Eq)]
enum Pointer {
    /// "this mass"
    Back,
    /// "the first argument", "all of the above"
    Elsewhere,
}

fn is_place(word: &ModelWord) -> bool {
    PLACES.contains(&word.lexeme.form)
}

fn points_back(word: &ModelWord) -> bool {
    is_demonstrative(word) || word.lexeme.form == const { hash("such") }
}

fn is_naming(word: &ModelWord) -> bool {
    NAMING.contains(&word.lexeme.stem)
}

fn is_content(word: &&ModelWord) -> bool {
    let is_open = word.is_nominal() || matches!(word.tag, Tag::Adj | Tag::Verb | Tag::Num);
    is_open && !is_place(word) && !points_back(word)
}

fn pointer(phrase: &[ModelWord]) -> Option<Pointer> {
    let content = phrase.iter().filter(is_content).count();
    if content > MAX_POINTER_WORDS {
        return None;
    }
    let opening = phrase.iter().take_while(|word| !is_content(word));
    if opening.clone().any(points_back) {
        return Some(Pointer::Back);
    }
    // "a third party" is a kind of party, and "the last day of March" says which day.
    let is_indefinite = phrase.first().is_some_and(|word| word.lexeme.stem == const { hash("a") });
    let is_bare = phrase.iter().skip_while(|word| !is_content(word)).all(|word| is_content(&word) || is_place(word));
    let has_place =
        phrase.iter().any(is_place) && !phrase.iter().any(|word| is_content(&word) && word.tag == Tag::Verb);
    (has_place && is_bare && !is_indefinite).then_some(Pointer::Elsewhere)
}

fn ends_phrase(words: &ModelWords, term: &Span) -> bool {
    let next = words.at(words.phrase_end(term.end));
    next.shape == Shape::Punctuation || next.tag == Tag::Cconj
}

/// The name alone, where a candidate starts with the noun of "call this process osmosis".
fn after_pointer(words: &ModelWords, term: Span) -> Span {
    let ([before], first) = (words.before(term.start), &words[term.start]);
    let is_pointed_at =
        points_back(before) && term.len() > 1 && first.is_nominal() && !candidates::modifies_noun(first);
    term.start + usize::from(is_pointed_at)..term.end
}

/// Whether all that the sentence does is to give this name to "this" or "this mass".
fn names_antecedent(words: &ModelWords, term: &Span) -> bool {
    let lead = &words[..words.phrase_start(term.start)];
    let (Some(pointer), Some(last)) = (lead.iter().position(points_back), lead.last()) else { return false };
    let is_link = |word: &ModelWord| LINKS.contains(&word.lexeme.form);
    let is_frame = |word: &&ModelWord| is_naming(word) || is_link(word) || word.lexeme.form == const { hash("被") };
    let said = |part: &[ModelWord]| part.iter().filter(|word| !is_frame(word)).filter(is_content).count();
    let has_verb = lead.iter().any(|word| word.tag == Tag::Verb && word.relation != Relation::Amod && !is_frame(&word));
    let is_named = match lead.iter().position(is_naming) {
        // "We call this drift" has a subject, as the order "Call this function" has not.
        Some(verb) if verb < pointer && !is_link(last) => {
            let [subject] = words.before_plainly(verb);
            // In "We call this function", the noun is what is called.
            let is_object =
                pointer + 1 == term.start && term.len() == 1 && words[term.start].lexeme.rarity < UNFAMILIAR;
            (subject.tag == Tag::Pron || subject.is_nominal())
                && (!is_object || candidates::stress(words, term) != 0)
                && words[term.start].flags & flag::CODE == 0
                && ends_phrase(words, term)
        }
        Some(_) => (is_naming(last) || is_link(last)) && ends_phrase(words, term),
        None => {
            let [link, verb] = words.after(words.phrase_end(term.end));
            link.shape == Shape::Hiragana && is_link(link) && is_naming(verb) && verb.depth == 0
        }
    };
    // "This function is called once" has no name in it.
    let is_name = words[term.clone()].iter().any(|word| word.is_nominal() || word.tag == Tag::Verb);
    is_named && is_name && !has_verb && said(&lead[..pointer]) <= 1 && said(&lead[pointer..]) <= MAX_POINTER_WORDS + 1
}

/// Whether the sentence ends by bringing in this term, as "Another idea is entropy" does.
fn ends_with_new(words: &ModelWords, term: &Span) -> bool {
    let ([adjacent], [lead]) = (words.before(term.start), words.before(words.phrase_start(term.start)));
    let is_predicate = lead.lexeme.stem == const { hash("is") } && adjacent.lexeme.stem != const { hash("a") };
    let is_named = is_naming(lead) || LINKS.contains(&lead.lexeme.form) && words.iter().any(is_naming);
    words[words.phrase_end(term.end)..].iter().all(|word| word.shape == Shape::Punctuation)
        && words[term.end - 1].is_nominal()
        && (is_predicate || is_named || candidates::stress(words, term) != 0)
}

/// A sentence of running text, with the cursor on it.
pub struct InContext<'a, F> {
    pub model: &'a Model,
    pub reader: &'a Reader<'a, F>,
    pub request: &'a Request,
    pub sentence: usize,
    pub cursor: &'a mut Cursor,
    pub workspace: &'a mut Workspace,
}

impl<F: Fn(&str) -> Lexeme> InContext<'_, F> {
    /// Resolves or drops those of the sentence's definitions that point elsewhere. If it has none, its neighbours may
    /// give it one.
    pub fn complete(mut self, found: Vec<Found>) -> Vec<Found> {
        let resolved: Vec<Found> = found.into_iter().filter_map(|found| self.resolve(found)).collect();
        if resolved.is_empty() { Vec::from_iter(self.named()) } else { resolved }
    }

    /// The tokens of an adjacent sentence, if it is of the same block.
    fn neighbour(&self, sentence: usize) -> Option<Span> {
        let later = sentence.max(self.sentence);
        let is_inside = (1..self.request.tokens.sentence_count()).contains(&later);
        let is_joined = is_inside && self.request.runs_on.as_ref()?.get(later) == Some(&true);
        is_joined.then(|| self.request.tokens.sentence(sentence)).filter(|tokens| tokens.len() <= MAX_TOKENS)
    }

    /// The sentence before, unless it is a question.
    fn antecedent(&self) -> Option<Span> {
        let tokens = self.neighbour(self.sentence.checked_sub(1)?)?;
        (tokens.len() >= MIN_ANTECEDENT_TOKENS && self.request.tokens.word(tokens.end - 1) != "?").then_some(tokens)
    }

    /// The sentence after, if its subject is a pronoun.
    fn sequel(&self) -> Option<Span> {
        let tokens = self.neighbour(self.sentence + 1)?;
        let is_pronoun = |word: &str| PRONOUNS.iter().any(|pronoun| pronoun.eq_ignore_ascii_case(word));
        (tokens.len() > 2 && is_pronoun(self.request.tokens.word(tokens.start))).then_some(tokens)
    }

    fn has_explanation(&self) -> bool {
        self.sequel().is_some_and(|tokens| EXPLAINING.contains(&self.request.tokens.word(tokens.start + 1)))
    }

    fn resolve(&mut self, found: Found) -> Option<Found> {
        let (term, defining) = (self.cursor.words_of(&found.term.span)?, self.cursor.words_of(&found.definition)?);
        let words = &self.cursor.words;
        let phrase = &words[defining.clone()];
        match pointer(phrase) {
            Some(Pointer::Back) if defining.start < term.start && names_antecedent(words, &term) => {
                let score = found.score.max(NAMED_SCORE);
                self.antecedent().map(|definition| Found { definition, score, hypernym: None, ..found })
            }
            Some(_) => self.explained(&term, found.score),
            None => {
                // "An enzyme is a protein. It speeds up a reaction."
                let is_kind_alone = phrase[0].is_article()
                    && phrase.iter().filter(is_content).count() == 1
                    && words[defining.end..].iter().all(|word| word.shape == Shape::Punctuation);
                let end = self.sequel().filter(|_| is_kind_alone).map_or(found.definition.end, |tokens| tokens.end);
                Some(Found { definition: found.definition.start..end, ..found })
            }
        }
    }

    /// The term that the sentence only names, with the neighbour that describes it.
    fn named(&mut self) -> Option<Found> {
        let words = &self.cursor.words;
        let may_name = words.iter().take(5).any(points_back) && words.iter().any(is_naming);
        let antecedent = self.antecedent().filter(|_| may_name && NAMED_SCORE >= self.request.threshold);
        if antecedent.is_none() && !self.has_explanation() {
            return None;
        }
        self.reader.parse(self.cursor);
        self.model.mark(&mut self.cursor.words, self.workspace);
        let words = &self.cursor.words;
        let terms = self.workspace.shortlist(words, &self.model.rankers);
        let mut terms = terms.into_iter().map(|(term, _)| after_pointer(words, term));
        if let Some(definition) = antecedent
            && let Some(term) = terms.clone().find(|term| names_antecedent(words, term))
        {
            let term = Named::new(self.cursor.tokens_of(&term));
            return Some(Found { sentence: self.sentence, score: NAMED_SCORE, term, definition, hypernym: None });
        }
        let term = terms.find(|term| ends_with_new(words, term))?;
        self.explained(&term, 0.0)
    }

    /// The next sentence's definition of a term, as the model judges it with the term in place of its pronoun.
    /// It scores at least what the term's own sentence has `earned`.
    fn explained(&mut self, term: &Span, earned: f32) -> Option<Found> {
        if !self.has_explanation() {
            return None;
        }
        let (mut next, subject) = (Cursor::default(), 0..1);
        self.reader.segment(self.sentence + 1, None, std::iter::empty(), &mut next);
        self.reader.parse(&mut next);
        // "It is easy to see" has no antecedent.
        if next.words.after_plainly(2).map(|word| word.tag) == [Tag::Adj] {
            return None;
        }
        next.words.put_subject(self.cursor.words[term.end - 1].lexeme);
        self.model.mark(&mut next.words, self.workspace);
        let score = logistic(self.model.term_odds(&next.words, &subject, false, self.workspace)).max(earned);
        let defining = self.workspace.defining_words(&next.words, &subject, &self.model.rankers)?;
        let hypernym = hypernym(&next.words, &defining).map(|span| next.tokens_of(&span));
        let defining = extent::whole(&next.words, &subject, defining);
        (score >= self.request.threshold && pointer(&next.words[defining.clone()]).is_none()).then(|| Found {
            sentence: self.sentence,
            score,
            term: Named::new(self.cursor.tokens_of(term)),
            definition: next.tokens_of(&defining),
            hypernym,
        })
    }
}
