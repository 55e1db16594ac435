"""The MCP server. It speaks every protocol revision that the SDK does, over any of its transports."""

from typing import Any

from anyio import to_thread
from mcp import types
from mcp.server import NotificationOptions, Server, ServerRequestContext
from mcp.server.models import InitializationOptions
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import ListenHandler

from ... import __version__
from ...engine.core.budget import Budget
from ...engine.core.errors import RatiobookError
from ...engine.core.remarks import speaking
from ...tools.tool import Tool
from ...tools.toolbox import Toolbox
from ..bounds import departure_of, request_budget
from ..voices import TOOLS_VOICE
from .changes import RecipeWatcher
from .resources import Resources

INSTRUCTIONS = """\
Ratiobook computes financial ratios and line items from what companies reported.
Never calculate, estimate or recall a figure yourself, not even a difference between two results. Write the \
calculation as a formula in compute_ratio's name: growth(revenue), cagr(revenue, years=3), prior(net_margin), \
at(net_margin, company="MSFT", period="FY2022"), with + - * / and brackets.
Use compute_table for several figures, search_recipes to find a name, and explain_ratio for the working.
Fiscal years carry each company's own names, so state the period's end date. "latest" is the last fiscal year.
Quote `display`. `value` is exact: money in whole currency units, percentages as fractions.
A status other than ok means that there is no number: give the reason, and never put zero or a guess in its place. \
Pass on assumptions and notes."""

_READ_ONLY = types.ToolAnnotations(read_only_hint=True)


class RatiobookServer(Server[None]):
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        watcher, resources = RecipeWatcher(toolbox), Resources(toolbox.book)
        super().__init__(
            "ratiobook",
            version=__version__,
            title="Ratiobook",
            instructions=INSTRUCTIONS,
            lifespan=watcher.watching,
            get_tool_input_schema=lambda name: (tool := toolbox.find(name)) and tool.input_schema,
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            on_list_resources=resources.list_resources,
            on_list_resource_templates=resources.list_templates,
            on_read_resource=resources.read_resource,
            on_list_prompts=resources.list_prompts,
            on_get_prompt=resources.get_prompt,
            on_completion=resources.complete,
            on_subscriptions_listen=ListenHandler(watcher.bus),
        )
        self.add_notification_handler("notifications/initialized", types.NotificationParams, watcher.remember)

    def create_initialization_options(
        self, notification_options: NotificationOptions | None = None, *rest: Any, **named: Any
    ) -> InitializationOptions:
        """Transports call this with no arguments, and older clients must hear that the lists can change."""
        changing = notification_options or NotificationOptions(tools_changed=True, resources_changed=True)
        return super().create_initialization_options(changing, *rest, **named)

    async def run_stdio(self) -> None:
        async with stdio_server() as (read, write):
            await self.run(read, write, self.create_initialization_options())

    async def _list_tools(self, _: ServerRequestContext[None], __: object) -> types.ListToolsResult:
        def listing() -> list[types.Tool]:
            self._toolbox.refresh()
            return list(map(_described, self._toolbox.listed))

        return types.ListToolsResult(tools=await to_thread.run_sync(listing))

    async def _call_tool(
        self, context: ServerRequestContext[None], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        budget = request_budget(departure := departure_of(context.request))
        try:
            return await to_thread.run_sync(_answer, self._toolbox, call, budget, abandon_on_cancel=True)
        finally:  # a cancelled call leaves its thread at work
            departure.set()


@speaking(TOOLS_VOICE)
def _answer(toolbox: Toolbox, call: types.CallToolRequestParams, budget: Budget) -> types.CallToolResult:
    try:
        answer = toolbox.call(call.name, call.arguments, budget)
    except RatiobookError as error:
        # The code is not structured content, which some clients check against the tool's schema even in an error.
        correction = types.TextContent(text=toolbox.correction(error))
        return types.CallToolResult(content=[correction], is_error=True, _meta={"code": error.code})
    return types.CallToolResult(content=[types.TextContent(text=answer.text)], structured_content=answer.data)


def _described(tool: Tool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.input_schema,
        output_schema=tool.output_schema,
        annotations=_READ_ONLY,
    )
