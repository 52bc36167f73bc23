"""Times one-line Python statements under several tools."""

import timeit
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from bindings import Names
from processes import Failure

ROUNDS = 60
SECONDS_PER_TURN = 0.001
COPIES = 10


@dataclass(frozen=True)
class Row:
    title: str
    statement: str
    expected: Any
    setup: str = "pass"
    answer: str = "result"
    """What is compared with `expected` once the statement has run, with its value, if it has one, as `result`."""
    calls: int = 1
    """How many calls one statement makes."""
    without: Sequence[str] = ()
    """The tools that cannot do it."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    """The statement for each tool that needs another."""


def plain(value: object) -> object:
    """Tools differ in whether a string is bytes, and padded."""
    text = value.decode() if isinstance(value, bytes) else value
    return text.rstrip() if isinstance(text, str) else text


def check(row: Row, tool: str, statement: str, names: Names) -> None:
    scope = dict(names)
    exec(f"{row.setup}\nresult = {statement}", scope)
    answer = plain(eval(row.answer, scope))
    if not np.array_equal(np.asarray(answer), row.expected):
        raise Failure(f"{tool} gives {answer!r} for '{row.title}', not {row.expected!r}")


class Stopwatch:
    def __init__(self, statement: str, setup: str, names: Names) -> None:
        # The names become locals, which are the cheapest to load.
        used = [name for name in compile(statement, "", "exec").co_names if name in names]
        prelude = "".join(f"{name} = names[{name!r}]\n" for name in used)
        self.timer = timeit.Timer("\n".join([statement] * COPIES), prelude + setup, globals={**names, "names": names})
        self.number = 1
        while self.timer.timeit(self.number) < SECONDS_PER_TURN:
            self.number *= 2
        self.best = float("inf")

    def take_turn(self) -> None:
        self.best = min(self.best, self.timer.timeit(self.number) / self.number / COPIES)


def nanoseconds(rows: Sequence[Row], tools: Mapping[str, Names], rounds: int = ROUNDS) -> dict[str, dict[str, float]]:
    """By row and tool: the fastest turn of one call, less the empty loop. All rows and tools take turns."""
    watches = {}
    for row in rows:
        for tool in [tool for tool in tools if tool not in row.without]:
            names = {"np": np, "real": float, "integer": int, **tools[tool]}
            statement = row.spellings.get(tool, row.statement)
            check(row, tool, statement, names)
            watches[row.title, tool] = Stopwatch(statement, row.setup, names)
    loop = Stopwatch("pass", "pass", {})
    for _ in range(rounds):
        for watch in [loop, *watches.values()]:
            watch.take_turn()
    return {
        row.title: {
            tool: (watch.best - loop.best) / row.calls * 1e9
            for (title, tool), watch in watches.items()
            if title == row.title
        }
        for row in rows
    }
