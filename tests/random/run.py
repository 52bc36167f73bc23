"""Checks each procedure of procedures.json in a process of its own, so that a crash names its cause."""

import gc
import json
import os
import random
import signal
import sys
import traceback
from pathlib import Path

from check import check

procedures = json.loads(Path("procedures.json").read_text())
passed = 0
gc.freeze()
for procedure in procedures:
    sys.stdout.flush()
    if os.fork() == 0:
        signal.alarm(60)
        try:
            check(procedure, random.Random(procedure["spelling"]))
            gc.collect()
        except Exception:
            print(traceback.format_exc(limit=-1, chain=False), end="", flush=True)
            os._exit(1)
        # Fortran's `stop` would give 0.
        os._exit(42)
    status = os.waitstatus_to_exitcode(os.wait()[1])
    passed += status == 42
    if status != 42:
        print(f"{procedure['name']} failed with status {status}:\n{procedure['source']}\n")
print(f"{passed} passed")
