"""Calls one random procedure with random values, and checks what it saw and what came back."""

import inspect

import layouts
import lib
import numpy as np
import rules
from lib import witness
from values import OBJECTS, characters, check_equal, codes, elements, value_of

SIZES = {"2": lambda n, m: 2, "-1:1": lambda n, m: 3, "n": lambda n, m: n, "m": lambda n, m: m, "*": lambda n, m: 2}
SIZES |= {"n+1": lambda n, m: n + 1, "0:m": lambda n, m: m + 1, "max(2,n)": lambda n, m: max(2, n)}


class Value:
    """A random value for a dummy. `like` is an earlier one, whose storage it must fit."""

    def __init__(self, data, extents, rng, like=None, shape=None, room=None):
        self.data, self.type = data, data["type"]
        length = self.type.get("length")
        is_dynamic = data["storage"] != "plain"
        # An empty nested list cannot tell its shape, and gfortran gives an empty polymorphic pointer no type.
        is_typeless = self.type["family"] == "class" and data["storage"] == "pointer"
        sizes = (
            [1, 2, 3] if is_typeless or (self.type["family"] in OBJECTS and data["rank"] > 1) else [0, 1, 2, 2, 3, 3]
        )
        self.shape = (
            [SIZES[bound](**extents) for bound in data["bounds"]] or shape or rng.choices(sizes, k=data["rank"])
        )
        self.room = rng.randrange(2) if length is None else {"n": extents["n"]}.get(length, length)
        if length in ("*", ":"):
            self.room = rng.randrange(1, 9)
        if room is not None and not is_dynamic:
            self.room = room
        if like and not is_dynamic:
            self.shape, self.room = like.shape, like.room
        self.value = extents[data["name"]] if data.get("isExtent") else value_of(self.type, self.shape, self.room, rng)
        if not self.shape and (length == ":" or (length == "*" and not like and room is None)):
            self.room = len(characters(self.type, self.value))
        if is_dynamic and data["name"] != "r" and rng.random() < 0.2:
            self.value = None

    def codes(self):
        return codes(self.type, self.value, len(self.shape))

    def seen(self, is_local=False):
        """What the body notes of it. A callback's caller has no assumed shapes or lengths."""
        data = self.data
        if self.value is None:
            return [0]
        has_shape = data["shape"] in (("deferred",) if is_local else ("deferred", "assumedShape", "assumedRank"))
        has_length = not self.shape and self.type.get("length") in ((":",) if is_local else ("*", ":"))
        return [1] * (data["storage"] != "plain") + self.shape * has_shape + [self.room] * has_length + self.codes()

    def fed(self):
        """What makes the body produce it."""
        if self.value is None:
            return [0]
        return ([] if self.data["storage"] == "plain" else [1, self.room, *self.shape]) + self.codes()

    def argument(self, rng, is_written=False):
        data, value = self.data, self.value
        if value is None or not self.shape:
            is_rounded = isinstance(value, np.inexact) and self.type["kind"] != 10 and rng.random() < 0.7
            return value.item() if is_rounded else value
        if self.type["family"] in OBJECTS:
            return value.tolist()
        if self.type["family"] == "character":
            value = value.astype(f"U{max(self.room, 1)}")
        if is_written and (data["target"] or data["storage"] == "pointer"):
            takes_strides = data["shape"] in ("assumedShape", "assumedRank", "deferred") and not data["contiguous"]
            return rng.choice([layouts.fortran_order, *[layouts.strided] * takes_strides])(value, rng)
        return rng.choice(layouts.WRITEABLE if is_written else layouts.READABLE)(value, rng)


def assign(target, new):
    if new.type["family"] not in OBJECTS:
        target[...] = new.value
        return
    for to, source in zip(elements(target, len(new.shape)), elements(new.value, len(new.shape)), strict=True):
        for name in ("small", "id") if new.type["family"] == "pair" else ("id", "parts"):
            setattr(to, name, getattr(source, name))


def plan_callback(callback, rng, feed, trail):
    extents = {"n": 3, "m": 2}

    def local(data, like=None):
        shape = [2] * data["rank"] if data["shape"] == "assumedShape" else None
        room = {"*": 5}.get(data["type"].get("length"), 0 if data["type"]["family"] == "class" else None)
        return Value(data, extents, rng, like, shape, room)

    given = [data for data in callback["dummies"] if not data["optional"] or data["spelling"] % 2]
    old = {data["name"]: local(data) for data in given if data["intent"] != "out"}
    written = [data for data in [callback["result"], *given] if data and rules.is_written(data)]
    new = {data["name"]: local(data, old.get(data["name"])) for data in written}
    received, returned = rules.received(callback), rules.returned(callback)
    # A lone None leaves off whatever may be left off.
    if len(returned) == 1 and (name := returned[0]["name"]) in old and new[name].value is None:
        new[name] = old[name]
    feed += [code for value in old.values() if not value.data.get("isExtent") for code in value.fed()]
    trail += [code for value in new.values() for code in value.seen(is_local=True)]

    def callable_(*arguments):
        assert len(arguments) == len(received), f"a callback got {arguments}"
        for data, argument in zip(received, arguments, strict=True):
            name = data["name"]
            if data["intent"] != "out":
                check_equal(data, argument, old[name].value if name in old else None)
            if name in new and data not in returned:
                assign(argument, new[name])
        results = [new[data["name"]].argument(rng) if data["name"] in new else None for data in returned]
        return tuple(results) if len(results) > 1 else (*results, None)[0]

    return callable_


def is_live(pointer):
    """Whether Python gets the target itself, which it can pass back, and not a copy or a converted view."""
    family = pointer["type"]["family"]
    return family in (("integer", "real", "complex") if pointer["rank"] else OBJECTS)


def call_once(function, procedure, rng, borrowed):
    """`borrowed` holds the pointers that earlier calls gave: only those may be associated anew."""
    dummies = procedure["dummies"]
    has_objects = any(data["type"]["family"] in OBJECTS and data["rank"] > 1 for data in dummies)
    extents = {name: rng.choice([0, 1, 2, 3, 3][has_objects:]) for name in "nm"}
    present = [data for data in dummies if not data["optional"] or rng.random() < 0.6]
    old, arguments = {}, {}
    for data in present:
        name = data["name"]
        if "callback" in data:
            continue
        old[name] = value = Value(data, extents, rng)
        if data["storage"] == "pointer" and data["intent"] == "inout":
            old[name], arguments[name] = borrowed.pop(name, (value, None))
            if arguments[name] is None or not is_live(data):
                old[name].value = arguments[name] = None
        elif rules.is_passed(data):
            is_inferred = rules.kind_of(data, dummies) == "keyword"
            if not is_inferred or rng.random() < 0.3:
                arguments[name] = value.argument(rng, rules.is_written(data) and data["storage"] == "plain")
        elif data["shape"] == "explicit" and data["type"]["family"] not in OBJECTS and rng.random() < 0.5:
            arguments[name] = value.argument(rng, is_written=True)
        elif data["type"].get("length") == "*" and (rng.random() < 0.5):
            arguments[name] = value.room
        elif data["optional"]:
            arguments[name] = True
    present = [data for data in present if not (data["optional"] and arguments.get(data["name"], 0) is None)]

    feed, trail = [], [int(data in present) for data in dummies if data["optional"]]
    inputs = [old[data["name"]] for data in present if data["intent"] != "out" and "callback" not in data]
    trail += [code for value in inputs for code in value.seen()]
    for data in present:
        if "callback" in data:
            arguments[data["name"]] = plan_callback(data["callback"], rng, feed, trail)
    new = [Value(data, extents, rng, old[data["name"]]) for data in present if rules.is_written(data)]
    result = [Value(procedure["result"], extents, rng)] if procedure["result"] else []
    feed += [code for value in new + result for code in value.fed()]

    witness.seen = witness.fed = 0
    witness.feed[: len(feed)] = feed
    by_name, by_position = dict(arguments), []
    for name, kind in rules.parameters(procedure):
        if kind == "keyword" or rng.random() < 0.15:
            break
        by_position.append(by_name.pop(name, None))
    try:
        got = function(*by_position, **by_name)
        seen = witness.trail[: witness.seen].tolist()
        assert seen == trail, f"it saw {seen}, not {trail}"
        assert witness.fed == len(feed), f"it took {witness.fed} codes, not {len(feed)}"
        returned = result + [value for value in new if rules.is_returned(value.data)]
        assert returned or got is None, f"it returned {got!r}"
        for value, each in zip(returned, got if len(returned) > 1 else [got][: len(returned)], strict=True):
            check_equal(value.data, each, value.value)
            borrowed[value.data["name"]] = value, each
        for value in new:
            if value.data["storage"] == "plain" and (value.shape or value not in returned):
                if not isinstance(passed := arguments.get(value.data["name"], 0), int):
                    check_equal(value.data, passed, value.value)
    except Exception as error:
        raise AssertionError(f"{error!r}\nwith {arguments} and {extents}") from error


def kind_of(parameter):
    if parameter.kind is parameter.KEYWORD_ONLY:
        return "keyword"
    return "required" if parameter.default is parameter.empty else "optional"


def check(procedure, rng):
    name, place = procedure["name"], procedure["place"]
    home = lib if place == "external" else getattr(lib, procedure["module"])
    function = getattr(getattr(home, f"{name}_owner")() if place == "method" else home, name)
    signature = [(each.name, kind_of(each)) for each in inspect.signature(function).parameters.values()]
    assert signature == rules.parameters(procedure), (
        f"its parameters are {signature}, not {rules.parameters(procedure)}"
    )
    borrowed = {}
    for _ in range(6):
        call_once(function, procedure, rng, borrowed)
