import inspect

import lib
import numpy as np
import pytest


def test_an_output_takes_its_extent_from_the_directive():
    assert lib.ramp(2).tolist() == [0, 0.5, 1]
    assert lib.ramp(1, 2.0).tolist() == [0, 2]


@pytest.mark.parametrize("arguments, text", [((-1,), "n >= 0"), ((100,), "n < 100"), ((1, 0.25), "step > 0.25")])
def test_a_failed_check_is_a_value_error(arguments, text):
    with pytest.raises(ValueError, match=text):
        lib.ramp(*arguments)


def test_in_out_takes_any_input_and_returns_it():
    assert list(inspect.signature(lib.twice).parameters) == ["x"]
    assert lib.twice([1, 2]).tolist() == [2, 4]
    x = np.array([1.0, 2.0])
    assert lib.twice(x).tolist() == x.tolist() == [2, 4]


def test_copy_leaves_the_input_alone():
    x = np.array([1.0, 2.0])
    assert (lib.thrice(x).tolist(), x.tolist()) == ([3, 6], [1, 2])


def test_inplace_reaches_a_strided_view():
    x = np.arange(4.0)
    assert lib.negate(x[1::2]) is None
    assert x.tolist() == [0, -1, 2, -3]


def test_an_input_that_the_body_writes_is_copied_and_hidden_arguments_are_made():
    x = np.array([1.0, 2.0])
    assert list(inspect.signature(lib.spoil).parameters) == ["x"]
    assert [lib.spoil(x), lib.spoil(x)] == [3, 3]


def test_defaults():
    assert lib.head([1, 2, 4]) == 3
    assert lib.head([1, 2, 4], 3, "M", 10) == 14
    with pytest.raises(ValueError):
        lib.head([1, 2, 4], 4)


def test_a_default_fills_an_array():
    assert (lib.weigh([1, 2]), lib.weigh([1, 2], [1, 0])) == (6, 1)


def test_a_directive_may_give_a_flat_array_a_shape():
    assert lib.trace([[1, 2], [3, 4]]) == 5
    with pytest.raises(ValueError):
        lib.trace(np.ones((2, 3)))
