import numpy as np
import pytest
from lib import faults, letter_code, second_column


def test_a_callback_gives_an_array():
    assert faults.euler(lambda y: 2 * y, [1, 2]).tolist() == [3, 6]


def test_a_callback_gives_an_array_of_computed_size():
    assert faults.fence(lambda n: [1, 2, 3]) == 6


def test_long_doubles_are_allocated():
    assert faults.long_count([1, 2]) == 2


def test_a_character_is_passed_by_value():
    assert letter_code("A") == 65


def test_an_array_is_absent_for_bind_c():
    assert (faults.is_given(), faults.is_given([1])) == (False, True)


def test_a_wide_allocatable_string_is_copied_in_or_left_out():
    if faults.gfortran_version():
        assert not hasattr(faults, "first_code")
    else:
        assert faults.first_code(2, "λa") == (955, "λa")


def test_a_polymorphic_assumed_size_has_its_leading_extents():
    assert second_column([[faults.animal(legs) for legs in row] for row in [(1, 2), (3, 4)]]) == 2


def test_an_optional_callback_gives_a_polymorphic_object():
    assert (faults.legs_of(), faults.legs_of(lambda: faults.bird(2))) == (-1, 2)


def test_any_rank_is_packed():
    if not hasattr(faults, "packed_size"):
        pytest.skip("flang 19 has no assumed rank")
    assert faults.packed_size(np.ones((4, 3))[::2]) == 6


def test_a_polymorphic_array_result():
    assert [(type(each), each.legs) for each in faults.flock()] == [(faults.bird, 2)] * 3


def test_a_polymorphic_array_changes_its_type():
    farm = faults.farm([faults.bird() for _ in range(9)])
    farm.stock = [faults.animal(3)]
    assert [(type(each), each.legs) for each in farm.stock] == [(faults.animal, 3)]


def test_a_pointer_to_strings_has_their_length():
    assert faults.seasons().tolist() == ["spring", "autumn"]


def test_an_unallocated_string_has_its_declared_length():
    assert faults.label(3, None).tolist() == ["abc", "abc"]


def test_a_result_that_owns_a_pointer_is_whole_or_left_out():
    if faults.gfortran_version() > 12:
        assert not hasattr(faults, "filled") and not hasattr(faults, "cloned_part")
    else:
        buffers = [(faults.filled(n), faults.cloned_part(n).part) for n in range(1, 50)]
        assert [int(one.bytes.sum() + other.bytes.sum()) for one, other in buffers] == [2 * n * n for n in range(1, 50)]


@pytest.mark.parametrize("make", ["cloned", "cloned_allocatable", "cloned_class", "cloned_pair"])
def test_a_result_whose_type_binds_assignment_keeps_what_it_owns(make):
    results = [getattr(faults, make)(n) for n in range(1, 50)]
    buffers = [one[1] if make == "cloned_pair" else one for one in results]
    assert [int(one.bytes.sum()) for one in buffers] == [n * n for n in range(1, 50)]


def test_what_gfortran_12_miscalls_is_left_out():
    assert faults.corners().tolist() == [1, 2]
    if faults.gfortran_version() == 12:
        assert not hasattr(faults, "edges") and not hasattr(faults, "padded_length")
        with pytest.raises(TypeError):
            faults.corners(message=True)
    else:
        assert faults.corners(message=True)[1] == faults.edges()[1] == "fine"
        assert (faults.padded_length("abc"), faults.padded_length("abc", 2)) == (3, 5)
