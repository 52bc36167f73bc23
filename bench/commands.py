"""The sections that time whole commands."""

import json
import os
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from libraries import write_library
from processes import KERNELS, NODE, WORK, Command, Job, emptied, ferrule, race, run
from report import Options, figure, ratio, table

SMALL_LIBRARY, LARGE_LIBRARY, BUILT_LIBRARY = 200, 2000, 100
SUFFIXES = {".f", ".for", ".f77", ".f90", ".f95", ".f03", ".f08"}
HEADER = Path("/usr/include/sqlite3.h")
DEFINES_MODULE = re.compile(r"^ *module +(\w+) *(?:!|$)", re.M)
USES_MODULE = re.compile(r"^ *(?:use\b(?:.*::)?|submodule *\() *(\w+)", re.M)
OWN_CACHE = {"FERRULE_CACHE_DIR": "cache"}
IMPORT_TIMES = """
import time
start = time.perf_counter()
import numpy
middle = time.perf_counter()
import lib
print(middle - start, time.perf_counter() - middle)
"""


def library(count: int) -> list[Path]:
    return sorted(write_library(emptied(WORK / f"library-{count}"), count).iterdir())


def given_sources(options: Options) -> list[Path]:
    paths = sorted(path for folder in options.folders for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES)
    return [path for path in paths if not set(options.excluded) & set(path.parts)]


def described(sources: Sequence[Path]) -> str:
    lines = sum(path.read_bytes().count(b"\n") for path in sources)
    return f"{len(sources):,} files, {lines:,} lines"


def named(folders: Sequence[Path]) -> str:
    return " and ".join(f"`{folder.parent.name}/{folder.name}`" for folder in folders)


def contest(title: str, jobs: Mapping[str, Job], options: Options) -> str:
    """A table that compares each job with the first."""
    entered = {name: job for name, job in jobs.items() if options.with_peers or not job.is_peer}
    costs = race(entered)
    first = next(iter(costs.values()))
    rows = [
        [
            name,
            f"{cost.seconds:.2f}",
            f"{cost.cpu_seconds:.2f}",
            figure(cost.peak_bytes / 1e6),
            ratio(cost.seconds / first.seconds),
        ]
        for name, cost in costs.items()
    ]
    failed = [[name, "fails", "–", "–", "–"] for name in entered if name not in costs]
    return table([title, "seconds", "CPU seconds", "peak MB", "time / first row"], rows + failed)


def peer(*command: str | Path) -> Job:
    return Job(command, is_peer=True)


def generate(sources: Sequence[Path]) -> Job:
    return Job(ferrule("generate", *sources, "-m", "lib"))


def reading(sources: Sequence[Path], options: Options) -> list[str]:
    generators = {
        "ferrule": generate(sources),
        "PRIK": peer("prik", "generate", "--sources", *sources, "--out-dir", "lib"),
        "f2py": peer("f2py", *sources, "-m", "lib", "--quiet"),
    }
    parsers = {
        "ferrule": Job(ferrule("parse", *sources, "--json")),
        "PRIK": peer("prik", "parse", *sources, "--json"),
        "PRIK, to text": peer("prik", "parse", *sources),
    }
    size = described(sources)
    return [contest(f"Generate: {size}", generators, options), contest(f"Parse to JSON: {size}", parsers, options)]


def generation(options: Options) -> str:
    if options.folders:
        return "\n\n".join([f"Reading {named(options.folders)}:", *reading(given_sources(options), options)])
    small, large = library(SMALL_LIBRARY), library(LARGE_LIBRARY)
    costs = race(
        {"small": generate(small), "large": generate(large), "inspect": Job(ferrule("inspect", *large, "-m", "lib"))}
    )
    growth = (
        f"Ten times as much ({described(large)}) takes {costs['large'].seconds:.2f} s and "
        f"{figure(costs['large'].peak_bytes / 1e6)} MB to generate:\n{ratio(costs['large'].seconds / costs['small'].seconds)} "
        f"the time and {ratio(costs['large'].peak_bytes / costs['small'].peak_bytes)} the memory. "
        f"`inspect` takes {costs['inspect'].seconds:.2f} s on it."
    )
    parsers = {
        "ferrule": Job(ferrule("parse", HEADER, "--json")),
        "PRIK": peer("prik", "parse", HEADER, "--language", "c", "--json"),
    }
    header = [contest(f"Parse `{HEADER.name}` to JSON", parsers, options)] if HEADER.exists() else []
    return "\n\n".join([*reading(small, options), growth, *header])


def build(*arguments: str | Path) -> Command:
    return ferrule("build", *arguments, "-m", "lib", "--python", sys.executable)


def seeded_cache() -> Path:
    """A cache that has seen only another module."""
    seed = WORK / "seed"
    seed.mkdir(exist_ok=True)
    run(build(KERNELS / "objects.f90"), seed, OWN_CACHE)
    return seed / "cache"


def with_runtime_cached(command: Command) -> Job:
    cache = seeded_cache()
    return Job(command, lambda folder: shutil.copytree(cache, folder / "cache"), OWN_CACHE)


def rebuilds() -> str:
    folder = emptied(WORK / "edited")
    sources = write_library(folder / "src", 5)

    def compiled() -> str:
        steps = json.loads(run(build(sources, "--json"), folder, OWN_CACHE))["compiled"]
        return ", ".join(f"`{Path(step).name}`" for step in steps) or "nothing"

    shutil.copytree(seeded_cache(), folder / "cache")
    compiled()
    unchanged = compiled()
    first = min(sources.iterdir())
    first.write_text(first.read_text().replace("INFO = -6", "INFO = -7"))
    return f"Of five files, no change redoes {unchanged}, and an edit to one body redoes {compiled()}."


def small_builds(options: Options) -> list[str]:
    source = KERNELS / "kernels.f90"
    clean = {
        "ferrule, runtime cached": with_runtime_cached(build(source)),
        "ferrule, empty cache": Job(build(source), env=OWN_CACHE),
        "PRIK": peer("prik", source, "--out", "lib"),
        "f2py": peer("f2py", "-c", source, "-m", "lib", "--backend", "meson"),
    }
    again = {
        "`node -e 0`": Job([NODE, "-e", "0"]),
        "ferrule": Job(build(source), lambda folder: run(build(source), folder)),
    }
    return [contest("Clean build of a small module", clean, options), contest("Rebuild with no change", again, options)]


def ninja_rules(sources: Sequence[Path]) -> str:
    """Compiles each source, after those that define the modules that it uses."""
    texts = [path.read_text(errors="replace").lower() for path in sources]
    homes = {name: f"{index}.o" for index, text in enumerate(texts) for name in DEFINES_MODULE.findall(text)}
    rules = ["rule compile\n  command = gfortran -O3 -fPIC -std=legacy -c $in -o $out"]
    for index, (path, text) in enumerate(zip(sources, texts, strict=True)):
        needs = {homes[name] for name in USES_MODULE.findall(text) if name in homes} - {f"{index}.o"}
        escaped = re.sub("[$ :]", r"$\g<0>", str(path))
        rules.append(f"build {index}.o: compile {escaped} | {' '.join(needs)}")
    return "\n".join([*rules, ""])


def library_build(sources: Sequence[Path], options: Options) -> list[str]:
    def write_rules(folder: Path) -> None:
        (folder / "build.ninja").write_text(ninja_rules(sources))

    jobs = {
        "the sources alone": Job(["ninja", f"-j{len(os.sched_getaffinity(0))}"], write_rules, is_peer=True),
        "ferrule": with_runtime_cached(build(*sources, *(f"-l{name}" for name in options.libraries))),
    }
    builds = contest(f"Clean build: {described(sources)}", jobs, options)
    runs = [run([sys.executable, "-c", IMPORT_TIMES], WORK / "runs" / "ferrule").split() for _ in range(10)]
    numpy, own = (min(map(float, column)) for column in zip(*runs, strict=True))
    return [
        builds,
        f"Importing that package takes {figure(own * 1e3)} ms, which is {own / numpy:.1%} of the time to import NumPy.",
    ]


def builds(options: Options) -> str:
    if options.folders:
        return "\n\n".join([f"Building {named(options.folders)}:", *library_build(given_sources(options), options)])
    return "\n\n".join([*small_builds(options), rebuilds(), *library_build(library(BUILT_LIBRARY), options)])
