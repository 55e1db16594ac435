"""`recipe config`."""

import os
from pathlib import Path
from typing import Annotated

from ...engine.core.actions import Action
from ...engine.core.errors import RequestError, did_you_mean
from ...sources.registry import SOURCES
from ...sources.settings import Listed, Settings
from .. import options, output
from ..parameters import Argument, Exit, Option

# Accepted before the name, since people are used to tools that need one.
_VERBS = ("set", "get", "unset", "list")


def command(
    words: Annotated[
        list[str] | None, Argument(metavar="NAME [VALUE]", help="A setting to show, or to save with a value.")
    ] = None,
    unset: Annotated[bool, Option("--unset", help="Remove the saved value.")] = False,
    as_json: options.Json = False,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Show or change settings.

    A variable such as RATIOBOOK_CONTACT wins over the saved value. Secrets are never shown.

    Examples:
      recipe config
      recipe config contact "Your Name you@example.com"
      recipe config recipes my-recipes
      recipe config contact --unset
    """
    settings, words = Settings(home, recipes=recipes or None), list(words or ())
    verb = words.pop(0) if words and words[0] in _VERBS else None
    unset = unset or verb == "unset"
    if len(words) == 1 and "=" in words[0]:
        words = words[0].split("=", 1)
    if (unset or verb == "get") and len(words) != 1:
        raise RequestError("name one setting, and give no value")
    if verb == "set" and len(words) < 2:
        raise RequestError("give a setting and its value, as in `recipe config offline 1`")
    if not words:
        _print_all(settings, as_json)
        return
    name = _listed(settings, words[0]).name
    changing = unset or len(words) > 1
    if unset:
        settings.unset(name)
    elif changing:
        settings.set(name, _checked(name, " ".join(words[1:])))
    row = _listed(settings, name)
    if changing and row.origin == "environment":
        output.warn(f"RATIOBOOK_{name.upper()} is set, and wins over the saved value")
    if as_json:
        output.print_json(row)
    elif changing:
        output.say(f"{name} is not set" if row.value is None else f"{name} = {row.value}")
    elif row.value is None:
        output.note(f"{name} is not set")
        raise Exit(1)
    else:
        output.say(row.value)


def _listed(settings: Settings, written: str) -> Listed:
    rows = {row.name: row for row in settings.listing()}
    name = written.lower().replace("-", "_").removeprefix("ratiobook_")
    if name not in rows:
        remedy = did_you_mean(name, rows) or Action.LIST_SETTINGS()
        raise RequestError(f'no setting is called "{written[:60]}"', remedy)
    return rows[name]


def _checked(name: str, value: str) -> str:
    """A wrong source or folder would break every later command. Folders are saved as absolute paths."""
    if name == "source" and value not in SOURCES:
        raise RequestError(f'no source is called "{value[:60]}"; choose from {", ".join(SOURCES)}')
    if name != "recipes":
        return value
    folders = [Path(part).expanduser().absolute() for part in value.split(os.pathsep) if part]
    for folder in folders:
        if not folder.exists():
            raise RequestError(f"there is no folder {folder}; `recipe new NAME FOLDER` starts one")
    return os.pathsep.join(map(str, folders))


def _print_all(settings: Settings, as_json: bool) -> None:
    if as_json:
        output.print_json(settings.listing())
        return
    output.say(f"Store: {settings.home}\n")
    rows: list[tuple[str, str]] = []
    for row in settings.listing():
        rows += [(row.name, "not set" if row.value is None else f"{row.value}  ({row.origin})"), ("", row.description)]
    output.labelled(rows)
