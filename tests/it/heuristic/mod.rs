//! Tests of heuristic.
