import gc
import os
import weakref

import numpy as np
import pytest
from lib import arrays
from pytest import raises


def random_view(random):
    """A view of rank 3 with its axes in any order, and any steps."""
    base = random.normal(size=random.integers(1, 7, 3)).transpose(random.permutation(3))
    return base[tuple(slice(None, None, random.choice([1, 1, 2, -1, -3])) for _ in range(3))]


@pytest.mark.parametrize("seed", range(40))
def test_any_layout_means_the_same(seed):
    view = random_view(np.random.default_rng(seed))
    assert np.array_equal(arrays.copy_shaped(view), view)
    assert arrays.address_of(view) == view.ctypes.data
    counted = np.arange(1, view.size + 1).reshape(view.shape, order="F")
    expected = view + counted + counted
    arrays.number_cells(view)
    arrays.number_shaped(view)
    assert np.array_equal(view, expected)


def test_inputs_convert_value_by_value():
    assert arrays.single_sum(range(4)) == arrays.single_sum(np.array([1, 5], object)) == 6
    assert arrays.positive(np.array([1, 0], np.uint64)).tolist() == [True, False]
    for too_large in ([1e300], np.array([np.nan, 1e300])):
        with raises(OverflowError):
            arrays.single_sum(too_large)
    assert arrays.positive(np.array([2**31 - 1, 9, -(2**31)], ">i8")[::2]).tolist() == [True, False]
    for too_large in ([2**63, -1], np.array([0, 2**31]), np.array([-(2**31) - 1]), np.array([2**64 - 1], np.uint64)):
        with raises(OverflowError):
            arrays.positive(too_large)
    for wrong in (["1"], [None], [1j], np.array([1j]), "12", {1.0}):
        with raises(TypeError):
            arrays.single_sum(wrong)
    with raises(TypeError, match="mask"):
        arrays.copy_shaped([[np.ma.array([1.0], mask=[True])]])
    with raises(ValueError):
        arrays.copy_shaped([[[1.0], [1.0, 2.0]]])


def test_contiguous_and_assumed_rank():
    assert arrays.packed_sum(np.arange(6.0)[::2]) == 6
    assert arrays.packed_sum([1], np.arange(4.0)[::-2]) == 401
    assert [arrays.shape_of(a).tolist() for a in (1.0, [1, 2], np.zeros((2, 0, 3)))] == [[], [2], [2, 0, 3]]


def test_logical_arrays_are_bool():
    flags = np.array([[True, False], [False, False]])
    arrays.flip(flags)
    assert flags.tolist() == [[False, True], [True, True]]
    assert arrays.positive([3, -3]).dtype == bool
    with raises(TypeError):
        arrays.flip(np.zeros((2, 2), np.int32))


def test_results_of_unknown_size():
    assert arrays.evens([1, 2, 4]).tolist() == [2, 4]
    found = arrays.odds([1, 2, 3])
    assert found.tolist() == [1, 3] and found.flags.owndata
    assert arrays.odds([2]) is None
    assert arrays.push(arrays.push(None, 1), 2).tolist() == [1, 2]


def test_extents():
    assert arrays.corner([[1, 2], [3, 4]]) == arrays.corner([1, 3]) == 3
    assert "not checked" in arrays.corner.__doc__
    with raises(ValueError, match=r"'a' must have shape \(3, \*\).*\(2, 2\)"):
        arrays.corner([[1, 2], [3, 4]], lda=3)
    assert arrays.centred(1, [1, 2, 3, 4]) == 2
    with raises(ValueError):
        arrays.centred(2, [1, 2, 3, 4])
    arrays.width = 3
    assert [a.shape for a in arrays.sized([2, -1])] == [(2, 0), (3,)]
    with raises((MemoryError, ValueError)):
        arrays.sized([2**31 - 1, 2**31 - 1])


def test_extents_that_only_fortran_can_evaluate():
    assert [len(a) for a in arrays.measured([2, 3], [True, False], 0.25, [0, 0, 0])] == [6, 2, 4]
    with raises(ValueError, match=r"'packed' must have shape \(3,\)"):
        arrays.measured([2, 3], [True], 0.25, [0, 0])


def test_a_vector_of_characters_takes_a_string():
    assert [arrays.c_length(text) for text in ("", "hé", b"abcd", ["a", "\0"])] == [0, 3, 4, 1]
    assert arrays.unset == ""


def test_string_arrays():
    words = np.array(["ab", "cdé"])
    arrays.capitalize(words)
    assert words.tolist() == ["*b", "*dé"]
    with raises(TypeError):
        arrays.capitalize(["ab"])
    assert arrays.split("to sea").tolist() == ["to", "sea"]
    assert arrays.two_names().tolist() == ["first", "second"]
    assert arrays.two_names(names=3).tolist() == ["fir", "sec"]


def test_a_pointer_result_is_a_live_view():
    arrays.rungs()[1] = 30
    assert arrays.rungs().tolist() == [1, 30, 5]


def test_a_target_lives_as_long_as_the_pointer_to_it():
    arrays.watch([1, 2])
    gc.collect()
    litter = [np.zeros(2) for _ in range(100)]
    earlier = arrays.watched
    values = np.array([3.0, 4.0])
    alive = weakref.ref(values)
    arrays.watch(values)
    del values, litter
    assert arrays.watched.tolist() == [3, 4] and earlier.tolist() == [1, 2]
    arrays.watched = None
    assert arrays.watched is None
    # A sanitizer makes static memory so large that it is scanned only once much is kept.
    if "-fsanitize" in os.environ.get("FC", ""):
        arrays.watch(np.zeros(10**6))
    assert alive() is None
    with raises(ValueError):
        arrays.scale_target(np.zeros(4)[::2])


def test_a_pointer_that_may_be_freed_takes_only_native_arrays():
    with raises(TypeError):
        arrays.renew(np.zeros(3))
    first = arrays.renew(None)
    first[0] = 1
    assert arrays.renew(first).tolist() == [7, 7, 7] and first.tolist() == [1, 7, 7]
    with raises(ReferenceError):
        arrays.renew(first)


def test_variables_are_live():
    arrays.grid[0, 2] = 100
    arrays.switches[1] = True
    arrays.label = "ab"
    arrays.tags = ["x", "wxyz"]
    assert arrays.state_sum() == 107
    with raises(ValueError):
        arrays.grid = np.zeros((3, 2))
    with raises(ValueError):
        arrays.label = "too long"
    with raises(ValueError):
        arrays.tags[0] = "lost"
    assert (arrays.label, arrays.note) == ("ab", None)
    arrays.note = "kept "
    assert arrays.note == "kept "


def test_a_view_outlives_reallocation():
    arrays.resample(3)
    old = arrays.samples[1:]
    arrays.resample(10000)
    assert old.tolist() == [2, 3]
    arrays.samples = arrays.samples[2::-1]
    assert arrays.samples.tolist() == [3, 2, 1]
    arrays.samples = None
    assert arrays.samples is None
