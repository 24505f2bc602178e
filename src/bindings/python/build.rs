//! Builds in the blank game that `TAQUIN_GAME` names. It holds WebAssembly, which needs another
//! toolchain, so a wheel may go without.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=TAQUIN_GAME");
    let mut blank = Vec::new();
    if let Ok(path) = env::var("TAQUIN_GAME") {
        // From the top of the checkout, unless it is absolute.
        let path = Path::new("../../..").join(path);
        println!("cargo::rerun-if-changed={}", path.display());
        blank = fs::read(&path).map_err(|why| format!("TAQUIN_GAME: {}: {why}", path.display()))?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("blank.html"), blank)?)
}
