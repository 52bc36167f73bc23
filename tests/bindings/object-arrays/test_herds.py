import copy
import gc

from lib import herds
from lib.herds import animal, named, pen, sheep
from pytest import raises


class Bird(animal):
    def legs(self):
        return 2


class Snake(animal):
    def legs(self):
        return self.age


def test_a_kept_array_is_the_objects_themselves():
    flock = [sheep(1), sheep(2), sheep(3)]
    herds.watch(flock)
    flock[0].age = 10
    assert herds.age_watched() == 18 and [one.age for one in flock] == [11, 3, 4]
    herds.watch(flock[1:])
    assert herds.age_watched() == 9 and copy.copy(flock[2]).age == 5
    with raises(ValueError, match="one array"):
        herds.watch(flock[::-1])
    del flock
    gc.collect()
    assert herds.age_watched() == 11


def test_a_view_keeps_the_storage_that_its_object_left():
    flock = [sheep(place=[1, 2]), sheep()]
    place = flock[0].place
    herds.watch(flock)
    flock[0].place[0] = 5
    assert (place.tolist(), flock[0].place.tolist()) == ([1, 2], [5, 2])


def test_objects_with_allocatable_parts_are_kept_only_in_a_native_array():
    with raises(ValueError, match="one array"):
        herds.watch_names([named("a"), named("b")])
    home = pen([named("a"), named("b")])
    herds.watch_names(home.members)
    home.members[0].name = "Dolly"
    del home
    gc.collect()
    assert herds.first_name() == "Dolly"


def test_python_subclasses_form_an_array():
    herd = [Bird(), Snake(age=4)]
    assert herds.total_legs(herd) == 7 and [one.age for one in herd] == [1, 5]


def test_an_object_of_a_private_type_copies():
    spider = herds.stray()
    twin = copy.deepcopy(spider)
    twin.age = 2
    assert spider.age == 1
    del spider
    assert twin.legs() == 11
