//! Number theory that heap games and rule files share.

/// Below this, trying each number up to the square root beats factoring.
const TRIAL_DIVISION_BELOW: u64 = 1 << 12;

const SMALL_PRIMES: [u64; 15] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47];

#[inline]
pub fn is_prime(n: u64) -> bool {
    match SMALL_PRIMES.into_iter().find(|&small| n.is_multiple_of(small)) {
        Some(small) => n == small,
        None => n > 1 && (n < 53 * 53 || primal_check::miller_rabin(n)),
    }
}

#[inline]
pub fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// The prime factors of `n`, each as often as it divides, in rising order.
fn prime_factors(mut n: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    for small in SMALL_PRIMES {
        while n.is_multiple_of(small) {
            primes.push(small);
            n /= small;
        }
    }
    let mut unsplit = vec![n];
    while let Some(n) = unsplit.pop() {
        if is_prime(n) {
            primes.push(n);
        } else if let Some(factor) = (1..n).find_map(|shift| rho(n, shift)) {
            unsplit.extend([factor, n / factor]);
        }
    }
    primes.sort_unstable();
    primes
}

/// Pollard's rho method, on x² + `shift`. It finds a proper factor of a composite number in about
/// n^¼ steps, or seldom none.
fn rho(n: u64, shift: u64) -> Option<u64> {
    let times = |a: u64, b: u64, plus: u64| {
        ((u128::from(a) * u128::from(b) + u128::from(plus)) % u128::from(n)) as u64
    };
    // One gcd serves a batch of steps, unless all the factors have already fallen in one batch.
    let batch = if shift == 1 { (n.isqrt().isqrt() / 16).clamp(1, 128) } else { 1 };
    let (mut slow, mut fast, mut product) = (2, 2, 1);
    for step in 1u64.. {
        fast = times(fast, fast, shift);
        product = times(product, slow.max(fast) - slow.min(fast), 0);
        if step.is_power_of_two() {
            slow = fast;
        }
        if step.is_multiple_of(batch) && gcd(product, n) != 1 {
            break;
        }
    }
    Some(gcd(product, n)).filter(|&factor| factor != n)
}

/// The divisors of `n` in rising order; none for 0. No `u64` has more than 184,320.
pub fn divisors(n: u64) -> Vec<u64> {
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
    for powers in prime_factors(n).chunk_by(u64::eq) {
        for place in 0..found.len() * powers.len() {
            found.push(found[place] * powers[0]);
        }
    }
    found.sort_unstable();
    found
}

/// 1, 2, 3, 5 and so on, as far as 64 bits go.
pub fn fibonacci() -> impl Iterator<Item = i64> {
    let pairs = std::iter::successors(Some((1i64, 1i64)), |&(a, b)| Some((b, a.checked_add(b)?)));
    pairs.map(|(_, number)| number)
}

/// The sets of bits that touch by a side, in a grid so wide, lowest first. With no width there are none.
#[inline]
pub fn regions(mut bits: u64, width: u64) -> impl Iterator<Item = u64> {
    let width = width.min(64) as u32;
    let first_column =
        (0..64).step_by(width.max(1) as usize).fold(0u64, |column, bit| column | 1 << bit);
    std::iter::from_fn(move || {
        let (mut region, mut before) = (bits & bits.wrapping_neg(), 0);
        while region != before {
            before = region;
            let across = (region << 1) & !first_column | (region & !first_column) >> 1;
            region |= bits & (across | region.unbounded_shl(width) | region.unbounded_shr(width));
        }
        bits ^= region;
        (region != 0 && width > 0).then_some(region)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_trying_every_number() {
        for n in (0..300).chain(2800..2820).chain(4000..4400) {
            let plain: Vec<u64> = (1..=n).filter(|d| n % d == 0).collect();
            assert_eq!(is_prime(n), plain.len() == 2, "{n}");
            assert_eq!(divisors(n), plain, "{n}");
        }
    }

    #[test]
    fn factors_a_product_of_large_primes() {
        let (p, q) = (2_147_483_647, 4_294_967_291);
        assert_eq!(divisors(p * q), [1, p, q, p * q]);
        assert_eq!(divisors(q * q), [1, q, q * q]);
    }

    #[test]
    fn factors_multiply_back() {
        let mut random = fastrand::Rng::with_seed(1);
        let large: Vec<u64> = (0..300).map(|_| random.u64(1..)).collect();
        // Many small factors at once are the hardest to part.
        let smooth = (53..400)
            .flat_map(|k: u64| (2..=7).flat_map(move |e| [k.pow(e), k.pow(e - 1) * (k + 6)]));
        for n in (1..20_000).chain(large).chain(smooth) {
            let primes = prime_factors(n);
            assert!(primes.iter().all(|&prime| is_prime(prime)), "{n}");
            assert_eq!(primes.iter().product::<u64>(), n);
        }
    }
}
