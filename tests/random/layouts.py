"""The ways in which equal arrays can lie in memory."""

import numpy as np


def strided(array, rng):
    """A view with gaps, reversed axes and any order of axes."""
    order = rng.sample(range(array.ndim), array.ndim)
    steps = [rng.choice([1, 2, -1, -3]) for _ in order]
    base = np.zeros([array.shape[axis] * abs(steps[axis]) for axis in order], array.dtype)
    view = base.transpose(np.argsort(order))[tuple(slice(None, None, step) for step in steps)]
    view[...] = array
    return view


def field(array, rng):
    """Neither aligned, nor a whole number of elements apart."""
    view = np.zeros(array.shape, [("pad", "i1"), ("value", array.dtype)])["value"]
    view[...] = array
    # NumPy calls any empty array aligned, and UBSan does not.
    return view if view.size else array.copy()


def fortran_order(array, rng):
    return array.copy("F")


def c_order(array, rng):
    return array.copy("C")


def read_only(array, rng):
    copy = array.copy("F")
    copy.flags.writeable = False
    return copy


def swapped(array, rng):
    return array.astype(array.dtype.newbyteorder())


def nested_lists(array, rng):
    return array.tolist() if array.size else array


WRITEABLE = [fortran_order, c_order, strided, strided, field]
READABLE = [*WRITEABLE, read_only, swapped, nested_lists]
