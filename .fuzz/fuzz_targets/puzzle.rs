//! The puzzle language, railways included, from text to a model and its kept solutions.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The last statement keeps the text from being taken for another format.
    for puzzle in taquin::load(format!("{text}\nsolution {{ }}")).into_iter().flatten() {
        for kept in puzzle.solutions() {
            drop(taquin::check(&puzzle, kept.moves));
        }
    }
});
