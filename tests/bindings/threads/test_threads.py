"""Two calls meet in native code, which they can do only if neither holds the GIL."""

import signal
from concurrent.futures import ThreadPoolExecutor

from lib import meeting
from pytest import raises


def both(call):
    meeting.arrived = [False, False]
    with ThreadPoolExecutor(2) as pool:
        return [pool.submit(call, side) for side in (1, 2)]


def test_calls_overlap_and_have_their_own_locals():
    assert [call.result().tolist() for call in both(meeting.meet_and_count)] == [[50000], [50000]]


def test_each_thread_gets_its_own_stop():
    assert [call.exception().code for call in both(meeting.meet_and_stop)] == [1, 2]


def test_each_thread_gets_its_own_callable_and_exception():
    failed, fine = both(lambda side: meeting.meet_and_ask(side, lambda seen: 10 * seen // (side - 1)))
    assert isinstance(failed.exception(), ZeroDivisionError) and fine.result() == 20


def test_an_interrupt_in_a_callback_ends_the_call():
    meeting.arrived = [True, True]
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with raises(KeyboardInterrupt):
        meeting.meet_and_ask(1, lambda side: signal.raise_signal(signal.SIGINT))
    assert meeting.meet_and_ask(2, lambda side: side) == 2
