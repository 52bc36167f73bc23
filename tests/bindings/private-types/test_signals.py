from lib import signals
from pytest import raises


def test_the_components_of_a_private_type_are_attributes():
    assert (signals.colour.red, signals.colour.green) == (1, 3)
    assert not hasattr(signals.colour, "spare")
    with raises(AttributeError):
        signals.colour.red = 2
    signals.current.delays[1] = 4
    assert signals.wait_for(signals.colour.amber) == 4
    assert "`rules` is always absent" in signals.wait_for.__doc__


def test_glue_that_does_not_compile_costs_only_its_entity():
    stop = signals.label("stop")
    assert stop.length() == 4
    assert not hasattr(stop, "letters")


def test_a_private_specific_with_explicit_shape():
    assert (signals.halved([1.0, 2.0]), signals.halved([2, 4]).tolist()) == (1.5, [1, 2])
