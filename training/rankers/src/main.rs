//! Fits the rankers from the suites that `prepare.ts` lists. The same suites give the same bytes.

mod ablation;
mod expansion;
mod glossary;
mod queries;
mod suites;
mod terms;
mod vectors;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, Subcommand};
use lexmine_core::expansion::Ranker;
use lexmine_core::terms::Vectors;
use lexmine_core::{Control, store, terminology};

use suites::Kind;

#[derive(Parser)]
struct Arguments {
    /// The list of suites.
    suites: PathBuf,
    #[command(subcommand)]
    job: Job,
}

#[derive(Subcommand)]
enum Job {
    /// Writes `expansion.ranker` into a folder; or with `--folds`, one ranker without each fold.
    Expansion {
        folder: PathBuf,
        #[arg(long)]
        folds: bool,
    },
    /// Writes `terms.ranker` into a folder.
    Terms { folder: PathBuf },
    /// Writes `glossary.ranker` into a folder; or with `--folds`, one ranker without each fold, and prints how they do.
    Glossary {
        folder: PathBuf,
        #[arg(long)]
        folds: bool,
        /// Features to leave out.
        without: Vec<String>,
    },
    /// Prints the words that are to have vectors, for `vectors.py`.
    Words,
    /// Writes `words.vectors` into a folder, from what `vectors.py` made of those words.
    Vectors { embedded: PathBuf, folder: PathBuf },
    /// Compares the expansion ranker with itself without some features, such as `slots` or `labels+parts`.
    Ablate { without: Vec<String> },
}

/// The fold that each ranker is fitted without.
fn left_out(folds: bool) -> Vec<Option<usize>> {
    if folds { (0..suites::FOLDS).map(Some).collect() } else { vec![None] }
}

fn file_name(kind: &str, fold: Option<usize>) -> String {
    fold.map_or(format!("{kind}.ranker"), |fold| format!("{kind}-{fold}.ranker"))
}

fn main() -> Result<()> {
    let (Arguments { suites, job }, control) = (Arguments::parse(), &Control::default());
    let classes = || suites::open(&suites, &[Kind::Gazetteer, Kind::Encyclopedia]);
    match job {
        Job::Expansion { folder, folds } => {
            let suites = classes()?;
            let queries = expansion::all_queries(&suites)?;
            let queries = Vec::from_iter(&queries);
            let first = expansion::first_examples(&queries)?;
            for fold in left_out(folds) {
                let file = file_name("expansion", fold);
                store::save(&expansion::ranker(&queries, &first, fold)?, Ranker::FORMAT, &folder.join(file), control)?;
            }
        }
        Job::Terms { folder } => {
            let suites = suites::open(&suites, &[Kind::Gazetteer, Kind::Glossary, Kind::Background])?;
            let ranker = terms::ranker(&suites, vectors::shipped()?);
            store::save(&ranker, terminology::Ranker::FORMAT, &folder.join("terms.ranker"), control)?;
        }
        Job::Glossary { folder, folds, without } => {
            let terms: terminology::Ranker = store::load(terminology::Ranker::FORMAT, "models/terms.ranker".as_ref())?;
            let suites = glossary::open(&suites, &terms.background, vectors::shipped()?)?;
            let mut rankers = Vec::new();
            for fold in left_out(folds) {
                let (ranker, format) =
                    (glossary::ranker(&suites, fold, &without), lexmine_core::glossary::Ranker::FORMAT);
                store::save(&ranker, format, &folder.join(file_name("glossary", fold)), control)?;
                rankers.push(ranker);
            }
            if folds {
                glossary::print_figures(&suites, &rankers);
            }
        }
        Job::Words => {
            vectors::print_words(&suites::open(&suites, &[Kind::Background, Kind::Reference, Kind::Encyclopedia])?);
        }
        Job::Vectors { embedded, folder } => {
            store::save(&vectors::read(&embedded)?, Vectors::FORMAT, &folder.join("words.vectors"), control)?;
        }
        Job::Ablate { without } => ablation::run(&classes()?, &without)?,
    }
    Ok(())
}
