import gc
import weakref

import lib
import numpy as np
from pytest import raises


def test_a_malloc_attribute_frees_once():
    before = lib.pools_alive()
    pool = lib.pool_new("a")
    assert isinstance(pool, lib.pool) and lib.pools_alive() == before + 1
    del pool
    assert lib.pools_alive() == before
    pool = lib.pool_new("b")
    lib.pool_close(pool)
    for use in [lib.pool_name, lib.pool_close]:
        with raises(ReferenceError):
            use(pool)
    del pool
    assert lib.pools_alive() == before


def test_only_the_library_makes_an_incomplete_struct():
    with raises(TypeError):
        lib.pool()
    status, pool = lib.pool_open()
    assert (status, lib.pool_name(pool)) == (7, "shared") and lib.pool_open()[1] is pool


def test_a_returned_handle_keeps_the_arguments():
    before = lib.pools_alive()
    item = lib.item_new(lib.pool_new("n" * 300))
    gc.collect()
    assert lib.pool_name(lib.item_pool(item)) == "n" * 300
    with raises(TypeError):
        lib.pool_name(item)
    del item
    assert lib.pools_alive() == before


def test_storage_that_the_sources_free_is_noticed():
    item = lib.item_new(lib.NULL)
    lib.item_drop(item)
    with raises(ReferenceError):
        lib.item_pool(item)


def test_a_passed_handle_keeps_the_latest_for_each_integer():
    pool, first = lib.pool_new("p"), np.array([1.0])
    kept = weakref.ref(first)
    lib.pool_bind(pool, 0, first)
    lib.pool_bind(pool, 1, [2])
    del first
    assert kept() is not None and (lib.pool_value(pool, 0), lib.pool_value(pool, 1)) == (1, 2)
    lib.pool_bind(pool, 0, None)
    assert kept() is None


def test_callables_are_kept_by_name_too():
    pool = lib.pool_new("p")
    lib.pool_on(pool, "a", lambda x: x + 1)
    lib.pool_on(pool, "b", lambda x: x + 2)
    gc.collect()
    assert (lib.pool_fire(pool, "a", 0), lib.pool_fire(pool, "b", 0)) == (1, 2)


def test_a_callable_without_a_handle_stays_until_the_next():
    def rule(x):
        return x + 1

    kept = weakref.ref(rule)
    lib.set_rule(rule)
    del rule
    assert lib.apply_rule(1) == 2
    assert lib.set_rule(lib.native_rule()) is kept() is not None
    assert kept() is None and lib.apply_rule(5) == 25
    assert lib.set_rule(lib.DEFAULT_RULE)(3) == 9 and lib.apply_rule(5) == -1
    assert lib.set_rule(None) is lib.DEFAULT_RULE


def test_an_exception_waits_for_the_end_of_the_call():
    calls = []

    def rule(x):
        calls.append(x)
        return 1 // (x - 1)

    with raises(ZeroDivisionError):
        lib.repeat(rule, 5)
    assert calls == [0, 1] and lib.repeats_done() == 5
    with raises(TypeError):
        lib.repeat(lambda x: None, 1)


def test_what_a_callable_receives():
    pool, seen = lib.pool_new("p"), []

    def visitor(x, y, r, p, text):
        y[1, 0] = 100
        seen.extend([x, y, r, p, text])
        return 0.5

    assert lib.visit(visitor, pool) == 100.5
    x, y, r, p, text = seen
    assert (x.tolist(), y.shape, r.high, p, text) == ([1, 2, 3], (3, 2), 5, pool, "hi")
    assert lib.with_words(lambda count, words: len(words[0].string()) if words[1] is None else 0) == 3


def test_what_a_callable_returns():
    assert lib.ask(lambda: "ab" * 100, lambda: lib.range(0, 197)) == "bab"


def test_a_callable_on_a_thread_of_the_library():
    assert lib.on_thread(lambda x: x + 1) == 21
    with raises(ZeroDivisionError):
        lib.on_thread(lambda x: 1 // 0)


def test_a_variadic_callback_is_only_none():
    assert lib.with_format(None) == -1
    with raises(TypeError):
        lib.with_format(print)


def test_a_pointer_to_a_local_variable_ends_with_the_callback():
    seen = []

    def each(local, lasting):
        local.code, local.counts[1] = 20, 300
        seen.extend([local, lasting])

    assert lib.with_events(each) == 320
    assert isinstance(seen[1], lib.event_ref) and seen[1].code == 5
    with raises(ReferenceError):
        seen[0].code


def test_the_library_cannot_free_a_struct_of_pythons():
    event = lib.event_ref(code=7)
    lib.event_drop(event)
    others = [lib.event_ref(code=0) for _ in range(100)]
    assert event.code == 7 and len(others) == 100
