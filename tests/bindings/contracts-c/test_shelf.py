import gc
import weakref

import lib
import numpy as np
from pytest import fixture, raises


@fixture(autouse=True)
def every_shelf_is_closed_once():
    yield
    gc.collect()
    assert lib.shelves_open() == 0


def stocked():
    shelf = lib.Shelf("jam")
    assert shelf.put([1, 2.5]) is None
    return shelf


def test_a_failed_constructor_frees_its_handle_after_the_message():
    with raises(lib.StatusError, match=r"^too wide \(shelf_open returned 5\)$"):
        lib.Shelf("jam", 9)
    assert lib.shelves_open() == 0


def test_message_from_the_code():
    with raises(lib.StatusError, match=r"^full \(shelf_put returned 9\)$"):
        stocked().put([1, 2])


def test_outputs():
    shelf = stocked()
    assert (shelf.title(), shelf.title(3), shelf.first(2).tolist()) == ("jam", "ja", [1, 2.5])
    span, count = shelf.span()
    assert (span.low, span.high, count) == (1, 2.5, 2)
    assert lib.bump(41) == 42


def test_given_memory_is_copied_then_freed():
    shelf, before = stocked(), lib.releases()
    assert shelf.weights().tolist() == [1, 2.5]
    assert shelf.shout() == "JAM"
    assert shelf.raw().tobytes() == b"jam\0"
    assert lib.Shelf("bare").weights() is None
    assert lib.releases() == before + 2


def test_freeing_invalidates():
    for free in (lib.Shelf.close, lib.Shelf.burn):
        shelf = stocked()
        free(shelf)
        assert lib.shelves_open() == 0
        with raises(ReferenceError):
            shelf.title()


def test_null():
    assert (lib.shelf_room(None), lib.shelf_room(lib.find("tea")), lib.shelf_room(stocked())) == (-1, 1, 3)
    with raises(lib.StatusError, match="shelf_find returned None"):
        lib.find("")


def test_kept_by_the_named_handle():
    a, b, value = stocked(), stocked(), np.ones(1)
    lib.shelf_watch(a, b, value)
    alive = weakref.ref(value)
    del a, value
    gc.collect()
    assert alive() is not None
    del b
    gc.collect()
    assert alive() is None


def test_lengths():
    assert lib.total([1, 2, 4]) == 3
    assert lib.trace([[1, 2, 3], [4, 5, 6]]) == 6
    assert lib.visit(lambda values: values.sum()) == 7


def test_flags_and_fractions():
    assert (lib.same_mode(), lib.same_mode(3)) == (20, 3)


def test_the_standard_free_needs_no_declaration():
    assert lib.repeat("ab") == "abab"


def test_a_table_of_pointers_is_a_list():
    assert (lib.total_length(["é", b"abc", None]), lib.total_length(())) == (105, 0)
    assert lib.corners([[1, 2], np.array([3, 40])]) == 41
    for wrong in ["ab", [1]]:
        with raises(TypeError):
            lib.total_length(wrong)


def test_a_size_that_goes_in_and_comes_back_is_inferred():
    into = bytearray(4)
    assert (lib.squeeze(into, "a b"), lib.squeeze(into, "c d e f g"), into) == (2, 4, b"cdef")


def test_every_value_may_be_kept():
    shelf = stocked()
    lib.shelf_add_rule(shelf, lambda: 1)
    lib.shelf_add_rule(shelf, lambda: 20)
    gc.collect()
    assert lib.shelf_rules(shelf) == 21


def test_a_length_comes_from_an_array_that_is_there():
    assert (lib.weighed([1, 2]), lib.weighed([1, 2], [3, 4])) == (-2, 2)


def test_a_function_may_free_through_the_address_of_a_handle():
    dropped, destroyed = lib.jar(1), lib.jar(1)
    destroyed.destroy()
    assert lib.shelves_open() == 1
    with raises(ReferenceError):
        destroyed.destroy()
    del dropped


def test_a_constructor_never_gives_none():
    with raises(lib.StatusError, match="jar_new returned None"):
        lib.jar(0)
