"""Who a figure is about."""

from enum import StrEnum

from msgspec import Struct


class Company(Struct, frozen=True):
    name: str
    ticker: str | None = None
    cik: int | None = None

    @property
    def key(self) -> str:
        """Text that finds this company again, whatever happens to its ticker."""
        return self.name if self.cik is None else f"CIK{self.cik}"

    def __str__(self) -> str:
        return f"{self.name} ({self.ticker})" if self.ticker else self.name


class Industry(StrEnum):
    """The kinds of business whose statements differ enough to change which ratios apply."""

    GENERAL = "general"
    BANK = "bank"
    INSURER = "insurer"
    REIT = "reit"
    UTILITY = "utility"

    @property
    def plural(self) -> str:
        return {"general": "general businesses", "reit": "REITs", "utility": "utilities"}.get(self, f"{self}s")
