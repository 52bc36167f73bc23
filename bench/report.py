"""Markdown, and its place in the documentation."""

import importlib.metadata
import os
import platform
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from processes import NODE, WORK, run


@dataclass(frozen=True)
class Options:
    folders: Sequence[Path]
    excluded: Sequence[str]
    libraries: Sequence[str]
    with_peers: bool
    chart: Path | None


def figure(value: float | None) -> str:
    if value is None:
        return "–"
    return f"{value:,.0f}" if value >= 9.95 else f"{value:.1f}" if value >= 2 else f"{value:.2f}"


def ratio(value: float | None) -> str:
    return "–" if value is None else f"{figure(value)}x"


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(len(cell) for cell in column) for column in zip(headings, *rows, strict=True)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]

    def line(cells: Sequence[str]) -> str:
        figures = [cell.rjust(width) for cell, width in zip(cells[1:], widths[1:], strict=True)]
        return f"| {' | '.join([cells[0].ljust(widths[0]), *figures])} |"

    return "\n".join(line(cells) for cells in [headings, rule, *rows])


def machine() -> str:
    described = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    model = re.search(r"model name\s*: (.*)", described)
    programs = [
        f"gfortran {run(['gfortran', '-dumpfullversion'], WORK).strip()}",
        f"CPython {platform.python_version()}",
        f"Node {run([NODE, '--version'], WORK).strip().removeprefix('v')}",
    ]
    peers = {"f2py": "numpy", "PRIK": "prik", "f90wrap": "f90wrap", "cffi": "cffi", "nanobind": "nanobind"}
    versions = [f"{name} {importlib.metadata.version(package)}" for name, package in peers.items()]
    return (
        f"- Hardware: {model[1] if model else platform.processor()}, {len(os.sched_getaffinity(0))} cores, "
        f"{platform.system()} on {platform.machine()}.\n- Tools: {', '.join(programs)}.\n- Peers: {', '.join(versions)}."
    )


def with_section(page: str, name: str, text: str) -> str:
    """Replaces what stands between `<!-- name -->` and `<!-- end -->`."""
    before, start, rest = page.partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition("<!-- end -->")
    if not end:
        raise ValueError(f"the page has no section '{name}'")
    return f"{before}{start}\n{text}\n\n{end}{after}"
