"""A stand-in for the LSEG Data Platform that speaks its documented format."""

import re
from urllib.parse import parse_qsl

from support.loopback import Loopback, Reply

PERMID = "4295905573"
# Every secret holds "hush", which tests look for in logs. Digits could turn up there by chance, as in a port.
SERVICE_ACCOUNT = {"lseg_client_id": "client-id-hush", "lseg_client_secret": "client-secret-hush"}
USER = {"lseg_username": "user-hush", "lseg_password": "pass word&hush", "lseg_app_key": "app-key-hush"}
GRID, SEARCH, LOOKUP = "/data/datagrid/beta1/", "/discovery/searchlight/v1/", "/discovery/search/v1/lookup"
DEALS, EVENTS = "/discovery/search/v1/", "/user-framework/mobile/overview-service/v1/corp/events/AAPL.O"
_TITLES = {
    "date": "Date",
    "fperiod": "Financial Period Absolute",
    "currency": "Currency",
    "fielddescription": "Description",
    "segmentName": "Segment Name",
    "segmentCode": "Segment Code",
}
EXPIRED = Reply({"error": {"id": "1", "code": "401", "message": "token expired", "status": "Unauthorized"}}, 401)


def _period(label, end, announced, **millions):
    figures = {f"TR.F.{name}": value * 10**6 for name, value in millions.items()}
    return {"label": label, "end": end, "TR.F.OriginalAnnouncementDate": f"{announced}T20:30:00Z", **figures}


# From Apple's reports.
YEARS = [
    _period("FY2021", "2021-09-25", "2021-10-28", TotRevenue=365817, TotAssets=351002),
    _period(
        "FY2022", "2022-09-24", "2022-10-27", TotRevenue=394328, ShHoldEqParentShHoldTot=50672, TotAssets=352755,
        InvntTot=4946,
    ),
    _period(
        "FY2023", "2023-09-30", "2023-11-02", TotRevenue=383285, CostOfOpRev=214137, OpExpnTot=268984,
        NetIncAfterMinIntr=96995, ShHoldEqParentShHoldTot=62146, TotAssets=352583, TotCurrAssets=143566,
        TotCurrLiab=145308, NetCashFlowOp=110543, DebtLTTot=95281,
    ),
]  # fmt: skip
QUARTERS = [
    _period("FY2022Q4", "2022-09-24", "2022-10-27", TotRevenue=90146),
    _period("FY2023Q1", "2022-12-31", "2023-02-02", TotRevenue=117154, NetCashFlowOp=34005),
    _period("FY2023Q2", "2023-04-01", "2023-05-04", TotRevenue=94836, NetCashFlowOp=28560),
    _period("FY2023Q3", "2023-07-01", "2023-08-03", TotRevenue=81797, NetCashFlowOp=26380),
    _period("FY2023Q4", "2023-09-30", "2023-11-02", TotRevenue=89498, NetCashFlowOp=21598),
    _period("FY2024Q1", "2023-12-30", "2024-02-01", TotRevenue=119575, NetCashFlowOp=39895),
]


def hit(title, permid, ric=None):
    return {"DocumentTitle": title, "OAPermID": permid} | ({"PrimaryRIC": ric} if ric else {})


def pdf(text):
    stream = f"BT /F1 12 Tf 40 700 Td ({text}) Tj ET"
    font = "<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = (
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources{font}>>",
        f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
    )
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


class LoopbackLseg(Loopback):
    def __init__(self):
        super().__init__()
        self.settings = {"lseg_url": self.url, "source": "lseg", "offline": False}
        self.years, self.quarters = YEARS, QUARTERS
        self.tables = {}  # columns by field, for requests of one period
        self.unlicensed = set()  # fields, with all their suffixes, or single columns
        self.grants, self.token, self.lifetime = [], None, "600"
        self.on("/auth/oauth2/v1/token", self._grant)
        self.on("/auth/oauth2/v2/token", self._grant)
        self.on("/auth/oauth2/v1/revoke", {})
        self.serve(GRID, self.grid)
        self.serve(LOOKUP, {"Matches": {"AAPL": {"RIC": "AAPL.O", "IssuerOAPermID": PERMID}}})
        hits = [
            hit("Apple Hospitality REIT Inc, Public Company", "5000000001", "APLE.N"),
            hit("Apple Ltd, Private Company", "5000000002"),
            hit("Apple Inc, Public Company", PERMID, "AAPL.O"),
        ]
        self.serve(SEARCH, {"Total": 3, "Hits": hits})

    def serve(self, path, *replies):
        """As `on`, for those who hold the current token."""

        def guarded(reply):
            def answer(request):
                if request.headers["Authorization"] != f"Bearer {self.token}":
                    return EXPIRED
                return reply(request) if callable(reply) else reply

            return answer

        self.on(path, *map(guarded, replies))

    def _grant(self, request):
        form = dict(parse_qsl(request.body.decode()))
        self.grants.append(form)
        version, name, expected = {
            "client_credentials": ("v2", "client_secret", SERVICE_ACCOUNT["lseg_client_secret"]),
            "password": ("v1", "password", USER["lseg_password"]),
            "refresh_token": ("v1", "refresh_token", f"refresh-{self.token}"),
        }[form["grant_type"]]
        if form[name] != expected or version not in request.path:
            return Reply({"error": "access_denied", "error_description": f"Invalid credentials {form[name]}"}, 400)
        self.token = f"token-hush-{len(self.grants)}"
        if version == "v2":
            return {"access_token": self.token, "expires_in": int(self.lifetime)}
        return {"access_token": self.token, "expires_in": self.lifetime, "refresh_token": f"refresh-{self.token}"}

    def grid(self, request):
        asked = request.json
        if asked["universe"] != [PERMID]:
            return {"error": {"code": 412, "description": "Unable to resolve all requested identifiers."}}
        period = asked["parameters"]["Period"]
        fields = [field for field in asked["fields"] if not {field, _split(field)[0]} & self.unlicensed]
        if ":" in period:
            columns = {f: _column(f, self.years if period.startswith("FY") else self.quarters) for f in fields}
        else:
            columns = {field: self.tables[field] for field in fields if field in self.tables}
        # Each column is filled from the top, so rows do not line up.
        height = max(map(len, columns.values()), default=0)
        data = [[PERMID, *((values + [None] * height)[n] for values in columns.values())] for n in range(height)]
        return {
            "links": {"count": height},
            "universe": [{"Instrument": PERMID, "Company Common Name": "Apple Inc", "Reporting Currency": "USD"}],
            "headers": [{"name": "instrument", "title": "Instrument"}, *map(_header, columns)],
            "data": data,
        }


def _split(field):
    return re.fullmatch(r"(.+?)(?:\.([a-z]\w+))?", field).groups()


def _header(field):
    """A suffix's column repeats the name of its field. Only the title differs."""
    name, suffix = _split(field)
    return {"name": name, "title": _TITLES[suffix] if suffix else name.rpartition(".")[2]}


def _column(field, periods):
    name, suffix = _split(field)
    periods = [period | {"TR.F.PeriodEndDate": period["end"]} for period in reversed(periods)]
    key = {None: name, "date": "end", "fperiod": "label", "currency": "currency"}[suffix]
    return [period.get(key, "USD") for period in periods if name in period]
