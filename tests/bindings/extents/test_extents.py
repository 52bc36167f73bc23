import lib
import numpy as np
from lib import grids
from pytest import mark, raises


@mark.parametrize("kind", [grids.grid, grids.fine_grid])
def test_a_private_component_sizes_an_output(kind):
    grid = kind()
    assert grid.ramp().tolist() == [1, 2, 3]
    grid.resize(2)
    assert grid.ramp().tolist() == [1, 2]
    assert (grid.plane().shape, grid.padded().shape, grid.weighted().tolist()) == ((2, 4), (5,), [2, 2])
    assert not hasattr(grid, "n")


def test_a_private_component_checks_an_input():
    assert grids.grid().total([1, 2, 3]) == 6
    with raises(ValueError, match=r"'x' must have shape \(3,\)"):
        grids.grid().total([1, 2])


def test_a_function_of_an_object_sizes_an_output():
    assert lib.fields.filled(grids.fine_grid()).shape == (9,)


def test_a_component_of_a_variable_sizes_an_output():
    grids.domain.nx = 5
    assert grids.flatten().shape == (5,)


def test_common_checks_an_input():
    lib.setup()
    assert lib.last([4, 5, 6]) == 6
    lib.dims.nx = 4
    with raises(ValueError, match=r"'k' must have shape \(4,\)"):
        lib.last([4, 5, 6])


def test_common_sizes_the_array_of_a_callback():
    lib.dims.nx = 2
    assert lib.cost(sum, np.float32([1, 2, 4])) == 3
    assert lib.trial(sum) == 4
