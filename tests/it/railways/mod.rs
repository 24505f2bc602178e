//! Tests of railways.
