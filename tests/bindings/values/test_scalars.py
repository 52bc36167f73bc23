from fractions import Fraction

import numpy as np
import pytest
from lib import scalars
from pytest import raises


def test_every_integer_kind_keeps_its_range():
    assert scalars.bump_integers(-128, 2**15 - 2, np.uint8(3), 2**62) == (-127, 2**15 - 1, 4, 2**62 + 1)
    for position, bits in enumerate([8, 16, 32, 64]):
        for value in (2 ** (bits - 1), -(2 ** (bits - 1)) - 1):
            with raises(OverflowError, match="abcd"[position]):
                scalars.bump_integers(*[value if index == position else 0 for index in range(4)])


@pytest.mark.parametrize("wrong", [1.0, "1", None, 1j, np.array([1]), np.float32(1), np.ma.masked])
def test_only_integers_are_integers(wrong):
    with raises(TypeError, match="'a'"):
        scalars.bump_integers(wrong, 0, 0, 0)


def test_reals():
    assert [scalars.halve_single(x) for x in (3, np.float16(1), np.array(5.0), Fraction(1, 2))] == [1.5, 0.5, 2.5, 0.25]
    assert scalars.halve_single(np.inf) == np.inf
    for too_large in (1e300, 10**400):
        with raises(OverflowError):
            scalars.halve_single(too_large)
    for wrong in (1j, np.complex64(1), "1.5", np.str_("1.5"), [1.0]):
        with raises(TypeError):
            scalars.halve_single(wrong)


def test_a_foreign_complex_number_is_no_real():
    class Tensor:
        def __float__(self):
            return 1.0

        def __complex__(self):
            return 1 + 2j

    with raises(TypeError, match="must be a real number"):
        scalars.halve_single(Tensor())


def test_an_ieee_module_is_intrinsic_without_saying_so():
    assert (scalars.is_missing(np.nan), scalars.is_missing(1)) == (True, False)


def test_long_double_loses_no_digit():
    assert scalars.nudge(np.longdouble(1)) - 1 == np.finfo(np.longdouble).eps


def test_complex_and_logical():
    assert scalars.conjugate(1 + 2j, 3) == (1 - 2j, 3 + 0j)
    assert scalars.negate(True, np.False_, False) == (False, True, True)
    with raises(TypeError):
        scalars.negate(True, "yes", False)


def test_outputs_start_zeroed():
    assert scalars.untouched() == (0.0, False, "")


def test_strings():
    original = "hé.."
    assert (scalars.shout(original), original) == ("hé.!", "hé..")
    assert (scalars.room(), scalars.room(text=7)) == ("4096", "7")
    assert scalars.doubled(b"ab") == "abab"
    assert (scalars.append(None, "x "), scalars.append("", "y")) == ("^x ", "y")
    assert scalars.reversed_wide("añ😀") == "😀ña"
    with raises(ValueError):
        scalars.room(text=-1)
    with raises(TypeError):
        scalars.doubled(3)


def test_addresses():
    values = np.array([2.5])
    address = scalars.same_address(values)
    assert int(address) == values.ctypes.data and scalars.first_at(address) == 2.5
    assert scalars.same_address(None) is None
    with raises(TypeError):
        scalars.first_at(12345)


def test_constants():
    assert (scalars.third, scalars.unit_i, scalars.low, scalars.middle, scalars.high) == (1 / 3, 1j, -1, 0, 10)
    assert scalars.mask.tolist() == [[True, False], [False, False]] and not scalars.mask.flags.writeable
    assert scalars.sides.tolist() == ["port", "stern"]
    assert "third" in dir(scalars) and "third" in scalars.__all__
    with raises(AttributeError):
        scalars.third = 1
    with raises(AttributeError):
        del scalars.third
