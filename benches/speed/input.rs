//! Benchmarks: input.
