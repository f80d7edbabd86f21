//! Finds lists in running text and in the structure of a page, before it is known which of their items are terms.

use rustc_hash::FxHashMap;

use super::labels;
use super::text::{Block, BlockKind};
use crate::Lists;
use crate::terms::{Mention, Role, Setting, Shape, Span, Standing, Support, Words};

/// A list with commas alone needs this many items, because commas also join a town to its county and country.
const MIN_COMMA_ITEMS: usize = 4;
/// Bare lines with no markup are a list from this many on.
const MIN_LINES: usize = 4;
/// A block is about a mention that starts within this many words.
const MAX_LEAD: usize = 6;

/// A sentence with its mentions.
#[derive(Clone, Copy)]
pub struct Sentence<'a> {
    pub words: Words<'a>,
    /// The position of each word in the text.
    pub positions: &'a [usize],
    pub mentions: &'a [Mention],
    /// The number of the first mention among its portion's occurrences.
    pub first: usize,
}

impl<'a> Sentence<'a> {
    /// The mentions that start at a word, the longest first.
    fn starting_at(self, start: usize) -> impl Iterator<Item = &'a Mention> {
        let rest = &self.mentions[self.mentions.partition_point(|mention| mention.words.start < start)..];
        rest.iter().take_while(move |mention| mention.words.start == start)
    }

    /// The item of a list that starts at a word.
    fn item_at(self, start: usize) -> Option<Span> {
        let is_item = |mention: &&Mention| {
            let is_one = !self.words[mention.words.clone()].iter().any(|word| word.role() == Role::Conjunction);
            let ends_item = self.words.role(self.words.skip_asides(mention.words.end)).separates();
            mention.standing.has(Standing::CLOSES) && (mention.support == Support::Sure || is_one && ends_item)
        };
        self.starting_at(start).find(is_item).map(|mention| mention.words.clone())
    }

    /// The occurrences that an item may be read as: those that end with it, and for the last of a list, whose phrase
    /// may go on, those that start with it.
    fn readings(self, item: &Span, is_last: bool) -> impl Iterator<Item = u32> {
        let first = self.mentions.partition_point(|mention| mention.words.start < item.start);
        let within = (first..).zip(&self.mentions[first..]).take_while(|(_, it)| it.words.start < item.end);
        let is_reading = move |words: &Span| words.end == item.end || is_last && words.start == item.start;
        within.filter(move |(_, mention)| is_reading(&mention.words)).map(move |(at, _)| (self.first + at) as u32)
    }

    /// The item that separators join to one that ends here, and the first and last of those separators.
    fn next_item(self, end: usize) -> Option<(Span, [Role; 2])> {
        let words = self.words;
        let start = if words.role(end).separates() { end } else { words.skip_asides(end) };
        let mut at = start + (start..start + 2).take_while(|&at| words.role(at).separates()).count();
        if at == start {
            return None;
        }
        let roles = [words.role(start), words.role(at - 1)];
        at += usize::from(words.role(at) == Role::Article);
        at += usize::from(words.role(at) == Role::Quote);
        at += usize::from(words.at(at).shape() == Shape::Number && self.item_at(at).is_none());
        self.item_at(at).map(|item| (item, roles))
    }

    /// What a block is about: its first mention, if that is set off from what follows.
    fn lead(self, setting: Setting) -> Option<Span> {
        let words = self.words;
        let is_lead = |mention: &&Mention| {
            let is_measure = words[mention.words.clone()].iter().all(|word| word.role() == Role::Unit);
            mention.standing.has(Standing::WHOLE) && mention.support == Support::Sure && !is_measure
        };
        let mut early = self.mentions.iter().take_while(|mention| mention.words.start < MAX_LEAD);
        let first = early.clone().find(is_lead)?;
        let is_marked = |it: &&Mention| it.standing.has(Standing::SET_OFF) && it.words.start < first.words.end + 2;
        let is_short = setting == Setting::Alone && words.len() <= first.words.end + 2;
        let is_apart = is_short || words.at(first.words.end).shape() == Shape::Mark;
        let is_subject = first.words.start <= 1 && words.is_name(first.words.start);
        early.find(is_marked).or(Some(first).filter(|_| is_apart || is_subject)).map(|mention| mention.words.clone())
    }
}

/// Lists whose items are occurrences, not yet terms.
#[derive(Debug, Default)]
pub struct FoundLists {
    /// Each is an item's number in its list, modulo 256, and an occurrence's number in its portion.
    pub items: Lists<Vec<(u8, u32)>>,
    /// By list: the position of its label, or 0.
    pub labels: Vec<u32>,
}

impl FoundLists {
    /// Adds the lists within a sentence.
    pub fn add_running(&mut self, sentence: Sentence) {
        let (words, mut at, mut items) = (sentence.words, 0, Vec::new());
        if !words.iter().any(|word| word.role().separates()) {
            return;
        }
        while at < words.len() {
            let Some(first) = sentence.item_at(at) else {
                at += 1;
                continue;
            };
            self.add_slashed(sentence, &first);
            at = first.end;
            items.clear();
            items.push(first);
            let (mut least, mut is_closed) = (MIN_COMMA_ITEMS, false);
            while let Some((next, roles)) = sentence.next_item(items[items.len() - 1].end) {
                let has = |role| roles.contains(&role);
                if is_closed && (has(Role::Comma) || !has(Role::Conjunction)) || least == 2 && roles == [Role::Comma; 2]
                {
                    break;
                }
                is_closed = has(Role::Conjunction);
                least = least.min(if has(Role::Comma) { MIN_COMMA_ITEMS - usize::from(is_closed) } else { 2 });
                items.push(next);
            }
            let [first, .., last] = &items[..] else { continue };
            let (whole, last_start) = (first.start..last.end, last.start);
            if words.role(last.end + 1) == Role::Other || words.role(last.end) == Role::Other {
                least = least.min(3);
            }
            let label = labels::of_list(words, &whole);
            drop_odd_ends(words, &mut items);
            if items.len() >= if label.is_some() { least.min(3) } else { least } {
                for (slot, item) in items.iter().enumerate() {
                    let readings = sentence.readings(item, slot + 1 == items.len());
                    self.items.items.extend(readings.map(|occurrence| (slot as u8, occurrence)));
                }
                self.close(label.map_or(0, |at| sentence.positions[at]));
            }
            at = last_start;
        }
    }

    /// `Java/Scala` is a list as well as a term.
    fn add_slashed(&mut self, sentence: Sentence, item: &Span) {
        let is_part = |it: &&Mention| it.standing.has(Standing::WHOLE) && it.words.end <= item.end && it.words != *item;
        if sentence.words[item.clone()].iter().any(|word| word.role() == Role::Slash) {
            let parts = item.clone().filter_map(|start| sentence.starting_at(start).filter(is_part).last());
            for (slot, part) in parts.enumerate() {
                self.items
                    .items
                    .extend(sentence.readings(&part.words, false).map(|occurrence| (slot as u8, occurrence)));
            }
            self.close(0);
        }
    }

    fn close(&mut self, label: usize) {
        self.items.close();
        self.labels.push(label as u32);
    }

    fn add_siblings(&mut self, items: &[Vec<u32>], label: usize) {
        for (slot, readings) in items.iter().enumerate() {
            self.items.items.extend(readings.iter().map(|&occurrence| (slot as u8, occurrence)));
        }
        self.close(label);
    }
}

/// Drops a first or last item that is a name among common words, or the reverse: it belongs to the clause around.
fn drop_odd_ends(words: Words, items: &mut Vec<Span>) {
    let has_name = |item: &Span| item.clone().any(|at| words.is_name(at));
    let stands_out =
        |end: &Span, others: &[Span]| others.len() > 1 && others.iter().all(|it| has_name(it) != has_name(end));
    if stands_out(&items[0], &items[1..]) {
        items.remove(0);
    }
    if stands_out(&items[items.len() - 1], &items[..items.len() - 1]) {
        items.pop();
    }
}

/// The lists that one document's blocks make: siblings, and runs of lines that hold one term each.
#[derive(Default)]
pub struct Structure {
    /// Each is its items' readings, and its label.
    lists: Vec<(Vec<Vec<u32>>, usize)>,
    by_group: FxHashMap<u32, usize>,
    lines: Vec<Vec<u32>>,
    /// The label that the last heading or caption gives.
    label: usize,
}

impl Structure {
    /// `sentence` is the block's first.
    pub fn add_block(&mut self, block: &Block, sentence: Sentence, setting: Setting, found: &mut FoundLists) {
        let lead = sentence.lead(setting);
        let readings = |lead: &Span| sentence.readings(lead, false).collect();
        let is_line = |lead: &&Span| {
            let is_all = setting == Setting::Alone && sentence.words.skip_asides(lead.end) == sentence.words.len();
            is_all && block.group == 0 && block.kind == BlockKind::PARAGRAPH
        };
        match lead.as_ref().filter(is_line) {
            Some(lead) => self.lines.push(readings(lead)),
            None => self.end_lines(found),
        }
        if let Some(lead) = lead.filter(|_| block.group != 0) {
            let list = *self.by_group.entry(block.group).or_insert(self.lists.len());
            if list == self.lists.len() {
                self.lists.push((Vec::new(), self.label));
            }
            self.lists[list].0.push(readings(&lead));
        }
        if block.kind == BlockKind::HEADING || block.group == 0 {
            let label = labels::of_caption(sentence.words, block.kind == BlockKind::HEADING);
            self.label = label.map_or(0, |at| sentence.positions[at]);
        }
    }

    fn end_lines(&mut self, found: &mut FoundLists) {
        if self.lines.len() >= MIN_LINES {
            found.add_siblings(&self.lines, 0);
        }
        self.lines.clear();
    }

    pub fn finish(mut self, found: &mut FoundLists) {
        self.end_lines(found);
        self.lists.iter().for_each(|(items, label)| found.add_siblings(items, *label));
    }
}
