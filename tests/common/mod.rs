//! What the test binaries share.

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, so that a failure is never a matter of luck.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(477), failure_persistence: None, ..Config::default() }
}
