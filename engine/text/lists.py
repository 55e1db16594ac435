"""Lists that people write with commas."""

import re
from collections.abc import Iterable

_LEGAL_SUFFIX = re.compile(r"(inc|corp|co|ltd|llc|l\.?p|plc|n\.?v|s\.?a)\.|inc|corp|ltd", re.IGNORECASE)


def split_companies(companies: int | str | Iterable[str]) -> list[str]:
    """Splits at commas, but keeps "Tesla, Inc." together."""
    if isinstance(companies, Iterable) and not isinstance(companies, str):
        return list(dict.fromkeys(filter(None, (str(company).strip() for company in companies))))
    parts: list[str] = []
    for part in str(companies).split(","):
        if parts and _LEGAL_SUFFIX.fullmatch(part.strip()):
            parts[-1] += f",{part}"
        elif part.strip():
            parts.append(part.strip())
    return list(dict.fromkeys(parts))
