//! `fmt`, `new`, `explain`, `--watch` and `lsp`.

mod commands;
mod lsp;
mod watch;
