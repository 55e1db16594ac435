"""The rows of the benchmark: what each times, beside what, and its target."""

from collections.abc import Mapping

from msgspec import Struct

from .inputs import PEER_GROUP_SIZE

LARGE_MARKET = 3000


class RowSpec(Struct, frozen=True, kw_only=True):
    title: str
    each: str  # what is counted
    ours: str  # a function in start.py, ours.py or, for a row on a market, screens.py
    beside: str  # whom the target is set against
    floor: str | None = None  # the function beside ours that stands for `beside`, where that is not a peer
    peers: Mapping[str, str] = {}  # by distribution, a function in peers.py
    at_most: float | None = None  # our time over theirs
    at_most_when_large: float | None = None
    most_bytes: int | None = None
    processor_time: bool = False  # and not time on the clock, which other work on the machine lengthens
    from_nothing: bool = False  # every run starts without caches, so it is long and needs no rehearsal

    def target(self, companies: int | None) -> float | None:
        is_large = companies is not None and companies >= LARGE_MARKET
        return self.at_most_when_large if is_large and self.at_most_when_large else self.at_most


SMALL_ROWS = {
    "start": RowSpec(
        title="New process to first ratio, stored company",
        each="process",
        ours="first_ratio",
        beside="edgar-ratios",
        peers={"edgar-ratios": "edgar_ratios", "edgartools": "edgartools"},
        at_most=0.6,
        most_bytes=80_000_000,
    ),
    "ratio": RowSpec(
        title="One more ratio, company loaded, no result cache",
        each="ratio",
        ours="next_ratio",
        beside="financetoolkit",
        peers={"financetoolkit": "financetoolkit_ratio"},
        at_most=0.05,
    ),
    "import": RowSpec(
        title="Import and standardise a company's whole history, one core",
        each="company",
        ours="standardising",
        beside="gunzip and typed decode",
        floor="floor",
        peers={"openbb-sec": "openbb_sec"},
        at_most=5,
    ),
    "dataset": RowSpec(
        title="Import and standardise a quarterly data set, one core",
        each="quarter",
        ours="dataset",
        beside="csv module",
        floor="csv_floor",
        at_most=10,
        most_bytes=2_000_000_000,
    ),
    "medians": RowSpec(
        title=f"A table of 20 ratios with their peer medians, {PEER_GROUP_SIZE} companies, processor time",
        each="table",
        ours="table_with_medians",
        beside="the table without them",
        floor="plain_table",
        at_most=2,
        processor_time=True,
    ),
}

# The panel comes last, because it drops the tables that the two before it read.
MARKET_ROWS = {
    "files": RowSpec(
        title="From files to a first screen of four families and 5 years, processor time",
        each="company",
        ours="from_files",
        beside="unzip and json",
        floor="json_floor",
        at_most=1.5,
        most_bytes=1_000_000_000,
        processor_time=True,
        from_nothing=True,
    ),
    "screen": RowSpec(
        title="Every statement recipe, every company, 10 years",
        each="value",
        ours="market",
        beside="financetoolkit",
        peers={"financetoolkit": "financetoolkit_market"},
        at_most=0.1,
        at_most_when_large=0.03,
    ),
    "changed": RowSpec(
        title="Import one changed company and screen the four families again, processor time",
        each="screen",
        ours="after_a_change",
        beside="the screen with no change",
        floor="unchanged",
        processor_time=True,
    ),
    "panel": RowSpec(
        title="A first panel of 10 ratios and 36 month-ends, processor time",
        each="screen",
        ours="panel",
        beside="a first screen of one date",
        floor="one_date",
        at_most=3,
        processor_time=True,
        from_nothing=True,
    ),
}

ROWS = SMALL_ROWS | MARKET_ROWS
