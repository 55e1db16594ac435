"""How remedies are put to a server's readers, who have tools or pages in place of commands.

Only the user can set up the store, as by importing. A model is told to ask them, and the desk names the command.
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
    Action.ASK_SPREADSHEET: 'set the argument source to "spreadsheet"',
    Action.SHOW_DEFINITION: 'explain_ratio with name="{name}"',
    Action.FIND_CIK: "find_company gives it",
    Action.LIST_TABLE_FILES: "list_tables shows the files",
    Action.SHOW_MAPPING: "get_income_statement and the like show the lines of {company}",
    Action.USE_WHAT_IF: "the argument set of compute_ratio gives what-if figures",
    Action.CHECK_RECIPES: "the user can validate the recipe files to see {what}",
    Action.ADD_RECIPES: "ask the user to give the server that folder",
    Action.IMPORT_FILINGS: "ask the user to import {what}",
    Action.IMPORT_PRICES: "ask the user to import {what}",
    Action.IMPORT_STATEMENTS: "ask the user to import its statements",
    Action.IMPORT_TRANSCRIPT: "ask the user to import it",
    Action.IMPORT_REPORTS: "ask the user to import reports",
    Action.IMPORT_TABLE: "ask the user to import the file",
    Action.IMPORT_TABLES: "ask the user to import the files",
    Action.SYNC: "ask the user to fetch {what} from the SEC",
    Action.SET_SETTING: "ask the user to set {name} in Ratiobook's settings",
    Action.SET_CONTACT: "set a contact address",
    Action.GO_ONLINE: "ask the user to leave offline mode",
    Action.LEAVE_OFFLINE_MODE: "leave offline mode",
    Action.CHOOSE_PRICE_PROVIDER: "ask the user to choose a price provider",
    Action.SEE_PRICE_SETTING: "the user's setting prices",
    Action.TURN_ON_NEWS: "the setting news, which only the user can change",
    Action.TURN_ON_PAPERS: "the setting papers, which only the user can change",
    Action.SERVE_TOOLS: "ask the user to start the server with the tool set {name}",
}
DESK_VOICE: Voice = {
    Action.LIST_NAMES: "the glossary shows the names",
    Action.LIST_RECIPES: "the glossary shows {what}",
    Action.FIND_LINE: "a company's page shows its statements",
    Action.USE_TABLE: "a company's page",
    Action.SEE_ASSUMPTIONS: "click a number to see it",
    Action.GIVE_PRICE: 'give {what} under "Your price" on the page of a company or a comparison',
    Action.GIVE_SCREEN_TEST: "a test, such as roic > 15%, or a column, such as roic",
    Action.CHOOSE_SOURCE: "give the CIK for the SEC's, and import your own under another name",
}
