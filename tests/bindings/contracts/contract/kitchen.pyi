"""Bakes."""
from typing import NamedTuple

from ferrule.contract import array, callback, check, copy, hide, native, nogil, out, raises

hide("secret")
batches = native("nbatch")

@native("oven_t")
class Oven:
    """Keeps its heat."""
    temperature = native("tmp")
    hide("serial", "cool")
    @native("heat_up", by="degrees")
    def warm(self, degrees=10): ...
    def is_hotter(self, limit=100): ...
    @staticmethod
    def preheated(heat=usual_heat): ...

class tray:
    @native("init")
    @raises("stat", unless="done", message="errmsg")
    def __init__(self, count=6): ...
    __len__ = native("bun_count")

def scale(x, factor=2): ...

@native(x=copy())
def stir(x): ...

class Totals(NamedTuple):
    """What a list adds up to."""
    sums: ...
    total: ...
    top: ...

@native(sums=out("len(x)"), largest=out(name="top"))
@check("len(x) > 0 and x[0] / 2 <= 1.25")
def running(x) -> Totals: ...

@native("double", x=copy(name="values"))
def doubled(values):
    """Twice the values."""

@native("double")
def double_in_place(*args): ...

def label(dish="crêpe \"flat\"", /, heat=-1, *, fan, lambda_=0.5): ...

@native("label", dish="'pie'", heat="size", fan=True, lambda_="usual_heat // 100 + size")
def pie_label(size): ...

@native("label", dish="''", heat="12 // fan if fan else 5", lambda_="fan and 12 // fan or not fan")
def guarded(fan): ...

def mix(a, b, share=0.5, *, out=None): ...

@raises("return", when="code < 0", message={-1: "bland", -2: "no salt"})
def taste(salt): ...

@raises("ok", unless=True)
def weigh(grams): ...

@nogil
def answer(flags): ...

@callback(x=array("n"))
def verdict(n, x): ...

@native(judge=verdict)
def tasted(*args): ...
