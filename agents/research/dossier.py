"""What the specialists gather for one brief, and the record of how."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Any

from msgspec.structs import replace

from ...engine.compiler.catalogue import Catalogue
from ...engine.core.company import Company
from ...engine.core.errors import RatiobookError, RequestError, SourceError
from ..runtime.figures import Figure, reported_inputs
from ..runtime.gateway import Gateway
from .contents import Agenda, BriefCheck, BriefSection, BriefStep, Claim, Exhibit, Link


class Dossier:
    def __init__(self, gateway: Gateway, catalogue: Catalogue, today: date, as_of: str | None, fallback: bool) -> None:
        self._gateway, self._stage = gateway, ""
        self.catalogue, self.today, self.as_of, self.fallback = catalogue, today, as_of, fallback
        self.agenda = Agenda()
        self.exhibits: dict[str, Exhibit] = {}
        self.summary: list[Claim] = []
        self.sections: list[BriefSection] = []
        self.checks: list[BriefCheck] = []
        self.limits: list[str] = []
        self.trace: list[BriefStep] = []

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        self._stage, position, started = name, len(self.trace), time.perf_counter()
        yield
        self.trace.insert(position, BriefStep(name, time.perf_counter() - started))

    def call(self, tool: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
        given = {name: value for name, value in arguments.items() if value is not None}
        started, failure = time.perf_counter(), None
        try:
            return self._gateway.call(tool, given).data
        except RatiobookError as error:
            failure = str(error)
            raise
        finally:
            self.trace.append(BriefStep(self._stage, time.perf_counter() - started, tool, given, failure))

    @contextmanager
    def seeking(self, what: str) -> Iterator[None]:
        """A refusal or a failed source leaves a gap in the brief. Without fallback, a failed source ends it."""
        try:
            yield
        except (RequestError, SourceError) as error:
            if isinstance(error, SourceError) and not self.fallback:
                raise
            self.lacks(what, str(error))

    def lacks(self, what: str, why: str) -> None:
        self.checks.append(BriefCheck("missing", f"{what}: {why.rstrip('.')}."))

    def file(self, exhibit: Exhibit) -> Exhibit:
        """Adds the exhibit and returns it with its id. One that is already on file keeps the id that it has."""
        for known in self.exhibits.values():
            if replace(known, id="") == exhibit:
                return known
        filed = replace(exhibit, id=f"E{len(self.exhibits) + 1}")
        self.exhibits[filed.id] = filed
        return filed


def claim(text: str, *exhibits: Exhibit) -> Claim:
    return Claim(text, tuple(sorted({each.id for each in exhibits}, key=lambda id: int(id[1:]))))


def short_name(company: Company) -> str:
    return company.ticker or company.name


def handle(company: Company) -> str:
    """What to call a company in a request. A ticker also says which class of shares is meant."""
    return company.ticker or company.key


def filer(company: Company) -> str:
    """The handle for a tool that knows only SEC filers, and so might mistake a spreadsheet company for one."""
    if company.cik is None:
        raise RequestError("a brief has these for SEC filers only, and this company is from a spreadsheet")
    return handle(company)


def listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def links_of(figures: Iterable[Figure]) -> dict[Link, tuple[str, str]]:
    """The places that the figures were read from. A filing comes with its company and date, by which to order it."""
    links = {}
    for each in reported_inputs(figures):
        location = each.get("location") or ""
        if each.get("form") and location.startswith("https://"):
            company, filed = each["company"], each["filed"]
            links[Link(f"{company}, {each['form']} filed {filed}", location)] = (str(company), str(filed))
        elif location:
            links[Link(location)] = ("", "")
    return links
