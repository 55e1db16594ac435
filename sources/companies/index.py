"""Who is who: one cached index over the stored ticker lists, submissions, facts, filings and data sets."""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from functools import cached_property

from msgspec import Raw, Struct, msgpack, structs

from ...engine.core.company import Company
from ...engine.core.errors import SourceError
from ...engine.text.printable import one_line
from ..store.shelf import code_version
from ..store.store import DamagedError, Store
from . import json_shapes
from .json_shapes import DATASET_LISTS, FACTS, FILING_LISTS, LEADS, SUBMISSIONS, TICKERS
from .names import family, ticker_key, words
from .sample_companies import TRADES

_BUILT_BY = ("sources/companies", "engine/text/printable.py")
_GROUPS = 256  # a profile is in the group that the remainder of its CIK gives


class Profile(Struct, frozen=True, array_like=True, gc=False):
    cik: int
    name: str
    tickers: tuple[str, ...] = ()
    exchange: str | None = None
    sic: int | None = None
    sic_description: str | None = None
    state: str | None = None  # of the business address
    state_of_incorporation: str | None = None
    fiscal_year_end: str | None = None  # MMDD
    former_names: tuple[str, ...] = ()
    former_tickers: tuple[str, ...] = ()  # in its submissions, but listed under another CIK
    has_facts: bool = False  # from company facts, a filing or a data set
    damage: str | None = None  # why its submissions could not be read
    kin: tuple[int, ...] = ()  # the CIKs with company facts that may hold its history from before a reorganisation

    @property
    def company(self) -> Company:
        return Company(self.name, self.tickers[0] if self.tickers else None, self.cik)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.former_names)


class CompanyName(Struct, frozen=True, array_like=True, gc=False):
    cik: int
    words: str
    former: bool


class UnreadDocument(Struct, frozen=True, array_like=True):
    """A damaged document, which the index was built without."""

    kind: str
    key: str
    cause: str

    @property
    def error(self) -> DamagedError:
        return DamagedError(self.cause, "import or fetch it again")

    @property
    def lists_many(self) -> bool:
        return self.kind in (TICKERS, DATASET_LISTS)


class _Parts(Struct):
    """The cached index. Each part is decoded only when needed, so that one look-up in a new process is cheap."""

    tickers: str  # a line for each: the ticker, a tab, a CIK
    profiles: list[Raw]  # `_GROUPS` mappings by CIK
    order: Raw  # the CIKs
    names: Raw
    unread: list[UnreadDocument]


class CompanyIndex:
    def __init__(self, store: Store, fallback: Sequence[Company], revisions: tuple[str | None, ...]) -> None:
        self.revisions = revisions
        name, stamp = f"sec/index-{zlib.crc32(msgpack.encode(fallback)):08x}", f"{code_version(*_BUILT_BY)} {revisions}"
        packed = store.recall(name, stamp) if any(revisions) else None
        parts = msgpack.decode(packed, type=_Parts) if packed else None
        # A document that is put back from a backup leaves the revisions as they were.
        if parts is None or not all(store.is_damaged(each.kind, each.key) for each in parts.unread):
            parts = msgpack.decode(packed := _build(store, fallback), type=_Parts)
            if any(revisions):
                store.remember(name, stamp, packed)
        self._parts, self.unread = parts, parts.unread
        self._groups: dict[int, dict[int, Profile]] = {}

    def profile(self, cik: int) -> Profile | None:
        return self._group_of(cik).get(cik)

    def sound_profile(self, cik: int) -> Profile:
        """A bare one for a company that nothing lists. Raises if its submissions could not be read."""
        profile = self.profile(cik) or Profile(cik, f"CIK{cik}")
        if profile.damage:
            raise SourceError(profile.damage)
        return profile

    def __getitem__(self, cik: int) -> Profile:
        return self._group_of(cik)[cik]

    def _group_of(self, cik: int) -> dict[int, Profile]:
        if (number := cik % _GROUPS) not in self._groups:
            self._groups[number] = msgpack.decode(self._parts.profiles[number], type=dict[int, Profile])
        return self._groups[number]

    def holders(self, ticker: str) -> list[Profile]:
        """Who has this ticker: one company, unless the stored lists disagree."""
        lines, start = self._parts.tickers, f"\n{ticker_key(ticker)}\t"
        found, at = [], 0
        while (at := lines.find(start, at)) >= 0:
            at += len(start)
            found.append(self[int(lines[at : lines.index("\n", at)])])
        return list(dict.fromkeys(found))  # a filing may spell BRK.A what the list spells BRK-A

    @cached_property
    def profiles(self) -> list[Profile]:
        """In the order of the ticker list, which puts the largest companies first."""
        return [self[cik] for cik in msgpack.decode(self._parts.order)]

    @cached_property
    def names(self) -> list[CompanyName]:
        return msgpack.decode(self._parts.names, type=list[CompanyName])


def revisions(store: Store) -> tuple[str | None, ...]:
    """Changes whenever a document that the index is built from does."""
    return tuple(store.revision(kind) for kind in (TICKERS, SUBMISSIONS, FACTS, FILING_LISTS, DATASET_LISTS, LEADS))


def _build(store: Store, fallback: Sequence[Company]) -> bytes:
    unread: list[UnreadDocument] = []
    filers = _summaries(store, SUBMISSIONS, _from_submissions, unread)
    reporters = _summaries(store, FACTS, _from_facts, unread)
    samples = {c.cik: Profile(c.cik, c.name, (c.ticker,) if c.ticker else ()) for c in fallback if c.cik is not None}
    in_filings, in_datasets = _summaries(store, FILING_LISTS, _from_filings, unread), _from_datasets(store, unread)
    sources = (_listed(store, unread), filers, samples, reporters, in_filings, in_datasets)
    described = _described(filers, in_datasets)
    with_figures = reporters.keys() | in_filings.keys() | in_datasets.keys()

    holders: dict[str, list[int]] = {}
    for source in sources:  # the first source to give a ticker decides who has it
        taken = set(holders)
        for profile in source.values():
            for ticker in profile.tickers:
                if ticker not in taken:
                    holders.setdefault(ticker, []).append(profile.cik)

    profiles = [
        _merged([source[cik] for source in sources if cik in source], described.get(cik), holders, cik in with_figures)
        for cik in dict.fromkeys(cik for source in sources for cik in source)
    ]
    profiles = _with_kin(store, profiles, reporters.keys())
    names = dict.fromkeys(
        CompanyName(profile.cik, " ".join(words(name)), position > 0)
        for profile in profiles
        for position, name in enumerate(profile.names)
    )
    lines = "".join(f"\n{ticker_key(ticker)}\t{cik}" for ticker, ciks in holders.items() for cik in ciks) + "\n"
    groups: list[dict[int, Profile]] = [{} for _ in range(_GROUPS)]
    for profile in profiles:
        groups[profile.cik % _GROUPS][profile.cik] = profile
    order = [profile.cik for profile in profiles]
    return msgpack.encode(_Parts(lines, list(map(_packed, groups)), _packed(order), _packed(list(names)), unread))


def _packed(part: object) -> Raw:
    return Raw(msgpack.encode(part))


def _with_kin(store: Store, profiles: list[Profile], reporters: Set[int]) -> list[Profile]:
    """Kin had the company's ticker or much the same name, or gave the total assets that its first report repeats."""

    def marks(profile: Profile) -> set[str]:
        return {*filter(None, map(family, profile.names)), *(f"${t}" for t in profile.tickers + profile.former_tickers)}

    marked = {profile.cik: marks(profile) for profile in profiles}
    bearers: dict[str, list[int]] = {}
    for cik in sorted(reporters):
        for mark in marked[cik]:
            bearers.setdefault(mark, []).append(cik)
    kin = {cik: {other for mark in own for other in bearers.get(mark, ())} for cik, own in marked.items()}
    for cik in kin.keys() & {int(key) for key in store.keys(LEADS) if key.isdecimal()}:
        with suppress(SourceError):  # one company's damage must not hide the others
            kin[cik] |= reporters & set(json_shapes.stored_leads(store, cik))
    return [structs.replace(profile, kin=tuple(sorted(kin[profile.cik] - {profile.cik}))) for profile in profiles]


def _described(filers: dict[int, Profile], in_datasets: dict[int, Profile]) -> dict[int, Profile]:
    """Each company's industry and address. Data sets give them as of the last report, and name no industry."""
    titles = dict(TRADES.values()) | {filer.sic: filer.sic_description for filer in filers.values()}
    return {
        cik: structs.replace(profile, sic_description=titles.get(profile.sic))
        for cik, profile in in_datasets.items()
        if profile.sic
    } | {cik: filer for cik, filer in filers.items() if filer.sic or filer.damage or cik not in in_datasets}


def _merged(views: list[Profile], filer: Profile | None, holders: dict[str, list[int]], has_facts: bool) -> Profile:
    """One profile from what each source says of a company, the most trusted first."""
    cik = views[0].cik
    name, *others = list(dict.fromkeys(name for view in views for name in view.names if name)) or [f"CIK{cik}"]
    tickers = dict.fromkeys(ticker for view in views for ticker in view.tickers)
    sic, trade = (filer.sic, filer.sic_description) if filer else TRADES.get(cik, (None, None))
    return structs.replace(
        filer or views[0],
        name=name,
        sic=sic,
        sic_description=trade,
        tickers=tuple(ticker for ticker in tickers if cik in holders[ticker]),
        exchange=next((view.exchange for view in views if view.exchange), None),
        former_names=tuple(other for other in others if words(other) != words(name)),
        former_tickers=tuple(ticker for ticker in tickers if cik not in holders[ticker]),
        has_facts=has_facts,
    )


@contextmanager
def _noting_damage(kind: str, key: str, unread: list[UnreadDocument]) -> Iterator[None]:
    try:
        yield
    except DamagedError as error:
        unread.append(UnreadDocument(kind, key, str(error.cause)))


def _listed(store: Store, unread: list[UnreadDocument]) -> dict[int, Profile]:
    listed: dict[int, Profile] = {}
    for key in (json_shapes.EXCHANGE_LIST, json_shapes.PLAIN_LIST):
        document = None
        with _noting_damage(TICKERS, key, unread):
            document = store.get(TICKERS, key)
        for row in json_shapes.read_listings(key, document) if document else ():
            ticker, known = one_line(row.ticker), listed.get(row.cik)
            if known is None:
                listed[row.cik] = Profile(row.cik, one_line(row.name), (ticker,), row.exchange)
            elif ticker not in known.tickers:
                listed[row.cik] = structs.replace(known, tickers=(*known.tickers, ticker))
    return listed


def _summaries(
    store: Store, kind: str, summarise: Callable[[Store, int], Profile], unread: list[UnreadDocument]
) -> dict[int, Profile]:
    """What each document of a kind says about its company. Only documents that have changed are read."""
    cache, shape = f"sec/summaries-{kind}", dict[int, tuple[str, Profile]]
    version = code_version(*_BUILT_BY)
    packed = store.recall(cache, version)
    known = msgpack.decode(packed, type=shape) if packed else {}
    current: dict[int, tuple[str, Profile]] = {}
    for cik in sorted(int(key) for key in store.keys(kind) if key.isdecimal()):
        stamp = store.stamp(kind, str(cik))
        try:
            if cik in known and known[cik][0] == stamp:
                current[cik] = known[cik]
            elif stamp:
                current[cik] = (stamp, summarise(store, cik))
        except SourceError as error:  # one company's damage must not hide the others
            current[cik] = ("", Profile(cik, "", damage=str(error) if kind == SUBMISSIONS else None))
            if isinstance(error, DamagedError):
                unread.append(UnreadDocument(kind, str(cik), str(error.cause)))
    if current != known:
        store.remember(cache, version, msgpack.encode(current))
    return {cik: profile for cik, (_, profile) in current.items()}


def _from_datasets(store: Store, unread: list[UnreadDocument]) -> dict[int, Profile]:
    profiles: dict[int, Profile] = {}
    rows: list[json_shapes.DatasetFiler] = []
    for key in store.keys(DATASET_LISTS):
        with _noting_damage(DATASET_LISTS, key, unread):
            rows += json_shapes.dataset_filers(store, key)
    for row in sorted(rows, key=lambda row: (row.filed, row.accession)):
        earlier = profiles.get(row.cik, Profile(row.cik, ""))
        profiles[row.cik] = Profile(
            row.cik,
            one_line(row.name),
            sic=row.sic or earlier.sic,
            state=row.state or earlier.state,
            state_of_incorporation=row.state_of_incorporation or earlier.state_of_incorporation,
            fiscal_year_end=row.fiscal_year_end or earlier.fiscal_year_end,
            former_names=tuple(dict.fromkeys(filter(None, earlier.names))),
        )
    return profiles


def _from_facts(store: Store, cik: int) -> Profile:
    return Profile(cik, one_line(json_shapes.stored_entity_name(store, cik)))


def _from_filings(store: Store, cik: int) -> Profile:
    latest = json_shapes.stored_filings(store, cik)[-1]
    return Profile(cik, one_line(latest.name or ""), (one_line(latest.ticker),) if latest.ticker else ())


def _from_submissions(store: Store, cik: int) -> Profile:
    document = store.get(SUBMISSIONS, str(cik))
    if document is None:
        return Profile(cik, "")
    filer = json_shapes.read_submissions(document)
    address, sic = (filer.addresses or {}).get("business"), str(filer.sic)
    return Profile(
        cik,
        one_line(filer.name or ""),
        tickers=tuple(dict.fromkeys(one_line(ticker) for ticker in filer.tickers or () if ticker)),
        exchange=next(filter(None, filer.exchanges or ()), None),
        sic=int(sic) if re.fullmatch(r"0*[1-9][0-9]{0,3}", sic) else None,
        sic_description=filer.sic_description or None,
        state=(address and address.state_or_country) or None,
        state_of_incorporation=filer.state_of_incorporation or None,
        fiscal_year_end=filer.fiscal_year_end or None,
        former_names=tuple(one_line(former.name) for former in filer.former_names or () if former.name),
    )
