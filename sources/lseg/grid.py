"""Replies of the data grid. Fields that are unknown or unlicensed drop out, so columns are found by name."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from ...engine.core.errors import SourceError, UnknownCompanyError
from ...engine.text.printable import one_line
from ..net.client import StatusError
from .session import Session, reading

PATH = "/data/datagrid/beta1/"
_UNKNOWN_INSTRUMENT, _UNKNOWN_FIELD = 412, 218
_SUFFIXES = ("date", "fperiod", "currency", "fielddescription", "segmentname", "segmentcode")
_PARAMETERS = {"Scale": "0", "reportingState": "Rsdt", "consolBasis": "Consolidated", "curn": "Native"}
_LARGEST_EXPONENT = 30


class DataGrid:
    def __init__(self, reply: dict[str, Any], asked: Sequence[str]) -> None:
        headers, rows = reply.get("headers") or (), reply.get("data") or ()
        self._columns: dict[str, list[Any]] = {}
        self._titles: dict[str, str] = {}
        for name, position in _positions(headers, asked).items():
            self._columns[name] = [row[position] for row in rows]
            self._titles[name] = one_line(headers[position].get("title") or headers[position]["name"])
        about = (reply.get("universe") or [{}])[0]
        self.name = one_line(about.get("Company Common Name") or "")
        self.currency = one_line(about.get("Reporting Currency") or "") or None

    def __contains__(self, field: str) -> bool:
        return field.lower() in self._columns

    def title(self, field: str) -> str:
        return self._titles[field.lower()]

    def rows(self, field: str, *suffixes: str) -> list[tuple[Any, ...]]:
        """The field's values that are not empty, each with its own suffixes. Rows of two fields need not line up."""
        if field not in self:
            return []
        if lacking := [suffix for suffix in suffixes if f"{field}.{suffix}" not in self]:
            raise SourceError(f"LSEG sent {field} without its .{lacking[0]}, so its values cannot be placed")
        columns = (self._columns[name.lower()] for name in (field, *(f"{field}.{suffix}" for suffix in suffixes)))
        return [row for row in zip(*columns, strict=True) if row[0] not in (None, "", "NaN")]


def _positions(headers: Sequence[dict[str, Any]], asked: Sequence[str]) -> dict[str, int]:
    """The column of each field that came back, by its name in lower case.

    The platform heads `TR.Revenue.date` with the name "TR.Revenue", like the field's own column, and keeps the order
    asked. If one of a field's columns has dropped out, order proves nothing, and only a title can tell which is which.
    """
    wanted: dict[str, list[str]] = defaultdict(list)
    for name in dict.fromkeys(map(str.lower, asked)):
        wanted[_without_suffix(name)].append(name)
    sent: dict[str, list[int]] = defaultdict(list)
    for position, header in enumerate(headers):
        sent[_without_suffix(header["name"].lower())].append(position)
    found: dict[str, int] = {}
    for field, names in wanted.items():
        if len(sent[field]) == len(names):
            found.update(zip(names, sent[field], strict=True))
            continue
        for position in sent[field]:
            title = (headers[position].get("title") or "").lower().replace(" ", "")
            found.setdefault(f"{field}.{title}" if title in _SUFFIXES else field, position)
    return found


def _without_suffix(name: str) -> str:
    field, _, last = name.rpartition(".")
    return field if last in _SUFFIXES else name


def ask_grid(session: Session, permid: str, fields: Sequence[str], period: str) -> DataGrid:
    parameters = {"Period": period, **_PARAMETERS}
    unknown = UnknownCompanyError(f"LSEG has no company with the PermID {permid}")
    try:
        reply = session.ask(PATH, {"universe": [permid], "fields": list(fields), "parameters": parameters})
    except StatusError as error:
        if error.status == _UNKNOWN_FIELD:
            raise SourceError(f"{error}; check the fields asked for, which start with {fields[0]}") from None
        if error.status != _UNKNOWN_INSTRUMENT:
            raise
        raise unknown from None
    with reading():
        grid = DataGrid(reply, fields)
    if grid.name.startswith("Failed to resolve"):
        raise unknown
    return grid


def amount(value: Any) -> Decimal:
    number = Decimal(value)
    if not number.is_finite() or abs(number.adjusted()) > _LARGEST_EXPONENT:
        raise ValueError(value)
    return number


def day(value: str) -> date:
    return date.fromisoformat(value[:10])
