"""Random values of each type, and the integers that stand for them in the witness's trail and feed."""

import numpy as np
from lib import witness
from scalars import check_scalar, dtype_of, number, number_codes, whole

OBJECTS = ("item", "class", "pair")


def characters(type_, text):
    return list(text.encode()) if type_["kind"] == 1 else [ord(letter) for letter in text]


def element(type_, room, rng):
    """`room` is a string's length, or whether a polymorphic object is `tagged`."""
    family = type_["family"]
    if family == "character":
        text = "".join(rng.choices("abZ9' éλ", k=room))
        while len(characters(type_, text)) > room:
            text = text[:-1]
        return text.rstrip()
    if family == "pair":
        return witness.pair(whole(7, rng), whole(63, rng))
    if family not in OBJECTS:
        return number(type_, rng)
    state = whole(63, rng), rng.choice([None, [whole(63, rng), 2]])
    return witness.tagged(*state, whole(63, rng)) if family == "class" and room else witness.item(*state)


def value_of(type_, shape, room, rng):
    if not shape:
        return element(type_, room, rng)
    array = np.empty(shape, dtype_of(type_))
    for index in np.ndindex(*shape):
        array[index] = element(type_, room, rng)
    return array


def element_codes(type_, value):
    family = type_["family"]
    if family == "character":
        codes = characters(type_, str(value).rstrip(" "))
        return [len(codes), *codes]
    if family == "pair":
        return [value.small, value.id]
    if family not in OBJECTS:
        return number_codes(type_, value)
    parts = [0] if value.parts is None else [1, *value.parts.tolist()]
    return [value.id, *parts, *([value.tag] if isinstance(value, witness.tagged) and family == "class" else [])]


def elements(value, rank):
    """In Fortran's order. Nested sequences are taken as arrays."""
    if rank == 0:
        return [value]
    if isinstance(value, np.ndarray):
        return list(value.ravel("F"))
    return [each for column in zip(*(elements(row, rank - 1) for row in value), strict=True) for each in column]


def codes(type_, value, rank):
    return [code for each in elements(value, rank) for code in element_codes(type_, each)]


def check_equal(data, got, wanted):
    """`got` came from the package."""
    type_, rank = data["type"], np.ndim(wanted)
    family, name = type_["family"], data["name"]
    if got is None or wanted is None:
        assert got is wanted, f"{name} is {got!r}, not {wanted!r}"
        return
    if rank and family not in OBJECTS:
        assert got.shape == wanted.shape, f"{name} has the shape {got.shape}, not {wanted.shape}"
        assert got.dtype.kind == "U" if family == "character" else got.dtype == wanted.dtype, f"{name} is {got.dtype}"
    elif family not in OBJECTS:
        check_scalar(type_, got, wanted)
    assert codes(type_, got, rank) == codes(type_, wanted, rank), f"{name} is {got!r}, not {wanted!r}"
