//! `render -o game.html`, as far as it needs no WebAssembly. `tests/page/built` has the rest.

use crate::binary::taquin;

#[test]
fn a_flag_that_is_about_pictures_is_refused() {
    let refused = taquin(&["render", "hordern/c27d", "--per-page", "2", "-o", "game.html"]);
    assert!(refused.stderr.contains("`--per-page` does not apply to a game"), "{refused:#?}");
}

#[test]
fn a_build_without_the_module_says_how_to_make_one() {
    let refused = taquin(&["render", "hordern/c27d", "--title", "Donkey", "-o", "game.HTML"]);
    assert!(refused.stderr.contains("`src/bindings/build`"), "{refused:#?}");
}
