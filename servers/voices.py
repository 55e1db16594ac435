"""How remedies are put to a server's readers, who have tools or pages in place of commands.

Actions that set up the store, such as importing, keep the terminal's words: there is no other way to do them.
"""

from ..engine.core.actions import Action
from ..engine.core.remarks import Voice

TOOLS_VOICE: Voice = {  # for MCP and REST
    Action.LIST_NAMES: "search_recipes finds the names",
    Action.LIST_RECIPES: "search_recipes shows {what}",
    Action.FIND_LINE: "find_facts searches lines and notes",
    Action.USE_TABLE: "compute_table",
    Action.LET_FLOW: "set the argument flow",
    Action.SEE_ASSUMPTIONS: "compute_ratio lists it for one",
    Action.GIVE_PRICE: "give {what} in the argument price of compute_ratio",
    Action.GIVE_SCREEN_TEST: 'the argument where, such as "roic > 15%", or show, such as ["roic"]',
    Action.CHOOSE_SOURCE: 'set the argument source to "spreadsheet" or "sec"',
}
DESK_VOICE: Voice = {
    Action.LIST_NAMES: "the glossary shows the names",
    Action.LIST_RECIPES: "the glossary shows {what}",
    Action.FIND_LINE: "a company's page shows its statements",
    Action.USE_TABLE: "a company's page",
    Action.SEE_ASSUMPTIONS: "click a number to see it",
    # The desk has no field for a price, so it borrows the terminal's wording with the placeholder left in.
    Action.GIVE_PRICE: str(Action.GIVE_PRICE_IN_TERMINAL(what="{what}")),
    Action.GIVE_SCREEN_TEST: "a test, such as roic > 15%, or a column, such as roic",
    Action.CHOOSE_SOURCE: "give the CIK for the SEC's, and import your own under another name",
}
