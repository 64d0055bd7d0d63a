"""Times the C++ that turnwise writes beside `by_hand.cpp`. It needs g++ and a release build."""

import random
import subprocess
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).parent
TURNWISE = HERE.parent / "target" / "release" / "turnwise"
# Each game's number in by_hand.cpp, and its size.
GAMES = {"coins": (0, 5000), "stone-game-2": (1, 1000)}


def timed(source: Path, flags: list[str], row: str, folder: Path) -> tuple[float, str]:
    """The best of five runs, and what it printed."""
    program = folder / "program"
    subprocess.run(["g++", "-std=c++17", "-O2", *flags, source, "-o", program], check=True)
    runs = []
    for _ in range(5):
        start = time.perf_counter()
        output = subprocess.check_output([program], input=row, text=True)
        runs.append((time.perf_counter() - start, output))
    return min(runs)


def main() -> None:
    numbers = random.Random(1)
    for game, (number, size) in GAMES.items():
        row = " ".join(str(numbers.randint(1, 10_000)) for _ in range(size)) + "\n"
        for is_top_down, method in enumerate(["bottom-up", "top-down"]):
            with tempfile.TemporaryDirectory() as name:
                folder, flags = Path(name), [f"-DGAME={number}", f"-DTOP_DOWN={is_top_down}"]
                source = folder / "generated.cpp"
                subprocess.check_output(
                    [TURNWISE, "code", game, "--method", method, "--out", source]
                )
                ours, answer = timed(source, [], row, folder)
                theirs, expected = timed(HERE / "by_hand.cpp", flags, row, folder)
            if answer != expected:
                raise SystemExit(f"{game}: {answer} is not {expected}")
            print(f"{game} {method}: {ours:.3f} s beside {theirs:.3f} s, {ours / theirs:.2f} times")


if __name__ == "__main__":
    main()
