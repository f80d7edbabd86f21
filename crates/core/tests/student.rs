//! The quantised network of each shipped model, against what `training/definitions/student.py` computed in floats.

use std::path::Path;

use lexmine_core::definitions::{Inputs, Marks, Model, NetworkScratch};
use lexmine_core::store;

/// A line is the log-odds of a sentence, and after a bar for each word its five inputs and the chances of its roles.
fn parse(line: &str) -> (Vec<Inputs>, Marks) {
    let mut cells = line.split(" | ");
    let odds = cells.next().and_then(|odds| odds.parse().ok()).expect("log-odds");
    let word = |cell: &str| {
        let numbers: Vec<f64> = cell.split(' ').map(|number| number.parse().expect("a number")).collect();
        let inputs = Inputs { form: numbers[0] as u32, spelling: std::array::from_fn(|at| numbers[1 + at] as u32) };
        (inputs, std::array::from_fn(|role| numbers[5 + role] as f32))
    };
    let (inputs, roles) = cells.map(word).unzip();
    (inputs, Marks { odds, roles })
}

#[test]
fn the_core_computes_what_training_did_whatever_the_batch() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for language in ["en", "ja", "zh"] {
        let path = root.join(format!("../../models/{language}.model"));
        let model: Model = store::load(Model::FORMAT, &path).expect("a shipped model");
        let network = model.network().expect("a network");
        let checks = std::fs::read_to_string(root.join(format!("tests/student/{language}.txt"))).expect("the checks");
        let (sentences, expected): (Vec<_>, Vec<_>) = checks.lines().map(parse).unzip();
        assert!(expected.iter().any(|it| it.odds > 2.0) && expected.iter().any(|it| it.odds < -2.0));

        let scratch = &mut NetworkScratch::default();
        let mut marks = |sentences: &[Vec<Inputs>], goes_on: fn(usize, usize) -> bool| {
            network.run(sentences, scratch, |sentence, layer, _| goes_on(sentence, layer))
        };
        let (all, some) =
            (marks(&sentences, |_, _| true), marks(&sentences, |sentence, layer| sentence % 4 != layer + 1));
        for (number, (expected, sentence)) in expected.iter().zip(&sentences).enumerate() {
            let together = all[number].as_ref().expect("marks");
            assert_eq!(some[number].as_ref().map(|it| it.odds), (number % 4 == 0).then_some(together.odds));
            assert!((together.odds - expected.odds).abs() < 0.25, "{language}: {} {}", together.odds, expected.odds);
            let pairs = together.roles.as_flattened().iter().zip(expected.roles.as_flattened());
            assert!(pairs.map(|(a, b)| (a - b).abs()).all(|gap| gap < 0.1), "{language}: {together:?} {expected:?}");
            let alone = marks(std::slice::from_ref(sentence), |_, _| true).remove(0).expect("marks");
            assert_eq!((alone.odds, &alone.roles), (together.odds, &together.roles));
        }
    }
}
