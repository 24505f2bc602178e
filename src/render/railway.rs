//! Track plans.
