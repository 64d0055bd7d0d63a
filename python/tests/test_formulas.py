"""Ranges, formulas and guesses."""

import turnwise


def test_a_table_over_ranges():
    table = turnwise.table("wythoff", a=range(2), b=range(1, 3))
    assert table.names == ["a", "b"]
    assert [cell.at for cell in table.cells if cell.outcome == "loss"] == [[1, 2]]
    assert table.svg.startswith("<svg")


def test_a_range_is_still_a_list_where_the_input_is_one():
    assert turnwise.table("stone-game-3", values=range(3)).positions[0].margin == 3


def test_a_formula_and_a_guess():
    pattern = turnwise.pattern(
        "twenty-one", last=range(40), most=range(1, 7), guess="last % 4 == 1"
    )
    assert not pattern.guess.holds
    again = turnwise.pattern(
        "twenty-one", last=range(90), most=range(1, 12), guess=pattern.formula.losing
    )
    assert again.guess.holds
    wrong = turnwise.pattern("divisor", to=50, guess="n % 2 == 1").guess.counterexample
    assert (wrong.at, wrong.expected, wrong.got) == ([0], True, False)


def test_explain_by_wins():
    explanation = turnwise.explain("divisor", 8, wins=True)
    assert explanation.recurrence[0].startswith("wins(n)")
    assert explanation.formula.losing == "n == 0 or n % 2 == 1"


def test_inputs_keep_the_names_of_newer_options():
    rules = turnwise.Rules(
        "input guess = 1\nstate wins\nmove take if wins >= guess -> wins = wins - guess"
    )
    assert turnwise.explain(rules, wins=3).winner == "first"
    assert turnwise.pattern(rules, to=40, guess=2).period.length == 4
