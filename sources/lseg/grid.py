"""Replies of the data grid. Fields that are unknown or unlicensed drop out, so columns are found by name."""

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
    def __init__(self, reply: dict[str, Any]) -> None:
        self._columns: dict[str, list[Any]] = {}
        self._titles: dict[str, str] = {}
        field, rows = "", reply.get("data") or ()
        for position, header in enumerate(reply.get("headers") or ()):
            name = header["name"].lower()
            # The column for "FIELD.date" may be headed just "date". It belongs to the field before it.
            if name in _SUFFIXES:
                name = f"{field}.{name}"
            elif name.rpartition(".")[2] not in _SUFFIXES:
                field = name
            self._columns.setdefault(name, [row[position] for row in rows])
            self._titles.setdefault(name, one_line(header.get("title") or header["name"]))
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
        grid = DataGrid(reply)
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
