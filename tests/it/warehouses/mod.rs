//! Tests of warehouses.
