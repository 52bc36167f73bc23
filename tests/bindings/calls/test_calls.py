import inspect
import pickle

import lib
import numpy as np
import pytest
from lib import elementals, generics, optionals
from pytest import raises


def test_optional_inputs():
    assert optionals.given() == optionals.given(None, None, None, None, None) == 0
    assert optionals.given(1, 2, "abc", [0] * 4, [0] * 5) == 54321
    assert optionals.given(stack=[0], text="") == 10000
    assert optionals.given(copied=2) == 20


def test_optional_outputs_come_only_when_asked_for():
    assert optionals.asked(2) is optionals.asked(2, message=False) is None
    assert optionals.asked(2, 7, message=True) == (8, "okok")
    assert optionals.asked(2, title=3) == "tit"
    assert [a.tolist() for a in optionals.asked(2, stack=True, squares=True)] == [[0, 4], [2]]
    buffer = np.ones(3, np.int32)
    assert optionals.asked(2, squares=buffer) is buffer and buffer.tolist() == [0, 4, 1]
    with raises(TypeError):
        optionals.asked(2, message="yes")


@pytest.mark.parametrize(
    "values, keywords, problem",
    [((), {}, "missing"), ((1, 2, 3), {}, "at most 2"), ((1,), {"n": 1}, "multiple"), ((1,), {"m": 1}, "unexpected")],
)
def test_wrong_calls(values, keywords, problem):
    with raises(TypeError, match=f"asked.*{problem}"):
        optionals.asked(*values, **keywords)


@pytest.mark.parametrize(
    "value, chosen",
    [
        (1, "int32"), (2**40, "int64"), (2**70, "double"), (np.int64(1), "int64"), (np.int8(1), "int32"),
        (np.uint32(1), "int64"), (1.0, "double"), (np.float32(1), "single"), (np.float16(1), "single"),
        (1j, "complex"), (np.complex64(1), "complex"), (True, "logical"), (np.True_, "logical"), ("a", "text"),
    ],
)  # fmt: skip
def test_generics_take_the_closest_type(value, chosen):
    assert generics.which(value) == chosen


def test_generics_lose_nothing():
    assert (generics.wide(1), generics.wide(np.float32(1)), generics.narrow(0.1)) == ("double", "double", "single")
    for wrong in (True, "a", None):
        with raises(TypeError, match=r"(?s)wide\(x.*wide\(x"):
            generics.wide(wrong)


def test_generics_by_rank():
    values = [
        [1, 2],
        np.array([1, 2]),
        range(2),
        [1, 2.5],
        [2**40],
        np.ones(2, np.float32),
        [],
        np.eye(2),
        [[1, 2], [3, 4]],
    ]
    assert [generics.rank_of(value) for value in values] == [-1, -1, -1, 1, 1, 1, 1, 2, 2]


def test_generics_look_into_a_column_of_objects():
    class Column:
        def __array__(self, dtype=None, copy=None):
            return np.array([1, 2], dtype=object)

    assert generics.rank_of(Column()) == generics.rank_of([1, 2])


def test_an_output_selects_the_overload():
    assert generics.read_setting(val=int, found=True) == (4, True)
    assert generics.read_setting(val=str) == "four"
    assert generics.read_setting(val=list[float]).tolist() == [4, 4]
    with raises(TypeError, match="several"):
        generics.read_setting()


def test_a_defined_operator_is_a_function():
    assert generics.cross([1, 0, 0], [0, 1, 0]).tolist() == [0, 0, 1]


@pytest.mark.parametrize("seed", range(20))
def test_elementals_broadcast_as_numpy_does(seed):
    random = np.random.default_rng(seed)
    shape = random.integers(0, 4, random.integers(1, 4))
    a = random.normal(size=np.where(random.random(len(shape)) < 0.3, 1, shape))[::-1]
    b = random.integers(-9, 9, shape[random.integers(len(shape)) :])
    assert np.array_equal(elementals.blend(a, b), a + b)
    assert np.array_equal(elementals.blend(a, b, 0.5), a + 0.5 * b)


def test_elemental_outputs():
    assert elementals.divide(7, 2) == (3, False)
    quotient = np.zeros(2, np.int32)
    result = elementals.divide([6, 7], 2, out=(quotient, None))
    assert result[0] is quotient and quotient.tolist() == [3, 3] and result[1].tolist() == [True, False]
    values = np.arange(5.0)
    elementals.blend(values[:-1], 10, out=values[1:])
    assert values.tolist() == [0, 10, 11, 12, 13]
    elementals.clip(values, 11)
    assert values.tolist() == [0, 10, 11, 11, 11] and elementals.clip(5, 2) == 2
    with raises(TypeError):
        elementals.blend([1.0], 1, out=np.zeros(1, np.float32))
    with raises(TypeError):
        elementals.blend(1.0, [1.5])
    with raises(OverflowError):
        elementals.blend(1.0, np.array([2**40]))
    with raises(lib.FortranError):
        elementals.divide([1, 2], [1, 0])


def test_an_elemental_over_strings():
    assert elementals.letters("abc", 1) == 4
    assert elementals.letters(["a", "bcd"], [[0], [10]]).tolist() == [[1, 3], [11, 13]]


def test_external_procedures():
    assert lib.erf(2.0) == -2.0
    assert lib.tail(np.arange(6.0)[::2]).tolist() == [2, 4]


def test_functions_are_ordinary():
    assert str(inspect.signature(elementals.blend)) == "(a, b, weight=None, *, out=None)"
    assert (lib.erf.__module__, generics.which.__qualname__) == ("lib", "which")
    assert pickle.loads(pickle.dumps(generics.which)) is generics.which
