//! Fonts from the command line, and from the machine where those are not enough.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use memmap2::Mmap;
use walkdir::WalkDir;

use crate::cli::{Failure, files};
use crate::render::Fonts;

const FOLDERS: [&str; 5] = [
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    r"C:\Windows\Fonts",
];

pub fn named(paths: &[PathBuf]) -> Result<Fonts, Failure> {
    let mut fonts = Fonts::default();
    for path in paths {
        let name = files::name_of(path);
        let data = mapped(path).map_err(|source| Failure::Read { name: name.clone(), source })?;
        if !fonts.add(data) {
            let message = format!("{name} is not a font that can be drawn from");
            return Err(Failure::usage(
                message,
                "name a .ttf, .otf or .ttc file that has outlines",
            ));
        }
    }
    Ok(fonts)
}

/// Adds installed fonts until each of `wanted` is found, plain sans faces first.
pub fn add_installed(fonts: &mut Fonts, mut wanted: BTreeSet<char>) {
    if wanted.is_empty() {
        return;
    }
    let own = dirs::font_dir().into_iter().chain(dirs::home_dir().map(|home| home.join(".fonts")));
    let folders = own.chain(FOLDERS.map(PathBuf::from));
    let files = folders.flat_map(WalkDir::new).flatten().map(walkdir::DirEntry::into_path);
    let is_font = |path: &PathBuf| {
        path.extension().is_some_and(|end| {
            ["ttf", "otf", "ttc", "otc"].iter().any(|known| end.eq_ignore_ascii_case(known))
        })
    };
    let rank = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let odd = has(&[
            "bold",
            "black",
            "light",
            "thin",
            "italic",
            "oblique",
            "mono",
            "lastresort",
            "unifont",
        ]);
        (odd, !has(&["sans", "gothic", "hei"]), path.clone())
    };
    for path in files.filter(is_font).sorted_by_cached_key(rank) {
        if let Ok(data) = mapped(&path) {
            fonts.add_for(data, &mut wanted);
        }
        if wanted.is_empty() {
            break;
        }
    }
}

/// Mapped, since a search looks at one small table in each of many large files.
fn mapped(path: &Path) -> io::Result<Arc<Mmap>> {
    // SAFETY: the map is only read, and installed fonts are replaced rather than written over.
    unsafe { Mmap::map(&File::open(path)?) }.map(Arc::new)
}
