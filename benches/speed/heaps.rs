//! Benchmarks: heaps.
