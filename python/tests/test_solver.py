import gc
import threading
import time
import weakref
from decimal import Decimal

import pytest
import turnwise
from turnwise import Game, Solver


def either_end(row):
    if row:
        yield "left", row[1:], row[0]
        yield "right", row[:-1], row[-1]


ROW = (6, 5, 2, 7, 3, 5)
RULES = turnwise.Rules("""
input coins[]
state i = 0, j = len(coins)
move left  if i < j -> i = i + 1 score coins[i]
move right if i < j -> j = j - 1 score coins[j - 1]
""")


@pytest.mark.parametrize("game", ["coins", RULES, Game(either_end, scored=True)])
def test_a_whole_game_of_every_kind(game):
    solver = Solver(game, ROW)
    position, totals = solver.start, [0, 0]
    assert (solver.value(position).margin, solver.value(position).outcome) == (8, "win")
    for turn in range(len(ROW)):
        move = solver.perfect_move(position)
        assert move in solver.moves(position)
        assert move.text in solver.best_moves(position)
        assert move == solver.play(position, move.text)
        totals[turn % 2] += move.score
        position = move.to
    assert (totals, solver.moves(position), solver.perfect_move(position)) == ([18, 10], [], None)


def test_positions_can_be_keys_and_belong_to_one_solver():
    solver = Solver("nim", 1, 2)
    ends = {last.to for move in solver.moves(solver.start) for last in solver.moves(move.to)}
    assert sorted(map(str, ends)) == ["1", "nothing to play"]
    with pytest.raises(turnwise.UsageError, match="another solver"):
        Solver("nim", 1, 2).value(solver.start)
    with pytest.raises(turnwise.InputError, match="take 1 from 1"):
        solver.play(solver.start, "take 3")


def test_decimals_stay_exact():
    solver = Solver("coins", [0.1, 0.3])
    assert solver.value(solver.start).margin == Decimal("0.2")
    assert [move.score for move in solver.moves(solver.start)] == [Decimal("0.1"), Decimal("0.3")]


def test_it_keeps_its_table_and_serves_the_verbs():
    asked = []
    solver = Solver(Game(lambda row: asked.append(row) or either_end(row), scored=True), ROW)
    assert asked == []
    assert solver.value(solver.start).margin == 8
    asked.clear()
    assert (solver.value(solver.start).margin, asked) == (8, [])
    assert turnwise.solve(solver).scores == [18, 10]
    assert turnwise.review(solver, moves="right").first_mistake.turn == 1
    with pytest.raises(turnwise.UsageError, match="already"):
        turnwise.solve(solver, line=True)


def test_the_time_limit_is_for_each_question_on_any_thread():
    solver, answers = Solver("chomp", rows=3, columns=4, timeout=1), []
    time.sleep(1.1)
    thread = threading.Thread(target=lambda: answers.append(solver.best_moves(solver.start)))
    thread.start()
    thread.join()
    assert answers == [["bite 1 2"]]


def test_a_game_cannot_ask_its_own_solver_and_is_collected():
    class Bot:
        def __init__(self):
            self.solver = Solver(Game(lambda n: self.solver.start), 1)

    bot = Bot()
    with pytest.raises(turnwise.UsageError, match="busy"):
        bot.solver.value(bot.solver.start)
    bot = weakref.ref(Bot())
    gc.collect()
    assert bot() is None


def test_a_cut_list_of_best_moves_warns():
    solver = Solver("pizza", [1] * 1001)
    with pytest.warns(UserWarning, match="more best moves"):
        assert len(solver.best_moves(solver.start)) == 1000


def test_a_solver_is_not_called_busy_after_a_panic() -> None:
    def moves(position: int) -> list[tuple[str, int]]:
        # The bindings turn this exception back into a panic.
        raise next(
            kind for kind in BaseException.__subclasses__() if kind.__name__ == "PanicException"
        )("a fault")

    with pytest.raises(ZeroDivisionError):
        turnwise.solve(Game(lambda n: [("", 1 // n)]), 0)
    solver = Solver(Game(moves), 1)
    with pytest.raises(BaseException, match="a fault"):
        solver.value(solver.start)
    with pytest.raises(turnwise.UsageError, match="make a new one"):
        solver.value(solver.start)
