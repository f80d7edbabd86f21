//! Each stage from words to an index on its own, with the shipped English analyser.

use std::path::Path;
use std::sync::LazyLock;

use bytemuck::Zeroable;
use lexmine_core::index::{Batch, BatchBlock, Builder, Document, Index, Share};
use lexmine_core::syntax::Analyser;
use lexmine_core::terms::{Analysis, Dictionary, Setting, Standing, WordKey, find_abbreviations, find_mentions};
use lexmine_core::text::{Interner, Strings, Tokens, flag};
use lexmine_core::{Control, Result, store};

static ANALYSER: LazyLock<Analyser> = LazyLock::new(|| {
    let path = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../models/en.analyser"));
    store::load(Analyser::FORMAT, path).unwrap_or_else(|error| panic!("{error}"))
});

/// A space parts two tokens, and `|` parts two that have no space between them.
fn analyse(sentences: &[&str]) -> Result<Analysis> {
    let (mut tokens, mut spellings) = (Tokens::default(), Interner::default());
    for sentence in sentences {
        for (at, token) in sentence.split(' ').flat_map(|run| run.split('|').enumerate()) {
            tokens.ids.push(spellings.intern(token));
            tokens.flags.push(if at == 0 { flag::SPACE_BEFORE } else { 0 });
        }
        tokens.sentence_ends.push(tokens.ids.len() as u32);
    }
    tokens.words = spellings.strings().clone();
    tokens.spellings = spellings.into_strings();
    Ok(Analysis::new(&tokens, &ANALYSER, &ANALYSER.tag(&tokens, &Control::default())?))
}

fn index(sentences: &[&str]) -> Result<Index> {
    let (builder, analysis) = (Builder::default(), analyse(sentences)?);
    builder.add(Batch { language: "en", analysis: &analysis, blocks: &[BatchBlock::zeroed()] })?;
    Index::build(
        &builder,
        &[Document::zeroed()],
        &Strings::from_iter([""]),
        Strings::default(),
        true,
        &Control::default(),
    )
}

#[test]
fn mentions_nest_and_say_how_they_stand() -> Result<()> {
    let (analysis, mut mentions) = (analyse(&["She bought a diesel engine|."])?, Vec::new());
    let words = analysis.sentence(0);
    find_mentions(words, Setting::Within, &mut mentions);
    let found = mentions.iter().map(|it| (analysis.spellings.spell(&words[it.words.clone()]), it.standing));
    let expected = [("diesel engine", Standing::WHOLE), ("diesel", Standing::OPENS), ("engine", Standing::CLOSES)];
    assert_eq!(Vec::from_iter(found), expected.map(|(text, standing)| (text.to_owned(), standing)));
    Ok(())
}

#[test]
fn a_long_form_is_as_long_as_its_letters_say() -> Result<()> {
    let analysis = analyse(&["We fitted a new heat recovery unit (|HRU|) last week|."])?;
    let pairs = find_abbreviations(analysis.sentence(0), &analysis.spellings);
    assert_eq!(Vec::from_iter(pairs.into_iter().map(|pair| (pair.long, pair.short))), [(4..7, 8..9)]);
    Ok(())
}

#[test]
fn a_dictionary_finds_the_longest_name_in_any_number() -> Result<()> {
    let analysis = analyse(&["Field mice eat from the field|."])?;
    let dictionary = Dictionary::new(["field", "mouse", "field mouse"].into_iter());
    let found =
        dictionary.find(analysis.sentence(0), |word| WordKey::new(analysis.spellings.normalised(word.spelling)));
    assert_eq!(Vec::from_iter(found.map(|it| (it.name, it.span))), [(2, 0..2), (0, 5..6)]);
    Ok(())
}

#[test]
fn a_term_is_counted_alike_on_both_sides_of_the_mentions_that_it_keeps() -> Result<()> {
    for count in [1, 2, 31, 32, 33, 200] {
        let sentences = [vec!["We oiled the gearbox|."; count], vec!["They sold a tractor|."; 3]].concat();
        let index = index(&sentences)?;
        let usages = ["gearboxes", "tractor"].map(|name| index.usage(index.senses(name)[0]));
        assert_eq!(usages.map(|usage| usage.frequency as usize), [count, 3]);
        assert!(usages.iter().all(|usage| usage.share(Share::Whole) > 0.99));
    }
    Ok(())
}

#[test]
fn a_surname_counts_for_the_full_name_that_introduced_it() -> Result<()> {
    let index = index(&[
        "It was built by Ilse Karnovan|.",
        "We met Karnovan there|.",
        "They left West Virginia for Virginia|.",
    ])?;
    assert_eq!(["Ilse Karnovan", "West Virginia"].map(|name| index.usage(index.senses(name)[0]).frequency), [2, 1]);
    Ok(())
}
