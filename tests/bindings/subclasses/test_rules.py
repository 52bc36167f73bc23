"""Python's subclasses of native classes."""

import warnings

from lib.rules import base, holder, rule, total, wide
from pytest import raises, warns


class Scale(rule):
    def apply(self, x):
        return self.factor * x


def test_intent_out_leaves_the_bindings_in_place():
    scale = Scale()
    assert scale.init(2, tried=True) == 2
    scale.init(3)
    assert scale.twice(1) == 9
    scale.init(4)
    assert holder(own=scale).own.twice(1) == 16


def test_a_pointer_leads_to_the_same_object():
    scale = Scale()
    assert holder(shared=scale).shared is scale


def test_two_native_types_cannot_be_extended_at_once():
    with raises(TypeError, match="Both cannot extend both base and holder"):

        class Both(base, holder):
            pass


def test_the_class_changes_only_within_its_native_type():
    class Negate(rule):
        def apply(self, x):
            return -x

    with raises(TypeError, match="cannot change its native type"):
        base().__class__ = wide
    scale = Scale(factor=3)
    scale.__class__ = Negate
    assert scale.twice(5) == 5


def test_the_most_extended_type_is_the_native_one():
    class Mixin(base):
        pass

    class Mixed(Mixin, wide):
        pass

    assert total(Mixed(small=5)) == 205


def test_what_fortran_cannot_see_gives_a_warning():
    with warns(RuntimeWarning, match="Fortran does not see Lazy.twice"):

        class Lazy(Scale):
            def twice(self, x):
                return x

    with warns(RuntimeWarning, match="Fortran does not see Preset.small"):

        class Preset(wide):
            small = 7


def test_other_subclasses_are_quiet_and_cooperate():
    class Tagged:
        def __init_subclass__(cls, tag, **others):
            super().__init_subclass__(**others)
            cls.tag = tag

    with warnings.catch_warnings():
        warnings.simplefilter("error")

        class Shift(Scale, Tagged, tag="up"):
            def apply(self, x):
                return x + 1

    assert (Shift.tag, Shift().twice(0)) == ("up", 2)
