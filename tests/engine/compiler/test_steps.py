"""What a step says of itself is enough for the rest of the engine."""

import pickle
from decimal import Decimal

import pytest
from msgspec.structs import replace

from ratiobook.engine.compiler.catalogue import Catalogue
from ratiobook.engine.compiler.steps import HERE, Read, Step
from ratiobook.engine.core.company import Company, Industry
from ratiobook.engine.core.periods import LATEST, shared_vantage
from ratiobook.engine.core.remarks import Wording
from ratiobook.engine.core.values import Status, Value
from ratiobook.engine.evaluation.arrays import Program
from ratiobook.engine.evaluation.exact import evaluate, run_on, without_ledger
from support.figures import METRICS, Given, compute, read


class Said(Wording):
    MARKED_UP = "{subject} is marked up by {amount}"


class MarkUp(Step, frozen=True, kw_only=True):
    amount: int

    kind, arity, traced = "mark_up", 1, {"by": "amount"}

    def evaluate(self, values, spots):
        assumption = Said.MARKED_UP(subject=self.text, amount=self.amount)
        return Value(values[self.operands[0]].number + self.amount, "USD", assumptions=(assumption,))


def test_a_new_kind_of_step_needs_only_its_own_class():
    plan = Catalogue([], METRICS).plan("revenue")
    step = MarkUp(text="revenue", shape=plan.steps[0].shape, where=HERE, operands=(0,), amount=5)
    plan = replace(plan, steps=(*plan.steps, step))
    result = evaluate(plan, {None: Given(revenue=100)}, LATEST)
    saved = pickle.loads(pickle.dumps(result)).to_dict(trace=True)
    assert (saved["value"], saved["assumptions"]) == ("105", ["revenue is marked up by 5"])
    assert saved["codes"]["assumptions"] == ["marked_up"]
    assert (saved["trace"][1]["op"], saved["trace"][1]["by"]) == ("mark_up", 5)
    assert [line.shown for line in result.explain().children] == ["100 USD"]
    assert Program([plan], lambda leaf: True).outputs == [None]


@pytest.mark.parametrize(
    ("industry", "status"), [(Industry.GENERAL, Status.OK), (Industry.BANK, Status.NOT_APPLICABLE)]
)
def test_steps_run_on_given_figures(industry, status):
    recipes, _ = read("{name: kept, unit: ratio, not_for: [bank], nodes: {result: net_income / revenue}}")
    steps = Catalogue(recipes, METRICS).plan("kept").steps
    given = {index: Value(Decimal(8)) for index, step in enumerate(steps) if isinstance(step, Read)}
    assert run_on(steps, given, without_ledger(Company("Acme"), industry))[-1].status is status
    assert run_on(steps, {}, without_ledger())[-1].status is Status.MISSING


def test_each_sentence_of_a_result_has_its_code():
    saved = compute("or_zero(inventory) / (cash - cash)", cash=5).to_dict()
    assert saved["reason"] == "cash - cash is zero"
    assert saved["codes"] == {
        "reason": ["operand_is_zero"],
        "assumptions": ["taken_as_zero"],
        "notes": [],
        "remedies": [],
        "assumption_subjects": ["inventory"],
        "cause": "cash - cash is zero",
    }


@pytest.mark.parametrize(
    ("as_of", "end", "periods", "vantage"),
    [
        (None, "2023-09-30", ["FY2021", "FY2022"], "2023-11-03"),
        ("2025-01-01", "2023-09-30", ["FY2022"], "2025-01-01"),
        (None, "2023-09-30", ["FY-1"], None),
        (None, None, ["FY2022"], None),
    ],
)
def test_the_last_period_lends_its_vantage(as_of, end, periods, vantage):
    assert shared_vantage(as_of, {"as_of": "2023-11-03", "period": {"end": end}}, periods) == vantage
