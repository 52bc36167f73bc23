"""Runs the tools, and measures whole processes."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

BENCH = Path(__file__).resolve().parent
KERNELS = BENCH / "kernels"
WORK = BENCH / ".work"
NODE = shutil.which("node") or "node"
SEARCH_PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

Command = Sequence[str | Path]

# A child inherits its parent's peak memory, so a small process starts the one that is measured.
STOPWATCH = """
import json, os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
if status:
    sys.exit(f'{sys.argv[1]} failed')
print(json.dumps([time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024]))
"""


class Failure(Exception):
    """A tool failed, or gave a wrong answer."""


def ferrule(*arguments: str | Path) -> Command:
    return [NODE, BENCH.parent / "dist" / "cli.js", *arguments]


def run(command: Command, cwd: Path, env: Mapping[str, str] = {}) -> str:
    whole = {**os.environ, "PATH": SEARCH_PATH, "FERRULE_CACHE_DIR": str(WORK / "cache"), **env}
    done = subprocess.run(command, cwd=cwd, env=whole, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise Failure((done.stderr or done.stdout)[-2000:].strip())
    return done.stdout


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_bytes: int


@dataclass(frozen=True)
class Job:
    """A command, to be run in a new folder that `prepare` fills."""

    command: Command
    prepare: Callable[[Path], object] = lambda folder: None
    env: Mapping[str, str] = field(default_factory=dict)
    is_peer: bool = False


def cost_of(job: Job, folder: Path) -> Cost:
    job.prepare(emptied(folder))
    return Cost(*json.loads(run([sys.executable, "-S", "-I", "-c", STOPWATCH, *job.command], folder, job.env)))


def race(jobs: Mapping[str, Job], rounds: int = 7, patience: float = 4) -> dict[str, Cost]:
    """Each job's fastest run. They take turns until each has used `patience` seconds. A peer that fails drops out."""
    costs: dict[str, list[Cost]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name in [name for name, runs in costs.items() if sum(cost.seconds for cost in runs) < patience]:
            try:
                costs[name].append(cost_of(jobs[name], WORK / "runs" / name))
            except Failure as failure:
                if not jobs[name].is_peer:
                    raise
                print(f"{name} failed, and is left out: {str(failure)[-300:]}", file=sys.stderr)
                del costs[name]
    return {name: min(runs) for name, runs in costs.items()}
