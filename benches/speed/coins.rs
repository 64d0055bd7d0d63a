//! Benchmarks: coins.
