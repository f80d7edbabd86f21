//! Everything that a glossary's networks know. A new sign is a new row here, and `npm run rankers` fits its weight.

use super::candidate::Candidate;
use super::headword::Headword;
use super::prominence::Sign;
use super::statement::{Origin, Statement};
use super::survey::Survey;
use crate::index::{BlockKind, Place, Share};
use crate::learn::Table;
use crate::syntax::Tag;
use crate::terminology::Features;
use crate::terms::{Role, Shape, Standing, Vector, Word};
use crate::text::flag;

/// The kind of evidence that is a term's word vector.
pub const MEANING: &str = "meaning";

/// The kind of evidence, the feature's name, and its value.
type Feature<T> = (&'static str, &'static str, fn(&Survey, &T) -> f32);

/// Whether a term belongs in the glossary. The features of [`Features`] come before these.
#[rustfmt::skip]
const OF_TERMS: &[Feature<Headword>] = &[
    ("use", "it is no term of the index", |_, it| f32::from(it.term.is_none())),
    ("use", "its rank by mentions", |all, it| log(it.term.map_or(all.index.term_count(), |term| term.index()))),
    ("use", "mentions of its own", |_, it| log(it.usage.frequency)),
    ("spread", "documents", |_, it| log(it.usage.documents)),
    ("spread", "share of the documents", |all, it| (it.usage.documents as f32 / all.index.documents().len() as f32).sqrt()),
    ("headings", "headings that are it", |_, it| log(it.signs.count(Sign::Heading))),
    ("headings", "headings of which it is a part", |_, it| log(it.signs.count(Sign::PartOfHeading))),
    ("headings", "headings that hold it", |_, it| (it.usage.share(Share::InHeading) * it.usage.mentions as f32).ln_1p()),
    ("headings", "titles", |_, it| log(it.signs.count(Sign::Title))),
    ("headings", "files and folders", |_, it| log(it.signs.count(Sign::Path))),
    ("stress", "it is in bold", |_, it| f32::from(it.signs.count(Sign::Bold) > 0)),
    ("stress", "times in bold", |_, it| log(it.signs.count(Sign::Bold))),
    ("stress", "times in italics", |_, it| log(it.signs.count(Sign::Italic))),
    ("stress", "times as a label", |_, it| log(it.signs.count(Sign::Label))),
    ("stress", "it has the stress that the corpus gives its terms", |all, it| all.habits.stressed * has_stress(all, it)),
    ("stress", "it lacks that stress", |all, it| all.habits.stressed * (1.0 - has_stress(all, it))),
    ("links", "links", |_, it| log(it.signs.count(Sign::Link))),
    ("definitions", "best sentence", |all, it| best(it.said(all).filter(|it| it.origin == Origin::Sentence))),
    ("definitions", "best sentence that names it last", |all, it| best(it.said(all).filter(|it| !it.follows))),
    ("definitions", "best sentence with a hypernym", |all, it| best(it.said(all).filter(|it| !it.hypernym.is_empty()))),
    ("definitions", "best at its first mention", |all, it| best(it.said(all).filter(|said| is_first(all, it, said)))),
    ("definitions", "sum of scores", |all, it| it.said(all).map(|it| it.score).sum::<f32>().ln_1p()),
    ("definitions", "sure ones", |all, it| log(it.said(all).filter(|it| it.is_sure).count())),
    ("definitions", "length of the longest", |all, it| log(it.said(all).map(|it| it.definition.len()).max().unwrap_or(0))),
    ("definitions", "a list has it", |all, it| f32::from(it.said(all).any(|it| it.origin == Origin::List))),
    ("definitions", "it is spelled out", |all, it| f32::from(it.said(all).any(|it| it.origin == Origin::Abbreviation))),
    ("definitions", "it is declared", |all, it| f32::from(it.is_declared(all))),
    ("definitions", "a clause of an appendix defines it", |all, it| (1.0 - all.habits.declared) * f32::from(it.said(all).any(|it| it.origin == Origin::Clause))),
    ("definitions", "it is declared, as most are", |all, it| all.habits.declared * f32::from(it.is_declared(all))),
    ("definitions", "it is not, though most are", |all, it| all.habits.declared * f32::from(!it.is_declared(all))),
    ("definitions", "share of its mentions after the best", |all, it| after_definition(all, it)),
    ("first mention", "it is introduced", |_, it| at_first(it, Standing::INTRODUCED)),
    ("first mention", "it stands whole", |_, it| at_first(it, Standing::WHOLE)),
    ("first mention", "it is set off", |_, it| at_first(it, Standing::SET_OFF)),
    ("first mention", "it is listed", |_, it| at_first(it, Standing::LISTED)),
    ("first mention", "definitions in its paragraph", |all, it| log(first_block(all, it).and_then(|it| all.habits.blocks.get(&it).copied()).unwrap_or(0))),
    ("other definitions", "its words in them", |all, it| log(it.words.iter().map(|word| defining(all, word)).min().unwrap_or(0))),
    ("other definitions", "times as their hypernym", |all, it| log(all.habits.hypernyms.get(&it.keys[0]).copied().unwrap_or(0))),
    ("in a manual", "it is in one", |all, _| all.habits.code),
    ("in a manual", "documents", |all, it| all.habits.code * log(it.usage.documents)),
    ("in a manual", "best definition", |all, it| all.habits.code * best(it.said(all))),
    ("in a manual", "it is one word", |all, it| all.habits.code * f32::from(it.words.len() == 1)),
];

/// Whether a statement is the one to define its term.
#[rustfmt::skip]
const OF_DEFINITIONS: &[Feature<Candidate>] = &[
    ("model", "log-odds", |_, it| odds(it.statement.score)),
    ("model", "probability", |_, it| it.statement.score),
    ("model", "how many others score more", |_, it| log(it.among.better)),
    ("model", "the best other's probability", |_, it| it.among.best),
    ("origin", "a list", |_, it| f32::from(it.statement.origin == Origin::List)),
    ("origin", "declared", |_, it| f32::from(it.statement.origin.is_declared())),
    ("origin", "found only when asked for", |_, it| f32::from(it.statement.origin == Origin::Answer)),
    ("mention", "it is code", |_, it| it.near([0], Word::is_code)),
    ("mention", "it is plural", |_, it| f32::from(it.window.own().last().is_some_and(Word::is_plural))),
    ("mention", "it is a link", |_, it| it.near([0], |word| word.flags & flag::LINK != 0)),
    ("mention", "it is spelled otherwise", |_, it| f32::from(it.window.own().first().is_some_and(|own| own.shape() != it.usual[0].shape() && it.window.mention.start > 0))),
    ("mention", "a colon follows it", |_, it| it.near([1], |word| word.role() == Role::Colon || word.is_edge())),
    ("mention", "an aside follows it", |_, it| f32::from(it.window.words().role(it.window.mention.end) == Role::Open)),
    ("mention", "it is a list's term", |all, it| is_in(all, it, BlockKind::TERM)),
    ("mention", "it is in a heading", |all, it| is_in(all, it, BlockKind::HEADING)),
    ("frame", "the term comes first", |_, it| f32::from(it.statement.follows)),
    ("frame", "words before the term", |_, it| log(it.window.mention.start)),
    ("frame", "a naming verb comes before it", |_, it| it.near([-3, -2, -1], |word| word.role() == Role::Naming)),
    ("frame", "an article comes before it", |_, it| it.near([-1], |word| word.role() == Role::Article)),
    ("frame", "a copula follows it", |_, it| it.near([1], |word| matches!(word.role(), Role::Copula | Role::Meaning))),
    ("frame", "a noun stands beside it", |_, it| it.near([-1, 1], Word::is_noun)),
    ("frame", "it counts for a longer term", |_, it| f32::from(it.statement.place.is_some_and(|it| it.standing.has(Standing::COVERED)))),
    ("frame", "the term is stressed", |_, it| it.near([0], |word| word.flags & flag::STRESS != 0)),
    ("frame", "it ends in a full stop", |_, it| f32::from(it.window.all.last().is_none_or(|word| word.role() == Role::Stop))),
    ("frame", "share of the sentence in code", |_, it| share(&it.window.all, Word::is_code)),
    ("frame", "words between the term and the definition", |_, it| log(gap(&it.statement))),
    ("frame", "a copula comes before the definition", |_, it| f32::from(it.around[0].iter().rev().take(2).any(|it| it.role() == Role::Copula))),
    ("frame", "a word follows the definition", |_, it| f32::from(it.around[1].first().is_some_and(|it| it.shape() != Shape::Mark))),
    ("frame", "it ends in a colon", |_, it| f32::from(it.around[1].last().is_some_and(|it| it.role() == Role::Colon))),
    ("frame", "a pronoun comes before the definition", |_, it| f32::from(it.around[0].iter().any(|it| it.tag() == Tag::Pron))),
    ("frame", "code comes before the definition", |_, it| f32::from(it.around[0].iter().any(Word::is_code))),
    ("place", "its heading holds the term", |_, it| f32::from(it.setting.under_its_heading)),
    ("place", "blocks since the heading", |_, it| log(it.setting.blocks_since_heading)),
    ("place", "it opens its block", |_, it| f32::from(it.setting.opens_block)),
    ("place", "it is in a paragraph", |all, it| is_in(all, it, BlockKind::PARAGRAPH)),
    ("place", "share of the mentions before it", |_, it| it.setting.mentions_before),
    ("place", "share of the mentions in its document", |_, it| it.setting.mentions_in_document),
    ("place", "share of the mentions soon after it", |_, it| it.setting.mentions_soon_after),
    ("place", "it is the first in its document", |_, it| f32::from(it.setting.is_first_in_document)),
    ("place", "code nearby", |_, it| it.setting.code_nearby.sqrt()),
    ("place", "list terms nearby", |_, it| it.setting.terms_nearby),
    ("place", "its heading has code", |_, it| f32::from(it.setting.heading_is_code)),
    ("wording", "words", |_, it| log(it.wording.roles.len())),
    ("wording", "content words", |_, it| log(it.wording.stems.len())),
    ("wording", "it starts with an article", |_, it| f32::from(it.wording.roles.first() == Some(&Role::Article))),
    ("wording", "it starts with a function word", |_, it| f32::from(it.wording.roles.first() == Some(&Role::Function))),
    ("wording", "it has a hypernym", |_, it| f32::from(!it.statement.hypernym.is_empty())),
    ("wording", "it has a digit", |_, it| f32::from(it.statement.definition.contains(char::is_numeric))),
    ("wording", "it repeats the term", |_, it| it.repeats_term),
    ("wording", "nearness to the term", |_, it| it.nearness),
    ("wording", "it starts with a verb", |_, it| it.starts_with(|it| it.tag() == Tag::Verb)),
    ("wording", "it starts with an adverb", |_, it| it.starts_with(|it| matches!(it.tag(), Tag::Adv | Tag::Part))),
    ("wording", "it starts with a noun", |_, it| it.starts_with(Word::is_noun)),
    ("wording", "it starts with an auxiliary", |_, it| it.starts_with(|it| it.tag() == Tag::Aux)),
    ("wording", "share of names", |_, it| share(&it.defining, |it| it.tag() == Tag::Propn).sqrt()),
    ("wording", "share of auxiliaries", |_, it| share(&it.defining, |it| it.tag() == Tag::Aux).sqrt()),
    ("agreement", "most words shared with another", |_, it| it.among.overlap),
    ("agreement", "nearness to the others", |_, it| it.among.nearness),
    ("term", "mentions", |_, it| log(it.usage.mentions)),
    ("term", "its last word is common", |_, it| it.usual.last().map_or(0, Word::commonness).into()),
    ("term", "share in the plural", |_, it| it.usage.share(Share::Plural).sqrt()),
    ("term", "share written as a name", |_, it| it.usage.share(Share::Capitalised)),
    ("term", "share whole", |_, it| it.usage.share(Share::Whole).sqrt()),
    ("term", "documents", |_, it| log(it.usage.documents)),
    ("term", "it is Japanese or Chinese", |_, it| f32::from(it.window.all.iter().any(|word| word.shape().is_cjk()))),
    ("term", "it is in a manual", |all, _| all.habits.code),
    ("term", "statements", |_, it| log(it.among.count)),
];

fn log(count: impl TryInto<u32>) -> f32 {
    (count.try_into().unwrap_or(u32::MAX) as f32).ln_1p()
}

fn share(words: &[Word], test: impl Fn(&Word) -> bool) -> f32 {
    words.iter().filter(|word| test(word)).count() as f32 / words.len().max(1) as f32
}

fn is_in(survey: &Survey, candidate: &Candidate, kind: BlockKind) -> f32 {
    f32::from(candidate.statement.place.is_some_and(|place| survey.index.block_of(place).kind == kind))
}

fn gap(Statement { place, defining, .. }: &Statement) -> usize {
    place.map_or(0, |term| defining.start.saturating_sub(term.end()).max(term.start().saturating_sub(defining.end)))
}

fn odds(score: f32) -> f32 {
    ((score + 0.002) / (1.002 - score)).ln()
}

/// Log-odds, shifted so that no statement at all is 0.
fn best<'a>(statements: impl Iterator<Item = &'a Statement>) -> f32 {
    let defining = statements.filter(|it| it.origin != Origin::Abbreviation);
    defining.map(|it| odds(it.score) + 2.0).fold(0.0, f32::max)
}

fn has_stress(survey: &Survey, headword: &Headword) -> f32 {
    f32::from(headword.signs.count(survey.habits.stress) > 0)
}

/// A heading only announces a term, so the first mention is the first that is in no heading.
fn first(headword: &Headword) -> Option<&Place> {
    headword.places.iter().find(|it| !it.standing.has(Standing::IN_HEADING))
}

fn at_first(headword: &Headword, standing: Standing) -> f32 {
    f32::from(first(headword).is_some_and(|it| it.standing.has(standing)))
}

fn first_block(survey: &Survey, headword: &Headword) -> Option<usize> {
    first(headword).map(|it| survey.index.text.block_at(it.start()))
}

fn is_first(survey: &Survey, headword: &Headword, statement: &Statement) -> bool {
    let own = statement.place.map(|it| survey.index.text.block_at(it.start()));
    own.zip(first_block(survey, headword)).is_some_and(|(own, first)| own <= first)
}

fn after_definition(survey: &Survey, headword: &Headword) -> f32 {
    let best = headword.said(survey).max_by(|a, b| a.score.total_cmp(&b.score)).and_then(|it| it.place);
    let after = best.map_or(0, |best| headword.places.iter().filter(|it| it.start() >= best.start()).count());
    after as f32 / headword.places.len().max(1) as f32
}

fn defining(survey: &Survey, word: &Word) -> u32 {
    survey.habits.words.get(&word.stem).copied().unwrap_or(0)
}

pub fn of_terms(survey: &Survey, base: &Features, headwords: &[Headword]) -> Table {
    let (words, usages): (Vec<_>, Vec<_>) = headwords.iter().map(|it| (it.words.clone(), it.usage)).unzip();
    let mut table = base.of_phrases(&words, &usages);
    OF_TERMS.iter().for_each(|(kind, name, value)| table.add(kind, name, headwords.iter().map(|it| value(survey, it))));
    // Only these show that `default` or `value` is a word of any manual.
    let meanings = Vec::from_iter(words.iter().map(|words| base.vectors.mean(words).0));
    (0..Vector::WIDTH).for_each(|at| table.add(MEANING, "a number of its vector", meanings.iter().map(|it| it.0[at])));
    table
}

pub fn of_definitions(survey: &Survey, candidates: &[Candidate]) -> Table {
    let mut table = Table::default();
    for (kind, name, value) in OF_DEFINITIONS {
        table.add(kind, name, candidates.iter().map(|it| value(survey, it)));
    }
    table
}
