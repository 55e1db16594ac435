"""What programs can rely on, as lines of text. `python -m support.surface`, run in tests/, records it for a release."""

import inspect
import tempfile
from importlib import import_module
from pathlib import Path

import ratiobook
from ratiobook.cli.dispatch import command_files
from ratiobook.cli.parameters import typer_command
from ratiobook.engine.core.actions import Action
from ratiobook.engine.core.remarks import Wording
from ratiobook.engine.core.values import OriginCode
from ratiobook.servers.assembly import open_toolbox
from ratiobook.sources.settings import SETTINGS

RECORD = Path(__file__).parent.parent / "compatibility" / "surface.txt"

# What the manual imports from below the package, and where the public names were first defined.
PATHS = {
    "book.analysis": "formula why what_if sensitivities solve graph dependents",
    "book.workbook": "workbook_bytes",
    "eval.retrieval": "measure_retrieval",
    "sources.documents.library": "Documents",
    "sources.documents.quoting": "best_excerpt quoted_number",
    "sources.store": "Store",
    "agents.answer": "Answer",
    "agents.asking": "ask",
    "agents.research.supervising": "research",
    "book.book": "Book",
    "book.default": "compute",
    "book.table": "Table",
    "engine.company": "Company",
    "engine.errors": "RatiobookError RequestError SourceError",
    "engine.problems": "FormulaError InvalidRecipesError",
    "engine.result": "Result",
    "engine.values": "Status",
}
SCRIPTS = ("book.reference", "sources.sample.regenerate")


def surface(home):
    """Adding to the product only adds lines, but for a new required argument, whose line starts with "needs"."""
    book = ratiobook.Book(home)
    return sorted({*_python(), *_paths(), *_codes(), *_commands(), *_tools(book), *_names(book)})


def _python():
    for name in ratiobook.__all__:
        item = getattr(ratiobook, name)
        yield f"python {name}"
        if inspect.isfunction(item) or item is ratiobook.Book:
            yield from _parameters(name, item)
        for member, value in vars(item).items() if inspect.isclass(item) else ():
            if not member.startswith("_"):
                yield f"python {name}.{member}"
                yield from _parameters(f"{name}.{member}", value) if inspect.isfunction(value) else ()


def _paths():
    for path, names in PATHS.items():
        for name in names.split():
            item = getattr(import_module(f"ratiobook.{path}"), name)
            yield f"python {path}.{name}"
            if name not in ratiobook.__all__:
                yield from _parameters(f"{path}.{name}", item)
    documents = import_module("ratiobook.sources.documents.library").Documents
    for method in ("search", "text", "transcript", "remove"):
        yield f"python Documents.{method}"
        yield from _parameters(f"Documents.{method}", getattr(documents, method))
    yield from (
        f"script {path}" for path in SCRIPTS if "__main__" in inspect.getsource(import_module(f"ratiobook.{path}"))
    )


def _codes():
    yield from (f"code {kind.code}" for kind in wordings())
    yield from (f"remedy {action}" for action in Action)
    yield from (f"origin {origin}" for origin in OriginCode)


def wordings():
    """Every kind of remark in the product."""
    root = Path(ratiobook.__file__).parent
    for file in product_files():
        if "(Wording)" in file.read_text("utf-8"):
            import_module(
                ".".join(("ratiobook", *file.relative_to(root).with_suffix("").parts)).removesuffix(".__init__")
            )
    own = (group for group in Wording.__subclasses__() if group.__module__.startswith("ratiobook."))
    return [kind for group in own for kind in group.__members__.values()]


def product_files():
    folders = ("engine", "metrics", "sources", "book", "tools", "agents", "servers", "eval", "cli")
    return [file for folder in folders for file in sorted((Path(ratiobook.__file__).parent / folder).rglob("*.py"))]


def _parameters(name, function):
    for position, parameter in enumerate(
        p for p in inspect.signature(function).parameters.values() if p.name != "self"
    ):
        place = f" at {position}" if parameter.kind is parameter.POSITIONAL_OR_KEYWORD else ""
        yield f"python {name}({parameter.name}{place})"
        if parameter.default is parameter.empty and place:
            yield f"needs python {name}({parameter.name})"


def _commands():
    for name, file in command_files().items():
        command = typer_command(name, import_module(f"ratiobook.cli.commands.{file.stem}").command)
        yield f"cli {name}"
        for parameter in command.params:
            yield from (f"cli {name} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
            if parameter.required:
                yield f"needs cli {name} {parameter.opts[0]}"


def _tools(book):
    for tool in open_toolbox(book, "all").listed:
        if tool.name not in book.catalogue.recipes or tool.name == "current_ratio":
            yield f"tool {tool.name}"
            yield from (f"tool {tool.name} takes {field}" for field in tool.input_schema.get("properties", ()))
            yield from (f"needs tool {tool.name} {field}" for field in tool.input_schema.get("required", ()))
            yield from (f"tool {tool.name} gives {field}" for field in tool.output_schema.get("properties", ()))


def _names(book):
    yield from (f"setting {setting.name}" for setting in SETTINGS)
    yield from (f"metric {name} in {metric.unit}" for name, metric in book.catalogue.metrics.items())
    for name, recipe in book.catalogue.recipes.items():
        yield f"recipe {name} in {recipe.unit}"
        yield from (f"recipe {name} has {part}" for part in (*recipe.variants, *recipe.parameters))
    yield from (f"result {field}" for field in book.compute("current_ratio", "AAPL").to_dict(trace=True))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        lines = {*RECORD.read_text(encoding="utf-8").splitlines(), *surface(scratch)}  # the record only grows
    RECORD.write_text("".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8")
