//! Checks a railway and builds its model.

use crate::diagnostic::{Diagnostic, Span};
use crate::model::Model;
use crate::syntax::railway::parse;

pub fn lower(
    text: &str,
    statements: &[Span],
    _whole: Span,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Model> {
    diagnostics.extend(statements.iter().filter_map(|&span| Some(*parse(text, span).err()?)));
    None
}
