"""What an MCP host offers its user to pick from: recipes as resources, a prompt, and completion for both."""

from urllib.parse import unquote

from anyio import to_thread
from mcp import MCPError, types

from ...book.book import Book
from ...engine.compiler.search import search
from ...engine.core.errors import RatiobookError
from ...engine.core.remarks import speaking
from ...tools.definitions import definition_text
from ..voices import TOOLS_VOICE

SCHEME = "recipe://"
MAX_COMPLETIONS = 100  # the protocol's limit
_TEXT = "text/plain"
_TEMPLATE = types.ResourceTemplate(
    name="recipe",
    uri_template=f"{SCHEME}{{name}}",
    description="The definition of a recipe or metric: its formula, variants and parameters.",
    mime_type=_TEXT,
)
_REVIEW = types.Prompt(
    name="review",
    description="Review one family of a company's ratios over three years.",
    arguments=[
        types.PromptArgument(name="company", description="Ticker, name or CIK", required=True),
        types.PromptArgument(name="family", description="Such as liquidity or returns", required=True),
    ],
)


class Resources:
    def __init__(self, book: Book) -> None:
        self._book = book

    async def list_resources(self, *_: object) -> types.ListResourcesResult:
        resources = [
            types.Resource(name=name, uri=SCHEME + name, title=recipe.title, mime_type=_TEXT)
            for name, recipe in sorted(self._book.catalogue.recipes.items())
        ]
        return types.ListResourcesResult(resources=resources)

    async def list_templates(self, *_: object) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=[_TEMPLATE])

    async def read_resource(self, _: object, asked: types.ReadResourceRequestParams) -> types.ReadResourceResult:
        if not asked.uri.startswith(SCHEME):
            raise MCPError(types.INVALID_PARAMS, f"there is no such resource; addresses look like {SCHEME}roic")
        try:
            item = self._book.catalogue.get(unquote(asked.uri.removeprefix(SCHEME)).rstrip("/"))
        except RatiobookError as error:
            with speaking(TOOLS_VOICE):
                raise MCPError(types.INVALID_PARAMS, str(error), {"code": error.code}) from None
        contents = types.TextResourceContents(uri=asked.uri, mime_type=_TEXT, text=definition_text(item))
        return types.ReadResourceResult(contents=[contents])

    async def list_prompts(self, *_: object) -> types.ListPromptsResult:
        return types.ListPromptsResult(prompts=[_REVIEW])

    async def get_prompt(self, _: object, asked: types.GetPromptRequestParams) -> types.GetPromptResult:
        company, family = ((asked.arguments or {}).get(name) for name in ("company", "family"))
        if asked.name != _REVIEW.name or not (company and family):
            raise MCPError(types.INVALID_PARAMS, f'the only prompt is "{_REVIEW.name}"; give it a company and a family')
        text = (
            f"Review the {family} ratios of {company}. Get them from compute_table for FY-2..FY0, use explain_ratio on "
            "those that moved most, and say what changed. Quote only figures that the tools gave, with their periods."
        )
        return types.GetPromptResult(messages=[types.PromptMessage(role="user", content=types.TextContent(text=text))])

    async def complete(self, _: object, asked: types.CompleteRequestParams) -> types.CompleteResult:
        values = await to_thread.run_sync(self._completions, asked.argument.name, asked.argument.value)
        shown = values[:MAX_COMPLETIONS]
        completion = types.Completion(values=shown, total=len(values), has_more=len(values) > len(shown))
        return types.CompleteResult(completion=completion)

    def _completions(self, argument: str, typed: str) -> list[str]:
        catalogue, start = self._book.catalogue, typed.strip().lower()
        if argument == "name":
            names = [*sorted(catalogue.recipes), *sorted(catalogue.metrics)]
            begun = [name for name in names if name.startswith(start)]
            return begun or [match.item.name for match in search(catalogue, typed)]
        if argument == "family":
            return [family for family in catalogue.families if family.startswith(start)]
        if argument == "company":
            try:
                return [company.ticker or company.key for company in self._book.search_companies(typed)]
            except RatiobookError:  # nothing typed yet, or the ticker list cannot be fetched
                return []
        return []
