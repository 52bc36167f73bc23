import gc
import weakref

import numpy as np
from lib import solvers
from pytest import raises


def test_what_a_callable_receives_and_returns():
    def model(m, x, status):
        assert (m, x.tolist(), status, x.flags.writeable) == (3, [1, 2], 1, False)
        return [1, 2, 3], np.arange(6).reshape(3, 2), 4

    values, slopes, status = solvers.evaluate(model, [1, 2], True)
    assert (values.tolist(), slopes.tolist(), status) == ([1, 2, 3], [[0, 1], [2, 3], [4, 5]], 4)
    assert solvers.evaluate(model, [1, 2], False)[1].max() == -1
    assert solvers.evaluate(lambda m, x, status: np.ones(m), [1, 2], True)[2] == 1
    for wrong in ((), (1, 2, 3, 4), None):
        with raises(TypeError):
            solvers.evaluate(lambda m, x, status, wrong=wrong: wrong, [1, 2], True)


def test_other_types():
    def reply(question, flags, hint):
        flags[1] = hint is None
        return question.upper()

    assert solvers.converse(reply) == "WHY?  F T"
    with raises(ValueError):
        solvers.converse(lambda *_: "too long")
    assert solvers.call_c_style(lambda number: number + 1) == 21
    assert (solvers.sum_of_list(lambda: range(5)), solvers.sum_of_list(lambda: None)) == (10, -1)


def test_constants_that_a_callable_leaves_alone_are_not_written():
    seen = []
    solvers.pass_constants(lambda x, flag: seen.append(x.tolist()) or flag)
    assert seen == [[1, 2]]


def test_a_native_object_is_lent_for_the_callback():
    kept = []

    def look(one):
        one.at = [3, 4]
        one.history[0] = 10
        kept.extend([one, one.at, one.history])
        return solvers.sample([2, 0])

    assert solvers.visit(look) == 219
    with raises(ReferenceError):
        kept[0].at
    assert (kept[1].tolist(), kept[2].tolist()) == ([3, 4], [10, 2])


def test_a_nested_call_has_its_own_locals():
    assert solvers.with_large_local(lambda x: solvers.with_large_local(lambda y: 0, 10), 1) == 11


def test_an_interrupt_comes_out():
    def interrupted(x):
        raise KeyboardInterrupt

    with raises(KeyboardInterrupt):
        solvers.with_large_local(interrupted, 1)


def watched(function):
    return function, weakref.ref(function)


def test_a_callable_that_is_not_stored_is_let_go():
    function, alive = watched(lambda x: x)
    solvers.with_large_local(function, 1)
    del function
    assert alive() is None


def test_procedure_pointer_components():
    function, alive = watched(lambda x: 5 * x)
    one = solvers.alarm(function)
    assert one.level is function and solvers.alarm().level is None
    twin = solvers.copied(one)
    del function
    one.level = None
    assert solvers.level_of(twin) == 10
    solvers.use_native(twin)
    assert twin.level(4) == -4
    del one, twin
    assert alive() is None


def test_a_replaced_callable_is_let_go():
    function, alive = watched(lambda x: x)
    one = solvers.alarm(function)
    del function
    one.level = abs
    assert alive() is None


def test_any_number_of_stored_callables():
    board = solvers.board()
    for number in range(3000):
        board.subscribe(lambda x, number=number: number)
    gc.collect()
    assert board.ring() == sum(range(3000))


def test_a_cycle_through_a_stored_callable_is_collected():
    def tangle():
        board = solvers.board()
        board.subscribe(lambda x: len(board.alarms))
        assert board.ring() == 1
        return weakref.ref(board)

    alive = tangle()
    gc.collect()
    assert alive() is None


def test_callables_stored_in_a_module():
    function, alive = watched(lambda x: -1)
    solvers.register(1, function)
    del function
    for slot in range(1, 51):
        solvers.register(slot, lambda x, slot=slot: slot)
    solvers.current = lambda x: x * x
    gc.collect()
    assert [solvers.registered(slot) for slot in range(1, 51)] == list(range(1, 51))
    assert solvers.call_current() == 9 and alive() is None
