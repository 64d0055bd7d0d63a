import pytest
import turnwise
from turnwise import Game, solve


def take_up_to_three(n):
    return [(f"take {k}", n - k) for k in range(1, min(3, n) + 1)]


def either_end(row):
    if row:
        yield "left", row[1:], row[0]
        yield "right", row[:-1], row[-1]


@pytest.mark.parametrize("method", ["top-down", "bottom-up"])
def test_agrees_with_the_built_in_games(method):
    row = (6, 5, 2, 7, 3, 5)
    assert solve(Game(either_end, scored=True), row, method=method).scores == [18, 10]
    for n in range(12):
        for misere in (False, True):
            ours = solve(Game(take_up_to_three), n, method=method, misere=misere)
            theirs = solve("subtract:1,2,3", n, misere=misere)
            assert (ours.winner, ours.best_moves) == (theirs.winner, theirs.best_moves)


def test_there_is_no_recursion_limit():
    assert solve(Game(take_up_to_three), 50_000).winner == "second"


def test_endings_extra_turns_and_repeats():
    assert solve(Game(take_up_to_three, lambda n: "draw" if n == 0 else None), 2).winner == "draw"
    again = Game(lambda n: [("again", n - 1, 5, True)] if n else [], scored=True)
    assert solve(again, 3).scores == [15, 0]
    assert solve(Game(lambda n: [("step", (n + 1) % 4)]), 0).winner == "draw"


def test_an_exception_reaches_the_caller_unchanged():
    mine = KeyError("mine")

    def fail(*_):
        raise mine

    unprintable = type("Label", (), {"__str__": fail})()
    games = [Game(fail), Game(take_up_to_three, fail), Game(lambda n: [(unprintable, 0)] * n)]
    for game in games:
        with pytest.raises(KeyError) as caught:
            solve(game, 1)
        assert caught.value is mine


@pytest.mark.parametrize(
    ("game", "error", "says"),
    [
        (Game(lambda n: [n - 1]), turnwise.RulesError, "next_position"),
        (Game(lambda n: [("take", 0, 1)]), turnwise.RulesError, "scored=True"),
        (Game(lambda n: [("take", 0, 0.5)], scored=True), turnwise.RulesError, "0.5"),
        (Game(take_up_to_three, lambda n: n == 0), turnwise.RulesError, "False"),
        (Game(lambda n: [("take", [n])]), TypeError, "unhashable"),
        (Game(lambda n: [("up", n + 1)]), turnwise.MemoryLimitError, "memory"),
    ],
)
def test_faults_in_a_game_are_named(game, error, says):
    with pytest.raises(error, match=says):
        solve(game, 3, max_memory="1MiB")


def test_the_other_verbs_work_too():
    game = Game(take_up_to_three)
    assert turnwise.review(game, 6, moves=["take 1"]).first_mistake.best_moves == ["take 2"]
    assert [row.outcome for row in turnwise.table(game, 1).positions] == ["win", "loss"]
    assert turnwise.explain(game, 4).winner == "second"
