"""Everything that commands print. Text is never read as markup, and control characters never reach the terminal."""

import io
import json
import os
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

import msgspec
from msgspec import Struct

from ..book.render.text import aligned
from ..engine.text.printable import printable

if TYPE_CHECKING:
    from ..engine.evaluation.result import Result

_NARROWEST, _WIDEST = 30, 120  # columns of wrapped text


class Styled(Struct, frozen=True):
    text: str
    code: str


def bold(text: str) -> Styled:
    return Styled(text, "1")


def dim(text: str) -> Styled:
    return Styled(text, "2")


def caution(text: str) -> Styled:
    return Styled(text, "33")


def say(*parts: str | Styled, stream: TextIO | None = None) -> None:
    """Print the parts side by side, then a line break. A styled part is one line, styled only on a terminal."""
    target = sys.stdout if stream is None else stream
    colour = _shows_colour(target)
    target.write("".join(_shown(part, colour) for part in parts) + "\n")


def line(text: str) -> None:
    say(printable(text))


def heading(text: str) -> None:
    say("\n", bold(text))


def labelled(rows: Iterable[tuple[str, str]], width: int = 0) -> None:
    """Texts beside their labels. On a terminal they wrap; in a pipe each stays on one line, for grep."""
    rows = [(printable(label), printable(text)) for label, text in rows]
    width = max([width, *(len(label) for label, _ in rows)])
    for label, text in rows:
        lines = wrapped(text, indent=width + 4)
        if text:
            say("  ", dim(label.ljust(width)), "  ", f"\n{' ' * (width + 4)}".join(lines))
        else:
            say("  ", dim(label))


def wrapped(text: str, indent: int = 0) -> list[str]:
    if not sys.stdout.isatty():
        return [text]
    import shutil  # brings the compression libraries

    room = max(min(shutil.get_terminal_size().columns, _WIDEST) - indent, _NARROWEST)
    return textwrap.wrap(text, room, break_long_words=False, break_on_hyphens=False)


def grid(header: Sequence[str], rows: Iterable[Sequence[str]], left: int = 1) -> None:
    """A plain table. The first `left` columns are aligned left and the others, numbers, right."""
    first, *others = aligned([[printable(cell) for cell in row] for row in (header, *rows)], left)
    say(bold(first))
    for other in others:
        say(other)


def print_result(result: "Result") -> None:
    shown = caution if result.value is None else bold
    say(printable(result.heading), ": ", shown(result.display))
    labelled(result.details())


def print_json(data: object) -> None:
    """Takes structs, dates and decimals too. Escaped to ASCII, so it is the same in every console's encoding."""
    sys.stdout.write(json.dumps(data, indent=2, default=_as_builtins) + "\n")


def json_or_text(as_json: bool, data: object, text: object) -> None:
    if as_json:
        print_json(data)
    else:
        say(str(text))


def print_file(text: str) -> None:
    """For text that is usually redirected to a file, such as CSV: UTF-8 there, whatever the console's encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    sys.stdout.write(_printable_lines(text))


def note(text: str) -> None:
    """A remark that is no part of the answer, on standard error."""
    say(printable(text), stream=sys.stderr)


def warn(text: str) -> None:
    say(caution("warning: "), printable(text), stream=sys.stderr)


def error(text: str) -> None:
    say(Styled("error: ", "31"), printable(text), stream=sys.stderr)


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
        task = bar.add_task(printable(label), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def tolerate_any_encoding() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _shown(part: str | Styled, colour: bool) -> str:
    if isinstance(part, str):
        return _printable_lines(part)
    return f"\x1b[{part.code}m{printable(part.text)}\x1b[0m" if colour else printable(part.text)


def _printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def _shows_colour(stream: TextIO) -> bool:
    understood = "WT_SESSION" in os.environ if os.name == "nt" else os.environ.get("TERM") != "dumb"
    return understood and stream.isatty() and not os.environ.get("NO_COLOR")


def _as_builtins(item: object) -> object:
    return os.fspath(item) if isinstance(item, os.PathLike) else msgspec.to_builtins(item)
