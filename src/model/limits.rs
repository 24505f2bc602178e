//! How large a puzzle may be. `docs/language.md` states each of these.

/// Columns or rows of a board.
pub const MOST_COLUMNS: usize = 256;
/// Cells and places of a board.
pub const MOST_CELLS: usize = 16_384;
pub const MOST_PIECES: usize = 4_096;
