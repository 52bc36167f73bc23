"""Writes large libraries in the style of classic numerical Fortran: python bench/libraries.py FOLDER COUNT"""

import random
import sys
from pathlib import Path

WORDS = "the a of is by matrix vector factor scale entry exit column row pivot block workspace must be".split()
ARGUMENTS = [
    ("in", "JOB", "CHARACTER*1"),
    ("in", "M", "INTEGER"),
    ("in", "N", "INTEGER"),
    ("in", "ALPHA", "DOUBLE PRECISION"),
    ("in,out", "A", "DOUBLE PRECISION array, dimension (LDA,N)"),
    ("in", "LDA", "INTEGER"),
    ("in", "X", "DOUBLE PRECISION array, dimension (N)"),
    ("out", "WORK", "DOUBLE PRECISION array, dimension (max(1,M))"),
    ("out", "INFO", "INTEGER"),
]


def prose(chance: random.Random, lines: int) -> list[str]:
    return [f"*>          {' '.join(chance.choices(WORDS, k=10))}" for _ in range(lines)]


def comments(chance: random.Random) -> list[str]:
    lines = ["*> \\par Purpose:", "*> \\verbatim", *prose(chance, chance.randint(20, 80)), "*> \\endverbatim", "*>"]
    for intent, name, type_ in ARGUMENTS:
        lines += [f"*> \\param[{intent}] {name}", "*> \\verbatim", f"*>          {name} is {type_}"]
        lines += [*prose(chance, chance.randint(5, 30)), "*> \\endverbatim", "*>"]
    return lines


def step(chance: random.Random, index: int, label: int) -> str:
    """A few lines of work, or of a call to an earlier procedure."""
    if index and chance.random() < 0.7:
        return f"""*     Hand the columns that are left to another step.
      IF( N.GT.{chance.randint(1, 9)} .AND. JOB.NE.'N' ) THEN
         CALL STEP{chance.randrange(index):05}( JOB, M, N-1, ALPHA, A( 1, 2 ), LDA, X( 2 ),
     $                   WORK, INFO )
         IF( INFO.NE.0 ) RETURN
      END IF"""
    return f"""*     Update each column.
      DO {label + 1} J = 1, N
         TEMP = ALPHA*X( J ) + {chance.random():.4f}D+0
         DO {label} I = 1, M
            WORK( I ) = MAX( ABS( A( I, J ) ), ONE )
            A( I, J ) = A( I, J ) + TEMP / WORK( I )
{label:5}    CONTINUE
{label + 1:5} CONTINUE"""


def procedure(index: int) -> str:
    chance = random.Random(index)
    start = f"""      SUBROUTINE STEP{index:05}( JOB, M, N, ALPHA, A, LDA, X, WORK, INFO )
      CHARACTER          JOB
      INTEGER            INFO, LDA, M, N, I, J
      DOUBLE PRECISION   ALPHA, A( LDA, * ), WORK( * ), X( * )
      DOUBLE PRECISION   ONE, TEMP
      PARAMETER          ( ONE = 1.0D+0 )
      INFO = 0
      IF( LDA.LT.MAX( 1, M ) ) INFO = -6
      IF( INFO.NE.0 ) RETURN"""
    steps = [step(chance, index, 10 * (number + 1)) for number in range(chance.randint(10, 36))]
    return "\n".join([*comments(chance), start, *steps, "      END\n"])


def write_library(folder: Path, count: int) -> Path:
    """`count` files, each one procedure of about 420 lines. The same count gives the same text."""
    folder.mkdir(parents=True, exist_ok=True)
    for index in range(count):
        (folder / f"step{index:05}.f").write_text(procedure(index))
    return folder


if __name__ == "__main__":
    write_library(Path(sys.argv[1]), int(sys.argv[2]))
