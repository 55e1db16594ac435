"""Amounts as people type them: (1,234), 1.234,5-, € 12m, a dash for nil.

`parse_amount` reads text that is one amount. A reader with a grammar of its own, such as the formula parser, builds it
from the tables here: `SCALE_WORDS` and the pattern `SCALE`, `CURRENCY_SIGNS`, and `CURRENCY` with `currency_of`.
"""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from msgspec import Struct

MAX_DIGITS = 24
TEXTS_REMEMBERED = 2**15  # a sheet is gone over many times, and a smaller cache would be emptied by each pass


def any_of(words: Iterable[str]) -> str:
    """A pattern, with no capturing group, that matches the longest of these words that it can."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


# Each scale word, in lower case, with its power of ten.
SCALE_NAMES = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_SCALE_ABBREVIATIONS = {"k": 3, "m": 6, "mm": 6, "mn": 6, "b": 9, "bn": 9}
SCALE_WORDS = SCALE_NAMES | {f"{name}s": power for name, power in SCALE_NAMES.items()} | _SCALE_ABBREVIATIONS
SCALE = any_of(SCALE_WORDS)

CURRENCY_SIGNS = {
    **{"US$": "USD", "CA$": "CAD", "C$": "CAD", "AU$": "AUD", "A$": "AUD", "NZ$": "NZD", "HK$": "HKD", "S$": "SGD"},
    **{"R$": "BRL", "$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW"},
    "¥": None,  # yen or yuan
}
# Not every ISO code: ALL, TOP, TRY and their like are also words.
_CURRENCY_CODES = (
    "USD EUR GBP JPY CNY CHF CAD AUD NZD HKD SGD INR KRW BRL MXN ZAR SEK NOK DKK PLN CZK HUF ILS AED SAR TWD THB IDR "
    "MYR NGN KES CLP"
).split()
_CURRENCY_NAMES = {
    **{"canadian dollars": "CAD", "australian dollars": "AUD", "hong kong dollars": "HKD"},
    **{"new zealand dollars": "NZD", "singapore dollars": "SGD", "dollars": "USD", "euros": "EUR", "euro": "EUR"},
    **{"pounds sterling": "GBP", "pounds": "GBP", "yen": "JPY", "swiss francs": "CHF", "rmb": "CNY"},
}
_CURRENCIES = {sign.lower(): code for sign, code in CURRENCY_SIGNS.items()}
_CURRENCIES |= _CURRENCY_NAMES | {code.lower(): code for code in _CURRENCY_CODES}
CURRENCY = any_of(_CURRENCIES)  # a sign, code or name, in lower case

# Not compiled here, since every request imports the tables above and few read an amount.
_CURRENCY = rf"(?<![a-z]){CURRENCY}(?![a-z])"
_NIL = ("-", "--", "---", "nil", "-0-")
_AMOUNT = (
    r"(?a)(?P<before>[-+( ]*)(?P<digits>[.,]?\d[\d.,' ]*?)(?:e(?P<exponent>[-+]?\d\d?))? ?"
    rf"(?P<scale>{SCALE})?(?P<after>[-) ]*)\**"
)
# By what stands before and after the digits.
_SIGNS = {("", ""): "+", ("+", ""): "+", ("-", ""): "-", ("", "-"): "-", ("(", ")"): "-"}


def _digits_pattern(point: str, group: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?P<by>[{group}' ])\d{{3}}(?:(?P=by)\d{{3}})*"
    indian = rf"|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}" if group == "," else ""
    return rf"(?P<whole>\d*|{grouped}{indian})(?:[{point}](?P<fraction>\d*))?"


_DIGITS_BY_MARK = {".": _digits_pattern(".", ","), ",": _digits_pattern(",", ".")}


class Amount(Struct, frozen=True):
    """What a text may mean. "1,234" has two readings until the decimal mark is known."""

    readings: dict[str, Decimal]  # by the decimal mark that allows each
    currency: str | None = None
    scaled: bool = False  # it carries its own scale, as 1.2m does

    @staticmethod
    def exactly(number: Decimal, currency: str | None = None) -> "Amount":
        return Amount(dict.fromkeys(_DIGITS_BY_MARK, number), currency)

    def value(self, mark: str | None) -> Decimal | None:
        """The reading under this decimal mark. With no mark, the only reading, if there is just one."""
        if mark:
            return self.readings.get(mark)
        values = set(self.readings.values())
        return values.pop() if len(values) == 1 else None


def currency_of(written: str) -> str | None:
    """The ISO code for a sign, code or name."""
    return _CURRENCIES.get(written.lower())


@lru_cache(TEXTS_REMEMBERED)
def parse_amount(text: str) -> Amount | None:
    """None unless the whole text is one amount. Dashes and spaces must be plain ASCII ones."""
    text = text.lower()
    symbol = re.search(_CURRENCY, text)
    currency = currency_of(symbol[0]) if symbol else None
    text = re.sub(_CURRENCY, "", text, count=1).strip()
    if text in _NIL:
        return Amount.exactly(Decimal(0), currency)
    if len(text) > 2 * MAX_DIGITS or not (match := re.fullmatch(_AMOUNT, text)):
        return None
    sign = _SIGNS.get((match["before"].replace(" ", ""), match["after"].replace(" ", "")))
    power = int(match["exponent"] or 0) + SCALE_WORDS.get(match["scale"], 0)
    readings = {}
    for mark, pattern in _DIGITS_BY_MARK.items():
        if sign and (parts := re.fullmatch(pattern, match["digits"])):
            whole = re.sub(r"\D", "", parts["whole"]) or "0"
            value = Decimal(f"{sign}{whole}.{parts['fraction'] or ''}e{power}")
            if abs(value.adjusted()) < MAX_DIGITS:
                readings[mark] = value or Decimal(0)
    return Amount(readings, currency, bool(match["scale"])) if readings else None
