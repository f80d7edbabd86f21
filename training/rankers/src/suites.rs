//! The corpora that `prepare.ts` has indexed, and their gold terms.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use lexmine_core::index::{Index, Opened, TermId};
use lexmine_core::terms::fold_term;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Deserialize;

pub const FOLDS: usize = 3;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Gazetteer,
    Encyclopedia,
    Glossary,
    /// Text on no one subject.
    Background,
    /// More open text, from which only its words are taken.
    Reference,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    name: String,
    kind: Kind,
    index: PathBuf,
    is_sample: bool,
    #[serde(default)]
    has_terminology: bool,
    classes: Vec<Gold>,
}

#[derive(Deserialize)]
pub struct Gold {
    pub name: String,
    pub fold: usize,
    members: Vec<Vec<String>>,
    pub seeds: Vec<String>,
    pub queries: Vec<Vec<String>>,
}

/// A class as an index has it.
pub struct Class {
    pub gold: Gold,
    /// The member that each term is.
    pub members: FxHashMap<TermId, usize>,
}

pub struct Suite {
    pub name: String,
    pub kind: Kind,
    pub is_sample: bool,
    pub has_terminology: bool,
    pub index: Index,
    pub classes: Vec<Class>,
}

pub fn open(list: &Path, kinds: &[Kind]) -> Result<Vec<Suite>> {
    let listed: Vec<Listed> = serde_json::from_slice(&std::fs::read(list)?)?;
    let open = |Listed { name, kind, index, is_sample, has_terminology, classes }| {
        let Opened::Current(index) = Index::open(&index)? else { bail!("{name} has an old index") };
        let classes = classes.into_iter().map(|gold| Class::new(&index, gold)).collect();
        Ok(Suite { name, kind, is_sample, has_terminology, index: *index, classes })
    };
    listed.into_par_iter().filter(|suite| kinds.contains(&suite.kind)).map(open).collect()
}

impl Class {
    /// A term is a member if it is listed under one of the member's names; having one as a short form is not enough.
    fn new(index: &Index, gold: Gold) -> Self {
        let mut members = FxHashMap::default();
        for (member, names) in gold.members.iter().enumerate() {
            for name in names {
                let is_named = |&term: &TermId| {
                    !name.is_ascii()
                        || fold_term(&index.name(term)) == fold_term(name)
                        || index.name(term).eq_ignore_ascii_case(name)
                };
                index
                    .senses(name)
                    .into_iter()
                    .filter(is_named)
                    .for_each(|term| _ = members.entry(term).or_insert(member));
            }
        }
        Self { gold, members }
    }

    /// The terms that are members, the commonest first.
    pub fn terms(&self) -> Vec<TermId> {
        let mut terms: Vec<TermId> = self.members.keys().copied().collect();
        terms.sort_unstable();
        terms
    }

    /// How many members the gold list has.
    pub fn size(&self) -> usize {
        self.gold.members.len()
    }
}
