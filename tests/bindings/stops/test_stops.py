import contextlib
import io
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from lib import FortranError, stops
from pytest import raises


@pytest.mark.parametrize(
    "how, text, code", [(1, "STOP", None), (2, "7", 7), (3, "out of tea", None), (4, "5", 5), (5, "PAUSE", None)]
)
def test_every_way_to_stop_raises(how, text, code):
    with raises(FortranError, match=text) as caught:
        stops.halt(how)
    assert caught.value.code == pickle.loads(pickle.dumps(caught.value)).code == code
    assert stops.halt(0) == 0


def test_an_intrinsic_that_fails_raises():
    for _ in range(2):
        with raises(FortranError, match="MATMUL"):
            stops.multiplied(np.ones((50, 40)), np.ones((30, 50)))
        with raises(FortranError, match="(?i)random"):
            stops.sow([])
        with raises(FortranError):
            stops.obey("./no-such-program 2>/dev/null")
    assert stops.multiplied(np.ones((50, 40)), np.ones((40, 50))).min() == 40
    stops.sow(range(100))
    stops.obey("true")


def test_a_stop_inside_a_print_leaves_the_unit_usable(capsys):
    with raises(FortranError):
        stops.halt_while_printing(3)
    stops.halt_while_printing(0)
    assert capsys.readouterr().out.endswith("halt gives 0\n")


@pytest.mark.parametrize("order", "CF")
def test_writes_before_a_stop_are_kept(order):
    a = np.zeros((2, 2), order=order)
    with raises(FortranError):
        stops.halt_after_writing(a)
    assert a.tolist() == [[0, 9], [0, 0]]


def test_input_errors(tmp_path):
    for wrong in ("x", ""):
        with raises(FortranError):
            stops.parsed(wrong)
    assert (stops.parsed("12"), stops.handled(""), stops.status_of("x") > 0) == (12, -1, True)
    with raises(FortranError):
        stops.handled("x")
    path = tmp_path / "numbers.txt"
    with raises(FortranError, match="No such file"):
        stops.first_number(str(path))
    path.write_text("41\n")
    assert stops.first_number(str(path)) == 41


def test_output_is_in_order_with_pythons():
    expected = "1é\nand\n2é\nand\n"
    with contextlib.redirect_stdout(io.StringIO()) as captured, ThreadPoolExecutor(1) as pool:
        stops.count_aloud(2, lambda: print("and"))
        pool.submit(stops.count_aloud, 2, lambda: print("and")).result()
    assert captured.getvalue() == 2 * expected
    code = "from lib import stops; stops.count_aloud(2, lambda: print('and'))"
    assert subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], encoding="utf-8") == expected
