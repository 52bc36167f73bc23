import lib


def test_each_language_reaches_the_other():
    assert lib.scaled(1) == lib.scales.scale_it(1) == 3.5
    assert lib.calls == lib.scales.call_count == 2
    assert lib.c_offset() == 0.5
