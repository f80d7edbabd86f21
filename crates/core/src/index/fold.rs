//! The keys under which the spellings of one term meet.

use unicode_normalization::UnicodeNormalization;

/// Plural endings that no rule covers, with their singulars.
const IRREGULAR: [(&str, &str); 18] = [
    ("children", "child"),
    ("women", "woman"),
    ("geese", "goose"),
    ("teeth", "tooth"),
    ("feet", "foot"),
    ("knives", "knife"),
    ("wives", "wife"),
    ("leaves", "leaf"),
    ("wolves", "wolf"),
    ("calves", "calf"),
    ("halves", "half"),
    ("shelves", "shelf"),
    ("indices", "index"),
    ("vertices", "vertex"),
    ("matrices", "matrix"),
    ("gases", "gas"),
    ("aliases", "alias"),
    ("yses", "ysis"),
];
/// Endings after which `-es` is the plural, and those of them in which the `e` is the word's own.
const ES_PLURALS: [&str; 11] =
    ["sses", "xes", "ches", "shes", "oes", "ruses", "tuses", "puses", "nuses", "suses", "zzes"];
const E_SINGULARS: [&str; 7] = ["caches", "daches", "niches", "shoes", "noes", "boes", "toes"];
const NOT_PLURAL: [&str; 6] = ["news", "species", "series", "alias", "lens", "means"];

/// Appends a word without its case, accents, possessive, or the hyphens and stops within it.
pub(super) fn push_plain(key: &mut String, word: &str) {
    let word = word.strip_suffix("'s").filter(|rest| !rest.is_empty() || !key.is_empty()).unwrap_or(word);
    let mut push = |c: char| {
        // What opens `--force` or `.profile` is part of the name, and so is the stop in `3.11`.
        let joins = matches!(c, '-' | '.' | '\'') && key.ends_with(char::is_alphabetic);
        if !joins && !('\u{300}'..='\u{36F}').contains(&c) {
            key.extend(c.to_lowercase());
        }
    };
    if word.is_ascii() { word.chars().for_each(&mut push) } else { word.nfkd().for_each(&mut push) }
}

/// Turns the plain key of a term that ends in `word` into the key of its singular. `HTTPS` is no plural.
pub(super) fn singularize(key: &mut String, word: &str) {
    // What follows a slash or another symbol is a word of its own in the text, so `/sys` is judged as `sys` is.
    let word = word.rsplit(is_symbol).next().unwrap_or(word);

    let mut replace = |plural: &str, singular: &str| {
        let found = key.ends_with(plural);
        if found {
            key.truncate(key.len() - plural.len());
            key.push_str(singular);
        }
        found
    };
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    if word.len() < 4
        || !word.ends_with(['s', 'e', 'n', 'h', 't'])
        || NOT_PLURAL.iter().any(|other| word.eq_ignore_ascii_case(other))
        || IRREGULAR.iter().any(|(plural, singular)| replace(plural, singular))
    {
        return;
    }
    if word.eq_ignore_ascii_case("mice") {
        replace("mice", "mouse");
    } else if ends(&["ies", "ie"]) && word.trim_end_matches('s').len() > 3 {
        // `cookie` goes the way of `cookies`, which cannot be told from `berries`.
        let _ = replace("ies", "y") || replace("ie", "y");
    } else if ends(&ES_PLURALS) && (!ends(&E_SINGULARS) || ends(&["atoes", "itoes", "canoes"]) && word.len() > 6) {
        replace("es", "");
    } else if ends(&["s"]) && !ends(&["ss", "us", "is", "'s"]) {
        replace("s", "");
    }
}

/// Whether a character parts words, as a hyphen, stop, underscore or apostrophe does not.
fn is_symbol(c: char) -> bool {
    c.is_ascii_punctuation() && !matches!(c, '-' | '.' | '_' | '\'')
}

pub(super) fn is_article(word: &str) -> bool {
    ["the", "a", "an"].iter().any(|article| word.eq_ignore_ascii_case(article))
}

/// A term without its case, accents, spaces, hyphens or leading article.
pub(super) fn plain_key(term: &str) -> String {
    let mut words = term.split_whitespace().peekable();
    let mut key = String::new();
    while let Some(word) = words.next() {
        if !(key.is_empty() && is_article(word) && words.peek().is_some()) {
            push_plain(&mut key, word);
        }
    }
    key
}

/// The key that a term shares with its variants in case, accents, hyphenation and number. It is not for display.
pub fn fold_term(term: &str) -> String {
    let mut key = plain_key(term);
    singularize(&mut key, term.split_whitespace().next_back().unwrap_or_default());
    key
}
