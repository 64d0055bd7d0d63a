//! Number theory that heap games and rule files share.

use num_prime::nt_funcs;

/// Below this, trying each number up to the square root beats factoring.
const TRIAL_DIVISION_BELOW: u64 = 1 << 12;

pub(crate) fn is_prime(n: u64) -> bool {
    nt_funcs::is_prime64(n)
}

/// The divisors of `n` in rising order; none for 0. No `u64` has more than 184,320.
pub(crate) fn divisors(n: u64) -> Vec<u64> {
    let mut found = Vec::with_capacity(16);
    if n < TRIAL_DIVISION_BELOW {
        found.extend((1..=n.isqrt()).filter(|&d| n.is_multiple_of(d)));
        for place in (0..found.len()).rev() {
            if found[place] * found[place] != n {
                found.push(n / found[place]);
            }
        }
        return found;
    }
    found.push(1);
    for (prime, exponent) in nt_funcs::factorize64(n) {
        for place in 0..found.len() * exponent {
            found.push(found[place] * prime);
        }
    }
    found.sort_unstable();
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_trying_every_number() {
        for n in (0..300).chain(4000..4400) {
            let plain: Vec<u64> = (1..=n).filter(|d| n % d == 0).collect();
            assert_eq!(is_prime(n), plain.len() == 2, "{n}");
            assert_eq!(divisors(n), plain, "{n}");
        }
    }

    #[test]
    fn factors_a_product_of_large_primes() {
        let (p, q) = (2_147_483_647, 4_294_967_291);
        assert_eq!(divisors(p * q), [1, p, q, p * q]);
    }
}
