//! What marks a span as the term: its edges, its place in the tree and its own make-up.

use super::{bucket, emit, mix};
use crate::definitions::Span;
use crate::definitions::ranker::Choices;
use crate::definitions::words::{ModelWord, ModelWords};
use crate::syntax::{Relation, Tag};
use crate::text::flag;

/// Describes each candidate for the term ranker.
pub fn choices(words: &ModelWords, candidates: &[Span], choices: &mut Choices) {
    choices.reset(3 * words.len());
    for span in candidates {
        let head = words.head_of(span);
        let groups = [
            choices.shared_group(3 * span.start, |out| start(words, span.start, out)),
            choices.shared_group(3 * (span.end - 1) + 1, |out| end(words, span.end, out)),
            choices.shared_group(3 * head + 2, |out| paths(words, head, out)),
            choices.group(|out| whole(words, span, out)),
        ];
        choices.push(groups);
    }
}

pub fn start(words: &ModelWords, start: usize, out: &mut Vec<u32>) {
    let (first, [previous]) = (&words[start], words.before(start));
    let phrase = words.phrase_start(start);
    let [l1, l2, l3] = words.before_plainly(phrase);
    emit!(out, "first", first.lexeme.stem);
    emit!(out, "first kind", first.tag, first.relation, previous.tag);
    emit!(out, "first rarity", first.tag, first.lexeme.rarity, first.shape, start == 0);
    emit!(out, "first cluster", first.lexeme.cluster);
    emit!(out, "first case", first.lexeme.case, first.shape, start == 0);
    emit!(out, "l1 cluster", l1.lexeme.cluster);
    emit!(out, "l2 cluster", l1.gist, l2.lexeme.cluster);
    emit!(out, "first suffix", first.lexeme.suffix, first.tag);
    emit!(out, "previous", previous.lexeme.stem);
    emit!(out, "previous kind", previous.gist, previous.relation, usize::from(previous.head) >= start);
    emit!(
        out,
        "previous shape",
        previous.shape,
        first.shape,
        first.flags & flag::SPACE_BEFORE == 0 && first.shape as u8 <= 6 && previous.shape as u8 <= 6
    );
    emit!(out, "position", bucket(phrase), start - phrase);
    emit!(out, "l1", l1.lexeme.stem);
    emit!(out, "l1 article", l1.gist, previous.gist);
    emit!(out, "l2", l1.lexeme.stem, l2.lexeme.stem);
    emit!(out, "l2 gist", l1.gist, l2.gist);
    emit!(out, "l2 tag", l1.lexeme.stem, l2.tag);
    emit!(out, "l2 only", l1.gist, l2.lexeme.stem);
    emit!(out, "l3", l1.lexeme.stem, l2.lexeme.stem, l3.gist);
    emit!(out, "l3 only", l1.gist, l2.tag, l3.lexeme.stem);
}

pub fn end(words: &ModelWords, end: usize, out: &mut Vec<u32>) {
    let ([last], [next, second, third]) = (words.before(end), words.after(end));
    emit!(out, "last", last.lexeme.stem);
    emit!(out, "last kind", last.tag, last.relation, next.tag);
    emit!(out, "last rarity", last.tag, last.lexeme.rarity, last.shape);
    emit!(out, "last cluster", last.lexeme.cluster);
    emit!(out, "last suffix", last.lexeme.suffix);
    emit!(out, "next", next.lexeme.stem);
    emit!(out, "next kind", next.gist, next.relation, usize::from(last.head) >= end);
    emit!(out, "next shape", last.shape, next.shape, next.lexeme.rarity);
    emit!(out, "next two", next.gist, second.gist);
    emit!(out, "next three", next.gist, second.gist, third.gist);
    let [r1, r2, r3, r4] = words.after_plainly(words.phrase_end(end));
    emit!(out, "r1", r1.lexeme.stem);
    emit!(out, "r1 cluster", r1.lexeme.cluster);
    emit!(out, "r2 cluster", r1.gist, r2.lexeme.cluster);
    emit!(out, "r3 cluster", r1.gist, r2.gist, r3.lexeme.cluster);
    emit!(out, "r1 tag", r1.tag, r1.relation, r1.lexeme.suffix);
    emit!(out, "r2", r1.lexeme.stem, r2.lexeme.stem);
    emit!(out, "r2 gist", r1.gist, r2.gist);
    emit!(out, "r2 tag", r1.gist, r2.tag, r2.relation);
    emit!(out, "r3", r1.gist, r2.gist, r3.lexeme.stem);
    emit!(out, "r3 stems", r1.lexeme.stem, r2.lexeme.stem, r3.gist);
    emit!(out, "r3 gist", r1.gist, r2.gist, r3.gist);
    emit!(out, "r4", r1.gist, r2.gist, r3.gist, r4.gist);
}

/// The word that introduces a phrase: its preposition, particle, conjunction, determiner or relative pronoun.
pub fn marker(words: &ModelWords, head: usize) -> u32 {
    let introduces = |word: &&ModelWord| {
        matches!(word.relation, Relation::Case | Relation::Mark | Relation::Cc | Relation::Det) || word.tag == Tag::Pron
    };
    words.children(head).map(|child| &words[child]).find(introduces).map_or(0, |word| word.lexeme.stem)
}

/// Dependency paths of one and two steps from the term's head.
pub fn paths(words: &ModelWords, head: usize, out: &mut Vec<u32>) {
    let word = &words[head];
    let parent = usize::from(word.head);
    let governor = words.at(parent);
    let up = mix(word.relation as u32, u32::from(parent > head));
    let own_marker = marker(words, head);
    emit!(out, "up", up, word.tag);
    emit!(out, "up stem", up, governor.lexeme.stem);
    emit!(out, "up tag", up, governor.tag, governor.relation);
    emit!(out, "up marker", up, own_marker, governor.gist);
    emit!(out, "depth", word.depth.min(6));
    for child in words.children(head) {
        let ModelWord { relation, tag, lexeme, .. } = words[child];
        emit!(out, "down", relation, tag, child > head, marker(words, child));
        emit!(out, "down stem", relation, lexeme.stem);
    }
    for sibling in words.children(parent).filter(|&sibling| sibling != head) {
        let other = &words[sibling];
        emit!(out, "across", up, governor.tag, other.relation, other.gist, sibling > head);
    }
}

/// The features that depend on both edges.
pub fn whole(words: &ModelWords, span: &Span, out: &mut Vec<u32>) {
    let inside = &words[span.clone()];
    let ([l1, l2], [r1, r2]) = (words.before(words.phrase_start(span.start)), words.after(span.end));
    let loose_ends = inside.iter().filter(|word| !span.contains(&usize::from(word.head))).count();
    let has_clause = inside
        .iter()
        .any(|word| word.tag == Tag::Verb && !matches!(word.relation, Relation::Amod | Relation::Compound));
    let function_words = inside.iter().filter(|word| word.lexeme.rarity == 0).count();
    emit!(out, "clause inside", has_clause, function_words, span.len().min(3));
    emit!(out, "length", span.len(), loose_ends);
    emit!(out, "gists", inside.iter().fold(0, |hash, word| mix(hash, word.gist)));
    emit!(out, "shapes", inside.iter().fold(u32::from(span.start == 0), |hash, word| mix(hash, word.shape as u32 + 1)));
    emit!(out, "around", l1.gist, r1.gist);
    emit!(out, "around next", words.before::<1>(span.start)[0].gist, r1.gist);
    emit!(out, "around left", l1.gist, l2.gist, r1.gist);
    emit!(out, "around right", l1.gist, r1.gist, r2.gist);
}
