"""How a command declares its arguments and options, and its exit code.

These stand in for typer's own, so that a plain command line runs without loading typer, which is a fifth of start-up.
"""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, get_args, get_origin

if TYPE_CHECKING:
    from typer._click.core import Command


class Exit(Exception):
    """Ends a command that has printed its answer."""

    def __init__(self, code: int) -> None:
        self.code = code


class Argument:
    def __init__(self, **settings: Any) -> None:
        """`settings` are those of `typer.Argument`."""
        self.settings = settings


class Option:
    def __init__(self, *flags: str, **settings: Any) -> None:
        """`settings` are those of `typer.Option`."""
        self.flags, self.settings = flags, settings


def typer_command(name: str, function: Callable[..., None], help_text: str | None = None) -> "Command":
    """The command as typer's parser takes it."""
    import inspect

    import typer

    def translated(annotation: Any) -> Any:
        if get_origin(annotation) is not Annotated:
            return annotation
        written, declared = get_args(annotation)
        if isinstance(declared, Option):
            return Annotated[written, typer.Option(*declared.flags, **declared.settings)]
        return Annotated[written, typer.Argument(**declared.settings)]

    @wraps(function, assigned=("__name__", "__doc__"))
    def command(**keywords: Any) -> None:
        function(**keywords)

    signature = inspect.signature(function)
    parameters = [each.replace(annotation=translated(each.annotation)) for each in signature.parameters.values()]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    vars(command)["__signature__"] = signature.replace(parameters=parameters)
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, help=help_text)(command)
    return typer.main.get_command(app)
