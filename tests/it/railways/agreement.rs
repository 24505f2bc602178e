//! The product against the naive simulation, on random layouts.

use itertools::Itertools;
use serde_json::Value;

use super::naive::METRICS;
use super::random::{Sample, sample};
use crate::binary::taquin_with;

#[test]
fn one_engine_agrees_with_a_naive_simulation() {
    agree(&(0..150).map(|seed| sample(seed, 1)).collect_vec());
}

#[test]
fn two_engines_agree_with_a_naive_simulation() {
    agree(&(1000..1120).map(|seed| sample(seed, 2)).collect_vec());
}

#[test]
fn every_solution_reads_back_in_both_notations() {
    let samples = (2000..2200).map(|seed| sample(seed, 1 + seed as usize % 2)).collect_vec();
    for notation in ["full", "book"] {
        let solved = solve(samples.iter(), &["--metric", "run", "--notation", notation]);
        let solved =
            samples.iter().zip(solved).filter(|(_, line)| line["length"].as_u64() > Some(0));
        let with_solution = |(sample, line): (&Sample, Value)| {
            let moves =
                line["moves"].as_array().unwrap().iter().map(|m| m.as_str().unwrap()).join("\n");
            (format!("{}solution {{\n{moves}\n}}\n", sample.text), line["length"].clone())
        };
        let (texts, lengths): (Vec<String>, Vec<Value>) = solved.map(with_solution).unzip();
        let lines =
            taquin_with(&["check", "-", "--metric", "run", "--json"], texts.concat()).lines();
        assert!(texts.len() > 100 && lines.len() == texts.len());
        let misread = itertools::izip!(&lines, &lengths, &texts).filter(|(line, length, _)| {
            line["status"] != "valid" || line["counts"]["run"] != **length
        });
        let misread = misread.map(|(line, _, text)| format!("{text}{line}")).join("\n");
        assert!(misread.is_empty(), "{misread}");
    }
}

fn solve<'a>(samples: impl Iterator<Item = &'a Sample>, flags: &[&str]) -> Vec<Value> {
    let text: String = samples.map(|sample| sample.text.as_str()).collect();
    taquin_with(&[&["solve", "-", "--json"], flags].concat(), text).lines()
}

fn agree(samples: &[Sample]) {
    let (mut faults, mut lengths) = (Vec::new(), Vec::new());
    for (index, metric) in METRICS.into_iter().enumerate() {
        let suits = |sample: &&Sample| metric != "turn" || sample.world.table.is_some();
        let lines = solve(samples.iter().filter(suits), &["--metric", metric]);
        for (sample, line) in samples.iter().filter(suits).zip_eq(lines) {
            let expected = sample.world.shortest(&sample.starts, &sample.goal, index);
            let status = if expected.is_some() { "solved" } else { "unsolvable" };
            if line["length"].as_u64() != expected || line["status"] != status {
                faults.push(format!("{}// simulated: {expected:?}\n// {line}\n", sample.text));
            }
            lengths.push(expected);
        }
    }
    assert!(
        faults.is_empty(),
        "{} of {} differ:\n{}",
        faults.len(),
        lengths.len(),
        faults.join("\n")
    );
    assert!(
        lengths.contains(&None) && lengths.iter().max() > Some(&Some(5)),
        "the samples are too easy"
    );
}
