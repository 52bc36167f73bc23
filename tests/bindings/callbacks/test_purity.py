from lib.purity import arrange, family, model, survey
from pytest import mark, raises


@mark.parametrize("name", ["decay ", ""])
def test_pure_deferred_bindings_give_allocatables(name):
    class Decay(model):
        def title(self):
            return name

        def rates(self, x):
            return [x, -x, 2 * x]

    title, rates = survey(Decay())
    assert (title, rates.tolist()) == (f"<{name}>", [[1, 2], [-1, -2], [2, 4]])


def test_a_pure_callback_sets_allocatables():
    words, flags, count = arrange(lambda words: ([True, False], 3, [*sorted(words), "zebra"]), ["b", "a"])
    assert (words.tolist(), flags.tolist(), count) == (["a", "b", "zebra"], [True, False], 3)


def test_a_class_tells_why_it_cannot_be_extended():
    assert "No Python subclass can implement `sort`: 'sort' is nopass" in family.__doc__
    with raises(TypeError, match="docstring"):
        type("Sorted", (family,), {"sort": sorted})()
