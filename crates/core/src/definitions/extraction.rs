//! Judging a batch of sentences.

use rayon::prelude::*;

use super::gate::Bound;
use super::hypernym::hypernym;
use super::lexicon::Lexeme;
use super::model::Model;
use super::neighbours::InContext;
use super::reader::{Cursor, Reader, is_judged};
use super::request::{Found, Named, Request, Verdicts};
use super::scoring::Screened;
use super::workspace::Workspace;
use super::{Span, extent, naming, overlap};
use crate::syntax::{Analyser, Tagged};
use crate::{Control, Result};

/// Sentences in one task of the thread pool.
pub const CHUNK: usize = 128;

impl Model {
    /// Scores every sentence and finds the definitions. `tagged` spares the tagging, if `analyser` has done it before.
    pub fn judge(
        &self,
        analyser: &Analyser,
        request: &Request,
        tagged: Option<&Tagged>,
        control: &Control,
    ) -> Result<Verdicts> {
        let reader = Reader::new(analyser, &request.tokens, |word| self.lexicon.lexeme(word)).reusing(tagged);
        let sentences = (0..request.tokens.sentence_count()).into_par_iter().chunks(CHUNK);
        let chunks = sentences.map_init(<(Vec<Cursor>, Workspace)>::default, |(cursors, workspace), sentences| {
            let (mut verdicts, mut naming) = (Verdicts::default(), naming::Sentences::default());
            cursors.resize_with(sentences.len(), Cursor::default);
            let bounds = self.screen(&reader, request, &sentences, cursors, workspace);
            for ((sentence, cursor), Bound { cap, estimate }) in sentences.into_iter().zip(cursors).zip(bounds) {
                let before = verdicts.found.len();
                let is_judged = is_judged(&request.tokens, sentence);
                let best = (is_judged && cap >= request.floor).then(|| {
                    reader.parse(cursor);
                    self.judge_sentence(request, sentence, cap, cursor, workspace, &mut verdicts.found)
                });
                verdicts.scores.push(best.unwrap_or(estimate.min(cap)));
                if request.runs_on.is_some() && is_judged {
                    let passage = InContext { model: self, reader: &reader, request, sentence, cursor, workspace };
                    let whole = passage.complete(verdicts.found.split_off(before));
                    verdicts.found.extend(whole);
                }
                let stated = request.stated.get(&sentence);
                if verdicts.found.len() == before && stated.is_some() {
                    reader.segment(sentence, request.parses.get(&sentence), std::iter::empty(), cursor);
                    reader.tag(cursor);
                }
                if verdicts.found.len() > before || stated.is_some() {
                    naming.push(sentence, &cursor.sentence);
                    verdicts.stated.extend(stated.map(|term| (sentence, Named::new(term.clone()))));
                }
            }
            control.check().map(|()| (verdicts, naming))
        });
        let (mut all, mut naming) = (Verdicts::default(), Vec::new());
        for (chunk, sentences) in chunks.collect::<Result<Vec<_>>>()? {
            all.scores.extend(chunk.scores);
            all.found.extend(chunk.found);
            all.stated.extend(chunk.stated);
            naming.push(sentences);
        }
        naming::complete(&mut all, naming, request, analyser);
        Ok(all)
    }

    /// Moves a cursor to each sentence and bounds its score, by the gate and then, all together, by the network.
    fn screen(
        &self,
        reader: &Reader<impl Fn(&str) -> Lexeme>,
        request: &Request,
        sentences: &[usize],
        cursors: &mut [Cursor],
        workspace: &mut Workspace,
    ) -> Vec<Bound> {
        let gate_of = |sentence| self.gate.as_ref().filter(|_| !request.terms.contains_key(&sentence));
        let gate = |(&sentence, cursor): (&usize, &mut Cursor)| {
            if !is_judged(&request.tokens, sentence) {
                return Bound::NOTHING;
            }
            let given = request.terms.get(&sentence);
            let cuts = given.into_iter().flat_map(|term| [term.start, term.end]);
            reader.segment(sentence, request.parses.get(&sentence), cuts, cursor);
            gate_of(sentence).map_or(Bound::ANYTHING, |gate| gate.bound(&cursor.words, &mut workspace.features))
        };
        let mut bounds: Vec<Bound> = sentences.iter().zip(&mut *cursors).map(gate).collect();
        let mut passed = Vec::new();
        for ((&sentence, cursor), bound) in sentences.iter().zip(cursors).zip(&mut bounds) {
            if self.blend.is_some() && is_judged(&request.tokens, sentence) && bound.cap >= request.floor {
                reader.tag(cursor);
                let exits = gate_of(sentence).map_or(&[][..], |gate| &gate.exits);
                passed.push(Screened { words: &mut cursor.words, bound, exits });
            }
        }
        self.screen_tagged(&mut passed, request.floor, workspace);
        bounds
    }

    /// Adds the definitions of a parsed sentence to `found`, and gives its score.
    fn judge_sentence(
        &self,
        request: &Request,
        sentence: usize,
        cap: f32,
        cursor: &Cursor,
        workspace: &mut Workspace,
        found: &mut Vec<Found>,
    ) -> f32 {
        let words = &cursor.words;
        let terms = match request.terms.get(&sentence) {
            Some(term) => Vec::from_iter(cursor.words_of(term).map(|term| self.given_term(words, term, workspace))),
            None => self.terms(words, workspace),
        };
        let mut best = 0.0_f32;
        let mut explained: Vec<Span> = Vec::new();
        for (term, score) in terms {
            let score = score.min(cap);
            if score >= request.threshold {
                let Some(definition) = workspace.defining_words(words, &term, &self.rankers) else { continue };
                // A second name for the same words, or a phrase within them, is not another definition.
                if explained.iter().any(|span| overlap(span, &term) || overlap(span, &definition)) {
                    continue;
                }
                let hypernym = hypernym(words, &definition).map(|span| cursor.tokens_of(&span));
                let definition = extent::whole(words, &term, definition);
                let (term_tokens, defining_tokens) = (cursor.tokens_of(&term), cursor.tokens_of(&definition));
                found.push(Found {
                    sentence,
                    score,
                    term: Named::new(term_tokens),
                    definition: defining_tokens,
                    hypernym,
                });
                explained.extend([term, definition]);
            }
            best = best.max(score);
        }
        best
    }
}
