"""What a reader can be told to do. The words for each action belong to the command line and the servers."""

from enum import StrEnum, auto

from .remarks import Remedy, as_data


class Action(StrEnum):
    """Calling a member makes the remedy: `Action.GIVE_PRICE(what="the price")`."""

    # Finding names
    LIST_NAMES = auto()
    LIST_RECIPES = auto()
    SHOW_DEFINITION = auto()
    FIND_LINE = auto()
    FIND_CIK = auto()
    LIST_SETTINGS = auto()
    LIST_TABLE_FILES = auto()
    SHOW_MAPPING = auto()
    # Asking in another way
    USE_TABLE = auto()
    USE_WHAT_IF = auto()
    LET_FLOW = auto()
    CHECK_RECIPES = auto()
    SEE_ASSUMPTIONS = auto()
    GIVE_PRICE = auto()
    GIVE_PRICE_IN_TERMINAL = auto()
    GIVE_SCREEN_TEST = auto()
    CHOOSE_SOURCE = auto()
    ASK_SPREADSHEET = auto()
    ADD_RECIPES = auto()
    SAVE_RESULT = auto()
    SAVE_WITH_TRACE = auto()
    NAME_SAVED_RESULT = auto()
    # Bringing data
    IMPORT_FILINGS = auto()
    IMPORT_PRICES = auto()
    IMPORT_STATEMENTS = auto()
    IMPORT_TRANSCRIPT = auto()
    IMPORT_REPORTS = auto()
    IMPORT_TABLE = auto()
    IMPORT_TABLES = auto()
    IMPORT_WITH_TICKER = auto()
    IMPORT_WITH_COMPANY = auto()
    GIVE_COMPANY = auto()
    RENAME_COMPANY = auto()
    SYNC = auto()
    # Settings and servers
    SET_SETTING = auto()
    SET_CONTACT = auto()
    GO_ONLINE = auto()
    LEAVE_OFFLINE_MODE = auto()
    CHOOSE_PRICE_PROVIDER = auto()
    SEE_PRICE_SETTING = auto()
    TURN_ON_NEWS = auto()
    TURN_ON_PAPERS = auto()
    SERVE_HTTP = auto()
    SERVE_TOOLS = auto()
    CHOOSE_ADDRESS = auto()
    # Evaluation
    MARK_DISPUTED = auto()
    CHECK_QUESTION_FILTER = auto()
    INSTALL_PEERS = auto()

    def __call__(self, **data: object) -> Remedy:
        return Remedy(self.value, as_data(data))
