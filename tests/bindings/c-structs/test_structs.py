import copy
import gc
import pickle
import weakref

import lib
import numpy as np
from pytest import raises


def test_a_struct_is_a_class_under_all_its_names():
    assert lib.point is lib.point_s and "A point in the plane." in lib.point.__doc__
    assert repr(lib.point(1, y=2)) == "point(x=1.0, y=2.0)"
    assert lib.size(lib.struct_size(9)) == 9
    assert lib.nanoseconds(lib.timespec(tv_nsec=5)) == 5


def test_by_value_and_by_pointer():
    p = lib.midpoint(lib.point(), lib.point(2, 4))
    lib.move(p, 10)
    assert (p.x, p.y) == (11, 2)
    assert lib.same_point(p) is p and lib.same_point(lib.NULL) is None
    for wrong in [None, lib.figure(), 0]:
        with raises(TypeError):
            lib.move(wrong, 1)


def test_a_constant_struct_cannot_be_changed():
    with raises(AttributeError):
        lib.origin().x = 1
    with raises(ValueError):
        lib.move(lib.origin(), 1)
    assert lib.sum_x(lib.origin(), 1) == 0


def test_sequences_of_structs():
    points = [lib.point(1), lib.point(2)]
    lib.move_all(points)
    assert lib.sum_x(points, 2) == 5
    figure = lib.figure(corners=points)
    lib.move_all(figure.corners)
    assert [p.x for p in figure.corners] == [3, 4] and points[0].x == 2


def test_parts_are_live_and_keep_their_owner():
    figure = lib.figure()
    weights, corner, inner = figure.weights, figure.corners[1], figure.inner
    weights[1, 0], corner.y, inner.depth = 5, 6, 7
    assert (figure.weights.tolist(), figure.corners[1].y, figure.inner.depth) == ([[0, 0, 0], [5, 0, 0]], 6, 7)
    figure.weights = [[1, 2, 3], [4, 5, 6]]
    with raises(ValueError):
        figure.weights = np.zeros((3, 2))
    owner = weakref.ref(figure)
    del figure
    assert owner() is not None and weights.ravel().tolist() == [1, 2, 3, 4, 5, 6]
    del weights, corner, inner
    assert owner() is None
    lib.move(lib.cursor, 1)
    assert lib.cursor.x == 4


def test_text_members():
    figure = lib.figure(name="größe")
    figure.name = "ab "
    with raises(ValueError):
        figure.name = "12345678"
    assert figure.name == "ab "
    page = lib.page(["a", "bcd"])
    with raises(ValueError):
        page.tags = ["x", "too long"]
    assert list(page.tags) == ["a", "bcd"] and lib.is_aligned(page)


def test_anonymous_and_constant_members():
    figure = lib.figure(real=1.0, id=3)
    assert (figure.bits, figure.id) == (0x3F800000, 3)
    with raises(AttributeError):
        figure.id = 1


def test_bit_fields():
    flags = lib.flags(1, low=7, offset=-64, on=True, wide=2**64 - 1, last=0.5)
    for name, wrong in [("low", 8), ("low", -1), ("offset", 64), ("offset", -65)]:
        with raises(OverflowError):
            setattr(flags, name, wrong)
    assert (flags.first, flags.low, flags.offset, flags.on, flags.wide, flags.last) == (1, 7, -64, True, 2**64 - 1, 0.5)
    assert lib.flag_sum(flags) == -56


def test_pointer_members_keep_what_is_assigned():
    samples = np.array([1.0, 2.0])
    kept = weakref.ref(samples)
    stream = lib.stream("t" * 200, samples, lib.stream(samples=np.ones(2)), lambda x: 10 * x)
    del samples
    gc.collect()
    assert lib.stream_sum(stream, 2) == 50 and stream.title == "t" * 200
    assert stream.next is stream.next and stream.filter(1) == 10
    handle = stream.samples
    stream.samples = None
    assert stream.samples is None and handle.array(2).tolist() == [1, 2]
    del handle
    assert kept() is None
    with raises(TypeError):
        stream.samples = [1.0]
    stream.slots = [bytearray(b"x"), None]
    assert stream.slots[0].string() == "x" and stream.slots[1] is None


def test_a_circle_of_structs_is_collected():
    first = lib.stream()
    first.next = lib.stream(next=first)
    assert repr(first).startswith("stream(title=None, samples=None, next=<0x")
    gone = weakref.ref(first)
    del first
    gc.collect()
    assert gone() is None


def test_structs_without_pointers_copy_and_pickle():
    figure = lib.figure("a", bits=0x7FC00001, id=2)
    for twin in [copy.copy(figure), pickle.loads(pickle.dumps(figure))]:
        figure.name = "b"
        assert (twin.name, twin.bits, twin.id) == ("a", 0x7FC00001, 2)
    for duplicate in [copy.copy, pickle.dumps]:
        with raises(TypeError):
            duplicate(lib.stream())


def test_a_sequence_of_structs_is_aligned_as_they_ask():
    assert all(lib.is_aligned([lib.page() for _ in range(count)]) for count in range(1, 9))
