//! What marks a span as the words that define a given term.

use super::{bucket, emit, mix};
use crate::definitions::Span;
use crate::definitions::ranker::Choices;
use crate::definitions::words::{ModelWord, ModelWords, Shape};

/// Describes each candidate for the span ranker. A span has a near edge, which the linking words join to the term,
/// and a far edge.
pub fn choices(words: &ModelWords, term: &Span, candidates: &[Span], choices: &mut Choices) {
    choices.reset(3 * (words.len() + 1));
    let ([l1, l2], [r1, r2]) = (words.before(words.phrase_start(term.start)), words.after(words.phrase_end(term.end)));
    let relation = words[words.head_of(term)].relation;
    for span in candidates {
        let follows = span.start >= term.end;
        let (near, far) = if follows { (span.start, span.end) } else { (span.end, span.start) };
        let side = choices.shared_group(3 * usize::from(follows) + 2, |out| {
            emit!(out, "side left", follows, l1.lexeme.stem);
            emit!(out, "side left two", follows, l1.gist, l2.lexeme.stem);
            emit!(out, "side right", follows, r1.gist);
            emit!(out, "side right two", follows, r1.gist, r2.gist);
            emit!(out, "side around", follows, l1.gist, r1.gist);
            emit!(out, "side relation", follows, relation);
        });
        // A position is on one side of the term, so the keys of edges need not say which.
        let groups = [
            side,
            choices.shared_group(3 * near, |out| link(words, term, near, follows, out)),
            choices
                .shared_group(3 * far + 1, |out| edge(words, far, mix(2, follows.into()), mix(l1.gist, r1.gist), out)),
            choices.group(|out| whole(words, span, follows, out)),
        ];
        choices.push(groups);
    }
}

fn link(words: &ModelWords, term: &Span, near: usize, follows: bool, out: &mut Vec<u32>) {
    let between = if follows {
        words.phrase_end(term.end).min(near)..near
    } else {
        near..words.phrase_start(term.start).max(near)
    };
    let between = &words[between];
    emit!(out, "link", follows, between.iter().fold(0, |hash, word| mix(hash, word.lexeme.stem)));
    emit!(out, "link gists", follows, between.iter().fold(0, |hash, word| mix(hash, word.gist)));
    emit!(out, "link length", follows, bucket(between.len()), follows && near < words.phrase_end(term.end));
    for word in between {
        emit!(out, "link word", follows, word.gist);
    }
    edge(words, near, mix(1, follows.into()), bucket(between.len()), out);
}

/// The words on both sides of the boundary before `position`.
fn edge(words: &ModelWords, position: usize, role: u32, setting: u32, out: &mut Vec<u32>) {
    let ([b1, b2], [a1, a2, a3]) = (words.before(position), words.after(position));
    emit!(out, "edge before", role, b1.lexeme.stem);
    emit!(out, "edge after", role, a1.lexeme.stem);
    emit!(out, "edge both", role, b1.gist, a1.gist);
    emit!(out, "edge before two", role, b1.gist, b2.gist);
    emit!(out, "edge before stems", role, b1.gist, b2.lexeme.stem);
    emit!(out, "edge after two", role, a1.gist, a2.gist);
    emit!(out, "edge after stems", role, a1.gist, a2.lexeme.stem);
    emit!(out, "edge after three", role, a1.gist, a2.gist, a3.gist);
    emit!(out, "edge relations", role, b1.relation, a1.relation);
    emit!(out, "edge setting before", role, setting, b1.gist);
    emit!(out, "edge setting after", role, setting, a1.gist);
    let left = words[position..].iter().filter(|word| word.shape != Shape::Punctuation).take(5).count();
    emit!(out, "edge place", role, a1.open_brackets, bucket(left), position == 0);
}

fn whole(words: &ModelWords, span: &Span, follows: bool, out: &mut Vec<u32>) {
    let (first, last) = (&words[span.start], &words[span.end - 1]);
    let depth = i32::from(last.open_brackets - first.open_brackets) + last.nesting();
    let commas = last.commas - first.commas;
    let is_loose = |word: &&ModelWord| !span.contains(&usize::from(word.head)) && word.shape != Shape::Punctuation;
    let loose_ends = words[span.clone()].iter().filter(is_loose).take(3).count();
    let ([before], [after, second]) = (words.before(span.start), words.after(span.end));
    emit!(out, "span length", follows, bucket(span.len()));
    emit!(out, "span brackets", depth);
    emit!(out, "span loose ends", follows, loose_ends);
    emit!(out, "span commas", follows, commas.min(3), before.is_comma(), after.is_comma());
    emit!(out, "span around", follows, before.gist, after.gist, second.tag);
}
