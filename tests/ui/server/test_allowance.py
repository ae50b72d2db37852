from concurrent.futures import Future

from srdemo.runtime.messages import Parse
from srdemo.ui.server.allowance import Allowance


def query(number):
    return Parse((), f"parser {number}")


def answered():
    future = Future()
    future.set_result(None)
    return future


def test_a_third_request_waits_for_an_answer():
    allowance, first = Allowance(), Future()
    allowance.count(query(1), first, now=0)
    allowance.count(query(2), Future(), now=0)
    assert not allowance.allows(query(3), now=100)
    assert allowance.allows(query(1), now=100)
    first.set_result(None)
    assert allowance.allows(query(3), now=100)


def test_the_request_after_sixty_waits_for_the_minute_to_pass():
    allowance = Allowance()
    for number in range(60):
        assert allowance.allows(query(number), now=number / 2)
        allowance.count(query(number), answered(), now=number / 2)
    assert not allowance.allows(query(60), now=45)
    assert allowance.seconds_to_wait(now=45) == 15
    assert allowance.allows(query(60), now=60)


def test_reruns_cost_nothing():
    allowance, future = Allowance(), answered()
    for _ in range(100):
        allowance.count(query(1), future, now=0)
    assert allowance.allows(query(2), now=0)
