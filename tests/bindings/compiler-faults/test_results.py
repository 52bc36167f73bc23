from lib.results import append, banner, label, labels, trays


def test_a_binding_gives_strings():
    assert label("ab").letters().tolist() == ["a", "b"]
    assert label("ab").twice().tolist() == ["ab", "ab"]
    assert label.twice(banner("ab")).tolist() == ["**", "ab"]


def test_a_binding_gives_a_polymorphic_array():
    assert [type(made) for made in banner("ab").copies(2)] == [banner, banner]


def test_an_array_result_starts_from_its_defaults():
    assert [made.size for made in label("ab").pair()] == [2, 7]
    for n in range(2, 40):
        assert [(made.size, made.owned, made.shared) for made in trays(n)[1:]] == [(7, None, None)] * (n - 1)
        assert [made.text for made in labels(n)] == ["first"] + [None] * (n - 1)


def test_an_allocatable_of_a_type_with_defined_io_starts_afresh():
    for text in "ab":
        assert [made.text for made in append([label(text)])] == [text, "end"]
