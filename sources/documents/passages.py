"""A page as sentences and table rows, and those gathered into passages."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from msgspec import Struct

PASSAGE_LENGTH = 900  # characters: about what the embedding model reads
_LONGEST_LABEL = 90
_HEADER_LINES = 12
_LABEL_LINES = 3
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_FIGURE = re.compile(r"[$€£(−-]*\d[\d,.]*(?<![,.])[)%]*|[—–-]%?")
_SENTENCE_END = re.compile(
    r"(?<=[.?!])(?<!\b[A-Za-z]\.)(?<!\b(?:Mr|Ms|No|Co|vs)\.)(?<!\bInc\.)(?<!\bCorp\.) (?![a-z])|(?<= \.) "
)


class TextUnit(Struct, frozen=True):
    """A sentence, or a table row with the lines that explain it."""

    text: str
    header: tuple[str, ...] | None = None  # None for a sentence
    section: tuple[str, ...] = ()  # the nearest lines above the row that hold no figures

    def __str__(self) -> str:
        return "\n".join((*(self.header or ()), *self.section, self.text))


def table_row(cells: Sequence[str]) -> str:
    return " | ".join(" ".join(cell.split()) for cell in cells)


def units(text: str) -> Iterator[TextUnit]:
    lines = text.split("\n")
    waiting: list[str] = []
    header: tuple[str, ...] | None = None
    section: tuple[str, ...] = ()
    for line, is_row in zip(lines, _rows(lines), strict=True):
        if not is_row:
            waiting.append(line)
            continue
        if header is None or _ends_table(waiting, line):
            prose, header, section = _split_header(waiting)
            yield from _sentences(prose)
        elif any(waiting):
            section = tuple(filter(None, waiting))
        waiting = []
        yield TextUnit(line, header, section)
        if line.lower().startswith("total"):
            section = ()
    yield from _sentences(waiting)


def passages(page: str) -> list[str]:
    """No row is cut, and a table that runs on into another passage takes its header along."""
    found: list[str] = []
    last: TextUnit | None = None
    for unit in units(page):
        if last is None or unit.header is None:
            follows_prose = last is not None and last.header is None
            addition = (" " if follows_prose else "\n\n") + unit.text
        elif unit.header != last.header:
            addition = f"\n\n{unit}"
        else:
            addition = "\n".join(("", *(unit.section if unit.section != last.section else ()), unit.text))
        if found and len(found[-1]) + len(addition) <= PASSAGE_LENGTH + len("".join(unit.header or ())):
            found[-1] += addition
        else:
            found.append(str(unit))
        last = unit
    return found


def _rows(lines: list[str]) -> list[bool]:
    """Which lines are rows of figures. One figure at the end of a line may be a wrapped sentence, unless it repeats."""
    counts = [0, *map(_figures, lines), 0]
    return [counts[n] > 1 or bool(counts[n] and (counts[n - 1] or counts[n + 1])) for n in range(1, len(lines) + 1)]


def _figures(line: str) -> int:
    """How many figures end the line, years aside. One in a table's cell counts twice, since it alone makes a row."""
    if len(line) > PASSAGE_LENGTH:
        return 0
    if "|" in line:
        cells = (re.sub(r"\[.{0,9}\]|\s|[mb]illion|x$", "", cell) for cell in line.split("|")[1:])
        return 2 * sum(bool(_FIGURE.fullmatch(cell)) and not _YEAR.fullmatch(cell) for cell in cells)
    count = 0
    for word in reversed(line.split()):
        if word in ("$", "€", "£", "%", ")", "(", ")%"):
            continue
        if not _FIGURE.fullmatch(word):
            break
        count += not _YEAR.fullmatch(word)
    return 0 if line.isdecimal() else count


def _ends_table(between: list[str], row: str) -> bool:
    """Whether the lines between two rows are more than a section's label, so that `row` starts another table."""
    labels = list(filter(None, between))
    return (
        len(labels) > _LABEL_LINES
        or ("|" in row and len(labels) < len(between))
        or any(map(_ends_sentence, labels))
        or any(_YEAR.search(line) and ("|" in line or len(line) <= _LONGEST_LABEL) for line in labels)
    )


def _ends_sentence(line: str) -> bool:
    return line.endswith(".") and not re.search(r"\b(?:inc|corp|co|ltd)\.$", line[-6:], re.I)


def _split_header(lines: list[str]) -> tuple[list[str], tuple[str, ...], tuple[str, ...]]:
    """The lines before a table's first row, as prose, header and the first section's label."""
    lines = [line for line in lines if line]
    start = len(lines)
    while start and len(lines) - start < _HEADER_LINES and not _is_prose(lines[start - 1]):
        start -= 1
    header = lines[start:]
    # What follows the column headings names the first section only, and must not be repeated over later ones.
    dated = [
        n for n, line in enumerate(header, 1) if _YEAR.search(line) or "|" in line or " in " in f" {line[1:]}".lower()
    ]
    end = max(dated, default=len(header))
    return lines[:start], tuple(header[:end]), tuple(header[end:])


def _is_prose(line: str) -> bool:
    introduces = "|" in line or (line.endswith(":") and len(line) <= 3 * _LONGEST_LABEL)
    return _ends_sentence(line) or len(line) > (PASSAGE_LENGTH if introduces else _LONGEST_LABEL)


def _sentences(lines: list[str]) -> Iterator[TextUnit]:
    for paragraph in "\n".join(lines).split("\n\n"):
        for sentence in _SENTENCE_END.split(" ".join(paragraph.split())):
            if len(sentence) > PASSAGE_LENGTH:
                yield from map(TextUnit, textwrap.wrap(sentence, PASSAGE_LENGTH, break_on_hyphens=False))
            elif sentence:
                yield TextUnit(sentence)
