//! The built-in games and their shortcuts, against brute force and published results.

mod boards;
mod coins;
mod heaps;
mod patterns;
mod sums;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(477), failure_persistence: None, ..Config::default() }
}
