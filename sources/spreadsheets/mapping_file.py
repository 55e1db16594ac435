"""The mapping file, in which an analyst settles what a spreadsheet leaves open."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, field_validator

from ...engine.core.company import Industry
from ...engine.core.errors import SourceError
from ...engine.core.units import MAX_POWER_OF_TEN, is_currency
from ...engine.files.yaml_document import YamlDocument
from .words.captions import POWERS
from .words.headings import names_a_period, parse_heading

IGNORE = "ignore"


def _scale(written: str) -> Decimal:
    word = str(written).lower().replace(",", "")
    if word.isdecimal() and word.rstrip("0") == "1" and len(word) - 1 <= MAX_POWER_OF_TEN:
        return Decimal(word)
    if word not in POWERS:
        raise ValueError("write units, thousands, millions or billions")
    return Decimal(10) ** POWERS[word]


Scale = Annotated[Decimal, BeforeValidator(_scale)]
_lower = BeforeValidator(lambda written: str(written).lower())


class MappingFile(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    company: str | None = None
    labels: dict[str, str] = {}  # a label or its cell: a metric, perhaps signed, or "ignore"
    headings: dict[str, str] = {}  # a heading as written: a period, or "ignore"
    sheets: list[str] = []  # the only ones to read
    scale: Scale | None = None
    scales: dict[str, Scale] = {}  # by the name of a sheet, or of a CSV file
    share_scale: Scale | None = None
    currency: str | None = None
    decimal_mark: Literal[".", ","] | None = None
    date_order: Annotated[Literal["dmy", "mdy"], _lower] | None = None
    year_end: str | None = None
    industry: Annotated[Industry, _lower] | None = None

    @field_validator("decimal_mark", mode="before")
    @classmethod
    def _mark(cls, written: str) -> str:
        return {"point": ".", "comma": ","}.get(str(written).lower(), written)

    @field_validator("currency")
    @classmethod
    def _currency(cls, written: str) -> str:
        if not is_currency(written.upper()):
            raise ValueError("write a currency's code, such as EUR")
        return written.upper()

    @field_validator("year_end")
    @classmethod
    def _year_end(cls, written: str) -> str:
        heading = parse_heading(written)
        if not (heading and heading.month and (heading.day or 1) <= 31 and not heading.names_a_period):
            raise ValueError("write a month, or a day and month, such as 30 June")
        return written

    @field_validator("headings")
    @classmethod
    def _headings(cls, written: dict[str, str]) -> dict[str, str]:
        for period in written.values():
            if period != IGNORE and not names_a_period(period):
                raise ValueError(f'"{period[:40]}" is not a period; write FY2023, H1 2024, 2023-12-31 or ignore')
        return written

    def over(self, other: "MappingFile") -> "MappingFile":
        """This one, with `other` for what it leaves open."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        return other.model_copy(update=given | {"labels": other.labels | self.labels})


def is_mapping(name: str, content: bytes) -> bool:
    if "mapping" in name.lower():
        return True
    data = YamlDocument(name, content).data
    keys = set(data) if isinstance(data, dict) else set()
    # Recipes and metric files are YAML too, and have a name or metrics.
    return not keys & {"name", "metrics"} and bool(keys & MappingFile.model_fields.keys())


def read_mapping(name: str, content: bytes) -> MappingFile:
    document = YamlDocument(name, content)
    mapping = document.parse(MappingFile) if document.readable else None
    if mapping is None or document.problems:
        raise SourceError(". ".join(f"{p.place}: {p.message}; {p.remedy}" for p in sorted(document.problems)[:5]))
    return mapping
