"""The sections that time calls."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from statistics import geometric_mean

import bindings
from chart import write_chart
from report import Options, figure, ratio, table
from statements import Row, nanoseconds

Times = Mapping[str, Mapping[str, float]]

GENERATORS = ["f2py", "PRIK", "f90wrap"]
SCALARS = "a, b = real(1), real(2)"
MANY = "n = integer(1000)"

EMPTY = Row("empty", "empty()", None)
TWO_SCALARS = Row("two scalars", "add(a, b)", 3, SCALARS)
VARIABLE = Row("module variable", "kernels.counter", 7)
GET_FIELD = Row("get field", "p.x", 3, "p = point()", without=["f2py"])
SET_FIELD = Row("set field", "p.x = a", 1, "p, a = point(), real(1)", "p.x", without=["f2py"])

COMMON = [
    EMPTY,
    TWO_SCALARS,
    Row("by keyword", "add(a=a, b=b)", 3, SCALARS),
    Row("vector in place", "negate(x)", [0, -1, -2], "x = np.arange(3.0)", "x"),
    Row("4x4 matrix", "corners(a)", 24, "a = np.asfortranarray(np.arange(16.0).reshape(4, 4))"),
    Row("new array of 3", "triple(a)", [1, 2, 3], SCALARS),
    Row("string in and out", "echo('ferrule')", "ferrule"),
    Row("construct", "point()", 3, answer="result.x", without=["f2py"]),
    GET_FIELD,
    SET_FIELD,
    Row("method", "p.dot()", 25, "p = point()", without=["f2py"]),
    Row("callback, scalar", "sum_scalar(f, n)", 500500, f"{MANY}; f = lambda x: x", calls=1000, without=["f90wrap"]),
    Row("callback, arrays", "sum_arrays(g, n)", 6, f"{MANY}; g = lambda x, y: None", calls=1000, without=["f90wrap"]),
    VARIABLE,
]

OTHERS = [
    Row("optional, omitted", "add_optional(a)", 1, SCALARS),
    Row("generic", "twice(b)", 4, SCALARS, without=["f2py"]),
    Row("list of 3 as a matrix", "corners(a)", 7, "a = [[1.0], [2.0], [3.0]]", without=["PRIK", "f90wrap"]),
    Row("array of 3 strings", "count_blank(words)", 1, "words = np.array(['a' * 8, ' ' * 8, 'c' * 8], 'S8')"),
    Row("list of 3 objects", "sum_x(points)", 9, "points = [point() for _ in range(3)]", without=GENERATORS),
]

MILLION = "whole = np.ones((2000, 1000), order='F')"
LAYOUTS = [
    Row("Fortran order", "corners(a)", 3, "a = np.ones((1000, 1000), order='F')"),
    Row("C order", "corners(a)", 3, "a = np.ones((1000, 1000))", without=["PRIK"]),
    Row("strided", "corners(a)", 3, f"{MILLION}; a = whole[::2]"),
    Row("reversed", "corners(a)", 3, "a = np.ones((1000, 1000), order='F')[::-1]"),
    Row("all written", "negate(x)", -1e6, "x = np.ones(10**6)", "x.sum()"),
]

BUFFERS = "x, y = np.full(10**6, 2.0), np.ones(10**6)"
ELEMENTALS = [
    Row("outside", "outside_loop(x, y)", 7e6, BUFFERS, "y.sum()"),
    Row("inlined", "inlined_loop(x, y)", 7e6, BUFFERS, "y.sum()"),
    Row("elemental", "cubic(x, out=y)", 7e6, BUFFERS, "y.sum()"),
]

POOL = "pool, counts = ThreadPoolExecutor(2), [2 * 10**7] * 2"
THREADS = [
    Row("one", "list(map(harmonic, counts))", [17, 17], POOL, "np.floor(result)"),
    Row("two", "list(pool.map(harmonic, counts))", [17, 17], POOL, "np.floor(result)"),
]

C_ROWS = [
    EMPTY,
    TWO_SCALARS,
    Row(
        "vector in place",
        "negate(x)",
        [0, -1, -2],
        "x = np.arange(3.0)",
        "x",
        spellings={"cffi": "negate(3, from_buffer('double[]', x))", "ctypes": "negate(3, from_buffer(x))"},
    ),
    Row("string in", "length(s)", 7, "s = text('ferrule')"),
    Row("struct by pointer", "dot(p)", 25, "p = point()"),
    GET_FIELD,
    SET_FIELD,
    Row("callback, scalar", "sum_scalar(f, n)", 500500, f"{MANY}; f = callback(lambda x: x)", calls=1000),
    replace(VARIABLE, spellings={"ctypes": "counter.value"}),
]


def lead(times: Mapping[str, float], peers: Sequence[str]) -> float | None:
    """How many times faster ferrule is than the fastest of the peers."""
    theirs = [times[peer] for peer in peers if peer in times]
    return min(theirs) / times["ferrule"] if theirs else None


def mean_lead(rows: Times, peers: Sequence[str]) -> str:
    return ratio(geometric_mean(found for times in rows.values() if (found := lead(times, peers))))


def times_table(heading: str, rows: Times, tools: Sequence[str], peers: Sequence[str]) -> str:
    last = f"{peers[0] if len(peers) == 1 else 'best generator' if peers == GENERATORS else 'best peer'} / ferrule"
    cells = [
        [title, *(figure(times.get(tool)) for tool in tools), ratio(lead(times, peers))]
        for title, times in rows.items()
    ]
    return table([heading, *tools, last], cells)


def generators() -> dict[str, bindings.Names]:
    return {
        "ferrule": bindings.ferrule_fortran(),
        "f2py": bindings.f2py(),
        "PRIK": bindings.prik(),
        "f90wrap": bindings.f90wrap(),
    }


def fortran_calls(options: Options) -> str:
    tools = generators()
    common = nanoseconds(COMMON, {**tools, "nanobind": bindings.nanobind()})
    others = nanoseconds(OTHERS, tools)
    if options.chart:
        write_chart(options.chart, common)
    return "\n\n".join(
        [
            times_table("Call (ns)", common, [*tools, "nanobind"], GENERATORS),
            f"In geometric mean, ferrule's speed is {mean_lead(common, GENERATORS)} that of each row's best generator,\n"
            f"{mean_lead(common, ['f2py'])} f2py's on the rows that it can do, and {mean_lead(common, ['nanobind'])} nanobind's.",
            times_table("Other calls (ns)", others, list(tools), GENERATORS),
        ]
    )


def arrays(options: Options) -> str:
    tools = generators()
    layouts = nanoseconds(LAYOUTS, tools, rounds=10)
    outside, inlined, elemental = (
        times["ferrule"] for times in nanoseconds(ELEMENTALS, {"ferrule": tools["ferrule"]}, rounds=20).values()
    )
    return (
        f"{times_table('A million elements (ns)', layouts, list(tools), GENERATORS)}\n\n"
        f"An elemental cubic over a million elements takes {figure(elemental / 1e3)} µs with `out=`. That is "
        f"{ratio(elemental / outside)} the time of a Fortran\n"
        f"loop in another file, and {ratio(elemental / inlined)} that of a loop in its own file, where the compiler inlines it."
    )


def threads(options: Options) -> str:
    package = bindings.by_ferrule("by_ferrule_nogil", "*.f90", options=["--nogil"])
    names = {"harmonic": package.extras.harmonic, "ThreadPoolExecutor": ThreadPoolExecutor}
    one, two = (times["ferrule"] for times in nanoseconds(THREADS, {"ferrule": names}, rounds=3).values())
    return (
        f"With `--nogil`, two long calls take {figure(one / 1e6)} ms on one thread and {figure(two / 1e6)} ms on two, "
        f"which is {ratio(one / two)} the speed."
    )


def c_calls(options: Options) -> str:
    tools = {"ferrule": bindings.ferrule_c(), "cffi": bindings.cffi(), "ctypes": bindings.by_ctypes()}
    rows = nanoseconds(C_ROWS, tools)
    peers = ["cffi", "ctypes"]
    calls = {row.title: rows[row.title] for row in C_ROWS if "(" in row.statement}
    return (
        f"{times_table('Call (ns)', rows, list(tools), peers)}\n\n"
        f"In geometric mean, ferrule's speed is {mean_lead(calls, peers)} that of each row's best peer on the calls, and\n"
        f"{mean_lead(rows, peers)} with the attributes too."
    )
