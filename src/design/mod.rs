//! What a designer asks of a puzzle, and the search for hard ones.
