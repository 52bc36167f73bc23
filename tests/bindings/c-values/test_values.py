import array
import enum
import gc
import inspect
import pickle

import lib
import numpy as np
from pytest import raises


def test_macros_have_the_values_that_c_gives_them():
    assert (lib.TUNE, lib.ALL_BITS, lib.STEP, lib.ROW_BYTES) == (29189, 2**64 - 1, -3, 24)
    assert (lib.THIRD, lib.ENDLESS) == (float(np.float32(1 / 3)), np.inf)
    assert (lib.GREETING, lib.CHOSEN, lib.SECOND_CELL) == ("café\0!", "less", 8)
    with raises(AttributeError):
        lib.TUNE = 1


def test_a_named_enum_is_an_int_enum():
    assert (lib.RED, lib.BLUE, lib.None_, lib.HUGE_FLAG) == (0, 6, -1, 2**32)
    assert lib.colour is lib.colour_t and issubclass(lib.colour, enum.IntEnum)
    assert lib.next_colour(lib.colour.GREEN) == lib.colour.BLUE
    assert pickle.loads(pickle.dumps(lib.colour.RED)) is lib.colour.RED
    assert lib.colour.__doc__ == "The primary colours."


def test_scalars():
    assert lib.add(2, b=3) == 5
    assert lib.same_u64(2**64 - 1) == 2**64 - 1
    assert lib.negated(lambda_=True) is False
    assert lib.halved(np.longdouble(1) / 3) == np.longdouble(1) / 6
    assert lib.conjugate(1 + 2j) == 1 - 2j
    for call, value in [(lib.same_u64, -1), (lib.same_i8, 128)]:
        with raises(OverflowError):
            call(value)
    with raises(TypeError):
        lib.add(1.0, 2)


def test_inline_functions_and_macros_over_functions():
    assert (lib.twice(4), lib.thrice(4), lib.versioned(), lib.masked(7)) == (8, 12, 2, 7)


def test_comments_reach_the_docstring():
    for text in ["Adds two numbers.", "The first.", "Their sum."]:
        assert text in lib.add.__doc__
    assert str(inspect.signature(lib.dot)) == "(a, b, *, n=None)"
    assert "not checked" in lib.total.__doc__


def test_strings():
    assert [lib.text_bytes(text) for text in ["größe", b"ab", memoryview(b"abcd")[:3], None, lib.NULL]] == [
        7,
        2,
        3,
        99,
        99,
    ]
    assert (lib.pick_text(0), lib.pick_text(2)) == ("größe", None)
    assert lib.text_bytes(lib.pick_text(1)) == 1
    with raises(ValueError):
        lib.text_bytes("a\0b")
    for wrong in [None, lib.NULL, 1]:
        with raises(TypeError):
            lib.needs_text(wrong)


def test_written_text_needs_a_writeable_buffer():
    text = bytearray(b"hey")
    lib.shout(text)
    assert text == b"HEY"
    text.extend(b"!")
    for wrong in ["hey", b"hey"]:
        with raises(TypeError):
            lib.shout(wrong)


def test_anything_bytes_like_is_a_void_pointer():
    for data in [b"\1\2", bytearray(b"\1\2"), array.array("H", [0x0201]), np.array([1, 9, 2], np.uint8)[::2]]:
        assert lib.byte_sum(data, 2) == 3
    for wrong in [[1, 2], 3, "ab", np.array([None])]:
        with raises(TypeError):
            lib.byte_sum(wrong, 0)


def test_an_access_attribute_ties_a_length():
    assert (lib.sized_sum(b"\1\2\3"), lib.sized_sum([1, 2, 3], size=2), lib.sized_sum(None)) == (6, 3, 0)
    with raises(ValueError):
        lib.sized_sum(b"\1", size=2)
    with raises(OverflowError):
        lib.sized_sum(bytes(256))


def test_a_pointer_takes_any_shape_in_c_order():
    matrix = np.array([[1.0, 2.0], [30.0, 40.0]])
    assert [
        lib.total(given, 2) for given in [matrix, np.asfortranarray(matrix), matrix.tolist(), matrix.astype(int)]
    ] == [3] * 4
    values = np.zeros((2, 2), np.float32)
    lib.fill(values, 4)
    assert values.tolist() == [[0, 1], [2, 3]]
    for wrong, error in [(values.T, ValueError), (matrix, TypeError), ([0.0], TypeError)]:
        with raises(error):
            lib.fill(wrong, 1)


def test_extents_are_checked_and_inferred():
    assert lib.dot([1, 2, 3], [4, 5, 6]) == 32
    assert lib.dot([1, 2, 3], [4, 5, 6], n=2) == 14
    result = np.zeros((3, 2), np.intc)
    lib.transpose([[1, 2, 3], [4, 5, 6]], result)
    assert result.tolist() == [[1, 4], [2, 5], [3, 6]]
    with raises(ValueError, match=r"\(3, 2\), not \(2, 3\)"):
        lib.transpose([[1, 2, 3], [4, 5, 6]], np.zeros((2, 3), np.intc))
    assert lib.third_of([[1, 2, 3], [4, 5, 6]], 1) == 6
    with raises(ValueError):
        lib.third_of(np.zeros((3, 2)), 0)
    with raises(TypeError):
        lib.dot(None, [1.0])


def test_a_returned_pointer_is_a_handle():
    handle = lib.counters()
    assert handle is lib.counters()
    assert handle.array(3).tolist() == [7, 8, 9]
    handle[1] = 80
    assert handle[1] == 80
    with raises(TypeError):
        lib.total(handle, 1)
    with raises(TypeError):
        handle.string()
    with raises(TypeError):
        list(handle)


def test_a_handle_passes_for_any_number_of_rows():
    assert lib.third_of(lib.spare_rows(), 1) == 6
    with raises(TypeError):
        lib.dot(lib.spare_rows(), [1])


def test_variables_are_live():
    lib.counter = 5
    assert lib.counter_value() == 5
    assert lib.table.tolist() == [[1, 2, 3], [4, 5, 6]]
    lib.table[1, 0] = 40
    assert lib.table[1].tolist() == [40, 5, 6]
    assert (lib.ratio, lib.version, lib.answer, lib.label) == (0.5, "1.2", 42, None)
    lib.label = "long " * 100
    gc.collect()
    assert lib.label_value() == "long " * 100
    for name in ["ratio", "version", "answer"]:
        with raises(AttributeError):
            setattr(lib, name, 1)


def test_what_cannot_be_called_is_left_out():
    for name in ["absent", "needs_absent", "variadic", "takes_list", "too_wide", "INT8_MAX", "sin"]:
        assert not hasattr(lib, name), name


def test_signed_bytes_are_numbers():
    assert lib.second_sample(np.array([1, -2])) == lib.second_sample(b"\x01\xfe") == -2
    with raises(TypeError):
        lib.second_sample(np.array([1.0, 2.0]))
