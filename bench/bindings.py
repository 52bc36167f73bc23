"""Builds the kernels with each tool, and gives what each made under the same names."""

import ctypes
import hashlib
import importlib
import importlib.metadata
import shutil
import sys
import sysconfig
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from processes import KERNELS, WORK, emptied, ferrule, run

Names = dict[str, Any]


def built(name: str, distribution: str, build: Callable[[Path], object]) -> ModuleType:
    """A peer's module. It is built again only when the kernels, this file or the peer's version change."""
    inputs = [path.read_bytes() for path in [*sorted(KERNELS.iterdir()), Path(__file__)]]
    versions = [importlib.metadata.version(package) for package in (distribution, "numpy")]
    digest = hashlib.sha256(repr((inputs, versions, sys.version)).encode()).hexdigest()
    folder = WORK / "peers" / name
    if not (folder / digest).exists():
        print(f"Building the kernels with {distribution}", file=sys.stderr)
        shutil.copytree(KERNELS, emptied(folder), dirs_exist_ok=True)
        build(folder)
        (folder / digest).touch()
    return imported(name, folder)


def imported(name: str, folder: Path) -> ModuleType:
    sys.path.insert(0, str(folder))
    return importlib.import_module(name)


def public(*owners: object) -> Names:
    return {name: getattr(owner, name) for owner in owners for name in dir(owner) if not name.startswith("_")}


def by_ferrule(name: str, *patterns: str, options: Sequence[str] = ()) -> ModuleType:
    sources = [path for pattern in patterns for path in sorted(KERNELS.glob(pattern))]
    run(ferrule("build", *sources, "-m", name, "--python", sys.executable, *options), WORK)
    return imported(name, WORK)


def ferrule_fortran() -> Names:
    package = by_ferrule("by_ferrule", "*.f90")
    return public(package, package.kernels, package.objects, package.extras)


def f2py() -> Names:
    def compile_(*arguments: str) -> Callable[[Path], object]:
        return lambda folder: run(["f2py", "-c", *arguments, "--backend", "meson"], folder)

    module = built("by_f2py", "numpy", compile_("kernels.f90", "-m", "by_f2py"))
    callbacks = built("by_f2py_callbacks", "numpy", compile_("callbacks.pyf", "callbacks.f90"))
    return public(module, module.kernels, callbacks)


def prik() -> Names:
    command = ["prik", "kernels.f90", "callbacks.f90", "objects.f90", "--out", "by_prik", "--out-dir", "build"]
    module = built("by_prik", "prik", lambda folder: run(command, folder))
    # It takes only NumPy's scalars, which are made before the timing starts.
    scalars = {"real": np.float64, "integer": np.int32}
    return {**public(module, module.kernels, module.objects), "point": module.objects.Point, **scalars}


def f90wrap() -> Names:
    def build(folder: Path) -> None:
        (folder / "kinds").write_text(repr({"real": {"8": "double"}, "integer": {"": "int"}}))
        flags = {"FFLAGS": "-O3 -fPIC", "CFLAGS": "-O3 -fPIC", "LDFLAGS": "-shared -Wl,--no-as-needed -lgfortran"}
        command = ["f90wrap", "-m", "by_f90wrap", "kernels.f90", "objects.f90", "-k", "kinds", "--direct-c", "--build"]
        run(command, folder, flags)

    module = built("by_f90wrap", "f90wrap", build)
    return public(module, module.kernels, module.objects)


def nanobind() -> Names:
    def build(folder: Path) -> None:
        home = Path(importlib.import_module("nanobind").include_dir()).parent
        includes = [home / "include", home / "ext" / "robin_map" / "include", sysconfig.get_path("include")]
        flags = [
            "-std=c++17",
            "-O3",
            "-DNDEBUG",
            "-fPIC",
            "-fvisibility=hidden",
            "-fno-strict-aliasing",
            "-fno-stack-protector",
        ]
        sources = ["by_nanobind.cpp", home / "src" / "nb_combined.cpp"]
        run(["c++", *flags, *(f"-I{path}" for path in includes), *sources, "-shared", "-o", "by_nanobind.so"], folder)

    module = built("by_nanobind", "nanobind", build)
    return {**public(module), "kernels": module.variables()}


def ferrule_c() -> Names:
    package = by_ferrule("by_ferrule_c", "kernels.[hc]")
    return {
        **public(package),
        "kernels": package,
        "point": lambda: package.point(3, 4),
        "text": str,
        "callback": lambda f: f,
    }


def cffi() -> Names:
    def build(folder: Path) -> None:
        builder = importlib.import_module("cffi").FFI()
        # cffi has no array parameters of variable length.
        builder.cdef((folder / "kernels.h").read_text().replace("x[n]", "x[]") + 'extern "Python" double back(double);')
        builder.set_source("by_cffi", '#include "kernels.h"', sources=["kernels.c"], extra_compile_args=["-O3"])
        builder.compile(tmpdir=str(folder))

    module = built("by_cffi", "cffi", build)
    ffi, lib = module.ffi, module.lib

    def callback(function: Callable[[float], float]) -> object:
        ffi.def_extern("back")(function)
        return lib.back

    helpers = {"point": lambda: ffi.new("struct point *", [3, 4]), "text": str.encode, "callback": callback}
    return {**public(lib), "kernels": lib, "from_buffer": ffi.from_buffer, **helpers}


def by_ctypes() -> Names:
    folder = emptied(WORK / "peers" / "by_ctypes")
    run(["cc", "-O3", "-shared", "-fPIC", KERNELS / "kernels.c", "-o", "kernels.so"], folder)
    # PyDLL holds the GIL, as ferrule does, and is the faster for it.
    library = ctypes.PyDLL(str(folder / "kernels.so"))
    double, integer = ctypes.c_double, ctypes.c_int
    callback = ctypes.PYFUNCTYPE(double, double)

    class Point(ctypes.Structure):
        _fields_ = [("x", double), ("y", double)]

    signatures = {
        "empty": [None],
        "add": [double, double, double],
        "negate": [None, integer, ctypes.POINTER(double)],
        "length": [integer, ctypes.c_char_p],
        "dot": [double, ctypes.POINTER(Point)],
        "sum_scalar": [double, callback, integer],
    }
    return {
        **{name: ctypes.PYFUNCTYPE(*types)((name, library)) for name, types in signatures.items()},
        "counter": integer.in_dll(library, "counter"),
        "point": lambda: Point(3, 4),
        "text": str.encode,
        "callback": callback,
        "from_buffer": double.from_buffer,
    }
