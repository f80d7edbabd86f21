//! The terms of a corpus: their spellings, counts and places.

use bytemuck::{Pod, Zeroable};

use super::grammar::Role;
use super::polling::Polling;
use super::rows::{Rows, all_below};
use super::terms::Forms;
use super::text::{Text, Unit, spell};
use super::views::Entry;
use crate::store::{Decoder, Encoder, Stored};
use crate::text::{Interner, Strings};
use crate::{Control, Result};

/// A term's contexts are read from at most about this many mentions, evenly spread.
pub const MAX_MENTIONS: u32 = 500;

/// All the spellings of one word or phrase. A name and a common noun that fold alike are two terms.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Term {
    /// Its [`fold_term`](super::fold_term), in [`Lexicon::keys`].
    pub key: u32,
    pub frequency: u32,
    /// How many documents hold it.
    pub documents: u32,
    /// How many of its mentions no content word follows: few for a modifier.
    pub final_mentions: u32,
}

/// A spelling as read for one term.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Reading {
    spelling: u32,
    count: u32,
}

#[derive(Debug, Default)]
pub struct Lexicon {
    pub keys: Interner,
    pub terms: Vec<Term>,
    /// By term: its [`Role`], plus [`NAME`].
    kinds: Vec<u8>,
    /// By key: its terms.
    senses: Rows<u32>,
    spellings: Strings,
    /// By form.
    readings: Vec<Reading>,
    /// By form: its term, with that term's kind beside it to save the hot loops a second look-up.
    form_terms: Vec<Entry>,
    /// By term: its forms, the usual one first. Never empty.
    variants: Rows<u32>,
    /// By term: positions in the text, ascending. Empty for function words and marks.
    mentions: Rows<u32>,
}

const NAME: u8 = 0x80;
const PLURAL: u8 = 0x40;

impl Lexicon {
    /// `counts` are by form.
    pub(super) fn new(forms: Forms, counts: &[u32], text: &Text, control: &Control) -> Result<Self> {
        let mut lexicon = Self::default();
        // Names keep their number, or `Roberts` would be `Robert`.
        let mut by_key = vec![[u32::MAX; 3]; forms.keys.strings().len()];
        forms.all.iter().zip(counts).for_each_polling(control, |(form, &count)| {
            let is_name = form.role == Role::Content && form.case.is_capital();
            let (key, sense) = if is_name { (form.plain, 2) } else { (form.stem, usize::from(form.role.is_term())) };
            let term = &mut by_key[key as usize][sense];
            if *term == u32::MAX && (count > 0 || form.role == Role::Boundary) {
                *term = lexicon.terms.len() as u32;
                lexicon.terms.push(Term { key: form.stem, ..Term::zeroed() });
                lexicon.kinds.push(form.role as u8 | if is_name { NAME } else { 0 });
            }
            let term = if count > 0 { *term } else { 0 };
            lexicon.terms[term as usize].frequency += count;
            let is_plural = form.plain != form.stem && forms.key(form.plain).ends_with('s');
            let plural = if is_plural { PLURAL } else { 0 };
            lexicon.form_terms.push(Entry::new(term, lexicon.kinds[term as usize] | plural));
            lexicon.readings.push(Reading { spelling: form.spelling, count });
        })?;
        let term_count = lexicon.terms.len();
        let keyed = || (0..).zip(&lexicon.terms).map(|(id, term)| (term.key, id));
        lexicon.senses = Rows::group(by_key.len(), keyed, control)?;

        // The usual form is no short form, and rather a singular than a plural or one with an opening capital.
        let rank = |&id: &u32| {
            let form = &forms.all[id as usize];
            let first = forms.first_reading(form.spelling);
            let favour = |holds: bool, factor: u64| if holds { factor } else { 1 };
            let favour = favour(form.plain == form.stem, 4) * favour(first.case == form.case, 8);
            (first.plain != form.plain, std::cmp::Reverse(u64::from(counts[id as usize]) * favour))
        };
        let used = || (0..counts.len() as u32).filter(|&id| id == 0 || counts[id as usize] > 0);
        let by_term = || used().map(|id| (lexicon.form_terms[id as usize].id(), id));
        lexicon.variants = Rows::group(term_count, by_term, control)?;
        lexicon.variants.iter_mut().for_each_polling(control, |variants| variants.sort_by_key(rank))?;
        (lexicon.keys, lexicon.spellings) = (forms.keys, forms.spellings.strings().clone());
        lexicon.find_mentions(text, control)?;
        Ok(lexicon)
    }

    fn find_mentions(&mut self, text: &Text, control: &Control) -> Result<()> {
        control.begin("counting terms", text.blocks.len())?;
        let mut last_seen = vec![(u32::MAX, 0); self.terms.len()];
        let mut sampled = Vec::new();
        for (number, block) in text.blocks.iter().enumerate() {
            if number % 4096 == 4095 {
                control.advance(4096)?;
            }
            for position in text.block_range(number) {
                let id = self.term_of(text.units[position]);
                if !self.role_of(text.units[position]).is_term() {
                    continue;
                }
                let is_final = self.role_of(text.units[position + 1]) != Role::Content;
                let (term, (document, credit)) = (&mut self.terms[id as usize], &mut last_seen[id as usize]);
                term.documents += u32::from(std::mem::replace(document, block.document) != block.document);
                term.final_mentions += u32::from(is_final);
                *credit += MAX_MENTIONS.min(term.frequency);
                if *credit >= term.frequency {
                    *credit -= term.frequency;
                    sampled.push((id, position as u32));
                }
            }
        }
        self.mentions = Rows::group(self.terms.len(), || sampled.iter().copied(), control)?;
        Ok(())
    }

    pub fn term_of(&self, unit: Unit) -> u32 {
        self.form_terms[unit.form() as usize].id()
    }

    pub fn is_name_at(&self, unit: Unit) -> bool {
        self.form_terms[unit.form() as usize].level() & NAME != 0
    }

    /// Whether the unit is spelled as a plural.
    pub fn is_plural(&self, unit: Unit) -> bool {
        self.form_terms[unit.form() as usize].level() & PLURAL != 0
    }

    pub fn role(&self, term: u32) -> Role {
        Role::from_bits(self.kinds[term as usize])
    }

    pub fn role_of(&self, unit: Unit) -> Role {
        Role::from_bits(self.form_terms[unit.form() as usize].level())
    }

    /// Whether it is written with a capital.
    pub fn is_name(&self, term: u32) -> bool {
        self.kinds[term as usize] & NAME != 0
    }

    pub fn term(&self, term: u32) -> &Term {
        &self.terms[term as usize]
    }

    pub fn key(&self, term: u32) -> &str {
        self.keys.strings().get(self.term(term).key)
    }

    /// The terms with this key.
    pub fn senses(&self, key: &str) -> &[u32] {
        self.keys.find(key).map_or(&[], |key| self.senses.get(key))
    }

    /// The terms that fold like this one, itself among them.
    pub fn senses_of(&self, term: u32) -> &[u32] {
        self.senses.get(self.term(term).key)
    }

    pub fn mentions(&self, term: u32) -> &[u32] {
        self.mentions.get(term)
    }

    /// A term's usual spelling.
    pub fn name(&self, term: u32) -> &str {
        self.variants(term).next().map_or("", |(spelling, _)| spelling)
    }

    /// A term's spellings with their counts, the usual one first.
    pub fn variants(&self, term: u32) -> impl Iterator<Item = (&str, u32)> {
        let readings = self.variants.get(term).iter().map(|&form| self.readings[form as usize]);
        readings.map(|reading| (self.spellings.get(reading.spelling), reading.count))
    }

    pub fn spelling(&self, unit: Unit) -> &str {
        self.spellings.get(self.readings[unit.form() as usize].spelling)
    }

    /// The text of some units of one block.
    pub fn spell(&self, units: &[Unit]) -> String {
        spell(units, |unit| self.spelling(unit))
    }

    /// Whether every unit has a form, and every mention lies within the text's outer boundaries.
    pub(super) fn fits(&self, text: &Text) -> bool {
        all_below(text.units.iter().map(|unit| unit.form()), self.readings.len())
            && all_below(self.mentions.values().iter().map(|at| at.wrapping_sub(1)), text.units.len().saturating_sub(2))
    }
}

impl Stored for Lexicon {
    fn encode(&self, out: &mut Encoder) -> Result<()> {
        self.keys.encode(out)?;
        out.slice(&self.terms)?;
        out.slice(&self.kinds)?;
        self.senses.encode(out)?;
        self.spellings.encode(out)?;
        out.slice(&self.readings)?;
        out.slice(&self.form_terms)?;
        self.variants.encode(out)?;
        self.mentions.encode(out)
    }

    fn decode(input: &mut Decoder) -> Result<Self> {
        let it = Self {
            keys: Interner::decode(input)?,
            terms: input.vec()?,
            kinds: input.vec()?,
            senses: Rows::decode(input)?,
            spellings: Strings::decode(input)?,
            readings: input.vec()?,
            form_terms: input.vec()?,
            variants: Rows::decode(input)?,
            mentions: Rows::decode(input)?,
        };
        let (keys, terms, forms) = (it.keys.strings().len(), it.terms.len(), it.readings.len());
        input.require(
            [it.kinds.len(), it.variants.count(), it.mentions.count()] == [terms; 3]
                && (it.senses.count(), it.form_terms.len()) == (keys, forms)
                && all_below(it.terms.iter().map(|term| term.key), keys)
                && all_below(it.senses.values().iter().copied(), terms)
                && all_below(it.form_terms.iter().map(|entry| entry.id()), terms)
                && all_below(it.readings.iter().map(|reading| reading.spelling), it.spellings.len())
                && all_below(it.variants.values().iter().copied(), forms),
        )?;
        Ok(it)
    }
}
