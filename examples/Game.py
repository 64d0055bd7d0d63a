"""The divisor game in plain Python, both ways.

From n, subtract a divisor of n that is below n. Whoever cannot move loses.

Subproblem: wins(n) says whether the player to move at n wins.
Recurrence: wins(n) is true if wins(n - d) is false for some such d; so wins(1) is false.

Usage: python3 Game.py N
"""

import sys
from collections.abc import Iterator
from math import isqrt


def proper_divisors(n: int) -> Iterator[int]:
    """Yield the divisors of n that are below n, in O(sqrt n) time."""
    if n > 1:
        yield 1
    for d in range(2, isqrt(n) + 1):
        if n % d == 0:
            yield d
            if d * d != n:
                yield n // d


def game_topdown(N: int) -> bool:
    """Search down from N, remembering each answer: O(N sqrt N) time and O(N) space.

    The search goes N calls deep, so it keeps its own stack in place of Python's.
    """
    if N < 0:
        raise ValueError("N cannot be negative")
    wins: dict[int, bool] = {}
    stack = [N]
    while stack:
        n = stack[-1]
        for d in proper_divisors(n):
            if n - d not in wins:
                stack.append(n - d)  # The recursive call. We come back to n afterwards.
                break
            if not wins[n - d]:
                wins[stack.pop()] = True
                break
        else:
            wins[stack.pop()] = False
    return wins[N]


def game_bottomup(N: int) -> bool:
    """Fill a table up from 1: O(N sqrt N) time and O(N) space."""
    if N < 0:
        raise ValueError("N cannot be negative")
    wins = [False] * (N + 1)
    for n in range(2, N + 1):
        wins[n] = any(not wins[n - d] for d in proper_divisors(n))
    return wins[N]


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal():
        sys.exit("usage: python3 Game.py N")
    print("top-down: ", game_topdown(int(sys.argv[1])))
    print("bottom-up:", game_bottomup(int(sys.argv[1])))
