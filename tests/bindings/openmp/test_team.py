import threading

import pytest
from lib import FortranError, team
from pytest import raises


def test_workers_call_back():
    threads = set()

    def task(k):
        threads.add(threading.get_ident())
        return k

    assert team.shared_sum(task, 30) == team.crew(task).work(30) == 465
    assert len(threads) == 3


@pytest.mark.parametrize("failing", [1, 30])
def test_an_exception_waits_for_the_end_of_the_call(failing):
    with raises(ZeroDivisionError):
        team.shared_sum(lambda k: 1 // (k - failing), 30)
    with raises(FortranError, match="not positive"):
        team.crew(lambda k: team.positive(abs(k - failing))).work(30)
    assert team.shared_sum(lambda k: 1, 30) == 30


def test_workers_print(capsys):
    team.chorus()
    assert capsys.readouterr().out == "heave\n" * 3
