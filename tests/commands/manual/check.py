import lib
import numpy as np
from lib import bakery, minpack_module
from pytest import raises

assert minpack_module.solve(lambda x: x - 3, [0, 1])[0].tolist() == [3, 3]
with raises(lib.StatusError, match="no progress"):
    minpack_module.solve(lambda x: x * x + 1, [0])
assert minpack_module.hybrd1(lambda x: x - 3, [0], 1e-3).x.tolist() == [3]

oven = bakery.Oven()
oven.warm()
assert (len(oven), oven.temperature, bakery.tolerance) == (2, 30, 0.5)
assert not hasattr(bakery, "dump")

y = np.ones(2)
lib.integrate(lambda t, y: t * y, y, 2)
assert y.tolist() == [3, 3]
