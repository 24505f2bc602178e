//! Help while writing: the formatter and the language server.
