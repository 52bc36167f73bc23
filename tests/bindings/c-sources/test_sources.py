import lib


def test_without_a_header_the_c_files_are_wrapped():
    assert (lib.first(), lib.second(), lib.shared_count, lib.LIMIT) == (1, 22, 2, 3)
    assert lib.old_style(1.5, 2) == 3
    assert lib.state(4).count == 4


def test_static_functions_and_programs_are_not():
    for name in ["helper", "main", "only_for_main"]:
        assert not hasattr(lib, name), name
