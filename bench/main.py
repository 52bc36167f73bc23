"""Times ferrule beside its peers, and writes the figures into docs/performance.md."""

import argparse
import sys
from pathlib import Path

from calls import arrays, c_calls, fortran_calls, threads
from processes import BENCH, WORK, Failure
from report import Options, machine, with_section

from commands import builds, generation

PAGE = BENCH.parent / "docs" / "performance.md"
SECTIONS = {
    "calls": fortran_calls,
    "arrays": arrays,
    "threads": threads,
    "c": c_calls,
    "generate": generation,
    "build": builds,
}
FOR_FOLDERS = ["generate", "build"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="npm run bench --", description=__doc__)
    parser.add_argument(
        "folders", nargs="*", type=Path, metavar="FOLDER", help="Fortran sources to generate from and build"
    )
    parser.add_argument("--only", action="append", choices=SECTIONS, help="run this section; may be repeated")
    parser.add_argument(
        "--exclude", action="append", default=[], metavar="NAME", help="leave out files and folders of this name"
    )
    parser.add_argument("-l", action="append", default=[], metavar="LIBRARY", help="link the folders with this library")
    parser.add_argument("--no-peers", action="store_true", help="time only ferrule's commands")
    parser.add_argument("--dry-run", action="store_true", help="print the figures, and write nothing into docs")
    given = parser.parse_args()
    for folder in given.folders:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    chart = None if given.dry_run else PAGE.with_suffix(".svg")
    options = Options([folder.resolve() for folder in given.folders], given.exclude, given.l, not given.no_peers, chart)

    def publish(name: str, text: str) -> None:
        print(text, end="\n\n", flush=True)
        if not given.dry_run:
            PAGE.write_text(with_section(PAGE.read_text(encoding="utf-8"), name, text), encoding="utf-8")

    WORK.mkdir(exist_ok=True)
    publish("machine", machine())
    for name in given.only or (FOR_FOLDERS if given.folders else SECTIONS):
        publish(f"{name} folders" if given.folders and name in FOR_FOLDERS else name, SECTIONS[name](options))


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"The benchmark stopped: {failure}")
