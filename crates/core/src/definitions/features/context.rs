//! What the SVM sees of a candidate beside the patterns: the term itself, paths from it, and the whole sentence.

use super::term::{self, marker};
use super::{bucket, emit, mix};
use crate::definitions::Span;
use crate::definitions::words::{ModelWords, Shape};
use crate::syntax::{ROOT, Relation, Tag};

/// Rarer words say what a sentence is about, not whether it defines.
const MAX_BAG_RARITY: u8 = 4;

pub fn context(words: &ModelWords, span: &Span, definition: Option<&Span>, out: &mut Vec<u32>) {
    let head = words.head_of(span);
    term::start(words, span.start, out);
    term::end(words, span.end, out);
    term::paths(words, head, out);
    term::whole(words, span, out);
    let [l1] = words.before(words.phrase_start(span.start));
    let [r1, r2] = words.after_plainly(words.phrase_end(span.end));
    // The construction that the term stands in, coarsely enough to recur.
    let frame = mix(mix(words[head].relation as u32, u32::from(l1.lexeme.form == 0)), r1.gist);
    termhood(words, span, frame, out);
    if let Some(definition) = definition {
        gloss(words, span, definition, out);
    }
    predicate(words, span, head, frame, out);
    sentence(words, span, frame, out);
    let [e1, e2, e3, e4] = words.before(words.len());
    emit!(out, "ending", r1.gist, e1.gist, e2.gist, e3.gist);
    emit!(out, "long ending", r1.gist, r2.gist, e2.gist, e3.gist, e4.gist);
    emit!(out, "ending stem", r1.gist, e2.gist, e3.lexeme.stem);
}

/// For a term that the caller gives: adds a second copy of each feature, whose weight corrects that of the first.
pub fn given(features: &mut Vec<u32>) {
    for index in 0..features.len() {
        emit!(features, "given", features[index]);
    }
}

/// The words that would define the term, and how they are linked to it.
fn gloss(words: &ModelWords, term: &Span, definition: &Span, out: &mut Vec<u32>) {
    let follows = definition.start >= term.end;
    let between = if follows {
        words.phrase_end(term.end).min(definition.start)..definition.start
    } else {
        definition.end..words.phrase_start(term.start).max(definition.end)
    };
    let linking = words[between].iter().filter(|word| word.tag != Tag::Adv);
    let link = linking.clone().rev().take(3).fold(u32::from(follows), |hash, word| mix(hash, word.gist));
    let ([first, second], [last]) = (words.after_plainly(definition.start), words.before(definition.end));
    let head = words.head_of(definition);
    let top = &words[head];
    let rarest = words[term.clone()].iter().map(|word| word.lexeme.rarity).max().unwrap_or(0);
    let (shape, [previous]) = (words[term.end - 1].shape, words.before(term.start));
    emit!(out, "link", link);
    // "In physics, X or Y is a…" says what "X is a…" does, whatever stands around the subject.
    let verb =
        linking.clone().rev().find(|word| matches!(word.tag, Tag::Aux | Tag::Verb)).map_or(0, |word| word.lexeme.stem);
    let is_opening =
        !words[..term.start].iter().any(|word| matches!(word.tag, Tag::Verb | Tag::Aux | Tag::Sconj | Tag::Pron));
    let clause = mix(mix(verb, u32::from(is_opening)), u32::from(follows));
    emit!(out, "clause verb", clause);
    emit!(out, "clause first", clause, first.gist);
    emit!(out, "clause head", clause, top.lexeme.broad);
    emit!(out, "clause term", clause, shape, words[term.end - 1].lexeme.case);
    emit!(out, "clause rarest", clause, first.is_article(), rarest);
    emit!(out, "clause opening", clause, words[0].gist);
    emit!(out, "link first", link, first.gist);
    emit!(out, "link opening", link, first.gist, second.gist);
    emit!(out, "link size", link, bucket(definition.len()));
    emit!(out, "link head", link, top.tag, top.shape);
    emit!(out, "link rarest", link, first.tag, rarest / 2);
    emit!(out, "link shape", link, first.tag, shape, term.len().min(3));
    emit!(out, "link article", link, first.gist, if previous.is_article() { previous.lexeme.stem } else { 0 });
    emit!(out, "link relation", link, words[words.head_of(term)].relation, top.relation);
    emit!(out, "gloss size", follows, bucket(definition.len()));
    emit!(out, "gloss head", top.lexeme.stem);
    emit!(out, "gloss head cluster", top.lexeme.cluster);
    emit!(out, "link head cluster", link, top.lexeme.broad);
    emit!(out, "link term cluster", link, words[term.end - 1].lexeme.broad);
    emit!(out, "gloss and term", top.lexeme.broad, words[term.end - 1].lexeme.broad);
    emit!(out, "gloss head kind", top.tag, top.lexeme.suffix);
    emit!(out, "gloss head rarity", top.tag, top.lexeme.rarity, rarest / 2);
    emit!(out, "gloss last", follows, last.lexeme.stem);
    emit!(out, "gloss repeats head", top.lexeme.stem == words[term.end - 1].lexeme.stem);
    emit!(out, "gloss share", 4 * definition.len() / words.len());
    for child in words.children(head).filter(|child| definition.contains(child)) {
        emit!(out, "gloss child", top.tag, words[child].relation, marker(words, child));
        if words[child].relation == Relation::Amod {
            emit!(out, "gloss modifier", words[child].lexeme.stem);
            emit!(out, "gloss modifier cluster", words[child].lexeme.cluster);
        }
    }
    for word in words[definition.clone()].iter().filter(|word| word.lexeme.rarity <= 3 || word.tag == Tag::Propn) {
        emit!(out, "gloss bag", if word.tag == Tag::Propn { 1 } else { word.lexeme.stem });
    }
    for word in linking {
        emit!(out, "link bag", follows, word.gist);
    }
}

/// Whether the span looks like a term of art.
fn termhood(words: &ModelWords, span: &Span, frame: u32, out: &mut Vec<u32>) {
    let (inside, [previous]) = (&words[span.clone()], words.before(span.start));
    let rarest = inside.iter().map(|word| word.lexeme.rarity).max().unwrap_or(0);
    let ([last], length) = (words.before(span.end), span.len().min(4));
    let is_plural = last.lexeme.form != last.lexeme.stem && last.shape == Shape::Lower;
    emit!(out, "rarest", rarest, length);
    emit!(out, "frame rarest", frame, rarest);
    emit!(out, "frame cluster", frame, last.lexeme.broad);
    emit!(out, "frame case", frame, last.lexeme.case);
    emit!(out, "article cluster", previous.gist, last.lexeme.cluster);
    emit!(out, "frame length", frame, length);
    emit!(out, "frame kind", frame, last.tag, last.shape);
    emit!(out, "frame article", frame, previous.gist, is_plural);
    emit!(out, "article rarest", previous.gist, rarest, length.min(2));
    emit!(out, "bare head", previous.gist, last.lexeme.stem, length.min(2));
    emit!(out, "term", inside.iter().fold(0, |hash, word| mix(hash, word.lexeme.stem)));
    for word in inside {
        emit!(out, "inside", word.lexeme.stem);
    }
    let recurs = words.iter().filter(|word| word.lexeme.stem == last.lexeme.stem).count() > 1;
    emit!(out, "recurs", recurs, length.min(2));
}

/// What is said of the term: paths of two and three steps, through its governor and through its own dependents.
fn predicate(words: &ModelWords, span: &Span, head: usize, frame: u32, out: &mut Vec<u32>) {
    let (up, parent) = (words[head].relation, usize::from(words[head].head));
    let governor = words.at(parent);
    let grand = words.at(usize::from(governor.head));
    emit!(out, "governor suffix", up, governor.tag, governor.lexeme.suffix);
    emit!(out, "governor cluster", up, governor.lexeme.cluster);
    emit!(out, "governor rarity", up, governor.tag, governor.lexeme.rarity);
    emit!(out, "up twice", up, governor.gist, governor.relation, grand.gist);
    let dependents = words.children(head).filter(|child| !span.contains(child)).map(|child| (0, child));
    let siblings = words.children(parent).filter(|child| !span.contains(child)).map(|child| (up as u32 + 1, child));
    let mut valency = 0;
    for (route, position) in dependents.chain(siblings).filter(|&(_, position)| words[position].tag != Tag::Punct) {
        let word = &words[position];
        let step = mix(mix(route, word.relation as u32), u32::from(position > head));
        emit!(out, "step", step, word.lexeme.stem);
        emit!(out, "step marker", step, word.tag, marker(words, position));
        emit!(out, "step governor", step, governor.lexeme.stem, marker(words, position));
        emit!(out, "frame step", frame, step, word.tag);
        for below in words.children(position).filter(|&below| words[below].tag != Tag::Punct) {
            emit!(out, "two steps", step, words[below].relation, words[below].gist);
        }
        valency = mix(valency, step);
    }
    emit!(out, "valency", valency);
}

fn sentence(words: &ModelWords, span: &Span, frame: u32, out: &mut Vec<u32>) {
    emit!(out, "words after", frame, bucket(words.len() - span.end));
    emit!(out, "words before", frame, bucket(span.start));
    emit!(out, "opening", words[0].lexeme.stem, words.at(1).gist);
    emit!(out, "opening word", words[0].lexeme.stem);
    emit!(out, "closing", words[words.len() - 1].gist);
    for (position, word) in words.iter().enumerate().filter(|(position, _)| !span.contains(position)) {
        let is_after = position > span.start;
        if word.lexeme.rarity <= MAX_BAG_RARITY {
            emit!(out, "bag", word.lexeme.stem);
        }
        if word.lexeme.rarity > 1 {
            emit!(out, "cluster bag", word.lexeme.cluster);
        }
        if word.lexeme.rarity <= 2 && !word.is_nominal() {
            emit!(out, "side bag", is_after, word.lexeme.stem, word.relation);
        }
        if matches!(
            word.relation,
            Relation::Acl | Relation::AclRelcl | Relation::Advcl | Relation::Ccomp | Relation::Appos
        ) {
            emit!(out, "clause", is_after, word.relation, marker(words, position));
            emit!(out, "frame clause", frame, is_after, word.relation);
        }
        if word.tag == Tag::Propn || word.tag == Tag::Num {
            emit!(out, "particular", is_after, word.tag);
        }
        if word.head == ROOT {
            emit!(out, "root", is_after, word.tag, word.lexeme.suffix);
        }
    }
}
