"""A formula as its author most likely meant it. It is only ever suggested, and never computed in the other's place."""

import re
from collections.abc import Callable
from typing import TypeAlias

# The name of the recipe or metric that some words stand for, if any.
NameFinder: TypeAlias = Callable[[str], str | None]

_QUOTED = r"""("[^"]*"|(?<!\w)'[^']*'|“[^”]*”)"""
_WORD = r"[A-Za-z]\w*(?:'s)?"
_BETWEEN_WORDS = r"( & |[ &/-])"
_LONGEST_NAME = 8  # words
_AMOUNT = r"(?=[-$€£]?[0-9.])"
_YEAR = r"(?:FY ?)?((?:19|20)[0-9]{2})"
_NOT_IN_NAMES = r"(?!(?:and|or|not|per)\b)"

# Habits from spreadsheets, other languages and plain English. They are tried in this order, in any case.
_HABITS = {
    r"^\s*=(?!=)\s*": "",
    r"(?<![\w.,])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])": lambda number: number[0].replace(",", ""),
    r"\b(USD|EUR|GBP) ([0-9.]+(?: (?:thousand|million|billion|trillion))?)": r"\2 \1",
    r" ?\b(?:US )?dollars?\b": " USD",
    r" ?\beuros?\b": " EUR",
    r" ?\bpounds?\b": " GBP",
    r"(?<=[0-9]) ?(?:percent|per cent|pct)\b": "%",
    r"(?<=[0-9] )(?:days?|years?|shares?)\b": lambda unit: unit[0].lower(),
    r"\b(\w+) (?:is )?between ([^,()]+?) and ": r"\1 >= \2 and \1 <= ",
    r"=>|\b(?:(?:is|of) )?(?:at least|no less than|greater than or equal to)\b": ">=",
    r"=<|\b(?:(?:is|of) )?(?:at most|no more than|less than or equal to)\b": "<=",
    rf"\b(?:is )?(?:(?:greater|more|higher) than|above|exceeds|over(?= {_AMOUNT}))\b": ">",
    r"\b(?:is )?(?:(?:less|lower) than|below|under)\b": "<",
    r"\bis (positive|negative)\b": lambda sign: "> 0" if sign[1].lower() == "positive" else "< 0",
    r"<>|≠": "!=",
    r"(?<=[\w%)] )(?:divided by|over)\b": "/",
    r"(?<=[\w%)\]] )(?:multiplied by|times|x)(?= [\w(])": "*",
    r"(?<=[\w%)] )(?:minus|less)\b": "-",
    r"(?<=[\w%)] )plus\b": "+",
    r"(?<=[A-Za-z])&(?=[A-Za-z]\b)": "_and_",
    r" ?&&? ?": " and ",
    r" ?\|\|? ?": " or ",
    r"!(?!=) ?": "not ",
    r"\b(?:and|or|not)\b": lambda word: word[0].lower(),
    rf"\b({_NOT_IN_NAMES}[a-z]\w*)(?: (?:in )?{_YEAR}\b| ?\[{_YEAR}\])": lambda read: (
        f'at({read[1]}, period="FY{read[2] or read[3]}")'
    ),
    r"[\[{]": "(",
    r"[\]}]": ")",
    r";": ",",
    r"(?<=\))(?=\()|(?<![\w.])([0-9.]+)(?=\()": r"\1 * ",
    # What is left of a name in several words. The words of an amount, as in "2 billion USD", follow a digit.
    rf"(?<![0-9] )\b{_NOT_IN_NAMES}[a-z]\w*(?<!llion)(?: {_NOT_IN_NAMES}[a-z]\w*)+": lambda name: (
        name[0].lower().replace(" ", "_")
    ),
}


def repaired(formula: str, find_name: NameFinder | None = None) -> str:
    """Text in quotation marks is left as it is. The caller must check that the result is a formula."""
    parts = re.split(_QUOTED, formula.strip())
    parts[::2] = (_without_habits(_with_names(part, find_name) if find_name else part) for part in parts[::2])
    text = "".join(parts)
    # "margin = a / b" gives a name to a formula. With a name that is known, it is a test.
    if (named := re.match(r"(\w+) *=(?!=) *", text)) and find_name and not find_name(named[1]):
        return text[named.end() :]
    return text if "(" in text else text.replace(", ", " and ")


def suggestion(meant: str) -> str:
    return f"did you mean {meant} ?" if '"' in meant else f'did you mean "{meant}"?'


def _without_habits(text: str) -> str:
    for habit, meant in _HABITS.items():
        text = re.sub(habit, meant, text, flags=re.IGNORECASE)
    return text


def _with_names(text: str, find_name: NameFinder) -> str:
    """Titles and aliases, such as "return on equity", "R&D" and "P/E", become names. The longest is taken first."""

    def name_in(pieces: list[str]) -> str | None:
        """Words alternate with what stands between them. "debt/equity" is already a formula, and stays one."""
        is_formula = " " not in pieces[1::2] and all(map(find_name, pieces[::2]))
        return None if is_formula or len(pieces) == 1 else find_name("".join(pieces))

    def replaced(run: re.Match[str]) -> str:
        pieces, written = re.split(_BETWEEN_WORDS, run[0]), []
        while pieces:
            ends = range(min(len(pieces), 2 * _LONGEST_NAME - 1), 0, -2)
            end, name = next(((end, name) for end in ends if (name := name_in(pieces[:end]))), (1, pieces[0]))
            written += [name, *pieces[end : end + 1]]
            del pieces[: end + 1]
        return "".join(written)

    return re.sub(rf"\b{_WORD}(?:{_BETWEEN_WORDS}{_WORD})+", replaced, text)
