import lib
import numpy as np
import pytest


def test_an_alternate_return_gives_its_number_first():
    assert [lib.signum(x, 0.0) for x in (-1.0, 0.0, 4.0)] == [(1, -2.0), (0, 0.0), (2, 8.0)]


def test_a_function_of_assumed_length():
    assert lib.stars(3) == "***"


def test_a_hollerith_constant():
    assert np.int32(lib.packed(0)).tobytes() == b"A, !"


def test_a_write_through_a_mismatched_call_is_seen():
    work = np.ones(4, np.float32)
    lib.carve(work)
    assert work.tolist() == [1, 1, 0, 0]


def test_a_procedure_named_like_an_intrinsic_is_the_users():
    assert lib.erf(2.0) == 3.0


def test_each_entry_has_its_own_intents():
    assert lib.put(2.5) is None
    assert lib.get(0.0) == 2.5


def test_a_callback_takes_its_signature_from_a_call_further_down():
    def rate(h, y, slope):
        slope[:] = h * y

    y = np.array([2.0, 4.0])
    lib.step(rate, y)
    assert y.tolist() == [3.0, 6.0]


def test_a_callback_may_change_a_variable_that_it_is_given():
    assert lib.solve(lambda x: 2 * x, 3.0) == (6.0, 3.0)
    assert lib.solve(lambda x: (2 * x, 1.0), 3.0) == (6.0, 1.0)


def test_a_callback_that_gets_an_array_element_is_left_out():
    assert not hasattr(lib, "vague")


def test_documented_outputs_and_dimensions():
    found = np.zeros(1, np.int32)
    assert lib.drain(2, np.ones(5, np.float32), found) == (4.0, 1)
    with pytest.raises(ValueError, match="'x'"):
        lib.drain(2, np.ones(3, np.float32), found)


def test_common_blocks_are_live():
    assert (lib.state.on, lib.words.title) == (True, "START")
    assert lib.state.grid.tolist() == [[1, 3, 5], [2, 4, 6]]
    lib.state.grid[1, 2] = 9
    assert lib.corner() == 9
    lib.blank_common.k = [7, 8]
    assert lib.last() == 8
    with pytest.raises(ValueError):
        lib.blank_common.k = [1, 2, 3]


def test_a_common_block_with_a_binding_label_is_the_same_block():
    lib.tank.litres = 40
    assert lib.level() == 40


def test_a_callback_takes_strings_of_any_length():
    heard = []
    lib.tell(lambda *words: heard.append(words), "you")
    lib.chat(heard.append, "you")
    assert heard == [("HELLO", 1), ("HELLO", 3), "HI", "DEAR you"]
