"""What titles, footnotes and sheet names say about the figures: their scale, currency and statement."""

import re
from decimal import Decimal

from msgspec import Struct

from ....engine.text.amounts import CURRENCY, SCALE_WORDS, currency_of

# Captions use more words than amounts do.
POWERS = SCALE_WORDS | {
    **{"tsd": 3, "mln": 6, "mio": 6, "mil": 6, "mrd": 9, "lakh": 5, "lakhs": 5, "crore": 7, "crores": 7},
    **{"000": 3, "000s": 3, "000's": 3, "units": 0, "whole": 0, "cents": -2, "pence": -2},
}
_WORDS = "|".join(sorted((word for word in POWERS if word.isalpha() and len(word) > 1), key=len, reverse=True))
_UNIT = re.compile(
    rf"(?<![a-z])(?:(?P<prefix>[tkm])(?P<prefixed>eur|usd|chf|sek|nok|dkk|gbp|€)(?![a-z])"
    rf"|(?P<currency>{CURRENCY})(?:(?: ?(?:in )?'?)(?P<short>[kmb]|{_WORDS}|000'?s?))?(?![a-z])"
    rf"|(?<![\d,.])(?<!\d )(?P<word>{_WORDS}|'?000'?s?|(?<=\()[km](?=\))|(?<=in )1[,.]?000s?)(?![a-z\d]))"
)
_FILLER = re.compile(r"\b(?:in|of|amounts?|all|figures|are|expressed|stated|u\.?s\.?|shares|per share|units?)\b|[\W_]")
_SHARES = re.compile(r"(?<!per )(?<!per-)(?<!per common )\bshares?\b")
_STATEMENTS = {
    "cashflow": r"cash ?flows?|^cfs?$|(operating|investing|financing) activities"
    r"|changes? in (operating assets|working)",
    "balance": r"balance ?sheets?|financial (position|condition)|^bs$|^balance$|^(non-?|total )?current (assets|liab)"
    r"|^assets:?$|^liabilities\b",
    "income": r"income statements?|statements? of (consolidated )?(income|operations|earnings)|profit (and|&|or) loss"
    r"|\bp ?(&|n|and) ?l\b|^is$|^pl$|^income$|^operations$",
}


class Units(Struct, frozen=True):
    scale: Decimal | None = None
    share_scale: Decimal | None = None
    currency: str | None = None

    def over(self, other: "Units") -> "Units":
        """These, with `other` for what they leave open."""
        return Units(self.scale or other.scale, self.share_scale or other.share_scale, self.currency or other.currency)


def units_in(text: str) -> Units:
    """From a caption such as "In millions of euros, except shares in thousands and per share amounts"."""
    main, *exceptions = re.split(r"\bexcept\b|[,;] (?:and )?(?=(?:number of )?shares?\b)", text.lower())
    scale, currency = _first_units(main)
    shares = None
    rest = " ".join(exceptions)
    if exception := _SHARES.search(rest):
        shares = _first_units(rest[exception.end() :])[0] or Decimal(1)
    elif _SHARES.search(main) and scale:
        return Units(scale if currency or "amounts" in main else None, scale, currency)
    return Units(scale, shares, currency)


def _first_units(text: str) -> tuple[Decimal | None, str | None]:
    scale = currency = None
    for match in _UNIT.finditer(text):
        word = (match["short"] or match["word"] or (match["prefix"] or "").replace("t", "k")).lstrip(
            "'"
        )  # TEUR is kEUR
        if word and (not match["word"] or _stands_as_scale(text[: match.start()], word, text[match.end() :])):
            scale = scale or Decimal(10) ** POWERS.get(word, 3)
        currency = currency or currency_of(match["currency"] or match["prefixed"] or "")
    return scale, currency


def _stands_as_scale(before: str, word: str, after: str) -> bool:
    """False where a scale word is an ordinary word, as in "Thousand Oaks Bakery" or "Business units"."""
    opens = not before or before.endswith(("(", "in "))
    closes = re.match(rf" ?(?:$|[^a-z ]|of\b|{CURRENCY}(?![a-z]))", after) is not None
    if POWERS.get(word) == 0:
        return opens and closes
    return closes or before.endswith("in ")


def without_units(text: str) -> str:
    return _UNIT.sub(" ", text.lower())


def is_only_units(text: str) -> bool:
    main = text.lower().partition("except")[0]
    return bool(_UNIT.search(main)) and not _FILLER.sub("", without_units(main))


def statement_in(text: str) -> str | None:
    """The one statement that a title or heading names."""
    text = text.lower().replace("_", " ").replace("-", " ").replace("non ", "non")
    named = [statement for statement, pattern in _STATEMENTS.items() if re.search(pattern, text)]
    return named[0] if len(named) == 1 else None
