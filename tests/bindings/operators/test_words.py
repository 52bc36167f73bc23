from lib.words import terminator, word


def test_a_comparison_defined_in_both_orders_is_no_tie():
    middle = word("m")
    assert (middle == "m", "m" == middle, middle != "m", "a" == middle) == (True, True, False, False)
    assert (middle < "z", "a" < middle, middle > "a", "z" > middle, "z" < middle) == (True, True, True, True, False)


def test_a_constant_may_be_the_zero_character():
    assert terminator == "\0"
