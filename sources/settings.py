"""What the user can set. An override wins over RATIOBOOK_<NAME>, which wins over the file, then the default."""

import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import msgspec

from ..engine.core.actions import Action
from ..engine.core.errors import RequestError, SourceError, did_you_mean
from ..engine.core.remarks import Remedy, Said, phrase
from .store.atomic import locked, write_file

MASK = "********"
_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
_SCHEMES = ("https://", "http://")
_TOKEN_USE = phrase("What callers of {serve} must present. Needed off loopback.", serve=Action.SERVE_HTTP())

Origin = Literal["override", "environment", "file", "default"]


class SettingFormat(msgspec.Struct, frozen=True):
    description: str
    accepts: Callable[[str], bool]


def _is_amount(text: str) -> bool:
    try:
        return 0 <= float(text) < math.inf
    except ValueError:
        return False


TEXT = SettingFormat("one line of text", str.isprintable)
SWITCH = SettingFormat("1 or 0", lambda text: text.lower() in _YES + _NO)
NUMBER = SettingFormat("a number that is not negative", _is_amount)
COUNT = SettingFormat("a whole number from 0 to 999", lambda text: text.isdecimal() and len(text) <= 3)
URL = SettingFormat("an address that starts with https:// or http://", lambda text: text.startswith(_SCHEMES))
CONTACT = SettingFormat('like "Your Name you@example.com"', lambda text: "@" in text and text.isprintable())


class Setting(msgspec.Struct, frozen=True):
    name: str
    description: Said
    default: str | None = None
    secret: bool = False
    form: SettingFormat = TEXT

    @property
    def variable(self) -> str:
        return f"RATIOBOOK_{self.name.upper()}"


SETTINGS = (
    Setting("contact", "Your name and email address, which the SEC requires. Turns fetching on.", form=CONTACT),
    Setting("offline", "Never touch the network.", "0", form=SWITCH),
    Setting("source", "Where figures come from when a request names no source.", "auto"),
    Setting("recipes", f'Folders of your own recipes, separated by "{os.pathsep}".'),
    Setting("embeddings", "A Hugging Face model or a folder, to search documents by meaning too."),
    Setting("max_age_hours", "How old a stored document may be before it is fetched again.", "24", form=NUMBER),
    Setting("sec_url", "Base URL of the SEC's ticker lists and archives.", "https://www.sec.gov", form=URL),
    Setting("sec_data_url", "Base URL of the SEC's facts and submissions.", "https://data.sec.gov", form=URL),
    Setting("sec_datasets_url", "Base URL of the SEC's quarterly data sets, if they are not under sec_url.", form=URL),
    Setting("dataset_quarters", "How many of the SEC's latest quarterly data sets a sync fetches.", "5", form=COUNT),
    Setting("model", "The language model that plans answers. Without one, rules do."),
    Setting("model_url", "Base URL of an OpenAI-compatible endpoint.", "https://api.openai.com/v1", form=URL),
    Setting("model_key", "The key for that endpoint, if it needs one.", secret=True),
    Setting("server_token", _TOKEN_USE, secret=True),
    Setting("service_timeout_seconds", "How long to wait for a price provider or LSEG.", "30", form=NUMBER),
    Setting("prices", "The provider of prices that no imported file has: yfinance, alphavantage, massive or fmp."),
    Setting("prices_per_minute", "Calls to that provider, if not as its free plan allows. 0 is no limit.", form=COUNT),
    Setting("alphavantage_url", "Base URL of Alpha Vantage.", "https://www.alphavantage.co", form=URL),
    Setting("alphavantage_key", "Your key for Alpha Vantage.", secret=True),
    Setting("massive_url", "Base URL of Massive, formerly Polygon.", "https://api.massive.com", form=URL),
    Setting("massive_key", "Your key for Massive.", secret=True),
    Setting("fmp_url", "Base URL of Financial Modeling Prep.", "https://financialmodelingprep.com", form=URL),
    Setting("fmp_key", "Your key for Financial Modeling Prep.", secret=True),
    Setting("news", "Providers of headlines, in the order to try them: yahoo, finnhub, newsapi. Turns news on."),
    Setting("yahoo_news_url", "Base URL of Yahoo's news feeds.", "https://feeds.finance.yahoo.com", form=URL),
    Setting("finnhub_url", "Base URL of Finnhub.", "https://finnhub.io", form=URL),
    Setting("finnhub_key", "Your key for Finnhub.", secret=True),
    Setting("newsapi_url", "Base URL of NewsAPI.", "https://newsapi.org", form=URL),
    Setting("newsapi_key", "Your key for NewsAPI.", secret=True),
    Setting("papers", "Let research briefs search arXiv.", "0", form=SWITCH),
    Setting("arxiv_url", "Base URL of arXiv's API.", "https://export.arxiv.org", form=URL),
    Setting("lseg_url", "Base URL of the LSEG Data Platform.", "https://api.refinitiv.com", form=URL),
    Setting("lseg_client_id", "The ID of an LSEG service account.", secret=True),
    Setting("lseg_client_secret", "Its secret.", secret=True),
    Setting("lseg_username", "An LSEG user or machine ID, if you have no service account.", secret=True),
    Setting("lseg_password", "Its password.", secret=True),
    Setting("lseg_app_key", "The app key that goes with them.", secret=True),
    Setting("lseg_take_over", "End your other LSEG sessions when signing in with a password.", "0", form=SWITCH),
    Setting("lseg_business_field", "The LSEG field of revenue by business segment.", "TR.BGS.BusExternalRevenue"),
    Setting("lseg_geographic_field", "The LSEG field of revenue by region."),
    Setting("lseg_product_field", "The LSEG field of revenue by product."),
    Setting("lseg_operating_fields", "LSEG fields of operating metrics, separated by commas."),
    Setting("lseg_pension_fields", "LSEG fields of pension amounts, separated by commas."),
)
_BY_NAME = {setting.name: setting for setting in SETTINGS}


class Listed(msgspec.Struct, frozen=True):
    """A setting as it may be shown: a secret's value is masked."""

    name: str
    value: str | None
    origin: Origin
    description: str


class Settings:
    def __init__(self, home: Path | str | None = None, **overrides: object) -> None:
        self.home = Path(home or os.environ.get("RATIOBOOK_HOME") or _default_home()).expanduser().absolute()
        self.path = self.home / "settings.json"
        self._overrides = {_declared(name).name: _text(value) for name, value in overrides.items() if value is not None}

    @property
    def offline(self) -> bool:
        return self.is_on("offline")

    @property
    def max_age_seconds(self) -> float:
        return 3600 * float(self.require("max_age_hours"))

    @property
    def timeout_seconds(self) -> float:
        return float(self.require("service_timeout_seconds"))

    def is_on(self, name: str) -> bool:
        return self.require(name).lower() in _YES

    def url(self, name: str) -> str:
        return self.require(name).rstrip("/")

    def get(self, name: str) -> str | None:
        setting = _declared(name)
        value, origin = self._look_up(setting)
        if value is not None and not setting.form.accepts(value):
            places = {"environment": setting.variable, "file": f"{setting.name} in {self.path}"}
            raise _malformed(setting, value, places.get(origin, setting.name))
        return value

    def require(self, name: str) -> str:
        value = self.get(name)
        if value is None:
            raise RequestError(f"{_declared(name).name} is not set", how_to_set(name))
        return value

    def set(self, name: str, value: object) -> None:
        setting, text = _declared(name), _text(value)
        if not setting.form.accepts(text):
            raise _malformed(setting, text, setting.name)
        self._save(setting.name, text)

    def unset(self, name: str) -> None:
        self._save(_declared(name).name, "")

    def listing(self) -> list[Listed]:
        rows = []
        for setting in SETTINGS:
            value, origin = self._look_up(setting)
            shown = MASK if value and setting.secret else value
            rows.append(Listed(setting.name, shown, origin, str(setting.description)))
        return rows

    def _look_up(self, setting: Setting) -> tuple[str | None, Origin]:
        if setting.name in self._overrides:
            return self._overrides[setting.name] or setting.default, "override"
        if value := os.environ.get(setting.variable, "").strip():
            return value, "environment"
        if value := self._saved().get(setting.name):
            return value, "file"
        return setting.default, "default"

    def _saved(self) -> dict[str, str]:
        try:
            saved = msgspec.json.decode(self.path.read_text("utf-8-sig").strip() or "{}", type=dict[str, object])
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, UnicodeError, RecursionError, msgspec.DecodeError) as error:
            raise SourceError(f"cannot read the settings in {self.path} ({error}); correct or delete it") from None
        for name in saved.keys() - _BY_NAME.keys():
            # A newer Ratiobook's settings are let be. A misspelt one would be lost without a word.
            if meant := next((known for known in sorted(_BY_NAME) if _one_letter_apart(name, known)), None):
                raise SourceError(f'{self.path} has "{name}" where it should have "{meant}"', "correct or delete it")
        return {name: _text(value) for name, value in saved.items() if value is not None}

    def _save(self, name: str, text: str) -> None:
        with locked("settings", self.home):
            saved = {key: value for key, value in (self._saved() | {name: text}).items() if value}
            content = msgspec.json.format(msgspec.json.encode(saved, order="sorted")) + b"\n"
            write_file(self.path, content, self.home, mode=0o600)


def how_to_set(name: str) -> Remedy:
    setting = _declared(name)
    return Action.SET_SETTING(name=setting.name, variable=setting.variable)


def _declared(name: str) -> Setting:
    wanted = name.lower().replace("-", "_").removeprefix("ratiobook_")
    if wanted in _BY_NAME:
        return _BY_NAME[wanted]
    hint = did_you_mean(wanted, _BY_NAME) or Action.LIST_SETTINGS()
    raise RequestError(f"no setting is called {name[:100]!r}", hint)


def _one_letter_apart(one: str, other: str) -> bool:
    return len(one) == len(other) and sum(map(str.__ne__, one, other)) == 1


def _malformed(setting: Setting, value: str, place: str) -> RequestError:
    found = "" if setting.secret else f", not {value[:100]!r}"
    return RequestError(f"{place} must be {setting.form.description}{found}")


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return os.pathsep.join(map(str, value))
    return str(int(value) if isinstance(value, bool) else value).strip()


def _default_home() -> Path:
    from platformdirs import user_data_path

    return user_data_path("ratiobook", appauthor=False)
