"""The documented rules for signatures, stated again without ferrule's code."""

from values import OBJECTS


def is_written(data):
    return data["intent"] in ("out", "inout", "written")


def is_passed(data):
    """As opposed to an output that the call makes."""
    if data["intent"] != "out":
        return True
    is_open = data["shape"] in ("assumedShape", "assumedSize", "assumedRank") or data["type"]["family"] == "class"
    return is_open and data["storage"] == "plain"


def is_returned(data):
    if not is_written(data):
        return False
    is_value = data["rank"] == 0 and data["type"]["family"] not in OBJECTS
    return not is_passed(data) or is_value or data["storage"] != "plain"


def extents_among(arrays):
    return {bound for data in arrays if not data["optional"] for bound in data["bounds"]}


def kind_of(data, dummies):
    if not is_passed(data):
        takes_buffer = data["shape"] == "explicit"
        return "keyword" if takes_buffer or data["optional"] or data["type"].get("length") == "*" else None
    if data["name"] in extents_among(each for each in dummies if each["intent"] != "out"):
        return "keyword"
    return "optional" if data["optional"] else "required"


def parameters(procedure):
    dummies = procedure["dummies"]
    kinds = ("required", "optional", "keyword")
    listed = [(data["name"], kind) for kind in kinds for data in dummies if kind_of(data, dummies) == kind]
    has_results = procedure["result"] or any(map(is_returned, dummies))
    return listed + ([("out", "keyword")] if procedure["elemental"] and has_results else [])


def received(callback):
    """What a callable is given."""

    def is_filled(data):
        return data["type"]["family"] == "class" and data["storage"] == "plain"

    inputs = [data for data in callback["dummies"] if data["intent"] != "out" or is_filled(data)]
    return [data for data in inputs if data["name"] not in extents_among(inputs)]


def returned(callback):
    """What a callable returns."""
    given = received(callback)
    outputs = [data for data in callback["dummies"] if data["intent"] == "out" and data not in given]
    changed = [data for data in given if data["intent"] == "inout" and is_returned(data)]
    return [data for data in [callback["result"], *outputs, *changed] if data]
