"""`recipe validate`."""

from pathlib import Path
from typing import Annotated

from ...engine.core.errors import RequestError
from .. import options, output
from ..parameters import Argument, Exit


def command(
    paths: Annotated[
        list[Path] | None, Argument(metavar="PATH", help="Files or folders. None: the whole catalogue.")
    ] = None,
    as_json: options.Json = False,
    recipes: options.Recipes = None,
    home: options.Home = None,
) -> None:
    """Check recipes, metrics, adjustments and scenarios, and run the examples.

    Reports every problem, with its file, line, column and remedy, and exits with 1 if there is any. The files may
    use the built-in recipes and those given by --recipes. Adjustments are tried on the companies' figures.

    Examples:
      recipe validate
      recipe validate my-recipes
      recipe validate draft.yaml --recipes my-recipes --json
    """
    checked = options.open_book(home, recipes).validate(paths or ())
    if not checked.files:
        raise RequestError(f"there is no .yaml or .yml file in {', '.join(map(str, paths or ()))}")
    if as_json:
        problems = [problem.to_dict() for problem in checked.problems]
        output.print_json({"valid": not problems, "files": checked.files, "problems": problems})
    else:
        for problem in checked.problems:
            output.line(str(problem))
        output.say(f"{_counted(checked.files, 'file')} checked: {_counted(len(checked.problems), 'problem')}")
    raise Exit(1 if checked.problems else 0)


def _counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"
