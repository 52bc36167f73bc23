"""What a callback may do to the objects, and the output, of the call that it interrupts."""

import gc
import subprocess
import sys
import weakref

import numpy as np
import pytest
from lib import yards
from lib.yards import crate, yard
from pytest import raises


def output_of(code, *arguments):
    command = [sys.executable, "-c", "from lib import FortranError, yards\n" + code, *arguments]
    return subprocess.check_output(command, text=True, timeout=120)


@pytest.mark.parametrize("free", [yard.clear, lambda owner: setattr(owner, "crates", None)])
def test_a_call_ends_once_its_object_is_freed(free):
    owner = yard(crates=[crate(load=[2])])
    assert owner.crates[0].weigh(lambda x: 3) == 6
    with raises(ReferenceError, match="'self' was freed"):
        owner.crates[0].weigh(lambda x: free(owner) or 3)
    owner.crates = [crate(load=[2])]
    with raises(ReferenceError, match="'self' was freed"):
        owner.crates[0].weigh_with(lambda item: free(owner))
    owner.crates = [crate(), crate()]
    with raises(ReferenceError, match="'items' was freed"):
        yards.refill_each(owner.crates, lambda item: free(owner))


def test_a_call_ends_once_its_own_object_is_replaced():
    item = crate(load=[2])
    with raises(ReferenceError, match="'self' was freed"):
        item.weigh(lambda x: yards.replace(item) or 3)


def test_a_result_is_not_written_to_what_was_reallocated():
    owner = yard(crates=[crate(load=[1, 2]), crate()])
    yards.fill_first(owner, lambda: setattr(owner.crates[1], "load", [9]) or [3, 4])
    assert owner.crates[0].load.tolist() == [3, 4]
    with raises(ReferenceError, match="'load' was freed"):
        yards.fill_first(owner, lambda: setattr(owner.crates[0], "load", [9]) or [5, 6])
    assert owner.crates[0].load.tolist() == [9]


def test_a_pointer_that_is_put_back_keeps_its_callable():
    yards.current = lambda x: 7
    assert yards.for_a_while(lambda x: yards.for_a_while(lambda y: 2)) == 2
    assert yards.current(0) == 7


def test_an_object_arrives_as_itself():
    items, seen = [crate(), crate(), crate()], []
    yards.visit_one(items[0], seen.append)
    yards.view_each(items, seen.append)
    yards.refill_each(items, seen.append)
    assert list(map(id, seen)) == list(map(id, items[:1] + 2 * items))


@pytest.mark.parametrize("is_native", [False, True])
def test_the_objects_of_a_written_array_stay_live(is_native):
    items = [crate(load=[7]), crate(load=[8])]
    if is_native:
        items = yard(crates=items).crates
    seen = []

    def visit(item):
        seen.append([(len(each.load), each.load[-1]) for each in items])
        items[0].load = [5, 6]
        items[1].size[0] += 1

    yards.refill_each(items, visit)
    assert seen == [[(100, 1), (1, 8)], [(2, 6), (200, 2)]]
    assert [(each.id, each.size[0]) for each in items] == [(2, 0), (200, 2)]


def test_a_view_from_inside_the_call_outlives_it():
    items, views = [crate(size=[1, 2]), crate(size=[3, 4])], []
    with raises(ZeroDivisionError):
        yards.refill_each(items, lambda item: views.append(item.size) or 1 // (2 - len(views)))
    yards.refill_each([crate(), crate()], lambda item: None)
    assert np.array(views).tolist() == [[1, 2], [3, 4]]
    assert [(each.id, len(each.load)) for each in items] == [(100, 100), (0, 200)]


def test_an_element_in_use_cannot_be_given_away():
    items = [crate(), crate()]
    with raises(ValueError, match="element of an array"):
        yards.refill_each(items, yards.replace)
    assert yards.replace(items[0]) is None


def test_a_refused_result_lets_go_of_the_earlier_ones():
    values = np.ones(3)
    gone = weakref.ref(values)
    results = [(values, "three")]
    with raises(TypeError):
        yards.supplied(results.pop)
    del values
    assert gone() is None


def test_an_object_that_points_into_itself_is_collected():
    window = yards.window()
    window.shown = window.all[1:]
    del window
    gc.collect()
    assert yards.finalized == 1


def test_printing_from_inside_a_print_raises():
    code = """
try:
    yards.announce(lambda x: yards.greet())
except FortranError as error:
    print(error)
yards.greet()
"""
    assert output_of(code).endswith("recursive I/O: a statement that is under way has unit 6\nhello\n")


def test_a_thread_waits_for_a_print_that_is_in_a_callback():
    code = """
import threading, time
other = threading.Thread(target=yards.greet)
yards.announce(lambda x: other.start() or time.sleep(0.2) or x)
other.join()
"""
    assert sorted(output_of(code).splitlines()) == ["hello", "value 1.0"]


def test_a_thread_waits_for_a_file_too(tmp_path):
    code = """
import os, sys, threading, time
os.chdir(sys.argv[1])
other = threading.Thread(target=yards.record, args=(11, lambda x: 2))
yards.record(11, lambda x: other.start() or time.sleep(0.2) or x)
other.join()
"""
    output_of(code, tmp_path)
    assert (tmp_path / "fort.11").read_text() == " 1.0\n 2.0\n"


def test_an_abandoned_halting_mode_is_undone():
    with raises(ZeroDivisionError):
        yards.trap_and_ask(lambda x: 1 // 0)
    assert sys.float_info.max * 2 == float("inf")


def test_a_misspelt_variable_is_refused(monkeypatch):
    for name in ("sped", "SPEED"):
        with raises(AttributeError, match=f"has no variable '{name}'"):
            setattr(yards, name, 2.0)
    monkeypatch.setattr(yards, "speed", 2.0)
    monkeypatch.setattr(yards, "greet", None)
    monkeypatch.setattr(yards, "helper", len, raising=False)
    assert (yards.speed, yards.greet, yards.helper) == (2, None, len)
