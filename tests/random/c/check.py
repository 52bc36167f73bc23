"""Calls one random function with random values, and checks what it saw and what came back."""

import inspect

import layouts
import lib
import numpy as np
from scalars import check_scalar, dtype_of, number, number_codes

SIZES = {
    "2": lambda n, m: 2,
    "3": lambda n, m: 3,
    "n": lambda n, m: n,
    "m": lambda n, m: m,
    "n + 1": lambda n, m: n + 1,
}


class Call:
    def __init__(self, function, rng):
        self.function, self.rng = function, rng
        self.extents = {name: rng.randrange(1, 4) for name in "nm"}
        self.feed, self.trail = [], [self.extents[name] for name in function["extents"]]

    def value(self, data):
        """A struct is a list of its members' values."""
        if data["form"] == "text":
            return "".join(self.rng.choices("aZ %é", k=self.rng.randrange(5)))
        if data["form"] == "struct":
            return [self.value(member) for member in self.function["members"]]
        if data["form"] == "number":
            return number(data["type"], self.rng)
        array = np.empty([SIZES[bound](**self.extents) for bound in data["bounds"] or ["3"]], dtype_of(data["type"]))
        for index in np.ndindex(*array.shape):
            array[index] = number(data["type"], self.rng)
        return array

    def codes(self, data, value):
        if data["form"] == "text":
            return [*value.encode(), 0]
        if data["form"] == "struct":
            return [code for pair in zip(self.function["members"], value, strict=True) for code in self.codes(*pair)]
        return [
            code
            for each in (value.flat if data["form"] == "array" else [value])
            for code in number_codes(data["type"], each)
        ]

    def argument(self, data, value):
        if data["form"] == "struct":
            members = [self.argument(*pair) for pair in zip(self.function["members"], value, strict=True)]
            return getattr(lib, self.function["name"] + self.rng.choice(["_s", "_t"]))(*members)
        if data["form"] == "array":
            return (layouts.c_order if data.get("written") else self.rng.choice(layouts.READABLE))(value, self.rng)
        return value

    def check_equal(self, data, got, wanted):
        if data["form"] == "struct":
            for member, each in zip(self.function["members"], wanted, strict=True):
                self.check_equal(member, getattr(got, member["name"]), each)
        elif data["form"] == "number":
            check_scalar(data["type"], got, wanted)
        else:
            np.testing.assert_array_equal(got, wanted, strict=True)

    def callable_for(self, callback):
        given = [self.value(each) for each in callback["parameters"]]
        self.feed += [code for pair in zip(callback["parameters"], given, strict=True) for code in self.codes(*pair)]
        result = callback["result"] and self.value(callback["result"])
        self.trail += self.codes(callback["result"], result) if callback["result"] else []

        def callable_(*arguments):
            for each in zip(callback["parameters"], arguments, given, strict=True):
                self.check_equal(*each)
            return callback["result"] and self.argument(callback["result"], result)

        return callable_

    def run(self, extents):
        parameters, result = self.function["parameters"], self.function["result"]
        arguments = {name: self.extents[name] for name in extents}
        for data in (data for data in parameters if data["form"] != "callback"):
            value = self.value(data)
            self.trail += self.codes(data, value)
            arguments[data["name"]] = self.argument(data, value)
        arguments |= {data["name"]: self.callable_for(data) for data in parameters if data["form"] == "callback"}
        written = [data for data in parameters if data.get("written") or data.get("way") == "written"]
        new = [(data, self.value(data)) for data in written + ([result] if result else [])]
        self.feed += [code for pair in new for code in self.codes(*pair)]

        lib.seen = lib.fed = 0
        lib.feed[: len(self.feed)] = self.feed
        got = getattr(lib, self.function["name"])(**arguments)
        seen = lib.trail[: lib.seen].tolist()
        assert seen == self.trail, f"it saw {seen}, not {self.trail}, in {arguments}"
        assert lib.fed == len(self.feed) and (result or got is None)
        for data, value in new:
            self.check_equal(data, got if data is result else arguments[data["name"]], value)


def check(function, rng):
    bounds = [bound for data in function["parameters"] for bound in data.get("bounds", [])]
    inferred = [name for name in function["extents"] if name in bounds]
    stated = [name for name in function["extents"] if name not in bounds]
    wanted = [(name, False) for name in stated + [data["name"] for data in function["parameters"]]]
    parameters = inspect.signature(getattr(lib, function["name"])).parameters.values()
    assert [(each.name, each.kind is each.KEYWORD_ONLY) for each in parameters] == wanted + [
        (name, True) for name in inferred
    ]
    for _ in range(6):
        Call(function, rng).run(stated + [name for name in inferred if rng.random() < 0.3])
