"""The MCP server. It speaks every protocol revision that the SDK does, over any of its transports."""

from typing import Any

from anyio import to_thread
from mcp import types
from mcp.server import NotificationOptions, Server, ServerRequestContext
from mcp.server.models import InitializationOptions
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import ListenHandler

from ... import __version__
from ...engine.core.errors import RatiobookError
from ...tools.tool import Tool
from ...tools.toolbox import Toolbox
from ..wording import for_tools
from .changes import Changes
from .resources import Reference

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
        changes, reference = Changes(toolbox), Reference(toolbox.book)
        super().__init__(
            "ratiobook",
            version=__version__,
            title="Ratiobook",
            instructions=INSTRUCTIONS,
            lifespan=changes.watching,
            get_tool_input_schema=lambda name: (tool := toolbox.find(name)) and tool.input_schema,
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            on_list_resources=reference.list_resources,
            on_list_resource_templates=reference.list_templates,
            on_read_resource=reference.read_resource,
            on_list_prompts=reference.list_prompts,
            on_get_prompt=reference.get_prompt,
            on_completion=reference.complete,
            on_subscriptions_listen=ListenHandler(changes.bus),
        )
        self.add_notification_handler("notifications/initialized", types.NotificationParams, changes.remember)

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
        self, _: ServerRequestContext[None], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        try:
            answer = await to_thread.run_sync(self._toolbox.call, call.name, call.arguments, abandon_on_cancel=True)
        except RatiobookError as error:
            return types.CallToolResult(
                content=[types.TextContent(text=for_tools(self._toolbox.correction(error)))], is_error=True
            )
        text, data = for_tools(answer.text), for_tools(answer.data)
        return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=data)


def _described(tool: Tool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.input_schema,
        output_schema=tool.output_schema,
        annotations=_READ_ONLY,
    )
