import lib
import numpy as np


def test_the_call_gives_the_extents():
    assert lib.better(lambda x: float(x @ x), np.array([1.0, 2.0, 3.0]), -1) == 5

    def number(a):
        a[...] = np.arange(6).reshape(2, 3)

    a = np.zeros((2, 3), np.float32)
    lib.fill(number, 2, a)
    assert a.tolist() == [[0, 1, 2], [3, 4, 5]]


def test_a_nested_call_has_its_own_extents():
    def size(x):
        return len(x) if len(x) == 2 else 10 * lib.better(size, np.zeros(2), 0) + len(x)

    assert lib.better(size, np.zeros(3), 0) == 23


def test_another_procedure_cannot_use_them():
    assert not hasattr(lib, "relay")
