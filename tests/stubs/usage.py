"""Both run and type-checked. Under `mypy --strict` an ignore that is not needed is an error, so each marks a refusal."""

import lib
import numpy as np
from lib import numbers, shadows, shapes
from lib.numbers import blend, divide, fetch, square, step, twice
from numpy.typing import NDArray
from pytest import raises
from typing_extensions import assert_type

Doubles = NDArray[np.float64]
doubles, singles, matrix = np.zeros(2), np.zeros(2, np.float32), np.zeros((1, 1))


def test_numbers_and_arrays() -> None:
    assert_type(blend([1, 2.5], singles, np.float32(1)), Doubles)
    assert_type(blend(range(2), (np.int8(1), 2.0), z=np.zeros(6), n=np.int64(2)), Doubles)
    assert_type(numbers.clear(np.zeros((2, 2), np.float32)), None)
    assert_type(numbers.count_words(["a", b"b"]) + numbers.count_words(np.array(["a"])), int)
    assert_type(numbers.upto(0), NDArray[np.int32] | None)
    assert numbers.same(numbers.same(doubles)) is not None
    with raises(TypeError):
        blend([1j], [1j])  # type: ignore[list-item]
    with raises(TypeError):
        blend("ab", "ab")  # type: ignore[arg-type]
    with raises(ValueError):
        blend([[1.0, 2.0]], doubles)  # type: ignore[list-item]
    with raises(TypeError):
        numbers.clear(np.zeros((2, 2)))  # type: ignore[arg-type]
    with raises(TypeError):
        numbers.count_words("ab")  # type: ignore[arg-type]
    with raises(TypeError):
        numbers.upto(1.0)  # type: ignore[arg-type]
    with raises(TypeError):
        numbers.same(1)  # type: ignore[arg-type]


def test_outputs_that_are_asked_for() -> None:
    assert assert_type(divide(7, 2), int) == 3
    assert assert_type(divide(7, 2, exact=True, rest=False), tuple[int, bool]) == (3, False)
    assert assert_type(divide(7, 2, rest=True, exact=True), tuple[int, int, bool]) == (3, 1, False)
    assert divide(7, 2, rest=bool(doubles.size)) == (3, 1)
    assert_type(step(1.0), None)
    assert assert_type(step(1.0, 2.0), float) == 3
    assert assert_type(step(total=2.0), float) == 2


def test_generics() -> None:
    assert assert_type(twice(True), bool) is True
    assert type(assert_type(twice(2), int)) is int
    assert type(assert_type(twice(np.float32(2)), float)) is float
    assert assert_type(twice("ab"), str) == "abab"
    assert assert_type(twice([1, 2]), Doubles).dtype == np.float64
    assert assert_type(twice(doubles), Doubles).dtype == np.float64
    assert assert_type(twice(singles), NDArray[np.float32]).dtype == np.float32
    assert type(assert_type(twice([[1.0]]), complex)) is complex
    assert type(assert_type(twice(matrix), complex)) is complex
    with raises(TypeError):
        twice(1j)  # type: ignore[call-overload]


def test_selectors() -> None:
    assert type(assert_type(fetch("ab", val=int), int)) is int
    assert assert_type(fetch("ab", val=float, found=True), tuple[float, bool]) == (2, True)
    assert type(assert_type(fetch("ab", val=np.float64), float)) is float
    assert assert_type(fetch("ab", val=str), str) == "ab"
    assert isinstance(assert_type(fetch("ab", val=list[float]), Doubles | None), np.ndarray)
    with raises(TypeError):
        fetch("ab")  # type: ignore[call-overload]


def test_elementals() -> None:
    assert assert_type(square(2), float) == 4
    assert assert_type(square([[2]]), Doubles).shape == (1, 1)
    assert assert_type(square(2, out=doubles), Doubles) is doubles
    assert_type(shadows.tuple(lambda_=singles), tuple[Doubles, Doubles])


def test_callbacks() -> None:
    def with_flag(x: Doubles, flag: int) -> tuple[list[float], int]:
        return [1, 2], flag

    def text(x: float) -> str:
        return str(x)

    numbers.at_one(lambda x: x)
    numbers.at_one(np.cos)
    numbers.solve(lambda x, flag: 2 * x, doubles)
    numbers.solve(with_flag, doubles)
    with raises(TypeError):
        numbers.at_one(text)  # type: ignore[arg-type]
    with raises(TypeError):
        numbers.at_one(with_flag)  # type: ignore[arg-type]


def test_variables() -> None:
    assert_type(numbers.golden, float)
    assert_type(numbers.history, Doubles | None)
    assert_type(lib.clock.marks, Doubles)
    numbers.calls = shadows.calls + 1
    lib.clock.marks = [1, 2]
    with raises(AttributeError):
        numbers.golden = 1.0  # type: ignore[misc]
    with raises(AttributeError):
        numbers.version = 1  # type: ignore[misc]
    assert_type(lib.FortranError().code, int | None)


def test_classes() -> None:
    v = shapes.vector(1, y=np.float32(2)) + shapes.vector("name")
    v.x = np.int64(1)
    assert_type(v.x, float)
    assert_type(2 * v, shapes.vector)
    assert_type(shapes.vector.dimensions(), int)
    p = shapes.polygon(corners=[v, v, v], weights=[1])
    p.corners[0] = v
    assert_type([corner.x for corner in p.corners], list[float])
    p.weights = None
    assert_type(shadows.node(int=1, self="a").arrow, shapes.vector)
    assert shadows.arrow is shapes.vector
    with raises(TypeError):
        v * 2  # type: ignore[operator]
    with raises(TypeError):
        v.x = "far"  # type: ignore[assignment]


def test_abstract_classes() -> None:
    class Square(shapes.figure):
        def area(self, scale: float) -> float:
            return 4 * scale

    assert shapes.total_area(Square()) == 4
    assert shapes.total_area(shapes.disc(radius=2)) == 12
    assert assert_type(shapes.unit_disc(), shapes.figure).area(1) == 3
    with raises(TypeError):
        shapes.figure()  # type: ignore[abstract]
