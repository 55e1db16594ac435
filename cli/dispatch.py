"""Finds the command that was asked for, loads only that one, and turns every failure into a line and an exit code."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from .. import __version__
from ..engine.core.errors import (
    FormulaError,
    InvalidRecipesError,
    RatiobookError,
    RequestError,
    SourceError,
    did_you_mean,
)
from . import fast_parse, output
from .parameters import Exit, typer_command

COMMANDS = Path(__file__).parent / "commands"
# What a shell reports for a process ended by SIGINT or SIGPIPE.
INTERRUPTED, PIPE_CLOSED = 130, 141
_LEADING_OPTIONS = ("--home", "--recipes")


def run_command(arguments: list[str]) -> int:
    """Returns the exit code."""
    output.tolerate_any_encoding()
    try:
        code = _dispatch(arguments)
        sys.stdout.flush()
        return code
    except InvalidRecipesError as error:
        for problem in error.problems:
            output.note(str(problem))
        return error.exit_code
    except RatiobookError as error:
        for line in str(error).splitlines() if isinstance(error, FormulaError) else [str(error)]:
            output.error(line)
        return error.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return PIPE_CLOSED
    except OSError as error:
        if error.filename is None:
            _discard_output()
        output.error(f"cannot use {error.filename or 'the output'}: {error.strerror or error}")
        return SourceError.exit_code


def command_files() -> dict[str, Path]:
    files = sorted(name for name in os.listdir(COMMANDS) if name.endswith(".py") and name[0] != "_")  # noqa: PTH208
    return {name.removesuffix(".py").rstrip("_").replace("_", "-"): COMMANDS / name for name in files}


def _dispatch(arguments: list[str]) -> int:
    leading: list[str] = []
    while arguments and arguments[0].partition("=")[0] in _LEADING_OPTIONS:
        width = 1 if "=" in arguments[0] else 2
        leading, arguments = leading + arguments[:width], arguments[width:]
    name, *rest = arguments or ["--help"]
    if name == "help":
        name, rest = rest[0] if rest else "--help", ["--help"]
    files = command_files()
    if name == "--version":
        output.say(f"ratiobook {__version__}")
    elif name in ("--help", "-h"):
        from .overview import print_overview

        print_overview(files)
    elif name in files:
        return _invoke(name, files[name].stem, leading + rest)
    else:
        remedy = did_you_mean(name, files) or "`recipe --help` lists the commands, and options go after them"
        raise RequestError(f'"{name[:60]}" is not a command; {remedy}')
    return 0


def _invoke(name: str, module: str, arguments: list[str]) -> int:
    function = import_module(f".commands.{module}", __package__).command
    try:
        if (keywords := fast_parse.bind(function, arguments)) is not None:
            function(**keywords)
        else:
            _through_typer(name, function, arguments)
    except Exit as stop:
        return stop.code
    return 0


def _through_typer(name: str, function: Callable[..., None], arguments: list[str]) -> None:
    import inspect

    import typer

    command = typer_command(name, function, _help_text(inspect.getdoc(function) or ""))
    widths = {flag: _width(option) for option in command.params for flag in option.opts if flag.startswith("-")}
    ordered = _options_first(arguments, widths)
    try:
        with command.make_context(f"recipe {name}", ordered, help_option_names=["-h", "--help"]) as context:
            command.invoke(context)
    except typer.Exit as stop:
        raise Exit(stop.exit_code) from None
    except typer.Abort:
        raise Exit(INTERRUPTED) from None
    except typer.TyperException as error:
        message = error.format_message().rstrip(".")
        raise RequestError(f"{message[:1].lower()}{message[1:]}; see `recipe {name} --help`") from None


def _width(option: Any) -> int:
    """How many values follow the option."""
    return 0 if option.is_flag or option.count else option.nargs


def _options_first(arguments: Sequence[str], widths: Mapping[str, int]) -> list[str]:
    """Puts the other arguments after "--", so that a formula such as "-capex / revenue" is not read as options."""
    options: list[str] = []
    others: list[str] = []
    remaining = iter(arguments)
    for argument in remaining:
        if argument == "--":
            others += remaining
        elif argument in widths or argument.startswith("--") or argument == "-h":
            values = [value for _, value in zip(range(widths.get(argument, 0)), remaining, strict=False)]
            if len(values) < widths.get(argument, 0):
                raise RequestError(f"{argument} needs a value")
            options += [argument, *values]
        else:
            others.append(argument)
    return [*options, "--", *others]


def _help_text(docstring: str) -> str:
    """A paragraph with indented lines, such as examples, keeps its line breaks."""
    paragraphs = docstring.split("\n\n")
    return "\n\n".join(f"\b\n{text}" if "\n " in f"\n{text}" and "\b" not in text else text for text in paragraphs)


def _discard_output() -> None:
    """Python flushes standard output as it exits, and would complain a second time."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
