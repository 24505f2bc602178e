//! Any bytes: decoding, telling the format, and each reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match taquin::load(bytes) {
        Ok(puzzles) => assert!(!puzzles.is_empty(), "a file with no puzzle is an error"),
        Err(error) => assert!(error.codes().next().is_some(), "every fault has a code"),
    }
});
