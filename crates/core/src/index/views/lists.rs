//! Lists of terms: in running text, and in the structure of a page.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::labels::list_label;
use super::sentence::Sentence;
use crate::index::grammar::Role;
use crate::index::lexicon::Lexicon;
use crate::index::polling::Polling;
use crate::index::rows::Rows;
use crate::index::text::{Block, Text};
use crate::{Control, Result};

/// Commas alone also join a town to its county and country, so they must join this many.
const MIN_COMMA_ITEMS: usize = 4;
/// Bare lines with no markup are a list from this many on.
const MIN_LINES: usize = 4;
/// A list of up to this many items counts each time it is seen.
const MAX_REPEATED: usize = 3;
/// Blocks are shared among threads this many at a time.
const CHUNK: usize = 4096;

/// The distinct lists of a corpus: a navigation box on a thousand pages counts once.
pub struct Lists {
    /// By list: its terms, in order.
    pub items: Rows<u32>,
    /// By list: the term that the text calls its items, or 0.
    pub labels: Vec<u32>,
    /// By term: the lists that hold it, each with its place there.
    pub places: Rows<[u32; 2]>,
}

/// Terms, and the label or 0.
type List = (Vec<u32>, u32);

impl Lists {
    pub fn find(text: &Text, lexicon: &Lexicon, control: &Control) -> Result<Self> {
        control.begin("finding lists", text.blocks.len())?;
        let in_blocks = |blocks: Vec<usize>| {
            let mut lists = Vec::new();
            let all = blocks.iter().map(|&block| &text.units[text.block_range(block)]);
            for units in all.flat_map(|units| units.split(|unit| unit.is_boundary())) {
                let sentence = Sentence { lexicon, units };
                in_sentence(sentence, |items, span| {
                    lists.push((items.iter().map(|&at| sentence.term(at)).collect(), list_label(sentence, span)));
                });
            }
            control.advance(blocks.len()).map(|()| lists)
        };
        let in_text =
            || (0..text.blocks.len()).into_par_iter().chunks(CHUNK).map(in_blocks).collect::<Result<Vec<_>>>();
        let (in_text, in_structure) = rayon::join(in_text, || in_structure(text, lexicon, control));
        let (in_text, in_structure, mut seen) = (in_text?, in_structure?, FxHashSet::default());
        let (mut items, mut labels) = (Rows::default(), Vec::new());
        in_text.iter().flatten().chain(&in_structure).for_each_polling(control, |(terms, label)| {
            // That two terms are often paired says much; that a long list is often copied says nothing.
            if terms.len() <= MAX_REPEATED || seen.insert(terms) {
                items.push(terms.iter().copied());
                labels.push(*label);
            }
        })?;
        let places = |list| (0..).zip(items.get(list)).map(move |(place, &term)| (term, [list, place]));
        let places = Rows::group(lexicon.terms.len(), || (0..items.count() as u32).flat_map(places), control)?;
        Ok(Self { items, labels, places })
    }
}

/// Calls `found` with the positions of each list's items, and those of the whole list.
pub fn in_sentence(sentence: Sentence, mut found: impl FnMut(&[usize], Range<usize>)) {
    let (mut at, mut chunks, mut items) = (0, Vec::new(), Vec::new());
    while at < sentence.units.len() {
        let first = sentence.chunk(at);
        at = first.end + usize::from(first.is_empty());
        if first.is_empty() {
            continue;
        }
        chunks.clear();
        chunks.push(first);
        let (mut least, mut is_closed) = (MIN_COMMA_ITEMS, false);
        while let Some((next, roles)) = next_chunk(sentence, chunks[chunks.len() - 1].end) {
            let has = |role| roles.contains(&role);
            if is_closed && (has(Role::Comma) || !has(Role::Conjunction)) || least == 2 && roles == [Role::Comma; 2] {
                break;
            }
            is_closed = has(Role::Conjunction);
            least = least.min(if !has(Role::Comma) {
                2
            } else if is_closed {
                3
            } else {
                MIN_COMMA_ITEMS
            });
            chunks.push(next);
        }
        let [.., before_last, last] = &chunks[..] else { continue };
        at = last.start;
        if !is_closed && matches!(sentence.key(last.end + 1), "etc" | "and" | "or") {
            least = least.min(3);
        }
        items.clear();
        items.extend(chunks[..chunks.len() - 1].iter().map(|chunk| chunk.end - 1));
        let fits = |&at: &usize| sentence.is_name(at) == sentence.is_name(before_last.end - 1);
        items.push(
            last.clone()
                .find(|at| fits(at) && (sentence.is_name(*at) || sentence.is_head(*at)))
                .unwrap_or(last.end - 1),
        );
        keep_alike(sentence, &mut items);
        if items.len() >= least {
            found(&items, chunks[0].start..last.end);
        }
    }
}

/// The chunk that separators join to one that ends here, and the first and last of those separators.
fn next_chunk(sentence: Sentence, end: usize) -> Option<(Range<usize>, [Role; 2])> {
    let start = if sentence.role(end).separates() { end } else { sentence.skip_asides(end) };
    let mut at = start + (start..start + 2).take_while(|&at| sentence.role(at).separates()).count();
    if at == start {
        return None;
    }
    let roles = [sentence.role(start), sentence.role(at - 1)];
    at += usize::from(sentence.role(at) == Role::Article);
    at += usize::from(sentence.role(at) == Role::Quote);
    Some((sentence.chunk(at), roles)).filter(|(chunk, _)| !chunk.is_empty())
}

/// Drops an end that is a name among common words or the reverse, and numbers among words: they belong to the clause.
fn keep_alike(sentence: Sentence, items: &mut Vec<usize>) {
    if items.iter().any(|&at| sentence.role(at) == Role::Content) {
        items.retain(|&at| sentence.role(at) == Role::Content);
    }
    let stands_out =
        |end: usize, others: &[usize]| others.iter().all(|&at| sentence.is_name(at) != sentence.is_name(end));
    if items.len() > 1 && stands_out(items[0], &items[1..]) {
        items.remove(0);
    }
    if items.len() > 1 && stands_out(items[items.len() - 1], &items[..items.len() - 1]) {
        items.pop();
    }
}

/// The terms that open sibling blocks, and runs of lines that hold one term each.
fn in_structure(text: &Text, lexicon: &Lexicon, control: &Control) -> Result<Vec<List>> {
    let sentence = |block: usize| Sentence { lexicon, units: &text.units[text.block_range(block)] };
    let (mut lists, mut by_group) = (Vec::<List>::new(), FxHashMap::default());
    let (mut lines, mut heading) = (Vec::new(), 0);
    text.blocks.iter().enumerate().for_each_polling(control, |(number, block)| {
        if number > 0 && text.blocks[number - 1].document != block.document {
            heading = 0;
        }
        let sentence = sentence(number);
        let lead = lead_term(sentence);
        match lead.filter(|&at| {
            block.group == 0
                && block.kind == Block::PARAGRAPH
                && sentence.skip_asides(at + 1) + 1 == sentence.units.len()
        }) {
            Some(at) => lines.push(sentence.term(at)),
            None if lines.len() >= MIN_LINES => lists.push((std::mem::take(&mut lines), 0)),
            None => lines.clear(),
        }
        if let Some(term) = lead.map(|at| sentence.term(at)).filter(|_| block.group != 0) {
            let list = *by_group.entry((block.document, block.group)).or_insert(lists.len());
            if list == lists.len() {
                lists.push((Vec::new(), heading));
            }
            lists[list].0.push(term);
        }
        if block.kind == Block::HEADING || block.group == 0 {
            heading = super::labels::heading_label(sentence, block.kind == Block::HEADING);
        }
    })?;
    lists.extend((lines.len() >= MIN_LINES).then_some((lines, 0)));
    lists.iter_mut().for_each_polling(control, |(terms, _)| {
        let mut seen = FxHashSet::default();
        terms.retain(|&term| lexicon.role(term) == Role::Content && seen.insert(term));
    })?;
    lists.retain(|(terms, _)| terms.len() > 1);
    Ok(lists)
}

/// The position of the term that a block is about: its first, if that is set off from what follows.
fn lead_term(block: Sentence) -> Option<usize> {
    let start = (0..6).find(|&at| matches!(block.role(at), Role::Content | Role::Function | Role::Boundary))?;
    let chunk = block.chunk(start);
    let is_short = block.units.len() <= chunk.end + 2 || block.role(chunk.end) != Role::Function;
    let marked = chunk.clone().take(3).find(|&at| block.units[at].is_marked() && block.role(at) == Role::Content);
    let named = chunk.clone().take(3).find(|&at| block.is_name(at) && (is_short || chunk.len() == 1));
    marked.or(named).or_else(|| (is_short && (1..=2).contains(&chunk.len())).then(|| chunk.end - 1))
}
