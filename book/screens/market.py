"""The companies in the store, and a view of it that never fetches."""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path

from msgspec import Struct, msgpack

from ...engine.compiler.packed import PackedRecipes
from ...engine.core.company import Company
from ...metrics.rules.rulebook import Rulebook
from ...sources import sample
from ...sources.companies.index import revisions
from ...sources.companies.succession import Predecessor
from ...sources.sec.inventory import Stamps, reader_version
from ...sources.store.store import DamagedError, Store
from ..catalogue.library import Library
from ..peers.groups import stored_filers
from ..workspace import Workspace

SOURCE = "sec"


class Member(Struct, frozen=True, array_like=True, gc=False):
    cik: int
    name: str
    ticker: str | None
    sic: int | None
    stamp: int  # changes with anything stored that its figures rest on
    source: str

    @property
    def company(self) -> Company:
        return Company(self.name, self.ticker, self.cik)

    @property
    def alphabetical(self) -> tuple[bool, str, str]:
        """Sorts by ticker, and then those without one by name."""
        return not self.ticker, self.ticker or "", self.name


class OfflineWorkspace(Workspace):
    """Reads only what is stored, so that going through every company does not set off a request for each."""

    def __init__(self, home: Path, library: Library, settings: Mapping[str, object] | None = None) -> None:
        super().__init__(home, [], {**(settings or {}), "offline": True}, library)

    @classmethod
    def like(cls, workspace: Workspace) -> "OfflineWorkspace":
        return cls(workspace.store.home, workspace.library, workspace.overrides)


def without_fetching_filings(workspace: Workspace) -> Workspace:
    """It still fetches facts and prices. A filing that arrived during a screen would change cells already read."""
    if not workspace.edgar.fetching:
        return workspace
    twin = Workspace(workspace.store.home, [], workspace.overrides, workspace.library)
    twin.edgar.fetches_filings = False
    return twin


class PackedRules(Struct, frozen=True):
    """What a worker needs to read the store by the caller's rules. It is small enough to go with every task."""

    home: Path
    packed: bytes

    @classmethod
    def of(cls, workspace: Workspace) -> "PackedRules":
        return cls(workspace.store.home, workspace.library.packed_rules)

    @property
    def rulebook(self) -> Rulebook:
        return _unpacked(self.packed)

    def open(self) -> OfflineWorkspace:
        return OfflineWorkspace(self.home, Library(PackedRecipes(), self.rulebook, self.rulebook.digest))


@lru_cache(2)
def _unpacked(packed: bytes) -> Rulebook:
    return msgpack.decode(zlib.decompress(packed), type=Rulebook)


def members(workspace: Workspace) -> list[Member]:
    """Every company with stored figures, by CIK; if there is none, those of the sample."""
    store = workspace.store
    if not any(current := revisions(store)):
        return [member(store, company, sample.TRADES[company.cik or 0][0]) for company in sample.COMPANIES]

    def build() -> bytes:
        edgar = OfflineWorkspace.like(workspace).edgar

        def predecessor(cik: int) -> Predecessor | None:
            with suppress(DamagedError):  # reading the company's own row meets the damage again, and names it
                return edgar.predecessor(cik)

        held = stored_filers(edgar)
        return msgpack.encode([member(store, p.company, p.sic, predecessor(p.cik) if p.kin else None) for p in held])

    stamp = f"{current} {sample.stamp()} {reader_version()}"
    return msgpack.decode(store.cached("screens/members", stamp, build), type=list[Member])


def member(store: Store, company: Company, sic: int | None, predecessor: Predecessor | None = None) -> Member:
    stamps = Stamps.of(store, company.cik or 0, predecessor)
    # Submissions change daily, and bear on figures only by dating stored filings.
    dates, facts = stamps.filings and stamps.submissions, stamps.facts or sample.stamp()
    digest = blake2b(repr((facts, stamps.filings, stamps.datasets, dates, sic, company.ticker)).encode(), digest_size=7)
    source = SOURCE if stamps.has_figures else "sample"
    return Member(company.cik or 0, company.name, company.ticker, sic, int.from_bytes(digest.digest()), source)
