import pytest

from ratiobook import Book
from ratiobook.engine.analysis.graphs import Dependent, dependents, draw, graph_of
from ratiobook.engine.core.errors import UnknownNameError


def test_edges_run_from_inputs_and_mark_guards():
    graph = graph_of(Book().catalogue.plan("require(net_margin, prior(cash) > 0, 'no cash')"))
    edges = {(graph.nodes[source]["label"], about["guard"]) for (source, _), about in graph.edges.items()}
    assert edges == {("net_income", False), ("revenue", False), ("net_margin", False), ("prior cash", True)}


def test_labels_stay_text():
    catalogue, formula = Book().catalogue, 'line("<b>`x`</b> ] %% &")'
    label = "line(#34;#60;b#62;#96;x#96;#60;/b#62; #93; #37;#37; #38;#34;)"
    assert draw(catalogue, formula) == f'flowchart BT\n  n0(["{label}"])'
    assert r'n0 [label="line(\"<b>`x`</b> ] %% &amp;\")", shape=ellipse]' in draw(catalogue, formula, "dot")


def test_dependents_follow_recipes_and_variants():
    catalogue = Book().catalogue
    found = {dependent.name: dependent for dependent in dependents(catalogue, "share_based_compensation")}
    assert found["ebitda"] == Dependent("ebitda", ["before_share_based_pay"], [])
    assert "debt_to_ebitda" not in found  # it uses only the default EBITDA
    assert Dependent("debt_to_ebitda", [], ["ebitda"]) in dependents(catalogue, "EBIT")
    with pytest.raises(UnknownNameError):
        dependents(catalogue, "revenu")
