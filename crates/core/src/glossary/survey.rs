//! What a corpus says of its terms, gathered under each.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::habits::Habits;
use super::headword::{Headword, is_capitals};
use super::location::locate;
use super::prominence::{Sign, Signs, prominence};
use super::statement::{Origin, Question, Statement};
use crate::index::{Index, Place, TermId};
use crate::terms::Key;
use crate::{BadArgument, Control, Result};

/// A term that is neither defined nor stressed is a candidate if it recurs, and is among this many commonest ones.
const COMMONEST: usize = 40_000;
/// The definition model is asked about one mention for every so many words of the corpus, and this many more.
const WORDS_A_QUESTION: u64 = 1000;
const FREE_QUESTIONS: u64 = 16_000;

/// What statements are about: a term of the index, or a phrase that is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Subject {
    Term(TermId),
    Phrase(Key),
}

pub struct Survey {
    pub index: Arc<Index>,
    pub statements: Vec<Statement>,
    /// The statements of each subject and language.
    said: BTreeMap<(Subject, u16), Vec<u32>>,
    /// The mentions of the subjects that are phrases.
    phrases: FxHashMap<Key, Vec<Place>>,
    prominence: FxHashMap<Key, Signs>,
    pub(super) habits: Habits,
}

impl Survey {
    pub fn new(index: Arc<Index>, mut statements: Vec<Statement>, control: &Control) -> Result<Self> {
        control.begin("gathering definitions", 0)?;
        let ((), prominence) = rayon::join(|| locate(&index, &mut statements), || prominence(&index));
        let subjects: Vec<Subject> = statements
            .par_iter()
            .map(|it| {
                if it.origin == Origin::List {
                    listed_subject(&index, &it.names)
                } else {
                    subject_of(&index, &it.names)
                }
            })
            .collect();
        let (mut said, mut phrases) = (BTreeMap::<_, Vec<u32>>::new(), FxHashMap::default());
        for ((number, statement), subject) in (0..).zip(&statements).zip(subjects) {
            let language = index.languages().position(|language| language == statement.language).unwrap_or(0);
            said.entry((subject, language as u16)).or_default().push(number);
            if let Subject::Phrase(key) = subject {
                phrases.entry(key).or_insert(statement.names[0].as_str());
            }
        }
        let places = index.occurrences(&Vec::from_iter(phrases.values().copied()), control)?;
        let phrases = phrases.into_keys().zip(places).collect();
        let habits = Habits::new(&index, &statements);
        Ok(Self { index, statements, said, phrases, prominence, habits })
    }

    /// Everything that might be an entry.
    pub fn headwords(&self) -> Vec<Headword> {
        let (index, vocabulary) = (&*self.index, &self.index.vocabulary);
        let stated = Vec::from_iter(&self.said).into_par_iter();
        let mut headwords: Vec<Headword> = stated
            .map(|(&(subject, language), statements)| {
                self.completed(Headword { language, ..self.bare(subject, statements) }, statements.clone())
            })
            .collect();
        let common = index.terms().take(COMMONEST).take_while(|&term| vocabulary.mention_count(term) > 1);
        let stressed = self.prominence.iter().filter(|(_, it)| it.stressed.is_some() || it.count(Sign::Label) > 0);
        let mut others: Vec<TermId> =
            common.chain(stressed.filter_map(|(&key, _)| vocabulary.senses(key).next())).collect();
        others.sort_unstable();
        others.dedup();
        let others: Vec<Headword> =
            others.into_par_iter().map(|term| self.completed(Headword::of_term(index, term), Vec::new())).collect();
        // A second sense of a word, such as its use as a name, is no entry unless it has a definition of its own.
        let mut keys: FxHashSet<Key> = headwords.iter().map(|it| it.keys[0]).collect();
        headwords.extend(others.into_iter().filter(|it| keys.insert(it.keys[0])));
        headwords
    }

    /// One headword for each of a user's terms, whether or not the corpus has it. Each is its normalised names.
    pub fn find(&self, terms: &[Vec<String>], control: &Control) -> Result<Vec<Headword>> {
        if terms.iter().any(Vec::is_empty) {
            return Err(BadArgument::Inconsistent { what: "a term with no name" }.into());
        }
        let index = &*self.index;
        let subject = |name: &String| {
            let names = [name.clone(), String::new()];
            let listed = listed_subject(index, &names);
            let is_stated = self.said.range((listed, 0)..=(listed, u16::MAX)).next().is_some();
            if is_stated { listed } else { subject_of(index, &names) }
        };
        let subjects: Vec<Vec<Subject>> = terms.par_iter().map(|names| names.iter().map(subject).collect()).collect();
        let is_phrase = |(_, subject): &(&String, &Subject)| matches!(subject, Subject::Phrase(_));
        let phrases = terms.iter().flatten().zip(subjects.iter().flatten()).filter(is_phrase);
        let mut places = index.occurrences(&Vec::from_iter(phrases.map(|(name, _)| &name[..])), control)?.into_iter();
        let find = |(names, subjects): (&Vec<String>, &Vec<Subject>)| {
            let named = names.iter().zip(subjects).map(|(name, subject)| match *subject {
                Subject::Term(term) => Headword::of_term(index, term),
                Subject::Phrase(_) => Headword::of_phrase(index, name, places.next().unwrap_or_default()),
            });
            let mut named: Vec<Headword> = named.collect();
            let keys = named.iter().flat_map(|it| &it.keys).copied().collect();
            let mut seen = FxHashSet::default();
            let distinct = named.iter().zip(subjects).filter(|(_, subject)| seen.insert(**subject));
            let frequency = distinct.map(|(it, _)| it.usage.frequency).sum();
            // The first name that the corpus has stands for all of them.
            let mut main = named.swap_remove(named.iter().position(|it| !it.places.is_empty()).unwrap_or(0));
            main.usage.frequency = frequency;
            let said = subjects.iter().flat_map(|&subject| self.said.range((subject, 0)..=(subject, u16::MAX)));
            let languages = || said.clone().map(|(&(_, language), _)| language);
            let language = languages().find(|&it| it == main.language).or(languages().next()).unwrap_or(main.language);
            let own = said.clone().filter(|((_, own), _)| *own == language).flat_map(|(_, numbers)| numbers);
            let mut statements: Vec<u32> = own.copied().collect();
            statements.sort_unstable();
            statements.dedup();
            self.completed(Headword { language, keys, ..main }, statements)
        };
        Ok(terms.iter().zip(&subjects).map(find).collect())
    }

    /// The mentions of some headwords that the definition model should judge. Declared terms need none.
    pub fn questions(&self, headwords: &[Headword]) -> Vec<Question> {
        let budget = (FREE_QUESTIONS + self.index.token_count() / WORDS_A_QUESTION) as usize;
        let most = budget / headwords.len().max(1);
        let ask = |(number, headword): (usize, &Headword)| {
            // A defined term needs one fewer. Any other needs two, so that it has a context to show.
            let most = if headword.is_defined(self) { most.saturating_sub(1) } else { most.max(2) };
            headword.questions(self, number, if headword.is_declared(self) { 0 } else { most })
        };
        headwords.par_iter().enumerate().flat_map_iter(ask).collect()
    }

    fn bare(&self, subject: Subject, statements: &[u32]) -> Headword {
        match subject {
            Subject::Term(term) => Headword::of_term(&self.index, term),
            Subject::Phrase(key) => {
                let name = &self.statements[statements[0] as usize].names[0];
                Headword::of_phrase(&self.index, name, self.phrases[&key].clone())
            }
        }
    }

    fn completed(&self, mut headword: Headword, statements: Vec<u32>) -> Headword {
        let mut seen = FxHashSet::default();
        headword.keys.retain(|&key| seen.insert(key));
        let signs = headword.keys.iter().filter_map(|key| self.prominence.get(key));
        signs.for_each(|signs| headword.signs.add(signs));
        Headword { statements, ..headword }
    }
}

/// Whether a term's usual spelling or one of its short forms is in capitals just if `name` is.
fn is_cased_like(index: &Index, term: TermId, name: &str) -> bool {
    let spellings = index.spellings(term);
    let mut own = spellings.iter().enumerate().filter(|(at, it)| *at == 0 || it.is_short_form());
    own.any(|(_, &spelling)| is_capitals(&index.spell(spelling)) == is_capitals(name))
}

/// Of the terms that a name may mean, the one that its other name means too, or else the commonest of its case.
fn subject_of(index: &Index, [name, other]: &[String; 2]) -> Subject {
    let senses = index.senses(name);
    let shared = if other.is_empty() { Vec::new() } else { index.senses(other) };
    let alike = || senses.iter().find(|&&term| is_cased_like(index, term, name));
    let found = match &senses[..] {
        [only] => Some(only),
        _ => senses.iter().find(|term| shared.contains(term)).or_else(alike).or(senses.first()),
    };
    found.map_or_else(|| Subject::Phrase(Key::of(name)), |&term| Subject::Term(term))
}

/// A name that a list defines in capitals, such as the variable `BASH`, is not the word Bash.
fn listed_subject(index: &Index, names: &[String; 2]) -> Subject {
    match subject_of(index, names) {
        Subject::Term(term) if is_capitals(&names[0]) && !is_cased_like(index, term, &names[0]) => {
            Subject::Phrase(Key::of(&names[0]))
        }
        subject => subject,
    }
}
