"""Random numbers of each type, and the integers that stand for them in a witness's trail and feed."""

import numpy as np

DIGITS = {4: 24, 8: 53, 10: 62}
REALS = {4: np.float32, 8: np.float64, 10: np.longdouble}
COMPLEXES = {4: np.complex64, 8: np.complex128, 10: np.clongdouble}
PLAIN = {"integer": int, "unsigned": int, "real": float, "complex": complex, "logical": bool, "character": str}


def dtype_of(type_):
    family, kind = type_["family"], type_.get("kind")
    if family in ("integer", "unsigned"):
        return np.dtype(f"{family[0]}{kind}")
    if family in ("real", "complex"):
        return np.dtype((REALS if family == "real" else COMPLEXES)[kind])
    return np.dtype(bool if family == "logical" else object)


def whole(bits, rng):
    """Often at the edge of the range of `bits` and a sign."""
    return rng.choice([-(2**bits), 2**bits - 1, 0, -1, rng.randrange(-(2**bits), 2**bits)])


def number(type_, rng):
    """A real is a whole number of quarters, and uses all its digits."""
    family, kind = type_["family"], type_["kind"]
    bits = type_.get("bits") or 8 * kind
    if family in ("integer", "unsigned"):
        return whole(bits - 1, rng) + (2 ** (bits - 1) if family == "unsigned" else 0)
    if family == "logical":
        return rng.random() < 0.5
    parts = np.array([whole(DIGITS[kind], rng) for _ in "ri"]).astype(REALS[kind]) / REALS[kind](4)
    return parts[0] if family == "real" else parts.view(COMPLEXES[kind])[0]


def number_codes(type_, value):
    if type_["family"] in ("real", "complex"):
        return [int(4 * part) for part in ([value] if type_["family"] == "real" else [value.real, value.imag])]
    return [(int(value) + 2**63) % 2**64 - 2**63]


def check_scalar(type_, got, wanted):
    """Only a long double has no type of Python's own."""
    wanted_type = dtype_of(type_).type if type_["kind"] == 10 else PLAIN[type_["family"]]
    assert type(got) is wanted_type and got == wanted, f"it gave {got!r}, not {wanted!r}"
