use crate::diagnostic::{Diagnostic, Source, print};

/// Faults in a puzzle, a move list or a request. It displays as the `taquin` program prints it.
///
/// ```
/// let error = taquin::load("start { A . }\ngoal B at b1").unwrap_err();
/// assert_eq!(error.codes().collect::<Vec<_>>(), ["E0205"]);
/// assert!(error.to_string().contains("there is no piece or group `B`"));
/// ```
#[derive(Clone, Debug, thiserror::Error)]
#[error("{text}")]
pub struct Error {
    text: String,
    codes: Vec<String>,
}

impl Error {
    pub(super) fn new<'a>(
        source: &Source,
        faults: impl IntoIterator<Item = &'a Diagnostic>,
    ) -> Self {
        let shown = |fault: &Diagnostic| (print::rich(source, fault, false), fault.code.clone());
        let (text, codes): (String, _) = faults.into_iter().map(shown).unzip();
        Self { text: text.trim_end().into(), codes }
    }

    pub(super) fn request(text: String) -> Self {
        Self { text, codes: Vec::new() }
    }

    /// The code of each fault that has one, such as `E0205`. `taquin explain` describes them.
    pub fn codes(&self) -> impl Iterator<Item = &str> {
        self.codes.iter().map(String::as_str).filter(|code| !code.is_empty())
    }
}
