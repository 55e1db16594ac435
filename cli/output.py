"""Everything that commands print. Text is never read as markup, and control characters never reach the terminal."""

import io
import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TextIO

import msgspec

from ..engine.evaluation.result import Result

# Control characters but for the line feed, overrides of writing direction, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDEST = 120


class Styled(NamedTuple):
    text: str
    code: str


def bold(text: str) -> Styled:
    return Styled(text, "1")


def dim(text: str) -> Styled:
    return Styled(text, "2")


def caution(text: str) -> Styled:
    return Styled(text, "33")


def clean(text: str) -> str:
    return _UNSAFE.sub(lambda match: " " if match[0].isspace() else "?", text)


def one_line(text: str) -> str:
    return clean(text.replace("\n", " "))


def say(*parts: str | Styled, stream: TextIO | None = None) -> None:
    """Print the parts side by side, then a line break. Styles show only on a terminal."""
    target = sys.stdout if stream is None else stream
    colour = _shows_colour(target)
    pieces = (Styled(part, "") if isinstance(part, str) else part for part in parts)
    line = "".join(f"\x1b[{code}m{clean(text)}\x1b[0m" if code and colour else clean(text) for text, code in pieces)
    target.write(f"{line}\n")


def heading(text: str) -> None:
    say("\n", bold(one_line(text)))


def labelled(rows: Iterable[tuple[str, str]], width: int = 0) -> None:
    """Texts beside their labels. On a terminal they wrap; in a pipe each stays on one line, for grep."""
    rows = [(one_line(label), one_line(text)) for label, text in rows]
    width = max([width, *(len(label) for label, _ in rows)])
    for label, text in rows:
        lines = wrapped(text, indent=width + 4)
        say("  ", dim(label.ljust(width) if text else label), "  " * bool(text), f"\n{' ' * (width + 4)}".join(lines))


def wrapped(text: str, indent: int = 0) -> list[str]:
    if not sys.stdout.isatty():
        return [text]
    room = max(min(shutil.get_terminal_size().columns, _WIDEST) - indent, 30)
    return textwrap.wrap(text, room, break_long_words=False, break_on_hyphens=False)


def grid(header: Sequence[str], rows: Iterable[Sequence[str]], left: int = 1) -> None:
    """A plain table. The first `left` columns are aligned left and the others, numbers, right."""
    from ..book.render.text import aligned

    first, *others = aligned([[one_line(cell) for cell in row] for row in (header, *rows)], left)
    say(bold(first))
    for line in others:
        say(line)


def print_result(result: Result) -> None:
    shown = caution if result.value is None else bold
    say(one_line(result.heading), ": ", shown(result.display))
    labelled(result.details())


def print_json(data: object) -> None:
    """Takes structs, dates and decimals too. Escaped to ASCII, so it is the same in every console's encoding."""
    sys.stdout.write(json.dumps(data, indent=2, default=_as_builtins) + "\n")


def print_file(text: str) -> None:
    """For text that is usually redirected to a file, such as CSV: UTF-8 there, whatever the console's encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    sys.stdout.write(clean(text))


def note(text: str) -> None:
    """A remark that is no part of the answer, on standard error."""
    say(one_line(text), stream=sys.stderr)


def warn(text: str) -> None:
    say(caution("warning: "), one_line(text), stream=sys.stderr)


def error(text: str, *, labelled: bool = True) -> None:
    say(Styled("error: " * labelled, "31"), one_line(text), stream=sys.stderr)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int | None], object]]:
    """Yields a function of the work done and the work in all. It draws a bar if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(one_line(label), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def tolerate_any_encoding() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _shows_colour(stream: TextIO) -> bool:
    understood = "WT_SESSION" in os.environ if os.name == "nt" else os.environ.get("TERM") != "dumb"
    return understood and stream.isatty() and not os.environ.get("NO_COLOR")


def _as_builtins(item: object) -> object:
    return os.fspath(item) if isinstance(item, os.PathLike) else msgspec.to_builtins(item)
