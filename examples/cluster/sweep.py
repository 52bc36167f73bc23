"""Sends a Fortran function and its objects to other processes, and gets objects back.

    ferrule build && PYTHONPATH=build python sweep.py

The Dask half needs `pip install distributed`.
"""

import multiprocessing

from distributed import Client, LocalCluster
from pendulums import pendulum, swung

STEPS = 20_000


def main() -> None:
    starts = [pendulum(angle=1.0, damping=damping) for damping in (0.0, 0.1, 0.2, 0.4)]

    with multiprocessing.get_context("spawn").Pool(2) as pool:
        from_pool = pool.starmap(swung, [(start, STEPS) for start in starts])

    with LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None) as cluster, Client(cluster) as client:
        from_dask = client.gather(client.map(swung, starts, steps=STEPS))

    # The energy depends on the private speed, which travels with each object.
    for name, ends in [("here", [swung(start, STEPS) for start in starts]), ("pool", from_pool), ("dask", from_dask)]:
        print(name, *(f"{end.energy():.6f}" for end in ends))


if __name__ == "__main__":
    main()
