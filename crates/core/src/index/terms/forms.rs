//! The vocabulary while terms are being found: each spelling, and what is known of it.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::index::fold::{is_article, push_plain, singularize};
use crate::index::grammar::{Role, is_katakana, role_of};
use crate::index::text::{Unit, spell};
use crate::text::{Interner, is_cjk};

/// How a form is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Lower,
    /// A capital that may only be there because a sentence starts.
    Initial,
    /// Capitals that no sentence explains: `NATO`, `iPod`, `Jane Doe`.
    Name,
    Katakana,
    /// Other kana, and Han.
    Han,
}

impl Case {
    pub fn is_capital(self) -> bool {
        matches!(self, Self::Initial | Self::Name)
    }
}

/// A spelling in one reading: `Smith` that opens a sentence may be the trade.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub spelling: u32,
    /// Its key with its number kept.
    pub plain: u32,
    /// The key of its singular.
    pub stem: u32,
    pub role: Role,
    pub case: Case,
}

#[derive(Debug)]
pub struct Forms {
    pub spellings: Interner,
    pub keys: Interner,
    /// The first two are the boundaries.
    pub all: Vec<Form>,
    /// Each spelling's first reading.
    first_readings: Vec<u32>,
}

impl Default for Forms {
    fn default() -> Self {
        let (spellings, keys) = Default::default();
        let mut forms = Self { spellings, keys, all: Vec::new(), first_readings: Vec::new() };
        for boundary in ["\n", "\n\n"] {
            forms.intern(boundary, |_| ("\n".into(), "", Role::Boundary, Case::Lower));
        }
        forms
    }
}

impl Forms {
    pub fn of(&self, unit: Unit) -> &Form {
        &self.all[unit.form() as usize]
    }

    pub fn key(&self, key: u32) -> &str {
        self.keys.strings().get(key)
    }

    pub fn spelling(&self, unit: Unit) -> &str {
        self.spellings.strings().get(self.of(unit).spelling)
    }

    pub fn first_reading(&self, spelling: u32) -> &Form {
        &self.all[self.first_readings[spelling as usize] as usize]
    }

    /// The form of one token, whose normalised spelling is `word`.
    pub fn word(&mut self, spelling: &str, word: &str, language: &str) -> u32 {
        self.intern(spelling, |_| {
            let mut key = String::new();
            push_plain(&mut key, word);
            let role = role_of(word, &key, language);
            (key, word, role, case_of(word))
        })
    }

    pub fn spell(&self, units: &[Unit]) -> String {
        spell(units, |unit| self.spelling(unit))
    }

    /// The form of several units as one term.
    pub fn phrase(&mut self, units: &[Unit]) -> u32 {
        let spelling = self.spell(units);
        let last = &spelling[spelling.len() - self.spelling(units[units.len() - 1]).len()..];
        self.intern(&spelling, |forms| {
            let parts = &units[usize::from(is_article(forms.spelling(units[0])))..];
            let mut key = String::new();
            parts.iter().for_each(|&unit| push_plain(&mut key, forms.key(forms.of(unit).plain)));
            let mut words = parts.iter().map(|&unit| forms.of(unit)).filter(|form| form.role == Role::Content);
            let case = match words.next_back().map(|form| form.case) {
                Some(Case::Lower) => Case::Lower,
                Some(Case::Initial | Case::Name) | None => Case::Name,
                Some(uncased) => uncased,
            };
            (key, last, Role::Content, case)
        })
    }

    /// Adds another reading of a spelling.
    pub fn push(&mut self, form: Form) -> u32 {
        self.all.push(form);
        self.all.len() as u32 - 1
    }

    /// Tells phrases apart by their words, whatever their case.
    pub fn fingerprint(&self, units: &[Unit]) -> u64 {
        units.iter().fold(0, |hash, &unit| extend(hash, self.of(unit).plain))
    }

    /// `describe` gives a new spelling's plain key, last word, role and case.
    fn intern<'a>(&mut self, spelling: &str, describe: impl FnOnce(&Self) -> (String, &'a str, Role, Case)) -> u32 {
        let id = self.spellings.intern(spelling);
        if let Some(&known) = self.first_readings.get(id as usize) {
            return known;
        }
        let (mut key, last_word, role, case) = describe(self);
        let plain = self.keys.intern(&key);
        if role == Role::Content {
            singularize(&mut key, last_word);
        }
        let stem = if key == self.key(plain) { plain } else { self.keys.intern(&key) };
        let form = self.push(Form { spelling: id, plain, stem, role, case });
        self.first_readings.push(form);
        form
    }
}

/// The hash of a sequence, from that of all but its last number.
pub fn extend(hash: u64, next: u32) -> u64 {
    let mixed = FxBuildHasher.hash_one((hash, next + 1));
    mixed ^ mixed >> 29
}

fn case_of(word: &str) -> Case {
    let mut letters = word.chars();
    match letters.next() {
        Some(first) if is_cjk(first) && word.chars().all(is_katakana) => Case::Katakana,
        Some(first) if is_cjk(first) => Case::Han,
        _ if letters.any(char::is_uppercase) => Case::Name,
        Some(first) if first.is_uppercase() => Case::Initial,
        _ => Case::Lower,
    }
}
