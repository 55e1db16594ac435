"""Random graphs, written as formulas and as tool nodes, against arithmetic in exact fractions."""

import json
import operator
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from support.figures import compute

OPERATIONS = {
    "add": ("+", None, operator.add),
    "multiply": ("*", None, operator.mul),
    "subtract": ("-", ("minuend", "subtrahend"), operator.sub),
    "divide": ("/", ("numerator", "denominator"), operator.truediv),
}
LEAVES = ("revenue", "net_income", "capex")
amounts = st.fixed_dictionaries(dict.fromkeys(LEAVES, st.integers(-(10**6), 10**6)))


@st.composite
def graphs(draw):
    """Nodes by name, each an operation on two leaves or earlier nodes."""
    names, nodes = [f"number({leaf})" for leaf in LEAVES], {}
    count = draw(st.integers(1, 6))
    for name in [*(f"n{n}" for n in range(count - 1)), "result"]:
        nodes[name] = (draw(st.sampled_from(list(OPERATIONS))), names[-1], draw(st.sampled_from(names)))
        names.append(name)
    return nodes


def as_formulas(nodes):
    return {name: f"{left} {OPERATIONS[tool][0]} {right}" for name, (tool, left, right) in nodes.items()}


def as_tools(nodes):
    def arguments(roles, *operands):
        return dict(zip(roles, operands, strict=True)) if roles else {"values": operands}

    return {name: {"tool": tool, **arguments(OPERATIONS[tool][1], *rest)} for name, (tool, *rest) in nodes.items()}


def run(nodes, figures):
    return compute("made", recipes=[json.dumps({"name": "made", "unit": "ratio", "nodes": nodes})], **figures)


@given(graphs(), amounts, st.randoms(use_true_random=False))
def test_node_order_does_not_matter(graph, figures, chance):
    nodes = list(as_formulas(graph).items())
    shuffled = chance.sample(nodes, len(nodes))
    assert run(dict(shuffled), figures).to_dict(trace=True) == run(dict(nodes), figures).to_dict(trace=True)


@given(graphs(), amounts)
def test_shorthand_and_tool_nodes_agree(graph, figures):
    assert run(as_tools(graph), figures).to_dict(trace=True) == run(as_formulas(graph), figures).to_dict(trace=True)


@given(graphs(), amounts)
def test_evaluation_matches_exact_fractions(graph, figures):
    result = run(as_formulas(graph), figures)
    exact = {f"number({leaf})": Fraction(amount) for leaf, amount in figures.items()}
    try:
        for name, (tool, left, right) in graph.items():
            exact[name] = OPERATIONS[tool][2](exact[left], exact[right])
    except ZeroDivisionError:
        assert result.status == "not_meaningful"
        return
    # Each step rounds to 28 digits, so the error scales with the largest value on the way.
    assert abs(Fraction(result.value) - exact["result"]) <= max(map(abs, exact.values())) * Fraction(1, 10**20)
