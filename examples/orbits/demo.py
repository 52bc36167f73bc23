import inspect
import math

import numpy as np
import orbits

np.set_printoptions(precision=4, suppress=True)

print("A signature:", f"trace{inspect.signature(orbits.trace)}")
print("An array result:", orbits.trace(0.5, 4), sep="\n")
print("Broadcasting:", orbits.eccentric_anomaly([0.5, 1.0, 1.5], 0.5))
print("A callback, for the mean distance:", round(orbits.time_average(math.hypot, 0.5), 6))

try:
    orbits.trace(1.5, 4)
except orbits.FortranError as error:
    print("An error stop, caught:", error)
