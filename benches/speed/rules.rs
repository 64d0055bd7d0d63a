//! Benchmarks: rules.
