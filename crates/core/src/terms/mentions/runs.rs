//! Noun phrases without their determiners: runs of modifiers and nouns, and the spans within them.

use super::units::{Kind, Unit};
use super::{Found, Setting, Standing, Support};
use crate::syntax::Tag;
use crate::terms::{Role, Shape, Span, Word, Words};

/// A span within a run has at most this many units. A whole run may be longer.
const MAX_UNITS: usize = 6;
const MAX_WHOLE_UNITS: usize = 9;
/// A span that holds a verb has at most this many.
const MAX_VERBAL_UNITS: usize = 3;

/// A whole run.
#[derive(Clone, Debug)]
pub struct Run {
    pub words: Span,
    /// Where the names at its start end, and where those at its end start. Without any, its start and its end.
    pub first_name_end: usize,
    pub last_name_start: usize,
}

/// Adds the mentions of every run, and returns the runs.
pub fn find(words: Words, units: &[Unit], setting: Setting, found: &mut Found) -> Vec<Run> {
    let mut runs = Vec::new();
    let is_inside = |unit: &Unit| !matches!(unit.kind, Kind::Break | Kind::Verb);
    let goes_on = |a: &Unit, b: &Unit| {
        // A number counts the phrase after it, unless that is a name.
        let turns = a.kind == Kind::Number && b.kind != Kind::Name && !words[b.words.start].shape().is_cjk();
        is_inside(a) && is_inside(b) && !b.starts_anew && !turns
    };
    for stretch in units.chunk_by(goes_on).filter(|stretch| is_inside(&stretch[0])) {
        runs.extend(add_run(words, stretch, setting, found));
    }
    units.iter().filter(|unit| unit.words.len() > 1).for_each(|unit| add_parts(words, unit, found));
    if setting != Setting::Code {
        add_verbal(words, units, found);
    }
    runs
}

fn span_of(units: &[Unit]) -> Span {
    units[0].words.start..units[units.len() - 1].words.end
}

fn add_run(words: Words, stretch: &[Unit], setting: Setting, found: &mut Found) -> Option<Run> {
    let word = |unit: &Unit| &words[unit.words.start];
    let first = stretch.iter().position(|unit| unit.kind != Kind::Number).unwrap_or(stretch.len());
    let last = stretch.iter().rposition(|unit| unit.kind.is_nominal());
    // An adjective may be a term where it stands alone, and may be a noun that the tagger missed.
    for (at, unit) in stretch.iter().enumerate().filter(|(_, unit)| unit.kind == Kind::Modifier) {
        let is_alone = last.is_none_or(|last| at > last);
        let is_rare = word(unit).commonness() <= 2 && word(unit).tag() == Tag::Adj;
        if is_alone || is_rare {
            let support = if is_rare { Support::Recurring } else { Support::Echo };
            found.add(unit.words.clone(), Standing::WHOLE.when(is_alone) | Standing::OPENS.when(at == first), support);
        }
        if let Some(last) = last.filter(|&last| at == last + 1 && at - first < MAX_UNITS) {
            found.add(span_of(&stretch[first.min(last)..=at]), Standing::WHOLE, Support::Recurring);
        }
    }
    let last = last?;
    let run = &stretch[first..=last];
    let is_name = |at: usize| run.get(at).is_some_and(|unit| unit.kind == Kind::Name);
    let is_cjk = word(&run[run.len() - 1]).shape().is_cjk();
    let core = run.iter().rposition(|unit| !unit.kind.is_nominal()).map_or(0, |at| at + 1);
    for start in (0..run.len()).filter(|&start| run[start].kind != Kind::Number) {
        let most = if start == 0 { MAX_WHOLE_UNITS } else { MAX_UNITS };
        for end in start + 1..=run.len().min(start + most) {
            let (opens, closes) = (start == 0, end == run.len());
            let ends_in_number = run[end - 1].kind == Kind::Number && run[end - 2].kind.is_nominal();
            if !run[end - 1].kind.is_nominal() && !ends_in_number || end - start > MAX_UNITS && !closes {
                continue;
            }
            // "the French painter Jane Doe" has two names, and "President Jane Doe" has one after a common word.
            let follows_title = word(&run[start.saturating_sub(1)]).capital_habit() < word(&run[start]).capital_habit();
            let is_whole_name = (start..end).all(is_name)
                && !is_name(end)
                && (!is_name(start.wrapping_sub(1)) || follows_title && end - start > 1);
            let is_plain_adjective = |unit: &Unit| unit.kind == Kind::Modifier && word(unit).commonness() == 4;
            let is_core = closes && (start == core && end - start > 1 || start == 1 && is_plain_adjective(&run[0]));
            let is_odd_word = end - start == 1 && word(&run[start]).commonness() <= 1;
            let is_sure = opens && closes || is_whole_name || is_core && !is_name(end - 1) || is_odd_word && !is_cjk;
            let support = if is_sure && setting != Setting::Code { Support::Sure } else { Support::Recurring };
            found.add(span_of(&run[start..end]), Standing::OPENS.when(opens) | Standing::CLOSES.when(closes), support);
        }
    }
    // "Apollo 11", "type 2" and "1990 World Cup"
    let name_start = (0..run.len()).rev().take_while(|&at| is_name(at)).last();
    if let Some(number) = stretch.get(last + 1).filter(|unit| unit.kind == Kind::Number) {
        let support = if name_start.is_some() || is_cjk { Support::Sure } else { Support::Recurring };
        let start = if is_cjk { 0 } else { name_start.unwrap_or(run.len() - 1) };
        found.add(run[start].words.start..number.words.end, Standing::WHOLE, support);
        if words.at(number.words.end).is_noun() && !is_cjk {
            let nouns = words[number.words.end..].iter().take(2).take_while(|word| word.is_noun()).count();
            for end in number.words.end + 1..=number.words.end + nouns {
                found.add(run[start].words.start..end, Standing::WHOLE, Support::Recurring);
            }
        }
    }
    let name_end = (0..run.len()).take_while(|&at| is_name(at)).last();
    if first > 0 && (is_cjk || name_end.is_some()) {
        let end = if is_cjk { run.len() - 1 } else { name_end.unwrap_or(0) };
        let support = if end > 0 { Support::Sure } else { Support::Recurring };
        found.add(stretch[first - 1].words.start..run[end].words.end, Standing::WHOLE, support);
    }
    let whole = span_of(run);
    Some(Run {
        first_name_end: name_end.map_or(whole.start, |at| run[at].words.end),
        last_name_start: name_start.map_or(whole.end, |at| run[at].words.start),
        words: whole,
    })
}

/// The parts of `Java/Scala` are terms as well. Those of `poly(lactic acid)` and of a path count only if others say so.
fn add_parts(words: Words, unit: &Unit, found: &mut Found) {
    let all = &words[unit.words.clone()];
    let is_alternatives = all[0].shape() != Shape::Mark && all.iter().all(|word| word.role() != Role::Open);
    for at in unit.words.clone().filter(|&at| words[at].is_content()) {
        let (standing, support) = match words[at].shape() {
            Shape::Katakana => (Standing::OPENS.when(at == unit.words.start), Support::Recurring),
            _ if is_alternatives && words[at].role() != Role::Unit => (Standing::WHOLE, Support::Sure),
            _ => (Standing::OPENS.when(at == unit.words.start), Support::Echo),
        };
        found.add(at..at + 1, standing, support);
    }
}

/// Spans with a verb at one end: "write barrier", "machine learning". In a sentence they seldom are terms. In a
/// fragment, such as a query or an item, the tagger may have taken a noun for a verb.
fn add_verbal(words: Words, units: &[Unit], found: &mut Found) {
    let is_clause = |word: &Word| matches!(word.role(), Role::Stop | Role::Colon | Role::Comma | Role::Article);
    let is_fragment = !words.iter().any(is_clause);
    for (at, verb) in units.iter().enumerate().filter(|(_, unit)| unit.kind == Kind::Verb) {
        let (word, previous, next) =
            (&words[verb.words.start], words.before(verb.words.start), words.at(verb.words.end));
        let is_cjk = word.shape().is_cjk();
        let takes_no_object = !next.is_content() && !matches!(next.tag(), Tag::Det | Tag::Pron | Tag::Num | Tag::Adv);
        let is_gerund = word.ends_in_ing() && takes_no_object && previous.tag() != Tag::Aux;
        let is_noun_like =
            is_gerund || word.commonness() == 0 && takes_no_object || is_cjk && previous.role() == Role::Of;
        if is_noun_like || is_fragment || previous.role().separates() && takes_no_object {
            found.add(
                verb.words.clone(),
                Standing::WHOLE,
                if is_noun_like { Support::Recurring } else { Support::Echo },
            );
        }
        let is_part = |unit: &&Unit| unit.kind.is_nominal() || unit.kind == Kind::Modifier;
        let before = units[..at].iter().rev().take(MAX_VERBAL_UNITS - 1).take_while(is_part).count();
        let after = units[at + 1..].iter().take(MAX_VERBAL_UNITS - 1).take_while(is_part).count();
        let may_open =
            is_fragment || is_cjk || previous.role().separates() || matches!(previous.tag(), Tag::Adp | Tag::Punct);
        for start in at - before..=at {
            for end in (at + 1..=at + 1 + after).filter(|end| (2..=MAX_VERBAL_UNITS).contains(&(end - start))) {
                let is_possible = match (start == at, end == at + 1) {
                    (_, true) => is_gerund || is_fragment || is_cjk && takes_no_object,
                    (true, _) => may_open && units[end - 1].kind.is_nominal(),
                    _ => (word.ends_in_ing() || is_fragment || is_cjk) && units[end - 1].kind.is_nominal(),
                };
                if is_possible {
                    let standing =
                        Standing::OPENS.when(start == at - before) | Standing::CLOSES.when(end == at + 1 + after);
                    found.add(span_of(&units[start..end]), standing, Support::Recurring);
                }
            }
        }
    }
}
