import os
import time
import weakref
from concurrent.futures import Future
from contextlib import suppress
from itertools import count

import pytest

from ratiobook import Book, LimitError, RatiobookError
from ratiobook.engine.analysis import sympy_process
from ratiobook.engine.compiler import catalogue
from ratiobook.engine.core import budget
from ratiobook.engine.core.budget import Budget, CallerGoneError, awaited, check, expect, narrowing, spend, untimed
from ratiobook.engine.core.child_process import ChildProcess
from ratiobook.sources.workers import Workers, in_order


def limited(**limits):
    return Budget("the job", "do less", **limits)


def gone_after(checks):
    asked = count()
    return lambda: next(asked) >= checks


def test_nothing_is_limited_outside_a_budget():
    with pytest.raises(LimitError), limited(steps=1):
        spend(2)
    expect("do less", steps=10**12, memory=10**15)
    spend(10**12)


def test_steps_add_up_and_no_handler_inside_can_swallow_the_refusal():
    done = []
    with pytest.raises(LimitError) as refusal, limited(steps=10):
        for number in range(5):
            with suppress(RatiobookError, Exception):
                spend(4)
            done.append(number)
    assert (done, str(refusal.value)) == ([0, 1], "the job needs more than the limit of 10 steps; do less")


def test_an_inner_block_spends_from_the_outer_budget_and_the_nearest_advice_stands():
    with pytest.raises(LimitError, match=r"limit of 10 steps; fewer dates$"), limited(steps=10):
        spend(6)
        with Budget("the part", "a smaller part", steps=1000), narrowing("fewer dates"):
            spend(6)


def test_an_estimate_is_refused_before_the_work():
    with pytest.raises(LimitError, match="about 3 MB of memory, and the limit is 2 MB; fewer"), limited(memory=2**21):
        expect("fewer", memory=3 * 2**20)


def test_processor_time_runs_out():
    with pytest.raises(LimitError, match=r"limit of 0\.01 seconds"), limited(seconds=0.01):
        while True:
            check()


def test_filling_a_cache_costs_no_time_but_stops_for_a_caller_who_has_gone(monkeypatch):
    clock = [0]
    monkeypatch.setattr(budget, "thread_time", lambda: clock[0])
    monkeypatch.setattr(budget, "_CHECK_SECONDS", 0)
    with pytest.raises(LimitError, match="limit of 10 seconds"), limited(seconds=10):
        with untimed(), untimed():
            clock[0] = 100
            check()
        for clock[0] in count(101):
            check()
    assert clock == [111]
    with pytest.raises(CallerGoneError), limited(gone=lambda: True), untimed():
        check()


def test_waiting_for_workers_costs_time():
    with pytest.raises(LimitError, match="seconds"), limited(seconds=0.05):
        awaited(Future())


def test_memory_that_grows_is_laid_only_to_a_request_that_has_worked(monkeypatch):
    sizes = count(0, 2**21)
    monkeypatch.setattr(budget, "_usage", lambda _: (0, next(sizes)))
    with limited(memory=2**20):
        check()
    monkeypatch.setattr(budget, "_BLAMELESS_SECONDS", -1)
    with pytest.raises(LimitError, match="limit of 1 MB of memory"), limited(memory=2**20):
        check()


def test_a_child_is_ended_when_the_caller_has_gone():
    child = ChildProcess("ratiobook.engine.analysis.sympy_backend", os.environ)
    with pytest.raises(CallerGoneError), limited(gone=lambda: True):
        child.ask(b"", 600)
    assert child.process.poll() is not None


def test_workers_are_ended_when_the_caller_has_gone(tmp_path):
    """Leaving the block would otherwise wait for a day."""
    with pytest.raises(CallerGoneError), limited(gone=gone_after(5)), Workers(tmp_path, 2) as workers:
        list(in_order(time.sleep, [86_400], workers, 1))


def test_the_identities_of_a_recipe_share_one_budget(tmp_path, monkeypatch):
    identities = "".join(f"  - result * {n} == {n} * net_income / revenue\n" for n in range(2, 6))
    text = f"name: mine\nunit: ratio\nnodes:\n  result: net_income / revenue\nidentities:\n{identities}"
    (tmp_path / "mine.yaml").write_text(text, encoding="utf-8")
    monkeypatch.setattr(sympy_process, "MAX_ALGEBRA_SECONDS", 0)
    [problem] = Book().validate(tmp_path).problems
    assert "limit of 0 seconds; state fewer identities" in str(problem)


def test_plans_do_not_pile_up_from_one_request_to_the_next(monkeypatch):
    monkeypatch.setattr(catalogue, "_STEPS_KEPT", 10)
    book = Book()
    plan = weakref.ref(book.compute("growth(revenue) * 7", "AAPL").trace.plan)
    book.compute("roic * 7", "AAPL")
    assert plan() is None
