//! Prepares what is built into the library.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

/// The tables of a font that measuring and shaping read.
const MEASURES: [&[u8]; 9] =
    [b"GDEF", b"GPOS", b"GSUB", b"cmap", b"head", b"hhea", b"hmtx", b"kern", b"maxp"];

fn main() -> Result<(), Box<dyn Error>> {
    // These folders are built in whole, so a file that is added or removed matters too.
    println!("cargo::rerun-if-changed=examples");
    println!("cargo::rerun-if-changed=src/play/page");
    let out = PathBuf::from(env::var("OUT_DIR")?);

    for (name, font) in [
        ("sans", dejavu::sans::regular()),
        ("bold", dejavu::sans::bold()),
        ("serif", dejavu::serif::regular()),
        ("italic", dejavu::serif::italic()),
        ("heading", dejavu::serif::bold()),
    ] {
        fs::write(out.join(format!("{name}.measures")), measures(font))?;
    }
    Ok(())
}

/// A TrueType file with only the tables of [`MEASURES`], which are a tenth of it.
fn measures(font: &[u8]) -> Vec<u8> {
    // A header counts the tables. Each has a record of its tag, checksum, offset and length.
    const HEADER: usize = 12;
    const RECORD: usize = 16;
    let number = |bytes: &[u8]| bytes.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
    let records = font[HEADER..].chunks(RECORD).take(number(&font[4..6]));
    let kept: Vec<_> = records.filter(|record| MEASURES.contains(&&record[..4])).collect();

    let mut directory = [&font[..4], &(kept.len() as u16).to_be_bytes(), &[0; 6]].concat();
    let mut tables = Vec::new();
    for record in &kept {
        let offset = (HEADER + RECORD * kept.len() + tables.len()) as u32;
        directory.extend([&record[..8], &offset.to_be_bytes(), &record[12..]].concat());
        tables.extend(&font[number(&record[8..12])..][..number(&record[12..])]);
        tables.resize(tables.len().next_multiple_of(4), 0);
    }
    [directory, tables].concat()
}
