"""From a question's text to its terms: what each run of words is, before the grammar says how they go together."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from itertools import pairwise
from string import ascii_lowercase

from ...engine.text.amounts import SCALE, SCALE_WORDS
from ...engine.text.stems import singular
from .companies import Directory, is_stored, mention_at, settle_companies
from .meaning import StatedNumber
from .measures import Lexicon
from .patterns import Term, Terms
from .periods import find_periods
from .words import Phrase, phrase, tokenise

_IN_WORDS = {"zero": "0", "half": "50%", "a doubling": "100%", "a tripling": "200%"}
_NUMBER = re.compile(
    r"(?ai)(?<![\w.])(?<![0-9],)(?P<minus>-|negative )?(?P<money>\$ ?|USD ?)?"
    rf"(?P<size>[0-9]+(?:,[0-9]{{3}})*(?:\.[0-9]+)?|(?:{'|'.join(_IN_WORDS)})(?! ?(?:{SCALE})\b))"
    r"(?:(?P<points> ?(?:percentage |% ?)?(?:points?|pts?|pp))|"
    r"(?P<basis> ?(?:basis points?|bps?))|(?P<percent> ?(?:%|percent|per cent|pct))|x| days?|"
    rf" times(?! \w)| ?(?P<scale>{SCALE}))?(?P<dollars> dollars| USD)?(?!\w|[.,][0-9])"
)
_LONGEST_PHRASE = 14  # tokens
_SHORTEST_MENDED = 6  # letters; a slip in a shorter word is as likely to be another word
# Words whose neighbours give them another sense. The first of these patterns see the filler, and the others do not.
_AMID_FILLER = {
    "[where] DOES COMPANY MEASURE land|stand|sit": "WHAT",  # no question of place
    "EDGE|COMMA|STOP [need|want]": "FILLER",
    "THAN [what]": "FILLER",
    "[nyse|nasdaq] !STOP|COMPANY": "WORD",  # it picks companies, and points to no ticker
    "DOES COMPANY [end|ended|finish|finished|hold|held] FILLER? MEASURE": "WORD",  # "did it end its buybacks"
    "repay|repaid|off [its|their]": "WORD",  # this may be all of it
    "a up|down [year]": "WORD",
    "[MOST|LEAST] bank's|company's|firm's|insurer's": "WORD",  # "the biggest bank's ROE" ranks by size
    "THAN FILLER? [total] for|of": "SUM",
    "QUALIFIER [all]": "WORD",  # "repay all its debt"
    "[become|became] SUBJECT|POSITIVE|NEGATIVE": "WORD",  # this asks about the year before too
    "a|an MEASURE? MOVEMENT [above|below|under]": "WORD",  # "a drop above $5 billion" is no level
    "a|new [record]": "WORD",
    "[record] MEASURE|SUBJECT|QUALIFIER|NAME": "WORD",  # "record revenue"
    "MENTION|PREPOSITION DOES? [ASIDE]": "WORD",  # "did sales do well" is not "well, did sales..."
    "best|worst|strongest|weakest [year]": "WHICH",
}
_IN_CONTEXT = {
    "RISE|FALL [on] PERIOD": "AGAINST",  # "up on 2022"
    "[OVER] NUMBER": "MORE",
    "[WHAT] PERCENT|POINTS": "HOW_MUCH",
    "AND DOES? [MOVEMENT]": "WORD",  # "and did it grow" is a second question
    "EDGE [TO] WHAT|HOW_MUCH": "WORD",  # these two ask for the level that was reached
    "[high] DOES COMPANY MEASURE MOVEMENT": "WORD",
    "[minimum] LINK? NUMBER": "AT_LEAST",
    "[maximum|max] LINK? NUMBER": "AT_MOST",
    "MEASURE of [MOST|LEAST|larger|bigger|smaller]": "WORD",  # "the margin of the larger" ranks by size
    "[owe|owed|pay|paid] COMPANY": "WORD",  # what one company owes another is not reported
    "PERIOD [IN_MONEY]": "WORD",  # "in 2020 dollars" is not "in dollars"
    "[DEGREE] by COMPANY": "WORD",  # "surpassed by Apple" has its sides the other way round
    "[QUALIFIER] TO|FROM COMPANY": "WORD",  # what is "paid to Apple" is not what Apple paid
    # What stands where a company's name would is that of a company that is not stored.
    "COMPANY AND|OR|VERSUS [WORD]": "STRANGER",
    "[WORD] AND|OR|VERSUS COMPANY": "STRANGER",
    "[NAME] JOINER COMPANY|STRANGER": "STRANGER",
    "COMPANY|STRANGER JOINER [NAME]": "STRANGER",
    "VERSUS|DOES [NAME]": "STRANGER",
    "!EDGE [NAME] DOES": "STRANGER",
}


def read_terms(text: str, lexicon: Lexicon, directory: Directory, today: date) -> tuple[Terms, list[str]]:
    """The terms without filler, and remarks on how words were taken."""
    known = {word for each in lexicon for word in each}
    mended = {word: meant for word in re.findall(r"\w+", text) for meant in _meant(word, known, directory)}
    text = re.sub(r"\w+", lambda word: mended.get(word[0], word[0]), text)
    settle_companies(terms := scan(text, lexicon, today, directory))
    for first, second in reversed(list(terms.runs("UNKNOWN UNKNOWN"))):
        if first.sense == second.sense and second.start - first.end <= 1:
            first.end, first.text = second.end, text[first.start : second.end]
            terms.drop(second)
    for pattern, sense in _AMID_FILLER.items():
        terms.retag(pattern, sense)
    terms = Terms(_without_scenes(terms)).of("!FILLER|ASIDE|SOURCE|SCENE")
    _share_heads(terms, lexicon)
    for pattern, sense in _IN_CONTEXT.items():
        terms.retag(pattern, sense)
    for name in terms.of("NAME"):
        if name.text.endswith("'s") or (name is not terms[0] and not terms.of("COMPANY")):
            name.sense = "STRANGER"
    return terms, [f'"{word}" was taken as "{meant}"' for word, meant in mended.items()]


def scan(text: str, lexicon: Lexicon, today: date | None = None, directory: Directory | None = None) -> Terms:
    """Each term is a period, the longest phrase, number or company at its place, or else one unknown word."""
    periods, text = find_periods(text, today) if today else ([], text)
    terms, tokens = Terms(), tokenise(text)
    numbers = {at: match for match in _NUMBER.finditer(text) for at in range(*match.span())}
    for at, token in enumerate(tokens):
        if token.text == "#" or (terms and token.start < terms[-1].end):
            continue
        start, end, value = token.start, token.end, None
        sense = "FILLER" if not re.match(r"[\w=^€£¥]", token.text) else "WORD" if token.text.islower() else "NAME"
        for count, last in enumerate(tokens[at : at + _LONGEST_PHRASE], 1):
            # "Inventory to equity ratio" has no equity ratio in it.
            divides = sense == "MEASURE" and last.text.lower() == "ratio" and at and tokens[at - 1].text in ("to", "/")
            if (words := phrase(tokens[at : at + count])) in lexicon and not divides:
                end, (sense, value) = last.end, lexicon[words]
        if start in numbers and sense not in ("MEASURE", "SOURCE", "CONDITION"):
            (start, end), sense, value = numbers[start].span(), "NUMBER", _amount(numbers[start])
        word = Term(sense, start, end, text[start:end], value)
        terms.append(mention_at(text, tokens[at:], word, directory) if directory else word)
    return Terms(sorted(periods + terms, key=lambda term: term.start))


def _amount(match: re.Match[str]) -> StatedNumber:
    digits = _IN_WORDS.get(match["size"].lower(), match["size"].replace(",", ""))
    size = Decimal(digits.rstrip("%")) * (-1 if match["minus"] else 1)
    if match["basis"] or match["points"] or match["percent"] or "%" in digits:
        unit = "points" if match["basis"] or match["points"] else "percent"
        return StatedNumber(size.scaleb(-4 if match["basis"] else -2), unit, match[0])
    size = size.scaleb(SCALE_WORDS[match["scale"].lower()]) if match["scale"] else size
    return StatedNumber(size, "money" if match["money"] or match["dollars"] else "plain", match[0])


def _meant(typed: str, known: set[str], directory: Directory) -> Iterator[str]:
    """The known words of which it has dropped, doubled or swapped a letter. A wrong letter is often another word."""
    if typed.isupper() or known.issuperset(phrase(typed)) or typed.lower() in directory or typed.upper() in directory:
        return
    for head, tail in ((typed[:at].lower(), typed[at:].lower()) for at in range(1, len(typed))):
        swapped, single = head + tail[1::-1] + tail[2:], head + tail.removeprefix(head[-1])
        for word in (swapped, single, *(head + letter + tail for letter in ascii_lowercase)):
            if len(word) >= _SHORTEST_MENDED and singular(word) in known:
                yield word
            elif len(word) >= _SHORTEST_MENDED - 1 and any(is_stored(each) for _, each in directory.get(word, ())):
                yield word.title()


def _without_scenes(terms: Terms) -> Iterator[Term]:
    """A clause such as "you are an equity analyst" or "I'm writing a memo" keeps only what could bear on a figure."""
    ends = {*terms.of("STOP"), *terms.of("[COMMA] ASKING|DOES|FILLER"), *terms.of("[for] my|our"), *terms[-1:]}
    cuts = [0, *(at for at, term in enumerate(terms, 1) if term in ends)]
    for clause in (Terms(terms[start:end]) for start, end in pairwise(cuts)):
        if clause.of("MEASURE|SUBJECT") and clause.of("COMPANY|WHAT|WHICH"):
            clause.retag("my|our|analyst|analysts", "WORD")  # "our revenue", "according to analysts"
        elif clause.of("SCENE|SOURCE"):
            clause.drop(*clause.of("[MEASURE|INDUSTRY] !SCENE? SCENE"))  # part of a title, as in "equity analyst"
            clause.retag("QUARTERLY|AVERAGE|GROWTH|CAGR", "CONDITION")
            clause.retag("PREPOSITION [NAME]", "CONDITION")  # "we look only at Europe"
            for term in clause.of("COMPANY|PERIOD"):  # "from the 2024 10-K, what was it in 2023"
                elsewhere = [each.value for each in terms.of(term.sense) if each not in clause]
                term.sense = "CONDITION" if elsewhere and term.value not in elsewhere else term.sense
            kept = clause.of("MENTION|CONDITION|PER_SHARE|PERCENT|IN_MONEY|NUMBER|INDUSTRY")
            clause[:] = [term for term in clause if term in kept or (term.is_("QUALIFIER") and term.value.gives)]
        yield from clause


def _share_heads(terms: Terms, lexicon: Lexicon) -> None:
    """In "gross, operating and net margins" the first two words borrow the last."""
    head: Phrase = ()
    for term in reversed(terms.of("!JOINER")):
        sense, measure = lexicon.get(phrase(term.text) + head, (None, None))
        if head and sense == "MEASURE" and term.is_("UNKNOWN|QUALIFIER"):
            term.sense, term.value = sense, measure
        else:
            head = phrase(term.text)[1:] if term in terms.of("JOINER [MEASURE]") else ()
