"""Testing a function against the solver, and making a problem's tests."""

import inspect
import json
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from . import _native
from ._errors import UsageError

NamedGame: TypeAlias = str | os.PathLike[str] | _native.Rules


@dataclass(frozen=True, kw_only=True)
class Counterexample:
    """The smallest position found that the function gets wrong."""

    inputs: dict[str, Any]
    expected: Any
    # None if it gave no readable answer, and then `failure` says why.
    got: Any
    failure: str | None
    line: list[str] | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Findings:
    """What came of a check. It is true if the function was always right, and it prints as text."""

    game: str
    counterexample: Counterexample | None
    tried: int
    skipped: int
    bounds: list[dict[str, Any]]
    notes: list[str] = field(default_factory=list)
    _text: str

    def __bool__(self) -> bool:
        return self.counterexample is None

    # A failed `assert` in pytest shows the repr.
    def __repr__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Case:
    """One test: what a program reads, what it should print, and each position's inputs."""

    input: str
    output: str
    positions: list[dict[str, Any]]


@dataclass(frozen=True, kw_only=True)
class _Plan:
    game: NamedGame
    answer: str | None
    length: tuple[int, int] | None
    values: tuple[int, int] | None
    even: bool
    seed: int
    options: dict[str, object]
    counted: bool = False
    cases: bool = False
    tries: int | None = None


def _ends(bound: range | int) -> tuple[int, int]:
    if isinstance(bound, int):
        return bound, bound
    if not isinstance(bound, range) or not bound or bound.step != 1:
        raise UsageError(f"a bound is a number, or a range with a step of 1, not {bound!r}")
    return bound[0], bound[-1]


def range_text(bound: range) -> str:
    return "{}..{}".format(*_ends(bound))


def _plan(
    game: NamedGame,
    length: range | int | None,
    values: range | int | None,
    options: dict[str, object],
    **fields: Any,
) -> _Plan:
    for name, value in options.items():
        if isinstance(value, range):
            options[name] = range_text(value)
    return _Plan(
        game=game,
        length=None if length is None else _ends(length),
        values=None if values is None else _ends(values),
        options=options,
        **fields,
    )


def _printed(value: object) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return " ".join(map(_printed, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _arguments(signature: inspect.Signature, inputs: dict[str, object]) -> inspect.BoundArguments:
    """By name if the function's names are among the inputs', and otherwise in order."""
    named = {name: value for name, value in inputs.items() if name in signature.parameters}
    try:
        return signature.bind(**named) if named else signature.bind(*inputs.values())
    except TypeError:
        try:
            return signature.bind(*inputs.values())
        except TypeError:
            raise UsageError(f"the function must take {', '.join(inputs)}") from None


def check(
    game: NamedGame,
    function: Callable[..., object],
    /,
    *,
    answer: str | None = None,
    length: range | int | None = None,
    values: range | int | None = None,
    even: bool = False,
    seed: int = 1,
    tries: int | None = None,
    **options: object,
) -> Findings:
    """What is the smallest position that this function gets wrong?

    It is called with a position's inputs, and returns the value that `answer` names, or else what
    the rule file prints. A keyword fixes a rule file's input, or bounds it if it is a range.

    >>> assert check("divisor", lambda n: n % 2 == 0, answer="wins")
    """
    signature = inspect.signature(function)

    def run(inputs: dict[str, object]) -> tuple[str, str | None]:
        arguments = _arguments(signature, inputs)
        try:
            return _printed(function(*arguments.args, **arguments.kwargs)), None
        except Exception as error:  # noqa: BLE001
            return "", f"raised {error!r}"

    plan = _plan(game, length, values, options, answer=answer, even=even, seed=seed, tries=tries)
    report, text = _native.check(plan, run)
    data = json.loads(report)
    if found := data["counterexample"]:
        fields = {name: found[name] for name in Counterexample.__annotations__}
        data["counterexample"] = Counterexample(**fields)
    return Findings(**data, _text=text)


def generate(
    game: NamedGame,
    /,
    *,
    count: int = 10,
    answer: str | None = None,
    length: range | int | None = None,
    values: range | int | None = None,
    even: bool = False,
    counted: bool = False,
    cases: bool = False,
    seed: int = 1,
    **options: object,
) -> list[Case]:
    """A problem's tests, from the smallest to the largest, and the same for the same seed."""
    layout = {"counted": counted, "cases": cases}
    plan = _plan(game, length, values, options, answer=answer, even=even, seed=seed, **layout)
    return [Case(*test) for test in _native.generate(plan, count)]
