"""A dot chart of call times, as SVG."""

from collections.abc import Mapping
from html import escape
from math import ceil, floor, log10
from pathlib import Path

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = {"ferrule": "#d55e00", "f2py": "#0072b2", "PRIK": "#009e73", "f90wrap": "#cc79a7", "nanobind": "#555555"}
WIDTH, LEFT, RIGHT, TOP, ROW = 760, 140, 730, 64, 24


def label(x: float, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x:.0f}" y="{y + 4:.0f}" text-anchor="{anchor}">{escape(text)}</text>'


def dot(x: float, y: float, tool: str) -> str:
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{6 if tool == "ferrule" else 4}" fill="{COLOURS[tool]}"/>'


def rule(x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<path d="M{x1:.0f} {y1:.0f}L{x2:.0f} {y2:.0f}" stroke="#e4e4e4"/>'


def write_chart(path: Path, rows: Mapping[str, Mapping[str, float]]) -> None:
    logs = [log10(time) for times in rows.values() for time in times.values()]
    low, high, bottom = floor(min(logs)), ceil(max(logs)), TOP + ROW * len(rows)

    def x_of(time: float) -> float:
        return LEFT + (log10(time) - low) / (high - low) * (RIGHT - LEFT)

    title = "Nanoseconds per call, on a logarithmic scale. Left is faster."
    parts = [
        f"<title>{title}</title>",
        '<rect width="100%" height="100%" fill="white"/>',
        label(LEFT, 14, title, "start"),
    ]
    for index, tool in enumerate(COLOURS):
        parts += [dot(LEFT + 6 + 110 * index, 38, tool), label(LEFT + 18 + 110 * index, 38, tool, "start")]
    for time in (10**power for power in range(low, high + 1)):
        parts += [rule(x_of(time), TOP - 10, x_of(time), bottom - 10), label(x_of(time), bottom, f"{time:,}", "middle")]
    for index, (name, times) in enumerate(rows.items()):
        y = TOP + ROW * index
        parts += [rule(LEFT, y, RIGHT, y), label(LEFT - 12, y, name, "end")]
        parts += [dot(x_of(time), y, tool) for tool, time in times.items()]
    start = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 20}" font-family="sans-serif" font-size="13">'
    path.write_text("\n".join([start, *parts, "</svg>\n"]))
