import lib


def test_flags_widen_default_kinds_and_lines():
    assert lib.total([2.0**40, 0.1], 2**40, False, 0.5, "ab", lambda x: -x) == (-(2.0**40 + 0.1) + 2.5, 2**40 + 2, True)
    assert (lib.seen.last, lib.seen.y) == (2**40 + 2, 0.1)
