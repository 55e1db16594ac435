"""Results that the table of leaves cannot give, kept beside it.

A recipe that compares periods across a recast needs the company's whole history, and opening that costs far more
than the arithmetic. Such cells are few, but about a tenth of all rows have one.
"""

from datetime import date
from functools import cached_property

from msgspec import msgpack
from msgspec.structs import replace

from ...engine.compiler.steps import Plan
from ...engine.core.values import Value
from ..workspace import Workspace
from .leaf_cache import LeafView
from .market import Member

_Cells = dict[str, tuple[int, Value]]  # by company and recipe, the company's stamp and the outcome


class SettledCells:
    """Those of one view. Dates and typed formulas are endless in number, so their results are not kept."""

    def __init__(self, workspace: Workspace, view: LeafView) -> None:
        self._store, self._library = workspace.store, workspace.library
        self._name = None if isinstance(view.as_of, date) else view.name.replace(".parquet", "-settled")
        self._has_new = False

    @cached_property
    def _cells(self) -> _Cells:
        """Read at first need, since most screens compare nothing across a recast."""
        packed = self._name and self._store.recall(self._name, self._library.digest)
        return msgpack.decode(packed, type=_Cells) if packed else {}

    def get(self, member: Member, plan: Plan) -> Value | None:
        stamp, value = self._cells.get(_key(member, plan), (None, None))
        return value if stamp == member.stamp and self._keeps(plan) else None

    def put(self, member: Member, plan: Plan, value: Value) -> None:
        if self._keeps(plan):
            self._cells[_key(member, plan)] = member.stamp, replace(value, input=None, notes=(), assumptions=())
            self._has_new = True

    def save(self) -> None:
        if self._name and self._has_new:
            self._store.remember(self._name, self._library.digest, msgpack.encode(self._cells))
            self._has_new = False

    def _keeps(self, plan: Plan) -> bool:
        is_recipe = plan.request is None and plan.name in self._library.catalogue.recipes
        return is_recipe and not plan.has_peers and all(company is None for company, _ in plan.anchors)


def _key(member: Member, plan: Plan) -> str:
    return f"{member.cik} {plan.name} {plan.variant} {plan.parameters} {plan.fingerprint}"
