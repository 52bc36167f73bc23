import copy
import gc
import pickle
import weakref

import numpy as np
import pytest
from lib import shapes
from lib.shapes import cube, frame, shape, square
from pytest import raises


class Circle(shape):
    def __init__(self, radius):
        super().__init__(tag=5)
        self.radius = radius

    def area(self):
        return 3 * self.radius**2

    def name(self, prefix):
        return f"{prefix}circle {self.tag}"


def test_a_private_type_shows_as_its_nearest_public_ancestor():
    slab = shapes.secret_shape(5)
    assert (type(slab), slab.side, slab.area(), slab.doubled_area()) == (square, 3, 15, 30)
    assert cube.__bases__ == (square,) and cube(1, 2, 3).area() == 6
    assert copy.copy(slab).area() == 15


def test_python_implements_deferred_bindings():
    assert Circle(2).doubled_area() == 24
    assert shapes.described(Circle(1)) == "a-circle 5"
    with raises(TypeError):
        Circle("wide").doubled_area()
    for twin in (copy.deepcopy(Circle(2)), pickle.loads(pickle.dumps(Circle(2)))):
        assert (twin.doubled_area(), twin.tag) == (24, 5)


def test_every_deferred_binding_must_be_implemented():
    class Blob(shape):
        def area(self):
            return 0

    with raises(TypeError, match="name"):
        Blob()


def test_a_native_copy_of_a_python_object_still_reaches_it():
    circle = Circle(1)
    alive = weakref.ref(circle)
    holder = frame(circle)
    del circle
    gc.collect()
    assert holder.picture.doubled_area() == 6
    del holder
    gc.collect()
    assert alive() is None


def test_a_native_copy_of_a_python_object_has_its_class_and_its_own_components():
    circle = Circle(1)
    twin = shapes.retagged(circle, 8)
    circle.radius = 2
    assert (type(twin), shapes.described(twin), twin.doubled_area()) == (Circle, "a-circle 8", 6)
    holder = frame(circle)
    holder.picture.tag = 9
    assert (type(holder.picture), shapes.described(holder.picture), circle.tag) == (Circle, "a-circle 9", 5)


def test_a_python_object_that_a_callback_returns_stays_alive():
    holder = frame()
    assert shapes.grown_area(lambda: Circle(2), holder) == 12
    gc.collect()
    assert holder.picture.doubled_area() == 24


def test_calling_the_deferred_binding_itself_raises():
    class Endless(Circle):
        def area(self):
            return shape.area(self)

    with raises(RecursionError):
        Endless(1).doubled_area()


def test_polymorphic_components():
    holder = frame(cube(side=2), "note")
    twin = copy.copy(holder)
    holder.picture = shapes.secret_shape(7)
    assert (type(twin.picture), twin.picture.area(), holder.picture.area()) == (cube, 4, 21)
    assert (holder.label, shapes.unbox(holder), holder.label) == ("note", "note", None)
    with raises(TypeError):
        pickle.dumps(holder)


def test_polymorphic_arrays():
    made = shapes.squares(3)
    assert [(type(one), one.tag) for one in made] == [(square, 1), (square, 2), (square, 3)]
    assert (shapes.total_area(made), shapes.total_area([cube()]), shapes.total_area([])) == (3, 2, 0)
    with raises(TypeError):
        shapes.total_area([square(), cube()])


def test_outputs():
    old = square()
    assert shapes.rename(old) is None and old.tag == 9
    assert type(shapes.promote(old)) is cube
    with raises(ReferenceError):
        old.tag


@pytest.mark.parametrize("value", [3, 2.5, 1 + 2j, True, "text ", np.int64(2**40), np.float32(0.5)])
def test_unlimited_values(value):
    assert shapes.boxed(value) == value


def test_unlimited_objects_and_arrays():
    assert shapes.boxed(square(side=4)).side == 4
    assert [shapes.kinds_in(values) for values in ([1, 2], [1.0, 2.0], shapes.squares(3))] == [3, -3, 6]
    assert (shapes.bump(1), shapes.bump("abc"), shapes.bump(square(4)).tag) == (2, "+bc", 5)
    with raises(OverflowError):
        shapes.boxed(2**40)
    with raises(TypeError):
        shapes.boxed({})
