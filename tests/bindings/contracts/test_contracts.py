import inspect
import pickle
import threading
import time

import lib
import numpy as np
from lib import kitchen, pantry
from pytest import raises


def test_renames_and_hides():
    kitchen.batches += 1
    assert kitchen.batches == 4
    assert not {"nbatch", "secret", "oven_t", "double", "bun_count", "preheated"} & set(dir(kitchen))
    oven = kitchen.Oven(temperature=30)
    assert repr(oven) == "Oven(temperature=30.0)"
    assert not {"tmp", "serial", "cool", "heat_up"} & set(dir(oven))
    assert pickle.loads(pickle.dumps(oven)).temperature == 30


def test_reexports_follow():
    assert pantry.doubled is kitchen.doubled and not hasattr(pantry, "double")
    assert pantry.blend is kitchen.mix
    assert lib.bite(salt=1) == -1


def test_docstrings():
    assert kitchen.__doc__ == "Bakes."
    assert kitchen.Oven.__doc__.startswith("Keeps its heat.")
    assert kitchen.doubled.__doc__.startswith("Twice the values.")
    assert kitchen.running.__doc__.startswith("Sums as it goes.")
    assert kitchen.Totals.__doc__ == "What a list adds up to."


def test_methods_dispatch():
    oven, grill = kitchen.Oven(), kitchen.grill()
    oven.warm()
    grill.warm(degrees=50)
    assert (oven.temperature, grill.temperature) == (30, 120)
    assert (oven.is_hotter(), grill.is_hotter(), oven.is_hotter(25)) == (False, True, True)
    assert not hasattr(grill, "heat_up")
    assert [kitchen.Oven.preheated(*given).temperature for given in ([], [50])] == [180, 50]


def test_constructor():
    assert (len(kitchen.tray()), len(kitchen.tray(count=2))) == (6, 2)
    assert str(inspect.signature(kitchen.tray)) == "(count=6)"
    with raises(lib.StatusError, match=r"^a tray holds twelve \(tray_init gave stat = 7\)$"):
        kitchen.tray(13)
    with raises(TypeError):
        kitchen.tray(buns=[1.0])


def test_generic():
    assert [repr(kitchen.scale(*given)) for given in ([2], [2.5], [2, 3])] == ["4", "5.0", "6"]
    assert (kitchen.stir([1, 2]).tolist(), kitchen.stir([1.0, 2]).tolist()) == ([2, 3], [0.5, 1])


def test_named_results():
    totals = kitchen.running([1, 5, 2])
    assert type(totals) is kitchen.Totals and totals._fields == ("sums", "total", "top")
    assert (totals.sums.tolist(), totals.total, totals.top) == ([1, 6, 8], 8, 5)
    assert pickle.loads(pickle.dumps(totals)).top == 5


def test_check():
    assert kitchen.running([2.5]).total == 2.5
    for values in ([2.6], []):
        with raises(ValueError, match=r"must satisfy len\(x\) > 0 and x\[0\] / 2 <= 1.25"):
            kitchen.running(values)


def test_one_procedure_under_two_names():
    values = np.array([1.0, 2.0])
    assert kitchen.doubled(values=values).tolist() == [2, 4] and values.tolist() == [1, 2]
    assert kitchen.doubled((1, 2)).tolist() == [2, 4]
    assert kitchen.double_in_place(values, n=1) is None and values.tolist() == [2, 2]


def test_the_def_is_the_signature():
    assert str(inspect.signature(kitchen.label)) == """(dish='crêpe "flat"', /, heat=-1, *, fan, lambda_=0.5)"""
    assert kitchen.label(fan=False) == 'crêpe "flat" -1 F  0.5'
    assert kitchen.label("bun", 9, fan=True, lambda_=2) == "bun 9 T  2.0"
    with raises(TypeError, match="missing the argument 'fan'"):
        kitchen.label()
    with raises(TypeError, match="unexpected keyword argument 'dish'"):
        kitchen.label(dish="bun", fan=True)


def test_fixed_and_computed_arguments():
    assert kitchen.pie_label(3) == "pie 3 T  4.0"
    with raises(TypeError):
        kitchen.pie_label(3, fan=False)
    with raises(TypeError):
        kitchen.pie_label(3, "tart")


def test_a_condition_guards_what_follows():
    assert [kitchen.guarded(fan) for fan in (False, True)] == [" 5 F  1.0", " 12 T  1.0"]


def test_elemental_still_broadcasts():
    out = np.zeros(2)
    assert kitchen.mix(0, [2, 4], out=out) is out and out.tolist() == [1, 2]


def test_statuses():
    assert kitchen.taste(5) == 3
    for salt, text in [(1, "bland (taste returned -1)"), (-5, "taste returned -7")]:
        with raises(lib.StatusError) as failure:
            kitchen.taste(salt)
        assert (str(failure.value), failure.value.code) == (text, salt - 2)
    assert pickle.loads(pickle.dumps(failure.value)).code == -7
    assert kitchen.weigh(1) is None
    with raises(lib.StatusError, match="ok = False"):
        kitchen.weigh(500)


def test_nogil():
    flags = np.zeros(2, np.int32)

    def reply():
        while not flags[0]:
            time.sleep(0.001)
        flags[1] = 5

    threading.Thread(target=reply, daemon=True).start()
    assert kitchen.answer(flags) == 5


def test_declared_callbacks():
    y, t = lib.step(lambda t, y: y * t, [1, 2], 2)
    assert (y.tolist(), t) == ([2, 4], 2.5)
    with raises(ValueError, match="slope"):
        lib.step(lambda t, y: [1], [1, 2], 0)
    assert lib.peak(lambda x: -abs(x - 2), np.array([0.0, 1.5, 5.0])) == -0.5


def test_a_procedure_left_as_none_raises_if_it_is_called():
    with raises(TypeError, match="NoneType"):
        lib.step(lambda t, y: y, [1], 0, mf=1)


def test_the_contract_outranks_a_directive_and_the_body():
    x = np.array([2, 3], np.float32)
    assert lib.square(x).tolist() == [4, 9] and x.tolist() == [2, 3]


def test_a_declared_callback_gets_its_extents():
    assert kitchen.tasted(lambda x: x.sum(), [1, 2, 4]) == 7
