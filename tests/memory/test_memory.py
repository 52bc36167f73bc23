"""Each kind of call, made MEMORY_CALLS times, must leave reference counts and memory as they were."""

import contextlib
import copy
import ctypes
import gc
import io
import os
import pickle
import sys

import lib
import numpy as np
import pytest
from lib import kinds

CALLS = int(os.environ.get("MEMORY_CALLS", 4000))

number, name, values = 2.5, "näme", [1.0, 2.0]
vector, strided, names = np.ones(2), np.ones(4)[::2], np.array(["a", "b"], "U4")
body, system, solver = kinds.body(), kinds.system(times=values, name=name), kinds.solver()
system.planets = [body, body]
point, store = lib.point(1, 2, name), lib.store_open(name)


class Line(kinds.model):
    def at(self, x):
        return number


def curve(x):
    return number


def failing(*arguments):
    raise KeyError(name)


def raising(error, call):
    def attempt():
        try:
            call()
        except error:
            return
        raise AssertionError(f"there was no {error}")

    return attempt


def outlive_storage():
    kinds.table = values
    views = kinds.table, kinds.whole_table()
    kinds.table = None
    return views[0][1]


def use_moved_object():
    planet = system.planets[0]
    system.planets = [body]
    return planet.mass


def store_callable():
    solver.f = lambda x: number
    return kinds.solve(solver)


def store_cycle():
    owner = kinds.solver()
    owner.f = lambda x: owner


def print_captured():
    with contextlib.redirect_stdout(io.StringIO()):
        kinds.report(1)


def notify(watcher):
    lib.store_watch(store, watcher)
    return lib.store_notify(store)


def use_closed():
    closed = lib.store_open(name)
    lib.store_close(closed)
    lib.store_notify(closed)


KINDS = {
    "scalars": lambda: kinds.add(1, b=number),
    "arrays as they lie": lambda: kinds.scale(vector[::-1], vector, z=vector.copy()),
    "arrays converted and copied back": lambda: kinds.scale(values, strided),
    "allocatable array": lambda: kinds.grow(vector),
    "strings": lambda: kinds.greet(name, names),
    "elemental": lambda: (kinds.square(number), kinds.square(values), kinds.square(vector, out=vector)),
    "generic": lambda: (kinds.describe(1), kinds.describe(values)),
    "class(*)": lambda: (kinds.bits(number), kinds.bits(name), kinds.bits(body)),
    "constructor and method": lambda: kinds.system(body, [body], values, name).weigh(),
    "operator": lambda: body + body,
    "polymorphic result": kinds.new_binary,
    "allocatable object": lambda: kinds.renew(system),
    "arrays of objects": lambda: kinds.lighten([system]),
    "views and sub-objects": lambda: (system.times, system.sun.position, system.planets[0].mass, system.name),
    "view that outlives its storage": outlive_storage,
    "pointer component": lambda: setattr(solver, "work", vector.copy()),
    "copy": lambda: copy.copy(system),
    "pickle": lambda: pickle.loads(pickle.dumps((system, kinds.add))),
    "callback": lambda: kinds.apply(curve),
    "callback with arrays and objects": lambda: kinds.step(lambda y, item: (values, name)),
    "stored callable": store_callable,
    "stored callable in a cycle": store_cycle,
    "subclass in Python": lambda: kinds.ask(Line()),
    "print": print_captured,
    "wrong type": raising(TypeError, lambda: kinds.scale(values, names)),
    "wrong shape": raising(ValueError, lambda: kinds.scale([1, 2, 3], strided)),
    "overflow": raising(OverflowError, lambda: kinds.add(2**40)),
    "wrong keyword": raising(TypeError, lambda: kinds.add(1, c=number)),
    "string too long": raising(ValueError, lambda: kinds.greet(name, np.array(["lengthy"]))),
    "no overload": raising(TypeError, lambda: kinds.describe(name)),
    "wrong element": raising(TypeError, lambda: kinds.lighten([system, body])),
    "wrong component": raising(TypeError, lambda: kinds.system(body, [body], name)),
    "no broadcast": raising(ValueError, lambda: kinds.square([1, 2, 3], out=vector)),
    "moved object": raising(ReferenceError, use_moved_object),
    "stop": raising(lib.FortranError, lambda: kinds.give_up(strided, "code")),
    "error stop": raising(lib.FortranError, lambda: kinds.give_up(vector, name)),
    "failed read": raising(lib.FortranError, lambda: kinds.parse(name)),
    "callback that raises": raising(KeyError, lambda: kinds.step(failing)),
    "callback that returns wrongly": raising(ValueError, lambda: kinds.step(lambda y, item: ([1, 2, 3], name))),
    "C struct": lambda: lib.moved(point).label,
    "C array": lambda: lib.sum(values),
    "C handle": lambda: lib.store_open(name),
    "C callback": lambda: notify(lambda text: 1),
    "C callback that raises": raising(KeyError, lambda: notify(failing)),
    "C handle after its end": raising(ReferenceError, use_closed),
}
SHARED = [number, name, values, vector, strided, names, body, system, solver, point, store, curve, failing, Line]
SHARED += [kinds.body, kinds.system, kinds.binary, lib.point, lib.FortranError, vector.dtype, names.dtype]


class MallocInfo(ctypes.Structure):
    names = "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost"
    _fields_ = [(field, ctypes.c_size_t) for field in names.split()]


mallinfo = ctypes.CDLL(None).mallinfo2
mallinfo.restype = MallocInfo


def usage():
    gc.collect()
    heap = mallinfo()
    with open("/proc/self/statm") as pages:
        resident = int(pages.read().split()[1]) * os.sysconf("SC_PAGESIZE")
    return np.array([heap.uordblks + heap.hblkhd, sys.getallocatedblocks(), resident, sys.getrefcount(None)])


@pytest.mark.parametrize("kind", KINDS)
def test_calls_leave_nothing(kind):
    call = KINDS[kind]
    gc.freeze()
    for _ in range(2000):
        call()
    before, references = usage(), [sys.getrefcount(each) for each in SHARED]
    for _ in range(CALLS):
        call()
    heap, blocks, resident, nones = usage() - before
    print(f"{kind}: {heap} bytes of malloc, {blocks} blocks of Python's, {resident} bytes resident")
    assert [sys.getrefcount(each) for each in SHARED] == references
    # The least that a leak can cost is 32 bytes, one block or one reference for each call.
    assert heap < 64_000 and blocks < 1000 and abs(nones) < 1000 and resident < 2**20
