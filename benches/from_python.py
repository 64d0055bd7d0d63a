"""Times the Python package beside functools.cache. Install a release build first: pip install ."""

import random
import timeit
from array import array
from collections.abc import Callable
from functools import cache

import turnwise


def cached_margin(coins: list[int]) -> int:
    @cache
    def margin(i: int, j: int) -> int:
        if i == j:
            return 0
        return max(coins[i] - margin(i + 1, j), coins[j - 1] - margin(i, j - 1))

    return margin(0, len(coins))


def show(name: str, work: Callable[[], object]) -> None:
    timer = timeit.Timer(work)
    calls, _ = timer.autorange()
    print(f"{name:40} {min(timer.repeat(5, calls)) / calls * 1e6:12,.1f} µs")


def main() -> None:
    random.seed(1)
    small, large = [1, 5, 233, 7], [random.randrange(10**7) for _ in range(10**6)]
    packed = array("q", large)
    show("4 coins", lambda: turnwise.solve("coins", small))
    show("4 coins, functools.cache", lambda: cached_margin(small))
    show("a million coins in a list", lambda: turnwise.solve("coins", large))
    show("a million coins in a 64-bit array", lambda: turnwise.solve("coins", packed))


if __name__ == "__main__":
    main()
