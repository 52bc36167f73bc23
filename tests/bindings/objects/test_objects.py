import copy
import gc
import os
import pickle
import weakref
from collections.abc import Sequence

import numpy as np
import pytest
from lib import chains, ships, vectors
from lib.ships import cabin, ship
from lib.vectors import vector
from pytest import raises


def test_construction_and_repr():
    assert repr(vector(1, y=2)) == "vector(x=1.0, y=2.0)"
    assert repr(vectors.span()) == "span(low=0, high=0)"
    for values, keywords in [((1, 2, 3), {}), ((1,), {"x": 1}), ((), {"z": 1}), (("a",), {})]:
        with raises(TypeError):
            vector(*values, **keywords)
    with raises(AttributeError):
        vector().z = 1
    assert not hasattr(ship(), "fuel")


def test_operators():
    a = vector(3, 4)
    assert a + a == 2 * a == a.scaled(2) == np.float64(2) * a and -a != a
    assert (4 < a, a > 6, a.dot(a), a == "a") == (True, False, 25, False)
    assert np.array([[0, 1], [2, 0]]) * a == vector(4, 6)
    with raises(TypeError):
        a * a
    with raises(TypeError):
        hash(a)
    a.assign([6, 8])
    assert (a.norm(), vector.dimensions(), a.dimensions()) == (10, 2, 2)


def test_elementals_over_objects():
    assert vectors.lengths([vector(3, 4), vector(1)]).tolist() == [5, 1]
    assert vector(1) + [vector(1), vector(2)] == [vector(2), vector(3)]


def test_constants_and_variables():
    assert vectors.origin == vector() and vectors.axes == [vector(1, 0), vector(0, 1)]
    home = vectors.home
    vectors.home = vector(1, 2)
    home.x += 1
    assert vectors.home == vector(2, 2)
    for constant in (vectors.origin, vectors.fixed_home):
        with raises(AttributeError):
            constant.x = 1
        with raises(ValueError):
            constant.assign([1, 1])


def test_arrays_of_objects():
    assert vectors.unit_square() == [[vector(0, 0), vector(0, 1)], [vector(1, 0), vector(1, 1)]]
    assert vectors.on_axis(40) == [[vector(), vector(40)]] * 40
    ends = [vectors.span(1, 2), vectors.span(3, 4)]
    vectors.swap_ends(ends)
    assert [end.low for end in ends] == [3, 1]
    with raises(ValueError):
        vectors.swap_ends([ends[0], ends[0]])
    assert vectors.grow(vectors.grow(None)) == [vector(0), vector(1)]


def test_components_of_every_kind():
    boat = ship(flags=["red", "blue"], position=vector(1, 2), crew=4, ports=["Oslo", "Cádiz"], depths=[[1, 2]])
    boat.lamps[1] = True
    boat.position.y = 7
    boat.anchors = [vector(1), vector(2)]
    boat.anchors = boat.anchors[::-1]
    boat.anchors[-1].y = 3
    assert (boat.flags.tolist(), boat.lamps.tolist(), boat.position) == (["red", "blue"], [False, True], vector(1, 7))
    assert isinstance(boat.anchors, Sequence) and list(boat.anchors) == [vector(2), vector(1, 3)]
    assert (boat.crew, boat.ports.tolist(), boat.depths.shape) == (4, ["Oslo", "Cádiz"], (1, 2))
    boat.crew = None
    boat.cabins = [cabin("cook"), cabin()]
    boat.cabins[1] = boat.cabins[0]
    boat.cabins = boat.cabins[1:]
    assert (boat.crew, [one.guest for one in boat.cabins]) == (None, ["cook"])


def test_parts_of_freed_storage():
    boat = ship()
    boat.add_cabin("cook")
    cabins, first = boat.cabins, boat.cabins[0]
    size = first.size
    size[0] = 6
    boat.add_cabin("mate")
    for use in (lambda: first.guest, lambda: cabins[0], lambda: copy.copy(first)):
        with raises(ReferenceError):
            use()
    assert "gone" in repr(first)
    assert size.tolist() == boat.cabins[0].size.tolist() == [6, 1]


def test_an_input_that_is_part_of_a_written_object_is_copied():
    room = cabin(size=[1, 2])
    ships.resize(room, room.size)
    assert room.size.tolist() == [2, 1]


def test_parts_of_moved_storage():
    old, new = ship(cabins=[cabin("cook")]), ship()
    first = old.cabins[0]
    ships.hand_over_cabins(old, new)
    with raises(ReferenceError):
        first.guest = "mate"
    assert new.cabins[0].guest == "cook"


@pytest.mark.parametrize("make", [ship, ships.launched, ships.order, lambda number: ships.refit(ship(number))])
def test_each_object_is_finalized_once(make):
    before = ships.sunk
    boat = make(1)
    # Fortran may finalize a function's result too, as a temporary.
    temporaries = ships.sunk - before
    assert boat.id == 1 and temporaries in ((0, 1) if make is ships.launched else (0,))
    del boat
    assert ships.sunk == before + temporaries + 1


def test_allocatable_objects():
    assert ships.order(0) is None
    boat = ships.refit(None)
    assert ships.refit(boat) is boat and boat.position.x == 2


class Ferry(ship):
    def __init__(self, route):
        super().__init__(crew=2)
        self.route = route


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_copies_are_whole(duplicate):
    boat = Ferry(["north"])
    boat.sail()
    boat.add_cabin("cook ")
    boat.ports = ["Oslo"]
    twin = duplicate(boat)
    boat.sail()
    boat.cabins[0].guest = "mate"
    assert (type(twin), twin.route, twin.crew, twin.cabins[0].guest) == (Ferry, ["north"], 2, "cook ")
    assert twin.summary().tolist() == [1, 2, -0.5, 0, -1] and twin.ports.tolist() == ["Oslo"]


@pytest.mark.parametrize("duplicate", [copy.copy, lambda value: pickle.loads(pickle.dumps(value))])
def test_copies_of_a_recursive_type_share_nothing(duplicate):
    tree = ships.tree
    oak = tree(1, tree(2, tree(3, tree(4))), [tree(5, twigs=[tree(6, twigs=[tree(7)])])])
    twin = duplicate(oak)
    oak.branch.branch.branch.leaves = oak.twigs[0].twigs[0].twigs[0].leaves = 0
    del oak
    assert (twin.branch.branch.branch.leaves, twin.twigs[0].twigs[0].twigs[0].leaves) == (4, 7)


def test_the_first_pickle_format_opens():
    twin = vector.__new__(vector)
    twin.__setstate__((1, {"x": 1.0, "y": 2.0}, {}))
    assert twin == vector(1, 2)
    for components in ({"x": 1.0}, {"x": 1.0, "y": 2.0, "z": 3.0}):
        with raises(ValueError, match="other components"):
            twin.__setstate__((1, components, {}))


def test_what_cannot_be_whole_is_refused():
    secret = ships.secretive()
    secret.learn(5)
    assert copy.copy(secret).known() == 5
    with raises(TypeError):
        pickle.dumps(secret)
    with raises(TypeError):
        copy.copy(chains.link())


def test_pointers_are_borrowed():
    first = chains.forge(3)
    last = first.next.next
    assert (last.number, last.next) == (1, None)
    assert chains.melt(first) is None
    with raises(ReferenceError):
        last.number
    with raises(ReferenceError):
        chains.melt(first)
    with raises(TypeError):
        chains.melt(chains.link())


def test_a_pointer_keeps_its_python_target():
    one, other = chains.link(1), chains.link(2)
    assert chains.itself(one) is one
    one.next, other.next, one.load = other, one, np.arange(4.0)[::2]
    alive = weakref.ref(other)
    del other
    gc.collect()
    assert one.next is alive() and one.next.next is one and one.load.tolist() == [0, 2]
    assert "next=<link>" in repr(one)
    del one
    gc.collect()
    assert alive() is None


@pytest.mark.skipif("flang" in os.environ.get("FC", ""), reason="flang refuses to deallocate what it did not allocate")
def test_native_code_cannot_free_pythons_memory():
    values = np.arange(6, dtype=np.int32)
    for lent in (values, values[2:]):
        chains.buffer(lent)
    assert values.tolist() == [0, 1, 2, 3, 4, 5]
